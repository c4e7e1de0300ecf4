"""Plain 4x4 boards as 64-bit numbers, for players who judge a board line by line.

A cell is four bits, its exponent, from the top left up. A line is then a 16-bit number, so its
slide and its worth are look-ups, which is several times faster than `batch`.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.solvers.batch import Boards, Flags, Floats, Slides, exponents_of, flat, look_up
from tile_tui.coach.solvers.people import every_line
from tile_tui.engine.modes import CLASSIC

Packed = NDArray[np.uint64]

# These are arrays because numpy handles an array faster than a number, which small batches notice.
_LOW_BITS = np.array(0x1111_1111_1111_1111, np.uint64)
_ONE, _TWO, _HALF_ROLL, _LAST_CELL = (np.array(bits, np.uint64) for bits in (1, 2, 16, 60))
_SWAPS = [
    (np.array(mask, np.uint64), np.array(distance, np.uint64))
    for mask, distance in ((0x0000_F0F0_0000_F0F0, 12), (0x0000_0000_FF00_FF00, 24))
]


def pack(boards: Boards) -> Packed:
    exponents = flat(exponents_of(boards)).view(np.uint8)
    pairs = exponents[0::2] | exponents[1::2] << 4
    return np.ascontiguousarray(pairs.T).view(np.uint64).ravel()


def unpack(packed: Packed) -> Boards:
    pairs = np.ascontiguousarray(packed.view(np.uint8).reshape(-1, 8).T)
    exponents = np.empty((16, len(packed)), np.int8)
    exponents[0::2], exponents[1::2] = pairs & 15, pairs >> 4
    return (exponents + (exponents > 0).view(np.int8)).reshape(4, 4, -1)


def transposed(packed: Packed) -> Packed:
    """Swap the cells across the diagonal of each 2x2 block, and then the blocks themselves."""
    for mask, distance in _SWAPS:
        differences = (packed ^ packed >> distance) & mask
        packed = np.asarray(packed ^ differences ^ differences << distance)
    return packed


class _Tables(NamedTuple):
    slid: NDArray[np.uint16]
    """Shape (2, LINE_COUNT): towards a line's start, and towards its end."""
    points: Floats
    """A line scores the same either way."""
    largest: NDArray[np.uint8]


@cache
def _tables() -> _Tables:
    exponents = every_line()
    # Each line is a board of one column, so up and down are its two slides.
    slides = Slides((exponents + (exponents > 0).view(np.int8))[:, None], CLASSIC)
    after = exponents_of(slides.boards).reshape(4, 4, -1)[:, :2].clip(max=15).astype(np.uint16)
    slid = after[0] | after[1] << 4 | after[2] << 8 | after[3] << 12
    return _Tables(slid, slides.points[0], exponents.max(axis=0).view(np.uint8))


class PackedSlides:
    """Every board slid each way. Results have shape (4, count), in the order of `DIRECTIONS`."""

    def __init__(self, packed: Packed) -> None:
        tables, count, self.before = _tables(), len(packed), packed
        # The columns and then the rows, each as four lines a board.
        lines = np.concatenate((transposed(packed), packed)).view(np.uint16).reshape(2, -1)
        places = lines.astype(np.intp)
        slid = np.empty((2, 2, 4 * count), np.uint16)
        slid[:, 0], slid[:, 1] = look_up(tables.slid[0], places), look_up(tables.slid[1], places)
        along = slid.view(np.uint64).reshape(4, count)
        across = transposed(along)
        # The vertical moves were made on transposed boards.
        both = np.concatenate((across[:2], along[2:], along[:2], across[2:]))
        self.boards: Packed = both[:4]
        self.lines = both.view(np.uint16).reshape(2, 4, count, 4).transpose(0, 3, 1, 2)
        """Shape (2, 4, 4, count): the four rows of each result, and then its four columns."""
        self.moved: Flags = self.boards != packed
        by_line = np.ascontiguousarray(places.reshape(2, count, 4).transpose(2, 0, 1))
        self.points: Floats = look_up(tables.points, by_line).sum(axis=0).repeat(2, axis=0)
        top = look_up(tables.largest, by_line[:, 0]).max(axis=0)
        self.cornered: Flags = self.boards.astype(np.uint8) & 15 >= top
        """Whether the top left corner holds a tile as large as any before the move."""


def with_new_tile(packed: Packed, rolls: NDArray[np.uint32], exponents: Packed) -> Packed:
    free = _zero_cells(packed)
    # Multiplying adds each cell's mark to all that follow, so each counts the free ones so far.
    counted = free * _LOW_BITS
    chosen = ((rolls >> _HALF_ROLL) * (counted >> _LAST_CELL) >> _HALF_ROLL) + _ONE
    cell = _zero_cells(counted ^ chosen * _LOW_BITS) & free
    return np.asarray(packed | cell * exponents)


def _zero_cells(packed: Packed) -> Packed:
    """The lowest bit of each cell that is 0."""
    packed = packed | packed >> _TWO
    return np.asarray(~(packed | packed >> _ONE) & _LOW_BITS)
