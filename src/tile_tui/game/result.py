"""A finished game's result, to paste to a friend."""

from tile_tui.engine.cells import EMPTY
from tile_tui.game.game import Game, Kind
from tile_tui.game.wording import count, duration, tile_name

_FREE, _FORBIDDEN = "⬛", "🟫"
# Each colour's least tile, from the largest down.
_SQUARES = {2048: "🟪", 1024: "🟥", 512: "🟧", 128: "🟨", 32: "🟩", 8: "🟦", 2: "⬜"}


def result_text(game: Game, symbols: str = "numeric") -> str:
    tile = tile_name(game.best_tile, symbols) + (" ★" if game.won else "")
    if game.mode.has_gates:
        tile += f" on move {game.best_tile_turn:,}"
    facts = [f"Best tile {tile}", count(game.state.score, "point")]
    if game.time:
        facts.append(duration(game.time))
    seed = f", seed {game.seed}" if game.kind is Kind.REGULAR and game.seed_chosen else ""
    lines = [f"tile-tui {game.title}{seed}", " · ".join(facts), _help_line(game)]
    lines += ("".join(map(_square, row)) for row in game.board.grid)
    return "\n".join(filter(None, lines))


def _help_line(game: Game) -> str:
    """It is empty for a game without help."""
    amounts = {
        "second chance": game.chance.number if game.chance else 0,
        "undo": game.help.undos,
        "hint": game.help.hints,
        "stopped move": game.help.stops,
    }
    had = [count(number, noun) for noun, number in amounts.items() if number]
    return f"With {', '.join(had)}" if had else ""


def _square(cell: int) -> str:
    if cell <= EMPTY:
        return _FREE
    return next((square for least, square in _SQUARES.items() if cell >= least), _FORBIDDEN)
