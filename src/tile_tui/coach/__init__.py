"""The coach. It sees a board and a mode, never a seed. Only the names exported here are public.

Every game imports this package, so numpy is loaded only inside the functions.
"""

from __future__ import annotations

from typing import SupportsIndex

from tile_tui.coach.habits import Position, habits_for
from tile_tui.coach.report import Report
from tile_tui.coach.settings import Level
from tile_tui.engine import Board, Direction
from tile_tui.engine.board import check_board
from tile_tui.engine.modes import mode_for, mode_named

__all__ = ["advise", "best_move", "keeping_habits"]


def best_move(board: Board, mode: str = "classic", level: str = "best") -> Direction | None:
    """The coach's move, or None when the board is stuck. `level` is "person" or "best"."""
    from tile_tui.coach.solvers.coach import Coach

    check_board(board)
    return Coach(mode_named(mode), Level.parse(level)).advise(board).best


def advise(board: Board, mode: str | None = None, level: str = "best") -> Report:
    """All that `tile-tui hint --json` gives. With no `mode` it is Classic, or Endgame for gates."""
    from tile_tui.coach.solvers.coach import Coach

    coach = Coach(mode_for(board, mode), Level.parse(level))
    return coach.report(coach.hint(board))


def keeping_habits(board: Board, count: int = 5, mode: str | None = None) -> tuple[Direction, ...]:
    """The moves that keep the first `count` habits, by priority. A stuck board has none."""
    if not isinstance(count, SupportsIndex) or count not in range(6):
        raise ValueError(f"{count!r} is not a count of habits: use 0 to 5")
    game_mode = mode_for(board, mode)
    return Position(board, game_mode, habits_for(board, game_mode)[:count]).keeping()
