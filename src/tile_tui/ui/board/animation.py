"""The frames of a move's animation, as tiles at fractional positions."""

from collections.abc import Iterator
from typing import NamedTuple

from tile_tui.engine.board import tile_paths
from tile_tui.engine.cells import EMPTY, TilePath
from tile_tui.engine.state import State

SLIDE_SECONDS = 0.1
SLIDE_FRAMES = 6
FRAME_SECONDS = SLIDE_SECONDS / SLIDE_FRAMES
_PASSAGE_FRAMES, _PULSE_FRAMES = 11, 4
_GROWTH = (0.35, 0.6, 0.85)


class Piece(NamedTuple):
    cell: int
    row: float
    column: float
    scale: float = 1.0
    """Below 1 for a piece that is growing in, above 1 for a merge that pops."""
    marked: bool = False
    passed: int = EMPTY
    """The gate that it has just passed, which gives it a rim of that colour."""


Frame = list[Piece]


def at_rest(state: State) -> Frame:
    newest = state.last_move and state.last_move.tile.cell
    return [
        Piece(cell, *divmod(place, state.board.columns), marked=place == newest)
        for place, cell in enumerate(state.board.cells)
        if cell != EMPTY
    ]


def frames(before: State, after: State) -> Iterator[Frame]:
    """The first frame is already one step into the slide, so that the key gets a quick answer."""
    if move := after.last_move:
        columns = before.board.columns
        paths = tile_paths(before.board, move.direction)
        # A slide through a gate is slower, so that the change can be seen. A key still ends it.
        steps = _PASSAGE_FRAMES if any(path.gates for path in paths) else SLIDE_FRAMES
        for step in range(1, steps + 1):
            yield _sliding(before, paths, 1 - (1 - step / steps) ** 1.3)
        merged = {divmod(path.end, columns) for path in paths if path.merges}
        appeared = {divmod(spawn.cell, columns) for spawn in (move.tile, move.gate) if spawn}
        for growth in _GROWTH:
            scales = dict.fromkeys(merged, 1.1) | dict.fromkeys(appeared, growth)
            pieces = [
                p._replace(scale=scales.get((int(p.row), int(p.column)), 1)) for p in at_rest(after)
            ]
            yield sorted(pieces, key=lambda piece: piece.scale)
        if (cell := _doubled_largest(before, paths)) is not None:
            place = divmod(cell, columns)
            swollen = [p._replace(scale=1.1) if p[1:3] == place else p for p in at_rest(after)]
            swollen.sort(key=lambda piece: piece.scale)
            for _ in range(2):
                yield from [at_rest(after)] * _PULSE_FRAMES + [swollen] * _PULSE_FRAMES
    yield at_rest(after)


def _doubled_largest(before: State, paths: list[TilePath]) -> int | None:
    """The cell on which the largest tile lands, if gates have made it larger."""
    largest = before.board.best_tile
    grown = (path for path in paths if path.gates and path.gates[-1][1] > path.value == largest)
    return next((path.end for path in grown), None)


def _sliding(before: State, paths: list[TilePath], progress: float) -> Frame:
    columns = before.board.columns
    gates = {place: cell for place, cell in enumerate(before.board.cells) if cell < EMPTY}
    tiles = []
    for path in paths:
        (row, column), (end_row, end_column) = (
            divmod(path.start, columns),
            divmod(path.end, columns),
        )
        step = columns if column == end_column else 1
        travelled = progress * abs(path.end - path.start) / step
        value, passed = path.value, EMPTY
        for place, beyond in path.gates:
            if travelled >= abs(place - path.start) / step - 0.5:
                value, passed = beyond, gates.pop(place)
        if value:
            tiles.append(
                Piece(
                    value,
                    row + (end_row - row) * progress,
                    column + (end_column - column) * progress,
                    passed=passed,
                )
            )
    return [Piece(cell, *divmod(place, columns)) for place, cell in gates.items()] + tiles
