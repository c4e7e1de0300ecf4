"""What is exactly true of one move, by the engine's own rules."""

from functools import cached_property
from itertools import pairwise

from tile_tui.engine import Board, Direction
from tile_tui.engine.board import journeys, lines
from tile_tui.engine.cells import EMPTY, Journey
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import settle


class Outcome:
    """The board just after a slide, before anything new appears."""

    def __init__(self, before: Board, direction: Direction, mode: Mode) -> None:
        self.before, self.direction, self._mode = before, direction, mode
        self.board = Board(*before.size, settle(mode, before.slide(direction).board.cells))

    @cached_property
    def journeys(self) -> list[Journey]:
        return journeys(self.before, self.direction)

    def origins(self, *cells: int) -> tuple[int, ...]:
        """Where the tiles now on these cells came from."""
        return tuple(sorted(journey.start for journey in self.journeys if journey.end in cells))

    @cached_property
    def risk(self) -> float:
        """The chance that the new tile ends the game, for which it must fill the last gap."""
        cells, four = self.board.cells, self._mode.four_percent
        if [cell for cell in cells if cell <= EMPTY] != [EMPTY]:
            return 0.0
        filled = (
            (Board(*self.board.size, tuple(cell or tile for cell in cells)), percent)
            for tile, percent in ((2, 100 - four), (4, four))
        )
        return sum(percent for board, percent in filled if board.is_stuck) / 100

    @property
    def tile_sum(self) -> int:
        return sum(cell for cell in self.board.cells if cell > EMPTY)

    @property
    def free_cells(self) -> int:
        return sum(cell <= EMPTY for cell in self.board.cells)

    @property
    def holds_corner(self) -> bool:
        return holds_corner(self.board)

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """Equal tiles side by side, each tile in one pair at most."""
        cells = self.board.cells
        found: list[tuple[int, int]] = []
        for one, other in sorted(neighbours(self.board), key=lambda pair: -cells[pair[0]]):
            taken = any(one in pair or other in pair for pair in found)
            if cells[one] == cells[other] > EMPTY and not taken:
                found.append((one, other))
        return found

    @cached_property
    def merges(self) -> dict[int, int]:
        """For each value of which two tiles merged, a cell where they did."""
        return {self.board.cells[way.end] // 2: way.end for way in self.journeys if way.merges}

    @cached_property
    def trapped(self) -> dict[int, int]:
        """For each value of a tile with only tiles four times its size around it, its cell."""
        cells = self.board.cells
        around = [float("inf")] * len(cells)
        for one, other in neighbours(self.board):
            around[one], around[other] = (
                min(around[one], cells[other]),
                min(around[other], cells[one]),
            )
        return {tile: cell for cell, tile in enumerate(cells) if EMPTY < 4 * tile <= around[cell]}

    @cached_property
    def wedges(self) -> dict[tuple[int, int, int], int]:
        """The cell of each tile between two larger ones, by their values and then its own."""
        cells = self.board.cells
        return {
            (max(cells[a], cells[c]), min(cells[a], cells[c]), cells[b]): b
            for line in _rows_and_columns(self.board)
            for a, b, c in zip(line, line[1:], line[2:], strict=False)
            if EMPTY < cells[b] < min(cells[a], cells[c])
        }

    @cached_property
    def crooked_lines(self) -> list[tuple[int, ...]]:
        """The rows and columns whose tiles both rise and fall."""
        found = []
        for line in _rows_and_columns(self.board):
            tiles = [tile for cell in line if (tile := self.board.cells[cell]) > EMPTY]
            if sorted(tiles) not in (tiles, tiles[::-1]):
                found.append(line)
        return found

    def inland(self, tile: int) -> list[int]:
        """The cells away from every wall that hold this tile."""
        rows, columns = self.board.size
        middle = (row * columns + n for row in range(1, rows - 1) for n in range(1, columns - 1))
        return [cell for cell in middle if self.board.cells[cell] == tile]

    def touching(self, larger: int, smaller: int) -> bool:
        cells = self.board.cells
        return any({cells[a], cells[b]} == {larger, smaller} for a, b in neighbours(self.board))


def holds_corner(board: Board) -> bool:
    last = len(board.cells) - 1
    corners = (0, board.columns - 1, last - board.columns + 1, last)
    return any(board.cells[corner] == board.best_tile for corner in corners)


def neighbours(board: Board) -> list[tuple[int, int]]:
    return [pair for line in _rows_and_columns(board) for pair in pairwise(line)]


def _rows_and_columns(board: Board) -> tuple[tuple[int, ...], ...]:
    return *lines(*board.size, Direction.LEFT), *lines(*board.size, Direction.UP)


def outcomes(board: Board, mode: Mode) -> dict[Direction, Outcome]:
    return {way: Outcome(board, way, mode) for way in board.legal_moves}
