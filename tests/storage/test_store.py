import json
import sys
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.helpers import (
    KEY_OF,
    connect,
    play,
    played,
    rows,
    seeded,
    settled,
    wait_until,
    warnings_of,
)
from tile_tui.game.formats import read_game
from tile_tui.game.formats.native import write_game
from tile_tui.game.record import Timeline
from tile_tui.session.coach_tasks import hint_task
from tile_tui.storage import debug_log, schema
from tile_tui.storage.database import DamagedGameError
from tile_tui.storage.files import StorageError
from tile_tui.storage.games import load_game, save_game
from tile_tui.storage.records import high_scores
from tile_tui.storage.saver import CAUGHT_UP, FORKED

MANGLED_COLUMNS = [
    ("moves", "packed"),
    ("moves", "times"),
    ("taken_back", "board"),
    ("games", "hints"),
]


def test_moves_survive_undo_across_a_page_boundary(new_window):
    session = settled(play(new_window(seeded(mode="survivor")), 258))
    game = session.game
    for _ in range(5):
        game = game.undone()
    other_ways = [way for way in KEY_OF if way is not game.future[-1].last_move.direction]
    game = played(next(filter(None, (game.slid(way, 9) for way in other_ways))), 7)
    assert game.record.until(256).packed != session.game.record.until(256).packed
    session._set_and_save(game)  # In one save, as when the keys come in a burst.
    settled(session)
    assert new_window().game == session.game
    assert Timeline(session.game.record).end == session.game.state


def test_two_windows_on_one_game_fork_it_once_and_keep_both_lines(new_window):
    first = settled(play(new_window(seeded()), 10))
    second = settled(new_window())
    settled(play(first, 5))
    settled(play(settled(play(second, 20)), 1))
    assert (warnings_of(first), warnings_of(second)) == ([], [FORKED])
    kept = [first.store.game(listing.id).game for listing in first.store.records.past_games()]
    assert kept == [second.game, first.game]
    (row,) = high_scores(first.store.records.past_games())["classic", "4x4"]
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


def test_a_home_that_cannot_be_made_stops_no_game(home, new_window, monkeypatch, tmp_path):
    home.rmdir()
    home.write_text("a file is in the way")
    session = play(new_window(seeded()), 9)
    heard = warnings_of(session)
    wait_until(lambda: heard)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    session.close()
    (kept,) = tmp_path.glob("tile-tui-*.txt")
    assert read_game(kept.read_bytes()).end == session.game.state
    assert heard[1].startswith(f"Classic 4x4 is kept in {kept}. The next launch")
    assert sys.platform == "win32" or kept.stat().st_mode & 0o777 == 0o600

    with monkeypatch.context() as patch:
        patch.setenv("TILE_TUI_HOME", str(tmp_path / "another home"))
        assert new_window().game.untouched
    home.unlink()
    later = new_window()
    assert (later.game, kept.exists()) == (session.game, False)
    assert [row.family for row in rows(later)] == [session.game.family]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:5000],
        lambda data: data.replace(b"snapshot TEXT", b"snapsh0t TEXT"),
        lambda data: data[:68] + b"GPKG" + data[72:],
        lambda data: data[:60] + bytes(12) + data[72:],
    ],
    ids=["garbage", "cut", "renamed column", "another's mark", "another's tables"],
)
def test_a_corrupt_database_is_set_aside(database, new_window, monkeypatch, damage):
    monkeypatch.setattr("tile_tui.storage.salvage._MOST_KEYS_TRIED", 50)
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
    assert len(session.store.records.past_games()) == 1


def test_a_damaged_game_with_an_undone_move_does_not_block_saving(database, new_window):
    first = play(new_window(seeded()), 4)
    first.undo()
    first.close()
    with connect(database) as db:
        db.execute("UPDATE games SET snapshot = '{'")
    session = play(new_window(), 3)
    session.close()
    (warning,) = warnings_of(session)
    assert "game 1 is damaged" in warning
    assert new_window().game == session.game


@pytest.mark.parametrize("method", ["read", "write"])
def test_a_cursor_that_outlives_a_failure_holds_no_lock(database, new_window, method):
    session, cursors = settled(play(new_window(seeded()), 4)), []

    def fail(db):
        cursors.append(db.execute("SELECT * FROM places"))
        raise KeyError

    with pytest.raises(KeyError):
        getattr(session.store.rows, method)(fail)
    with connect(database) as other:
        other.execute("PRAGMA busy_timeout = 0")
        other.execute("BEGIN EXCLUSIVE")


def test_a_newer_database_is_left_untouched(database, new_window):
    with connect(database) as db:
        db.execute("PRAGMA user_version = 99")
    before = database.read_bytes()
    session = play(new_window(), 5)
    session.close()
    warning, rescue = warnings_of(session)
    assert "newer release" in warning
    assert "is kept in" in rescue
    assert database.read_bytes() == before
    with pytest.raises(StorageError, match="newer release"):
        session.store.records.past_games()


def test_high_scores_go_by_mode_and_size(new_window):
    session = new_window(seeded(size=(3, 3)))
    play(session, 10)
    scores = []
    for seed in range(12):
        session.start(seeded(seed))
        scores.append(play(session, 30 + seed).game.state.score)
    tables = high_scores(session.store.records.past_games())
    assert list(tables) == [("classic", "3x3"), ("classic", "4x4")]
    assert [row.score for row in tables["classic", "4x4"]] == sorted(scores, reverse=True)[:10]


def test_the_debug_log_tells_of_moves_and_saves_and_is_bounded(home, new_window, monkeypatch):
    monkeypatch.setattr(debug_log, "MAX_BYTES", 2000)
    play(new_window(seeded(), debug=True), 60).close()
    logs = list(home.glob("debug.log*"))
    assert len(logs) == 2
    assert all(log.stat().st_size <= 2000 for log in logs)
    text = "".join(log.read_text() for log in logs)
    assert all(words in text for words in ("move 60", "new tile", "saved game 1 at turn 60"))


def test_a_game_keeps_the_dates_of_its_first_and_last_moves(database, new_window, monkeypatch):
    session = settled(new_window(seeded(size=(2, 2))))
    for now, turns in ((1000, 1), (2000, 1), (3000, 99)):
        monkeypatch.setattr("time.time", lambda now=now: now)
        settled(play(session, turns))
    monkeypatch.setattr("time.time", lambda: 4000)
    hint_task(session)
    settled(session)
    with connect(database) as db:
        assert db.execute("SELECT started, finished FROM games").fetchall() == [(1000, 3000)]


def test_a_deleted_game_leaves_nothing_behind(database, new_window):
    session = play(new_window(replace(seeded(), seed_chosen=False)), 40)
    session.undo()
    session.start(seeded(mode="doom"))
    session.delete(1)
    with connect(database) as db:
        for table in ("moves", "splits", "taken_back", "places"):
            assert db.execute(f"SELECT * FROM {table} WHERE game = 1").fetchall() == []


@pytest.mark.parametrize(
    "damage", ["played = 1e300", "score = 'many'", "mode = x'ff'", "kind = ''"]
)
def test_a_damaged_row_is_skipped_and_told_of_once(database, new_window, damage):
    session = play(new_window(seeded()), 9)
    session.restart()
    settled(play(session, 9))
    with connect(database) as db:
        db.execute(f"UPDATE games SET {damage} WHERE id = 1")
    for _ in range(2):
        assert [game.id for game in session.store.records.past_games()] == [2]
    (warning,) = warnings_of(session)
    assert "damaged saved game 1" in warning


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_mangled_rows_are_a_game_or_a_refusal(data):
    game = played(seeded(mode="doom"), 12).undone()
    values = st.none() | st.integers(-9, 300) | st.floats() | st.text("2 .|x", max_size=9)
    with connect(":memory:") as db:
        schema.migrate(db, 0)
        save_game(db, game, None, rank=True)
        saved = json.loads(db.execute("SELECT snapshot FROM games").fetchone()[0])
        holder, key = saved, data.draw(st.sampled_from(sorted(saved)))
        while isinstance(holder[key], list) and holder[key] and data.draw(st.booleans()):
            holder, key = holder[key], data.draw(st.integers(0, len(holder[key]) - 1))
        if data.draw(st.booleans()):
            holder[key] = data.draw(values)
            db.execute("UPDATE games SET snapshot = ?", (json.dumps(saved),))
        else:
            table, column = data.draw(st.sampled_from(MANGLED_COLUMNS))
            db.execute(
                f"UPDATE {table} SET {column} = ?",
                (data.draw(st.binary(min_size=33, max_size=33)),),
            )
        with suppress(DamagedGameError):
            loaded = load_game(db, 1).game
            write_game(loaded.record, loaded.state.score)
            for after in (loaded.undone(), loaded.redone(9), played(loaded, 2)):
                assert after is None or len(after.undo_rows) == 1 + len(after.past + after.future)
                save_game(db, after or loaded, None, rank=True)


@pytest.mark.parametrize("played_since", [False, True])
def test_a_game_that_a_lock_kept_out_comes_back_at_the_next_launch(
    database, new_window, played_since
):
    session = settled(play(new_window(seeded()), 5))
    other = settled(new_window(seeded(mode="doom"))) if played_since else None
    with connect(database) as db:
        db.execute("BEGIN EXCLUSIVE")
        play(session, 9).undo()
        session.close()
    if other:
        settled(play(other, 1))
    later = new_window()
    assert "It is back" in warnings_of(later)[0]
    assert later.game == (other or session).game
    assert later.store.game(1).game == session.game
    assert len(later.store.records.past_games()) == 1 + played_since
    assert not list(database.parent.glob("rescued/*"))
