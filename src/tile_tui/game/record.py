"""The record of a game: where it started, each move, and what appeared."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.engine.mirrors import Mirror, mirrors_of
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import Move, Spawn

MOVE_BYTES = 3
TIME_BYTES = 4
LONGEST_MOVE = (1 << 32) - 2
"""In milliseconds. The one number above it stands for a time that is not known."""

# Saved games hold these positions, so their order is fixed.
_DIRECTIONS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
_GATES = (None, DOUBLER, HALVER)
_UNTIMED_MOVES_ALLOWED = 3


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
        """Whether the times add up to something true. Each resume leaves one move without."""
        unknown = self.times.count(pack_time(None))
        return self.is_timed and unknown <= _UNTIMED_MOVES_ALLOWED + self.turns // 20

    def plus(self, move: Move, milliseconds: int | None = None) -> Record:
        keeps_times = len(self.times) == self.turns * TIME_BYTES
        times = self.times + pack_time(milliseconds) if keeps_times else b""
        return Record(self.mode, self.start, self.packed + pack_move(move), self.seed, times)

    def mirrored(self, mirror: Mirror) -> Record:
        def reflect(spawn: Spawn) -> Spawn:
            return Spawn(mirror.cell(spawn.cell, self.start.size), spawn.value)

        moves = (
            Move(mirror.direction(direction), reflect(tile), gate and reflect(gate))
            for direction, tile, gate in self.moves()
        )
        packed = b"".join(map(pack_move, moves))
        return Record(self.mode, mirror.board(self.start), packed, times=self.times)

    def begins_with(self, other: Record) -> bool:
        """Whether this game has the other's start and all of its moves, in any mirror image."""
        images = (other.mirrored(mirror) for mirror in mirrors_of(other.start))
        return self.mode == other.mode and any(
            self.start == image.start and self.packed.startswith(image.packed) for image in images
        )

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
