"""Copying every row that can still be read out of a damaged games.db."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from tile_tui.game.wording import count
from tile_tui.storage import schema

_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)
# This many keys are tried after the last one that gave a row.
_MOST_KEYS_TRIED = 20_000
_CONTENTS = {"places": "marks of which game is current", "taken_back": "undone moves"}
_NO_GAME_READ = "No game could be read, but it may still hold some."

CanOpen = Callable[[sqlite3.Connection, int], bool]
"""Whether the game with that id opens."""


def salvage(old: sqlite3.Connection, new: sqlite3.Connection, can_open: CanOpen) -> str:
    """Fill an empty database from a damaged one, and return what to tell the player."""
    try:
        # With this, SQLite overlooks a file that is cut short and an index that it cannot parse.
        old.execute("PRAGMA writable_schema = ON")
        old.execute("BEGIN")
        (version,) = old.execute("PRAGMA user_version").fetchone()
    except _UNREADABLE as error:
        if isinstance(error, sqlite3.OperationalError):
            raise  # The file is only locked, or cannot be opened just now.
        version = 0
    with suppress(*_UNREADABLE):
        # The number in the header may be what is damaged, so the tables decide if they can.
        matches = (each for each in range(1, schema.VERSION + 1) if schema.has_tables(old, each))
        version = max(matches, default=version)
    if not 0 < version <= schema.VERSION:
        return _NO_GAME_READ
    new.execute("BEGIN")
    for step in schema.MIGRATIONS[:version]:
        step(new)
    tables = [name for name in schema.tables_of(new) if not name.startswith("sqlite_")]
    incomplete = [_CONTENTS.get(table, table) for table in tables if not _copy(table, old, new)]
    for table in tables:
        # The id of a lost game may be used again, and the new game must not inherit these rows.
        if "game" in _columns_of(new, table):
            new.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
    schema.migrate(new, version)
    listed = new.execute("SELECT id FROM games WHERE NOT hidden").fetchall()
    opened = sum(can_open(new, game_id) for (game_id,) in listed)
    new.execute("COMMIT")
    return _outcome(opened, len(listed) - opened, incomplete)


def _outcome(opened: int, damaged: int, incomplete: list[str]) -> str:
    if not damaged and not incomplete:
        return f"Everything in it was recovered: {count(opened, 'game')}."
    if not opened and not damaged and "games" in incomplete:
        return _NO_GAME_READ
    sentences = [f"Recovered: {count(opened, 'game')}."]
    if damaged:
        sentences.append(f"Listed, but too damaged to open: {count(damaged, 'game')}.")
    if incomplete:
        sentences.append(f"Not read in full: {', '.join(incomplete)}.")
    return " ".join(sentences)


def _copy(table: str, old: sqlite3.Connection, new: sqlite3.Connection) -> bool:
    """Return whether every row was copied."""
    columns = _columns_of(new, table)
    select = f"SELECT * FROM {table} NOT INDEXED"
    insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
    try:
        rows, is_whole = old.execute(select).fetchall(), True
    except _UNREADABLE:
        (sql,) = new.execute("SELECT sql FROM sqlite_master WHERE name = ?", (table,)).fetchone()
        key = columns[0] if sql.endswith("WITHOUT ROWID") else "rowid"
        rows, is_whole = list(_rows_by_key(old, select, key)), False
    fitting = (row[: len(columns)] for row in rows if len(row) >= len(columns))
    return new.executemany(insert, fitting).rowcount == len(rows) and is_whole


def _rows_by_key(db: sqlite3.Connection, select: str, key: str) -> Iterator[Any]:
    """A scan stops at the first damaged page. Looking up each key in turn gets past it."""
    with suppress(*_UNREADABLE):
        yield from db.execute(select)
    number = last_found = 0
    while (number := number + 1) < last_found + _MOST_KEYS_TRIED:
        with suppress(*_UNREADABLE):
            for row in db.execute(f"{select} WHERE {key} = ?", (number,)):
                last_found = number
                yield row


def _columns_of(db: sqlite3.Connection, table: str) -> list[str]:
    return [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
