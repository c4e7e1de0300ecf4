from dataclasses import replace

import pytest

from tests.helpers import (
    RIGHT,
    connect,
    play,
    position,
    rows,
    seeded,
    settled,
    warnings_of,
)
from tile_tui.engine import Board
from tile_tui.engine.modes import MODES
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.session.coach_tasks import counting_task, hint_task, review_task


def test_autoplay_counts_as_help(new_window):
    session = play(new_window(seeded()), 5)
    session.start_autoplay()
    session.leave_practice()
    assert session.game.help.hints == rows(session)[0].hints == 1


def test_help_counts_for_the_game_that_it_is_about_even_if_that_was_set_aside(new_window):
    session = play(new_window(seeded()), 9)
    given_up = session.game
    session.restart()
    running = play(session, 20).game
    session.count_help(Game.imported(Timeline(running.record)))
    session.open_current(MODES["doom"], (4, 4))
    for game in (given_up, running):
        session.count_help(game)
    hints = {row.family: row.hints for row in session.store.records.past_games()}
    assert (hints, session.game.help.hints) == ({given_up.family: 1, running.family: 1}, 0)


@pytest.mark.parametrize(("moves", "undos", "hints"), [(0, 0, 0), (3, 0, 1), (1, 1, 1)])
def test_a_review_counts_as_help_once_there_is_a_move_to_review(new_window, moves, undos, hints):
    session = play(new_window(seeded()), moves)
    for _ in range(undos):
        session.undo()
    review_task(session, session.game)
    assert session.game.help.hints == hints


def test_a_hint_is_for_the_games_own_mode(new_window):
    task = hint_task(new_window(position("2 2|. 4", "1024")))
    assert task.request.args[:2] == (Board.parse("2 2|. 4"), MODES["1024"])


def test_a_review_is_at_the_players_level_and_uses_the_timeline_that_it_is_given(new_window):
    game = position("1024 2 . .|. . . .|. . . .|. . . .").slid(RIGHT, 9)
    timeline = Timeline(game.record)
    task = review_task(new_window(level="best"), game, timeline)
    assert task.request.args[1:] == ("best", timeline)
    assert task.title == "Reviewing Classic 4x4 practice, 1 move"


def test_figures_are_counted_only_for_games_that_can_be_read(new_window):
    session = settled(play(new_window(seeded()), 5))
    task = counting_task(session, [99, session.game_id])
    assert (list(task.request.args[0]), task.title) == (
        [session.game_id],
        "Counting your slips",
    )


def test_help_with_a_game_that_practice_has_interrupted_stays_counted(new_window):
    session = settled(play(new_window(seeded()), 5))
    own = session.game
    session.enter(position("2 2|. ."))
    review_task(session, own)
    session.leave_practice()
    assert session.game.help.hints == 1
    hint_task(play(session, 1))
    assert session.game.help.hints == rows(session)[0].hints == 2


def test_help_from_another_window_stays_counted_and_ends_the_claim_to_a_best_time(new_window):
    session = settled(play(new_window(replace(seeded(), seed_chosen=False)), 5))
    new_window(seeded(mode="doom")).count_help(session.game)
    tile = session.game.best_tile
    settled(play(settled(play(session, 60)), 1))
    assert (session.game.help.hints, rows(session)[0].hints, warnings_of(session)) == (1, 1, [])
    assert all(best.tile <= tile for best in session.store.records.best_times(session.category))


def test_autoplay_leaves_no_copies_behind(new_window, database):
    session = play(new_window(seeded()), 20)
    for _ in range(5):
        session.start_autoplay()
        settled(session).slide_for_coach(session.game.board.legal_moves[0])
        settled(session).leave_practice()
    with connect(database) as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (2,)
        settled(session).delete(1)
        settled(session)
        assert db.execute("SELECT * FROM moves").fetchall() == []
