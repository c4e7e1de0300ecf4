"""Lists of games: past games, high scores, best times and daily results."""

import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import date, timedelta
from typing import NamedTuple, get_type_hints

from tile_tui.engine.cells import Size
from tile_tui.engine.modes import MODES, Mode
from tile_tui.engine.notation import MAX_SIDE, MIN_SIDE, format_size
from tile_tui.game.game import Kind
from tile_tui.storage.games import RUNNING, current, today

TOP = 10
GIVEN_UP_AFTER = 50
"""The moves that make an abandoned game count in the statistics."""

_YEAR_3000 = 32_503_680_000
_KINDS = {kind.value for kind in Kind}
_RANKING_KINDS = {kind.value for kind in Kind if kind.ranks}
_SIDES = range(MIN_SIDE, MAX_SIDE + 1)
_SIZES = {format_size((rows, columns)) for rows in _SIDES for columns in _SIDES}


class Category(NamedTuple):
    """Each mode and board size has records of its own."""

    mode: str
    size: str

    @classmethod
    def of(cls, mode: Mode, size: tuple[int, int]) -> "Category":
        return cls(mode.id, format_size(size))

    @property
    def name(self) -> str:
        return f"{MODES[self.mode].name} {self.size}"


class Listing(NamedTuple):
    id: int
    family: str
    kind: str
    mode: str
    size: str
    score: int
    turns: int
    """The turns that the score took."""
    best_tile: int
    won: int
    undos: int
    hints: int
    chosen_seed: int | None
    elapsed: int
    played: float
    finished: float | None
    ranked: int
    running: int

    @property
    def category(self) -> Category:
        return Category(self.mode, self.size)

    @property
    def when(self) -> float:
        return self.finished or self.played

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d", time.localtime(self.when))

    @property
    def clean(self) -> bool:
        return not (self.undos or self.hints) and self.chosen_seed is None

    @property
    def can_rank(self) -> bool:
        return self.kind in _RANKING_KINDS

    @property
    def counts(self) -> bool:
        """Whether the statistics count it."""
        given_up = not self.running and self.turns >= GIVEN_UP_AFTER
        return self.can_rank and (self.finished is not None or given_up)


class BestTime(NamedTuple):
    tile: int
    milliseconds: int
    game: int


def past_games(db: sqlite3.Connection, on_damage: Callable[[int], None]) -> list[Listing]:
    """Every game but the scraps, latest first."""
    columns = ", ".join((*Listing._fields[:-1], RUNNING))
    types = get_type_hints(Listing).values()
    games = []
    for row in db.execute(f"SELECT {columns} FROM games WHERE NOT hidden ORDER BY played DESC"):
        game = Listing._make(row)
        if all(map(isinstance, row, types)) and _makes_sense(game):
            games.append(game)
        else:
            on_damage(game.id)
    return games


def recent_best_tiles(db: sqlite3.Connection, number: int) -> list[int]:
    """Of the latest games on 4x4 without gates that count in the statistics."""
    kinds = ", ".join(f"'{kind}'" for kind in _RANKING_KINDS)
    modes = ", ".join(f"'{mode.id}'" for mode in MODES.values() if not mode.has_gates)
    rows = db.execute(
        f"""SELECT best_tile FROM games
        WHERE kind IN ({kinds}) AND +mode IN ({modes}) AND size = '4x4'
        AND (finished IS NOT NULL OR (turns >= {GIVEN_UP_AFTER} AND NOT {RUNNING}))
        AND typeof(best_tile) = 'integer' ORDER BY played DESC LIMIT ?""",
        (number,),
    )
    return [tile for (tile,) in rows]


def high_scores(games: Iterable[Listing], top: int | None = TOP) -> dict[Category, list[Listing]]:
    ranked = by_category(game for game in games if game.ranked and game.score)
    return {category: listed[:top] for category, listed in ranked.items()}


def by_category(games: Iterable[Listing]) -> dict[Category, list[Listing]]:
    """Best first, with only the best fork of each game."""
    families: defaultdict[tuple[str, str], dict[str, Listing]] = defaultdict(dict)
    for game in sorted(games, key=lambda game: (-game.score, game.id)):
        families[game.mode, game.size].setdefault(game.family, game)
    categories = sorted(map(Category._make, families), key=menu_order)
    return {category: list(families[category].values()) for category in categories}


def menu_order(category: Category) -> tuple[int, str]:
    return list(MODES).index(category.mode), category.size


def best_times(db: sqlite3.Connection, category: Category, without: str = "") -> list[BestTime]:
    """The personal best to each tile, leaving out the game of one family."""
    rows = db.execute(
        """SELECT tile, min(milliseconds), game FROM splits JOIN games ON id = game
        WHERE mode = ? AND size = ? AND family != ? AND typeof(tile) = 'integer'
        AND typeof(milliseconds) = 'integer' AND milliseconds > 0 GROUP BY tile ORDER BY tile""",
        (*category, without),
    )
    return list(map(BestTime._make, rows))


def _makes_sense(game: Listing) -> bool:
    return (
        game.mode in MODES
        and game.kind in _KINDS
        and game.size in _SIZES
        and 0 <= game.played < _YEAR_3000
        and 0 <= game.when < _YEAR_3000
        and min(game.score, game.turns, game.best_tile, game.elapsed) >= 0
    )


class Dailies(NamedTuple):
    scores: Mapping[str, int] = {}
    """The best try at each, by the name of its place, which ends in its date."""

    def today(self, mode: Mode, size: Size) -> int | None:
        return self.scores.get(current(mode, size, today()))

    @property
    def run(self) -> int:
        """Days in a row with a daily game of any kind. Today's may be still to come."""
        days = {name.rpartition(" ")[2] for name in self.scores}
        day, length = date.fromisoformat(today()), 0
        if day.isoformat() not in days:
            day -= timedelta(days=1)
        while (day - timedelta(days=length)).isoformat() in days:
            length += 1
        return length


def read_dailies(db: sqlite3.Connection) -> Dailies:
    # A restart points the place at a new try, and all of a day's tries are one family.
    rows = db.execute(
        """SELECT name, max(tries.score) FROM places
        CROSS JOIN games AS latest ON latest.id = game
        CROSS JOIN games AS tries ON tries.family = latest.family
        WHERE name GLOB '* ????-??-??' AND NOT tries.hidden AND typeof(tries.score) = 'integer'
        GROUP BY name"""
    )
    return Dailies(dict(rows))
