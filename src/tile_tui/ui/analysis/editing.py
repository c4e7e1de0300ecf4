"""The analysis board's cursor: typing a position, and placing new tiles."""

from contextlib import suppress

from tile_tui.engine import Board, Direction, PositionError
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.notation import parse_cell, parse_exponent, split_grid
from tile_tui.engine.state import Spawn
from tile_tui.training.analysis import Analysis

_STEPS = {
    Direction.LEFT: (0, -1),
    Direction.RIGHT: (0, 1),
    Direction.UP: (-1, 0),
    Direction.DOWN: (1, 0),
}
_DIGITS = "1234567890"


class Editor:
    def __init__(self, analysis: Analysis, *, exponents: bool) -> None:
        self._analysis, self._exponents = analysis, exponents
        self.cursor = 0
        self.editing = False
        self.text = ""
        """What has been typed since the cursor was last moved."""
        self.problem = ""
        self._first_cell = self._steps_before_text = 0

    @property
    def has_cursor(self) -> bool:
        return self.editing or self._analysis.placing

    @property
    def placing_keys(self) -> dict[int, str]:
        """The keys that put the new tile on each free cell: a digit, or else a row and a column."""
        free = self._analysis.free_cells if self._analysis.placing else []
        if len(free) <= len(_DIGITS):
            return dict(zip(free, _DIGITS, strict=False))
        columns = self._analysis.board.columns
        return {cell: f"{cell // columns + 1}{cell % columns + 1}" for cell in free}

    @property
    def typed_board(self) -> Board | None:
        """The board that pasting the typed text would give."""
        with suppress(PositionError):
            return Board.parse(self.text, exponents=self._exponents)
        return None

    def go_to(self, cell: int) -> None:
        self.cursor = min(cell, len(self._analysis.board.cells) - 1)
        self.text = self.problem = ""

    def step(self, way: Direction) -> None:
        (rows, columns), (down, across) = self._analysis.board.size, _STEPS[way]
        row, column = divmod(self.cursor, columns)
        self.go_to((row + down) % rows * columns + (column + across) % columns)

    def slid(self) -> None:
        """Start to place the new tile. With one free cell, that takes no key."""
        first, *others = self._analysis.free_cells
        self.go_to(first)
        if not others:
            self.place(first)

    def place(self, cell: int, value: int = 2) -> None:
        self.go_to(cell)
        self._analysis.place(Spawn(cell, value))

    def type(self, character: str) -> None:
        if self._analysis.placing:
            self._place_by_key(character)
        elif self.text or not character.isspace():
            if not self.text:
                self._first_cell, self._steps_before_text = self.cursor, self._analysis.step_count
            self.editing = True
            self._show_text(self.text + character)

    def backspace(self) -> None:
        if self.text and not self._analysis.placing:
            self._show_text(self.text[:-1])
        else:
            self.erase()

    def erase(self) -> None:
        self._change(EMPTY)

    def scale(self, *, up: bool) -> None:
        analysis, move = self._analysis, self._analysis.state.last_move
        if analysis.placing:
            self.place(self.cursor, 4 if up else 2)
        elif move and analysis.just_placed and not self.editing:
            analysis.amend_move(Spawn(move.tile.cell, 4 if up else 2), move.gate)
        else:
            self._change(analysis.scaled(self.cursor, up=up))

    def _place_by_key(self, character: str) -> None:
        cells = {keys: cell for cell, keys in self.placing_keys.items()}
        typed = self.text + character
        if typed in cells:
            self.place(cells[typed])
        elif character == " ":
            self.place(self.cursor)
        else:
            self.text = typed if any(keys.startswith(typed) for keys in cells) else ""

    def _show_text(self, text: str) -> None:
        """Read all of the text again, so that one undo takes all of it back."""
        analysis = self._analysis
        analysis.undo_to(self._steps_before_text)
        self.text, self.problem, self.cursor = text, "", self._first_cell
        board = self.typed_board
        if board and board.size == analysis.board.size:
            analysis.load(board)
        elif values := self._typed_cells():
            analysis.set_cells(values)

    def _typed_cells(self) -> dict[int, int]:
        """Read an incomplete position into the cells from the cursor on, and move the cursor."""
        board, parse = self._analysis.board, parse_exponent if self._exponents else parse_cell
        words: dict[int, str] = {}
        row_start = self._first_cell
        for row in split_grid(self.text):
            words.update(enumerate(row, row_start))
            row_start = (row_start // board.columns + 1) * board.columns
        last, is_finished = max(words, default=self.cursor), self.text[-1:] in (" ", ",", "|", ";")
        self.cursor = min(last + is_finished, len(board.cells) - 1)
        values = {}
        for cell, word in words.items():
            try:
                if cell < len(board.cells):
                    values[cell] = parse(word or ".")
            except PositionError as error:
                # The last word may be on its way to a tile, as 12 is to 128.
                if is_finished or cell != last:
                    self.problem = f"{error}."
        return values

    def _change(self, value: int) -> None:
        if not self._analysis.placing:
            self.editing = True
            self.go_to(self.cursor)
            self._analysis.set_cells({self.cursor: value})
