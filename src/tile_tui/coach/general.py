"""The general evaluation: any mode and size, played by the real rules, judged by rules of thumb."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from tile_tui.engine import Board, Direction
from tile_tui.engine.board import slider
from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER, Cells
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import settle

# What a line of cells is worth.
_LINE = 1000.0
_TILE = -30.0
_HALVER = -20.0
_PAIR = 30.0
_ROUGHNESS = -5.0
_DISORDER = -4.0

_SAMPLED_CELLS = 6
# With this much room no new tile is a danger, and looking further only costs time.
_ROOMY = 14


def move_values(board: Board, mode: Mode) -> dict[Direction, float]:
    """A positive figure for each legal move, where 0 would be a game that is sure to end."""
    search = _Search(board, mode)
    roomy = board.cells.count(EMPTY) >= _ROOMY and len(board.cells) > 16
    judge = search.evaluate if roomy else search.expect
    return {direction: judge(cells) for direction, cells in search.slides(board.cells)}


class _Search:
    def __init__(self, board: Board, mode: Mode) -> None:
        self._mode = mode
        self._sliders = [(d, slider(board.rows, board.columns, d)) for d in Direction]
        width = board.columns
        rows = [slice(start, start + width) for start in range(0, len(board.cells), width)]
        self._lines = rows + [slice(start, None, width) for start in range(width)]
        self._tiles = _chances({4: mode.four_percent}, otherwise=2)
        self._gates = _chances({DOUBLER: mode.doubler_percent, HALVER: mode.halver_percent}, EMPTY)

    def slides(self, cells: Cells) -> Iterator[tuple[Direction, Cells]]:
        for direction, slide in self._sliders:
            if (slid := slide(cells)[0]) != cells:
                yield direction, settle(self._mode, slid)

    def evaluate(self, cells: Cells) -> float:
        worth = sum([_line_worth(cells[line]) for line in self._lines])
        # Squeezed above 0 in order, so that a wretched board still beats a lost one.
        return worth if worth > 1 else 1 / (2 - worth)

    def expect(self, cells: Cells) -> float:
        """The mean worth after one more move, over an even sample of what can appear."""
        total = 0.0
        for appeared, chance in self._outcomes(cells):
            total += chance * max(
                (self.evaluate(slid) for _, slid in self.slides(appeared)), default=0
            )
        return total

    def _outcomes(self, cells: Cells) -> Iterator[tuple[Cells, float]]:
        free = [cell for cell, held in enumerate(cells) if held == EMPTY]
        samples = min(len(free), _SAMPLED_CELLS)
        gates = self._gates if len(free) > 1 else [(EMPTY, 1.0)]
        for sample in range(samples):
            place = sample * len(free) // samples
            for tile, tile_chance in self._tiles:
                for gate, gate_chance in gates:
                    appeared = list(cells)
                    # The gate takes the free cell half-way round, so each gets its turn at both.
                    appeared[free[place - len(free) // 2]] = gate
                    appeared[free[place]] = tile
                    yield tuple(appeared), tile_chance * gate_chance / samples


def _chances(percents: dict[int, int], otherwise: int) -> list[tuple[int, float]]:
    percents = percents | {otherwise: 100 - sum(percents.values())}
    return [(cell, percent / 100) for cell, percent in percents.items() if percent]


@lru_cache(maxsize=1 << 16)
def _line_worth(line: Cells) -> float:
    """Reward room and pairs; punish steps between neighbours, and values that go up and down."""
    ranks = [max(cell, EMPTY).bit_length() for cell in line]
    tiles = [rank for rank in ranks if rank]
    steps = [abs(a - b) for a, b in pairwise(tiles)]
    climbs = [b**2 - a**2 for a, b in pairwise(ranks)]
    disorder = min(sum(c for c in climbs if c > 0), -sum(c for c in climbs if c < 0))
    return (
        _LINE
        + _TILE * len(tiles)
        + _PAIR * steps.count(0)
        + _ROUGHNESS * sum(steps)
        + _DISORDER * disorder
        + _HALVER * line.count(HALVER)
    )
