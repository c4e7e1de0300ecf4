"""What a model player is, and the one that plays greedily by a value function."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.solvers.batch import Boards, Floats, RandomStreams, Slides, add_chance, flat
from tile_tui.engine.cells import HALVER
from tile_tui.engine.modes import Mode


class Stretch(NamedTuple):
    """Some moves of many games. A stuck board is full, so it stays as it is."""

    boards: Boards
    points: Floats
    moves: NDArray[np.int8]
    tops: NDArray[np.int8]
    """The largest tile on the way, which a gate may since have halved."""


class Chooser(Protocol):
    def choose(self, boards: Boards, mode: Mode, streams: RandomStreams) -> NDArray[np.intp]:
        """Each board's move, as an index into `DIRECTIONS`."""


class Player(Chooser, Protocol):
    def play(
        self, afterstates: Boards, mode: Mode, streams: RandomStreams, moves: int
    ) -> Stretch: ...


class ValueFunction(Protocol):
    """Says how good an afterstate is: a board just after a slide, before anything appears."""

    @property
    def in_points(self) -> bool:
        """Whether its figures are points to come, to which a move's own points add."""

    @property
    def lost(self) -> float:
        """The worth of a game that is over."""

    def worth(self, boards: Boards) -> Floats: ...


class RuleOfThumb(NamedTuple):
    """For any board and mode. Each field is what one of its kind adds to the worth."""

    tile: float = -30
    pair: float = 28
    step: float = -1
    """Each doubling between two neighbours."""
    disorder: float = -0.9
    corner: float = 55
    halver: float = -26
    lost: float = -8000
    in_points: bool = False

    def worth(self, boards: Boards) -> Floats:
        filled = (boards > 0).view(np.int8)
        tiles = boards * filled
        corners = tiles[:: len(tiles) - 1, :: tiles.shape[1] - 1].max(axis=(0, 1))
        total = np.float32(self.corner) * (corners == flat(tiles).max(axis=0))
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


AMONG_GATES = RuleOfThumb(pair=60, step=-16, disorder=-1.3, corner=45)


def _count(marks: Boards) -> Boards:
    return np.asarray(marks.sum(axis=(0, 1), dtype=np.int8))


class Greedy(NamedTuple):
    """Takes the afterstate of the highest value, and looks no further."""

    values: ValueFunction

    def choose(self, boards: Boards, mode: Mode, streams: RandomStreams) -> NDArray[np.intp]:
        return self._best(Slides(boards, mode))

    def play(self, afterstates: Boards, mode: Mode, streams: RandomStreams, moves: int) -> Stretch:
        boards, count = afterstates.copy(), afterstates.shape[2]
        points, (made, tops) = np.zeros(count, np.float32), np.zeros((2, count), np.int8)
        for _ in range(moves):
            add_chance(boards, mode, streams)
            slides = Slides(boards, mode)
            chosen = self._best(slides) * count + np.arange(count)
            boards = slides.boards.take(chosen, axis=2)
            points += slides.points.take(chosen)
            made += slides.moved.take(chosen)
            np.maximum(tops, flat(boards).max(axis=0), out=tops)
        return Stretch(boards, points, made, tops)

    def _best(self, slides: Slides) -> NDArray[np.intp]:
        values = self.values.worth(slides.boards).reshape(slides.moved.shape)
        if self.values.in_points:
            values += slides.points
        values[~slides.moved] = -np.inf
        return np.asarray(values.argmax(axis=0))
