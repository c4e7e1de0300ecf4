"""The model players: programs that look one move ahead, tuned to typical scores."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.playouts.batch import Boards, Dice, Floats, Slides, flat
from tile_tui.engine.cells import HALVER

# Rounded, since processors disagree on a logarithm's last digit and a game would then diverge.
_GUMBEL = (-np.log(-np.log((np.arange(256) + 0.5) / 256))).round(3).astype(np.float32)


class Judge(Protocol):
    """Something that can say how good a board is, just after a slide."""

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


class Player(NamedTuple):
    judge: Judge
    noise: float = 0
    """How fallible it is, in the judge's own unit."""
    pace: float = 1
    """Its moves in a given time, as a share of the rule of thumb's on 4x4."""

    def choose(self, slides: Slides, dice: Dice) -> NDArray[np.intp]:
        """Which of `slides.boards` each game goes on with."""
        count = slides.moved.shape[1]
        values = self.judge.worth(slides.boards).reshape(4, count)
        if self.judge.in_points:
            values += slides.points
        if self.noise:
            values += np.float32(self.noise) * _GUMBEL.take(
                dice.roll().view(np.uint8).reshape(-1, 4).T
            )
        values[~slides.moved] = -np.inf
        return np.asarray(values.argmax(axis=0) * count + np.arange(count))


BEGINNER = Player(RuleOfThumb(corner=80), noise=27)
ORDINARY = Player(RuleOfThumb(), noise=14)
