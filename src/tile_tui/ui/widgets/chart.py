"""Values along a game or over many games: as a chart, and as a bar to seek on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR, _FEWEST_BARS = 3, 5


@dataclass
class Seek(Message):
    """The player pointed at a step."""

    step: int


class _Axis(Widget):
    """A widget whose width stands for the steps from 0 to `last`."""

    cursor: reactive[int | None] = reactive(None)
    last = 0

    def column_of(self, step: int) -> int:
        return round(step * (self.size.width - 1) / max(self.last, 1))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()
        self._seek(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button:
            self.release_mouse()  # A quick drag can end elsewhere before the capture begins.
        elif self.app.mouse_captured is self:
            self._seek(event)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def _seek(self, event: events.MouseEvent) -> None:
        share = (event.screen_x - self.content_region.x) / max(self.size.width - 1, 1)
        self.post_message(Seek(round(min(max(share, 0), 1) * self.last)))


class Scrubber(_Axis):
    def __init__(self, last: int, marks: frozenset[int]) -> None:
        super().__init__()
        self.last, self._marks = last, marks

    def render(self) -> Content:
        here = self.column_of(self.cursor or 0)
        marked = {self.column_of(mark) for mark in self._marks}
        played = "".join("◆" if x in marked else "━" for x in range(here))
        rest = "".join("◆" if x in marked else "─" for x in range(here + 1, self.size.width))
        return Content.assemble((played, "$accent"), ("●", "bold $foreground"), (rest, "$muted"))


class Chart(_Axis):
    """Bars from zero up. A column that holds several values shows their mean."""

    def __init__(self, title: str, *, last: int = 0) -> None:
        """With a `last` step it spans a game, and has a line of marks under its bars."""
        super().__init__(classes="card")
        self.border_title, self.last = title, last
        self._values: Sequence[float] = ()
        self._marks: Mapping[int, Content] = {}
        self._top = 1.0

    def plot(self, values: Sequence[float], top: float) -> None:
        self._values, self._top = values, top or 1
        self.refresh()

    def mark(self, marks: Mapping[int, Content]) -> None:
        """By step. Where two share a column, the later one in the mapping shows."""
        self._marks = marks
        self.refresh()

    def render(self) -> Content:
        width, height = self.size.width, self.size.height - (1 if self.last else 0)
        if not self.last and len(self._values) < _FEWEST_BARS:
            return Content.styled(f"A trend takes {_FEWEST_BARS} games.", "$muted")
        bars = self._resample(width)
        levels = [bar and max(round(bar / self._top * height * 8), 1) for bar in bars]
        here = -1 if self.cursor is None else self.column_of(self.cursor)
        lines = []
        for floor in range(8 * (height - 1), -1, -8):
            text = "".join(_EIGHTHS[min(max(int(level) - floor, 0), 8)] for level in levels)
            text = text.ljust(width)
            # A line through the bars, since a colour alone would not show everywhere.
            if 0 <= here < width:
                text = text[:here] + "│" + text[here + 1 :]
            lines.append(
                Content.styled(text, "$accent").stylize("$foreground", max(here, 0), here + 1)
            )
        if self.last:
            marks = {self.column_of(step): mark for step, mark in self._marks.items()}
            lines.append(Content("").join(marks.get(x, Content(" ")) for x in range(width)))
        return Content("\n").join(lines)

    def _resample(self, width: int) -> list[float]:
        values, count = self._values, len(self._values)
        if not count:
            return []
        if not self.last and (each := min(width // count, _WIDEST_BAR)) > 1:
            return [bar for value in values for bar in [value] * (each - 1) + [0]]
        starts = [x * count // width for x in range(width + 1)]
        return [fmean(values[start : max(stop, start + 1)]) for start, stop in pairwise(starts)]
