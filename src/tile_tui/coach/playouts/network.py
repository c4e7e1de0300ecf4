"""The n-tuple networks: the points still to come on a board, as learned by self-play."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.playouts import weights
from tile_tui.coach.playouts.batch import Boards, Floats, flat, look_up, product

# Larger pieces fall out of the processor's cache.
_PIECE = 2048
# The 4x4 network has met few boards with a tile beyond 16384.
LARGEST_KNOWN_TILE = 16384
_HIGHEST_KNOWN = LARGEST_KNOWN_TILE.bit_length()
_LOWEST_RANKED_DOWN = (32).bit_length()


class Network:
    in_points = True
    lost = 0.0

    def __init__(self, name: str) -> None:
        self._name = name

    def worth(self, boards: Boards) -> Floats:
        learned, matrix, offsets = _load(self._name)
        if boards.shape[:2] != learned.shape.size:
            boards = boards.swapaxes(0, 1)
        exponents = flat(boards - (boards > 0).view(np.int8))
        if exponents.size and exponents.max() >= weights.RANKS:
            exponents = np.minimum(exponents, weights.RANKS - 1)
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
def _load(name: str) -> tuple[weights.Weights, Floats, NDArray[np.intp]]:
    learned = weights.load(weights.FOLDER / f"{name}.npz")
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
