"""The picture of one tile, gate or empty cell."""

from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER
from tile_tui.game.symbols import labels
from tile_tui.ui.board import font
from tile_tui.ui.board.canvas import Canvas, Text
from tile_tui.ui.board.palette import Edge, Paint, Palette

# Heights in half rows. Below these, an edge or block lettering would crowd the label.
_EDGED_HEIGHT = 7
_LETTERED_HEIGHT = 9
_LARGE_HEIGHT = 14

# Where there is no room for a frame, punctuation sets the special cells apart.
_BRACKETS = {DOUBLER: "[]", HALVER: "()", 1: "!!"}


class Sprites:
    def __init__(
        self, palette: Palette, symbols: str, width: int, height: int, *, blocks: bool, inset: bool
    ) -> None:
        self._palette = palette
        self._symbols = symbols
        self._width, self._height = width, height
        self._inset = inset
        self._edged = blocks and height >= _EDGED_HEIGHT
        self._lettered = blocks and height >= _LETTERED_HEIGHT
        self._drawn: dict[tuple[int, bool, bool], Canvas] = {}

    def sprite(self, cell: int, *, marked: bool = False, faded: bool = False) -> Canvas:
        if (key := (cell, marked, faded)) not in self._drawn:
            paint = self._palette.faded(self.paint(cell)) if faded else self.paint(cell)
            self._drawn[key] = self._draw(cell, paint, marked=marked)
        return self._drawn[key]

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
            stroke = "##" if height >= _LARGE_HEIGHT else "#"
            lines = [stroke if on else "" for on in _dashes(height, edge)]
            canvas.stencil(lines, 0 if side == "left" else 2 * width - len(stroke), 0, edge.colour)

    def _letter(self, canvas: Canvas, cell: int, paint: Paint) -> bool:
        width = 2 * self._width
        # A gate's label keeps clear of its frame.
        margin = width // 4 if cell < EMPTY else max(2, width // 9)
        room = width - 2 * margin, max(font.HEIGHT, self._height * (4 if cell < EMPTY else 5) // 7)
        for label in labels(cell, self._symbols):
            if lines := font.letter(label, *room):
                left, top = (width - len(lines[0])) // 2, (self._height - len(lines)) // 2
                canvas.stencil(lines, left, top, paint.ink)
                return True
        return False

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
