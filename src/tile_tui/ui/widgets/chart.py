"""Values along a game or over many games: as a chart, and as a bar to seek on."""

from collections.abc import Sequence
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


class Scrubber(Widget):
    """A bar whose width stands for the steps from 0 to `last`."""

    cursor = reactive(0)
    marks = reactive(frozenset[int]())

    def __init__(self, last: int) -> None:
        super().__init__()
        self.last = last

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

    def render(self) -> Content:
        here = self.column_of(self.cursor)
        marked = {self.column_of(mark) for mark in self.marks}
        played = "".join("◆" if x in marked else "━" for x in range(here))
        rest = "".join("◆" if x in marked else "─" for x in range(here + 1, self.size.width))
        return Content.assemble((played, "$accent"), ("●", "bold $foreground"), (rest, "$muted"))


class Chart(Widget):
    """Bars from zero up. A column that holds several values shows their mean."""

    def __init__(self, title: str) -> None:
        super().__init__(classes="card")
        self.border_title = title
        self._values: Sequence[float] = ()

    def plot(self, values: Sequence[int]) -> None:
        self._values = values
        self.border_subtitle = f"0 to {max(values):,}" if values else None
        self.refresh()

    def render(self) -> Content:
        if len(self._values) < _FEWEST_BARS:
            return Content.styled(f"A trend takes {_FEWEST_BARS} games.", "$muted")
        (width, height), top = self.size, max(self._values) or 1
        levels = [bar and max(round(bar / top * height * 8), 1) for bar in self._resample(width)]
        lines = (
            "".join(_EIGHTHS[min(max(int(level) - floor, 0), 8)] for level in levels)
            for floor in range(8 * (height - 1), -1, -8)
        )
        return Content.styled("\n".join(lines), "$accent")

    def _resample(self, width: int) -> list[float]:
        values, count = self._values, len(self._values)
        if (each := min(width // count, _WIDEST_BAR)) > 1:
            return [bar for value in values for bar in [value] * (each - 1) + [0]]
        starts = [x * count // width for x in range(width + 1)]
        return [fmean(values[start : max(stop, start + 1)]) for start, stop in pairwise(starts)]
