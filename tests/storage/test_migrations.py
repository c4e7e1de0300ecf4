import json
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.helpers import connect, played, seeded, warnings_of
from tile_tui.game.help import Help
from tile_tui.storage.store import Store


def from_format_1(database):
    with connect(database) as db:
        db.executescript(Path(__file__).with_name("games-v1.sql").read_text())


def test_a_database_of_format_1_opens_whole(database, new_window):
    from_format_1(database)
    session = new_window()
    expected = played(seeded(7, "endgame"), 30).undone().hinted()
    assert session.game == replace(
        expected,
        family=session.game.family,
        record=expected.record._replace(times=b""),
        own_moves=29,
        taken_back=(),
        splits=expected.splits[-1:],
        help=Help(undos=1, hints=1, played_on=True),
    )
    assert session.best == expected.best_tile
    assert warnings_of(session) == []


def test_a_migration_inside_a_read_waits_for_another_windows_lock(database, new_window):
    with closing(sqlite3.connect(database, isolation_level=None, check_same_thread=False)) as db:
        db.executescript(Path(__file__).with_name("games-v1.sql").read_text())
        db.execute("BEGIN IMMEDIATE")
        threading.Timer(0.2, db.rollback).start()
        session = new_window()
        assert (session.game.state.turns, warnings_of(session)) == (29, [])
        assert db.execute("PRAGMA application_id").fetchone() == (int.from_bytes(b"TILE"),)


def test_an_upgrade_finds_the_peak_turns_and_the_finished_games_and_hides_none(
    database, new_window
):
    from_format_1(database)
    with connect(database) as db:
        saved = json.loads(db.execute("SELECT snapshot FROM games").fetchone()[0])
        saved["state"][0] = "2 4 2 4|4 2 4 2|2 4 2 4|4 2 4 2"
        saved["origin"], saved["past"] = saved["state"], []
        db.execute("UPDATE games SET kind = 'practice', snapshot = ?", (json.dumps(saved),))
    session = new_window()
    (listing,) = session.store.records.past_games()
    assert (listing.turns, listing.finished, listing.was_over) == (30, listing.played, True)
    session.redo()
    assert len(session.store.records.past_games()) == 1


def test_a_format_1_file_that_cannot_be_written_is_still_read(database, monkeypatch):
    from_format_1(database)
    before, connect_to = database.read_bytes(), sqlite3.connect

    def read_only(target, **options):
        return connect_to(
            f"file:{target}?mode=ro" if target == database else target, uri=True, **options
        )

    monkeypatch.setattr(sqlite3, "connect", read_only)
    assert Store(database, pytest.fail).game(1).game.state.turns == 29
    assert database.read_bytes() == before
