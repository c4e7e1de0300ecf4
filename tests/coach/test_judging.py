"""Samples to advice, as tables."""

import subprocess
import sys

import pytest

from tests.helpers import DOWN, LEFT, ONE_SAFE_MOVE, RIGHT, UP
from tile_tui.coach.answers import Figure, Level
from tile_tui.coach.judging import (
    Sample,
    advice_from,
    could_be_a_mistake,
    in_question,
    unmeasured,
    with_chances,
)
from tile_tui.coach.profiles import EXACT, LEVELS
from tile_tui.coach.wording import figures_line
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
    samples = {LEFT: Sample.known(80), RIGHT: Sample.known(80), UP: Sample.known(79)}
    chances = {LEFT: Sample.known(59), RIGHT: Sample.known(60), UP: Sample.known(10)}
    board = Board.parse(". 8 .|. . 4")
    advice = advice_from(samples, board, CLASSIC, EXACT, Figure.POINTS)
    advice = with_chances(advice, chances, board, CLASSIC, EXACT)
    assert (advice.option(UP).cost, advice.option(UP).grade) == (0.01, "slip")
    assert [advice.option(way).chance for way in samples] == [0.59, 0.6, 0.1]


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


def test_a_riskier_move_is_not_as_good_however_little_it_costs():
    advice = advice_on({LEFT: (1000, 0), RIGHT: (990, 1)}, Board.parse(ONE_SAFE_MOVE))
    assert [option.is_best for option in advice.options] == [True, False]


def with_percents(advice, percents, board=OPEN, profile=PROFILE):
    chances = {way: sample(percent, 5) for way, percent in percents.items()}
    return with_chances(advice, chances, board, CLASSIC, profile)


def test_equal_moves_share_their_chance_and_the_others_keep_their_own():
    advice = advice_on({LEFT: (1000, 0), RIGHT: (990, 1), UP: (500, 1)})
    options = with_percents(advice, {LEFT: 50, RIGHT: 40, UP: 10}).options
    assert [option.chance for option in options] == [0.45, 0.45, 0.1]


@pytest.mark.parametrize(("other", "chances"), [(43, [0.4, 0.43]), (50, [None, None])])
def test_a_lead_in_chance_that_may_be_noise_changes_no_move(other, chances):
    board = Board.parse(". . . .|. 1024 4 .|. 8 2 .|. . . .")
    advice = advice_on({LEFT: (1000, 0), UP: (500, 1)}, board)
    advice = with_percents(advice, {LEFT: 40, UP: other}, board)
    assert (advice.best, [option.chance for option in advice.options]) == (LEFT, chances)


def test_a_clearly_higher_chance_of_winning_decides():
    board = Board.parse(". . . .|. 1024 4 .|. 8 2 .|. . . .")
    advice = advice_on({LEFT: (1000, 0), UP: (500, 1)}, board)
    advice = with_percents(advice, {LEFT: 19, UP: 38}, board)
    assert (advice.best, advice.figure, advice.option(LEFT).grade) == (UP, "chance", "blunder")
    assert figures_line(advice) == (
        "Chance of {2048}, for a player who reaches {512}: up 38%, left 19%."
    )


def test_a_chance_short_of_the_win_is_left_out_where_it_contradicts_the_best_move():
    advice = with_percents(advice_on({LEFT: (1000, 0), UP: (500, 1)}), {LEFT: 19, UP: 38})
    assert (advice.best, [option.chance for option in advice.options]) == (LEFT, [None, None])


def test_among_equal_moves_none_that_halves_a_large_tile_comes_first():
    board = Board.parse("/2 1024 8 .|. . . .|. . . .|. . . .")
    assert advice_on({LEFT: (1010, 50), RIGHT: (1000, 50)}, board).best is RIGHT


def test_a_known_figure_has_no_variance_and_samples_add_up():
    total = Sample.known(3).plus(Sample.known(5))
    assert (Sample.known(3).variance, total, total.variance) == (0, (2, 8, 34), 0.5)


def test_among_equal_moves_the_one_that_keeps_the_habits_comes_first():
    board = Board.parse("256 128 64 32|4 2 8 16|. 16 . .|. . . .")
    advice = advice_on({DOWN: (1003, 50), LEFT: (1002, 50), RIGHT: (1001, 50)}, board)
    assert [option.direction for option in advice.options] == [RIGHT, LEFT, DOWN]
    assert advice[1:] == (Figure.POINTS, 512, "playouts", "512", 0, True, None)


def test_unmeasured_moves_have_only_their_risks():
    advice = unmeasured([LEFT, RIGHT], Board.parse(ONE_SAFE_MOVE), CLASSIC, PROFILE)
    assert [option[:3] for option in advice.options] == [(LEFT, 0, 0), (RIGHT, 0, 0.9)]
    assert advice[1:5] == (Figure.NONE, 1024, "playouts", "512")


def test_only_points_over_the_next_moves_come_with_a_horizon():
    profile, samples = PROFILE._replace(horizon=50), {LEFT: sample(1000, 1)}
    figures = Figure.NEAR_POINTS, Figure.POINTS
    found = [advice_from(samples, OPEN, CLASSIC, profile, figure).horizon for figure in figures]
    assert found == [50, 0]
