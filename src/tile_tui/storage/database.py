"""The games.db file: transactions on it, and what to do when it cannot be used."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

from tile_tui.storage import schema
from tile_tui.storage.files import StorageError, cause_of, locked, make_folder
from tile_tui.storage.salvage import CanOpen, salvage

T = TypeVar("T")

# SQLite treats a file as read-only if this byte of its header is above 2.
_WRITE_VERSION_OFFSET = 18


class _CorruptError(Exception):
    pass


class DamagedGameError(StorageError):
    """One game's rows make no sense, in a database that is otherwise sound."""


class Database:
    """Runs each piece of work in a transaction, on a connection of its own.

    Connecting is cheap, and a fresh connection follows the file when another window replaces it.
    The journal is SQLite's default, because WAL does not work on a network drive.
    """

    def __init__(self, path: Path, warn: Callable[[str], None], can_open: CanOpen) -> None:
        self.path = path
        self._warn = warn
        self._can_open = can_open

    @property
    def is_missing(self) -> bool:
        """True before the first save. A file that cannot be looked at is not missing."""
        with suppress(OSError):
            return self._identity() is None
        return False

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
                with locked(self.path):
                    # Another window may have replaced it already.
                    if self._identity() == identity:
                        self._replace_damaged(error, timeout)
                return self._transact(work, timeout, writing=writing)
        except (sqlite3.Error, OSError, _CorruptError) as error:
            raise StorageError(f"{self.path}: {cause_of(error)}") from None

    def _transact(
        self, work: Callable[[sqlite3.Connection], T], timeout: float, *, writing: bool
    ) -> T:
        if writing:
            make_folder(self.path.parent)
        # Reading leaves no file behind: where there is none, an empty database answers.
        target = self.path if writing or self._identity() else ":memory:"
        try:
            with closing(_connect(target, timeout)) as db:
                try:
                    return self._commit(db, work, writing=writing)
                except (sqlite3.DatabaseError, DamagedGameError) as error:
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
        error: Exception,
        *,
        writing: bool,
    ) -> T:
        db.rollback()
        code = _code_of(error)
        if code == sqlite3.SQLITE_READONLY and self._header_forbids_writing():
            raise _CorruptError("its header is damaged")
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL) and not writing:
            # An older file that cannot be upgraded can still be read, through a copy.
            with closing(_connect(":memory:", 0)) as copy:
                db.backup(copy)
                return self._commit(copy, work, writing=False)
        suspect = code in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
        # A damaged index can hide a game's rows, and SQLite then reports no error.
        suspect |= isinstance(error, DamagedGameError)
        if suspect and not schema.is_intact(db, self._version(db)):
            raise _CorruptError("its tables or indexes are damaged")
        raise error

    def _header_forbids_writing(self) -> bool:
        """Call it only after a refused write: closing a file drops the process's locks on it."""
        with self.path.open("rb") as file:
            file.seek(_WRITE_VERSION_OFFSET)
            return file.read(1) > b"\x02"

    def _version(self, db: sqlite3.Connection) -> int:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        filled = version <= 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone()
        if filled or owner not in (0, schema.APPLICATION_ID):
            raise _CorruptError("it is not marked as tile-tui's")
        if version > schema.LAST_POSSIBLE_VERSION:
            raise _CorruptError("its header is damaged")
        if version > schema.VERSION:
            raise StorageError(f"{self.path} is from a newer release, and is left untouched")
        return max(int(version), 0)

    def _identity(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return (status.st_dev, status.st_ino) if status.st_size else None

    def _refuse_newer_release(self, timeout: float) -> None:
        """Only that release knows its tables, so the recovery is left to it."""
        unknown = (_CorruptError, sqlite3.DatabaseError, UnicodeDecodeError)
        with closing(_connect(self.path, timeout)) as db, suppress(*unknown):
            db.execute("PRAGMA writable_schema = ON")  # It lets SQLite read a truncated file.
            self._version(db)

    def _replace_damaged(self, cause: Exception, timeout: float) -> None:
        """The damaged file stays where it is until all that can be read from it is on the disk."""
        self._refuse_newer_release(timeout)
        draft = self.path.with_name(f".{self.path.name}.{os.getpid()}.tmp")
        with closing(_connect(self.path, timeout)) as old, closing(_connect(draft, 0)) as new:
            outcome = salvage(old, new, self._can_open)
        stamp = time.strftime("%Y%m%d-%H%M%S")
        aside = self.path.with_name(f"{self.path.name}.corrupt-{stamp}-{os.urandom(2).hex()}")
        self.path.rename(aside)
        with suppress(FileNotFoundError):
            Path(f"{self.path}-journal").rename(f"{aside}-journal")
        draft.replace(self.path)
        self._warn(f"{self.path.name} is corrupt ({cause}), and is kept as {aside}. {outcome}")


class _Connection(sqlite3.Connection):
    """A connection that closes its cursors when it is closed.

    A cursor with unread rows keeps the file locked even after its connection is closed, and an
    exception's traceback can keep such a cursor alive indefinitely.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        cursor = self.cursor()
        self._cursors.add(cursor)
        return cursor.execute(sql, parameters)

    def close(self) -> None:
        for cursor in self._cursors:
            cursor.close()
        super().close()


def _connect(target: Path | str, timeout: float) -> sqlite3.Connection:
    db = sqlite3.connect(target, timeout=timeout, isolation_level=None, factory=_Connection)
    # Bytes that are not text then spoil one row, and not the whole query.
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


def _code_of(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
