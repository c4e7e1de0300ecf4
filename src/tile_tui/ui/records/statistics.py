"""The statistics page: results and habits over many games."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from statistics import fmean
from textwrap import wrap

from textual.containers import Container
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from tile_tui.game.wording import count
from tile_tui.training.statistics import NO_GAMES, Statistics
from tile_tui.ui.widgets.caption import Card, muted, spread, stacked

# Short of a full block, so that each line stays apart from the one above.
_STEPS = "▁▂▃▄▅▆"


_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR, _FEWEST_BARS = 3, 5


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
            return Content.styled(f"A trend takes {_FEWEST_BARS} such games.", "$muted")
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


class StatisticsPane(Container):
    def __init__(self) -> None:
        self._tiles, self._habits = Card("Games"), Card("Habits kept, playing alone")
        self._scores, self._bests = Chart("Score, playing alone"), Chart("Best tile, playing alone")
        super().__init__(self._tiles, self._scores, self._habits, self._bests)

    def show(self, figures: Statistics | None) -> None:
        if figures is None:
            self._tiles.label("Games")
            self._tiles.show(lambda size: muted("\n".join(wrap(NO_GAMES, max(size.width, 1)))))
        else:
            games = count(len(figures.games), "game")
            self._tiles.label(games, f"best {figures.best_score:,}")
            self._tiles.show(partial(_comparison, figures))
        self._habits.show(partial(_habits, figures and figures.alone))
        listed = figures.alone.games if figures else []
        self._scores.plot([game.score for game in listed])
        self._bests.plot([game.best_tile for game in listed])


def _comparison(figures: Statistics, size: Size) -> Content:
    heading, *rows = figures.comparison()
    # The smallest tiles are the first to go.
    while (
        len(rows) >= size.height > 0
        and len(made := [r for r in rows if r[0].startswith("Made")]) > 1
    ):
        rows.remove(made[-1])
    room = size.width - max(len(row[0]) for row in rows)
    columns = range(1, len(heading))[-max(room // 10, 1) :]
    width = min(room // len(columns), 14)
    lines = [muted("".join(heading[n].rjust(width) for n in columns).rjust(size.width))]
    for row in rows:
        cells = Content.styled("".join(row[n].rjust(width) for n in columns), "bold")
        lines.append(Content(row[0].ljust(size.width - len(cells))) + cells)
    return stacked(lines, gap=size.height >= 2 * len(lines))


def _habits(figures: Statistics | None, size: Size) -> Content:
    """Each habit's share game by game, and over the recent ones."""
    if figures is None:
        return muted("No games yet.")
    if not figures.games:
        return muted("No games without help yet.")
    games = figures.last(size.width).habits
    if not games:
        return muted("Counting…" if figures.uncounted else "They apply to 4x4, without gates.")
    recent, room, lines = figures.recent.habit_totals, max(size.width - 23, 1), []
    for habit, kept in recent.items():
        counts = (game[habit] for game in games[-room:])
        trend = "".join(_STEPS[round(5 * one.share)] if one.of else " " for one in counts)
        name = Content.assemble(habit.rule.ljust(17), (trend, "$accent"))
        lines.append(
            spread(
                name, Content.styled(f"{kept.share:.0%}" if kept.of else "-", "bold"), size.width
            )
        )
    return stacked(lines, gap=size.height >= 2 * len(lines))
