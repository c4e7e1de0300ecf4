"""The tables of games and of best times."""

from tile_tui.engine.modes import MODES
from tile_tui.game.game import Kind
from tile_tui.game.wording import duration, fitted, short_name, symbols_for
from tile_tui.storage.records import BestTime, Listing
from tile_tui.ui.widgets.lists import Column, Table

_NAME_WIDTH = 20


def game_table(symbols: str, *, by_tile: bool) -> Table[tuple[int, Listing]]:
    """Each game comes with its rank, or else with its id. The figure that ranks comes first."""

    def cells(row: tuple[int, Listing]) -> tuple[object, ...]:
        number, game = row
        tile = ("★" if game.won else "") + _tile(game.best_tile, game, symbols)
        helps = game.undos, game.hints, game.guard
        length = fitted(game.turns, 6), duration(game.elapsed, 0) if game.elapsed else ""
        score = fitted(game.score, 8)
        leading = (tile, fitted(game.tile_turn, 7), score) if by_tile else (score, tile)
        return number, _name(game), *leading, *helps, game.date, *length

    by_score = Column("Score", 8), Column("Tile", 6)
    leading = (Column("Tile", 7), Column("On move", 7), Column("Score", 8)) if by_tile else by_score
    columns = [
        *(Column("#", 4), Column("Game", _NAME_WIDTH, "<"), *leading),
        *(Column("Undos", 5), Column("Hints", 5), Column("Guard", 8), Column("Date", 11)),
        *(Column("Turns", 6), Column("Time", 7)),
    ]
    return Table(columns, cells, "No game yet. Every game that you play is kept here.")


def time_table(symbols: str) -> Table[tuple[BestTime, Listing]]:
    def cells(row: tuple[BestTime, Listing]) -> tuple[object, ...]:
        best, game = row
        return _tile(best.tile, game, symbols), duration(best.milliseconds, 2), game.date, game.id

    columns = [Column("Tile", 6), Column("Best time", 11), Column("Date", 11), Column("Game", 6)]
    return Table(columns, cells, "No time yet. It takes a run with no undo, help or pause.")


def _name(game: Listing) -> str:
    """The mode and size, and what sets the game apart. The latter matters more."""
    note = "running" if game.running else ""
    if game.chances:
        note = f"chance {game.chances}"
    elif game.kind != Kind.REGULAR:
        note = game.kind
    elif game.chosen_seed is not None:
        note = f"seed {game.chosen_seed}"
    names = f"{game.category.name} {note}", f"{MODES[game.mode].name} {note}"
    return next((name for name in names if len(name) <= _NAME_WIDTH), note[:_NAME_WIDTH])


def _tile(tile: int, game: Listing, symbols: str) -> str:
    return short_name(tile, symbols_for(symbols, MODES[game.mode]))
