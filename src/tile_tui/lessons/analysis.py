"""The analysis board's position: set by hand or played on, with a way back. It is never stored."""

from tile_tui.coach.explain.facts import Outcome
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.modes import MODES, Mode
from tile_tui.engine.notation import MAX_GIVEN_TILE
from tile_tui.engine.state import State, play
from tile_tui.game.game import fresh_seed

_TYPED_TILES = [1 << exponent for exponent in range(1, 21)]


class Analysis:
    def __init__(self, board: Board, mode: Mode) -> None:
        self.state, self.mode = State(board), mode
        self._own_mode = mode
        self.placing = False
        """Whether a slide has been made, and its new tile is still to be placed."""
        self._past: list[tuple[State, Mode, bool]] = []

    @property
    def board(self) -> Board:
        return self.state.board

    def load(self, board: Board) -> None:
        gates_need_a_mode = min(board.cells) < EMPTY and not self._own_mode.has_gates
        self._go(State(board))
        self.mode = MODES["endgame"] if gates_need_a_mode else self._own_mode

    def set(self, cell: int, value: int, *, amend: bool = False) -> None:
        """With `amend`, this and the change before are one step for undo."""
        if value < EMPTY and not self.mode.has_gates:
            return
        if amend and self._past:
            self.undo()
        cells = self.board.cells
        board = Board(*self.board.size, (*cells[:cell], value, *cells[cell + 1 :]))
        self._go(State(board), placing=self.placing and value <= EMPTY)

    def scaled(self, cell: int, *, up: bool) -> int:
        """The next tile up or down from the one on a cell."""
        tile = max(self.board.cells[cell], EMPTY)
        if up:
            return min(max(2 * tile, 2), MAX_GIVEN_TILE)
        return tile // 2 if tile > 2 or self.mode.has_gates else EMPTY

    def tile_beginning(self, digits: str) -> int | None:
        """The smallest tile that starts so, so that `5` is 512 and `10` is 1024."""
        tiles = [1] * self.mode.has_gates + _TYPED_TILES
        return next((tile for tile in tiles if str(tile).startswith(digits)), None)

    def slide(self, direction: Direction, *, by_chance: bool) -> bool:
        if (after := play(self.mode, fresh_seed(), self.state, direction)) is None:
            return False
        if not by_chance:
            after = State(Outcome(self.board, direction, self.mode).board)
        self._go(after, placing=not by_chance)
        return True

    def undo(self) -> None:
        if self._past:
            self.state, self.mode, self.placing = self._past.pop()

    def _go(self, state: State, *, placing: bool = False) -> None:
        self._past.append((self.state, self.mode, self.placing))
        self.state, self.placing = state, placing
