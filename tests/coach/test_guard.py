import pytest

from tests.helpers import DOWN, LEFT, ONE_SAFE_MOVE, RIGHT, UP, played, seeded
from tile_tui.coach.answers import Habit
from tile_tui.coach.guard import Question, Stop, stops_in
from tile_tui.coach.solvers.playouts import ratings_of
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.record import Timeline

# Only right keeps the habits, because it lines up the 16s. Down pulls the chain out of its corner.
BOARD = Board.parse("256 128 64 32|4 2 8 16|. 16 . .|. . . .")
ALL = tuple(Habit)


@pytest.mark.parametrize(
    ("habits", "ratings", "stopped", "better"),
    [
        ((), (100, 93.1, 92.9), [DOWN], LEFT),
        ((), (0, 0, 0), [], None),
        (ALL, (99, 100, 50), [LEFT, DOWN], RIGHT),
        (ALL, (100, 99, 98), [DOWN], RIGHT),
        (ALL, (100, 92, 94), [RIGHT], LEFT),
        ((Habit.CHAIN,), (99, 100, 98), [DOWN], RIGHT),
    ],
    ids=["blunder", "lost", "broken habit", "rated higher", "habit is a blunder", "not learned"],
)
def test_which_moves_are_stopped(habits, ratings, stopped, better):
    rated = dict(zip((LEFT, RIGHT, DOWN), ratings, strict=True))
    stops = stops_in(Question(BOARD, CLASSIC, habits), rated)
    assert {way: stop.better for way, stop in stops.items()} == dict.fromkeys(stopped, better)


def test_without_ratings_only_a_risky_move_is_stopped():
    assert list(stops_in(Question(Board.parse(ONE_SAFE_MOVE), MODES["doom"], ALL), None)) == [RIGHT]
    assert stops_in(Question(BOARD, MODES["doom"], ALL), None) == {}


@pytest.mark.parametrize(
    ("text", "way", "better", "sentence", "cells"),
    [
        (str(BOARD), DOWN, RIGHT, "Down pulls your {256} out of its corner.", (0,)),
        (str(BOARD), LEFT, RIGHT, "Left misses a chance to line up your two {16}s.", (7, 9)),
        (
            "4 2 4 8|2 4 16 1024|. 8 64 64|. . . 2048",
            DOWN,
            RIGHT,
            "Down misses a chance to build a larger chain.",
            (10, 11, 15),
        ),
        (str(BOARD), RIGHT, LEFT, "There is a much better move than right.", ()),
        (
            ONE_SAFE_MOVE,
            RIGHT,
            LEFT,
            "Right leaves one empty cell and no pair, and ends the game 9 times in 10.",
            (12,),
        ),
        (
            "128 64 . 32|4 2 8 .|2 . . .|. . . .",
            UP,
            LEFT,
            "Up misses a chance to add your {32} to the chain.",
            (3,),
        ),
        (
            "128 64 32 .|4 2 . .|2 . . 2|8 . . .",
            DOWN,
            UP,
            "Down breaks your chain at the {64}.",
            (1, 2),
        ),
        (
            ". 64 2 .|. . . .|. . . .|. . . .",
            RIGHT,
            LEFT,
            "Right misses a chance to put your {64} in a corner.",
            (1,),
        ),
        (
            "2 64 64 .|. . . .|. . . .|. . . .",
            LEFT,
            RIGHT,
            "Left makes your first {128} outside the corners.",
            (1, 2),
        ),
        (
            "256 128 64 32|2 4 8 16|8 . 16 4|. . . .",
            LEFT,
            RIGHT,
            "After left, a new {2} in row 3, column 4 would force you to break the chain.",
            (11,),
        ),
        (
            "256 128 64 32|8 16 2 16|. 4 . .|. . 8 .",
            UP,
            LEFT,
            "After up, the {2} in row 2, column 3 has only larger neighbours.",
            (6,),
        ),
    ],
)
def test_a_stop_gives_a_reason_that_can_be_checked_by_eye(text, way, better, sentence, cells):
    warning = Stop(Question(Board.parse(text), CLASSIC), way, better).warning
    assert (warning.sentence, warning.cells) == (sentence, cells)


@pytest.mark.parametrize("habits", [(), ALL, ALL[1:2]])
def test_some_move_is_always_allowed_and_only_the_answer_names_it(habits):
    games = (played(seeded(seed), 999) for seed in range(3))
    boards = [board for game in games for board, _ in Timeline(game.record).choices()]
    seen = 0
    for board, ratings in zip(boards, ratings_of(boards, CLASSIC), strict=True):
        stops = stops_in(Question(board, CLASSIC, habits), ratings)
        for stop in stops.values():
            words = stop.warning.sentence.lower().replace("line up", "")
            assert stop.better not in stops
            assert stop.better.value not in words
            assert stop.better.value in stop.answer.sentence.lower()
            seen += 1
    assert seen > 50
