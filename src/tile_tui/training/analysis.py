"""The analysis board's position. It is set by hand or played on, and each step can be undone."""

from collections.abc import Mapping

from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.mirrors import Mirror
from tile_tui.engine.modes import Mode, mode_for
from tile_tui.engine.notation import MAX_TILE
from tile_tui.engine.state import State, play
from tile_tui.game.game import fresh_seed


class Analysis:
    def __init__(self, board: Board, mode: Mode) -> None:
        self._own_mode = mode
        self._history = [(State(board), mode)]
        self._turns = 0

    @property
    def state(self) -> State:
        return self._history[-1][0]

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def mode(self) -> Mode:
        return self._history[-1][1]

    @property
    def history_length(self) -> int:
        return len(self._history)

    def load(self, board: Board) -> None:
        """Start from a new position. If it has gates, the mode changes to one with gates."""
        needs_gates = min(board.cells) < EMPTY and not self._own_mode.has_gates
        self._history.append((State(board), mode_for(board) if needs_gates else self._own_mode))

    def set_cells(self, values: Mapping[int, int]) -> None:
        changed = tuple(values.get(cell, held) for cell, held in enumerate(self.board.cells))
        self.load(Board(*self.board.size, changed))

    def scaled(self, cell: int, *, up: bool) -> int:
        """The next tile up or down from the one on a cell."""
        tile = max(self.board.cells[cell], EMPTY)
        if up:
            return min(max(2 * tile, 2), MAX_TILE)
        return tile // 2 if tile > 2 or self.mode.has_gates else EMPTY

    def slide(self, direction: Direction) -> bool:
        if after := play(self.mode, fresh_seed(), self.state, direction):
            self._history.append((after, self.mode))
        return after is not None

    def turn(self) -> None:
        """Go to the next mirror image. Eight calls show them all."""
        mirror = Mirror(flips_columns=True)
        if self._turns % 2:
            is_square = self.board.rows == self.board.columns
            mirror = Mirror(transposes=True) if is_square else Mirror(flips_rows=True)
        self._turns += 1
        self._history.append((State(mirror.board(self.board)), self.mode))

    def undo(self) -> None:
        self.undo_to(max(self.history_length - 1, 1))

    def undo_to(self, history_length: int) -> None:
        del self._history[history_length:]
