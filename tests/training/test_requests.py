from dataclasses import replace
from functools import partial

import pytest

from tests.helpers import LEFT, ONE_SAFE_MOVE, RIGHT, played, seeded
from tile_tui.coach.habits import count_habits
from tile_tui.coach.lessons import GameFigures
from tile_tui.coach.settings import Level
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.record import Timeline
from tile_tui.progress import unwatched
from tile_tui.session.task import Task
from tile_tui.training.figures import count_games
from tile_tui.training.requests import find_hint, find_lines, find_move, hint_line

BOARD = Board.parse(ONE_SAFE_MOVE)


@pytest.fixture
def hint():
    return Task(partial(find_hint, BOARD, CLASSIC, Level.PERSON)).run()


def test_a_hint_names_its_board_its_move_and_the_cause(hint):
    assert (hint.board, hint.advice.best, hint.why.cause) == (BOARD, LEFT, "ends")


def test_both_moves_of_a_hint_are_played_out_with_the_worse_one_first(hint):
    assert hint.ways == (LEFT, RIGHT)
    lines = Task(partial(find_lines, hint)).run()
    assert [(way, line[0].last_move.direction) for way, line in lines.items()] == [
        (RIGHT, RIGHT),
        (LEFT, LEFT),
    ]
    assert [line[-1].board.is_stuck for line in lines.values()] == [True, False]


def test_a_stuck_board_has_nothing_to_play_out():
    hint = find_hint(Board.parse("2 4|4 2"), CLASSIC, Level.PERSON, unwatched)
    assert (hint_line(hint), find_lines(hint, unwatched)) == ("No move is left.", {})


def test_autoplay_gets_the_best_move():
    assert Task(partial(find_move, BOARD, CLASSIC)).run() is LEFT


def test_a_damaged_game_has_no_figures_and_the_others_are_still_counted():
    whole, shares = played(seeded(), 20), []
    damaged = replace(whole, record=whole.record._replace(start=BOARD))
    counts = count_games({7: damaged, 8: whole}, shares.append)
    assert (counts[7], counts[8].best_moves.of) == (GameFigures(), 20)
    assert counts[8].habits == count_habits(Timeline(whole.record).choices(), CLASSIC)
    assert (len(shares) > 19, min(shares), max(shares)) == (True, 0.5, 1)


def test_a_printed_hint_has_the_move_the_ratings_and_the_reason(hint):
    start = "Hint: left. Rating, for a person: left 100, right 9. "
    assert hint_line(hint) == start + hint.why.in_full
