"""The progress page: whether the player is getting better, and how far along the steps."""

from textual.containers import Container, Horizontal

from tile_tui.coach.settings import GuardSetting
from tile_tui.game.wording import short_name
from tile_tui.storage.records import Listing
from tile_tui.training.overview import Overview, Section
from tile_tui.training.steps import READY_RATE
from tile_tui.ui.widgets.card import Caption, Card, CardText, Line
from tile_tui.ui.widgets.chart import Bar, BarChart

_LONGEST_TILE_LABEL = 4


class ProgressPane(Container):
    def __init__(self) -> None:
        self._trend, self._note, self._bars = Caption(id="trend"), Caption(id="note"), BarChart()
        self._chart = Container(self._trend, self._note, self._bars, id="chart", classes="card")
        self._chart.border_title = "Am I getting better?"
        self._cards = Card(id="first"), Card(id="second"), Card()
        super().__init__(self._chart, Horizontal(*self._cards, id="sections"))

    def show(self, overview: Overview) -> None:
        self._trend.text, self._note.text = overview.trend, overview.note
        if overview.shows_slips:
            self._bars.bars = [_slip_bar(game, rate) for game, rate in overview.chart]
            legend = "each game's slips, its step, and ★ for a win"
        else:
            self._bars.bars = [_result_bar(*each, overview.symbols) for each in overview.chart]
            legend = f"each game's {'' if overview.ranks_by_tile else 'score and '}best tile"
        self._bars.mark = READY_RATE if overview.shows_slips else 0
        self._chart.border_subtitle = legend if overview.chart else None
        sections = iter(overview.sections)
        for card in self._cards:
            section = next(sections, None)
            card.text = section and _as_card(section)


def _slip_bar(game: Listing, rate: float) -> Bar:
    step = GuardSetting(game.win_guard or game.help.step).number
    style = "$success" if rate <= READY_RATE else "$accent"
    return Bar(rate, style, (f"{step}{'★' if game.won else ''}",))


def _result_bar(game: Listing, height: float, symbols: str) -> Bar:
    label = short_name(game.best_tile, symbols, _LONGEST_TILE_LABEL)
    return Bar(height, "$success" if game.won else "$accent", (label,))


def _as_card(section: Section) -> CardText:
    lines = [Line(name, "" if value else "$muted", value, "bold") for name, value in section.rows]
    return CardText(section.title, lines)
