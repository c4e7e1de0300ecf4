import pytest

from tests.helpers import LEFT, RIGHT, UP
from tile_tui.engine import Board
from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.engine.state import Move, Spawn, State
from tile_tui.game.record import Timeline
from tile_tui.training.analysis import Analysis

START = Board.parse("2 . .|. . .|. . 4")


def followed(mode="classic"):
    """One move to the left, after which a 2 fell on the middle cell."""
    analysis = Analysis(START, MODES[mode])
    analysis.slide(LEFT, by_chance=False)
    analysis.place(Spawn(4, 2))
    return analysis


def test_a_slide_waits_for_its_tile_and_then_becomes_a_move():
    analysis = Analysis(START, CLASSIC)
    assert analysis.slide(LEFT, by_chance=False)
    analysis.place(Spawn(0, 2))
    assert (analysis.placing, str(analysis.board)) == (True, "2 . .|. . .|4 . .")
    analysis.place(Spawn(4, 2))
    assert (analysis.placing, str(analysis.board)) == (False, "2 . .|. 2 .|4 . .")
    assert list(analysis.record.moves()) == [Move(LEFT, Spawn(4, 2))]
    assert (analysis.just_placed, analysis.followed) == (Spawn(4, 2), {0: analysis.record})


def test_a_tile_is_placed_only_after_a_slide_that_moves():
    analysis = Analysis(Board.parse("2 .|4 ."), CLASSIC)
    assert analysis.slide(LEFT, by_chance=False) is False
    analysis.place(Spawn(1, 2))
    assert analysis.step_count == 1


def test_a_tile_that_falls_by_chance_makes_no_followed_game():
    analysis = Analysis(START, CLASSIC)
    assert analysis.slide(LEFT, by_chance=True)
    assert (len(analysis.free_cells), analysis.followed) == (6, {})
    assert Timeline(analysis.record).end == analysis.state


def test_moves_by_chance_and_by_hand_belong_to_one_game_until_the_board_is_set():
    analysis = followed()
    analysis.slide(RIGHT, by_chance=True)
    analysis.slide(LEFT, by_chance=False)
    analysis.place(Spawn(analysis.free_cells[0], 2))
    analysis.load(START)
    analysis.slide(UP, by_chance=False)
    analysis.place(Spawn(8, 4))
    assert {game: record.turns for game, record in analysis.followed.items()} == {0: 3, 1: 1}
    assert analysis.record.start == START


def test_undo_goes_back_a_step_and_stops_at_the_start():
    analysis = followed()
    analysis.undo()
    assert analysis.placing
    analysis.undo()
    analysis.undo()
    assert (analysis.state, analysis.step_count) == (State(START), 1)


@pytest.mark.parametrize(
    ("own", "text", "mode"),
    [("classic", "2 x2|. .", "endgame"), ("doom", "2 x2|. .", "doom"), ("1024", "2 .|. .", "1024")],
)
def test_gates_bring_their_mode_only_where_the_board_has_none(own, text, mode):
    analysis = Analysis(START, MODES[own])
    analysis.load(Board.parse(text))
    assert (analysis.mode.id, str(analysis.board)) == (mode, text)


@pytest.mark.parametrize(
    ("mode", "values", "turns", "text"),
    [
        ("doom", {8: HALVER}, 1, "2 . .|. 2 .|4 . /2"),
        ("doom", {8: 8}, 0, "2 . .|. 2 .|4 . 8"),
        ("doom", {8: EMPTY}, 0, "2 . .|. 2 .|4 . ."),
        ("doom", {0: HALVER}, 0, "/2 . .|. 2 .|4 . ."),
        ("doom", {7: DOUBLER, 8: HALVER}, 0, "2 . .|. 2 .|4 x2 /2"),
        ("classic", {8: HALVER}, 0, "2 . .|. 2 .|4 . /2"),
    ],
)
def test_only_one_gate_on_a_free_cell_joins_the_last_move(mode, values, turns, text):
    analysis = followed(mode)
    analysis.set_cells(values)
    assert (analysis.record.turns, str(analysis.board)) == (turns, text)


def test_a_second_gate_starts_a_new_position():
    analysis = followed("doom")
    analysis.set_cells({8: HALVER})
    analysis.set_cells({7: HALVER})
    assert (analysis.record.turns, str(analysis.board)) == (0, "2 . .|. 2 .|4 /2 /2")


@pytest.mark.parametrize(
    ("mode", "cell", "up", "down"),
    [
        ("classic", ".", 2, 0),
        ("classic", "2", 4, 0),
        ("classic", "4", 8, 2),
        ("doom", "2", 4, 1),
        ("doom", "x2", 2, 0),
        ("classic", str(1 << 40), 1 << 40, 1 << 39),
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


def test_turning_keeps_the_moves_and_the_slide_that_waits_for_its_tile():
    analysis = followed()
    analysis.slide(RIGHT, by_chance=False)
    analysis.turn()
    assert (analysis.placing, str(analysis.board)) == (True, "2 . .|2 . .|4 . .")
    assert list(analysis.record.moves()) == [Move(RIGHT, Spawn(4, 2))]


def test_a_corrected_tile_replaces_the_last_move_and_keeps_those_before_it():
    analysis = followed()
    analysis.slide(RIGHT, by_chance=False)
    analysis.place(Spawn(0, 2))
    analysis.amend_move(Spawn(0, 4), None)
    assert list(analysis.record.moves()) == [Move(LEFT, Spawn(4, 2)), Move(RIGHT, Spawn(0, 4))]
    assert str(analysis.board) == "4 . 2|. . 2|. . 4"
