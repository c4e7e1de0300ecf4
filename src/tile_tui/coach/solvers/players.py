"""Searching ahead over a value function, and the rule of thumb for boards with no network."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.judging import Ratings
from tile_tui.coach.profiles import Profile
from tile_tui.coach.solvers.batch import (
    Boards,
    Floats,
    RandomStreams,
    Slides,
    drop,
    fingerprints,
    holds_corner,
    new_tiles,
    stack,
    tile_values,
)
from tile_tui.coach.solvers.network import Network, ranked_down
from tile_tui.engine import Board
from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER
from tile_tui.engine.modes import Mode
from tile_tui.progress import Progress

Values = NDArray[np.float64]
_DEEPEST_SEARCH = 8


class Chooser(Protocol):
    def choose(self, boards: Boards, mode: Mode, streams: RandomStreams) -> NDArray[np.intp]:
        """Each board's move, as an index into `DIRECTIONS`."""


class ValueFunction(Protocol):
    """Says how good an afterstate is: a board just after a slide, before anything appears."""

    @property
    def lost(self) -> float:
        """The worth of a game that is over."""

    def worth(self, boards: Boards) -> Floats: ...

    def reward(self, slides: Slides) -> Floats | float:
        """What each move itself adds to the worth of its afterstate."""


class RuleOfThumb(NamedTuple):
    """For any board and mode. Each field is what one of its kind adds to the worth."""

    tile: float = -30
    pair: float = 28
    step: float = -1
    """Each doubling between two neighbours."""
    disorder: float = -0.9
    corner: float = 55
    halver: float = -26
    doubled: float = 0
    halved: float = 0
    """These two are for a move whose gates double, or halve, the sum of all the tiles."""
    lost: float = -8000

    def reward(self, slides: Slides) -> Floats | float:
        if not self.halved:
            return 0
        change = _log_of_sum(slides.boards).reshape(4, -1) - _log_of_sum(slides.before)
        return np.asarray(change * np.where(change > 0, self.doubled, -self.halved), np.float32)

    def worth(self, boards: Boards) -> Floats:
        filled = (boards > 0).view(np.int8)
        tiles = boards * filled
        total = np.float32(self.corner) * holds_corner(tiles)
        total += np.float32(self.tile) * _count(filled)
        if boards.size and boards.min() < 0:
            total += np.float32(self.halver) * _count((boards == HALVER).view(np.int8))
        squares = np.square(tiles, dtype=np.int16)
        for axis in (0, 1):
            lines, held, squared = (part.swapaxes(0, axis) for part in (tiles, filled, squares))
            neighbours = held[1:] * held[:-1]
            steps = np.abs(lines[1:] - lines[:-1]) * neighbours
            total += np.float32(self.pair) * _count((steps == 0).view(np.int8) * neighbours)
            total += np.float32(self.step) * steps.sum(axis=(0, 1), dtype=np.int16)
            # What a line climbs and falls, less its climb from end to end, is twice its detours.
            climbs = np.abs(squared[1:] - squared[:-1]).sum(axis=(0, 1), dtype=np.int16)
            ends = np.abs(squared[-1] - squared[0]).sum(axis=0, dtype=np.int16)
            total += np.float32(self.disorder / 2) * (climbs - ends)
        return np.asarray(total, np.float32)


# A tile in a corner passes no gates. With still more weight on doubling, it loses more games.
AMONG_GATES = RuleOfThumb(pair=60, step=-16, disorder=0, corner=0, doubled=600, halved=-600)


def _log_of_sum(boards: Boards) -> Floats:
    """Close to log2, and unlike a real logarithm it is the same on every processor."""
    fraction, exponent = np.frexp(tile_values(boards).sum(axis=(0, 1)))
    return np.asarray(exponent + 2 * fraction, np.float32)


def _count(marks: Boards) -> Boards:
    return np.asarray(marks.sum(axis=(0, 1), dtype=np.int8))


class Search:
    """Rates moves by searching a few moves deep, over a strong network or the rule of thumb."""

    def __init__(self, profile: Profile, mode: Mode) -> None:
        self._profile, self._mode = profile, mode
        self._values: ValueFunction = AMONG_GATES if profile.among_gates else RuleOfThumb()
        if profile.network:
            self._values = Network(profile.network)

    def rate(self, boards: Sequence[Board], progress: Progress) -> list[Ratings]:
        found, room = [], self._profile.search_room
        for board in boards:
            known = ranked_down(stack([board])) if self._profile.network else stack([board])
            values = move_values(known, self._mode, self._values, _DEEPEST_SEARCH, room)
            found.append(Ratings.of(values[:, 0].tolist()))
            progress(len(found) / len(boards))
        return found

    def choose(self, boards: Boards, mode: Mode, streams: RandomStreams) -> NDArray[np.intp]:
        return np.asarray(move_values(boards, mode, self._values, depth=0).argmax(axis=0))


def strong_ratings(board: Board, mode: Mode) -> Ratings:
    """The strong 4x4 network's opinion, three moves deep."""
    return Ratings.of(move_values(stack([board]), mode, Network("4x4"), depth=2)[:, 0].tolist())


def move_values(
    boards: Boards, mode: Mode, value: ValueFunction, depth: int, room: int | None = None
) -> Values:
    """Shape (4, count), with -inf for no move. It stops short of a level of over `room` boards."""
    slides = Slides(boards, mode)
    legal = np.flatnonzero(slides.moved)
    after = slides.boards.take(legal, axis=2)
    _, first, back = np.unique(fingerprints(after), return_index=True, return_inverse=True)
    after = after.take(first, axis=2)
    outcomes = np.count_nonzero(after == EMPTY) * (6 if mode.has_gates else 2)
    if depth == 0 or not outcomes or (room is not None and outcomes > room):
        worth = value.worth(after).astype(np.float64)
    else:
        children, parents, chances = _outcomes(after, mode)
        best = move_values(children, mode, value, depth - 1, room).max(axis=0)
        worth = np.bincount(parents, chances * best.clip(value.lost), len(first)).astype(np.float64)
    values = np.full(slides.moved.shape, -np.inf)
    # Any board with a move left must be worth more than a lost one.
    values.flat[legal] = np.maximum(worth[back], value.lost + 1e-9 * worth[back])
    return np.asarray(values + value.reward(slides))


def _outcomes(boards: Boards, mode: Mode) -> tuple[Boards, NDArray[np.intp], Values]:
    children, parents, chances = new_tiles(boards, mode)
    if not mode.has_gates:
        return children, parents, chances
    # Each kind of gate is tried on one cell only. Over all the new tiles, that evens out.
    percents = [mode.doubler_percent, mode.halver_percent]
    shares = np.repeat([*percents, 100 - sum(percents)], len(parents)) / 100
    gates = np.repeat(np.array([DOUBLER, HALVER, EMPTY], np.int8), len(parents))
    rolls = np.tile(RandomStreams.of(children).roll(), 3)
    children = np.tile(children, 3)
    drop(children, gates, rolls)
    return children, np.tile(parents, 3), np.tile(chances, 3) * shares
