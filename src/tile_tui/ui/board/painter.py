"""Painting a frame of the board onto a canvas."""

from textual.geometry import Size

from tile_tui.engine import Direction
from tile_tui.engine.cells import EMPTY
from tile_tui.ui.board.canvas import Canvas, Row, Text
from tile_tui.ui.board.geometry import Geometry
from tile_tui.ui.board.motion import Frame, Piece
from tile_tui.ui.board.palette import Palette
from tile_tui.ui.board.sprites import Sprites

_POINTERS = {Direction.UP: "▲", Direction.DOWN: "▼", Direction.LEFT: "◀", Direction.RIGHT: "▶"}


class Painter:
    """Good for one geometry, palette and symbol set; the board makes a new one when they change."""

    def __init__(
        self, space: Size, geometry: Geometry, palette: Palette, symbols: str, *, blocks: bool
    ) -> None:
        self._geometry = geometry
        self._palette = palette
        self._blocks = blocks
        self._sprites = Sprites(
            palette, symbols, geometry.tile_width, geometry.tile_height, blocks=blocks
        )
        self._left = (space.width - geometry.width) // 2
        self._top = (space.height - geometry.lines) // 2 * 2
        self._tray = Canvas(space.width, 2 * space.height, palette.page)
        self._tray.fill(self._left, self._top, geometry.width, geometry.height, palette.tray)
        for row in range(geometry.rows):
            for column in range(geometry.columns):
                self._place(self._tray, Piece(EMPTY, row, column))

    def rows(self, frame: Frame, hint: Direction | None) -> list[Row]:
        canvas = Canvas(self._tray.width, self._tray.height, self._palette.page)
        canvas.paste(self._tray, 0, 0)
        if hint:
            self._point(canvas, hint)
        for piece in frame:
            self._place(canvas, piece)
        return canvas.rows()

    def _place(self, canvas: Canvas, piece: Piece) -> None:
        geometry = self._geometry
        x, y = geometry.corner(piece.row, piece.column)
        x, y = x + self._left, y + self._top
        width, height = geometry.tile_width, geometry.tile_height
        step = 1 if self._blocks else 2
        y -= y % step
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

    def _point(self, canvas: Canvas, hint: Direction) -> None:
        """Light the wall to slide to, and put a pointer where the gaps between tiles cross."""
        geometry, palette = self._geometry, self._palette
        width, height, gap_x, gap_y = (
            geometry.width,
            geometry.height,
            geometry.gap_x,
            geometry.gap_y,
        )
        x, y, wall_width, wall_height = {
            Direction.UP: (0, 0, width, gap_y),
            Direction.DOWN: (0, height - gap_y, width, gap_y),
            Direction.LEFT: (0, 0, gap_x, height),
            Direction.RIGHT: (width - gap_x, 0, gap_x, height),
        }[hint]
        canvas.fill(self._left + x, self._top + y, wall_width, wall_height, palette.hint)
        for row in range(1, geometry.rows):
            for column in range(1, geometry.columns):
                x, y = geometry.corner(row, column)
                pointer = Text(
                    self._left + x - 1,
                    self._top + y - 1,
                    _POINTERS[hint],
                    palette.hint,
                    palette.tray,
                )
                canvas.texts.append(pointer)
