"""The habits, and the exact facts about a move that they use. docs/course.md defines them."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from tile_tui.coach.lessons import FIVE_HABITS, GATE_HABITS, Habit, HabitCounts, Tally
from tile_tui.coach.profiles import is_plain
from tile_tui.engine import Board, Direction
from tile_tui.engine.board import lines, slider, sliders, tile_paths
from tile_tui.engine.cells import EMPTY, Cells, Size, TilePath
from tile_tui.engine.mirrors import mirrors_of, path_of
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import settle
from tile_tui.progress import Progress, unwatched

SMALLEST_TILE = 8
"""Smaller tiles count neither in the chain nor as a pair."""
WORTH_A_CORNER = 32
"""While the largest tile is smaller, nothing is said about its corner."""
_SMALLEST_GATED_TILE = 16
CHAIN_PATHS = [path_of(mirror, (4, 4))[:8] for mirror in mirrors_of(Board(4, 4, (EMPTY,) * 16))]
"""From each corner, along either wall, and back along the next line."""

Directions = tuple[Direction, ...]


def habits_for(board: Board, mode: Mode) -> tuple[Habit, ...]:
    """The habits that apply, in order of priority."""
    if board.size == (4, 4) and mode.has_gates:
        return GATE_HABITS
    return FIVE_HABITS if board.size == (4, 4) and is_plain(board, mode) else (Habit.SAFE,)


def habits_apply(board: Board, mode: Mode) -> bool:
    """Whether there are habits for this board besides `safe`, which applies to every board."""
    return len(habits_for(board, mode)) > 1


def has_chain(board: Board, mode: Mode) -> bool:
    return Habit.CHAIN in habits_for(board, mode)


def holds_corner(board: Board) -> bool:
    last = len(board.cells) - 1
    corners = (0, board.columns - 1, last - board.columns + 1, last)
    return any(board.cells[corner] == board.best_tile for corner in corners)


def chain_of(cells: Cells) -> Cells:
    """The cells of a 4x4 board's chain, from its corner."""
    largest, best_sum = max(cells), 0
    best_chain: Cells = ()
    for path in CHAIN_PATHS:
        if cells[path[0]] != largest:
            continue
        previous, length, total = largest, 0, 0
        for cell in path:
            if not SMALLEST_TILE <= cells[cell] <= previous:
                break
            previous, length, total = cells[cell], length + 1, total + cells[cell]
        if total > best_sum:
            best_chain, best_sum = path[:length], total
    return best_chain


def chain_sum(cells: Cells) -> int:
    return sum(cells[cell] for cell in chain_of(cells))


class Pair(NamedTuple):
    """Two equal tiles that join."""

    tile: int
    cells: Cells
    """Where the two were before the move."""


class Afterstate:
    """The board just after a slide, before anything new appears."""

    def __init__(self, before: Board, direction: Direction, mode: Mode) -> None:
        self.before, self.direction, self.mode = before, direction, mode
        self.name, self.title = direction.value, direction.value.capitalize()
        self.cells = settle(mode, slider(*before.size, direction)(before.cells)[0])

    @cached_property
    def board(self) -> Board:
        return Board(*self.before.size, self.cells)

    @cached_property
    def tile_paths(self) -> list[TilePath]:
        return tile_paths(self.before, self.direction)

    def origins(self, *cells: int) -> Cells:
        """Where the tiles now on these cells came from."""
        return tuple(sorted(path.start for path in self.tile_paths if path.end in cells))

    def destinations(self, *cells: int) -> Cells:
        return tuple(path.end for path in self.tile_paths if path.start in cells)

    @cached_property
    def risk(self) -> float:
        """The chance that the new tile ends the game, for which it must fill the last free cell."""
        if self.cells.count(EMPTY) != 1 or min(self.cells) < EMPTY:
            return 0.0
        percents = {2: 100 - self.mode.four_percent, 4: self.mode.four_percent}
        fatal = (
            percent
            for tile, percent in percents.items()
            if Board(*self.before.size, tuple(cell or tile for cell in self.cells)).is_stuck
        )
        return sum(fatal) / 100

    @cached_property
    def halved(self) -> TilePath | None:
        """The largest tile that a gate reduces, if that tile is a large one."""
        return self._largest(p for p in self._gated if p.gates[-1][1] < p.value)

    @property
    def doubled(self) -> TilePath | None:
        return self._largest(p for p in self._gated if p.gates[-1][1] > p.value)

    @property
    def _gated(self) -> list[TilePath]:
        has_gates = min(self.before.cells) < EMPTY
        return [path for path in self.tile_paths if path.gates] if has_gates else []

    def _largest(self, paths: Iterable[TilePath]) -> TilePath | None:
        least = max(_SMALLEST_GATED_TILE, self.before.best_tile // 8)
        large = (path for path in paths if path.value >= least)
        return max(large, key=lambda path: path.value, default=None)

    @property
    def traps(self) -> Cells:
        """The free cells on which a new 2 would leave no move that keeps the chain's sum."""
        cells, needed = self.cells, chain_sum(self.cells)

        def has_a_way_out(free: int) -> bool:
            with_two = (*cells[:free], 2, *cells[free + 1 :])
            slid = (slide(with_two)[0] for slide in sliders(4, 4).values())
            return any(after != with_two and chain_sum(after) >= needed for after in slid)

        return tuple(n for n, cell in enumerate(cells) if cell == EMPTY and not has_a_way_out(n))

    @property
    def joined(self) -> list[Pair]:
        """The pairs that the move joins, largest first."""
        ends = [path.end for path in self.tile_paths if path.merges]
        return sorted((Pair(self.cells[end] // 2, self.origins(end)) for end in ends), reverse=True)

    @property
    def lined_up(self) -> list[Pair]:
        """The pairs that one more slide would join, largest first."""
        return [Pair(tile, self.origins(*cells)) for tile, cells in _pairs_in(self.board)]

    @property
    def largest_pair(self) -> int:
        """The tile of the largest pair that the move joins or lines up, or 0 if none counts."""
        size, along = self.before.size, lines(*self.before.size, self.direction)
        joined = _largest_pair(self.before.cells, along)
        tile = max(joined, _largest_pair(self.cells, rows_and_columns(size)))
        return tile if tile >= SMALLEST_TILE else 0

    @property
    def buried(self) -> Cells:
        """The cells of the tiles whose neighbours are all larger."""
        return tuple(
            cell
            for cell, around in enumerate(_neighbours(self.before.size))
            if EMPTY < self.cells[cell] < min(self.cells[other] for other in around)
        )

    @property
    def free_cells(self) -> int:
        """A gate's cell counts, since a tile can enter it."""
        return sum(cell <= EMPTY for cell in self.cells)

    @cached_property
    def pairs_for_room(self) -> list[Cells]:
        """The cells of each two equal tiles with no other tile between them."""
        cells = self.cells
        tiles = (
            [n for n in line if cells[n] > EMPTY] for line in rows_and_columns(self.before.size)
        )
        return [
            pair for line in tiles for pair in pairwise(line) if cells[pair[0]] == cells[pair[1]]
        ]

    @property
    def is_jammed(self) -> bool:
        """Whether the move leaves one free cell and no pair."""
        return self.cells.count(EMPTY) == 1 and not _pairs_in(self.board)

    @property
    def frees_corner(self) -> bool:
        """Whether one more slide would put the largest tile in a corner."""
        return any(holds_corner(self.board.slide(way).board) for way in Direction)

    def merit(self, habit: Habit) -> float:
        """A higher figure means that the move keeps the habit better."""
        match habit:
            case Habit.SAFE:
                return -self.risk
            case Habit.CHAIN:
                return chain_sum(self.cells)
            case Habit.ESCAPE:
                return -len(self.traps) / self.cells.count(EMPTY)
            case Habit.MERGE:
                return self.largest_pair
            case Habit.BURY:
                return -len(self.buried)
            case Habit.GROW:
                return max(self.cells).bit_length()
            case Habit.ROOM:
                return self.free_cells + len(self.pairs_for_room)


class Preference(NamedTuple):
    """A habit that preferred some of the remaining moves to the others."""

    habit: Habit
    kept: Directions
    dropped: Directions


class Position:
    """A board's legal moves, as some or all of the habits see them."""

    def __init__(self, board: Board, mode: Mode, habits: Collection[Habit] = tuple(Habit)) -> None:
        self.habits = [habit for habit in habits_for(board, mode) if habit in habits]
        self.moves = {way: Afterstate(board, way, mode) for way in board.legal_moves}

    def preferences(self) -> Iterator[Preference]:
        """Each habit in turn narrows the moves that the one before it left."""
        ways = tuple(self.moves)
        for habit in self.habits:
            if len(ways) < 2:
                return
            merits = {way: self.moves[way].merit(habit) for way in ways}
            kept = tuple(way for way in ways if merits[way] == max(merits.values()))
            if kept != ways:
                yield Preference(habit, kept, tuple(way for way in ways if way not in kept))
                ways = kept

    def keeping(self) -> Directions:
        """The moves that keep all of the habits."""
        steps = list(self.preferences())
        return steps[-1].kept if steps else tuple(self.moves)

    def broken_by(self, way: Direction) -> Preference | None:
        return next((step for step in self.preferences() if way in step.dropped), None)


def habit_for(good: Afterstate, bad: Afterstate, habits: Iterable[Habit]) -> Habit | None:
    """The first habit that tells two moves apart, if it prefers the good one."""
    for habit in habits:
        if lead := good.merit(habit) - bad.merit(habit):
            return habit if lead > 0 else None
    return None


def count_habits(
    choices: Iterable[tuple[Board, Direction]], mode: Mode, progress: Progress = unwatched
) -> HabitCounts:
    """How often the moves kept each habit. A move that breaks one is not judged by later ones."""
    counts: dict[Habit, Tally] = {}
    for board, played in choices:
        if not habits_apply(board, mode):
            return {}
        counts = counts or dict.fromkeys(habits_for(board, mode), Tally())
        progress(0)
        for habit, kept, _ in Position(board, mode).preferences():
            counts[habit] = Tally(counts[habit].kept + (played in kept), counts[habit].of + 1)
            if played not in kept:
                break
    return counts


def _pairs_in(board: Board) -> list[Pair]:
    """Equal tiles with no other tile between them, largest first. No tile is in two pairs."""
    cells, pairs, used = board.cells, [], set[int]()
    for line in rows_and_columns(board.size):
        for one, other in pairwise(cell for cell in line if cells[cell] != EMPTY):
            if cells[one] == cells[other] > EMPTY and used.isdisjoint((one, other)):
                pairs.append(Pair(cells[one], (one, other)))
                used.update((one, other))
    return sorted(pairs, reverse=True)


def _largest_pair(cells: Cells, along: Iterable[Cells]) -> int:
    closed_up = ([cells[cell] for cell in line if cells[cell]] for line in along)
    return max((a for tiles in closed_up for a, b in pairwise(tiles) if a == b), default=0)


def rows_and_columns(size: Size) -> tuple[Cells, ...]:
    return lines(*size, Direction.LEFT) + lines(*size, Direction.UP)


@cache
def _neighbours(size: Size) -> list[list[int]]:
    around: list[list[int]] = [[] for _ in range(size[0] * size[1])]
    for line in rows_and_columns(size):
        for one, other in pairwise(line):
            around[one].append(other)
            around[other].append(one)
    return around
