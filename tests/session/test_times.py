from dataclasses import replace
from itertools import count

from tests.helpers import (
    play,
    played,
    rows,
    seeded,
    settled,
)
from tile_tui.game.clock import Stopwatch
from tile_tui.game.record import Timeline


def test_times_survive_resuming_and_only_fair_splits_are_personal_bests(new_window):
    session = new_window(replace(seeded(), seed_chosen=False))
    session.stopwatch = Stopwatch(count(step=0.25).__next__)
    early = play(session, 30).game.splits
    session.close()
    resumed = new_window()
    assert resumed.game == session.game
    assert resumed.clock == sum(resumed.game.record.durations()[1:]) > 0
    assert len(play(resumed, 60).game.splits) > len(early)
    bests = resumed.store.records.best_times(resumed.category)
    assert [best[1:] for best in bests] == [(s.tile, s.milliseconds) for s in early if s.fair] != []


def timed_run(session, seconds, family):
    session.start(replace(seeded(), seed_chosen=False, family=family))
    session.stopwatch = Stopwatch(count(step=seconds).__next__)
    return play(session, 30).game


def test_a_personal_best_is_the_quickest_of_the_other_games(new_window):
    session = new_window()
    times = {seconds: timed_run(session, seconds, str(seconds)).splits[-1] for seconds in (3, 2, 1)}
    bests = session.store.records.best_times(session.category, without=session.game.family)
    assert bests[-1][1:] == (times[2].tile, times[2].milliseconds)


def test_the_clock_does_not_carry_over_to_another_game_and_plain_mode_has_none(new_window):
    session = play(new_window(seeded()), 3)
    session.restart()
    assert play(session, 1).game.record.durations() == [None]
    session.timed = False
    assert not play(session, 5).game.record.is_timed


def test_a_file_with_times_brings_them_to_the_same_game_without(new_window):
    session = new_window()
    timed = timed_run(session, 1, "a").record
    for record in (timed._replace(times=b""), timed, timed._replace(times=b"")):
        session.keep_imported(Timeline(record))
    (listing,) = (game for game in session.store.records.past_games() if game.kind == "imported")
    assert session.store.game(listing.id).game.record == timed


def test_a_game_played_mostly_without_a_clock_shows_no_time(new_window):
    session = new_window(played(seeded(), 60))
    session.stopwatch = Stopwatch(count().__next__)
    game = play(session, 40).game
    assert (session.clock, game.splits[-1].milliseconds, rows(session)[0].elapsed) == (
        None,
        None,
        0,
    )
    assert Timeline(game.record).time_at(100) is None


def test_a_game_does_not_race_its_own_times(new_window):
    session = new_window()
    game = timed_run(session, 1, "only")
    assert settled(session).history.standing(game).best_times == {}
    assert session.history.standing(seeded()).best_times != {}
