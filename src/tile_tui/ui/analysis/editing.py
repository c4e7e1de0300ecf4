"""The analysis board's cursor, and typing a position."""

from contextlib import suppress

from tile_tui.engine import Board, Direction, PositionError
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.notation import parse_cell, parse_exponent
from tile_tui.engine.pasted import split_grid
from tile_tui.game.positions import remarks_on
from tile_tui.training.analysis import Analysis

_OFFSETS = {
    Direction.LEFT: (0, -1),
    Direction.RIGHT: (0, 1),
    Direction.UP: (-1, 0),
    Direction.DOWN: (1, 0),
}
_SEPARATORS = (" ", ",", "|", ";")


class Editor:
    def __init__(self, analysis: Analysis, *, exponents: bool) -> None:
        self._analysis, self.exponents = analysis, exponents
        self.cursor = 0
        self.editing = False
        self.text = ""
        """What has been typed since the cursor was last moved."""
        self.problem = ""
        self._first_cell = self._length_before_text = 0

    @property
    def typed_board(self) -> Board | None:
        """The board that pasting the typed text would give."""
        with suppress(PositionError):
            return Board.parse(self.text, exponents=self.exponents)
        return None

    def go_to(self, cell: int) -> None:
        self.cursor = min(cell, len(self._analysis.board.cells) - 1)
        self.text = self.problem = ""

    def move_cursor(self, way: Direction) -> None:
        (rows, columns), (down, across) = self._analysis.board.size, _OFFSETS[way]
        row, column = divmod(self.cursor, columns)
        self.go_to((row + down) % rows * columns + (column + across) % columns)

    def type(self, character: str) -> None:
        if self.text or not character.isspace():
            if not self.text:
                self._first_cell, self._length_before_text = (
                    self.cursor,
                    self._analysis.history_length,
                )
            self.editing = True
            self._show_text(self.text + character)

    def backspace(self) -> None:
        if self.text:
            self._show_text(self.text[:-1])
        else:
            self.erase()

    def erase(self) -> None:
        self._change(EMPTY)

    def scale(self, *, up: bool) -> None:
        self._change(self._analysis.scaled(self.cursor, up=up))

    def _show_text(self, text: str) -> None:
        """Read all of the text again, so that one undo takes all of it back."""
        analysis = self._analysis
        analysis.undo_to(self._length_before_text)
        self.text, self.problem, self.cursor = text, "", self._first_cell
        board = self.typed_board
        if board and board.size == analysis.board.size:
            analysis.load(board)
        elif values := self._typed_cells():
            analysis.set_cells(values)
        if text.endswith(_SEPARATORS) or board:
            remarks = remarks_on(text, analysis.board, analysis.mode, "press ^ and type them again")
            self.problem = self.problem or " ".join(f"{remark}." for remark in remarks)

    def _typed_cells(self) -> dict[int, int]:
        """Read an incomplete position into the cells from the cursor on, and move the cursor."""
        board, parse = self._analysis.board, parse_exponent if self.exponents else parse_cell
        words: dict[int, str] = {}
        row_start = self._first_cell
        try:
            rows = split_grid(self.text)
        except PositionError:  # An unfinished table has blank edges.
            rows = split_grid(self.text.replace(",", " ").replace(";", "|"))
        for row in rows:
            words.update(enumerate(row, row_start))
            row_start = (row_start // board.columns + 1) * board.columns
        last, is_finished = max(words, default=self.cursor), self.text.endswith(_SEPARATORS)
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
        self.editing = True
        self.go_to(self.cursor)
        self._analysis.set_cells({self.cursor: value})
