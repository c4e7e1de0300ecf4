"""The saved games, as the rest of the program sees them."""

import sqlite3
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import format_size
from tile_tui.game.game import Game
from tile_tui.storage import listings, rows
from tile_tui.storage.database import Database
from tile_tui.storage.files import StorageError
from tile_tui.storage.places import places_of
from tile_tui.storage.saver import Link, Saver

T = TypeVar("T")


class Opened(NamedTuple):
    link: Link
    game: Game


class Store:
    """Saves never wait or fail. Every other method raises `StorageError` when it cannot answer."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._database = Database(path, warn)
        self.saver = Saver(self._database, warn)

    def game_in(self, place: str) -> Opened | None:
        for link, unsaved in reversed(self.saver.unsaved().items()):
            if place in places_of(unsaved.game):
                return Opened(link, unsaved.game)

        def find(db: sqlite3.Connection) -> rows.Stored | None:
            row = db.execute("SELECT game FROM places WHERE name = ?", (place,)).fetchone()
            return rows.read_game(db, row[0]) if row else None

        stored = self._read(find)
        return stored and Opened(Link(stored), stored.game)

    def game(self, game_id: int) -> Opened:
        for link, unsaved in self.saver.unsaved().items():
            if link.stored and link.stored.id == game_id:
                return Opened(link, unsaved.game)
        in_range = 0 < game_id <= rows.LARGEST_INTEGER
        stored = self._read(lambda db: rows.read_game(db, game_id)) if in_range else None
        if stored is None:
            raise StorageError(f"there is no game {game_id}")
        return Opened(Link(stored), stored.game)

    def best_score(self, mode: Mode, size: tuple[int, int]) -> int:
        waiting = [
            game.peak_score
            for game, rank in self.saver.unsaved().values()
            if rank and (game.mode, game.board.size) == (mode, size)
        ]
        query = "SELECT max(score) FROM games WHERE mode = ? AND size = ? AND ranked = 1"
        (saved,) = self._read(lambda db: db.execute(query, (mode.id, format_size(size))).fetchone())
        return max([int(saved or 0), *waiting])

    def past_games(self) -> list[listings.Listing]:
        return self._read(listings.past_games)

    def high_scores(self) -> dict[listings.Table, list[listings.Listing]]:
        return self._read(listings.high_scores)

    def add_imported(self, game: Game) -> None:
        """Keep an imported game among the past games, once however often it is opened."""
        from hashlib import sha256

        record = game.record
        digest = sha256(f"{record.mode.id} {record.start}".encode() + record.packed).hexdigest()
        query = "SELECT 1 FROM games WHERE family = ?"
        if not self._read(lambda db: db.execute(query, (digest,)).fetchone()):
            self.saver.save(Link(), replace(game, family=digest))

    def reset_high_scores(self, mode: Mode, size: tuple[int, int]) -> None:
        query = "UPDATE games SET ranked = 0 WHERE mode = ? AND size = ?"
        self._write(lambda db: db.execute(query, (mode.id, format_size(size))))

    def delete(self, game_id: int) -> None:
        def remove(db: sqlite3.Connection) -> None:
            for table, column in (("games", "id"), ("moves", "game"), ("places", "game")):
                db.execute(f"DELETE FROM {table} WHERE {column} = ?", (game_id,))

        self._write(remove)

    def _read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        self.saver.unsaved()
        return self._database.read(query, self._patience())

    def _write(self, change: Callable[[sqlite3.Connection], object]) -> None:
        # A save that landed after this change would undo it.
        if self.saver.unsaved():
            raise StorageError(self.saver.trouble or f"{self._database.path} is busy")
        self._database.write(change, self._patience())

    def _patience(self) -> float:
        """Seconds to wait for a lock: none worth noticing once it is known to be stuck."""
        return 0.05 if self.saver.trouble else 2.0
