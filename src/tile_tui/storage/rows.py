"""Reading and writing rows. This is the one place where a stored row becomes a checked value."""

import sqlite3
import textwrap
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from tile_tui.storage.checks import DAMAGE, checked, from_column
from tile_tui.storage.database import DamagedGameError, Database
from tile_tui.storage.files import StorageError
from tile_tui.storage.saver import Saver

T = TypeVar("T")
Parameters = Sequence[object] | Mapping[str, object]

# Seconds to wait for a lock. Another window holds one for milliseconds.
_USUAL_WAIT, _WAIT_OF_A_LOOK, _WAIT_WHEN_STUCK = 2.0, 0.1, 0.05


class Rows:
    """Every method waits for queued saves first, and raises `StorageError` if it cannot answer."""

    def __init__(self, database: Database, saver: Saver, warn: Callable[[str], None]) -> None:
        self._database, self._saver, self._warn = database, saver, warn
        self._reported: set[str] = set()
        self._last_read_failed = False

    def look_for_lock(self) -> None:
        """If the database is locked now, later reads give up at once until one of them succeeds."""
        with suppress(StorageError):
            self._read(lambda db: None, min(self._timeout(), _WAIT_OF_A_LOOK))

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        return self._read(query, None)

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        # A save that landed after this change would undo it.
        if self._saver.flush():
            raise StorageError(self._saver.trouble or f"{self._database.path} is busy")
        return self._database.write(change, self._timeout())

    def execute(self, statement: str, parameters: Parameters) -> None:
        self.write(lambda db: db.execute(statement, parameters))

    def first(self, query: str, parameters: Parameters) -> Any:
        """The first column of the first row, or None if there is no row."""
        row = self.read(lambda db: db.execute(query, parameters).fetchone())
        return from_column(row[0]) if row else None

    def select(
        self,
        noun: str,
        make: Callable[..., T],
        query: str,
        parameters: Parameters = (),
        *,
        most: int | None = None,
    ) -> list[T]:
        """Make a value from each row. A row that fails is skipped and named by its first column."""
        damaged: list[object] = []

        def read(db: sqlite3.Connection) -> list[T]:
            values = []
            for row in db.execute(query, parameters):
                try:
                    has_large_number = bytes in map(type, row)
                    fields = map(from_column, row) if has_large_number else row
                    values.append(checked(make(*fields)))
                except DAMAGE:
                    damaged.append(row[0])
                if len(values) == most:
                    break
            return values

        values = self.read(read)
        if damaged:
            names = textwrap.shorten(", ".join(map(str, damaged)), 60, placeholder=" ...")
            self.report_damage(f"skipping damaged {noun} {names}")
        return values

    def report_damage(self, cause: object) -> None:
        """Warn only once, although many lists can lead to the same row."""
        message = f"{self._database.path}: {cause}."
        if message not in self._reported:
            self._reported.add(message)
            self._warn(message)

    def _read(self, query: Callable[[sqlite3.Connection], T], timeout: float | None) -> T:
        self._saver.flush()
        try:
            answer = self._database.read(query, timeout or self._timeout())
        except StorageError as error:
            self._last_read_failed = not isinstance(error, DamagedGameError)
            raise
        self._last_read_failed = False
        return answer

    def _timeout(self) -> float:
        is_stuck = self._saver.trouble or self._last_read_failed
        return _WAIT_WHEN_STUCK if is_stuck else _USUAL_WAIT
