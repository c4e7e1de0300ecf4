"""The rating for a person: how many more moves a person-like player lasts after each move.

That player follows the model of people, and leans towards the moves that the network estimates
highest. tools/train_person.py trains the network on its games.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.judging import Ratings
from tile_tui.coach.solvers.batch import (
    DIRECTIONS,
    Boards,
    Floats,
    RandomStreams,
    Slides,
    flat,
    holds_corner,
    new_tiles,
    stack,
    tile_values,
)
from tile_tui.coach.solvers.network import FOLDER, Network
from tile_tui.coach.solvers.once import once
from tile_tui.coach.solvers.people import fitted_model
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import cell_order, mirrors_for, path_of
from tile_tui.engine.modes import Mode
from tile_tui.progress import Progress

BASE, UNITS, SUMS = 5.0, 1024, 2048
"""The estimate is `exp(BASE + weights / UNITS)`, with one more weight for each sum of the tiles."""
SHARPNESS, ESTIMATE_POWER = 1.6, 2.0
"""The player's odds for a move are `exp(SHARPNESS * score) * estimate ** ESTIMATE_POWER`."""

# A person finds it harder to win a corner back than this player does.
_CORNER_PRICE, _SMALLEST_PRICED_RANK = 0.9, (64).bit_length()
_BOARDS_AT_ONCE = 32
_MIRRORS = mirrors_for((4, 4))
_CELL_ORDERS = np.array([cell_order(mirror, (4, 4)) for mirror in _MIRRORS])
_PATH_WEIGHTS = 0.5 ** np.argsort([path_of(mirror, (4, 4)) for mirror in _MIRRORS])
_MIRRORED_BACK = np.array(
    [[DIRECTIONS.index(mirror.inverse.direction(way)) for way in DIRECTIONS] for mirror in _MIRRORS]
)


class Person:
    def __init__(self, mode: Mode) -> None:
        self._mode = mode

    def rate(self, boards: Sequence[Board], progress: Progress) -> list[Ratings]:
        found: list[Ratings] = []
        for start in range(0, len(boards), _BOARDS_AT_ONCE):
            values = self._search(stack(boards[start : start + _BOARDS_AT_ONCE]))
            found += map(Ratings.of, values.T.tolist())
            progress(len(found) / len(boards))
        return found

    def choose(self, boards: Boards, mode: Mode, streams: RandomStreams) -> NDArray[np.intp]:
        upright, mirrors = _upright(boards)
        odds = self._odds_and_estimates(upright)[0].cumsum(axis=0)
        ways = (odds <= odds[-1] * (streams.roll() / 2**32)).sum(axis=0).clip(max=3)
        return np.asarray(_MIRRORED_BACK[mirrors, ways])

    def usual_order(self, upright: Board) -> list[Direction]:
        """The legal moves, from the one that a person would most likely play."""
        scores = fitted_model().scores(Slides(stack([upright]), self._mode))[:, 0].tolist()
        return sorted(upright.legal_moves, key=lambda way: -scores[DIRECTIONS.index(way)])

    def _search(self, boards: Boards) -> NDArray[np.float64]:
        """Shape (4, count): each move, every new tile, and the replies by the player's odds."""
        slides = Slides(boards, self._mode)
        legal = np.flatnonzero(slides.moved)
        after = slides.boards.take(legal, axis=2)
        children, parents, chances = new_tiles(after, self._mode)
        odds, estimates = self._odds_and_estimates(_upright(children)[0])
        lasts = 1 + np.bincount(parents, chances * (odds * estimates).sum(axis=0), len(legal))
        had_corner = holds_corner(boards) & (flat(boards).max(axis=0) >= _SMALLEST_PRICED_RANK)
        loses_corner = np.tile(had_corner, 4)[legal] & ~holds_corner(after)
        values = np.full(slides.moved.shape, -np.inf)
        values.flat[legal] = np.where(loses_corner, _CORNER_PRICE * lasts, lasts)
        return values

    def _odds_and_estimates(self, upright: Boards) -> tuple[Floats, Floats]:
        """Each has shape (4, count). The odds are all 0 on a stuck board."""
        slides = Slides(upright, self._mode)
        sums = tile_values(flat(upright)).sum(axis=0).astype(np.intp) // 4
        logs = Network("person").worth(slides.boards).reshape(4, -1) / UNITS
        logs += BASE + _weights_by_sum()[sums.clip(max=SUMS - 1)]
        merits = SHARPNESS * fitted_model().scores(slides) + ESTIMATE_POWER * logs
        merits[~slides.moved] = -1e9
        odds = np.exp(merits - merits.max(axis=0)) * slides.moved
        return odds / odds.sum(axis=0).clip(1), np.exp(logs)


def _upright(boards: Boards) -> tuple[Boards, NDArray[np.intp]]:
    """Each board as `upright_mirror` turns it, and the number of that mirror."""
    mirrors = np.einsum("mc,cn->nm", _PATH_WEIGHTS, tile_values(flat(boards))).argmax(axis=1)
    cells = np.take_along_axis(flat(boards), _CELL_ORDERS[mirrors].T, axis=0)
    return np.ascontiguousarray(cells).reshape(boards.shape), mirrors


@once
def _weights_by_sum() -> Floats:
    with np.load(FOLDER / "person.npz") as file:
        return np.asarray(file["by_sum"])
