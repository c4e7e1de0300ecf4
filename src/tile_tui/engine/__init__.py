"""The rules. Only the names exported here are public."""

from tile_tui.engine.board import Board, Direction, Slide
from tile_tui.engine.notation import PositionError

__all__ = ["Board", "Direction", "PositionError", "Slide"]
