"""Playing many games on at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.playouts.batch import Boards, Dice, Flags, flat
from tile_tui.coach.playouts.players import Player
from tile_tui.engine.modes import Mode

Pulse = Callable[[], object]
"""Called every few milliseconds. Whatever it raises ends the work."""
Seeds = NDArray[np.uint32]

STRIDE = 8
"""Moves between two looks at which games have ended. A horizon is rounded up to it."""
TO_THE_END = 1 << 20
_CELLS_AT_ONCE = 1 << 15


class Games(NamedTuple):
    """Where each game stopped, and what it did on the way."""

    boards: Boards
    points: NDArray[np.float64]
    moves: NDArray[np.intp]
    tops: NDArray[np.int8]
    alive: Flags

    def part(self, start: int, stop: int) -> "Games":
        return Games._make(figures[..., start:stop] for figures in self)


def seeds_for(board_seed: int, games: int) -> Seeds:
    """Each move of a board gets the same seeds, which takes some noise out of comparing them."""
    return Dice(np.uint32(board_seed) ^ Dice(np.arange(games, dtype=np.uint32)).roll()).roll()


def play_games(
    afterstates: Boards,
    seeds: Seeds,
    mode: Mode,
    player: Player,
    horizon: int,
    pulse: Pulse,
    goals: NDArray[np.int8] | None = None,
) -> Games:
    """One game from each afterstate, to its end, the horizon or its goal tile."""
    count, cells = len(seeds), len(flat(afterstates))
    games = Games(
        afterstates.copy(),
        np.zeros(count),
        np.zeros(count, np.intp),
        flat(afterstates).max(axis=0),
        np.ones(count, bool),
    )
    seeds, playing, begun = seeds.copy(), np.arange(0), 0
    while begun < count or len(playing):
        # Games that end make room for others, so that the batch stays full.
        fresh = np.arange(begun, min(begun + _CELLS_AT_ONCE // cells - len(playing), count))
        playing, begun = np.concatenate((playing, fresh)), begun + len(fresh)
        dice = Dice(seeds[playing])
        stretch = player.play(games.boards.take(playing, axis=2), mode, dice, STRIDE)
        seeds[playing], games.boards[:, :, playing] = dice.states, stretch.boards
        games.points[playing] += stretch.points
        games.moves[playing] += stretch.moves
        games.tops[playing] = np.maximum(games.tops[playing], stretch.tops)
        games.alive[playing] = stretch.moves == STRIDE
        goes_on = games.alive[playing] & (games.moves[playing] < horizon)
        if goals is not None:
            goes_on &= games.tops[playing] < goals[playing]
        playing = playing[goes_on]
        pulse()
    return games
