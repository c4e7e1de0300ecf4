"""The saved games, as the rest of the program sees them."""

import sqlite3
import textwrap
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from tile_tui.game.game import Game, Kind
from tile_tui.storage import paths, rescue
from tile_tui.storage.database import Database
from tile_tui.storage.files import StorageError
from tile_tui.storage.games import (
    LARGEST_INTEGER,
    RUNNING,
    Stored,
    delete_game,
    load_game,
    places_of,
)
from tile_tui.storage.records import BestTime, Category, Listing, best_times, past_games
from tile_tui.storage.saver import Handle, Saver

T = TypeVar("T")


class Opened(NamedTuple):
    handle: Handle
    game: Game


class Store:
    """Saves never wait or fail. Every other method raises `StorageError` when it cannot answer."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._database = Database(path, warn)
        self._warn = warn
        self._told_of: set[str] = set()
        self.saver = Saver(self._database, warn)
        rescue.recover(self._database, paths.rescued_folder(), warn)

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        self.saver.flush()
        return self._database.read(query, self._patience())

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        # A save that landed after this change would undo it.
        if self.saver.flush():
            raise StorageError(self.saver.trouble or f"{self._database.path} is busy")
        return self._database.write(change, self._patience())

    def game_in(self, place: str) -> Opened | None:
        for handle, unsaved in reversed(self.saver.flush().items()):
            if place in places_of(unsaved.game):
                return Opened(handle, unsaved.game)

        def find(db: sqlite3.Connection) -> Stored | None:
            row = db.execute("SELECT game FROM places WHERE name = ?", (place,)).fetchone()
            return load_game(db, row[0]) if row else None

        stored = self.read(find)
        return stored and self._opened(stored)

    def game(self, game_id: int) -> Opened:
        for handle, unsaved in self.saver.flush().items():
            if handle.stored and handle.stored.id == game_id:
                return Opened(handle, unsaved.game)
        in_range = 0 < game_id <= LARGEST_INTEGER
        stored = self.read(lambda db: load_game(db, game_id)) if in_range else None
        if stored is None:
            raise StorageError(f"there is no game {game_id}")
        return self._opened(stored)

    def best_score(self, category: Category) -> int:
        waiting = [
            game.peak_score
            for game, rank in self.saver.flush().values()
            if rank and Category.of(game.mode, game.board.size) == category
        ]
        query = """SELECT max(score) FROM games
            WHERE mode = ? AND size = ? AND ranked = 1 AND typeof(score) = 'integer'"""
        (saved,) = self.read(lambda db: db.execute(query, category).fetchone())
        return max([0, int(saved or 0), *waiting])

    def past_games(self) -> list[Listing]:
        damaged: list[int] = []
        games = self.read(lambda db: past_games(db, damaged.append))
        if damaged:
            which = textwrap.shorten(", ".join(map(str, sorted(damaged))), 60, placeholder=" ...")
            noun = "games" if len(damaged) > 1 else "game"
            self.report_damage(f"skipping damaged saved {noun} {which}")
        return games

    def best_times(self, category: Category, without: str = "") -> list[BestTime]:
        return self.read(lambda db: best_times(db, category, without))

    def report_damage(self, cause: object) -> None:
        """Once, though many places and lists can lead to the same row."""
        if (message := f"{self._database.path}: {cause}.") not in self._told_of:
            self._told_of.add(message)
            self._warn(message)

    def add_imported(self, game: Game) -> None:
        """Keep a game from `as_imported` among the past games, once however often it is opened."""
        if known := self._imported(game):
            if game.record.is_timed and not known.game.record.is_timed:
                self.saver.save(known.handle, game)
            return
        self.saver.save(Handle(), game)

    def _imported(self, game: Game) -> Opened | None:
        for handle, unsaved in self.saver.flush().items():
            if unsaved.game.family == game.family:
                return Opened(handle, unsaved.game)
        query = "SELECT id FROM games WHERE family = ?"
        row = self.read(lambda db: db.execute(query, (game.family,)).fetchone())
        return self.game(row[0]) if row else None

    def note_help(self, game: Game, unless: str = "") -> None:
        """Count help with the stored game that this is, or is a file of, if that can still go on.

        `unless` is the family of the game on the board, which keeps its own count.
        """
        families = {game.family} if game.kind.ranks and not game.board.is_stuck else set()
        if game.kind is Kind.IMPORTED:
            query = f"SELECT id FROM games WHERE mode = ? AND size = ? AND {RUNNING}"
            category = Category.of(game.mode, game.board.size)
            running = self.read(lambda db: db.execute(query, category).fetchall())
            games = (self.game(game_id).game for (game_id,) in running)
            families = {own.family for own in games if own.shares_moves_with(game)}
        update = f"""UPDATE games SET hints = hints + {RUNNING}, advised = NOT {RUNNING}
            WHERE family = ? AND finished IS NULL"""
        if helped := [(family,) for family in families - {unless}]:
            self.write(lambda db: db.executemany(update, helped))

    def reset_high_scores(self, category: Category) -> None:
        query = "UPDATE games SET ranked = 0 WHERE mode = ? AND size = ?"
        self.write(lambda db: db.execute(query, category))

    def delete(self, game_id: int) -> None:
        query = "SELECT family FROM games WHERE id = ?"
        row = self.read(lambda db: db.execute(query, (game_id,)).fetchone())
        self.write(partial(delete_game, game_id=game_id))
        if row:
            import shutil

            shutil.rmtree(paths.review_folder(str(row[0])), ignore_errors=True)

    def close(self) -> None:
        """Finish saving. A game that the database will not take goes into a file."""
        for handle, unsaved in self.saver.close().items():
            if not unsaved.game.untouched:
                self._warn(rescue.rescue(unsaved, handle.stored, paths.rescued_folder()))

    def _opened(self, stored: Stored) -> Opened:
        if stored.game.legal_taken_back != stored.game.taken_back:
            self.report_damage(f"an undone move of game {stored.id} is damaged; reviews skip it")
        return Opened(Handle(stored), stored.game)

    def _patience(self) -> float:
        """Seconds to wait for a lock: none worth noticing once it is known to be stuck."""
        return 0.05 if self.saver.trouble else 2.0


def as_imported(game: Game) -> Game:
    """Give the game a family that follows from its moves, to know it when it comes again."""
    from hashlib import sha256

    record = game.record
    digest = sha256(f"{record.mode.id} {record.start}".encode() + record.packed).hexdigest()
    return replace(game, family=digest)
