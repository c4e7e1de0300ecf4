"""The records' three lists. Every row stands for a game."""

import time

from tile_tui.game.game import Kind
from tile_tui.game.symbols import labels
from tile_tui.game.wording import duration, fitted
from tile_tui.storage.records import BestTime, Listing
from tile_tui.ui.kit.table import Column, Table


def score_table() -> Table[tuple[int, Listing]]:
    def cells(row: tuple[int, Listing]) -> tuple[object, ...]:
        rank, game = row
        seed = "" if game.chosen_seed is None else game.chosen_seed
        figures = fitted(game.score, 9), _tile(game.best_tile), fitted(game.turns, 6)
        origin = "daily" if game.kind == Kind.DAILY else seed
        return rank, *figures, _time(game), game.undos, game.hints, game.date, origin

    columns = [
        *(Column("#", 2), Column("Score", 9), Column("Tile", 6), Column("Turns", 6)),
        *(Column("Time", 7), Column("Undos", 6), Column("Hints", 5), Column("Date", 11)),
        Column("Seed", 10),
    ]
    return Table(columns, cells, "No score yet. Join two tiles, and this game ranks.")


def past_table() -> Table[tuple[int, Listing]]:
    def cells(row: tuple[int, Listing]) -> tuple[object, ...]:
        _, game = row
        kind = "running" if game.running else "" if game.kind == Kind.REGULAR else game.kind
        played = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.when))
        tile = f"★ {_tile(game.best_tile)}" if game.won else _tile(game.best_tile)
        return (
            game.id,
            game.category.name,
            fitted(game.score, 9),
            tile,
            fitted(game.turns, 6),
            played,
            kind,
        )

    columns = [
        *(Column("Game", 5), Column("Mode", 13), Column("Score", 9), Column("Tile", 8)),
        *(Column("Turns", 6), Column("Played", 17), Column("", 8)),
    ]
    return Table(columns, cells, "No game yet. Every game that you play is kept here.")


def time_table() -> Table[tuple[BestTime, Listing]]:
    def cells(row: tuple[BestTime, Listing]) -> tuple[object, ...]:
        best, game = row
        return _tile(best.tile), duration(best.milliseconds, 2), game.date, game.id

    columns = [Column("Tile", 6), Column("Best time", 11), Column("Date", 11), Column("Game", 6)]
    return Table(columns, cells, "No time yet. It takes a run with no undo, help or pause.")


def _tile(tile: int) -> str:
    whole, *shorter = labels(tile, "numeric")
    return whole if len(whole) <= 6 else shorter[0]


def _time(game: Listing) -> str:
    return duration(game.elapsed, 0) if game.elapsed else ""
