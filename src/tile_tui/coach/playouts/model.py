"""A model player at work in one mode: its look-ahead, and the games that it plays on."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from tile_tui.coach.answers import NETWORK, goal_for
from tile_tui.coach.judging import Sample
from tile_tui.coach.playouts.batch import DIRECTIONS, Boards, Dice, Slides, stack
from tile_tui.coach.playouts.games import Starts, Tally, play_out
from tile_tui.coach.playouts.network import ranked_down
from tile_tui.coach.playouts.players import Player
from tile_tui.coach.playouts.search import Values, move_values
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.levels import Level

Pulse = Callable[[], object]
"""Called every few milliseconds. Whatever it raises ends the work."""

FARTHEST_GOAL = 4200
"""In moves. Beyond it, enough games to give a chance would take too long."""
_SURVIVAL_MOVES = 304
_LAST_STRETCH = 60
_LONGEST_GAME = 8000


class Until(Enum):
    GOAL = auto()
    END = auto()


class Trial(NamedTuple):
    """A request to play on from some of a board's moves."""

    board: Board
    directions: Sequence[Direction]
    games: int


class Model(NamedTuple):
    player: Player
    mode: Mode
    level: Level
    method: str
    room: int
    """The most boards on one level of a search."""

    def goal(self, board: Board) -> int:
        return goal_for(board, self.mode, self.level)

    def distance(self, board: Board) -> int:
        """About how many moves the goal is away."""
        missing = max(self.goal(board) - sum(cell for cell in board.cells if cell > 0), 0)
        return missing * 50 // (100 + self.mode.four_percent) + _LAST_STRETCH

    def can_reach(self, board: Board) -> bool:
        return self.distance(board) <= FARTHEST_GOAL

    def games_for(self, board: Board, moves: float, fewest: int, most: int) -> int:
        """How many games to the goal take as long as so many moves by the rule of thumb."""
        length = self.distance(board) if self.can_reach(board) else _SURVIVAL_MOVES
        return min(max(round(moves * self.player.pace / length), fewest), most)

    def look_ahead(self, boards: Boards, depth: int, room: int | None = None) -> Values:
        boards = ranked_down(boards) if self.method == NETWORK else boards
        return move_values(boards, self.mode, self.player.judge, depth, room)

    def tally(
        self, trials: Sequence[Trial], until: Until | int, stream: int, pulse: Pulse
    ) -> Tally:
        """An entry for each direction of each trial. Streams of dice are independent."""
        boards = stack([trial.board for trial in trials])
        seeds = Dice(Dice.of(boards).roll() + np.uint32(stream)).roll()
        reachable = np.array([self.can_reach(trial.board) for trial in trials])
        if self.method == NETWORK:
            boards = np.where(reachable, boards, ranked_down(boards)).astype(np.int8)
        goals = [min(self.goal(trial.board).bit_length(), 127) for trial in trials]
        longest = np.where(reachable, _LONGEST_GAME, _SURVIVAL_MOVES)
        horizons = longest if isinstance(until, Until) else np.full(len(trials), until)

        owners = np.array([n for n, trial in enumerate(trials) for _ in trial.directions])
        ways = np.array([DIRECTIONS.index(way) for trial in trials for way in trial.directions])
        slides, moves = Slides(boards, self.mode), ways * len(trials) + owners
        starts = Starts(
            slides.boards.take(moves, axis=2),
            slides.points.take(moves),
            seeds[owners],
            np.array(goals, np.int8)[owners],
            np.array([trial.games for trial in trials])[owners],
            horizons[owners],
        )
        return play_out(starts, self.mode, self.player, past_goal=until is Until.END, pulse=pulse)

    def sample(
        self, trials: Sequence[Trial], until: Until | int, stream: int, pulse: Pulse
    ) -> list[dict[Direction, Sample]]:
        """A success is the goal; or staying alive, in games too short to be sure of reaching it."""
        if not trials:
            return []
        rows = iter(np.array(self.tally(trials, until, stream, pulse)).T.tolist())
        found: list[dict[Direction, Sample]] = []
        for trial in trials:
            to_goal = isinstance(until, Until) and self.can_reach(trial.board)
            found.append({})
            for way in trial.directions:
                games, wins, deaths, points, squares, _ = next(rows)
                found[-1][way] = Sample(games, wins if to_goal else games - deaths, points, squares)
        return found
