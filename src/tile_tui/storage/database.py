"""The games.db file: its schema, and what to do when it cannot be used."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from tile_tui.storage.files import StorageError, cause_of

T = TypeVar("T")

# Entry N takes the schema from version N to N + 1. Add entries; never change a released one.
MIGRATIONS = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            revision TEXT NOT NULL,
            family TEXT NOT NULL,
            kind TEXT NOT NULL,
            mode TEXT NOT NULL,
            size TEXT NOT NULL,
            untouched INTEGER NOT NULL,
            ranked INTEGER NOT NULL,
            score INTEGER NOT NULL,
            turns INTEGER NOT NULL,
            best_tile INTEGER NOT NULL,
            won INTEGER NOT NULL,
            undos INTEGER NOT NULL,
            hints INTEGER NOT NULL,
            chosen_seed INTEGER,
            played REAL NOT NULL,
            snapshot TEXT NOT NULL
        )""",
        "CREATE INDEX best_scores ON games (mode, size, ranked, score)",
        """CREATE TABLE moves (
            game INTEGER NOT NULL,
            page INTEGER NOT NULL,
            packed BLOB NOT NULL,
            PRIMARY KEY (game, page)
        )""",
        "CREATE TABLE places (name TEXT PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID",
    ),
)
VERSION = len(MIGRATIONS)


class _CorruptError(Exception):
    pass


class Database:
    """Runs each piece of work in a transaction, on a connection of its own.

    Connecting is cheap, and a fresh connection follows the file when another window replaces it.
    The journal is SQLite's default, because WAL does not work on a network drive.
    """

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path
        self._warn = warn

    def read(self, query: Callable[[sqlite3.Connection], T], timeout: float) -> T:
        return self._run(query, timeout, writing=False)

    def write(self, change: Callable[[sqlite3.Connection], T], timeout: float) -> T:
        return self._run(change, timeout, writing=True)

    def _run(self, work: Callable[[sqlite3.Connection], T], timeout: float, *, writing: bool) -> T:
        try:
            identity = self._identity()
            try:
                return self._transact(work, timeout, writing=writing)
            except _CorruptError as error:
                # Another window may have set it aside already, and begun a good one.
                if self._identity() == identity:
                    self._set_aside(error)
                return self._transact(work, timeout, writing=writing)
        except (sqlite3.Error, OSError, _CorruptError) as error:
            raise StorageError(f"{self.path}: {cause_of(error)}") from None

    def _transact(
        self, work: Callable[[sqlite3.Connection], T], timeout: float, *, writing: bool
    ) -> T:
        if writing:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        # Reading leaves no file behind: where there is none, an empty database answers.
        target = self.path if writing or self._identity() else ":memory:"
        try:
            with closing(sqlite3.connect(target, timeout=timeout, isolation_level=None)) as db:
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                self._migrate(db)
                result = work(db)
                db.execute("COMMIT")
                return result
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise _CorruptError(error) from None
            raise
        except UnicodeDecodeError:
            raise _CorruptError("its schema is unreadable") from None

    def _migrate(self, db: sqlite3.Connection) -> None:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version == VERSION:
            return
        if version > VERSION:
            raise StorageError(f"{self.path} is from a newer release, and is left untouched")
        if version <= 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise _CorruptError("it holds another program's tables")
        for migration in MIGRATIONS[max(version, 0) :]:
            for statement in migration:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {VERSION}")

    def _identity(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return (status.st_dev, status.st_ino) if status.st_size else None

    def _set_aside(self, cause: Exception) -> None:
        stamp = time.strftime("%Y%m%d-%H%M%S")
        aside = self.path.with_name(f"{self.path.name}.corrupt-{stamp}-{os.urandom(2).hex()}")
        self.path.rename(aside)
        with suppress(FileNotFoundError):
            Path(f"{self.path}-journal").rename(f"{aside}-journal")
        self._warn(f"{self.path} is corrupt ({cause}). It was set aside as {aside.name}.")
