"""Short games after one move. One of them is played out, to show what the move leads to."""

import numpy as np

from tile_tui.coach.answers import Cause, Reason
from tile_tui.coach.habits import Afterstate
from tile_tui.coach.solvers.batch import (
    DIRECTIONS,
    Flags,
    RandomStreams,
    Slides,
    add_chance,
    flat,
    holds_corner,
    stack,
)
from tile_tui.coach.solvers.players import Chooser
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.mirrors import Mirror
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import IllegalMoveError, Move, Spawn, State, replay

_GAMES, _MOVES = 200, 8


class ShortGames:
    def __init__(self, board: Board, first: Direction, mode: Mode, player: Chooser) -> None:
        self._start, self._mode = board, mode
        boards, games = stack([board]).repeat(_GAMES, axis=2), np.arange(_GAMES)
        # Each move of a board gets the same seeds, which takes some noise out of comparing them.
        seeds = RandomStreams.of(boards).roll() ^ RandomStreams(games.astype(np.uint32)).roll()
        streams = RandomStreams(seeds)
        ways = np.full(_GAMES, DIRECTIONS.index(first))
        self._joined, self._steps = np.zeros(_GAMES, np.uint64), []
        for move in range(_MOVES):
            ways = player.choose(boards, mode, streams) if move else ways
            slides, chosen = Slides(boards, mode), ways * _GAMES + games
            boards = slides.boards.take(chosen, axis=2)
            add_chance(boards, mode, streams)
            self._joined |= slides.joined.take(chosen)
            self._steps.append((ways, boards))
        self._ended: Flags = np.asarray(~Slides(boards, mode).moved.any(axis=0))
        self._cornered = holds_corner(boards)
        self._room = (boards == EMPTY).sum(axis=(0, 1))

    def example(self, why: Reason, mirror: Mirror, *, is_better: bool) -> list[State]:
        """The state after each move of a typical game among those that show the cause."""
        went_well = {
            Cause.ENDS: ~self._ended,
            Cause.JOINS: self._joins(why.joining),
            Cause.CORNER: self._cornered,
            None: None,
        }.get(why.cause)
        fitting = np.arange(_GAMES) if went_well is None else np.flatnonzero(went_well == is_better)
        fitting = fitting if len(fitting) else np.arange(_GAMES)
        game = fitting[np.argsort(self._room[fitting], kind="stable")[len(fitting) // 2]]
        states = [State(mirror.board(self._start))]
        for ways, boards in self._steps:
            if states[-1].board.is_stuck:
                break
            ranks = flat(boards)[:, game].tolist()
            after = Board(*self._start.size, tuple(1 << r - 1 if r > 0 else r for r in ranks))
            way = mirror.direction(DIRECTIONS[ways[game]])
            try:
                states.append(self._step(states[-1], way, mirror.board(after)))
            except IllegalMoveError:
                break  # Very large tiles were lowered for these games, and two of them joined.
        return states[1:]

    def _joins(self, tile: int) -> Flags:
        return np.asarray(self._joined & np.uint64(min(tile, 1 << 62)) != 0)

    def _step(self, state: State, way: Direction, after: Board) -> State:
        """Make the move in the engine, with the new tile and gate that lead to `after`."""
        slid = Afterstate(state.board, way, self._mode).cells
        new = [Spawn(n, cell) for n, cell in enumerate(after.cells) if cell and slid[n] == EMPTY]
        new.sort(key=lambda spawn: -spawn.value)
        if not 0 < len(new) <= 2 or new[0].value not in (2, 4):
            raise IllegalMoveError("the boards differ by more than a new tile and gate")
        return replay(self._mode, state, Move(way, *new))
