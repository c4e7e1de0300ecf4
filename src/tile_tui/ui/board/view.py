"""The board widget."""

from collections.abc import Iterator
from itertools import groupby
from operator import ne

from textual.filter import ANSIToTruecolor
from textual.geometry import Offset, Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from tile_tui.engine.state import State
from tile_tui.game.wording import SYMBOL_SETS
from tile_tui.ui.board.animation import FRAME_SECONDS, Frame, at_rest, frames
from tile_tui.ui.board.canvas import Printer, Row
from tile_tui.ui.board.geometry import fit
from tile_tui.ui.board.painter import Marks, Painter
from tile_tui.ui.board.palette import BOARD_CLASSES, Palette
from tile_tui.ui.terminal.abilities import Abilities, Depth


class BoardView(Widget):
    """Draws a state as large as fits, centred. The symbol set is a CSS class on it."""

    COMPONENT_CLASSES = BOARD_CLASSES

    state: var[State] = var(None, init=False)  # type: ignore[arg-type]
    symbols = var("numeric", init=False)
    marks = var(Marks(), init=False)

    def __init__(self, state: State, symbols: str, abilities: Abilities) -> None:
        super().__init__(classes=symbols)
        self.set_reactive(BoardView.state, state)
        self.set_reactive(BoardView.symbols, symbols)
        self.auto_links = False
        self._abilities = abilities
        self._frame = at_rest(state)
        self._coming: Iterator[Frame] = iter(())
        self._advance_due = False
        self._timer: Timer | None = None
        self._painter: Painter | None = None
        self._printer: Printer
        self._painted_size = Size()
        self._rows: list[Row] = []

    def slide(self, before: State | None, after: State) -> None:
        """Animate a move, if there is a `before`. One that is still running then ends at once."""
        self.state = after
        if before:
            self._play(frames(before, after))

    def cell_at(self, screen_offset: Offset) -> int | None:
        offset = screen_offset - self.content_region.offset
        return self._painter.cell_at(offset) if self._painter else None

    def watch_state(self, old: State, new: State) -> None:
        if old.board.size != new.board.size:
            self._frame = at_rest(new)
            self._repaint()
        self._play(iter([at_rest(new)]))

    def watch_symbols(self, symbols: str) -> None:
        self.update_classes({name: name == symbols for name in SYMBOL_SETS})
        self._repaint()

    def watch_marks(self) -> None:
        if not self._advance_due:
            self._draw()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._repaint()

    def render_lines(self, crop: Region) -> list[Strip]:
        size = self.size
        if self._painter is None or self._painted_size != size:
            self._prepare(size)
        if self._painter is None or any(self.styles.gutter):
            return super().render_lines(crop)
        # With no border to add, Textual's styling pass would only double the cost of a frame.
        strips = [self.render_line(y) for y in crop.line_range]
        return strips if crop.width == size.width else [s.crop(*crop.column_span) for s in strips]

    def render_line(self, y: int) -> Strip:
        # While the window shrinks, Textual can still ask for rows of the size before.
        if self._painter is None or y >= len(self._rows):
            return Strip.blank(self.size.width, self.rich_style)
        return self._printer.strip(self._rows[y])

    def _prepare(self, size: Size) -> None:
        self._painted_size, self._painter = size, None
        blocks = self._abilities.unicode
        if geometry := fit(*size, self.state.board.size, half_rows=blocks):
            palette = Palette(self, limited=self._abilities.depth is Depth.PALETTE)
            self._painter = Painter(size, geometry, palette, self.symbols, blocks=blocks)
            # One of Textual's filters only turns the terminal's own colours into RGB.
            filters = self.get_line_filters()
            if not palette.has_ansi_colours:
                filters = [one for one in filters if not isinstance(one, ANSIToTruecolor)]
            self._printer = Printer(palette, filters)
            self._rows = self._painter.rows(self._frame, self.marks)

    def _repaint(self) -> None:
        self._painter = None
        self.refresh()

    def _play(self, frames: Iterator[Frame]) -> None:
        self._coming = frames
        # Keys that arrive together share one drawing, of the last move.
        if not self._advance_due:
            self._advance_due = True
            self.call_next(self._start)

    def _start(self) -> None:
        self._advance_due = False
        self._stop_timer()
        self._timer = self.set_interval(FRAME_SECONDS, self._advance)
        self._advance()

    def _advance(self) -> None:
        if (frame := next(self._coming, None)) is None:
            self._stop_timer()
        else:
            self._frame = frame
            self._draw()

    def _stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.stop()
            self._timer = None

    def _draw(self) -> None:
        if self._painter is None:
            return
        old, self._rows = self._rows, self._painter.rows(self._frame, self.marks)
        width, top, regions = self._painted_size.width, 0, []
        for changed, rows in groupby(map(ne, old, self._rows)):
            height = len(list(rows))
            if changed:
                regions.append(Region(0, top, width, height))
            top += height
        if regions:
            self.refresh(*regions)
