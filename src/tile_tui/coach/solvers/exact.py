"""Perfect play on a small board.

A slide keeps the sum of the tiles, and a new tile adds 2 or 4. So positions fall into layers by
their sum, which are listed forwards and then valued backwards. Mirror images are listed once.
"""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach.judging import Ratings
from tile_tui.coach.profiles import goal_for
from tile_tui.coach.solvers.batch import (
    DIRECTIONS,
    Boards,
    RandomStreams,
    Slides,
    flat,
    new_tiles,
    product,
    stack,
)
from tile_tui.coach.solvers.network import mirror_images
from tile_tui.engine import Board
from tile_tui.engine.cells import EMPTY, Size
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import format_size
from tile_tui.progress import Progress

Keys = NDArray[np.int64]
Figures = NDArray[np.float64]
"""Shape (2, ...): the points to come, and the chance of the goal, each with play aimed at it."""

_PIECE = 1 << 13
_LISTING_SHARE = 0.4
_FORMAT = 1


class Code:
    """Numbers a board so that its mirror images share the number."""

    def __init__(self, size: Size, base: int) -> None:
        self.size, self.base = size, base
        self._places = base ** np.arange(size[0] * size[1], dtype=np.int64)
        self._matrix = self._places[np.argsort(mirror_images(size))].astype(np.float64)

    def keys(self, boards: Boards) -> Keys:
        return np.asarray(
            product(self._matrix, flat(boards).astype(np.float64)).min(axis=0), np.int64
        )

    def boards(self, keys: Keys) -> Boards:
        return (
            (keys // self._places[:, None] % self.base)
            .astype(np.int8)
            .reshape(*self.size, len(keys))
        )


class Layer(NamedTuple):
    keys: Keys
    figures: NDArray[np.floating]


class Solution(NamedTuple):
    code: Code
    mode: Mode
    first_goal: int
    layers: dict[int, Layer]
    """Boards just after a slide, by the sum of their tiles."""
    known: "Solution | None" = None
    """An earlier solution, which has the boards that these layers leave out."""

    def figures(self, keys: Keys, total: int) -> Figures:
        found = _look_up(self.layers.get(total), keys)
        return (
            np.where(np.isnan(found), self.known.figures(keys, total), found)
            if self.known
            else found
        )

    def moves(self, boards: Boards, total: int) -> Figures:
        """Shape (2, 4, count): -1 for no move, and NaN for one that this solution never met."""
        slides = Slides(boards, self.mode)
        legal = np.flatnonzero(slides.moved)
        figures = np.full((2, slides.moved.size), -1.0)
        after = slides.boards.take(legal, axis=2)
        found = self.figures(self.code.keys(after), total)
        found[0] += slides.points.take(legal)
        goals = np.maximum(flat(boards).max(axis=0) + 1, self.first_goal.bit_length())
        found[1, flat(after).max(axis=0) >= np.tile(goals, 4)[legal]] = 1
        if after.size:
            found[:, flat(after).max(axis=0) >= self.code.base] = np.nan
        figures[:, legal] = found
        return figures.reshape(2, 4, -1)


def openings(size: Size) -> list[Board]:
    cells = range(size[0] * size[1])
    return [
        Board(*size, tuple({one: first, other: second}.get(cell, EMPTY) for cell in cells))
        for one in cells
        for other in cells[:one]
        for first in (2, 4)
        for second in (2, 4)
    ]


def solve(
    roots: Sequence[Board],
    mode: Mode,
    progress: Progress,
    goal: int | None = None,
    known: Solution | None = None,
) -> tuple[Solution, int]:
    """Solve all that can follow from the roots. Also return how many positions that is.

    Play from most odd boards soon comes to boards that are `known`, and the work stops there.
    """
    size, cells = roots[0].size, len(roots[0].cells)
    top = max(root.best_tile for root in roots)
    if max(sum(root.cells) for root in roots) >= 4 << cells:
        known = None  # No real game has such large tiles. They need a larger code.
    code = known.code if known else Code(size, top.bit_length() + cells + 2)
    first_goal = goal or goal_for(Board(*size, (EMPTY,) * cells), mode)
    solution = Solution(code, mode, first_goal, {}, known)
    positions, slid = _list(roots, solution, lambda share: progress(share * _LISTING_SHARE))

    count, done = sum(map(len, positions.values())), 0
    valued: dict[int, Layer] = {}
    for total in sorted(positions, reverse=True):
        after = slid.pop(total)
        pieces = [_before_chance(piece, total, valued, solution) for piece in _pieces(after, code)]
        solution.layers[total] = Layer(after, np.concatenate(pieces, axis=1))
        keys, pieces = positions.pop(total), []
        for piece in _pieces(keys, code):
            pieces.append(solution.moves(piece, total).max(axis=1).clip(0))
            done += piece.shape[2]
            progress(_LISTING_SHARE + (1 - _LISTING_SHARE) * done / count)
        valued = {later: layer for later, layer in valued.items() if later <= total + 2}
        valued[total] = Layer(keys, np.concatenate(pieces, axis=1))
        # Full precision is needed only while it feeds the layers before.
        solution.layers[total] = Layer(after, solution.layers[total].figures.astype(np.float32))
    return solution, count


def _list(
    roots: Sequence[Board], solution: Solution, progress: Progress
) -> tuple[dict[int, Keys], dict[int, Keys]]:
    code, mode, known = solution.code, solution.mode, solution.known
    waiting: defaultdict[int, list[Keys]] = defaultdict(list)
    for root in roots:
        waiting[sum(root.cells)].append(code.keys(stack([root])))
    positions, slid = {}, {}
    most_layers = 2 << len(roots[0].cells)
    while waiting:
        total = min(waiting)
        positions[total], found = _distinct(waiting.pop(total)), []
        for piece in _pieces(positions[total], code):
            slides = Slides(piece, mode)
            found.append(code.keys(slides.boards)[slides.moved.ravel()])
            progress(min(len(positions) / most_layers, 1))
        slid[total] = _distinct(found)
        if known:
            slid[total] = slid[total][np.isnan(known.figures(slid[total], total)[0])]
        for piece in _pieces(slid[total], code) if len(slid[total]) else ():
            twos, fours = np.split(code.keys(new_tiles(piece, mode)[0]), 2)
            waiting[total + 2].append(twos)
            waiting[total + 4].append(fours)
    return positions, slid


def _before_chance(
    after: Boards, total: int, valued: dict[int, Layer], solution: Solution
) -> Figures:
    children, parents, chances = new_tiles(after, solution.mode)
    twos, fours = np.split(solution.code.keys(children), 2)
    found = np.hstack(
        [_look_up(valued.get(total + 2), twos), _look_up(valued.get(total + 4), fours)]
    )
    return np.array(
        [np.bincount(parents, chances * row, after.shape[2]) for row in found], np.float64
    )


def _look_up(layer: Layer | None, keys: Keys) -> Figures:
    if layer is None or not len(layer.keys):
        return np.full((2, len(keys)), np.nan)
    places = np.searchsorted(layer.keys, keys).clip(max=len(layer.keys) - 1)
    figures = layer.figures.take(places, axis=1).astype(np.float64)
    figures[:, layer.keys[places] != keys] = np.nan
    return np.asarray(figures)


def _distinct(parts: list[Keys]) -> Keys:
    """Faster than np.unique, which hashes in some releases."""
    keys = np.sort(np.concatenate(parts))
    return np.asarray(keys[np.diff(keys, prepend=-1) != 0])


def _pieces(keys: Keys, code: Code) -> Iterator[Boards]:
    for start in range(0, max(len(keys), 1), _PIECE):
        yield code.boards(keys[start : start + _PIECE])


class Exact:
    def __init__(self, size: Size, mode: Mode, folder: Path | None) -> None:
        self._size, self._mode = size, mode
        name = f"exact-{_FORMAT}-{format_size(size)}-{mode.four_percent}.npz"
        self._file = folder and folder / name
        self._lock = threading.Lock()
        self._solutions: list[Solution] = []
        """The whole game's solution comes first. Any other is for boards that no game can reach."""

    def has_solved(self, board: Board) -> bool:
        return self._find(board) is not None

    def rate(self, boards: Sequence[Board], progress: Progress) -> list[Ratings]:
        # Two threads may ask at once, and the second must not solve the board again.
        with self._lock:
            if not self._solutions:
                self._solutions = [self._load() or self._solve_and_keep(progress)]
            if unsolved := [board for board in boards if not self.has_solved(board)]:
                more, _ = solve(unsolved, self._mode, progress, known=self._solutions[0])
                self._solutions[1:] = [more]
            return [self._ratings(board) for board in boards]

    def choose(self, boards: Boards, mode: Mode, streams: RandomStreams) -> NDArray[np.intp]:
        totals = flat((boards > 0) * np.exp2(boards - 1.0)).sum(axis=0)
        points = np.full((4, len(totals)), -1.0)
        for total in set(totals.tolist()):
            alike = totals == total
            for solution in self._solutions:
                found = solution.moves(boards[:, :, alike], int(total))[0]
                points[:, alike] = np.fmax(points[:, alike], found)
        return np.asarray(points.argmax(axis=0))

    def _ratings(self, board: Board) -> Ratings:
        figures = self._find(board)
        assert figures is not None
        points, chances = (
            {way: row[DIRECTIONS.index(way)] for way in board.legal_moves}
            for row in (figures[0].tolist(), figures[1].clip(max=1).tolist())
        )
        return Ratings(points, chances)

    def _find(self, board: Board) -> Figures | None:
        for solution in self._solutions:
            figures = solution.moves(stack([board]), sum(board.cells))[:, :, 0]
            if not np.isnan(figures).any():
                return figures
        return None

    def _solve_and_keep(self, progress: Progress) -> Solution:
        solution, _ = solve(openings(self._size), self._mode, progress)
        layers = solution.layers.values()
        if self._file:
            # A file that is written only in part fails its checksums, and is solved again.
            with suppress(OSError):
                for folder in reversed(self._file.parents):
                    folder.mkdir(0o700, exist_ok=True)
                np.savez(
                    self._file,
                    facts=[solution.code.base, solution.first_goal],
                    totals=list(solution.layers),
                    ends=np.cumsum([len(layer.keys) for layer in layers]),
                    keys=np.concatenate([layer.keys for layer in layers]).astype(np.uint32),
                    figures=np.hstack([layer.figures for layer in layers]),
                )
        return solution

    def _load(self) -> Solution | None:
        if self._file is None:
            return None
        # The archive's checksums catch any damage, but it can surface as almost any error.
        with suppress(Exception), self._file.open("rb") as opened, np.load(opened) as file:
            base, first_goal = file["facts"].tolist()
            keys = np.split(file["keys"].astype(np.int64), file["ends"][:-1])
            figures = np.split(file["figures"], file["ends"][:-1], axis=1)
            layers = dict(zip(file["totals"].tolist(), map(Layer, keys, figures), strict=True))
            return Solution(Code(self._size, base), self._mode, first_goal, layers)
        return None
