"""The n-tuple networks, which estimate the points to come, and their weight files."""

from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.solvers.batch import Boards, Floats, Slides, flat, look_up, product
from tile_tui.engine.cells import Size
from tile_tui.engine.mirrors import cell_order, mirrors_for

FOLDER = Path(__file__).with_name("networks")
RANKS = 16
"""A cell is one of this many values: empty, 2, 4 and so on to 32768."""

_VERSION = 2

# Larger pieces fall out of the processor's cache.
_PIECE = 2048
# The 4x4 network has met few boards with a tile beyond 16384.
LARGEST_KNOWN_TILE = 16384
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
    shape: Shape
    unit: int
    counts: NDArray[np.int16]
    """Each weight, in points divided by `unit`."""


def mirror_images(size: Size) -> NDArray[np.intp]:
    """The order of the cells in each flip of the board, and in each turn of a square one."""
    # Training adds floats in this order, so another order would give slightly different weights.
    mirrors = sorted(mirrors_for(size), key=lambda mirror: (mirror.transposes, mirror))
    return np.array([cell_order(mirror, size) for mirror in mirrors])


def save(weights: Weights, path: Path) -> None:
    """Store only the weights that are not 0. Their high and low bytes compress better apart."""
    used = weights.counts != 0
    kept = weights.counts[used]
    low = kept.astype(np.int8)
    np.savez_compressed(
        path,
        version=_VERSION,
        size=weights.shape.size,
        cells=np.concatenate(weights.shape.tuples),
        lengths=[len(cells) for cells in weights.shape.tuples],
        unit=weights.unit,
        used=np.packbits(used),
        low=low,
        high=((kept - low) >> 8).astype(np.int8),
    )


def load(path: Path) -> Weights:
    with np.load(path) as file:
        if file["version"] != _VERSION:
            raise ValueError(f"{path} is not a weights file of this release")
        groups = np.split(file["cells"], np.cumsum(file["lengths"])[:-1])
        rows, columns = file["size"].tolist()
        shape = Shape((rows, columns), tuple(tuple(cells.tolist()) for cells in groups))
        kept = (file["high"].astype(np.int16) << 8) + file["low"]
        bitmap, unit = file["used"], int(file["unit"])
    counts = np.zeros(shape.starts[-1], np.int16)
    # Piece by piece, so that memory is never touched where there are no weights.
    piece, taken = 1 << 17, 0
    for start in range(0, len(bitmap), piece):
        places = np.flatnonzero(np.unpackbits(bitmap[start : start + piece]).view(bool))
        counts[8 * start + places] = kept[taken : taken + len(places)]
        taken += len(places)
    return Weights(shape, unit, counts)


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
        exponents = flat(boards - (boards > 0).view(np.int8))
        if exponents.size and exponents.max() >= RANKS:
            exponents = np.minimum(exponents, RANKS - 1)
        totals = np.empty(boards.shape[2], np.float32)
        for start in range(0, len(totals), _PIECE):
            piece = exponents[:, start : start + _PIECE].astype(np.float32)
            places = product(matrix, piece).astype(np.intp)
            places += offsets
            totals[start : start + _PIECE] = look_up(learned.counts, places).sum(
                axis=0, dtype=np.int32
            )
        return totals * np.float32(learned.unit)


@cache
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
