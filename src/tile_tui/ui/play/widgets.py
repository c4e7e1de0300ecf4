"""The figures and the undo stack beside the game. Their values are bound to the screen's."""

from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from tile_tui.game.game import UndoRow
from tile_tui.game.wording import fitted, short_name
from tile_tui.ui.board.font import in_blocks
from tile_tui.ui.board.palette import CELL_CLASSES, TILE_CLASSES
from tile_tui.ui.widgets.card import spread
from tile_tui.ui.widgets.keymap import ARROWS


class Figure(NamedTuple):
    title: str = ""
    value: int | str = 0
    """A number, or a tile's label."""
    note: str = ""
    leads: bool = False
    """The figure that the game ranks by has block lettering, if its frame is tall enough."""


class Score(Widget):
    """A figure in a frame. None hides it."""

    figure = reactive[Figure | None](Figure())

    def __init__(self, name: str, *, blocks: bool) -> None:
        super().__init__(id=name)
        self._blocks = blocks

    def watch_figure(self, old: Figure | None, new: Figure | None) -> None:
        self.display = new is not None
        if new and not (old and (old.title, old.note) == (new.title, new.note)):
            self.border_title, self.border_subtitle = new.title, new.note or None

    def render(self) -> Content:
        figure, width = self.figure or Figure(), self.size.width
        value = figure.value
        lettered = self._blocks and figure.leads and in_blocks(str(value), *self.size)
        lines = lettered or [fitted(value, width) if isinstance(value, int) else value]
        return Content("\n".join(line.rjust(width) for line in lines))


class UndoStack(Widget):
    """The positions that undo and redo can reach, latest first, each with its move."""

    COMPONENT_CLASSES = {"turn", "current", "undone", "doubler", "halver", *TILE_CLASSES.values()}
    undo_rows = reactive[tuple[UndoRow, ...]](())
    turn = reactive(0)
    symbols = reactive("numeric")
    levels = reactive(0)

    @dataclass
    class Chosen(Message):
        turn: int

    def watch_levels(self, levels: int) -> None:
        self.border_title, self.border_subtitle = "Undo", f"up to {levels}" if levels else "off"

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and (row := self._rows_by_line().get(offset.y)):
            self.post_message(self.Chosen(row.turn))

    def render(self) -> Content:
        rows = self._rows_by_line()
        lines = (self._draw(rows[y]) if y in rows else Content() for y in range(self.size.height))
        return Content("\n").join(lines)

    def _rows_by_line(self) -> dict[int, UndoRow]:
        """The row on each line. In a low window, they begin just above the current one."""
        spacing = 2 if self.size.height >= 21 else 1
        later = sum(row.turn > self.turn for row in self.undo_rows)
        shown = self.undo_rows[max(min(later + 2, len(self.undo_rows)) - self.size.height, 0) :]
        return {spacing * (number + 1) - 1: row for number, row in enumerate(shown)}

    def _draw(self, row: UndoRow) -> Content:
        def styled(text: str, name: str) -> Content:
            name = "undone" if row.turn > self.turn else name
            return Content.styled(text, self.get_visual_style(name))

        own = "current" if row.turn == self.turn else "turn"
        digits = len(str(self.undo_rows[0].turn))
        move = ARROWS[row.direction] if row.direction else "start"
        left = styled(f"{'›' if own == 'current' else ' '} {row.turn:>{digits}} {move}", own)
        points = styled(f"+{fitted(row.points, 6)}" if row.points else "", own)
        passages = [
            styled(f"{short_name(one.before, self.symbols)} {one.signs}", CELL_CLASSES[one.gate])
            for one in row.passages
        ]
        for number, passage in enumerate(passages):
            # What a gate did matters more than the points, which `spread` drops if it must.
            if number and len(left) + len(passage) + len(", , …") > self.size.width:
                left = Content.assemble(left, styled(", …", own))
                break
            left = Content.assemble(left, styled(", " if number else " ", own), passage)
        for tile in row.made:
            name = TILE_CLASSES[min(tile, max(TILE_CLASSES))]
            chip = styled(f" {short_name(tile, self.symbols)} ", name)
            if len(left) + len(chip) + len(points) + 1 < self.size.width:
                left = Content.assemble(left, " ", chip)
        return spread(left, points, self.size.width)
