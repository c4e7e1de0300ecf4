"""Playing many games on at once, with the player that a profile names."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.answers import Choice, Figure, Method
from tile_tui.coach.profiles import Profile, goal_for
from tile_tui.coach.solvers.batch import (
    DIRECTIONS,
    Boards,
    Flags,
    RandomStreams,
    Slides,
    flat,
    stack,
)
from tile_tui.coach.solvers.network import Network, ranked_down
from tile_tui.coach.solvers.people import player_for
from tile_tui.coach.solvers.players import (
    AMONG_GATES,
    Greedy,
    Player,
    RuleOfThumb,
    ValueFunction,
    Values,
    move_values,
)
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.progress import Progress

Seeds = NDArray[np.uint32]

STRIDE = 8
"""Moves between two looks at which games have ended. A horizon is rounded up to it."""
TO_THE_END = 1 << 20
_CELLS_AT_ONCE = 1 << 15
_DEEPEST_SEARCH = 8
_USUAL_LENGTH = 500
"""The moves that a game with no horizon is taken to last, for reporting progress."""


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
    return RandomStreams(
        np.uint32(board_seed) ^ RandomStreams(np.arange(games, dtype=np.uint32)).roll()
    ).roll()


def play_games(
    afterstates: Boards,
    seeds: Seeds,
    mode: Mode,
    player: Player,
    horizon: int,
    progress: Progress,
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
        streams = RandomStreams(seeds[playing])
        stretch = player.play(games.boards.take(playing, axis=2), mode, streams, STRIDE)
        seeds[playing], games.boards[:, :, playing] = streams.states, stretch.boards
        games.points[playing] += stretch.points
        games.moves[playing] += stretch.moves
        games.tops[playing] = np.maximum(games.tops[playing], stretch.tops)
        games.alive[playing] = stretch.moves == STRIDE
        goes_on = games.alive[playing] & (games.moves[playing] < horizon)
        if goals is not None:
            goes_on &= games.tops[playing] < goals[playing]
        playing = playing[goes_on]
        under_way = (games.moves[playing] / min(horizon, _USUAL_LENGTH)).clip(max=0.9).sum()
        progress((begun - len(playing) + under_way) / count)
    return games


def ratings_of(
    boards: Sequence[Board], mode: Mode, network: str = "4x4"
) -> list[dict[Direction, float]]:
    """Each legal move's points, plus the network's value after the best reply to it."""
    values = move_values(ranked_down(stack(boards)), mode, Network(network), depth=1)
    return [
        {way: max(value, 0) for way, value in zip(DIRECTIONS, row, strict=True) if value > -np.inf}
        for row in values.T.tolist()
    ]


class Model:
    def __init__(self, profile: Profile, mode: Mode) -> None:
        self.profile, self.mode = profile, mode
        self.values: ValueFunction = RuleOfThumb()
        if profile.figure is Figure.TILES:
            self.values = AMONG_GATES
        elif profile.network:
            self.values = Network(profile.network)

    @cached_property
    def player(self) -> Player:
        return player_for(self.profile.person) if self.profile.person else Greedy(self.values)

    def goal(self, board: Board) -> int:
        return goal_for(board, self.mode, self.profile.level)

    def goal_rank(self, board: Board) -> int:
        return min(self.goal(board).bit_length(), 127)

    def look_ahead(self, boards: Boards, depth: int, room: int | None = None) -> Values:
        boards = ranked_down(boards) if self.profile.method is Method.NETWORK else boards
        return move_values(boards, self.mode, self.values, depth, room)

    def search(self, board: Board) -> dict[Direction, float]:
        values = self.look_ahead(stack([board]), _DEEPEST_SEARCH, self.profile.search_room)[:, 0]
        pairs = zip(DIRECTIONS, values.tolist(), strict=True)
        return {way: value for way, value in pairs if np.isfinite(value)}

    def seeds(self, boards: Boards, stream: int) -> list[int]:
        """Each seed follows from its board alone, so results do not depend on the batch."""
        offset = np.uint32(stream)
        return list(RandomStreams(RandomStreams.of(boards).roll() + offset).roll().tolist())

    def play_on(
        self,
        starts: Sequence[Choice],
        games: int,
        horizon: int,
        stream: int,
        progress: Progress,
        *,
        to_goal: bool = False,
    ) -> list[Games]:
        """So many games from each start, whose points include the move's own."""
        if not starts:
            return []
        boards = stack([start.board for start in starts])
        slides = Slides(boards, self.mode)
        moves = [DIRECTIONS.index(way) * len(starts) + n for n, (_, way) in enumerate(starts)]
        seeds = np.concatenate([seeds_for(seed, games) for seed in self.seeds(boards, stream)])
        goals = np.array([self.goal_rank(board) for board, _ in starts], np.int8).repeat(games)
        played = play_games(
            slides.boards.take(moves, axis=2).repeat(games, axis=2),
            seeds,
            self.mode,
            self.player,
            horizon,
            progress,
            goals if to_goal else None,
        )
        played.points[:] += slides.points.take(moves).repeat(games)
        return [played.part(start, start + games) for start in range(0, len(seeds), games)]
