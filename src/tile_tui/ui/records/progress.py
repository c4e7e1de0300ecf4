"""The statistics: am I getting better?"""

from functools import partial
from textwrap import wrap

from textual.containers import Container
from textual.content import Content
from textual.geometry import Size

from tile_tui.coach.explain.reasons import HABITS
from tile_tui.game.wording import count
from tile_tui.lessons.statistics import NO_GAMES, Statistics
from tile_tui.ui.kit.caption import Card, muted, spread, stacked
from tile_tui.ui.kit.chart import Chart

_NONE: tuple[None, list[float]] = None, []


class StatisticsPane(Container):
    def __init__(self) -> None:
        self._tiles, self._habits = Card("Games"), Card("Mistakes in 100 moves")
        self._scores, self._accuracy = Chart("Score, game by game"), Chart("Accuracy, game by game")
        super().__init__(self._tiles, self._scores, self._habits, self._accuracy)

    def show(self, figures: Statistics | None) -> None:
        if figures is None:
            self._tiles.label("Games")
            self._tiles.show(lambda size: muted("\n".join(wrap(NO_GAMES, max(size.width, 1)))))
        else:
            games = count(len(figures.games), "game")
            self._tiles.label(games, f"{figures.wins:,} won, best {figures.best_score:,}")
            self._tiles.show(partial(_comparison, figures))
        self._habits.label(
            "Mistakes in 100 moves", count(len(figures.reviews), "review") if figures else ""
        )
        self._habits.show(
            partial(_habits, figures.mistake_rates if figures and figures.reviews else None)
        )
        scores = [game.score for game in figures.games] if figures else []
        self._scores.plot(scores, max(scores, default=0))
        self._scores.border_subtitle = f"0 to {max(scores):,}" if scores else None
        # One line has one scale. The table beside it gives the means of the others.
        scale, accuracies = next(reversed(figures.accuracies.items()), _NONE) if figures else _NONE
        self._accuracy.plot(accuracies, 100)
        self._accuracy.border_subtitle = scale and f"0 to 100%, level {scale.name}"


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


def _habits(rates: dict[str, float] | None, size: Size) -> Content:
    if not rates:
        text = "Review a game to see your habits." if rates is None else "No clear mistake found."
        return muted(text)
    room, top = max(size.width - 26, 0), max(rates.values())
    lines = [
        spread(
            Content.assemble(
                HABITS.get(name, name).capitalize().ljust(21),
                ("━" * round(room * rate / top), "$warning"),
            ),
            Content.styled(f"{rate:.1f}", "bold"),
            size.width,
        )
        for name, rate in rates.items()
    ]
    return stacked(lines, gap=size.height >= 2 * len(lines))
