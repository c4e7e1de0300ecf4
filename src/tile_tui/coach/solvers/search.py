"""Looking ahead: the mean over what can appear, and the best over the moves that follow."""

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.solvers.batch import (
    Boards,
    RandomStreams,
    Slides,
    drop,
    fingerprints,
    new_tiles,
)
from tile_tui.coach.solvers.players import ValueFunction
from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER
from tile_tui.engine.modes import Mode

Values = NDArray[np.float64]


def move_values(
    boards: Boards, mode: Mode, value: ValueFunction, depth: int, room: int | None = None
) -> Values:
    """Shape (4, count), with -inf for no move. It stops short of a level of over `room` boards."""
    slides = Slides(boards, mode)
    legal = np.flatnonzero(slides.moved)
    after = slides.boards.take(legal, axis=2)
    _, first, back = np.unique(fingerprints(after), return_index=True, return_inverse=True)
    after = after.take(first, axis=2)
    outcomes = np.count_nonzero(after == EMPTY) * (6 if mode.has_gates else 2)
    if depth == 0 or not outcomes or (room is not None and outcomes > room):
        worth = value.worth(after).astype(np.float64)
    else:
        children, parents, chances = _outcomes(after, mode)
        best = move_values(children, mode, value, depth - 1, room).max(axis=0)
        worth = np.bincount(parents, chances * best.clip(value.lost), len(first)).astype(np.float64)
    values = np.full(slides.moved.shape, -np.inf)
    # Any board with a move left must be worth more than a lost one.
    values.flat[legal] = np.maximum(worth[back], value.lost + 1e-9 * worth[back])
    return values + slides.points if value.in_points else values


def _outcomes(boards: Boards, mode: Mode) -> tuple[Boards, NDArray[np.intp], Values]:
    children, parents, chances = new_tiles(boards, mode)
    if not mode.has_gates:
        return children, parents, chances
    # Each kind of gate is tried on one cell only. Over all the new tiles, that evens out.
    percents = [mode.doubler_percent, mode.halver_percent]
    shares = np.repeat([*percents, 100 - sum(percents)], len(parents)) / 100
    gates = np.repeat(np.array([DOUBLER, HALVER, EMPTY], np.int8), len(parents))
    rolls = np.tile(RandomStreams.of(children).roll(), 3)
    children = np.tile(children, 3)
    drop(children, gates, rolls)
    return children, np.tile(parents, 3), np.tile(chances, 3) * shares
