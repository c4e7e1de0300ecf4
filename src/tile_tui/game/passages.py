"""What the gates did in one move."""

from functools import lru_cache
from typing import NamedTuple

from tile_tui.engine import Board, Direction
from tile_tui.engine.board import tile_paths
from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER
from tile_tui.engine.notation import format_cell
from tile_tui.engine.state import State


class Passage(NamedTuple):
    """One tile's way through one gate or more."""

    before: int
    after: int
    """Its value beyond the last gate, or 0 if it vanished there."""
    gates: tuple[int, ...]
    cell: int
    """Where it came to rest, or vanished."""

    @property
    def gate(self) -> int:
        """The kind of gate that it is shown as. Equal numbers of each count as the last one."""
        if self.after == self.before:
            return self.gates[-1]
        return DOUBLER if self.after > self.before else HALVER

    @property
    def signs(self) -> str:
        """Such as `x2`, or `/2/2`."""
        return "".join(map(format_cell, self.gates))

    @property
    def sentence(self) -> str:
        """Its tiles are in braces, for `with_symbols`."""
        gates, tile = " and ".join(map(format_cell, self.gates)), f"{{{self.before}}}"
        if not self.after:
            return f"{gates} destroyed a {tile}."
        if self.after == self.before:
            return f"{gates} left {tile} as it was."
        verb = {2 * self.before: "doubled", self.before // 2: "halved"}.get(self.after, "took")
        return f"{gates} {verb} {tile} to {{{self.after}}}."


@lru_cache(maxsize=32)
def passages_of(board: Board, direction: Direction) -> tuple[Passage, ...]:
    """Those of the largest tiles come first, and those that changed nothing come last."""
    if min(board.cells) >= EMPTY:
        return ()
    found = (
        Passage(
            path.value, path.gates[-1][1], tuple(board.cells[n] for n, _ in path.gates), path.end
        )
        for path in tile_paths(board, direction)
        if path.gates
    )
    return tuple(sorted(found, key=lambda one: (one.after == one.before, -one.before)))


def passages_between(before: State, after: State) -> tuple[Passage, ...]:
    return passages_of(before.board, after.last_move.direction) if after.last_move else ()
