"""In a game that is tracked from elsewhere, the player says where each new tile and gate fell."""

from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.state import Move, Spawn, State, settle
from tile_tui.session.session import Session

_DIGITS = "1234567890"


class Placing:
    """A slide becomes a move, and is saved, as soon as its tile has a cell."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._asked_on: State | None = None
        self._waiting: Direction | int = EMPTY
        """The slide whose new tile has no cell yet, or else the gate that has none."""
        self._typed = ""

    @property
    def waiting(self) -> Direction | int | None:
        return self._waiting if self._asked_on is self._session.game.state else None

    @property
    def state(self) -> State:
        """What the board shows."""
        game = self._session.game
        if not isinstance(self.waiting, Direction):
            return game.state
        cells = settle(game.mode, game.board.slide(self.waiting).board.cells)
        return State(Board(*game.board.size, cells))

    @property
    def keys(self) -> dict[int, str]:
        """The keys that choose each free cell: a digit, or else a row and a column."""
        board = self.state.board
        free = [cell for cell, held in enumerate(board.cells) if held == EMPTY and self.waiting]
        if len(free) <= len(_DIGITS):
            return dict(zip(free, _DIGITS, strict=False))
        return {cell: f"{cell // board.columns + 1}{cell % board.columns + 1}" for cell in free}

    @property
    def last_move(self) -> Move | None:
        """The move whose new tile and gate can still be corrected."""
        game = self._session.game
        is_open = game.by_hand and game.state.turns > game.origin.turns and not self.waiting
        return game.state.last_move if is_open else None

    def slide(self, direction: Direction) -> None:
        if not self.waiting and direction in self._session.game.board.legal_moves:
            self._ask(direction)

    def add_gate(self, gate: int) -> None:
        if (move := self.last_move) and self._session.game.mode.has_gates:
            self._session.amend(move._replace(gate=None))
            self._ask(gate)

    def type(self, digit: str) -> None:
        cells, typed = {keys: cell for cell, keys in self.keys.items()}, self._typed + digit
        if typed in cells:
            self.place(cells[typed])
        elif self.waiting:
            self._typed = typed if any(keys.startswith(typed) for keys in cells) else ""
        elif digit in "24" and (move := self.last_move):
            self._session.amend(move._replace(tile=Spawn(move.tile.cell, int(digit))))

    def place(self, cell: int, tile: int = 2) -> None:
        waiting, move = self.waiting, self._session.game.state.last_move
        if cell not in self.keys:
            return
        if isinstance(waiting, Direction):
            self._session.place(Move(waiting, Spawn(cell, tile)))
        elif waiting and move:
            self._session.amend(move._replace(gate=Spawn(cell, waiting)))
        self.cancel()

    def cancel(self) -> bool:
        """Return whether a cell was being asked for."""
        was_waiting, self._asked_on = bool(self.waiting), None
        if was_waiting:
            self._session.changed()
        return was_waiting

    def _ask(self, waiting: Direction | int) -> None:
        self._asked_on, self._waiting, self._typed = self._session.game.state, waiting, ""
        self._session.changed()
        if len(free := list(self.keys)) == 1:
            self.place(free[0])
        elif not free:
            self.cancel()
