"""Playing games on, many times each, and counting how they end."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.playouts.batch import Boards, Dice, Floats, Slides, add_chance, flat
from tile_tui.coach.playouts.players import Player
from tile_tui.engine.modes import Mode

Sums = NDArray[np.float64]

STRIDE = 8
"""Moves between two looks at which games have ended. A horizon is rounded up to it."""
_POOL_CELLS = 1 << 15


class Starts(NamedTuple):
    """Boards just after a slide, and for each of them what to play."""

    boards: Boards
    points: Floats
    """What the slide scored."""
    seeds: NDArray[np.uint32]
    """Boards with one seed get the same dice, which takes some noise out of comparing them."""
    goals: NDArray[np.int8]
    games: NDArray[np.intp]
    horizons: NDArray[np.intp]


class Tally(NamedTuple):
    """Sums over the games from each start."""

    games: Sums
    wins: Sums
    deaths: Sums
    """Games that ended short of the goal."""
    points: Sums
    squares: Sums
    worth: Sums
    """The judge's, of the last boards of all the other games."""


def play_out(
    starts: Starts,
    mode: Mode,
    player: Player,
    *,
    past_goal: bool = False,
    pulse: Callable[[], object],
) -> Tally:
    """`pulse` is called every few milliseconds, and may raise to end the work."""
    count, games, horizons = len(starts.seeds), starts.games, starts.horizons
    ends = np.cumsum(games)
    sums = np.zeros((len(Tally._fields), count))
    pool = _Pool.begin(starts, ends, games, range(0))
    size, begun = _POOL_CELLS // len(flat(starts.boards)), 0
    while begun < games.sum() or len(pool.owners):
        numbers = range(begun, min(begun + size - len(pool.owners), int(games.sum())))
        begun = numbers.stop
        if numbers:
            pool = pool.joined(_Pool.begin(starts, ends, games, numbers))
        pool, alive = _advance(pool, mode, player)
        won = pool.tops >= starts.goals[pool.owners]
        ended = ~alive | (pool.ages >= horizons[pool.owners]) | (won & (not past_goal))
        if ended.any():
            done, won, alive = pool.only(ended), won[ended], alive[ended]
            worth = player.judge.worth(done.boards) * (alive | won)
            figures = (None, won, ~alive & ~won, done.points, done.points**2, worth)
            sums += [np.bincount(done.owners, figure, count) for figure in figures]
            pool = pool.only(~ended)
        pulse()
    return Tally(*sums)


class _Pool(NamedTuple):
    """The games under way. Those that end make room for others, so the batch stays full."""

    boards: Boards
    owners: NDArray[np.intp]
    dice: NDArray[np.uint32]
    ages: NDArray[np.intp]
    tops: NDArray[np.int8]
    points: Sums

    @classmethod
    def begin(
        cls, starts: Starts, ends: NDArray[np.intp], games: NDArray[np.intp], numbers: range
    ) -> _Pool:
        overall = np.arange(numbers.start, numbers.stop)
        owners = np.searchsorted(ends, overall, side="right")
        own_number = (overall - ends[owners] + games[owners]).astype(np.uint32)
        dice = Dice(starts.seeds[owners] ^ Dice(own_number).roll()).roll()
        boards = starts.boards.take(owners, axis=2)
        tops = flat(boards).max(axis=0)
        return cls(
            boards,
            owners,
            dice,
            np.zeros_like(owners),
            tops,
            starts.points[owners].astype(np.float64),
        )

    def only(self, kept: NDArray[np.bool_]) -> _Pool:
        places = np.flatnonzero(kept)
        return _Pool._make(np.take(part, places, axis=-1) for part in self)

    def joined(self, other: _Pool) -> _Pool:
        return _Pool._make(np.concatenate((self[n], other[n]), axis=-1) for n in range(len(self)))


def _advance(pool: _Pool, mode: Mode, player: Player) -> tuple[_Pool, NDArray[np.bool_]]:
    """A stuck board is full, so it stays as it is until the stride is over."""
    boards, dice, tops, points = pool.boards, Dice(pool.dice), pool.tops, pool.points
    for _ in range(STRIDE):
        add_chance(boards, mode, dice)
        slides = Slides(boards, mode)
        chosen = player.choose(slides, dice)
        boards = slides.boards.take(chosen, axis=2)
        tops = np.maximum(tops, flat(boards).max(axis=0))
        points = points + slides.points.take(chosen)
    alive = np.asarray(slides.moved.any(axis=0))
    return _Pool(boards, pool.owners, dice.states, pool.ages + STRIDE, tops, points), alive
