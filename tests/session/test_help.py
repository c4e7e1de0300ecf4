from dataclasses import replace

import pytest

from tests.helpers import (
    RIGHT,
    play,
    position,
    rows,
    seeded,
    settled,
)
from tile_tui.engine import Board
from tile_tui.engine.modes import MODES
from tile_tui.game.game import Game, Kind
from tile_tui.game.record import Timeline
from tile_tui.session.help import habit_task, hint_task, review_task


def test_autoplay_counts_as_help(new_window):
    session = play(new_window(seeded()), 5)
    session.start_autoplay()
    session.leave_practice()
    assert session.game.hints == rows(session)[0].hints == 1


def test_help_counts_for_the_game_that_it_is_about_and_only_while_that_runs(new_window):
    session = play(new_window(seeded()), 9)
    given_up = session.game
    session.restart()
    running = play(session, 20).game
    session.count_help(Game.imported(Timeline(running.record)))
    session.open_current(MODES["doom"], (4, 4))
    for game in (given_up, running):
        session.count_help(game)
    hints = {row.family: row.hints for row in session.store.records.past_games()}
    assert (hints, session.game.hints) == ({given_up.family: 0, running.family: 1}, 0)


@pytest.mark.parametrize(("moves", "undos", "hints"), [(0, 0, 0), (3, 0, 1), (1, 1, 1)])
def test_a_review_counts_as_help_once_there_is_a_move_to_review(new_window, moves, undos, hints):
    session = play(new_window(seeded()), moves)
    for _ in range(undos):
        session.undo()
    review_task(session, session.game)
    assert session.game.hints == hints


def test_a_hint_is_for_the_games_own_mode(new_window):
    task = hint_task(new_window(position("2 2|. 4", "1024")))
    assert task.request.args[:2] == (Board.parse("2 2|. 4"), MODES["1024"])


def test_a_file_is_reviewed_at_its_own_level_and_a_followed_game_at_the_players(new_window):
    session = settled(play(new_window(seeded()), 999))
    timeline = Timeline(position("1024 2 . .|. . . .|. . . .|. . . .").slid(RIGHT, 9).record)
    file = Game.imported(timeline)
    games = file, replace(file, own_moves=1), replace(file, kind=Kind.PRACTICE)
    tasks = [review_task(session, game, timeline) for game in games]
    assert [task.request.args[1] for task in tasks] == ["1024", "256", "256"]
    assert (tasks[0].request.args[2], tasks[2].title) == (
        timeline,
        "Reviewing Classic 4x4 practice, 1 move",
    )


def test_habits_are_counted_only_for_games_that_can_be_read(new_window):
    session = settled(play(new_window(seeded()), 5))
    task = habit_task(session, [99, session.game_id])
    assert (list(task.request.args[0]), task.title) == ([session.game_id], "Counting your habits")
