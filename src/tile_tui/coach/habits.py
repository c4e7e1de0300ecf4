"""The five habits, and the exact facts about a move that they rest on.

Each narrows the moves that the one before it left, and never leaves none. Home is found before the
move, and the rest is measured on the afterstate.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from tile_tui.coach.answers import Habit, HabitCount, HabitCounts
from tile_tui.coach.profiles import is_plain
from tile_tui.engine import Board, Direction
from tile_tui.engine.board import journeys, lines, sliders
from tile_tui.engine.cells import EMPTY, Cells, Journey, Size
from tile_tui.engine.mirrors import homes, path_of
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import settle
from tile_tui.progress import Progress, unwatched


class Outcome:
    """The board just after a slide, before anything new appears."""

    def __init__(self, before: Board, direction: Direction, mode: Mode) -> None:
        self.before, self.direction, self.mode = before, direction, mode
        self.board = Board(*before.size, settle(mode, before.slide(direction).board.cells))

    @cached_property
    def journeys(self) -> list[Journey]:
        return journeys(self.before, self.direction)

    def origins(self, *cells: int) -> tuple[int, ...]:
        """Where the tiles now on these cells came from."""
        return tuple(sorted(journey.start for journey in self.journeys if journey.end in cells))

    @cached_property
    def risk(self) -> float:
        return risk_of(self.board.cells, self.board.size, self.mode)

    @property
    def tile_sum(self) -> int:
        return sum(cell for cell in self.board.cells if cell > EMPTY)


def risk_of(afterstate: Cells, size: Size, mode: Mode) -> float:
    """The chance that the new tile ends the game, for which it must fill the last gap."""
    if afterstate.count(EMPTY) != 1 or min(afterstate) < EMPTY:
        return 0.0
    filled = (
        (Board(*size, tuple(cell or tile for cell in afterstate)), percent)
        for tile, percent in ((2, 100 - mode.four_percent), (4, mode.four_percent))
    )
    return sum(percent for board, percent in filled if board.is_stuck) / 100


def holds_corner(board: Board) -> bool:
    last = len(board.cells) - 1
    corners = (0, board.columns - 1, last - board.columns + 1, last)
    return any(board.cells[corner] == board.best_tile for corner in corners)


def outcomes(board: Board, mode: Mode) -> dict[Direction, Outcome]:
    return {way: Outcome(board, way, mode) for way in board.legal_moves}


CHAIN_CELLS = 8
_SMALLEST_LINK, _SMALLEST_GUARDED_LINK = 8, 32
_FEWEST_POINTS = 16

Ways = tuple[Direction, ...]


class Narrowing(NamedTuple):
    """A habit that had a preference among the moves still in question."""

    habit: Habit
    kept: Ways
    dropped: Ways


def habits_apply(board: Board, mode: Mode) -> bool:
    """Elsewhere only the first does."""
    return board.size == (4, 4) and is_plain(board, mode)


class Position:
    """A board's legal moves, as the habits see them."""

    def __init__(self, board: Board, mode: Mode) -> None:
        self.board, self._mode = board, mode
        self.habits = tuple(Habit) if habits_apply(board, mode) else (Habit.SAFE,)
        self._sliders = sliders(*board.size)
        self.afterstates: dict[Direction, Cells] = {}
        self.points: dict[Direction, int] = {}
        for way, slide in self._sliders.items():
            cells, points = slide(board.cells)
            if cells != board.cells:
                self.afterstates[way], self.points[way] = settle(mode, cells), points
        # A symmetric board has several homes, and each move counts on the one that suits it.
        self.paths = [path_of(home, board.size)[:CHAIN_CELLS] for home in homes(board)]

    def narrowings(self, count: int = len(Habit)) -> Iterator[Narrowing]:
        ways = tuple(self.afterstates)
        for habit in self.habits[:count]:
            if len(ways) < 2:
                return
            merits = [self.merit(habit, way) for way in ways]
            if (top := max(merits)) > min(merits):
                kept = tuple(way for way, merit in zip(ways, merits, strict=True) if merit == top)
                yield Narrowing(habit, kept, tuple(way for way in ways if way not in kept))
                ways = kept

    def keeping(self, count: int = len(Habit)) -> Ways:
        """The moves that keep the first so many habits."""
        steps = list(self.narrowings(count))
        return steps[-1].kept if steps else tuple(self.afterstates)

    def broken_by(self, way: Direction, count: int = len(Habit)) -> Narrowing | None:
        return next((step for step in self.narrowings(count) if way in step.dropped), None)

    def merit(self, habit: Habit, way: Direction) -> float:
        """The more, the better the move keeps the habit."""
        match habit:
            case Habit.SAFE:
                return -self.risk(way)
            case Habit.CHAIN:
                return sum(self.afterstates[way][cell] for cell in self.chain(way))
            case Habit.ESCAPE:
                return -len(self.traps(way)) / self.afterstates[way].count(EMPTY)
            case Habit.MERGE:
                return self.points_in_two(way)
            case Habit.BURY:
                return -len(self.buried(way))

    def risk(self, way: Direction) -> float:
        return risk_of(self.afterstates[way], self.board.size, self._mode)

    def chain(self, way: Direction | None = None) -> Cells:
        """Its cells after a move, or before any."""
        cells = self.afterstates[way] if way else self.board.cells
        chains = (_chain(cells, path, _SMALLEST_LINK) for path in self.paths)
        return max(chains, key=lambda chain: sum(cells[cell] for cell in chain))

    def builds_chain(self, way: Direction) -> bool:
        """Whether the move adds to the chain, and does not merely keep it."""
        return self.merit(Habit.CHAIN, way) > sum(self.board.cells[cell] for cell in self.chain())

    def traps(self, way: Direction) -> Cells:
        """The free cells on which a new 2 would leave only moves that shrink the chain."""
        cells = self.afterstates[way]
        if not (guarded := self._guarded_sum(cells)):
            return ()

        def has_a_way_out(free: int) -> bool:
            with_two = (*cells[:free], 2, *cells[free + 1 :])
            for slide in self._sliders.values():
                after, _ = slide(with_two)
                if after != with_two and self._guarded_sum(after) >= guarded:
                    return True
            return False

        return tuple(n for n, cell in enumerate(cells) if cell == EMPTY and not has_a_way_out(n))

    def points_in_two(self, way: Direction) -> int:
        """From this move and the best next one, new tile aside."""
        follow_up = max(slide(self.afterstates[way])[1] for slide in self._sliders.values())
        total = self.points[way] + follow_up
        return total if total >= _FEWEST_POINTS else 0

    def buried(self, way: Direction) -> Cells:
        """The tiles whose neighbours are all larger."""
        cells = self.afterstates[way]
        return tuple(
            cell
            for cell, around in enumerate(_neighbours(self.board.size))
            if EMPTY < cells[cell] < min(cells[other] for other in around)
        )

    def _guarded_sum(self, cells: Cells) -> int:
        chains = (_chain(cells, path, _SMALLEST_GUARDED_LINK) for path in self.paths)
        return max(sum(cells[cell] for cell in chain) for chain in chains)


def count_habits(
    choices: Iterable[tuple[Board, Direction]], mode: Mode, progress: Progress = unwatched
) -> HabitCounts:
    """How often the moves kept each habit. A move that breaks one is not judged by later ones."""
    counts = dict.fromkeys(Habit, HabitCount())
    for board, played in choices:
        if not habits_apply(board, mode):
            return {}
        progress(0)
        for habit, kept, _ in Position(board, mode).narrowings():
            counts[habit] = HabitCount(counts[habit].kept + (played in kept), counts[habit].of + 1)
            if played not in kept:
                break
    return counts


def _chain(cells: Cells, path: Cells, smallest: int) -> Cells:
    largest = cells[path[0]]
    for length, cell in enumerate(path):
        if not smallest <= cells[cell] <= largest:
            return path[:length]
        largest = cells[cell]
    return path


@cache
def _neighbours(size: Size) -> Sequence[Iterable[int]]:
    around: list[list[int]] = [[] for _ in range(size[0] * size[1])]
    for line in (*lines(*size, Direction.LEFT), *lines(*size, Direction.UP)):
        for one, other in pairwise(line):
            around[one].append(other)
            around[other].append(one)
    return around
