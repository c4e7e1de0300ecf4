"""One line about each thing that a newcomer cannot guess, the first time that it is seen."""

from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.game.game import Game

_CELLS = {
    DOUBLER: "x2 is a gate: it doubles the first tile to enter.",
    HALVER: "/2 is a gate: it halves the first tile to enter.",
    1: "A 1 joins only another 1. x2 mends it; /2 removes it.",
}
_EXPONENTS = "Tiles show exponents: 1 is 2, 2 is 4, and 10 is 1024."
# Anyone further into a game has seen it all.
_NEW_GAME_TURNS = 60


class FirstSights:
    def __init__(self) -> None:
        self._told: set[str] = set()

    def line_for(self, game: Game, symbols: str) -> str | None:
        if game.state.turns > _NEW_GAME_TURNS:
            return None
        lines = [_EXPONENTS] if symbols == "exponent" else []
        lines += (line for cell, line in _CELLS.items() if cell in game.board.cells)
        line = next((line for line in lines if line not in self._told), None)
        if line:
            self._told.add(line)
        return line
