"""The progress page: whether the player is getting better, and how far along the steps."""

from textual.containers import Container
from textual.widgets import Sparkline

from tile_tui.training.overview import RANGE, Overview, Section
from tile_tui.ui.widgets.card import Caption, Card, CardText, Line

_MOST_SEPARATE_BARS = 16


class ProgressPane(Container):
    def __init__(self) -> None:
        self._trend, self._curve = Caption(id="trend"), Sparkline()
        self._range = Caption(id="range")
        self._chart = Container(self._trend, self._curve, self._range, id="chart", classes="card")
        self._chart.border_title = "Am I getting better?"
        self._cards = Card(id="wins"), Card(), Card()
        super().__init__(self._chart, *self._cards)

    def show(self, overview: Overview) -> None:
        shares = overview.chart
        self._trend.text, self._range.text = overview.trend, RANGE if shares else ""
        self._curve.data, self._curve.visible = _as_bars(shares), len(shares) > 1
        span = f"{min(shares, default=0):.0%} to {max(shares, default=0):.0%}"
        scale = f"one bar for each game, on any step: {span}"
        self._chart.border_subtitle = scale if len(shares) > 1 else None
        sections = overview.path, overview.tiles, overview.habits
        for card, section in zip(self._cards, sections, strict=True):
            card.text = _as_card(section)


def _as_bars(shares: list[float]) -> list[float]:
    """A sparkline starts from its lowest value, which would draw the worst game as nothing."""
    if len(shares) > _MOST_SEPARATE_BARS:
        return [0, *shares]
    return [value for share in shares for value in (0, share, share, share)]


def _as_card(section: Section) -> CardText:
    lines = [Line(name, "" if value else "$muted", value, "bold") for name, value in section.rows]
    return CardText(section.title, lines)
