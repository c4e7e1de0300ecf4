"""The graph of a game, with a row of marks below it."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from tile_tui.ui.review.page import SeekBar
from tile_tui.ui.widgets.chart import block

MISTAKE, STOP, SMALL_STOP = "×", "o", "·"
# Where several marks share a column, the last of these shows.
_STYLES = {SMALL_STOP: "$warning", STOP: "$warning", MISTAKE: "bold $error"}
_STYLES |= dict.fromkeys("321", "bold reverse $accent")


_IN_TROUBLE, _UNEASY = 0.45, 0.7


class Curve(Widget):
    """Values from 0 to 1. The last column is the last value alone, so that it shows the end."""

    values = reactive[Sequence[float]](())
    shows_trouble = False

    def render(self) -> Content:
        if not self.values:
            return Content()
        width, rows, number = self.size.width, self.size.height, len(self.values)
        spans = ((x * number // width, (x + 1) * number // width) for x in range(width - 1))
        means = [fmean(self.values[start : max(end, start + 1)]) for start, end in spans]
        columns = [(mean * rows, self._style_of(mean)) for mean in (*means, self.values[-1])]
        lines = (
            Content.assemble(*((block(height, row), style) for height, style in columns))
            for row in reversed(range(rows))
        )
        return Content("\n").join(lines)

    def _style_of(self, value: float) -> str:
        if not self.shows_trouble or value >= _UNEASY:
            return "$accent 70%"
        return "$error" if value < _IN_TROUBLE else "$warning"


class MarkRow(Widget):
    marks = reactive[Mapping[int, str]]({})
    """By the number of moves that were made before."""
    cursor = reactive(0)
    length = 1

    def column_of(self, turn: int) -> int:
        return min(turn * self.size.width // self.length, self.size.width - 1)

    def by_column(self) -> dict[int, int]:
        """The turn whose mark each column shows."""
        turns = sorted(self.marks, key=lambda turn: list(_STYLES).index(self.marks[turn]))
        return {self.column_of(turn): turn for turn in turns}

    def render(self) -> Content:
        marks = {column: self.marks[turn] for column, turn in self.by_column().items()}
        marks[self.column_of(self.cursor)] = "▲"
        row = (marks.get(column, " ") for column in range(self.size.width))
        return Content.assemble(*((mark, _STYLES.get(mark, "bold")) for mark in row))


class Graph(SeekBar):
    def __init__(self) -> None:
        self._curve, self.row = Curve(), MarkRow()
        super().__init__(self._curve, self.row)

    def plot(self, values: Sequence[float], marks: Mapping[int, str], *, is_rated: bool) -> None:
        name, self._curve.shows_trouble = "Outlook" if is_rated else "Free cells", is_rated
        self._curve.values, self.row.length, self.row.marks = values, max(len(values), 1), marks
        names = {MISTAKE: "mistake", STOP: "stopped mistake", SMALL_STOP: "stop"}
        legend = [f"{mark} {names[mark]}" for mark in names if mark in marks.values()]
        if digits := [digit for digit in "123" if digit in marks.values()]:
            legend.append(f"{' '.join(digits)} moment{'s' if digits[1:] else ''}")
        self.border_title = Content(f" {'   '.join([name, *legend])} ")

    def turn_at(self, screen_x: int) -> int:
        """A column with a mark stands for that mark's move."""
        column = screen_x - self.row.region.x
        turn = column * self.row.length // max(self.row.size.width, 1)
        return self.row.by_column().get(column, turn)
