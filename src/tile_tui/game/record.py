"""The record of a game, and the timeline that checks it and gives the state at any turn."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import MAX_EXPONENT, MAX_TILE
from tile_tui.engine.state import IllegalMoveError, Move, Spawn, State, replay
from tile_tui.game.clock import Split
from tile_tui.progress import Progress, unwatched

MAX_MEGABYTES = 32
MAX_MOVES = 2_000_000

MOVE_BYTES = 3
TIME_BYTES = 4
LONGEST_MOVE = (1 << 32) - 2
"""In milliseconds. The one number above it stands for a time that is not known."""
# Saved games hold these positions, so their order is fixed.
_DIRECTIONS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
_GATES = (None, DOUBLER, HALVER)
_UNTIMED_MOVES_ALLOWED = 3

# A seek replays at most this many moves, and a long game keeps few states.
_CHECKPOINT_EVERY = 64


class GameFileError(ValueError):
    """A file that holds no valid game. The message names the line or move, and the cause."""


def check_move_count(moves: int) -> None:
    if moves > MAX_MOVES:
        raise GameFileError(f"the game is past the limit of {MAX_MOVES:,} moves")


class TakenBack(NamedTuple):
    """A move that was undone, or that the guard stopped."""

    turn: int
    board: Board
    direction: Direction
    stopped: bool = False


class Record(NamedTuple):
    mode: Mode
    start: Board
    packed: bytes = b""
    """The moves, from `pack_move`. As bytes, a long game loads and copies in no time."""
    seed: int | None = None
    """The seed that the whole game follows from, where there is one."""
    times: bytes = b""
    """What each move took, from `pack_time`. Empty for a game from before the clock."""

    @property
    def turns(self) -> int:
        return len(self.packed) // MOVE_BYTES

    def moves(self, start: int = 0, stop: int | None = None) -> Iterator[Move]:
        packed = self.packed
        end = len(packed) if stop is None else stop * MOVE_BYTES
        for offset in range(start * MOVE_BYTES, end, MOVE_BYTES):
            yield unpack_move(packed[offset : offset + MOVE_BYTES])

    def durations(self) -> list[int | None]:
        """The milliseconds that each move took, where that is known."""
        times = [
            time if time <= LONGEST_MOVE else None
            for (time,) in struct.iter_unpack("<I", self.times)
        ]
        return times or [None] * self.turns

    @property
    def last_duration(self) -> int:
        time = int.from_bytes(self.times[-TIME_BYTES:], "little")
        return time if time <= LONGEST_MOVE else 0

    @property
    def is_timed(self) -> bool:
        return bool(self.times.strip(b"\xff"))

    @property
    def has_a_total(self) -> bool:
        """Whether enough moves have a time to add them up. The move after a resume has none."""
        unknown = self.times.count(pack_time(None))
        return self.is_timed and unknown <= _UNTIMED_MOVES_ALLOWED + self.turns // 20

    def plus(self, move: Move, milliseconds: int | None = None) -> Record:
        keeps_times = len(self.times) == self.turns * TIME_BYTES
        times = self.times + pack_time(milliseconds) if keeps_times else b""
        return Record(self.mode, self.start, self.packed + pack_move(move), self.seed, times)

    def until(self, turn: int) -> Record:
        return self._replace(
            packed=self.packed[: turn * MOVE_BYTES], times=self.times[: turn * TIME_BYTES]
        )


def pack_time(milliseconds: int | None) -> bytes:
    time = LONGEST_MOVE + 1 if milliseconds is None else min(milliseconds, LONGEST_MOVE)
    return time.to_bytes(TIME_BYTES, "little")


def pack_move(move: Move) -> bytes:
    """A byte for the direction, then a cell and a kind in one byte each for the tile and gate."""
    tile = move.tile.cell | (move.tile.value == 4) << 6
    gate = move.gate.cell | _GATES.index(move.gate.value) << 6 if move.gate else 0
    return bytes((_DIRECTIONS.index(move.direction), tile, gate))


@lru_cache(maxsize=1 << 12)
def unpack_move(packed: bytes) -> Move:
    direction, tile, gate = packed
    kind = _GATES[gate >> 6]
    return Move(
        _DIRECTIONS[direction],
        Spawn(tile & 63, 4 if tile >> 6 else 2),
        Spawn(gate & 63, kind) if kind else None,
    )


class BrokenRecordError(ValueError):
    def __init__(self, turn: int, cause: object) -> None:
        super().__init__(f"move {turn}: {cause}")
        self.turn = turn


class Timeline:
    def __init__(self, record: Record, progress: Progress = unwatched) -> None:
        self.record = record
        self.taken_back: tuple[TakenBack, ...] = ()
        """Those that a game file lists. A stored game has its own."""
        self.continued_after = 0
        """For a game file: see `Game.continued_after`."""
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
                if tile > MAX_TILE:
                    raise BrokenRecordError(turn, f"a tile passes the limit of 2^{MAX_EXPONENT}")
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
