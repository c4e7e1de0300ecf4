"""What a cell holds, and how one line of cells slides.

A cell is an integer: a tile's value, `EMPTY`, or one of the two gates.
"""

from functools import lru_cache
from typing import NamedTuple

EMPTY = 0
DOUBLER = -1
HALVER = -2

Cells = tuple[int, ...]
Size = tuple[int, int]
"""Rows, then columns."""


class TilePath(NamedTuple):
    """Where one tile goes in a slide, and what happens to it."""

    start: int
    end: int
    value: int
    """The tile's value before the slide."""
    gates: tuple[tuple[int, int], ...]
    """Each gate passed, as its cell and the tile's value beyond it (0 if it vanished there)."""
    merges: bool
    """Whether the tile ends by merging into the one before it."""


@lru_cache(maxsize=1 << 14)
def slide_line(line: Cells) -> tuple[Cells, int]:
    """A line slid towards its first cell, and the points. Games repeat the same few lines."""
    return _slide(line, None)


def trace_line(line: Cells) -> list[TilePath]:
    tile_paths: list[TilePath] = []
    _slide(line, tile_paths)
    return tile_paths


def _slide(line: Cells, tile_paths: list[TilePath] | None) -> tuple[Cells, int]:
    """Every rule of sliding is in this function. Recording the paths doubles its cost."""
    cells = list(line)
    points = 0
    last_merge = -1
    for start, first_value in enumerate(line):
        if first_value <= EMPTY:
            continue
        cells[start] = EMPTY
        place, value, gates = start, first_value, []
        while value and place and cells[place - 1] <= EMPTY:
            place -= 1
            if gate := cells[place]:
                value = value * 2 if gate == DOUBLER else value // 2
                gates.append((place, value))
                cells[place] = EMPTY
        merges = value > 0 and place > last_merge + 1 and cells[place - 1] == value
        if merges:
            place = last_merge = place - 1
            value *= 2
            points += value
        cells[place] = value
        if tile_paths is not None:
            tile_paths.append(TilePath(start, place, first_value, tuple(gates), merges))
    return tuple(cells), points
