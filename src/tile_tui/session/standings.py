"""Where a game stands among the player's others, and what there is to come back for."""

import sqlite3
import time
from contextlib import suppress
from typing import NamedTuple

from tile_tui.coach.answers import Habit
from tile_tui.game.game import Game
from tile_tui.storage.files import StorageError
from tile_tui.storage.learning import count_due, passed_lessons
from tile_tui.storage.records import Category, Dailies, high_scores, read_dailies
from tile_tui.storage.store import Store
from tile_tui.training.schedule import due_at


class Agenda(NamedTuple):
    passed: frozenset[Habit]
    drills_due: int
    dailies: Dailies


def read_agenda(store: Store) -> Agenda | None:
    def read(db: sqlite3.Connection) -> Agenda:
        due = count_due(db, due_at(time.time()))
        return Agenda(frozenset(passed_lessons(db)), due, read_dailies(db))

    with suppress(StorageError):
        return store.read(read)
    return None


def rank_of(game: Game, store: Store) -> tuple[int, int] | None:
    """Its place among the high scores, and how many there are."""
    with suppress(StorageError):
        tables = high_scores(store.past_games(), top=None)
        families = [row.family for row in tables.get(Category.of(game.mode, game.board.size), [])]
        if game.family in families:
            return families.index(game.family) + 1, len(families)
    return None


def personal_bests(game: Game, store: Store) -> dict[int, int]:
    """The best time to each tile, in other games than this one."""
    with suppress(StorageError):
        bests = store.best_times(Category.of(game.mode, game.board.size), without=game.family)
        return {best.tile: best.milliseconds for best in bests}
    return {}
