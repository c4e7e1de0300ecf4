"""Saving in the background, so that a slow or failing disk never holds up a key."""

import sqlite3
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tile_tui.game.game import Game
from tile_tui.storage.database import Database
from tile_tui.storage.debug_log import log
from tile_tui.storage.files import StorageError
from tile_tui.storage.games import Stored, delete_unused_copies, places_of, save_game

# Long enough for the screen to answer the key first, and for a burst of keys to share one write.
_GATHER_SECONDS = 0.015
_LOCK_WAIT_SECONDS = 1.0
_RETRY_SECONDS = 0.5

_CANNOT_SAVE = "Cannot save: {}. Play goes on, and saving catches up once it can."
CANNOT_OPEN = (
    "Cannot open or save games: {}. They are kept as they are. "
    "Play goes on in a new game, and saving catches up once it can."
)
FORKED = "Another window changed this game. This one goes on as a fork; both lines are kept."
CAUGHT_UP = "Saving works again, and has caught up."


@dataclass(eq=False)
class Handle:
    """Links a game on the board to its row. Only the saver changes it, as when the game forks."""

    stored: Stored | None = None

    def is_for(self, game_id: int) -> bool:
        return self.stored is not None and self.stored.id == game_id


class Unsaved(NamedTuple):
    game: Game
    rank: bool
    """Whether a move was made, which puts the game among the high scores."""


class Saver:
    """Writes queued games from a thread of its own, and retries for as long as that fails."""

    def __init__(self, database: Database, warn: Callable[[str], None]) -> None:
        self._database = database
        self._warn = warn
        self._changed = threading.Condition()
        self._unsaved: dict[Handle, Unsaved] = {}
        self._thread: threading.Thread | None = None
        self._closing = False
        self.trouble: str | None = None
        """Why the database cannot be used just now. The player has been told."""

    def save(self, handle: Handle, game: Game, *, rank: bool = False) -> None:
        """Queue a game. Only its latest state is written, however many moves come meanwhile."""
        with self._changed:
            earlier = self._unsaved.pop(handle, None)
            self._unsaved[handle] = Unsaved(game, rank or bool(earlier and earlier.rank))
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="saver", daemon=True)
                self._thread.start()
            self._changed.notify_all()

    def flush(self) -> dict[Handle, Unsaved]:
        """Wait up to 2 s for the queue. Return what is still unsaved, oldest first."""
        with self._changed:
            self._changed.wait_for(lambda: not self._unsaved or self.trouble, timeout=2)
            return dict(self._unsaved)

    def report(self, error: StorageError, message: str = _CANNOT_SAVE) -> None:
        """Warn once, however long the trouble lasts."""
        with self._changed:
            already_warned = self.trouble is not None
            self.trouble = str(error)
            self._changed.notify_all()
        if not already_warned:
            self._warn(message.format(error))

    def close(self) -> dict[Handle, Unsaved]:
        """Try once more, stop, and return the games that could not be saved."""
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        if self._thread is not None:
            self._thread.join()
        left, self._unsaved = self._unsaved, {}
        return left

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._unsaved or self._closing)
                self._changed.wait_for(lambda: self._closing, timeout=_GATHER_SECONDS)
                batch, last_try = dict(self._unsaved), self._closing
            try:
                self._write(batch)
            except StorageError as error:
                log.debug("save failed: %s", error)
                self.report(error)
                with self._changed:
                    self._changed.wait_for(lambda: self._closing, timeout=_RETRY_SECONDS)
            if last_try:
                return

    def _write(self, batch: dict[Handle, Unsaved]) -> None:
        if not batch:
            return
        started = time.perf_counter()
        written = self._database.write(partial(_write_all, batch), _LOCK_WAIT_SECONDS)
        elapsed = (time.perf_counter() - started) * 1000
        forks = [FORKED for _, forked in written if forked]
        for message in [CAUGHT_UP, *forks] if self.trouble else forks:
            self._warn(message)
        with self._changed:
            for (handle, unsaved), (stored, _) in zip(batch.items(), written, strict=True):
                handle.stored = stored
                if self._unsaved[handle] is unsaved:
                    del self._unsaved[handle]
                log.debug(
                    "saved game %d at turn %d in %.1f ms",
                    stored.id,
                    stored.game.state.turns,
                    elapsed,
                )
            self.trouble = None
            self._changed.notify_all()


def _write_all(batch: dict[Handle, Unsaved], db: sqlite3.Connection) -> list[tuple[Stored, bool]]:
    written = [_write_one(db, handle.stored, unsaved) for handle, unsaved in batch.items()]
    if any(not (handle.stored or unsaved.game.kind.ranks) for handle, unsaved in batch.items()):
        delete_unused_copies(db)
    return written


def _write_one(
    db: sqlite3.Connection, before: Stored | None, unsaved: Unsaved
) -> tuple[Stored, bool]:
    """Write one game and point its places at it. Return it as stored, and whether it forked."""
    game = unsaved.game
    still_there = (
        before is not None
        and db.execute(
            "SELECT 1 FROM games WHERE id = ? AND family = ?", (before.id, game.family)
        ).fetchone()
        is not None
    )
    # Merely opening a game keeps its revision, or looking at it would fork another window's.
    if before is not None and still_there and before.game is game:
        stored = before
    else:
        stored = save_game(db, game, before, rank=unsaved.rank)
    names = ((name, stored.id) for name in places_of(game))
    db.executemany("INSERT OR REPLACE INTO places VALUES (?, ?)", names)
    return stored, before is not None and still_there and stored.id != before.id
