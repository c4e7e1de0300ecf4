"""The games.db file: transactions on it, and what to do when it cannot be used."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from tile_tui.storage import schema
from tile_tui.storage.files import StorageError, cause_of

T = TypeVar("T")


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
        if sqlite3.sqlite_version_info < schema.OLDEST_SQLITE:
            needed = ".".join(map(str, schema.OLDEST_SQLITE))
            raise StorageError(
                f"{self.path} needs SQLite {needed} or later, and this Python has "
                f"{sqlite3.sqlite_version}; install tile-tui with a newer Python"
            )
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
            with closing(_connect(target, timeout)) as db:
                try:
                    return self._commit(db, work, writing=writing)
                except sqlite3.DatabaseError as error:
                    return self._after_failure(db, work, error, writing=writing)
        except sqlite3.DatabaseError as error:
            if _code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise _CorruptError(error) from None
            raise
        except UnicodeDecodeError:
            raise _CorruptError("its schema is unreadable") from None

    def _commit(
        self, db: sqlite3.Connection, work: Callable[[sqlite3.Connection], T], *, writing: bool
    ) -> T:
        db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        if (version := self._version(db)) < schema.VERSION:
            if not writing:
                # A read that turns into a write fails at once, where a write waits for the lock.
                db.rollback()
                return self._commit(db, work, writing=True)
            schema.migrate(db, version)
        result = work(db)
        db.execute("COMMIT")
        return result

    def _after_failure(
        self,
        db: sqlite3.Connection,
        work: Callable[[sqlite3.Connection], T],
        error: sqlite3.DatabaseError,
        *,
        writing: bool,
    ) -> T:
        db.rollback()
        code = _code_of(error)
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL) and not writing:
            # An older file that cannot be upgraded can still be read, through a copy.
            with closing(_connect(":memory:", 0)) as copy:
                db.backup(copy)
                return self._commit(copy, work, writing=False)
        suspect = code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
        if suspect and not schema.is_intact(db, self._version(db)):
            raise _CorruptError(f"its tables are damaged: {error}")
        raise error

    def _version(self, db: sqlite3.Connection) -> int:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        filled = version <= 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone()
        if filled or owner not in (0, schema.APPLICATION_ID):
            raise _CorruptError("it holds another program's tables")
        if version > schema.VERSION:
            raise StorageError(f"{self.path} is from a newer release, and is left untouched")
        return max(int(version), 0)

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


def _connect(target: Path | str, timeout: float) -> sqlite3.Connection:
    db = sqlite3.connect(target, timeout=timeout, isolation_level=None)
    # Bytes that are not text then spoil one row, and not the whole query.
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


def _code_of(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
