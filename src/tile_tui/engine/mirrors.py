"""The same position, turned or mirrored."""

from typing import NamedTuple

from tile_tui.engine.board import Board, Direction

_UP, _DOWN, _LEFT, _RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT


class Mirror(NamedTuple):
    flips_columns: bool = False
    flips_rows: bool = False
    transposes: bool = False

    def board(self, board: Board) -> Board:
        grid = [row[:: -1 if self.flips_columns else 1] for row in board.grid]
        grid = grid[:: -1 if self.flips_rows else 1]
        if self.transposes:
            grid = list(zip(*grid, strict=True))
        return Board(len(grid), len(grid[0]), tuple(cell for row in grid for cell in row))

    def direction(self, way: Direction) -> Direction:
        swaps = (
            [(_LEFT, _RIGHT)] * self.flips_columns
            + [(_UP, _DOWN)] * self.flips_rows
            + [(_LEFT, _UP), (_RIGHT, _DOWN)] * self.transposes
        )
        for one, other in swaps:
            way = {one: other, other: one}.get(way, way)
        return way


def mirrors_of(board: Board) -> list[Mirror]:
    """Those that keep its shape, beginning with the one that changes nothing."""
    turns = (False, True) if board.rows == board.columns else (False,)
    flips = ((False, False), (True, True), (True, False), (False, True))
    return [Mirror(*flip, transposes) for flip in flips for transposes in turns]


def canonical(board: Board) -> str:
    return min(str(mirror.board(board)) for mirror in mirrors_of(board))
