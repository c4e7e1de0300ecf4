import time
from dataclasses import replace

import pytest

from tests.helpers import played, seeded
from tile_tui.game.clock import Lap, Stopwatch
from tile_tui.game.wording import duration


class Time:
    now = 100.0

    def __call__(self):
        return self.now


def timed(game, turns, milliseconds=500, *, continuous=True):
    for move in played(game, turns).record.moves(game.state.turns):
        lap = Lap(None, False) if game.untouched else Lap(milliseconds, continuous)
        game = game.slid(move.direction, 9, iter([lap]).__next__)
    return game


def unseeded():
    return replace(seeded(), seed_chosen=False)


def test_the_watch_starts_with_the_first_move_and_stops_a_minute_after_the_last_key():
    clock = Time()
    watch = Stopwatch(clock)
    watch.touch()
    assert watch.lap() == (None, False)
    clock.now += 50
    watch.touch()
    clock.now += 50
    assert watch.lap() == (100_000, True)
    clock.now += 500
    watch.touch()
    assert not watch.running
    assert watch.lap() == (60_000, False)


def test_time_away_from_the_screen_is_not_counted():
    clock = Time()
    watch = Stopwatch(clock)
    watch.lap()
    clock.now += 2
    watch.stop()
    clock.now += 30
    watch.stop()
    assert watch.lap() == (2000, False)


@pytest.mark.parametrize(("jump", "continuous"), [(1.5, True), (-3600, True), (61, False)])
def test_a_minute_on_the_calendar_clock_is_a_stop_and_a_correction_is_not(
    monkeypatch, jump, continuous
):
    watch = Stopwatch()
    watch.lap()
    later = time.time() + jump
    monkeypatch.setattr("time.time", lambda: later)
    assert [watch.lap().continuous for _ in range(2)] == [continuous, True]


def test_undo_gives_no_time_back():
    game = timed(timed(unseeded(), 5).undone().undone(), 1)
    assert game.elapsed == 2500
    assert game.record.durations() == [None, 500, 500, 1500]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda game: game.undone(),
        lambda game: game.hinted(),
        lambda game: timed(game, 1, continuous=False),
    ],
    ids=["undo", "hint", "pause"],
)
def test_a_split_is_fair_only_while_the_game_is_clean_and_unbroken(spoil):
    game = timed(spoil(timed(unseeded(), 20)), 60)
    fairness = {split.turn <= 20: split.fair for split in game.splits if split.turn != 21}
    assert fairness == {True: True, False: False}


def test_a_game_from_before_the_clock_stays_without_times():
    game = played(seeded(), 5)
    game = timed(replace(game, record=game.record._replace(times=b"")), 30)
    assert (game.elapsed, game.record.is_timed) == (0, False)


@pytest.mark.parametrize(
    ("milliseconds", "text"), [(4299, "0:04.2"), (754_500, "12:34.5"), (3_723_400, "1:02:03.4")]
)
def test_a_duration(milliseconds, text):
    assert duration(milliseconds) == text
