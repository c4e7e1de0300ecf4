"""The saved games, as the rest of the program sees them."""

import sqlite3
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tile_tui.coach.settings import GuardSetting
from tile_tui.game.game import Game, Kind
from tile_tui.storage import paths, rescue
from tile_tui.storage.checks import LARGEST_INTEGER
from tile_tui.storage.database import Database
from tile_tui.storage.files import StorageError
from tile_tui.storage.games import (
    Stored,
    can_open,
    delete_game,
    delete_unused_copies,
    load_game,
    places_of,
)
from tile_tui.storage.learning import Learning
from tile_tui.storage.records import Category, Records
from tile_tui.storage.rows import Rows
from tile_tui.storage.saver import Handle, Saver


class Opened(NamedTuple):
    handle: Handle
    game: Game


class Store:
    """Saves never wait or fail. Every other method raises `StorageError` when it cannot answer."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._database = database = Database(path, warn, can_open)
        self._warn = warn
        self.saver = Saver(database, warn)
        self.rows = Rows(database, self.saver, warn)
        self.records, self.learning = Records(self.rows), Learning(self.rows)
        rescue.recover(database, paths.rescued_folder(), warn)

    @property
    def is_empty(self) -> bool:
        """Whether nothing has ever been saved, or is waiting to be."""
        return not self.saver.flush() and self._database.is_missing

    def game_in(self, place: str) -> Opened | None:
        for handle, unsaved in reversed(self.saver.flush().items()):
            if place in places_of(unsaved.game):
                return Opened(handle, unsaved.game)
        if self._database.is_missing:
            return None  # Reading would build an empty database, and slow the first launch.

        def find(db: sqlite3.Connection) -> Stored | None:
            row = db.execute("SELECT game FROM places WHERE name = ?", (place,)).fetchone()
            return load_game(db, row[0]) if row else None

        stored = self.rows.read(find)
        return stored and self._opened(stored)

    def game(self, game_id: int) -> Opened:
        for handle, unsaved in self.saver.flush().items():
            if handle.is_for(game_id):
                return Opened(handle, unsaved.game)
        in_range = 0 < game_id <= LARGEST_INTEGER
        stored = self.rows.read(lambda db: load_game(db, game_id)) if in_range else None
        if stored is None:
            raise StorageError(f"there is no game {game_id}")
        return self._opened(stored)

    def best(self, category: Category, *, alone: bool = False) -> int:
        waiting = [
            game.merit_alone if alone else game.merit
            for game, rank in self.saver.flush().values()
            if rank and Category.of(game.mode, game.board.size) == category
        ]
        stored = 0 if self._database.is_missing else self.records.best(category, alone=alone)
        return max([stored, *waiting])

    def add_imported(self, game: Game) -> None:
        """Keep a game from `as_imported` among the past games, once however often it is opened."""
        if known := self._imported(game):
            adds_times = game.record.is_timed and not known.game.record.is_timed
            if adds_times or (game.taken_back and not known.game.taken_back):
                self.saver.save(known.handle, game)
            return
        self.saver.save(Handle(), game)

    def _imported(self, game: Game) -> Opened | None:
        for handle, unsaved in self.saver.flush().items():
            if unsaved.game.family == game.family:
                return Opened(handle, unsaved.game)
        game_id = self.rows.first("SELECT id FROM games WHERE family = ?", (game.family,))
        return self.game(game_id) if game_id else None

    def count_hint(self, family: str, *, except_in: int | None) -> None:
        """Add a hint to each fork or try of a stored game that could still go on."""
        query = """UPDATE games SET hints = hints + 1
            WHERE family = ? AND finished IS NULL AND id IS NOT ?"""
        self.rows.execute(query, (family, except_in))

    def note_coached_daily(self, family: str) -> None:
        """Later tries have the same tiles, so they begin with a hint. Finished ones keep theirs."""
        self.rows.execute("INSERT OR IGNORE INTO coached_dailies VALUES (?)", (family,))

    def with_stored_help(self, handle: Handle, game: Game) -> Game:
        """Add the help that came while the game was off the board, and that of its other tries."""
        if game.kind is Kind.DAILY:
            query = "SELECT 1 FROM coached_dailies WHERE family = ?"
            if game.untouched and self.rows.first(query, (game.family,)):
                game = game.with_hints(1)
            tries = [game.help, *self.records.help_of_tries(game.family)]
            shared = game.help._replace(
                undos=max(each.undos for each in tries),
                hints=max(each.hints for each in tries),
                stops=max(each.stops for each in tries),
                guard=GuardSetting.strongest(game.help.guard, *(each.step for each in tries)).value,
            )
            return game if shared == game.help else replace(game, help=shared)
        if handle.stored is None:
            return game
        hints = self.rows.first("SELECT hints FROM games WHERE id = ?", (handle.stored.id,))
        return game.with_hints(hints) if isinstance(hints, int) else game

    def delete(self, game_id: int) -> None:
        self.rows.write(partial(delete_game, game_id=game_id))
        self.rows.write(delete_unused_copies)

    def close(self) -> None:
        """Finish saving. A game that the database will not take goes into a file."""
        for handle, unsaved in self.saver.close().items():
            if not unsaved.game.untouched:
                self._warn(rescue.rescue(unsaved, handle.stored, paths.rescued_folder()))

    def _opened(self, stored: Stored) -> Opened:
        if stored.game.legal_taken_back != stored.game.taken_back:
            self.rows.report_damage(
                f"an undone move of game {stored.id} is damaged; reviews skip it"
            )
        return Opened(Handle(stored), stored.game)


def as_imported(game: Game) -> Game:
    """Derive the game's family from its moves, so that the same file is stored only once."""
    from hashlib import sha256  # It takes more memory than any other import here.

    record = game.record
    digest = sha256(f"{record.mode.id} {record.start}".encode() + record.packed).hexdigest()
    return replace(game, family=digest)
