"""The board, and what a slide does to it. No chance is involved here."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from tile_tui.engine.cells import (
    DOUBLER,
    EMPTY,
    HALVER,
    Cells,
    Size,
    TilePath,
    slide_line,
    trace_line,
)
from tile_tui.engine.notation import PositionError, check_size, format_cell
from tile_tui.engine.pasted import parse_position

# Every move makes a board, so its cells are checked by a look-up.
_USUAL_CELLS = frozenset((EMPTY, DOUBLER, HALVER, *(1 << n for n in range(64))))


class Direction(Enum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"

    # Every move looks directions up, and the hash that an enum inherits is slow.
    __hash__ = object.__hash__


@dataclass(frozen=True, slots=True)
class Board:
    """An immutable grid of tiles and gates. Make one with `Board.parse`."""

    rows: int
    columns: int
    cells: Cells

    def __post_init__(self) -> None:
        check_size(self.rows, self.columns)
        if len(self.cells) != self.rows * self.columns:
            raise PositionError(f"{len(self.cells)} cells do not fill {self.rows}x{self.columns}")
        if not _USUAL_CELLS.issuperset(self.cells):
            for cell in set(self.cells) - _USUAL_CELLS:
                if not isinstance(cell, int) or cell < EMPTY or cell.bit_count() != 1:
                    raise PositionError(f"{cell!r:.30} is not a tile: tiles are powers of two")

    @classmethod
    def parse(cls, text: str, *, exponents: bool = False) -> Board:
        """Read a position such as `2 2 .|. x2 4`, or raise `PositionError`."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a string, not {text!r:.60}")
        return cls(*parse_position(text, exponents=exponents))

    def __str__(self) -> str:
        return "|".join(" ".join(map(format_cell, row)) for row in self.grid)

    @property
    def size(self) -> Size:
        return self.rows, self.columns

    @property
    def grid(self) -> list[Cells]:
        width = self.columns
        return [self.cells[start : start + width] for start in range(0, len(self.cells), width)]

    @property
    def tiles(self) -> tuple[Cells, ...]:
        """The rows, with 0 where there is no tile."""
        return tuple(tuple(max(cell, EMPTY) for cell in row) for row in self.grid)

    @property
    def best_tile(self) -> int:
        return max(EMPTY, *self.cells)

    @property
    def legal_moves(self) -> tuple[Direction, ...]:
        """The directions that change the board."""
        cells, each = self.cells, sliders(self.rows, self.columns)
        return tuple([way for way, slide in each.items() if slide(cells)[0] != cells])

    @property
    def is_stuck(self) -> bool:
        """Whether no direction changes the board."""
        if EMPTY in self.cells and max(self.cells) > EMPTY:
            return False
        return not self.legal_moves

    def slide(self, direction: Direction | str) -> Slide:
        """`direction` can also be a name, such as "left"."""
        if not isinstance(direction, Direction):
            direction = direction_named(direction)
        cells, points = slider(self.rows, self.columns, direction)(self.cells)
        return Slide(Board(self.rows, self.columns, cells), points, cells != self.cells)


class Slide(NamedTuple):
    """The result of a slide, before any new tile appears."""

    board: Board
    points: int
    moved: bool


def direction_named(name: object) -> Direction:
    if isinstance(name, str) and name.upper() in Direction.__members__:
        return Direction[name.upper()]
    error = ValueError if isinstance(name, str) else TypeError
    raise error(f"{name!r:.60} is not a direction: use a Direction, or up, down, left or right")


def check_board(board: object) -> None:
    """For the public functions, whose callers may not check types."""
    if not isinstance(board, Board):
        raise TypeError(f"board must be a Board, not {board!r:.60}: make one with Board.parse")


@cache
def lines(rows: int, columns: int, direction: Direction) -> tuple[Cells, ...]:
    """The cell numbers of each row or column, beginning at the wall that tiles slide to."""
    count = rows * columns
    if direction in (Direction.LEFT, Direction.RIGHT):
        found = [range(start, start + columns) for start in range(0, count, columns)]
    else:
        found = [range(start, count, columns) for start in range(columns)]
    backwards = direction in (Direction.RIGHT, Direction.DOWN)
    return tuple(tuple(line[::-1] if backwards else line) for line in found)


@cache
def slider(rows: int, columns: int, direction: Direction) -> Callable[[Cells], tuple[Cells, int]]:
    """A function from cells to slid cells and points, for replays and searches in bulk."""
    order = [cell for line in lines(rows, columns, direction) for cell in line]
    pickers = [itemgetter(*line) for line in lines(rows, columns, direction)]
    put_back = itemgetter(*(order.index(cell) for cell in range(rows * columns)))

    def slide(cells: Cells) -> tuple[Cells, int]:
        slid: Cells = ()
        total = 0
        for pick in pickers:
            line, points = slide_line(pick(cells))
            slid += line
            total += points
        return put_back(slid), total

    return slide


@cache
def sliders(rows: int, columns: int) -> dict[Direction, Callable[[Cells], tuple[Cells, int]]]:
    return {way: slider(rows, columns, way) for way in Direction}


def tile_paths(board: Board, direction: Direction) -> list[TilePath]:
    """Where each tile goes in a slide, by cell number; tiles that stay put are included."""
    return [
        path._replace(
            start=line[path.start],
            end=line[path.end],
            gates=tuple((line[place], value) for place, value in path.gates),
        )
        for line in lines(board.rows, board.columns, direction)
        for path in trace_line(tuple(board.cells[cell] for cell in line))
    ]
