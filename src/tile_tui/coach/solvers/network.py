"""The n-tuple networks, which value the board after a slide, and their weight files."""

from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.profiles import LARGEST_KNOWN_TILE
from tile_tui.coach.solvers.batch import (
    Boards,
    Floats,
    Slides,
    exponents_of,
    flat,
    look_up,
    product,
)
from tile_tui.coach.solvers.once import once
from tile_tui.engine.cells import Size
from tile_tui.engine.mirrors import cell_order, mirrors_for

FOLDER = Path(__file__).with_name("networks")
RANKS = 16
"""A cell is one of this many values: empty, 2, 4 and so on to 32768."""

VERSION = 2
_BLOCK = 16

# Larger pieces fall out of the processor's cache.
_PIECE = 2048
_HIGHEST_KNOWN = LARGEST_KNOWN_TILE.bit_length()
_LOWEST_RANKED_DOWN = (32).bit_length()


class Shape(NamedTuple):
    size: Size
    tuples: tuple[tuple[int, ...], ...]
    """Groups of cells. Each has a weight for every way to fill it."""

    @property
    def starts(self) -> list[int]:
        """Where each tuple's weights begin, and where the last one's end."""
        return [0, *accumulate(RANKS ** len(cells) for cells in self.tuples)]

    def features(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """A matrix and offsets, such that `matrix @ exponents + offsets` picks the weights."""
        images = mirror_images(self.size)
        matrix = np.zeros((len(self.tuples), *images.shape), np.int32)
        for rows, cells in zip(matrix, self.tuples, strict=True):
            for row, image in zip(rows, images, strict=True):
                row[image[list(cells)]] = RANKS ** np.arange(len(cells))
        offsets = np.repeat(self.starts[:-1], len(images)).astype(np.int32)
        return matrix.reshape(len(offsets), -1), offsets


class Weights(NamedTuple):
    """Most weights are 0, so only the blocks that have another are kept in memory."""

    shape: Shape
    unit: int
    blocks: NDArray[np.int32]
    """Where each block begins in `counts`, whose first block is all zeros."""
    counts: NDArray[np.int16]

    def at(self, places: NDArray[np.intp]) -> NDArray[np.int16]:
        """These weights, in points divided by `unit`."""
        return look_up(self.counts, look_up(self.blocks, places // _BLOCK) + (places & _BLOCK - 1))


def mirror_images(size: Size) -> NDArray[np.intp]:
    """The order of the cells in each flip of the board, and in each turn of a square one."""
    # Training adds floats in this order, so another order would give slightly different weights.
    mirrors = sorted(mirrors_for(size), key=lambda mirror: (mirror.transposes, mirror))
    return np.array([cell_order(mirror, size) for mirror in mirrors])


def load(path: Path) -> Weights:
    """tools/train_coach.py writes the files."""
    with np.load(path) as file:
        if file["version"] != VERSION:
            raise ValueError(f"{path} is not a weights file of this release")
        groups = np.split(file["cells"], np.cumsum(file["lengths"])[:-1])
        rows, columns = file["size"].tolist()
        shape = Shape((rows, columns), tuple(tuple(cells.tolist()) for cells in groups))
        kept = (file["high"].astype(np.int16) << 8) + file["low"]
        masks, unit = file["used"].view(np.uint16), int(file["unit"])
    is_used = masks != 0
    masks = masks[is_used]
    counts, taken = np.zeros((1 + len(masks), _BLOCK), np.int16), 0
    # Piece by piece, which keeps the peak of memory low.
    for start in range(0, len(masks), _PIECE):
        filled = np.unpackbits(masks[start : start + _PIECE].view(np.uint8)).view(bool)
        number = int(np.count_nonzero(filled))
        counts[1 + start : 1 + start + _PIECE].ravel()[filled] = kept[taken : taken + number]
        taken += number
    del kept
    blocks = np.zeros(len(is_used), np.int32)
    blocks[is_used] = np.arange(_BLOCK, counts.size, _BLOCK, dtype=np.int32)
    return Weights(shape, unit, blocks, counts.ravel())


class Network:
    lost = 0.0

    def __init__(self, name: str) -> None:
        self._name = name

    def reward(self, slides: Slides) -> Floats:
        return slides.points

    def worth(self, boards: Boards) -> Floats:
        learned, matrix, offsets = _load(self._name)
        if boards.shape[:2] != learned.shape.size:
            boards = boards.swapaxes(0, 1)
        exponents = flat(exponents_of(boards))
        if exponents.size and exponents.max() >= RANKS:
            exponents = np.minimum(exponents, RANKS - 1)
        totals = np.empty(boards.shape[2], np.float32)
        for start in range(0, len(totals), _PIECE):
            piece = exponents[:, start : start + _PIECE].astype(np.float32)
            places = product(matrix, piece).astype(np.intp)
            places += offsets
            totals[start : start + _PIECE] = learned.at(places).sum(axis=0, dtype=np.int32)
        return totals * np.float32(learned.unit)


@once
def _load(name: str) -> tuple[Weights, Floats, NDArray[np.intp]]:
    learned = load(FOLDER / f"{name}.npz")
    matrix, offsets = learned.shape.features()
    # Whole numbers below 2^24 are exact in float32, which multiplies fastest.
    return learned, matrix.astype(np.float32), offsets.astype(np.intp)[:, None]


def ranked_down(boards: Boards) -> Boards:
    """Halve the tiles above a gap in the ranks, until the board is one that the network knows."""
    boards = boards.copy()
    for cells in (flat(boards)[:, n] for n in np.flatnonzero(flat(boards).max(0) > _HIGHEST_KNOWN)):
        while (top := int(cells.max())) > _HIGHEST_KNOWN:
            gaps = set(range(_LOWEST_RANKED_DOWN, top)).difference(cells.tolist())
            if not gaps:
                break
            cells[cells > max(gaps)] -= 1
    return boards
