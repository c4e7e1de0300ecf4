"""The statistics page: results and habits over many games."""

from statistics import fmean

from textual.containers import Container
from textual.widgets import Sparkline

from tile_tui.game.wording import count
from tile_tui.training.statistics import NO_GAMES, RECENT, Statistics
from tile_tui.ui.widgets.card import Card, CardText, Line

# Short of a full block, so that each line stays apart from the one above.
_STEPS = "▁▂▃▄▅▆"
_FEWEST_BARS, _ROOM_FOR_THE_TREND = 5, 60


class StatisticsPane(Container):
    def __init__(self) -> None:
        self._results, self._habits, self._scores = Card(id="results"), Card(), Sparkline()
        self._scores.summary_function = fmean
        self._chart = Container(self._scores, id="chart", classes="card")
        self._chart.border_title = "Score, playing alone"
        super().__init__(self._results, self._habits, self._chart)

    def show(self, figures: Statistics | None, symbols: str) -> None:
        scores = [game.score for game in figures.alone.games] if figures else []
        has_trend = len(scores) >= _FEWEST_BARS
        self._scores.data, self._scores.display = scores, has_trend
        too_few = f"a trend takes {_FEWEST_BARS} games"
        self._chart.border_subtitle = (
            f"{min(scores):,} to {max(scores):,}" if has_trend else too_few
        )
        self._results.text = _results(figures, symbols, self.app.size.width < _ROOM_FOR_THE_TREND)
        self._habits.text = CardText("Habits kept, playing alone", _habits(figures))


def _results(figures: Statistics | None, symbols: str, narrow: bool) -> CardText:
    if figures is None:
        return CardText("Games", [Line(NO_GAMES, "$muted")])
    heading, *tiles, mean = figures.comparison(symbols)
    # In a narrow window the trend gives way, and only the games alone and with help remain.
    columns = [
        n for n, name in enumerate(heading) if not narrow or name.startswith(("Alone", "Helped"))
    ]
    rows = []
    for row in (heading, mean, *tiles):
        cells = "".join(row[n].rjust(len(heading[n]) + 2) for n in columns if n)
        rows.append(Line(row[0], "", cells, "bold" if row[0] else "$muted"))
    best = f"best {figures.best_score:,}"
    return CardText(count(len(figures.games), "game"), rows, subtitle=best)


def _habits(figures: Statistics | None) -> list[Line]:
    """Each habit's share game by game, and over the recent ones."""
    if figures is None or not figures.alone.games:
        return [Line("No games without help yet." if figures else "No games yet.", "$muted")]
    recent, rows = figures.alone.recent, []
    for habit, kept in recent.habit_totals.items():
        counts = (game[habit] for game in recent.habits[-RECENT // 2 :])
        trend = "".join(_STEPS[round(5 * one.share)] if one.of else " " for one in counts)
        rows.append(
            Line(habit.rule, "", f"{trend} {f'{kept.share:.0%}' if kept.of else '-':>4}", "$accent")
        )
    why_none = "Counting…" if figures.uncounted else "They apply to 4x4, without gates."
    return rows or [Line(why_none, "$muted")]
