"""The same position, turned or mirrored; and the way round that puts its home at the top left."""

from functools import cache
from operator import itemgetter, lshift
from typing import NamedTuple

from tile_tui.engine.board import Board, Direction
from tile_tui.engine.cells import Cells, Size

_UP, _DOWN, _LEFT, _RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT


class Mirror(NamedTuple):
    """The flips come first."""

    flips_columns: bool = False
    flips_rows: bool = False
    transposes: bool = False

    @property
    def inverse(self) -> "Mirror":
        return Mirror(self.flips_rows, self.flips_columns, True) if self.transposes else self

    def board(self, board: Board) -> Board:
        size = (board.columns, board.rows) if self.transposes else board.size
        return Board(*size, tuple(board.cells[cell] for cell in _sources(self, board.size)))

    def cell(self, cell: int, size: Size) -> int:
        return _sources(self, size).index(cell)

    def direction(self, way: Direction) -> Direction:
        if self.flips_columns:
            way = {_LEFT: _RIGHT, _RIGHT: _LEFT}.get(way, way)
        if self.flips_rows:
            way = {_UP: _DOWN, _DOWN: _UP}.get(way, way)
        if self.transposes:
            way = {_LEFT: _UP, _UP: _LEFT, _RIGHT: _DOWN, _DOWN: _RIGHT}[way]
        return way


@cache
def _sources(mirror: Mirror, size: Size) -> Cells:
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
    """Those that keep its shape, beginning with the one that changes nothing."""
    return _mirrors(is_square=board.rows == board.columns)


@cache
def _mirrors(*, is_square: bool) -> tuple[Mirror, ...]:
    turns = (False, True) if is_square else (False,)
    flips = ((False, False), (True, True), (True, False), (False, True))
    return tuple(Mirror(*flip, transposes) for flip in flips for transposes in turns)


def canonical(board: Board) -> str:
    """One name for all of a board's images. Stored drills go by it."""
    return min(str(mirror.board(board)) for mirror in mirrors_of(board))


@cache
def path_of(mirror: Mirror, size: Size) -> Cells:
    """The cells that the mirror lays along the top row, back along the next, and so on."""
    sources, width = _sources(mirror, size), size[1]
    rows = [sources[start : start + width] for start in range(0, len(sources), width)]
    return tuple(cell for n, row in enumerate(rows) for cell in (row[::-1] if n % 2 else row))


def homes(board: Board) -> list[Mirror]:
    """The mirror whose path has the largest sum of tile / 2^place. A symmetric board has more."""
    cells, merits = board.cells, {}
    halvings = range(len(cells) - 1, -1, -1)
    for mirror in mirrors_of(board):
        along = itemgetter(*path_of(mirror, board.size))(cells)
        merits[mirror] = sum(map(lshift, along, halvings)), along
    top = max(merits.values())
    return [mirror for mirror, merit in merits.items() if merit == top]


def first_twin(board: Board, way: Direction) -> Direction:
    """Of the moves that a symmetric board makes the same as this one, always the same one."""
    twins = {mirror.direction(way) for mirror in mirrors_of(board) if mirror.board(board) == board}
    return next(direction for direction in Direction if direction in twins)
