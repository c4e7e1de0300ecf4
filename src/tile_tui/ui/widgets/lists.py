"""Two widgets for picking an item: a row of options, and a table with a cursor."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from tile_tui.ui.widgets.card import SELECTED
from tile_tui.ui.widgets.keybar import clickable

T = TypeVar("T")


class OptionRow(Widget, Generic[T]):
    """Its screen shifts it by key, and a click picks an option. Either way `changed` is called."""

    index = reactive(0)
    wraps = True
    note = ""
    """Shown after the options, if there is room."""

    def __init__(
        self,
        title: str,
        options: Sequence[tuple[T, str]],
        value: T,
        changed: Callable[[T], object] = lambda _: None,
        *,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self._title, self._options, self._changed = title, options, changed
        values = [option for option, _ in options]
        self.set_reactive(OptionRow.index, values.index(value) if value in values else 0)

    @property
    def value(self) -> T:
        return self._options[self.index][0]

    def offer(self, options: Sequence[tuple[T, str]], value: T) -> None:
        values = [option for option, _ in options]
        self._options, self.index = options, values.index(value) if value in values else 0
        self.refresh()

    def shift(self, by: int) -> None:
        index = self.index + by
        if self.wraps or 0 <= index < len(self._options):
            self.action_pick(index % len(self._options))

    def action_shift(self, by: int) -> None:
        self.shift(by)

    def action_pick(self, index: int) -> None:
        self.index = index
        self._changed(self.value)

    def render(self) -> Content:
        title = Content()
        if self._title:
            text = f"{'›' if self.has_focus else ' '} {self._title}"
            title = Content.styled(text, "bold $accent" if self.has_focus else "$foreground")
        options = [self._render_option(index) for index in range(len(self._options))]
        if (line := Content("").join([title, *options])).cell_length <= self.size.width:
            return line + Content.styled(f"   {self.note}", "$accent") if self.note else line
        before, after = (
            clickable(Content.styled(arrow, "$accent"), f"shift({by})")
            for arrow, by in (("‹ ", -1), (" ›", 1))
        )
        return Content("").join([title, before, options[self.index], after])

    def _render_option(self, index: int) -> Content:
        option = Content.styled(f" {self._options[index][1]} ", "$muted")
        if index == self.index and self.can_focus and not self.has_focus:
            option = option.stylize("bold underline $accent", 1, -1)
        elif index == self.index:
            option = option.stylize(SELECTED)
        return clickable(option, f"pick({index})")


class Column(NamedTuple):
    title: str
    width: int
    align: str = ">"


class Table(Widget, Generic[T]):
    """Its screen moves the cursor. Columns share spare room; one of width 0 takes it all."""

    cursor = reactive(0, init=False)

    class Moved(Message):
        pass

    class Chosen(Message):
        """A click on the row that the cursor was on already."""

    def __init__(
        self, columns: Sequence[Column], cells: Callable[[T], Sequence[object]], empty: str = ""
    ) -> None:
        super().__init__()
        self._columns, self._cells, self._empty = columns, cells, empty
        self._items: Sequence[T] = ()
        self._top = 0

    @property
    def selected(self) -> T | None:
        return self._items[self.cursor] if self._items else None

    @property
    def page(self) -> int:
        return max(self.size.height - self._heading_lines, 1)

    @property
    def _heading_lines(self) -> int:
        return 1 if any(column.title for column in self._columns) else 0

    def fill(self, items: Sequence[T]) -> None:
        self._items = items
        self.cursor = self.cursor
        self.refresh()

    def validate_cursor(self, cursor: int) -> int:
        return max(min(cursor, len(self._items) - 1), 0)

    def watch_cursor(self) -> None:
        self.post_message(self.Moved())

    def render(self) -> Content:
        if not self._items:
            return Content.styled(f"\n {self._empty}", "$muted")
        top = min(self._top, self.cursor, max(len(self._items) - self.page, 0))
        self._top = top = max(top, self.cursor - self.page + 1)
        titles = self._line([column.title for column in self._columns])
        lines = [Content.styled(titles, "$muted")] if self._heading_lines else []
        for index, item in enumerate(self._items[top : top + self.page], top):
            line = self._line(self._cells(item))
            lines.append(Content.styled(line, SELECTED) if index == self.cursor else Content(line))
        return Content("\n").join(lines)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y < self._heading_lines:
            return
        index = self._top + offset.y - self._heading_lines
        if index == self.cursor and self._items:
            self.post_message(self.Chosen())
        elif index < len(self._items):
            self.cursor = index

    def on_mouse_scroll_down(self) -> None:
        self.cursor += 1

    def on_mouse_scroll_up(self) -> None:
        self.cursor -= 1

    def _line(self, cells: Sequence[object]) -> str:
        line, widths = "", [column.width for column in self._columns]
        spare = (
            max(self.size.width - sum(widths) - len(widths) - 1, 0) // len(widths)
            if all(widths)
            else 0
        )
        for cell, (_, width, align) in zip(cells, self._columns, strict=True):
            text = f" {cell!s:{align}{width + spare if line else width}}"
            if width and line and len(line) + len(text) > self.size.width:
                break
            line += text
        return line.ljust(self.size.width)
