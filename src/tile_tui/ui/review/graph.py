"""The graph of a game, with a row of marks below it."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Sparkline

from tile_tui.ui.review.page import SeekBar

MISTAKE, STOP, SMALL_STOP = "×", "o", "·"
# Where several marks share a column, the last of these shows.
_STYLES = {SMALL_STOP: "$warning", STOP: "$warning", MISTAKE: "bold $error"}
_STYLES |= dict.fromkeys("321", "bold reverse $accent")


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
        self._curve, self.row = Sparkline(summary_function=fmean), MarkRow()
        super().__init__(self._curve, self.row)

    def plot(self, values: Sequence[float], marks: Mapping[int, str], name: str) -> None:
        self._curve.data, self.row.length, self.row.marks = values, max(len(values), 1), marks
        names = {MISTAKE: "mistake", STOP: "stop", SMALL_STOP: "stop for a habit"}
        legend = [f"{mark} {names[mark]}" for mark in names if mark in marks.values()]
        if digits := [digit for digit in "123" if digit in marks.values()]:
            legend.append(f"{' '.join(digits)} moment{'s' if digits[1:] else ''}")
        self.border_title = Content(f" {'   '.join([name, *legend])} ")

    def turn_at(self, screen_x: int) -> int:
        """A column with a mark stands for that mark's move."""
        column = screen_x - self.row.region.x
        turn = column * self.row.length // max(self.row.size.width, 1)
        return self.row.by_column().get(column, turn)
