"""Bar charts on a fixed scale. Textual's sparkline always stretches from its least value."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content
from textual.geometry import clamp
from textual.reactive import reactive
from textual.widget import Widget

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 4


def block(height: float, row: int) -> str:
    """The character of a bar of so many rows, on one row, counted from the bottom."""
    return _EIGHTHS[clamp(round(8 * (height - row)), 0, 8)]


class Bar(NamedTuple):
    value: float
    style: str
    labels: tuple[str, ...] = ()
    """One for each line below the bar."""


class BarChart(Widget):
    """Bars of one width, starting from zero. If they do not all fit, it shows the last ones."""

    bars = reactive[Sequence[Bar]](())
    mark = reactive(0)
    """A level to draw a line at, unless it is 0."""

    def render(self) -> Content:
        if not self.bars:
            return Content()
        axis = len(str(self.mark)) + 1 if self.mark else 0
        room, label_lines = self.size.width - axis, len(self.bars[0].labels)
        least = max((len(label) for bar in self.bars for label in bar.labels), default=1)
        width = clamp(room // len(self.bars) - 1, least, max(least, _WIDEST_BAR))
        bars = self.bars[-max(room // (width + 1), 1) :]
        rows = max(self.size.height - label_lines, 1)
        per_row, mark_row = max(*(bar.value for bar in bars), self.mark, 1) / rows, None
        if self.mark:
            # The line lies exactly between two rows.
            mark_row = clamp(int(self.mark / per_row), 1, max(rows - 1, 1))
            per_row = self.mark / mark_row

        lines = []
        for row in reversed(range(rows)):
            blank = ("▁", "$warning") if row == mark_row else (" ", "")
            parts = [(str(self.mark if row == mark_row else "").ljust(axis), "$warning")]
            for bar in bars:
                part = block(bar.value / per_row, row)
                parts += [(part, bar.style) if part.strip() else blank] * width + [blank]
            parts += [blank] * (room - len(bars) * (width + 1))
            lines.append(Content.assemble(*parts))
        for line in range(label_lines):
            labels = "".join(bar.labels[line].center(width) + " " for bar in bars)
            lines.append(
                Content.styled(" " * axis + labels, "$muted").highlight_regex("★", style="$success")
            )
        return Content("\n").join(lines)
