"""An n-tuple network's shape and weights, and their file. tools/train_coach.py writes these."""

from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tile_tui.engine.cells import Size

FOLDER = Path(__file__).with_name("networks")
RANKS = 16
"""A cell is one of this many values: empty, 2, 4 and so on to 32768."""

_VERSION = 2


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
    rows, columns = size
    grid = np.arange(rows * columns).reshape(size)
    images = [grid, grid[::-1], grid[:, ::-1], grid[::-1, ::-1]]
    if rows == columns:
        images += [image.T for image in images]
    return np.array([image.ravel() for image in images])


def save(weights: Weights, path: Path) -> None:
    """Most weights are never met, so only the rest are kept. Their two bytes pack better apart."""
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
