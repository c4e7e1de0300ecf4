"""The layout of a board beside a panel. In a small window, a short text replaces the panel."""

import re
from collections.abc import Sequence
from textwrap import wrap

from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State, settle
from tile_tui.ui.board.geometry import fit, least_space, too_small
from tile_tui.ui.board.view import BoardView
from tile_tui.ui.terminal.abilities import Abilities
from tile_tui.ui.widgets.card import Caption, Card, CardText

_MARGIN, _GAP = 1, 2
_NARROWEST_PANEL, _WIDEST_PANEL, _LOWEST_PANEL = 27, 48, 17
_ROOMY_PANEL = Size(34, 28)
_SUMMARY_LINES = 6
_BORDERS, _OVERLAY = 2, Size(42, 17)
# Tiles this tall have block lettering. The game screen hides its panel to keep that.
_LETTERED_TILE, _SMALLEST_TILE_BESIDE = 9, 4


class Group(Widget):
    """Holds other widgets. Textual's own containers take longer to import and to style."""

    _blank: tuple[Region, list[Strip]] | None = None

    def render(self) -> Content:
        return Content()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._blank = None

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual asks for these behind every frame of the board, and they are always the same."""
        if self.border_title or self._blank is None or self._blank[0] != crop:
            self._blank = crop, super().render_lines(crop)
        return self._blank[1]


class Overlay(Card):
    """The card of a win, over the middle of the board."""

    text = reactive[CardText | None](None)


class Summary(Caption):
    """It shows as many whole sentences as fit, since part of one can say the opposite."""

    def render(self) -> Content:
        width, height = max(self.size.width, 1), self.size.height
        sentences = re.split(r"(?<=[.?!]) ", self.text)
        while len(sentences) > 1 and len(wrap(" ".join(sentences), width)) > height:
            sentences.pop()
        return Content(
            "\n".join(wrap(" ".join(sentences), width, max_lines=height, placeholder="…"))
        )


class Stage(Group):
    def __init__(self, board: BoardView, panel: list[Widget], *, half_rows: bool) -> None:
        self.board, self.panel = board, Group(*panel, id="panel")
        self.summary, self._too_small = Summary(id="summary"), Caption(id="too-small")
        self._half_rows = half_rows
        self._arranged: object = None
        self.panel_size = Size(0, 0)
        self.overlay, self._frame = (overlay := Overlay()), Group(board, overlay, id="board")
        super().__init__(self.summary, self._frame, self.panel, self._too_small)

    @property
    def is_roomy(self) -> bool:
        return self.panel.has_class("roomy")

    def arrange_for(self, space: Size, *, needs_panel: bool) -> None:
        """Lay out in `space`, the part of the window that the bars leave."""
        size = self.board.state.board.size
        if self._arranged == (space, size, needs_panel):
            return
        self._arranged = space, size, needs_panel
        width = space.width - 2 * _MARGIN - _GAP
        least = max(_NARROWEST_PANEL, width * 2 // 7)
        alone = fit(space.width, space.height - 1, size, half_rows=self._half_rows)
        if needs_panel:
            below_text = space.height - _SUMMARY_LINES
            alone = fit(space.width, below_text, size, half_rows=self._half_rows) or alone
        beside = fit(width - least, space.height, size, half_rows=self._half_rows)
        if alone and beside and not needs_panel:
            wanted = (
                _LETTERED_TILE if alone.tile_height >= _LETTERED_TILE else _SMALLEST_TILE_BESIDE
            )
            beside = beside if beside.tile_height >= min(wanted, alone.tile_height) else None
        if space.height < _LOWEST_PANEL:
            beside = None
        geometry = beside or alone
        self.panel.display = beside is not None
        self.board.display = self._frame.display = geometry is not None
        self.summary.display = geometry is not None and beside is None
        self._too_small.display = geometry is None
        if geometry is None:
            self._too_small.text = too_small(size, bars=2)
            return
        self.summary.styles.height = clamp(space.height - geometry.lines, 1, _SUMMARY_LINES)
        height = max(geometry.lines, min(space.height, 21)) if beside else geometry.lines
        panel_width = clamp(width - geometry.width, least, _WIDEST_PANEL)
        self._frame.styles.width, self._frame.styles.height = geometry.width, height
        self.panel_size = Size(panel_width + _GAP, height)
        self.panel.styles.width, self.panel.styles.height = self.panel_size
        self.overlay.visible = geometry.width >= _OVERLAY.width and height >= _OVERLAY.height
        self.panel.set_class(
            panel_width >= _ROOMY_PANEL.width and height >= _ROOMY_PANEL.height, "roomy"
        )
        # An odd spare line goes above the board, since the banner's line is below it.
        self.styles.padding = (int(beside is not None and height < space.height), 0, 0, 0)


class Results(Group):
    """Two small boards for a large window, each showing where one move leads."""

    def __init__(self, abilities: Abilities) -> None:
        blank = State(Board(2, 2, (0, 0, 0, 0)))
        self._boards = [BoardView(blank, "numeric", abilities) for _ in range(2)]
        self._frames = [Group(board, classes="card") for board in self._boards]
        super().__init__(*self._frames)
        self.clear()

    def clear(self) -> None:
        self._count = 0
        self._reveal()

    def show_for(self, board: Board, mode: Mode, ways: Sequence[Direction], symbols: str) -> None:
        for frame, view, way in zip(self._frames, self._boards, ways, strict=False):
            frame.border_title = Content(f"After {way.value}")
            cells = settle(mode, board.slide(way).board.cells)
            view.state, view.symbols = State(Board(*board.size, cells)), symbols
        self._count = len(ways)
        self._reveal()

    def on_resize(self) -> None:
        self._reveal()

    def _reveal(self) -> None:
        columns, lines = least_space(self._boards[0].state.board.size)
        fits = columns + _BORDERS <= self.size.width and lines + _BORDERS <= self.size.height // 2
        for number, frame in enumerate(self._frames):
            frame.visible = fits and number < self._count
