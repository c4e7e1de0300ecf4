"""Painting a frame of the board onto a canvas: its tiles, and the marks over them."""

from itertools import pairwise
from typing import NamedTuple

from rich.style import Style
from textual.geometry import Offset, Size

from tile_tui.coach.explaining import Comparison
from tile_tui.engine import Direction
from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER
from tile_tui.game.passages import Passage
from tile_tui.game.wording import labels
from tile_tui.ui.board import font
from tile_tui.ui.board.animation import Frame, Piece
from tile_tui.ui.board.canvas import Canvas, Row, Text
from tile_tui.ui.board.geometry import Geometry
from tile_tui.ui.board.palette import Edge, Paint, Palette

# Heights in half rows. Below these, an edge or block lettering would crowd the label.
_EDGED_HEIGHT = 7
_LETTERED_HEIGHT = 9
_LARGE_HEIGHT = 14
# Where there is no room for a frame, punctuation sets the gates apart.
_BRACKETS = {DOUBLER: "[]", HALVER: "()"}
_POINTERS = {Direction.LEFT: "◀", Direction.DOWN: "▼", Direction.UP: "▲", Direction.RIGHT: "▶"}
_BOLD = Style(bold=True)
# In half rows. Between lower tiles, a word would cover their labels.
_ROOM_FOR_A_WORD = 6


class Marks(NamedTuple):
    best: Direction | None = None
    played: Direction | None = None
    cells: tuple[int, ...] = ()
    """These are highlighted."""
    path: tuple[int, ...] = ()
    """The chain's cells, which are joined by arrows."""
    cursor: int | None = None
    notes: tuple[tuple[int, str], ...] = ()
    """Free cells, each with a character to show."""
    blocked: Direction | None = None
    """A move that slid nothing."""
    passages: tuple[Passage, ...] = ()
    """They are marked once the tiles have landed."""


NO_MARKS = Marks()


def hint_marks(hint: Comparison | None) -> Marks:
    return Marks(hint.advice.best, cells=hint.why.cells) if hint else Marks()


class Sprites:
    def __init__(
        self, palette: Palette, symbols: str, width: int, height: int, *, blocks: bool, inset: bool
    ) -> None:
        self._palette = palette
        self._symbols = symbols
        self._width, self._height = width, height
        self._inset = inset
        self._side_width = 2 if height >= _LARGE_HEIGHT else 1
        self._edged = blocks and height >= _EDGED_HEIGHT
        self._lettered = blocks and height >= _LETTERED_HEIGHT
        self._drawn: dict[tuple[int, bool], Canvas] = {}

    def sprite(self, cell: int, *, marked: bool = False) -> Canvas:
        if (cell, marked) not in self._drawn:
            self._drawn[cell, marked] = self._draw(cell, self.paint(cell), marked=marked)
        return self._drawn[cell, marked]

    def paint(self, cell: int) -> Paint:
        paint = self._palette.paint(cell)
        if cell > EMPTY and paint.fill == self._palette.tray and not self._edged:
            # A tile that is only an outline would vanish without its edges.
            return paint._replace(fill=paint.ink, ink=paint.fill)
        return paint

    def _draw(self, cell: int, paint: Paint, *, marked: bool) -> Canvas:
        canvas = Canvas(self._width, self._height, paint.fill)
        if self._edged:
            for side, edge in paint.edges.items():
                self._draw_edge(canvas, side, edge)
        if cell == EMPTY:
            # Tiles one row tall have no gap between them.
            if paint.fill == self._palette.tray or self._height <= 2:
                self._write(canvas, "·", paint)
        elif not (self._lettered and self._letter(canvas, cell, paint)):
            self._write(canvas, self._text_label(cell), paint)
        if marked:
            x, middle = int(self._width >= 8), (self._height - 1) // 2
            canvas.write(middle, Text(x, "❯", paint.ink, paint.fill, paint.text_style))
        if self._inset and paint.fill != (tray := self._palette.tray):
            canvas.write(0, Text(0, "▆" * self._width, paint.fill, tray))
            canvas.write(self._height - 1, Text(0, "▂" * self._width, tray, paint.fill))
        return canvas

    def _draw_edge(self, canvas: Canvas, side: str, edge: Edge) -> None:
        width, height = self._width, self._height
        if side in ("top", "bottom"):
            line = "".join("##" if on else ".." for on in _dashes(width, edge))
            canvas.stencil([line], 0, 0 if side == "top" else height - 1, edge.colour)
        else:
            stroke = "#" * self._side_width
            lines = [stroke if on else "" for on in _dashes(height, edge)]
            canvas.stencil(lines, 0 if side == "left" else 2 * width - len(stroke), 0, edge.colour)

    def _letter(self, canvas: Canvas, cell: int, paint: Paint) -> bool:
        width = 2 * self._width
        # The whole power is clearer than its exponent, even in small text.
        choices = (label for label in labels(cell, self._symbols) if not label.startswith("^"))
        lines = next(filter(None, (self._lettering(each, cell, paint) for each in choices)), None)
        if lines:
            left, top = (width - len(lines[0])) // 2, (self._height - len(lines)) // 2
            canvas.stencil(lines, left, top, paint.ink)
        return lines is not None

    def _lettering(self, label: str, cell: int, paint: Paint) -> list[str] | None:
        width = 2 * self._width
        if cell < EMPTY:
            return font.letter(label, width // 2, max(font.HEIGHT, self._height * 4 // 7))
        least = 1 if self._height == _LETTERED_HEIGHT else 2
        if "left" in paint.edges:
            least = self._side_width + 2
        # A label takes some of its usual margin only if that makes it taller, or makes it fit.
        choices = (
            font.letter(label, width - 2 * margin, self._height * 5 // 7)
            for margin in (max(least, width // 9), least)
        )
        return max(filter(None, choices), key=len, default=None)

    def _text_label(self, cell: int) -> str:
        choices = labels(cell, self._symbols)
        if not self._edged and (brackets := _BRACKETS.get(cell)):
            return brackets[0] + choices[0] + brackets[1]
        return next((label for label in choices if len(label) < self._width), choices[-1])

    def _write(self, canvas: Canvas, label: str, paint: Paint) -> None:
        x = max((self._width - len(label) + 1) // 2, 0)
        text = Text(x, label[: self._width], paint.ink, paint.fill, paint.text_style)
        canvas.write((self._height - 1) // 2, text)


def _dashes(length: int, edge: Edge) -> list[bool]:
    """Where an edge is drawn. Dashes count in from both ends, so that the corners match."""
    return [not edge.dashed or min(n, length - 1 - n) % 2 == 0 for n in range(length)]


class Painter:
    """It serves one geometry, palette and symbol set. The board replaces it when they change."""

    def __init__(
        self, space: Size, geometry: Geometry, palette: Palette, symbols: str, *, blocks: bool
    ) -> None:
        self._geometry = geometry
        self._palette = palette
        self._blocks, self._symbols = blocks, symbols
        self._sprites = Sprites(
            palette,
            symbols,
            geometry.tile_width,
            geometry.tile_height,
            blocks=blocks,
            inset=geometry.inset,
        )
        self._left = (space.width - geometry.width) // 2
        self._top = geometry.top_in(space.height)
        self._tray = Canvas(space.width, 2 * space.height, palette.page)
        self._tray.fill(self._left, self._top, geometry.width, geometry.height, palette.tray)
        for row in range(geometry.rows):
            for column in range(geometry.columns):
                self._place(self._tray, Piece(EMPTY, row, column))

    def rows(self, frame: Frame, marks: Marks) -> list[Row]:
        canvas, has_rings = self._tray.copy(), self._palette.is_rgb and self._geometry.gap_y > 0
        highlighted = marks.cells if marks.cursor is None else (marks.cursor,)
        has_landed = any(piece.marked for piece in frame)
        passages = marks.passages[::-1] if has_landed else ()
        for cell in highlighted if has_rings else ():
            self._ring(canvas, cell)
        for piece in frame:
            self._place(canvas, piece)
        for passage in {passage.cell: passage for passage in passages}.values():
            self._tag(canvas, passage)
        for cell in () if has_rings or marks.notes else highlighted:
            self._sign(canvas, cell, frame)
        for cell, note in marks.notes:
            self._note(canvas, cell, note)
        for cell, following in pairwise(marks.path):
            is_on_a_ring = has_rings and (cell in highlighted or following in highlighted)
            self._link(canvas, cell, following, is_on_a_ring=is_on_a_ring)
        if marks.blocked:
            self._point(canvas, marks.blocked, _POINTERS[marks.blocked], self._palette.mark)
        if marks.played and marks.played is not marks.best:
            self._colour_wall(canvas, marks.played, self._palette.played)
            # Beside a better move, the two must differ without their colours.
            sign = "×" if marks.best else _POINTERS[marks.played]
            self._point(canvas, marks.played, sign, self._palette.played)
        if marks.best:
            self._colour_wall(canvas, marks.best, self._palette.hint)
            self._point(canvas, marks.best, _POINTERS[marks.best], self._palette.hint)
        return canvas.rows()

    def cell_at(self, offset: Offset) -> int | None:
        geometry = self._geometry
        column = (offset.x - self._left) // (geometry.tile_width + geometry.gap_x)
        row = (2 * offset.y - self._top) // (geometry.tile_height + geometry.gap_y)
        inside = 0 <= row < geometry.rows and 0 <= column < geometry.columns
        return row * geometry.columns + column if inside else None

    def _place(self, canvas: Canvas, piece: Piece) -> None:
        geometry = self._geometry
        x, y = geometry.corner(piece.row, piece.column)
        x, y = x + self._left, y + self._top
        width, height = geometry.tile_width, geometry.tile_height
        step = 1 if self._blocks and not geometry.inset else 2
        y -= y % step
        if piece.passed:
            rim = min(geometry.gap_y, 1) if step == 1 else 0
            colour = self._palette.gate_colour(piece.passed)
            canvas.fill(x - 1, y - rim, width + 2, height + 2 * rim, colour)
        if piece.scale != 1:
            grow_x = 1 if piece.scale > 1 else round(width * (piece.scale - 1) / 2)
            grow_y = (
                min(geometry.gap_y, 1) if piece.scale > 1 else int(height * (piece.scale - 1) / 2)
            )
            grow_y = int(grow_y / step) * step
            fill = self._sprites.paint(piece.cell).fill
            canvas.fill(x - grow_x, y - grow_y, width + 2 * grow_x, height + 2 * grow_y, fill)
        if piece.scale >= 1:
            canvas.paste(self._sprites.sprite(piece.cell, marked=piece.marked), x, y)

    def _ring(self, canvas: Canvas, cell: int) -> None:
        """Highlight a cell by filling the gaps around it."""
        geometry, row, column = self._geometry, *divmod(cell, self._geometry.columns)
        x, y = geometry.corner(row, column)
        rim = int(self._blocks)
        width, height = geometry.tile_width + 2, geometry.tile_height + 2 * rim
        canvas.fill(self._left + x - 1, self._top + y - rim, width, height, self._palette.mark)
        self._place(canvas, Piece(EMPTY, row, column))

    def _sign(self, canvas: Canvas, cell: int, frame: Frame) -> None:
        """Highlight a cell with a diamond, where a ring would not show."""
        geometry, place = self._geometry, divmod(cell, self._geometry.columns)
        held = next((piece.cell for piece in frame if (piece.row, piece.column) == place), EMPTY)
        paint, (x, y) = self._sprites.paint(held), geometry.corner(*place)
        y += (geometry.tile_height - 1) // 2
        if held:
            x += self._left + geometry.tile_width - 1
            canvas.write(y + self._top, Text(x, "◆", paint.ink, paint.fill))
        else:
            self._write(canvas, x + geometry.tile_width // 2 - 1, y, " ◆ ", self._palette.mark)

    def _tag(self, canvas: Canvas, passage: Passage) -> None:
        """Name the gates on the top edge of the tile that passed them, or where it vanished."""
        geometry, colour = self._geometry, self._palette.gate_colour(passage.gate)
        x, y = geometry.corner(*divmod(passage.cell, geometry.columns))
        text = passage.signs
        if not passage.after:
            text = f"{labels(passage.before, self._symbols)[0]} gone"
        if geometry.tile_height < _ROOM_FOR_A_WORD:
            # A lower tile has only the line of its label, so one character goes beside it.
            text, x, y = (
                text[0] if passage.after else "×",
                x + 1,
                y + (geometry.tile_height - 1) // 2,
            )
        elif len(text) + 2 <= geometry.tile_width:
            text = f" {text} "
        text = text[-geometry.tile_width :]
        x, y = self._left + x + geometry.tile_width - len(text), self._top + y
        canvas.write(y, Text(x, text, colour, self._palette.tray, _BOLD), on_top=True)

    def _note(self, canvas: Canvas, cell: int, note: str) -> None:
        geometry = self._geometry
        x, y = geometry.corner(*divmod(cell, geometry.columns))
        x, y = x + geometry.tile_width // 2 - 1, y + (geometry.tile_height - 1) // 2
        self._write(canvas, x, y, f" {note} ", self._palette.hint)

    def _link(self, canvas: Canvas, cell: int, following: int, *, is_on_a_ring: bool) -> None:
        """An arrow in the gap between two neighbours."""
        geometry, columns = self._geometry, self._geometry.columns
        way = {1: Direction.RIGHT, -1: Direction.LEFT, columns: Direction.DOWN}.get(
            following - cell, Direction.UP
        )
        x, y = geometry.corner(*divmod(max(cell, following), columns))
        if way in (Direction.LEFT, Direction.RIGHT):
            x, y = x - 1, y + (geometry.tile_height - 1) // 2
        else:
            x, y = x + geometry.tile_width // 2, y - 1
        mark, tray = self._palette.mark, self._palette.tray
        ink, fill = (tray, mark) if is_on_a_ring else (mark, tray)
        canvas.write(self._top + y, Text(self._left + x, _POINTERS[way], ink, fill))

    def _point(self, canvas: Canvas, way: Direction, sign: str, colour: int) -> None:
        """A sign on the wall that the move slides to, between the middle tiles."""
        geometry = self._geometry
        x, y = geometry.corner(geometry.rows // 2, geometry.columns // 2)
        x, y = x - 1, y - 1
        if way in (Direction.LEFT, Direction.RIGHT):
            x = 0 if way is Direction.LEFT else geometry.width - 1
        elif geometry.wall == 1:
            # A character would cut a wall of half a row, so it stands in the gap beside it.
            y = 2 if way is Direction.UP else geometry.height - 3
            text = Text(self._left + x, sign, colour, self._palette.tray, _BOLD)
            canvas.write(self._top + y, text)
            return
        else:
            y = 0 if way is Direction.UP else geometry.height - 1
        self._write(canvas, max(x, 0), y, sign, colour)

    def _colour_wall(self, canvas: Canvas, way: Direction, colour: int) -> None:
        geometry, x, y = self._geometry, self._left, self._top
        width, height = geometry.width, geometry.height
        if way in (Direction.LEFT, Direction.RIGHT):
            x, width = x + (width - geometry.gap_x) * (way is Direction.RIGHT), geometry.gap_x
        else:
            y, height = y + (height - geometry.wall) * (way is Direction.DOWN), geometry.wall
        canvas.fill(x, y, width, height, colour)

    def _write(self, canvas: Canvas, x: int, y: int, text: str, fill: int) -> None:
        y = min(max(self._top + y, 0), canvas.height - 1)
        canvas.write(y, Text(self._left + x, text, self._palette.tray, fill, _BOLD))
