"""Lists of games: past games, high scores and statistics."""

import sqlite3
import time
from collections import defaultdict
from typing import NamedTuple

from tile_tui.engine.modes import MODES
from tile_tui.game.game import Kind

TOP = 10

Table = tuple[str, str]
"""A mode's id and a board size; each such pair has high scores of its own."""


class Listing(NamedTuple):
    id: int
    family: str
    kind: str
    mode: str
    size: str
    score: int
    turns: int
    best_tile: int
    won: int
    undos: int
    hints: int
    chosen_seed: int | None
    played: float

    @property
    def table(self) -> Table:
        return self.mode, self.size

    @property
    def date(self) -> str:
        return time.strftime("%Y-%m-%d", time.localtime(self.played))


class Statistics(NamedTuple):
    scores: list[int]
    """Each game's peak score, oldest first."""
    wins: int

    @property
    def win_rate(self) -> float:
        return self.wins / len(self.scores)

    @property
    def mean(self) -> int:
        return round(sum(self.scores) / len(self.scores))


def table_name(table: Table) -> str:
    mode, size = table
    return f"{MODES[mode].name if mode in MODES else mode} {size}"


def past_games(db: sqlite3.Connection) -> list[Listing]:
    """Every game but those in which no move was made, latest first."""
    return _select(db, "WHERE NOT untouched ORDER BY played DESC")


def high_scores(db: sqlite3.Connection) -> dict[Table, list[Listing]]:
    ranked = _select(db, "WHERE ranked AND score > 0 ORDER BY score DESC, id")
    return {table: games[:TOP] for table, games in _by_table(ranked).items()}


def statistics(games: list[Listing]) -> dict[Table, Statistics]:
    """Figures over the games of the kinds that rank."""
    kinds = {kind.value for kind in Kind if kind.ranks}
    own = sorted((game for game in games if game.kind in kinds), key=lambda game: -game.score)
    return {
        table: Statistics(
            [game.score for game in sorted(listed, key=lambda game: game.played)],
            sum(game.won for game in listed),
        )
        for table, listed in _by_table(own).items()
    }


def _select(db: sqlite3.Connection, clauses: str) -> list[Listing]:
    rows = db.execute(f"SELECT {', '.join(Listing._fields)} FROM games {clauses}")
    return list(map(Listing._make, rows))


def _by_table(best_first: list[Listing]) -> dict[Table, list[Listing]]:
    """Group games by mode and size, keeping the best fork of each game."""
    families: defaultdict[Table, dict[str, Listing]] = defaultdict(dict)
    for game in best_first:
        families[game.table].setdefault(game.family, game)
    order = {mode: place for place, mode in enumerate(MODES)}
    tables = sorted(families, key=lambda table: (order.get(table[0], len(order)), table))
    return {table: list(families[table].values()) for table in tables}
