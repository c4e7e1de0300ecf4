import shutil
import sqlite3
import sys
from pathlib import Path

import pytest

from tests.helpers import connect, play, played, seeded, settled, warnings_of
from tile_tui.coach.lessons import Lesson
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC
from tile_tui.session.coach_tasks import analysis_task
from tile_tui.session.session import Session
from tile_tui.storage import schema
from tile_tui.storage.saver import Handle
from tile_tui.storage.store import Store

PAGE = 4096
GAMES = [played(seeded(seed), 30 + seed).undone() for seed in range(20)]
INDEXES = ("best_scores", "latest_games", "families", "sqlite_autoindex_moves_1")


@pytest.fixture
def stocked(database):
    store = Store(database, pytest.fail)
    for game in GAMES:
        store.saver.save(Handle(), game, rank=True)
    store.learning.pass_lesson(Lesson.CHAIN)
    store.close()
    return database


def change_byte(path, offset, value):
    data = bytearray(path.read_bytes())
    data[offset] = value
    path.write_bytes(data)


def page_of(path, name):
    with connect(path) as db:
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", (name,)
        ).fetchone()
    return (page - 1) * PAGE


def games_in(session):
    listed = sorted(row.id for row in session.store.records.past_games())
    return [session.store.game(game_id).game for game_id in listed]


@pytest.mark.parametrize("index", INDEXES)
@pytest.mark.parametrize(("offset", "value"), [(0, 0), (4, 3), (8, 255), (PAGE - 1, 99)], ids=str)
def test_one_damaged_byte_in_an_index_loses_nothing(stocked, new_window, index, offset, value):
    change_byte(stocked, page_of(stocked, index) + offset, value)
    session = new_window()
    assert (session.game, games_in(session)) == (GAMES[-1], GAMES)
    assert session.trainer.passed_lessons() == {Lesson.CHAIN}


def test_the_player_is_told_what_was_recovered_and_the_damaged_file_is_kept(stocked, new_window):
    change_byte(stocked, page_of(stocked, "best_scores"), 0)
    damaged = stocked.read_bytes()
    session = settled(new_window())
    (aside,) = stocked.parent.glob("games.db.corrupt-*")
    (warning,) = warnings_of(session)
    assert warning.endswith(f"kept as {aside}. Everything in it was recovered: 20 games.")
    assert (aside.read_bytes(), session.best) == (damaged, max(g.peak_score for g in GAMES))


@pytest.mark.parametrize("words", [b"INDEX families", b"snapshot TEXT"])
def test_a_damaged_definition_loses_nothing(stocked, new_window, words):
    stocked.write_bytes(stocked.read_bytes().replace(words, b"Z" + words[1:]))
    assert games_in(new_window()) == GAMES


def test_a_damaged_page_of_games_loses_only_the_games_on_it(stocked, new_window):
    data = stocked.read_bytes()
    start = data.rindex(b'{"seed":8,') // PAGE * PAGE
    lost = [game for game in GAMES if b'{"seed":%d,' % game.seed in data[start : start + PAGE]]
    change_byte(stocked, start, 0)
    session = new_window()
    assert games_in(session) == [game for game in GAMES if game not in lost]
    (warning,) = warnings_of(session)
    assert warning.endswith(f"Recovered: {20 - len(lost)} games. Not read in full: games.")


def test_only_games_that_open_count_as_recovered(stocked, new_window):
    start, data = page_of(stocked, "moves"), stocked.read_bytes()
    stocked.write_bytes(data[:start] + bytes(PAGE) + data[start + PAGE :])
    session = new_window()
    assert warnings_of(session)[0].endswith(
        "Recovered: 0 games. Listed, but too damaged to open: 20 games. Not read in full: moves."
    )
    assert session.best == max(game.peak_score for game in GAMES)


def test_a_damaged_game_is_not_counted_when_every_row_was_copied(stocked, new_window):
    with connect(stocked) as db:
        db.execute("UPDATE games SET snapshot = '{' WHERE id = 1")
    change_byte(stocked, page_of(stocked, "best_scores"), 0)
    (warning,) = warnings_of(settled(new_window()))
    assert warning.endswith("Recovered: 19 games. Listed, but too damaged to open: 1 game.")


@pytest.mark.parametrize("offset", [0, 100])
def test_a_file_that_sqlite_cannot_read_is_not_called_empty(
    stocked, new_window, monkeypatch, offset
):
    monkeypatch.setattr("tile_tui.storage.salvage._MOST_KEYS_TRIED", 50)
    change_byte(stocked, offset, 0)
    (warning,) = warnings_of(new_window())
    (aside,) = stocked.parent.glob("games.db.corrupt-*")
    assert warning.endswith(f"kept as {aside}. No game could be read, but it may still hold some.")


def test_saving_works_after_damage_to_any_byte_of_the_header(stocked, monkeypatch):
    monkeypatch.setattr("tile_tui.storage.salvage._MOST_KEYS_TRIED", 2)
    sound = stocked.read_bytes()
    # A higher number in byte 63 is how a newer release marks its files.
    for offset in (*range(63), *range(64, 100)):
        stocked.write_bytes(sound[:offset] + b"\x7f" + sound[offset + 1 :])
        store = Store(stocked, lambda _: None)
        store.saver.save(Handle(), GAMES[0])
        assert store.saver.close() == {}, f"byte {offset}"


@pytest.mark.parametrize(
    ("offset", "value"), [(18, 3), (60, 1), (60, 255), (62, 1), (63, 0), (63, 1), (63, 4)], ids=str
)
def test_a_damaged_version_number_loses_nothing(stocked, new_window, offset, value):
    change_byte(stocked, offset, value)
    session = settled(new_window())
    (warning,) = warnings_of(session)
    assert warning.endswith("Everything in it was recovered: 20 games.")
    assert (games_in(session), session.trainer.passed_lessons()) == (GAMES, {Lesson.CHAIN})


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:18] + b"\3" + data[19:],
        lambda data: data[:47] + b"\5" + data[48:],
        lambda data: data[: 2 * PAGE],
    ],
    ids=["write version", "schema format", "cut"],
)
def test_a_damaged_file_of_a_newer_release_is_left_untouched(stocked, new_window, damage):
    change_byte(stocked, 63, schema.VERSION + 1)
    stocked.write_bytes(damaged := damage(stocked.read_bytes()))
    session = play(new_window(seeded()), 3)
    session.close()
    assert "newer release" in warnings_of(session)[0]
    assert stocked.read_bytes() == damaged


def test_a_read_only_file_is_not_taken_for_a_damaged_one(stocked, new_window, monkeypatch):
    before, connect_to = stocked.read_bytes(), sqlite3.connect

    def read_only(target, **options):
        uri = f"{stocked.as_uri()}?mode=ro" if target == stocked else target
        return connect_to(uri, uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    session = play(new_window(), 3)
    session.close()
    assert "readonly" in warnings_of(session)[0]
    assert (stocked.read_bytes(), list(stocked.parent.glob("*.corrupt-*"))) == (before, [])


def test_a_damaged_file_of_an_older_release_is_recovered_and_upgraded(database, new_window):
    shutil.copy(Path(__file__).with_name("releases") / "format-2" / "games.db", database)
    with connect(database) as db:
        (listed,) = db.execute("SELECT count(*) FROM games WHERE NOT hidden").fetchone()
    change_byte(database, page_of(database, "best_scores"), 0)
    assert len(games_in(new_window())) == listed > 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
@pytest.mark.parametrize("first_use", ["game", "setting", "debug", "cache"])
def test_the_data_folder_is_for_its_owner_alone(home, first_use):
    home.rmdir()
    session = Session({"debug": first_use == "debug"})
    if first_use == "game":
        session.start(seeded())
    elif first_use == "setting":
        session.change_setting("clock", True)
    elif first_use == "cache":
        analysis_task(session, Board.parse("2 2|. ."), CLASSIC).run()
    session.close()
    assert home.stat().st_mode & 0o777 == 0o700
