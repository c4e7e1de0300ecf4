"""From playouts to figures, and to which moves can be told apart."""

from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

from tile_tui.engine import Board, Direction

CLEAR = 2.5
"""Standard errors between two moves before one is called better."""
# Below this, a chance says little about a move, and the points to come say more.
_HOPELESS = 0.1
_NEGLIGIBLE = 0.015


class Sample(NamedTuple):
    """The games played on from one move."""

    games: float = 0
    successes: float = 0
    points: float = 0
    squares: float = 0

    def plus(self, other: "Sample") -> "Sample":
        return Sample(*(own + more for own, more in zip(self, other, strict=True)))

    @property
    def chance(self) -> float:
        return self.successes / self.games

    @property
    def chance_variance(self) -> float:
        """With a success and a failure added, so that a clean sweep is not taken for certainty."""
        share = (self.successes + 1) / (self.games + 2)
        return share * (1 - share) / self.games

    @property
    def mean_points(self) -> float:
        return self.points / self.games

    @property
    def points_variance(self) -> float:
        return max(self.squares / self.games - self.mean_points**2, 1) / self.games


class Gap(NamedTuple):
    cost: float
    """The chance given up; or where there is next to none, the share of the final score."""
    clarity: float
    """In standard errors."""

    @property
    def is_clear(self) -> bool:
        return self.clarity >= CLEAR and self.cost >= _NEGLIGIBLE


def gap(better: Sample, worse: Sample, board: Board) -> Gap:
    lost = better.chance - worse.chance
    in_chance = Gap(lost, lost / sqrt(better.chance_variance + worse.chance_variance))
    if better.chance >= _HOPELESS or lost < 0:
        return in_chance
    lost = better.mean_points - worse.mean_points
    noise = sqrt(better.points_variance + worse.points_variance)
    in_points = Gap(lost / (score_so_far(board) + better.mean_points + 1), lost / noise)
    return max(in_chance, in_points, key=lambda found: (found.is_clear, found.cost))


def leader(samples: Mapping[Direction, Sample]) -> Direction:
    return max(samples, key=lambda way: (samples[way].chance, samples[way].mean_points))


def unbeaten(samples: Mapping[Direction, Sample], board: Board) -> list[Direction]:
    """The moves that no other is clearly better than."""
    kept = [
        way
        for way, own in samples.items()
        if not any(gap(other, own, board).is_clear for other in samples.values())
    ]
    return kept or [leader(samples)]


def score_so_far(board: Board) -> int:
    """What it takes to build these tiles from 2s. The coach is not told the real score."""
    return sum(tile * (tile.bit_length() - 2) for tile in board.cells if tile > 2)
