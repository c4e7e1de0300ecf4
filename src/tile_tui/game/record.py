"""The record of a game: where it started, each move, and what appeared."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import Move, Spawn

MOVE_BYTES = 3

# Saved games hold these positions, so their order is fixed.
_DIRECTIONS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
_GATES = (None, DOUBLER, HALVER)


class Record(NamedTuple):
    mode: Mode
    start: Board
    packed: bytes = b""
    """The moves, from `pack_move`. As bytes, a long game loads and copies in no time."""
    seed: int | None = None
    """The seed that the whole game follows from, where there is one."""

    @property
    def turns(self) -> int:
        return len(self.packed) // MOVE_BYTES

    def moves(self, start: int = 0, stop: int | None = None) -> Iterator[Move]:
        packed = self.packed
        end = len(packed) if stop is None else stop * MOVE_BYTES
        for offset in range(start * MOVE_BYTES, end, MOVE_BYTES):
            yield unpack_move(packed[offset : offset + MOVE_BYTES])

    def plus(self, move: Move) -> Record:
        return self._replace(packed=self.packed + pack_move(move))

    def until(self, turn: int) -> Record:
        return self._replace(packed=self.packed[: turn * MOVE_BYTES])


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
