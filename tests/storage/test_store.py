import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.helpers import play, played, seeded, settled, wait_until, warnings_of
from tile_tui.game.timeline import Timeline
from tile_tui.storage import debug_log, listings
from tile_tui.storage.files import StorageError
from tile_tui.storage.saver import CAUGHT_UP, FORKED


@pytest.fixture
def database(home):
    return home / "games.db"


def connect(path):
    return closing(sqlite3.connect(path, isolation_level=None))


def test_a_database_of_format_1_opens_whole(database, new_window):
    with connect(database) as db:
        db.executescript(Path(__file__).with_name("games-v1.sql").read_text())
    session = new_window()
    expected = played(seeded(7, "endgame"), 30).undone().hinted()
    assert session.game == replace(expected, family=session.game.family)
    assert session.best == expected.peak_score
    assert warnings_of(session) == []


def test_moves_survive_undo_across_a_page_boundary(new_window):
    session = settled(play(new_window(seeded(mode="survivor")), 258))
    for _ in range(5):
        session.undo()
    settled(play(session, 7))
    assert new_window().game == session.game
    assert Timeline(session.game.record).end == session.game.state


def test_two_windows_on_one_game_fork_it_once_and_keep_both_lines(new_window):
    first = settled(play(new_window(seeded()), 10))
    second = settled(new_window())
    settled(play(first, 5))
    settled(play(settled(play(second, 20)), 1))
    assert (warnings_of(first), warnings_of(second)) == ([], [FORKED])
    kept = [first.store.game(listing.id).game for listing in first.store.past_games()]
    assert kept == [second.game, first.game]
    (row,) = first.store.high_scores()["classic", "4x4"]
    assert row.score == second.game.peak_score
    settled(play(first, 1))
    assert new_window().game == first.game


def test_a_game_deleted_in_another_window_is_saved_again(new_window):
    session = settled(play(new_window(seeded()), 5))
    session.store.delete(1)
    settled(play(session, 1))
    assert new_window().game == session.game


def test_a_locked_database_warns_once_and_saving_catches_up(database, new_window):
    session = settled(new_window(seeded()))
    heard = warnings_of(session)
    with connect(database) as other:
        other.execute("BEGIN EXCLUSIVE")
        play(session, 5)
        wait_until(lambda: heard)
        classic = play(session, 5).game
        session.start(seeded(mode="doom"))
        session.open_current(classic.mode, (4, 4))
        assert session.game == classic
    settled(session)
    assert "locked" in heard[0]
    assert heard[1:] == [CAUGHT_UP]
    assert new_window().game == classic


def test_a_game_that_was_locked_away_at_launch_is_still_the_current_one(database, new_window):
    first = play(new_window(seeded()), 5)
    first.close()
    with connect(database) as other:
        other.execute("BEGIN EXCLUSIVE")
        second = new_window()
        assert (second.game.state.turns, second.first_run) == (0, False)
        (warning,) = warnings_of(second)
        assert "Cannot open" in warning
    second.close()
    assert new_window().game == first.game


def test_a_home_that_cannot_be_made_stops_no_game(home, new_window):
    home.rmdir()
    home.write_text("a file is in the way")
    session = play(new_window(), 5)
    heard = warnings_of(session)
    wait_until(lambda: heard)
    assert session.close() == [session.game]
    assert len(heard) == 1


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"not a database" * 99, lambda data: data[:5000]],
    ids=["garbage", "cut"],
)
def test_a_corrupt_database_is_set_aside(database, new_window, damage):
    play(new_window(seeded()), 5).close()
    damaged = damage(database.read_bytes())
    database.write_bytes(damaged)
    session = settled(play(new_window(), 3))
    (aside,) = database.parent.glob("games.db.corrupt-*")
    assert aside.read_bytes() == damaged
    (warning,) = warnings_of(session)
    assert aside.name in warning
    assert new_window().game == session.game


def test_a_damaged_game_is_left_and_a_new_one_starts(database, new_window):
    play(new_window(seeded()), 5).close()
    with connect(database) as db:
        db.execute("UPDATE games SET snapshot = '{'")
    session = settled(new_window())
    (warning,) = warnings_of(session)
    assert "game 1 is damaged" in warning
    assert len(session.store.past_games()) == 1


def test_a_newer_database_is_left_untouched(database, new_window):
    with connect(database) as db:
        db.execute("PRAGMA user_version = 99")
    before = database.read_bytes()
    session = play(new_window(), 5)
    session.close()
    (warning,) = warnings_of(session)
    assert "newer release" in warning
    assert database.read_bytes() == before
    with pytest.raises(StorageError, match="newer release"):
        session.store.high_scores()


def test_high_scores_and_statistics_go_by_mode_and_size(new_window):
    session = new_window(seeded(size=(3, 3)))
    play(session, 10)
    scores = []
    for seed in range(12):
        session.start(seeded(seed))
        scores.append(play(session, 30 + seed).game.state.score)
    tables = session.store.high_scores()
    assert list(tables) == [("classic", "3x3"), ("classic", "4x4")]
    assert [row.score for row in tables["classic", "4x4"]] == sorted(scores, reverse=True)[:10]
    figures = listings.statistics(session.store.past_games())["classic", "4x4"]
    assert (sorted(figures.scores), figures.win_rate) == (sorted(scores), 0)


def test_the_debug_log_tells_of_moves_and_saves_and_is_bounded(home, new_window, monkeypatch):
    monkeypatch.setattr(debug_log, "MAX_BYTES", 2000)
    play(new_window(seeded(), debug=True), 60).close()
    logs = list(home.glob("debug.log*"))
    assert len(logs) == 2
    assert all(log.stat().st_size <= 2000 for log in logs)
    text = "".join(log.read_text() for log in logs)
    assert all(words in text for words in ("move 60", "new tile", "saved game 1 at turn 60"))
