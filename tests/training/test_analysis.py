import pytest

from tests.helpers import LEFT
from tile_tui.engine import Board
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.engine.state import State
from tile_tui.training.analysis import Analysis

START = Board.parse("2 . .|. . .|. . 4")


def test_a_slide_brings_a_tile_and_undo_goes_back_no_further_than_the_start():
    analysis = Analysis(START, CLASSIC)
    assert analysis.slide(LEFT)
    assert (analysis.board.cells[6], analysis.board.cells.count(EMPTY)) == (4, 6)
    analysis.undo()
    analysis.undo()
    assert (analysis.state, analysis.history_length) == (State(START), 1)


def test_a_slide_that_moves_nothing_is_no_step():
    analysis = Analysis(Board.parse("2 .|4 ."), CLASSIC)
    assert (analysis.slide(LEFT), analysis.history_length) == (False, 1)


@pytest.mark.parametrize(
    ("own", "text", "mode"),
    [("classic", "2 x2|. .", "endgame"), ("doom", "2 x2|. .", "doom"), ("1024", "2 .|. .", "1024")],
)
def test_gates_bring_their_mode_only_where_the_board_has_none(own, text, mode):
    analysis = Analysis(START, MODES[own])
    analysis.load(Board.parse(text))
    assert (analysis.mode.id, str(analysis.board)) == (mode, text)


@pytest.mark.parametrize(
    ("mode", "cell", "up", "down"),
    [
        ("classic", ".", 2, 0),
        ("classic", "2", 4, 0),
        ("classic", "4", 8, 2),
        ("doom", "2", 4, 1),
        ("doom", "x2", 2, 0),
        ("classic", str(1 << 10_000), 1 << 10_000, 1 << 9_999),
    ],
)
def test_a_cell_is_doubled_and_halved_within_its_limits(mode, cell, up, down):
    analysis = Analysis(Board.parse(f"{cell} 8|. ."), MODES[mode])
    scaled = analysis.scaled(0, up=True), analysis.scaled(0, up=False)
    assert repr(scaled) == repr((up, down))


@pytest.mark.parametrize(("text", "images"), [("2 4 .|. . .|. . .", 8), ("2 4 .|. . .", 4)])
def test_turning_shows_every_mirror_image_and_comes_back(text, images):
    analysis, seen = Analysis(Board.parse(text), CLASSIC), []
    for _ in range(images):
        analysis.turn()
        seen.append(analysis.board)
    assert (len(set(seen)), str(seen[-1]), seen[0].grid[0]) == (images, text, (0, 4, 2))


def test_setting_cells_leaves_the_others_and_can_be_undone():
    analysis = Analysis(START, CLASSIC)
    analysis.set_cells({0: EMPTY, 4: 8})
    assert str(analysis.board) == ". . .|. 8 .|. . 4"
    analysis.undo()
    assert analysis.board == START
