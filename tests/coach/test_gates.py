"""The habits and the network for Doom and Endgame."""

from collections import defaultdict

import numpy as np
import pytest

from tests.helpers import DOWN, LEFT, RIGHT, UP
from tile_tui import bots
from tile_tui.coach import advise, best_move, keeping_habits
from tile_tui.coach.explaining import compare
from tile_tui.coach.habits import Afterstate
from tile_tui.coach.lessons import Habit
from tile_tui.coach.settings import Level
from tile_tui.coach.solvers import gates
from tile_tui.coach.solvers.batch import flat, new_tiles_and_gates, stack
from tile_tui.coach.solvers.coach import Coach
from tile_tui.coach.solvers.network import FOLDER, load
from tile_tui.engine import Board
from tile_tui.engine.mirrors import Mirror
from tile_tui.engine.modes import MODES
from tile_tui.game.wording import with_symbols

ENDGAME = MODES["endgame"]
STEER = "2 . . .|/2 128 . .|. x2 . 4|. . . 2"


def test_the_habits_are_to_stay_alive_to_grow_one_tile_and_to_make_room():
    assert keeping_habits(Board.parse(STEER)) == (DOWN,)
    assert len(keeping_habits(Board.parse(STEER), count=1)) == 4
    assert keeping_habits(Board.parse("2 . . .|8 128 . 4|. 8 . .|4 . 16 ."), mode="doom") == (
        UP,
        LEFT,
    )


def test_room_counts_gates_as_free_and_sees_a_pair_across_one():
    move = Afterstate(Board.parse("4 . . .|/2 . . .|4 . . .|2 2 2 ."), LEFT, ENDGAME)
    assert (move.free_cells, move.pairs_for_room, move.merit(Habit.ROOM)) == (
        12,
        [(0, 8), (8, 12)],
        14,
    )


@pytest.mark.parametrize(
    ("text", "good", "bad", "warning"),
    [
        (STEER, DOWN, LEFT, "Grow one tile. Left takes your 128 through a /2 gate."),
        (STEER, DOWN, UP, "Grow one tile. Up misses a chance to take your 128 through an x2 gate."),
        (
            "64 64 . .|. . . .|. . . .|. . 2 .",
            LEFT,
            DOWN,
            "Grow one tile. Down misses a join that makes 128.",
        ),
        (
            "2 . . .|8 128 . 4|. 8 . .|4 . 16 .",
            LEFT,
            RIGHT,
            "Make room. Right leaves 9 free cells and no pair; "
            "another move leaves 9 free cells and 1 pair.",
        ),
    ],
)
def test_a_slip_is_explained_by_what_can_be_seen(text, good, bad, warning):
    board = Board.parse(text)
    found = compare(board, ENDGAME, Coach(ENDGAME, Level.PERSON).advise(board), good, bad)
    assert with_symbols(found.why.without_answer.in_full) == warning


@pytest.mark.parametrize(
    "text", ["2 4 8 16|x2 . . 2|4 8 16 32|2 4 . 8", "2 4 8 16|4 2 . 2|4 8 16 32|2 4 2 8"]
)
def test_the_search_meets_every_new_tile_and_gate_with_the_engines_odds(text):
    board, found = Board.parse(text), defaultdict(float)
    children, _, chances = new_tiles_and_gates(stack([board]), ENDGAME)
    for cells, chance in zip(flat(children).T.tolist(), chances, strict=True):
        found[tuple(cells)] += chance
    following = bots.new_tiles(board, "endgame")
    assert found == pytest.approx({tuple(flat(stack([b]))[:, 0].tolist()): p for b, p in following})


@pytest.mark.parametrize("mode", ["doom", "endgame"])
def test_the_folded_tables_give_the_sum_of_the_weights_that_were_trained(mode):
    codes = np.random.default_rng(1).choice([0, 0, 0, 2, 3, 4, 5, 14, 15], (16, 50))
    matrix, offsets = gates.SHAPE.features()
    trained = load(FOLDER / f"{mode}.npz").at(matrix @ codes + offsets[:, None]).sum(axis=0)
    folded = sum(
        table[sum(codes[cell] << 4 * place for place, cell in enumerate(group))].astype(int)
        for group, table in gates._network(mode).tables.items()
    )
    assert (folded.tolist(), trained.any()) == (trained.tolist(), True)


@pytest.mark.parametrize("tile", [128, 1024, 2048, 1 << 200])
@pytest.mark.parametrize("level", ["person", "best"])
def test_the_goal_is_2048_and_then_the_next_doubling(tile, level):
    board = Board.parse(STEER.replace("128", str(tile)))
    report = advise(board, "endgame", level)
    assert (report.best, report.method, report.goal) == (DOWN, "network", max(2048, 2 * tile))
    assert (report.habit, report.line[0]) == ("grow", DOWN)


def test_a_doubling_beyond_the_goal_is_not_worth_the_game():
    board = Board.parse("4096 4096 8 16|8 32 64 128|4 16 32 64|2 2 8 16")
    risky = Board.parse("4096 4096 16 32|16 32 64 128|32 64 128 256|32 128 256 512")
    assert best_move(board, "doom") in (LEFT, RIGHT)
    report = advise(risky, "doom")
    assert report.risks[report.best] == 0 < max(report.risks.values())


def test_a_hint_that_passes_up_a_doubling_says_why(monkeypatch):
    coach, board = Coach(ENDGAME, Level.PERSON), Board.parse("128 x2 . .|2 . . .|2 . . .|4 . . .")
    ratings = gates.Ratings({UP: 0.9, DOWN: 0.1, RIGHT: 0.8})
    monkeypatch.setattr(gates.Gates, "rate", lambda *_: [ratings])
    monkeypatch.setattr("tile_tui.coach.solvers.coach.upright_mirror", lambda _: Mirror())
    words = coach.hint(board).why.drawback
    assert words.startswith("Up is an exception to “Grow one tile”: the habits choose right. Th")


@pytest.mark.parametrize("size", [(5, 5), (3, 4)])
def test_on_other_sizes_the_rule_of_thumb_wants_an_x2_gate(size):
    cells = [0] * (size[0] * size[1])
    cells[0], cells[1], cells[-1] = 64, -1, 2
    assert best_move(Board(*size, tuple(cells)), "endgame") is RIGHT
