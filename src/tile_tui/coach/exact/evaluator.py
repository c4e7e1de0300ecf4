"""The evaluator for boards of up to eight cells, where every figure is exact."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from tile_tui.coach.answers import EXACT, Advice, Choice, Option, Verdict, goal_for
from tile_tui.coach.exact import cache
from tile_tui.coach.exact.solver import Code, Figures, Layer, Solution, openings, solve
from tile_tui.coach.explain.facts import outcomes
from tile_tui.coach.judging import score_so_far
from tile_tui.coach.playouts.batch import DIRECTIONS, stack
from tile_tui.coach.playouts.model import Pulse
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Size
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import format_size
from tile_tui.levels import Level

MOST_CELLS = 8
LARGEST_TILE = 1 << 64

_FORMAT = 1
# Shares of the final score.
_TIE, _AS_GOOD, _LEAST_MISTAKE = 1e-6, 0.0005, 0.004


class Exact:
    method, level = EXACT, Level.BEST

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
            self._solutions[1:] = [solve(strangers, self._mode, progress)[0]]

    def move(self, board: Board) -> Direction | None:
        return self._advice(board).best

    def advise(self, board: Board, pulse: Pulse) -> Iterator[Advice]:
        yield self._advice(board)

    def judge(self, choices: Sequence[Choice], pulse: Pulse) -> list[Verdict]:
        verdicts = []
        for board, played in choices:
            advice = self._advice(board)
            top = advice.options[0].value
            costs = {
                o.direction: (top - o.value) / _final_score(board, top) for o in advice.options
            }
            cost, mattered = costs[played], max(costs.values()) > _AS_GOOD
            mistake = cost >= _LEAST_MISTAKE
            verdicts.append(
                Verdict(mattered, cost <= _AS_GOOD, cost * mistake, advice if mistake else None)
            )
            pulse()
        return verdicts

    def chances(self, choices: Sequence[Choice], pulse: Pulse) -> list[float | None]:
        return [float(self._figures(board)[1, DIRECTIONS.index(way)]) for board, way in choices]

    def _advice(self, board: Board) -> Advice:
        facts = outcomes(board, self._mode)
        points, chances = (
            dict(zip(DIRECTIONS, row, strict=True)) for row in self._figures(board).tolist()
        )
        top = max(points.values())
        equal = {way: top - points[way] <= _TIE * _final_score(board, top) for way in facts}
        points |= {way: top for way in facts if equal[way]}
        order = sorted(facts, key=lambda way: (points[way], facts[way].holds_corner), reverse=True)
        options = tuple(
            Option(way, min(chances[way], 1), points[way], facts[way].risk, points[way], equal[way])
            for way in order
        )
        return Advice(options, goal_for(board, self._mode, self.level), self.method, self.level)

    def _figures(self, board: Board) -> Figures:
        if (figures := self._find(board)) is None:
            self.prepare([board], lambda share: None)
            return self._figures(board)
        return figures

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
            cache.keep(
                self._file,
                lambda file: np.savez(
                    file,
                    facts=[solution.code.base, solution.first_goal],
                    totals=list(solution.layers),
                    ends=np.cumsum([len(layer.keys) for layer in layers]),
                    keys=np.concatenate([layer.keys for layer in layers]).astype(np.uint32),
                    figures=np.hstack([layer.figures for layer in layers]),
                ),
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


def _final_score(board: Board, to_come: float) -> float:
    return max(score_so_far(board) + to_come, 1)
