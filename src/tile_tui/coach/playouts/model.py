"""A profile at work in one mode: its player, its search, and the games that it plays on."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tile_tui.coach.answers import Method
from tile_tui.coach.playouts.batch import DIRECTIONS, Boards, Dice, Slides, stack
from tile_tui.coach.playouts.games import Games, Pulse, play_games, seeds_for
from tile_tui.coach.playouts.network import Network, ranked_down
from tile_tui.coach.playouts.people import player_for
from tile_tui.coach.playouts.players import AMONG_GATES, Greedy, Player, RuleOfThumb, ValueFunction
from tile_tui.coach.playouts.search import Values, move_values
from tile_tui.coach.profiles import Profile, goal_for
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode

_DEEPEST_SEARCH = 8


class Start(NamedTuple):
    """A move to play on from."""

    board: Board
    direction: Direction


class Model:
    def __init__(self, profile: Profile, mode: Mode, dice: int = 0) -> None:
        """Other `dice` give other games. Only tests and the benchmark ask for those."""
        self.profile, self.mode, self._dice = profile, mode, dice
        self.values: ValueFunction = AMONG_GATES if mode.has_gates else RuleOfThumb()
        if profile.network:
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
        """They follow from each board alone, so its games are the same in any company."""
        offset = np.uint32(stream + 1000 * self._dice)
        return list(Dice(Dice.of(boards).roll() + offset).roll().tolist())

    def play_on(
        self,
        starts: Sequence[Start],
        games: int,
        horizon: int,
        stream: int,
        pulse: Pulse,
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
            pulse,
            goals if to_goal else None,
        )
        played.points[:] += slides.points.take(moves).repeat(games)
        return [played.part(start, start + games) for start in range(0, len(seeds), games)]
