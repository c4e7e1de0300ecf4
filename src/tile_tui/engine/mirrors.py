"""The mirror images of a position: its flips and, on a square board, its turns."""

from functools import cache
from operator import itemgetter, lshift
from typing import NamedTuple

from tile_tui.engine.board import Board, Direction
from tile_tui.engine.cells import Cells, Size

_UP, _DOWN, _LEFT, _RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT


class Mirror(NamedTuple):
    """The flips are applied before the transposition."""

    flips_columns: bool = False
    flips_rows: bool = False
    transposes: bool = False

    @property
    def inverse(self) -> "Mirror":
        return Mirror(self.flips_rows, self.flips_columns, True) if self.transposes else self

    def board(self, board: Board) -> Board:
        size = (board.columns, board.rows) if self.transposes else board.size
        return Board(*size, tuple(board.cells[cell] for cell in cell_order(self, board.size)))

    def direction(self, way: Direction) -> Direction:
        if self.flips_columns:
            way = {_LEFT: _RIGHT, _RIGHT: _LEFT}.get(way, way)
        if self.flips_rows:
            way = {_UP: _DOWN, _DOWN: _UP}.get(way, way)
        if self.transposes:
            way = {_LEFT: _UP, _UP: _LEFT, _RIGHT: _DOWN, _DOWN: _RIGHT}[way]
        return way


@cache
def cell_order(mirror: Mirror, size: Size) -> Cells:
    """For each cell of the image, the cell that it came from."""
    rows, columns = size
    grid = [tuple(range(start, start + columns)) for start in range(0, rows * columns, columns)]
    if mirror.flips_columns:
        grid = [row[::-1] for row in grid]
    if mirror.flips_rows:
        grid = grid[::-1]
    if mirror.transposes:
        grid = list(zip(*grid, strict=True))
    return tuple(cell for row in grid for cell in row)


def mirrors_of(board: Board) -> tuple[Mirror, ...]:
    """The mirrors that keep the board's shape. The first one changes nothing."""
    return mirrors_for(board.size)


@cache
def mirrors_for(size: Size) -> tuple[Mirror, ...]:
    turns = (False, True) if size[0] == size[1] else (False,)
    flips = ((False, False), (True, True), (True, False), (False, True))
    return tuple(Mirror(*flip, transposes) for flip in flips for transposes in turns)


def canonical(board: Board) -> str:
    """The same text for all of a board's mirror images. It is the key of a stored drill."""
    return min(str(mirror.board(board)) for mirror in mirrors_of(board))


@cache
def path_of(mirror: Mirror, size: Size) -> Cells:
    """The cells that the mirror lays along the top row, back along the next, and so on."""
    sources, width = cell_order(mirror, size), size[1]
    rows = [sources[start : start + width] for start in range(0, len(sources), width)]
    return tuple(cell for n, row in enumerate(rows) for cell in (row[::-1] if n % 2 else row))


def upright_mirror(board: Board) -> Mirror:
    """The mirror that puts the largest tiles at the top left, and along the top row.

    Each cell of its path counts half as much as the one before, and the largest sum wins.
    """
    shifts = range(len(board.cells) - 1, -1, -1)

    def merit(mirror: Mirror) -> tuple[int, Cells]:
        along = itemgetter(*path_of(mirror, board.size))(board.cells)
        return sum(map(lshift, along, shifts)), along

    return max(mirrors_of(board), key=merit)
