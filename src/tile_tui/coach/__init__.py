"""The coach. It sees a board and a mode, never a seed. Only the names exported here are public."""

from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import mode_named
from tile_tui.levels import Level

__all__ = ["best_move"]


def best_move(board: Board, mode: str = "classic", level: int | str = "best") -> Direction | None:
    """The coach's move, or None when the board is stuck.

    `mode` is a mode's id. `level` is the tile that the player usually reaches, or "best".
    """
    # The game's own process imports this package for its plain values, and must not load numpy.
    from tile_tui.coach.evaluators import Coach

    coach = Coach(mode_named(mode), Level.named(level))
    if board.is_stuck:
        return None
    if coach.profile(board).level is Level.BEST:
        return coach.move(board)
    *_, advice = coach.advise(board)
    return advice.best
