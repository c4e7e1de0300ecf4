"""The coach's answer for each direction, as rows with bars. Every screen shows it this way."""

from collections.abc import Sequence
from textwrap import wrap
from typing import Any

from textual.content import Content
from textual.geometry import Size

from tile_tui.coach import figures
from tile_tui.coach.answers import Advice, Figure, Lesson, Option
from tile_tui.coach.reasons import ANY_MOVE, Reason
from tile_tui.engine import Direction
from tile_tui.game.symbols import with_symbols
from tile_tui.session.worker import Task
from tile_tui.training.requests import Hint
from tile_tui.ui.widgets.caption import Card, muted, stacked
from tile_tui.ui.widgets.keybar import Prompt, progress_bar
from tile_tui.ui.widgets.keymap import ARROWS


def reason_lines(why: Reason, symbols: str) -> list[Content | str]:
    """The sentence, under the name of its habit if it has one."""
    return [Content.styled(why.title, "bold $accent"), with_symbols(why.sentence, symbols)]


def habit_list(lesson: Lesson) -> Content:
    """The habits learned by this lesson, in order of priority."""
    lines = [
        Content.styled(f"› {habit.rule}", "bold $accent" if habit == lesson.value else "")
        for habit in lesson.habits
    ]
    return stacked([muted("Check, in this order:"), *lines] if len(lines) > 1 else lines)


def show_advice(
    card: Card, advice: Advice, words: Sequence[Content | str], played: Direction | None = None
) -> None:
    """The words come under the rows. When room is short the gaps go, and then the chances."""
    words = [line for line in words if line]

    def draw(size: Size) -> Content:
        if advice.figure is Figure.NONE:
            return stacked([_without_figures(advice), *words], gap=True)
        if advice.all_alike:
            more = [line for line in words if line != ANY_MOVE]
            return stacked([_without_figures(advice), muted(_all_alike(advice)), "", *more])
        heading = figures.figure_name(advice) if advice.settled else "Still playing it out…"
        rows = [_row(option, advice, played, size.width) for option in advice.options]
        chances = _chances(advice, size.width)
        spare = size.height - 1 - len(rows) - sum(len(wrap(str(w), size.width)) for w in words)
        if spare < len(chances):
            chances = []
        spare -= len(chances)
        if spare > 2 + len(rows):
            rows = [stacked(rows, gap=True)]
        gap = [Content()] if spare > 0 else []
        second_gap = gap if spare > 1 and chances else []
        top = [muted(heading)] if spare >= 0 else []
        return stacked([*top, *rows, *second_gap, *chances, *gap, *words])

    card.show(draw)


def waiting(task: Task[Hint] | None) -> str:
    if task and task.failure:
        return "The coach did not answer. It tries again on the next position."
    return "Thinking…"


def solving_prompt(task: Task[Any] | None) -> Prompt | None:
    """A progress bar while the coach solves a small board, which it does once."""
    if task and task.running and task.progress:
        return Prompt(f"Solving this board {progress_bar(task.progress, 20)}", tone="accent")
    return None


def _without_figures(advice: Advice) -> Content:
    if advice.best is None:
        return Content()
    name = f"{ARROWS[advice.best]} {advice.best.value}"
    return Content.styled(name, "bold $success") if advice.settled else muted(f"Perhaps {name}…")


def _all_alike(advice: Advice) -> str:
    figure = figures.figure_text(advice.options[0], advice)
    return f"{ANY_MOVE} {figures.figure_name(advice)}: {figure}."


def _chances(advice: Advice, width: int) -> list[Content]:
    if not figures.has_chances(advice):
        return []
    # A no-break space keeps each arrow with its figure.
    each = (f"{ARROWS[o.direction]}\xa0{figures.chance_text(o, advice)}" for o in advice.options)
    lines = wrap(f"{figures.chance_name(advice)}:", width) + wrap(", ".join(each), width)
    if len(together := " ".join(lines)) <= width:
        lines = [together]
    return [muted(line.replace("\xa0", " ")) for line in lines]


def _row(option: Option, advice: Advice, played: Direction | None, width: int) -> Content:
    way = option.direction
    if option.is_best and advice.settled:
        tone = "success"
    else:
        tone = "error" if way is played and advice.settled else "muted"
    stands_out = way in (advice.best, played)
    name = Content.styled(f"{ARROWS[way]} {way.value:<6}", f"bold ${tone}" if stands_out else "")
    if played:
        name += Content.styled("● " if way is played else "  ", f"${tone}")
    digits = len(figures.figure_text(advice.options[0], advice)) + 1
    figure = figures.figure_text(option, advice).rjust(digits)
    room = max(width - name.cell_length - digits, 0)
    risk = ""
    if option.risk:
        risk = f"risk {option.risk:.0%}" if room >= 9 else f"!{option.risk:.0%}"
    length = min(
        round(room * option.value / max(advice.options[0].value, 1)),
        room - len(risk) - 1 if risk else room,
    )
    bar = "━" * length
    track = (
        (risk.center(room - len(bar)), "$error") if risk else ("─" * (room - len(bar)), "$panel")
    )
    weight = "bold" if way is advice.best else ""
    return name + Content.assemble(
        (bar, f"${tone}"), track, (figure, weight if advice.settled else "$muted")
    )
