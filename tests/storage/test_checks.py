import pytest

from tile_tui.engine import Board
from tile_tui.storage.checks import load_board


@pytest.mark.parametrize("text", ["2 .|x2 /2", "1 4 .|. . 2", f"{2**90} .|. ."])
def test_a_saved_position_is_read_as_it_was_written(text):
    assert str(load_board(text)) == text


@pytest.mark.parametrize(
    "text", ["2 0|0 4", "2,4|4,2", "2 4 8 16", "2K .|. .", "02 .|. .", "1200" * 4]
)
def test_what_only_pasting_would_accept_is_no_saved_position(text):
    assert Board.parse(text)
    with pytest.raises(ValueError, match=r"position|tile|limits"):
        load_board(text)
