"""The frames of a move's animation, as tiles at fractional positions."""

from collections.abc import Iterator
from typing import NamedTuple

from tile_tui.engine.board import tile_paths
from tile_tui.engine.cells import EMPTY, TilePath
from tile_tui.engine.state import State

SLIDE_SECONDS = 0.1
SLIDE_FRAMES = 6
FRAME_SECONDS = SLIDE_SECONDS / SLIDE_FRAMES
_GROWTH = (0.35, 0.6, 0.85)


class Piece(NamedTuple):
    cell: int
    row: float
    column: float
    scale: float = 1.0
    """Below 1 for a piece that is growing in, above 1 for a merge that pops."""
    marked: bool = False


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
        for step in range(1, SLIDE_FRAMES + 1):
            yield _sliding(before, paths, 1 - (1 - step / SLIDE_FRAMES) ** 1.3)
        merged = {divmod(path.end, columns) for path in paths if path.merges}
        appeared = {divmod(spawn.cell, columns) for spawn in (move.tile, move.gate) if spawn}
        for growth in _GROWTH:
            scales = dict.fromkeys(merged, 1.1) | dict.fromkeys(appeared, growth)
            pieces = [
                p._replace(scale=scales.get((int(p.row), int(p.column)), 1)) for p in at_rest(after)
            ]
            yield sorted(pieces, key=lambda piece: piece.scale)
    yield at_rest(after)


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
        value = path.value
        for place, beyond in path.gates:
            if travelled >= abs(place - path.start) / step - 0.5:
                value = beyond
                del gates[place]
        if value:
            tiles.append(
                Piece(
                    value,
                    row + (end_row - row) * progress,
                    column + (end_column - column) * progress,
                )
            )
    return [Piece(cell, *divmod(place, columns)) for place, cell in gates.items()] + tiles
