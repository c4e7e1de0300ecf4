from datetime import datetime

import pytest

from tests.helpers import (
    ONE_MOVE_FROM_THE_END,
    play,
    position,
    rows,
    seeded,
    settled,
)
from tile_tui.engine.chance import seed_from
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.game import Game


def test_tries_at_one_daily_game_rank_once(new_window):
    session = new_window()
    session.open_current(CLASSIC, (4, 4), daily=True)
    play(session, 30).restart()
    assert len(rows(play(session, 20))) == 1


def test_the_daily_game_and_its_streak_follow_the_local_date(new_window, in_california):
    session = new_window()
    for when in ("2031-02-01 09:00", "2031-02-02 23:00", "2031-02-03 18:00"):
        in_california(when)
        session.open_current(CLASSIC, (4, 4), daily=True)
        play(session, 3)
    assert (session.game.day, session.store.records.dailies().streak) == ("2031-02-03", 3)
    assert session.game.seed == seed_from("2031-02-03 classic")


def test_todays_daily_game_is_running_and_an_earlier_one_is_not(new_window):
    session = play(new_window(Game.daily(CLASSIC, (4, 4), "2020-01-01")), 3)
    session.open_current(CLASSIC, (4, 4), daily=True)
    assert [game.running for game in play(session, 3).store.records.past_games()] == [True, False]


def test_the_daily_games_result_and_run_survive_a_restart_and_a_day_not_yet_played(
    new_window, monkeypatch
):
    session = new_window()
    for day in ("2031-02-24", "2031-02-27", "2031-02-28", "2031-03-01"):
        monkeypatch.setattr("time.time", datetime.fromisoformat(f"{day} 12:00").timestamp)
        session.open_current(CLASSIC, (4, 4), daily=True)
        before = session.store.records.dailies()
        score = play(session, 20).game.state.score
    session.restart()
    after = session.store.records.dailies()
    assert [(d.today(CLASSIC, (4, 4)), d.streak) for d in (before, after)] == [
        (None, 2),
        (score, 3),
    ]


def test_deleting_a_second_try_at_the_daily_game_keeps_the_first_and_its_streak(new_window):
    session = new_window()
    session.open_current(CLASSIC, (4, 4), daily=True)
    score = play(session, 30).game.state.score
    session.restart()
    session.delete(settled(play(session, 5)).game_id)
    dailies = session.store.records.dailies()
    assert (dailies.today(CLASSIC, (4, 4)), dailies.streak) == (score, 1)
    session.open_current(CLASSIC, (4, 4), daily=True)
    session.restart()
    assert len(rows(play(session, 20))) == 1


def test_a_daily_game_that_two_windows_start_ranks_once(new_window):
    for _ in range(2):
        session = settled(play(new_window(Game.daily(CLASSIC, (4, 4), "2031-02-03")), 20))
    assert len(rows(session)) == 1


@pytest.mark.parametrize("look", ["none", "review", "second chance"])
def test_help_after_a_lost_daily_game_counts_for_the_next_try_only(new_window, look):
    session = new_window()
    session.open_current(CLASSIC, (4, 4), daily=True)
    lost = settled(play(session, 9999)).game_id
    if look == "review":
        session.count_help(session.game)
    elif look == "second chance":
        assert session.take_second_chance()
    session.restart()
    assert (session.game.kind, session.game.help.is_alone) == ("daily", look == "none")
    assert settled(session).store.game(lost).game.help.is_alone


def test_the_daily_game_is_offered_after_another_game_until_it_is_played(new_window):
    def standing():
        return settled(session).history.standing(session.game)

    session = play(new_window(seeded(2)), 3)
    assert not standing().offers_daily(session.game)
    lost = play(session, 999).game
    assert (standing().offers_daily(lost), standing().streak) == (True, "")
    session.enter(position(ONE_MOVE_FROM_THE_END))
    assert not standing().offers_daily(play(session, 1).game)
    session.open_current(CLASSIC, (4, 4), daily=True)
    play(session, 9999)
    assert (standing().offers_daily(lost), standing().streak) == (False, "1 day")
