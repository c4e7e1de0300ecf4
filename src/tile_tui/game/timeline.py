"""A record checked against the rules, with quick access to the state at any turn."""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from tile_tui.engine import Board, Direction
from tile_tui.engine.notation import MAX_PLAYED_TILE
from tile_tui.engine.state import IllegalMoveError, State, replay
from tile_tui.game.clock import Split
from tile_tui.game.record import Record
from tile_tui.progress import Progress, unwatched

# A seek replays at most this many moves, and a long game keeps few states.
_CHECKPOINT_EVERY = 64


class BrokenRecordError(ValueError):
    def __init__(self, turn: int, cause: object) -> None:
        super().__init__(f"move {turn}: {cause}")
        self.turn = turn


class Timeline:
    def __init__(self, record: Record, progress: Progress = unwatched) -> None:
        self.record = record
        self.best_tile = record.start.best_tile
        self.milestones: dict[int, int] = {}
        """The turn on which each new largest tile first appeared."""
        mode, state = record.mode, State(record.start)
        self._checkpoints = [state]
        for turn, move in enumerate(record.moves(), 1):
            try:
                state = replay(mode, state, move)
            except IllegalMoveError as error:
                raise BrokenRecordError(turn, error) from None
            if (tile := max(state.board.cells)) > self.best_tile:
                if tile > MAX_PLAYED_TILE:
                    limit = f"2^{MAX_PLAYED_TILE.bit_length() - 1}"
                    raise BrokenRecordError(turn, f"a tile passes the limit of {limit}")
                self.best_tile = tile
                self.milestones[tile] = turn
            if turn % _CHECKPOINT_EVERY == 0:
                self._checkpoints.append(state)
                progress(turn / record.turns)
        self.end = state

    @cached_property
    def durations(self) -> list[int | None]:
        return self.record.durations()

    @cached_property
    def _clock(self) -> list[int] | None:
        running = accumulate((time or 0 for time in self.durations), initial=0)
        return list(running) if self.record.has_a_total else None

    def time_at(self, turn: int) -> int | None:
        """Milliseconds on the clock after so many moves, if the game has times."""
        return self._clock[turn] if self._clock else None

    @property
    def splits(self) -> list[Split]:
        return [Split(tile, turn, self.time_at(turn)) for tile, turn in self.milestones.items()]

    def state_at(self, turn: int) -> State:
        state = self._checkpoints[turn // _CHECKPOINT_EVERY]
        for move in self.record.moves(state.turns, turn):
            state = replay(self.record.mode, state, move)
        return state

    def choices(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[Board, Direction]]:
        """Each board that the player faced, and the move made on it."""
        state = self.state_at(start)
        for move in self.record.moves(start, stop):
            yield state.board, move.direction
            state = replay(self.record.mode, state, move)
