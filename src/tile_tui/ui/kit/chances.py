"""The coach's answer for each direction, as rows with bars. Every screen shows it this way."""

from collections.abc import Sequence
from textwrap import wrap

from textual.content import Content
from textual.geometry import Size

from tile_tui.coach.answers import EXACT, Advice, Option
from tile_tui.engine import Direction
from tile_tui.game.wording import fitted
from tile_tui.lessons.hints import chance_text
from tile_tui.levels import Level
from tile_tui.ui.kit.caption import Card, muted, spread, stacked
from tile_tui.ui.kit.keymap import ARROWS

_WIDE = 36


def show_chances(
    card: Card, advice: Advice, words: Sequence[Content | str], played: Direction | None = None
) -> None:
    """The words come under the rows. The heading is the first thing to go when room is short."""

    def draw(size: Size) -> Content:
        ranked = [option.direction for option in advice.options]
        ranked += (way for way in Direction if way not in ranked)
        rows = [_row(way, advice, played, size.width) for way in ranked]
        spare = size.height - len(rows) - sum(len(wrap(str(w), size.width)) for w in words)
        heading = [_heading(advice, size.width)] * (spare > 0)
        if spare > 2 + len(rows):
            rows = [stacked(rows, gap=True)]
        return stacked([*heading, *rows, *[""] * (spare > 1), *words])

    card.show(draw)


def level_label(method: str, level: Level) -> str:
    if method == EXACT:
        return "perfect play"
    return "best play" if level is Level.BEST else f"level {level}"


def waiting(*, failed: bool) -> str:
    return (
        "The coach did not answer. It tries again on the next position." if failed else "Thinking…"
    )


def _heading(advice: Advice, width: int) -> Content:
    if not advice.settled:
        return muted("Playing it out…")
    if not advice.options or advice.options[0].chance is None:
        return muted(
            f"{advice.goal} is too far to call" if advice.options and advice.at_stake else ""
        )
    title = muted(f"Chance to make {advice.goal}")
    if width >= _WIDE and advice.options[0].points is not None:
        return spread(title, muted("points"), width)
    return spread(
        title, muted(f"±{100 * advice.margin:.0f}" if advice.margin >= 0.005 else ""), width
    )


def _row(way: Direction, advice: Advice, played: Direction | None, width: int) -> Content:
    name = f"{ARROWS[way]} {way.value:<6}"
    if (option := advice.option(way)) is None:
        return muted(f"{name}{'  ' * bool(played)}no move")
    first = way is advice.best
    tone = "success" if first or (option.is_best and option.chance is not None) else "muted"
    tone = "error" if way is played and not option.is_best else tone
    lead = Content.assemble(
        (name, f"bold ${tone}" if first or way is played else ""),
        ("● " if way is played else "  " if played else "", f"${tone}"),
    )
    if option.chance is None:
        return lead + muted(_without_chance(option, advice))
    points = (
        "" if option.points is None or width < _WIDE else f" {fitted(round(option.points), 7):>7}"
    )
    risk = f" risk {option.risk:.0%}" if option.risk else ""
    room = max(width - lead.cell_length - len(points) - 5, 0)
    bar = "━" * min(round(option.chance * room), max(room - len(risk), 0))
    risk = risk if bar else risk.strip()
    track = (
        (f"{risk:<{room - len(bar)}}", "$error") if risk else ("─" * (room - len(bar)), "$panel")
    )
    figure = f"{chance_text(option, advice):>5}", "bold" if first else ""
    return lead + Content.assemble((bar, f"${tone}"), track, figure, (points, "$muted"))


def _without_chance(option: Option, advice: Advice) -> str:
    if option.risk:
        return f"risk {option.risk:.0%}"
    if option is advice.options[0]:
        return "best" if advice.at_stake else "fine"
    return "" if not advice.settled else "fine" if option.is_best else "worse"
