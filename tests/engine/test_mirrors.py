import pytest

from tests.helpers import played, seeded
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import Mirror, canonical, mirrors_of, upright_mirror


@pytest.mark.parametrize("size", [(4, 4), (2, 3)])
def test_a_mirror_maps_boards_and_moves_alike(size):
    board = played(seeded(size=size), 9).board
    images = [mirror.board(board) for mirror in mirrors_of(board)]
    assert (len(set(images)), images[0]) == (8 if size == (4, 4) else 4, board)
    assert {canonical(image) for image in images} == {min(map(str, images))}
    for mirror, image in zip(mirrors_of(board), images, strict=True):
        for way in Direction:
            assert image.slide(mirror.direction(way)).board == mirror.board(board.slide(way).board)
            assert mirror.inverse.direction(mirror.direction(way)) is way
        assert mirror.inverse.board(image) == board


@pytest.mark.parametrize(
    "text", ["64 32 16|2 4 8|. . .", "8 8 .|4 . .|. . 16", "4 64 2|2 8 .", "8 4 .|2 2 8|. . ."]
)
def test_every_image_is_turned_upright_to_the_same_board(text):
    board = Board.parse(text)
    images = (mirror.board(board) for mirror in mirrors_of(board))
    upright = {str(upright_mirror(image).board(image)) for image in images}
    assert upright == {"16 . .|. . 8|. 4 8" if text.endswith("16") else text}


def test_a_large_tile_beside_one_corner_outweighs_a_smaller_tile_in_another():
    board = Board.parse("32 . .|. . .|. 64 16")
    assert upright_mirror(board).board(board).grid[0] == (16, 64, 0)


def test_transposing_an_oblong_board_changes_its_shape():
    assert str(Mirror(transposes=True).board(Board.parse("2 4 8|. . 16"))) == "2 .|4 .|8 16"
