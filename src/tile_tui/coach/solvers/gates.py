"""The rating among gates on 4x4: a fallible player's chance of making the goal, and soon.

That player leans towards room, towards doubling its largest tile, and towards the moves that the
network estimates highest. tools/train_gates.py trains a network for each mode on its games.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.habits import Afterstate
from tile_tui.coach.judging import Ratings
from tile_tui.coach.solvers.batch import (
    Boards,
    Floats,
    RandomStreams,
    Slides,
    flat,
    look_up,
    new_tiles_and_gates,
    stack,
    tile_values,
)
from tile_tui.coach.solvers.network import FOLDER, RANKS, Shape, load, mirror_images
from tile_tui.coach.solvers.once import once
from tile_tui.engine import Board
from tile_tui.engine.modes import Mode
from tile_tui.progress import Progress

SHAPE = Shape((4, 4), ((0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 4, 5), (1, 2, 5, 6), (5, 6, 9, 10)))
UNITS = 512
"""The estimate is the logistic function of `weights / UNITS`, plus a weight for the sizes."""
GOAL_RANK, HIGHEST_RANK = (2048).bit_length(), (4096).bit_length()
"""A cell is four bits: a tile's rank, or else the low bits of a gate's negative number."""
DISCOUNT = 0.995
"""For each move, so that a quicker win is better."""
ROOM_WEIGHT, DOUBLING_WEIGHT, ESTIMATE_POWER = 0.7, 3.0, 2.0
"""The player's odds are `exp(weighted room and doublings) * estimate ** ESTIMATE_POWER`."""

# Without this price, the best move too often passes up a doubling, which a person cannot follow.
_PRICE_OF_A_SMALLER_TILE, _SMALLEST_PRICED_RANK = 0.9, (32).bit_length()
_BOARDS_AT_ONCE = 8


class _Network(NamedTuple):
    tables: dict[tuple[int, ...], NDArray[np.int16]]
    """For each group of four cells: the sum of the weights of all its mirror images."""
    by_sizes: Floats
    """By the rank of the largest tile, and by that of the sum of the other tiles."""


class Gates:
    def __init__(self, mode: Mode) -> None:
        self._mode = mode

    def rate(self, boards: Sequence[Board], progress: Progress) -> list[Ratings]:
        found: list[Ratings] = []
        for start in range(0, len(boards), _BOARDS_AT_ONCE):
            part = boards[start : start + _BOARDS_AT_ONCE]
            values = self._search(stack([_below_the_goal(board) for board in part]))
            found += map(self._ratings, part, values.T.tolist())
            progress(len(found) / len(boards))
        return found

    def choose(self, boards: Boards, mode: Mode, streams: RandomStreams) -> NDArray[np.intp]:
        # For these short games, it is enough to lower all the large tiles by the same amount.
        excess = (flat(boards).max(axis=0) - (GOAL_RANK - 1)).clip(0)
        lowered = np.maximum(boards - excess, np.minimum(boards, GOAL_RANK - 3))
        odds = self._odds_and_estimates(lowered)[0].cumsum(axis=0)
        return np.asarray((odds <= odds[-1] * (streams.roll() / 2**32)).sum(axis=0).clip(max=3))

    def _ratings(self, board: Board, values: list[float]) -> Ratings:
        ratings = Ratings.of(values)
        if board.best_tile < self._mode.goal:
            return ratings
        # The network takes the next doubling for a win, but this game is to go on after it.
        moves = (Afterstate(board, way, self._mode) for way in ratings.values)
        risks = {m.direction: m.risk for m in moves if max(m.cells) > board.best_tile}
        return Ratings({way: one * (1 - risks.get(way, 0)) for way, one in ratings.values.items()})

    def _search(self, boards: Boards) -> NDArray[np.float64]:
        """Shape (4, count): each move, all that can appear, and the replies by their odds."""
        slides = Slides(boards, self._mode)
        legal = np.flatnonzero(slides.moved)
        children, parents, chances = new_tiles_and_gates(
            slides.boards.take(legal, axis=2), self._mode
        )
        odds, estimates = self._odds_and_estimates(children)
        means = np.bincount(parents, chances * (odds * estimates).sum(axis=0), len(legal))
        values = np.full(slides.moved.shape, -np.inf)
        values.flat[legal] = DISCOUNT * means
        largest = flat(slides.boards).max(axis=0).reshape(4, -1) * slides.moved
        values[largest >= GOAL_RANK] = 1
        is_priced = flat(boards).max(axis=0) >= _SMALLEST_PRICED_RANK
        values[is_priced & (largest < largest.max(axis=0))] *= _PRICE_OF_A_SMALLER_TILE
        return values

    def _odds_and_estimates(self, boards: Boards) -> tuple[Floats, Floats]:
        """Each has shape (4, count). The odds are all 0 on a stuck board."""
        slides, network = Slides(boards, self._mode), _network(self._mode.id)
        cells = flat(np.minimum(slides.boards, HIGHEST_RANK))
        largest = cells.max(axis=0)
        others = tile_values(cells).sum(axis=0) - tile_values(largest)
        codes = (cells & RANKS - 1).astype(np.uint16)
        weights, room = np.zeros((2, len(largest)), np.int16)
        for group, table in network.tables.items():
            places = sum(codes[cell] << 4 * place for place, cell in enumerate(group))
            places = np.asarray(places, np.intp)
            weights += look_up(table, places)
            if group[3] - group[0] in (3, 12):  # It is a row or a column.
                room += look_up(room_of_lines(), places)
        sizes = network.by_sizes[largest.clip(0), np.frexp(others)[1].clip(max=RANKS - 1)]
        estimates = 1 / (1 + np.exp(-(weights / np.float32(UNITS) + sizes).clip(-30, 30)))
        estimates[largest >= GOAL_RANK] = 1
        merits = np.float32(ROOM_WEIGHT / 2) * room + np.float32(DOUBLING_WEIGHT) * largest
        merits = (merits + np.float32(ESTIMATE_POWER) * np.log(estimates)).reshape(4, -1)
        merits[~slides.moved] = -1e9
        odds = np.exp(merits - merits.max(axis=0)) * slides.moved
        return odds / odds.sum(axis=0).clip(1), estimates.reshape(4, -1)


def _below_the_goal(board: Board) -> Board:
    """Lower the largest tile to half the goal, so that the network aims for its next doubling.

    The other tiles stay apart and in order, and are lowered no more than that takes.
    """
    ranks = sorted({cell.bit_length() for cell in board.cells if cell > 0}, reverse=True)
    if not ranks or ranks[0] < GOAL_RANK:
        return board
    for widest_gap in (3, 2, 1):
        lowered = [GOAL_RANK - 1]
        for above, rank in pairwise(ranks):
            lowered.append(min(rank, lowered[-1] - min(above - rank, widest_gap)))
        if all(new == old for new, old in zip(lowered, ranks, strict=True) if old <= 3):
            break
    tiles = {1 << old - 1: 1 << max(new, 1) - 1 for old, new in zip(ranks, lowered, strict=True)}
    return Board(*board.size, tuple(tiles.get(cell, cell) for cell in board.cells))


@once
def room_of_lines() -> NDArray[np.int16]:
    """For each line: its cells without a tile, and twice its lined-up pairs.

    Every cell is in two lines, so the sum over all rows and columns is twice the board's room.
    """
    numbers = np.arange(RANKS**4)
    room, previous = np.zeros((2, len(numbers)), np.int16)
    for place in range(4):
        code = numbers >> 4 * place & RANKS - 1
        is_tile = (code > 0) & (code <= HIGHEST_RANK)
        room += ~is_tile + 2 * (is_tile & (code == previous))
        previous = np.where(is_tile, code, previous)
    return np.asarray(room)


@once
def _network(mode_id: str) -> _Network:
    path = FOLDER / f"{mode_id}.npz"
    learned = load(path).at(np.arange(SHAPE.starts[-1]))
    tables: dict[tuple[int, ...], NDArray[np.int16]] = {}
    for cells, weights in zip(SHAPE.tuples, np.split(learned, len(SHAPE.tuples)), strict=True):
        for image in mirror_images(SHAPE.size)[:, cells]:
            # The first cell is the last axis, and the table's cells are in rising order.
            axes = 3 - np.argsort(image)[::-1]
            table = weights.reshape((RANKS,) * 4).transpose(axes).ravel()
            group = tuple(sorted(image.tolist()))
            tables[group] = tables[group] + table if group in tables else table
    with np.load(path) as file:
        return _Network(tables, file["by_sizes"])
