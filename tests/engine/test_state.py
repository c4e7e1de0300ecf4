from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import DOWN, LEFT, RIGHT, UP, played, seeded
from tile_tui.engine import Board, Direction, PositionError
from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.engine.chance import seed_from
from tile_tui.engine.modes import CLASSIC, MODES, mode_for, mode_named
from tile_tui.engine.state import (
    IllegalMoveError,
    Move,
    Spawn,
    State,
    check_start,
    opening,
    play,
    replay,
)

SIZES = st.tuples(st.integers(2, 8), st.integers(2, 8))


def test_a_seed_gives_the_same_game_in_every_release():
    assert str(opening(CLASSIC, (4, 4), 1234)) == ". . 2 .|. . . .|. . . .|. . 2 ."
    assert str(played(seeded(1234, "endgame"), 40).board) == "2 16 4 1|1 2 32 2|. /2 . 16|. . . 2"
    assert seed_from("2026-01-01 classic") == 529475707


@pytest.mark.parametrize(
    ("mode", "total"),
    [("classic", 19960), ("survivor", 25264), ("doom", 10908), ("endgame", 13850), ("1024", 17068)],
)
def test_ten_seeds_score_what_they_scored_in_the_first_release(mode, total):
    """One short game does not show a change of 1% in the chance of a 4 or a gate."""
    mode, scores = MODES[mode], []
    for seed in range(10):
        state = State(opening(mode, mode.size, seed))
        for direction in (LEFT, DOWN, RIGHT, UP) * 50:
            state = play(mode, seed, state, direction) or state
        scores.append(state.score)
    assert sum(scores) == total


@given(st.sampled_from(list(MODES.values())), SIZES, st.integers(0, 2**63 - 1))
def test_a_game_opens_with_two_tiles_and_no_gate(mode, size, seed):
    cells = [cell for cell in opening(mode, size, seed).cells if cell]
    assert len(cells) == 2
    assert set(cells) <= {2, 4}


@given(
    st.sampled_from(list(MODES.values())), SIZES, st.lists(st.sampled_from(Direction), max_size=80)
)
def test_every_drawn_move_replays_to_the_same_state(mode, size, directions):
    state = State(opening(mode, size, 7))
    for direction in directions:
        if after := play(mode, 7, state, direction):
            assert replay(mode, state, after.last_move) == after
            assert after.score == state.score + state.board.slide(direction).points
            assert after.turns == state.turns + 1
            state = after


def test_a_slide_that_changes_nothing_is_no_move():
    assert play(MODES["doom"], 1, State(Board.parse("2 x2|4 .")), LEFT) is None


@pytest.mark.parametrize(
    ("mode", "fours", "doublers", "halvers"),
    [
        ("classic", 10, 0, 0),
        ("1024", 50, 0, 0),
        ("survivor", 10, 0, 0),
        ("doom", 10, 20, 20),
        ("endgame", 10, 20, 60),
    ],
)
def test_the_odds(mode, fours, doublers, halvers):
    board = Board.parse(". 2|. .")
    moves = [play(MODES[mode], 5, State(board, turns=turn), LEFT).last_move for turn in range(4000)]
    values = Counter(spawn.value for move in moves for spawn in (move.tile, move.gate) if spawn)
    percents = [values[value] / 40 for value in (4, DOUBLER, HALVER)]
    assert percents == pytest.approx([fours, doublers, halvers], rel=0.15)
    cells = Counter(move.tile.cell for move in moves)
    assert cells == pytest.approx({1: 1333, 2: 1333, 3: 1333}, rel=0.1)


@pytest.mark.parametrize(("mode", "lasts"), [("doom", False), ("endgame", True)])
def test_an_unused_gate_lasts_only_in_endgame(mode, lasts):
    for seed in range(30):
        after = play(MODES[mode], seed, State(Board.parse(". 2 .|. . .|. . x2")), LEFT)
        gates = sum(cell < 0 for cell in after.board.cells)
        assert gates == lasts + bool(after.last_move.gate)
        assert after.board.cells[8] == DOUBLER or not lasts


def test_the_new_tile_takes_the_last_free_cell_before_a_gate_can():
    for seed in range(30):
        after = play(MODES["endgame"], seed, State(Board.parse("2 2|8 16")), LEFT)
        assert (after.last_move.tile.cell, after.last_move.gate) == (1, None)


@pytest.mark.parametrize(
    ("mode", "size", "goal"),
    [
        ("classic", (3, 3), None),
        ("1024", (3, 3), 1024),
        ("classic", (2, 5), 2048),
        ("1024", (2, 4), None),
    ],
)
def test_a_board_too_small_for_the_goal_has_none(mode, size, goal):
    assert MODES[mode].goal_on(size) == goal


@pytest.mark.parametrize(
    ("mode", "move", "told"),
    [
        ("classic", Move(RIGHT, Spawn(0, 2)), "sliding right moves nothing"),
        ("classic", Move(LEFT, Spawn(3, 4)), "4 appears on a2, which is occupied"),
        ("classic", Move(LEFT, Spawn(1, 2), Spawn(2, HALVER)), "Classic has no /2 gate"),
        ("doom", Move(LEFT, Spawn(5, 2), Spawn(5, DOUBLER)), "x2 appears on c2, which is occupied"),
    ],
)
def test_a_recorded_move_that_breaks_a_rule_is_refused(mode, move, told):
    with pytest.raises(IllegalMoveError, match=f"^{told}$"):
        replay(MODES[mode], State(Board.parse(". . 2|. . 4")), move)


def test_a_game_starts_only_from_a_board_with_a_tile_and_the_modes_own_gates():
    check_start(MODES["doom"], Board.parse("2 x2|. ."))
    check_start(CLASSIC, Board.parse("2 .|. ."))
    with pytest.raises(PositionError, match=r"^Classic has no x2 gate$"):
        check_start(CLASSIC, Board.parse("2 x2|. ."))
    with pytest.raises(PositionError, match=r"^the position has no tile"):
        check_start(CLASSIC, Board.parse(". .|. ."))


def test_a_mode_is_found_by_its_name_or_by_the_boards_gates():
    plain, gated = Board.parse("2 .|. ."), Board.parse("2 x2|. .")
    found = mode_for(plain), mode_for(gated), mode_for(gated, "doom"), mode_named(1024)
    assert [mode.id for mode in found] == ["classic", "endgame", "doom", "1024"]
    with pytest.raises(ValueError, match=r"^'chess' is not a mode: use classic, survivor, doom"):
        mode_named("chess")
    with pytest.raises(TypeError, match=r"^board must be a Board, not '2 2'"):
        mode_for("2 2")


def test_each_roll_draws_its_gate():
    gates = [MODES["doom"].gate_for(roll) for roll in (0, 19, 20, 39, 40)]
    assert gates == [DOUBLER, DOUBLER, HALVER, HALVER, None]
