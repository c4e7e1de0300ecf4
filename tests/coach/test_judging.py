"""Ratings to advice and to the guard's verdict, as tables."""

import pytest

from tests.helpers import DOWN, LEFT, ONE_SAFE_MOVE, RIGHT, UP
from tile_tui.coach.judging import (
    Question,
    Ratings,
    advice_from,
    is_stopped,
    right_answers,
    slip_habit,
)
from tile_tui.coach.lessons import Habit
from tile_tui.coach.profiles import EXACT, NETWORKS, PERSON, RULE_OF_THUMB
from tile_tui.coach.settings import GuardSetting, Level
from tile_tui.coach.wording import figures_line
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, MODES

# Only right keeps the habits, because it lines up the 16s. Down pulls the chain out of its corner.
BOARD = Board.parse("256 128 64 32|4 2 8 16|. 16 . .|. . . .")


def advice_on(*values, profile=PERSON):
    ratings = Ratings(dict(zip((LEFT, RIGHT, DOWN), values, strict=True)))
    return advice_from(ratings, BOARD, CLASSIC, profile)


def test_the_best_move_is_rated_100_and_a_cost_is_the_share_given_up():
    advice = advice_on(398, 400, 300)
    assert [(o.direction, o.value, o.is_best, o.cost) for o in advice.options] == [
        (RIGHT, 100, True, 0),
        (LEFT, 99.5, True, 0.005),
        (DOWN, 75, False, 0.25),
    ]
    assert figures_line(advice_on(360, 400, 300)) == (
        "Rating, for a person: right 100, left 90, down 75."
    )


@pytest.mark.parametrize(
    ("step", "values", "stopped"),
    [
        ("habits", (98.9, 100, 50), [LEFT, DOWN]),
        ("habits", (99.1, 100, 50), [DOWN]),
        ("blunders", (95.1, 100, 94.9), [DOWN]),
        ("light", (90.1, 100, 89.9), [DOWN]),
        ("minimal", (80.1, 100, 79.9), [DOWN]),
        ("off", (0, 100, 0), []),
        ("habits", (100, 5, 98), [DOWN]),
        ("habits", (5, 5, 100), []),
        ("habits", (0, 0, 0), []),
    ],
)
def test_a_move_is_stopped_if_the_rating_and_the_habits_both_fault_it(step, values, stopped):
    question = Question(BOARD, CLASSIC, setting=GuardSetting(step))
    assert [
        w for w in (LEFT, RIGHT, DOWN) if is_stopped(question, advice_on(*values), w)
    ] == stopped


def test_a_slip_has_the_habit_that_decides_and_a_lesson_stops_only_those_it_has_taught():
    advice, question = advice_on(98, 100, 98), Question(BOARD, CLASSIC, learned=[Habit.CHAIN])
    habits = [slip_habit(BOARD, CLASSIC, advice, way) for way in (LEFT, RIGHT, DOWN)]
    assert habits == ["merge", None, "chain"]
    assert [way for way in (LEFT, RIGHT, DOWN) if is_stopped(question, advice, way)] == [DOWN]


@pytest.mark.parametrize(
    ("step", "values", "stopped"),
    [
        ("blunders", (100, 93.1, 92.9), [DOWN]),
        ("light", (100, 86.1, 85.9), [DOWN]),
        ("minimal", (100, 76.7, 76.6), [DOWN]),
        ("habits", (100, 98, 98), [DOWN]),
        ("habits", (99.1, 100, 92), [DOWN]),
    ],
)
def test_at_the_level_best_a_blunder_is_stopped_whatever_the_habits_say(step, values, stopped):
    advice = advice_on(*values, profile=NETWORKS["4x4"])
    question = Question(BOARD, CLASSIC, Level.BEST, GuardSetting(step))
    assert [way for way in (LEFT, RIGHT, DOWN) if is_stopped(question, advice, way)] == stopped


@pytest.mark.parametrize(
    ("values", "right"),
    [
        ((100, 20, 50), (LEFT, RIGHT)),
        ((97, 100, 50), (RIGHT,)),
        ((99.5, 100, 50), (RIGHT, LEFT)),
        ((85.1, 20, 100), (DOWN, LEFT, RIGHT)),
        ((84.9, 20, 100), (DOWN, RIGHT)),
    ],
)
def test_a_drill_accepts_the_habits_move_and_any_other_that_is_no_slip_or_blunder(values, right):
    assert right_answers(BOARD, CLASSIC, advice_on(*values)) == right


def test_on_a_solved_board_the_cost_is_of_the_final_score_and_a_higher_chance_is_explained():
    ratings = Ratings({LEFT: 80, RIGHT: 79, UP: 70}, {LEFT: 0.59, RIGHT: 0.999, UP: 0})
    advice = advice_from(ratings, Board.parse(". 8 .|. . 4"), CLASSIC, EXACT)
    assert (advice.option(RIGHT).cost, advice.option(RIGHT).is_best) == (0.01, False)
    assert figures_line(advice).endswith(
        "Chance of {64}: left 59%, right >99%, up 0%. "
        "The best move plays for points, and not for that tile."
    )


def test_a_rule_of_thumb_gives_no_figure_and_takes_no_needless_risk():
    ratings, board = Ratings({LEFT: -50, RIGHT: 900}), Board.parse(ONE_SAFE_MOVE)
    advice = advice_from(ratings, board, MODES["doom"], RULE_OF_THUMB)
    assert [(o.direction, o.value, o.cost) for o in advice.options] == [
        (LEFT, 0, 0),
        (RIGHT, 0, 0.9),
    ]
    assert figures_line(advice) == ""


@pytest.mark.parametrize(
    ("tile", "favourite", "stopped"), [(1024, DOWN, [LEFT]), (1024, LEFT, []), (8, DOWN, [])]
)
def test_halving_is_stopped_only_for_a_large_tile_that_the_coachs_move_keeps(
    tile, favourite, stopped
):
    board = Board.parse(f"/2 {tile} 64 8|4 32 8 4|2 . . .|. . . .")
    ratings = Ratings({way: way is favourite for way in board.legal_moves})
    advice = advice_from(ratings, board, MODES["doom"], RULE_OF_THUMB)
    assert [way for way in board.legal_moves if advice.is_blunder(way)] == stopped


def test_on_a_solved_board_a_drill_accepts_only_the_best_move():
    board = Board.parse(". 8 .|. . 4")
    advice = advice_from(Ratings({LEFT: 80, RIGHT: 79, UP: 70}), board, CLASSIC, EXACT)
    assert right_answers(board, CLASSIC, advice) == (LEFT,)
