"""The evaluator for boards of up to eight cells, where every figure is exact."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from tile_tui.coach import judging
from tile_tui.coach.answers import Advice, Choice, Figure, Verdict
from tile_tui.coach.exact.solver import Code, Figures, Layer, Solution, openings, solve
from tile_tui.coach.playouts.batch import DIRECTIONS, stack
from tile_tui.coach.playouts.games import Pulse
from tile_tui.coach.playouts.model import Model
from tile_tui.coach.profiles import EXACT
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Size
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import format_size

_FORMAT = 1


class Exact:
    def __init__(self, size: Size, mode: Mode, folder: Path | None) -> None:
        self._size, self._mode = size, mode
        name = f"exact-{_FORMAT}-{format_size(size)}-{mode.four_percent}.npz"
        self._file = folder and folder / name
        self._solutions: list[Solution] = []
        """Of the whole game; then of the last boards asked about that no game can reach."""

    def prepare(self, boards: Sequence[Board], progress: Callable[[float], object]) -> None:
        if not self._solutions:
            self._solutions = [self._load() or self._solve_and_keep(progress)]
        if strangers := [board for board in boards if self._find(board) is None]:
            more, _ = solve(strangers, self._mode, progress, known=self._solutions[0])
            self._solutions[1:] = [more]

    def figure(self, board: Board) -> Figure:
        return Figure.POINTS

    def move(self, board: Board) -> Direction | None:
        return self._advice(board).best

    def glance(self, board: Board) -> Advice | None:
        if self._find(board) is not None:
            return None
        values = Model(EXACT, self._mode).search(board)
        order = sorted(values, key=values.__getitem__, reverse=True)
        return judging.unmeasured(order, board, self._mode, EXACT)

    def advise(self, board: Board, pulse: Pulse) -> Iterator[Advice]:
        yield self._advice(board)

    def verdicts(self, choices: Sequence[Choice], pulse: Pulse) -> list[Verdict]:
        pulse()
        answers = [self._advice(choice.board) for choice in choices]
        hard = EXACT.thresholds.hard_choice
        return [Verdict(advice.options[-1].cost >= hard, advice) for advice in answers]

    def outlook(self, choices: Sequence[Choice], pulse: Pulse) -> list[float]:
        return [self._samples(board)[played].mean for board, played in choices]

    def _advice(self, board: Board) -> Advice:
        return judging.advice_from(self._samples(board), board, self._mode, EXACT, Figure.POINTS)

    def _samples(self, board: Board) -> dict[Direction, judging.Sample]:
        figures = self._find(board)
        assert figures is not None, "`prepare` comes first"
        return {
            way: judging.Sample.known(points, min(chance, 1))
            for way, (points, chance) in zip(DIRECTIONS, figures.T.tolist(), strict=True)
            if points >= 0
        }

    def _find(self, board: Board) -> Figures | None:
        for solution in self._solutions:
            figures = solution.moves(stack([board]), sum(board.cells))[:, :, 0]
            if not np.isnan(figures).any():
                return figures
        return None

    def _solve_and_keep(self, progress: Callable[[float], object]) -> Solution:
        solution, _ = solve(openings(self._size), self._mode, progress)
        layers = solution.layers.values()
        if self._file:
            # A file that is written only in part fails its checksums, and is solved again.
            with suppress(OSError):
                self._file.parent.mkdir(parents=True, exist_ok=True)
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
