"""The coach. It sees a board and a mode, never a seed. Only `best_move` is public."""

from tile_tui.coach.advice import advise
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import MODES

__all__ = ["best_move"]


def best_move(board: Board, mode: str = "classic") -> Direction | None:
    """The coach's move, or None when the board is stuck. `mode` is a mode's id."""
    if mode not in MODES:
        raise ValueError(f"{mode!r} is not a mode: use {', '.join(MODES)}")
    return advise(board, MODES[mode]).best
