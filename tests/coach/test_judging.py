"""Samples to advice, as tables."""

import subprocess
import sys

import pytest

from tests.helpers import DOWN, LEFT, ONE_SAFE_MOVE, RIGHT, UP
from tile_tui.coach.answers import Figure, Level
from tile_tui.coach.judging import Sample, advice_from, could_be_a_mistake, in_question
from tile_tui.coach.profiles import EXACT, LEVELS
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC

PROFILE = LEVELS[Level.REACHES_512]
OPEN = Board.parse(". . . .|. 2 4 .|. 8 2 .|. . . .")


def sample(mean, error):
    """A hundred games whose mean has this standard error."""
    return Sample(100, 100 * mean, 100 * (mean**2 + 100 * error**2))


def advice_on(figures, board=OPEN):
    samples = {way: sample(*figure) for way, figure in figures.items()}
    return advice_from(samples, board, CLASSIC, PROFILE, Figure.POINTS)


@pytest.mark.parametrize(
    ("mean", "error", "value", "is_best", "grade"),
    [
        (800, 90, 900, True, None),
        (800, 79, 800, False, None),
        (970, 1, 970, True, None),
        (950, 1, 950, False, None),
        (751, 1, 751, False, None),
        (750, 1, 750, False, "mistake"),
        (501, 1, 501, False, "mistake"),
        (500, 1, 500, False, "blunder"),
    ],
)
def test_a_move_against_a_leader_of_1000(mean, error, value, is_best, grade):
    option = advice_on({LEFT: (1000, 0), UP: (mean, error)}).option(UP)
    assert (round(option.value), option.is_best, option.grade) == (value, is_best, grade)


def test_the_figure_that_is_shown_ranks_the_moves_and_gives_the_cost():
    advice = advice_on({UP: (600, 10), LEFT: (990, 10), RIGHT: (1010, 10), DOWN: (700, 10)})
    assert [option.value for option in advice.options] == [1000, 1000, 700, 600]
    assert [option.cost for option in advice.options] == [0, 0, 0.3, 0.4]


@pytest.mark.parametrize(("risky", "is_best"), [(40, False), (400, True)])
def test_exact_risk_settles_what_the_games_leave_open(risky, is_best):
    advice = advice_on({RIGHT: (risky, 200), LEFT: (300, 200)}, Board.parse(ONE_SAFE_MOVE))
    own = advice.option(RIGHT)
    assert (advice.best, own.risk, own.is_best, bool(own.grade)) == (
        LEFT,
        0.9,
        is_best,
        not is_best,
    )


def test_on_a_solved_board_the_cost_is_of_the_final_score_and_each_move_keeps_its_chance():
    samples = {LEFT: Sample.known(80, 0.5), RIGHT: Sample.known(80, 0.6), UP: Sample.known(79, 0.1)}
    board = Board.parse(". 8 .|. . 4")
    advice = advice_from(samples, board, CLASSIC, EXACT, Figure.POINTS)
    assert (advice.option(UP).cost, advice.option(UP).grade) == (0.01, "slip")
    assert [advice.option(way).chance for way in samples] == [0.5, 0.6, 0.1]


@pytest.mark.parametrize(
    ("mean", "error", "more_games", "suspect"),
    [
        (990, 20, False, False),
        (990, 50, True, False),
        (760, 20, True, True),
        (500, 20, False, True),
    ],
)
def test_games_go_where_they_could_change_a_verdict(mean, error, more_games, suspect):
    samples = {LEFT: sample(1000, 0), UP: sample(mean, error)}
    assert in_question(samples, OPEN, PROFILE) == ([LEFT, UP] if more_games else [])
    assert could_be_a_mistake(samples, OPEN, PROFILE, UP) is suspect


def test_judging_loads_no_numpy():
    code = "import sys, tile_tui.coach.judging; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
