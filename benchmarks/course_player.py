"""A player who keeps the five habits and otherwise moves at random, on many 4x4 boards at once.

`coach/habits.py` states the same habits for one board, and a test holds the two together.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.packed import Packed, PackedSlides, transposed, unpack
from tile_tui.coach.habits import SMALLEST_TILE
from tile_tui.coach.solvers.batch import Flags, look_up
from tile_tui.coach.solvers.people import every_line
from tile_tui.engine.modes import Mode

_SMALLEST_EXPONENT = SMALLEST_TILE.bit_length() - 1
_CELL_SHIFTS = np.arange(0, 64, 4, dtype=np.uint64)[:, None]


class _HabitTables(NamedTuple):
    """Each has an entry for every possible line."""

    run: NDArray[np.int32]
    """The sum of the tiles from the line's start that could be part of a chain."""
    last_link: NDArray[np.int8]
    """The last exponent, if all four tiles are in that run, or else 0."""
    reverse: NDArray[np.intp]
    largest: NDArray[np.int8]
    pair: NDArray[np.int8]
    """The exponent of the largest pair that a slide would join, or 0 if none counts."""


class CoursePlayer:
    def merits(self, slides: PackedSlides, mode: Mode, noise: NDArray[np.uint8]) -> NDArray:
        return self.keeping(slides, mode) * (noise + 1.0)

    def keeping(self, slides: PackedSlides, mode: Mode) -> Flags:
        """Shape (4, count): the moves that keep all of the habits."""
        kept, after = slides.moved, slides.boards
        joined = _largest_pairs(slides.before).repeat(2, axis=0)
        for merit in (
            lambda moves: -_risks(after[moves], mode),
            lambda moves: _chain_sums(after[moves]),
            lambda moves: -_trap_shares(after[moves]),
            lambda moves: np.maximum(joined[moves], _largest_pairs(after[moves]).max(axis=0)),
            lambda moves: -_buried(after[moves]),
        ):
            # Only the boards that still have a choice are measured.
            moves = kept & (kept.sum(axis=0) > 1)
            merits = np.where(kept, 0, -np.inf)
            merits[moves] = merit(moves)
            kept = kept & (merits == merits.max(axis=0))
        return kept


@cache
def _tables() -> _HabitTables:
    tiles = every_line()
    links = tiles >= _SMALLEST_EXPONENT
    links[1:] &= tiles[1:] <= tiles[:-1]
    links = np.logical_and.accumulate(links)
    closed_up = np.take_along_axis(tiles, np.argsort(tiles == 0, axis=0, kind="stable"), axis=0)
    pair = ((closed_up[1:] == closed_up[:-1]) * closed_up[1:]).max(axis=0)
    return _HabitTables(
        run=(links << tiles.astype(np.int32)).sum(axis=0, dtype=np.int32),
        last_link=links[3] * tiles[3],
        reverse=(tiles.astype(np.intp) << np.array([[12], [8], [4], [0]])).sum(axis=0),
        largest=tiles.max(axis=0),
        pair=pair * (pair >= _SMALLEST_EXPONENT),
    )


def _lines(boards: Packed) -> NDArray[np.intp]:
    """Shape (4, 2, count): for each of the four places, a column and a row."""
    both = np.concatenate((transposed(boards), boards)).view(np.uint16).reshape(2, -1, 4)
    return both.transpose(2, 0, 1).astype(np.intp, order="C")


def _largest_pairs(boards: Packed) -> NDArray[np.int8]:
    """Shape (2, count): in the columns, and in the rows."""
    return np.asarray(look_up(_tables().pair, _lines(boards)).max(axis=0))


def _chain_sums(boards: Packed) -> NDArray[np.int32]:
    tables, lines = _tables(), _lines(boards)
    largest = look_up(tables.largest, lines[:, 0]).max(axis=0)
    outer, inner = lines[[0, 3]], lines[[1, 2]]
    # A chain runs along an outer line in either direction, and back along the inner one.
    first = np.concatenate((outer, look_up(tables.reverse, outer)))
    second = np.concatenate((look_up(tables.reverse, inner), inner))
    turns = second & 15 <= look_up(tables.last_link, first)
    sums = look_up(tables.run, first) + turns * look_up(tables.run, second)
    return np.asarray((sums * (first & 15 == largest)).max(axis=(0, 1), initial=0))


def _with_each_tile(
    boards: Packed, exponent: int, most_free: int
) -> tuple[PackedSlides, NDArray[np.intp]]:
    """The slides after a tile appears on each free cell, and the board that each came from."""
    free = boards >> _CELL_SHIFTS & np.uint64(15) == 0
    cells, parents = np.nonzero(free & (free.sum(axis=0) <= most_free))
    return PackedSlides(boards[parents] | np.uint64(exponent) << _CELL_SHIFTS[cells, 0]), parents


def _risks(boards: Packed, mode: Mode) -> NDArray[np.float64]:
    risks = np.zeros(len(boards))
    for exponent, percent in ((1, 100 - mode.four_percent), (2, mode.four_percent)):
        slides, parents = _with_each_tile(boards, exponent, most_free=1)
        risks[parents] += percent * ~slides.moved.any(axis=0)
    return risks


def _trap_shares(boards: Packed) -> NDArray[np.float64]:
    slides, parents = _with_each_tile(boards, exponent=1, most_free=16)
    sums = _chain_sums(slides.boards.ravel()).reshape(4, -1)
    trapped = ~(slides.moved & (sums >= _chain_sums(boards)[parents])).any(axis=0)
    return np.bincount(parents, trapped, len(boards)) / np.bincount(parents, None, len(boards))


def _buried(boards: Packed) -> NDArray[np.intp]:
    walled = np.full((6, 6, len(boards)), 127, np.int8)
    tiles = walled[1:5, 1:5] = unpack(boards)
    neighbours = walled[:4, 1:5], walled[2:, 1:5], walled[1:5, :4], walled[1:5, 2:]
    return np.asarray(((tiles > 0) & (tiles < np.minimum.reduce(neighbours))).sum(axis=(0, 1)))
