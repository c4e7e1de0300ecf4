"""What is exactly true of one move, by the engine's own rules."""

from functools import cached_property

from tile_tui.engine import Board, Direction
from tile_tui.engine.board import journeys
from tile_tui.engine.cells import EMPTY, Cells, Journey, Size
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import settle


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
