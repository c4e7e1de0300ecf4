"""Ratings to advice and to the guard's verdict, as tables."""

import pytest

from tests.helpers import DOWN, LEFT, ONE_SAFE_MOVE, RIGHT, UP
from tile_tui.coach.judging import Question, Ratings, advice_from, is_stopped, right_answers
from tile_tui.coach.lessons import Habit
from tile_tui.coach.profiles import EXACT, PERSON, RULE_OF_THUMB
from tile_tui.coach.settings import Level
from tile_tui.coach.wording import figures_line
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, MODES

# Only right keeps the habits, because it lines up the 16s. Down pulls the chain out of its corner.
BOARD = Board.parse("256 128 64 32|4 2 8 16|. 16 . .|. . . .")
ALL = tuple(Habit)


def advice_on(*values):
    ratings = Ratings(dict(zip((LEFT, RIGHT, DOWN), values, strict=True)))
    return advice_from(ratings, BOARD, CLASSIC, PERSON)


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
    ("habits", "values", "stopped"),
    [
        ((), (100, 85.1, 84.9), [DOWN]),
        ((), (0, 0, 0), []),
        (ALL, (98.9, 100, 50), [LEFT, DOWN]),
        (ALL, (99.1, 100, 50), [DOWN]),
        (ALL, (100, 95, 98), [DOWN]),
        (ALL, (95, 95, 100), []),
        ((Habit.CHAIN,), (98, 100, 98), [DOWN]),
    ],
    ids=[
        "blunder",
        "lost",
        "habit",
        "as good",
        "best breaks one",
        "best breaks all",
        "not learned",
    ],
)
def test_which_moves_are_stopped(habits, values, stopped):
    question, advice = Question(BOARD, CLASSIC, Level.PERSON, habits), advice_on(*values)
    assert [way for way in (LEFT, RIGHT, DOWN) if is_stopped(question, advice, way)] == stopped


@pytest.mark.parametrize(
    ("values", "right"),
    [((100, 95.1, 50), (LEFT, RIGHT)), ((100, 94.9, 50), (LEFT,)), ((97, 100, 50), (RIGHT,))],
)
def test_a_drill_accepts_a_close_move_unless_the_guard_would_stop_it(values, right):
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
