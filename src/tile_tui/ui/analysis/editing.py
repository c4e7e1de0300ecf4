"""The analysis board's cursor: typing a position in reading order, and placing new tiles."""

from tile_tui.engine import Direction
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.state import Spawn
from tile_tui.lessons.analysis import Analysis

_STEPS = {
    Direction.LEFT: (0, -1),
    Direction.RIGHT: (0, 1),
    Direction.UP: (-1, 0),
    Direction.DOWN: (1, 0),
}
_PLACING_KEYS = "1234567890"


class Editor:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.cursor = 0
        self.editing = False
        self._typed: str | None = None
        """The keys of the cell before the cursor, while the next one may still add to them."""

    @property
    def has_cursor(self) -> bool:
        return self.editing or self._analysis.placing

    @property
    def placing_keys(self) -> dict[int, str]:
        """While a new tile is to be placed, the key for each free cell."""
        free = self._analysis.free_cells if self._analysis.placing else []
        return dict(zip(free, _PLACING_KEYS, strict=False))

    def go_to(self, cell: int) -> None:
        self.cursor, self._typed = min(cell, len(self._analysis.board.cells) - 1), None

    def step(self, way: Direction) -> None:
        (rows, columns), (down, across) = self._analysis.board.size, _STEPS[way]
        row, column = divmod(self.cursor, columns)
        self.go_to((row + down) % rows * columns + (column + across) % columns)

    def slid(self) -> None:
        """A new tile is to be placed. With one free cell, that takes no key at all."""
        first, *others = self._analysis.free_cells
        self.go_to(first)
        if not others:
            self.place(first)

    def place(self, cell: int, value: int = 2) -> None:
        self.go_to(cell)
        self._analysis.place(Spawn(cell, value))

    def type(self, key: str) -> None:
        """A digit adds to the tile before the cursor if it can, and otherwise begins the next."""
        analysis = self._analysis
        if analysis.placing:
            if cells := [cell for cell, own in self.placing_keys.items() if own == key]:
                self.place(cells[0])
        elif self._typed and (tile := analysis.tile_beginning(self._typed + key)):
            analysis.set((self.cursor - 1) % len(analysis.board.cells), tile, amend=True)
            self._typed += key
        elif key in "0." or analysis.tile_beginning(key):
            self.write(analysis.tile_beginning(key) or EMPTY, key)

    def separate(self, *, empties: bool) -> None:
        """Space ends a tile, or else leaves a cell empty. So a position can be typed as written."""
        if self._analysis.placing:
            self.place(self.cursor)
        elif self._typed is None and empties:
            self.write(EMPTY, "")
        self._typed = None

    def write(self, value: int, keys: str = "") -> None:
        analysis, self.editing = self._analysis, True
        analysis.set(self.cursor, value)
        self.cursor, self._typed = (self.cursor + 1) % len(analysis.board.cells), keys

    def erase(self, *, backwards: bool) -> None:
        if backwards and self.editing:
            self.go_to((self.cursor - 1) % len(self._analysis.board.cells))
        self._change(EMPTY)

    def scale(self, *, up: bool) -> None:
        analysis, move = self._analysis, self._analysis.state.last_move
        if analysis.placing:
            self.place(self.cursor, 4 if up else 2)
        elif move and analysis.just_placed and not self.editing:
            analysis.amend_move(Spawn(move.tile.cell, 4 if up else 2), move.gate)
        else:
            self._change(analysis.scaled(self.cursor, up=up))

    def _change(self, value: int) -> None:
        if not self._analysis.placing:
            self.editing, self._typed = True, None
            self._analysis.set(self.cursor, value)
