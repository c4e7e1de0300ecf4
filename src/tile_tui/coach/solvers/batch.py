"""The rules, for thousands of boards at once.

Boards are one array of shape (rows, columns, count). A tile is its bit length, so a 1 is 1 and a 2
is 2, and empty cells and gates are as in the engine.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.engine.modes import Mode

Boards = NDArray[np.int8]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Entry = TypeVar("Entry", bound=np.generic)

DIRECTIONS = tuple(Direction)
TWO, FOUR = 2, 3
_HIGHEST_RANK = 100
_ONE_THREADS_WORK = 1 << 18

# Once it has seen a block this large freed, glibc keeps memory for reuse. That doubles the speed.
np.empty(16 << 20, np.uint8)


def stack(boards: Sequence[Board]) -> Boards:
    return np.array(list(map(_ranks_of, boards)), np.int8).T.reshape(*boards[0].size, -1).copy()


def _ranks_of(board: Board) -> list[int]:
    """Ranks that a byte cannot hold are lowered, by narrowing the widest gaps between them."""
    ranks = [cell.bit_length() if cell > 0 else cell for cell in board.cells]
    while (excess := max(ranks) - _HIGHEST_RANK) > 0:
        steps = pairwise(sorted({0, *ranks}))
        gap, above = max((higher - lower, higher) for lower, higher in steps if lower >= 0)
        ranks = [rank - min(excess, gap // 2) if rank >= above else rank for rank in ranks]
    return ranks


def flat(boards: Boards) -> Boards:
    """The same boards, with shape (cells, count)."""
    return boards.reshape(boards.shape[0] * boards.shape[1], boards.shape[2])


def exponents_of(boards: Boards) -> Boards:
    return boards - (boards > 0).view(np.int8)


def holds_corner(boards: Boards) -> Flags:
    corners = boards[:: len(boards) - 1, :: boards.shape[1] - 1]
    return np.asarray(corners.max(axis=(0, 1)) == flat(boards).max(axis=0))


def product(matrix: NDArray[np.floating], columns: NDArray[np.floating]) -> NDArray[np.floating]:
    """Multiply in pieces too small for BLAS to use threads, which would slow other processes."""
    result = np.empty((len(matrix), columns.shape[1]), matrix.dtype)
    width = _ONE_THREADS_WORK // matrix.size
    # On Apple's M4, some releases of numpy warn of overflows that never happened.
    with np.errstate(all="ignore"):
        for start in range(0, columns.shape[1], width):
            piece = slice(start, start + width)
            np.matmul(matrix, columns[:, piece], out=result[:, piece])
    return result


def look_up(table: NDArray[Entry], places: NDArray[np.integer]) -> NDArray[Entry]:
    # Every index is in range, and this mode checks that in a third of the default's time.
    return np.asarray(table.take(places, mode="wrap"))


def fingerprints(boards: Boards) -> NDArray[np.uint64]:
    cells = flat(boards)
    mixed = np.einsum("c,cn->n", _multipliers(len(cells)), cells.view(np.uint8), dtype=np.uint64)
    return np.asarray(mixed)


@cache
def _multipliers(count: int) -> NDArray[np.uint64]:
    halves = RandomStreams(np.arange(2 * count, dtype=np.uint32)).roll().astype(np.uint64)
    return halves[:count] << np.uint64(32) | halves[count:]


class RandomStreams:
    """Each board has its own random stream, so results do not depend on the batch."""

    def __init__(self, seeds: NDArray[np.uint32]) -> None:
        self.states = seeds

    @classmethod
    def of(cls, boards: Boards) -> "RandomStreams":
        return cls((fingerprints(boards) >> np.uint64(32)).astype(np.uint32))

    def roll(self) -> NDArray[np.uint32]:
        return np.asarray(self.rolls(1)[0])

    def rolls(self, number: int) -> NDArray[np.uint32]:
        """Shape (number, count)."""
        steps = np.arange(1, number + 1, dtype=np.uint32) * np.uint32(0x9E3779B9)
        bits = self.states + steps[:, None]
        self.states = bits[-1]
        bits = (bits ^ bits >> 16) * np.uint32(0x85EBCA6B)
        bits = (bits ^ bits >> 13) * np.uint32(0xC2B2AE35)
        return np.asarray(bits ^ bits >> 16)


class Slides:
    """Every board slid each way. Results have shape (4, count), in the order of `DIRECTIONS`."""

    def __init__(self, boards: Boards, mode: Mode) -> None:
        rows, columns, count = boards.shape
        gated = bool(count and boards.min() < 0)
        after = np.empty((rows, columns, 4, count), np.int8)
        self.before, self._merged = boards, []
        for first, source, target in (
            (0, boards, after),
            (2, boards.swapaxes(0, 1), after.swapaxes(0, 1)),
        ):
            lines = np.empty((len(source), 2, *source.shape[1:]), np.int8)
            lines[:, 0], lines[:, 1] = source, source[::-1]
            self._merged.append(_slide(lines, gated=gated))
            target[:, :, first], target[:, :, first + 1] = lines[:, 0], lines[::-1, 1]
        changed = after != boards[:, :, None]
        self.moved: Flags = changed.reshape(rows * columns, 4, count).any(axis=0)
        if gated and not mode.gates_last:
            after *= (after > 0).view(np.int8)
        self.boards: Boards = after.reshape(rows, columns, 4 * count)
        """All the results of one direction, and then those of the next."""

    @cached_property
    def points(self) -> Floats:
        return np.concatenate([_values(made).sum(axis=(0, 2)) for made in self._merged])

    @property
    def joined(self) -> NDArray[np.uint64]:
        """A bit for the value of each tile of which two joined."""
        tiles = (_values(made).clip(max=2.0**63).astype(np.uint64) for made in self._merged)
        return np.concatenate([np.bitwise_or.reduce(made // 2, axis=(0, 2)) for made in tiles])


def tile_values(boards: Boards) -> Floats:
    """Each cell's tile as a number, with 0 where there is none."""
    return _values((boards.view(np.uint8) + 126) * (boards > 0).view(np.uint8))


def _values(exponents: NDArray[np.uint8]) -> Floats:
    # A byte shifted into a float's exponent is that power of two, and 0 stays 0.
    return (exponents.astype(np.uint32) << 23).view(np.float32)


def _slide(lines: Boards, *, gated: bool) -> NDArray[np.uint8]:
    """Slide towards index 0, in place. Return the merged tiles, as float32 exponents."""
    if gated:
        gates = lines * (lines < 0).view(np.int8)
        lines -= gates
    # From the far end, so that the tiles beyond each cell have already closed up.
    for place in range(len(lines) - 2, -1, -1):
        _close_up(lines[place:], lines[place] == 0)
        if gated:
            used = gates[place] * (lines[place] > 0).view(np.int8)
            gates[place] -= used
            lines[place] += (used == DOUBLER).view(np.int8) - (used == HALVER).view(np.int8)
            _close_up(lines[place:], lines[place] == 0)  # A 1 through /2 has vanished.
    made = np.empty((len(lines) - 1, *lines.shape[1:]), np.uint8)
    for place in range(len(lines) - 1):
        merges = (lines[place] == lines[place + 1]) & (lines[place] > 0)
        lines[place] += merges.view(np.int8)
        made[place] = (lines[place].view(np.uint8) + 126) * merges.view(np.uint8)
        _close_up(lines[place + 1 :], merges)
    if gated:
        lines += gates
    return made


def _close_up(tail: Boards, where: Flags) -> None:
    # Arithmetic on bytes is several times faster than np.where.
    mask = where.view(np.int8)
    if len(tail) > 1:
        tail[:-1] += mask * (tail[1:] - tail[:-1])
    tail[-1] *= 1 - mask


def add_chance(boards: Boards, mode: Mode, streams: RandomStreams) -> None:
    """Add the new tile, and the gate if one is drawn, in place."""
    roll = streams.roll()
    drop(boards, TWO + (percent(roll) < mode.four_percent).view(np.int8), roll)
    if mode.has_gates:
        roll = streams.roll()
        drawn = percent(roll)
        doubler = (drawn < mode.doubler_percent).view(np.int8)
        gate = (drawn < mode.doubler_percent + mode.halver_percent).view(np.int8)
        drop(boards, DOUBLER * doubler + HALVER * (gate - doubler), roll)


def drop(boards: Boards, values: NDArray[np.integer], roll: NDArray[np.uint32]) -> None:
    """Put each value on one of its board's free cells, if there is one."""
    cells = flat(boards)
    free = (cells == 0).view(np.int8)
    counted = free.copy()
    for cell in range(1, len(counted)):
        counted[cell] += counted[cell - 1]
    chosen = ((roll >> 16) * counted[-1].view(np.uint8) >> 16).astype(np.int8) + 1
    cells += (counted == chosen).view(np.int8) * free * values


def percent(roll: NDArray[np.uint32]) -> NDArray[np.integer]:
    return (roll & 0xFFFF) * 100 >> 16


def new_tiles(boards: Boards, mode: Mode) -> tuple[Boards, NDArray[np.intp], NDArray[np.float64]]:
    """Every way in which a new tile can appear: the boards, whose they are, and their chances."""
    free = flat(boards) == 0
    cells, parents = np.nonzero(free)
    cells, parents = np.tile(cells, 2), np.tile(parents, 2)
    children = boards.take(parents, axis=2)
    half = len(parents) // 2
    flat(children)[cells, np.arange(len(cells))] = np.repeat([TWO, FOUR], half)
    four = mode.four_percent / 100
    return children, parents, np.repeat([1 - four, four], half) / free.sum(axis=0)[parents]


def new_tiles_and_gates(
    boards: Boards, mode: Mode
) -> tuple[Boards, NDArray[np.intp], NDArray[np.float64]]:
    """As `new_tiles`, with every way in which a gate can appear after the tile."""
    children, parents, chances = new_tiles(boards, mode)
    free = flat(children) == 0
    cells, owners = np.nonzero(free)
    free_cells = free.sum(axis=0)
    gate_chance = (mode.doubler_percent + mode.halver_percent) / 100
    parts = [(children, parents, chances * np.where(free_cells, 1 - gate_chance, 1))]
    for gate, gate_percent in ((DOUBLER, mode.doubler_percent), (HALVER, mode.halver_percent)):
        gated = children.take(owners, axis=2)
        flat(gated)[cells, np.arange(len(cells))] = gate
        parts.append(
            (gated, parents[owners], (chances / free_cells.clip(1))[owners] * gate_percent / 100)
        )
    all_boards, all_parents, all_chances = zip(*parts, strict=True)
    return (
        np.concatenate(all_boards, axis=2),
        np.concatenate(all_parents),
        np.concatenate(all_chances),
    )
