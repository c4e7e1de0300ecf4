from functools import partial

import pytest

from tests.helpers import LEFT, ONE_SAFE_MOVE, RIGHT, played, seeded
from tile_tui.coach.answers import NO_ADVICE, Level
from tile_tui.coach.habits import count_habits
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.record import Timeline
from tile_tui.session.task import Task
from tile_tui.training.requests import Contrast, count_games, find_hint, find_lines, find_move

BOARD = Board.parse(ONE_SAFE_MOVE)


@pytest.fixture
def hint():
    return Task(partial(find_hint, BOARD, CLASSIC, Level.REACHES_256)).run()


def test_a_hint_names_its_board_its_move_and_the_cause(hint):
    assert (hint.board, hint.advice.best, hint.why.cause) == (BOARD, LEFT, "ends")


def test_both_moves_of_a_hint_are_played_out_with_the_worse_one_first(hint):
    contrast = Contrast.of(hint, CLASSIC)
    assert contrast == (BOARD, CLASSIC, hint.advice, hint.why, LEFT, RIGHT)
    lines = Task(partial(find_lines, contrast)).run()
    assert [(way, line[0].last_move.direction) for way, line in lines.items()] == [
        (RIGHT, RIGHT),
        (LEFT, LEFT),
    ]
    assert [line[-1].board.is_stuck for line in lines.values()] == [True, False]


def test_nothing_is_played_out_without_a_final_answer(hint):
    early = hint._replace(advice=hint.advice._replace(settled=False))
    stuck = hint._replace(advice=NO_ADVICE)
    assert [Contrast.of(one, CLASSIC) for one in (None, early, stuck)] == [None] * 3


def test_autoplay_gets_the_best_move():
    assert Task(partial(find_move, BOARD, CLASSIC)).run() is LEFT


def test_a_damaged_game_has_no_habit_counts_and_the_others_are_still_counted():
    whole = played(seeded(), 20).record
    damaged, shares = whole._replace(start=BOARD), []
    counts = dict(count_games({7: damaged, 8: whole}, shares.append))
    assert counts == {7: {}, 8: count_habits(Timeline(whole).choices(), CLASSIC)}
    assert (shares.count(0) > 19, [share for share in shares if share]) == (True, [0.5, 1])
