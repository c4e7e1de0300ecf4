"""The coach's answer for each direction, as rows with bars. Every screen shows it this way."""

from typing import Any

from textual.content import Content
from textual.geometry import Size

from tile_tui.coach import wording
from tile_tui.coach.answers import Advice, Figure, Habit, Lesson, Option
from tile_tui.coach.wording import Reason
from tile_tui.engine import Direction
from tile_tui.game.wording import with_symbols
from tile_tui.session.task import Task
from tile_tui.training.requests import Hint
from tile_tui.ui.widgets.caption import Card, height_of, muted, spaced, stacked
from tile_tui.ui.widgets.keybar import Prompt, progress_bar
from tile_tui.ui.widgets.keymap import ARROWS


def reason_lines(why: Reason, symbols: str) -> list[Content]:
    """The sentence, under the name of its habit if it has one."""
    title = [Content.styled(why.title, "bold $accent")] if why.title else []
    return [*title, Content(with_symbols(why.sentence, symbols))]


def habit_list(lesson: Lesson) -> Content:
    """The habits learned by this lesson, in order of priority."""
    lines = [
        Content.styled(f"› {habit.rule}", "bold $accent" if habit == lesson.value else "")
        for habit in lesson.habits
    ]
    return stacked([muted("Check, in this order:"), *lines] if len(lines) > 1 else lines)


def show_advice(
    card: Card, advice: Advice, why: Reason, symbols: str, played: Direction | None = None
) -> None:
    """The moves and the reason always show. The other paragraphs need room."""
    words = stacked(reason_lines(why, symbols))

    def draw(size: Size) -> Content:
        if advice.figure is Figure.NONE or advice.all_alike:
            return stacked([_without_figures(advice), words], gap=True)
        legend = wording.legend(advice) if advice.settled else "Still playing it out…"
        rows = [_row(option, advice, played, size.width) for option in advice.options]
        paragraphs = [stacked([muted(with_symbols(f"{legend}:", symbols)), *rows]), words]
        for extra in filter(None, (_risks(advice, why), _chances(advice, symbols))):
            if height_of([*paragraphs, extra], size.width) + len(paragraphs) <= size.height:
                paragraphs.append(extra)
        return spaced(paragraphs)(size)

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


def _risks(advice: Advice, why: Reason) -> Content:
    risks = [f"{o.direction.value} {o.risk:.0%}" for o in advice.options if o.risk]
    if not risks or why.habit is Habit.SAFE:
        return Content()
    return Content.styled(f"Risk of losing at once: {', '.join(risks)}.", "$error")


def _chances(advice: Advice, symbols: str) -> Content:
    if not wording.has_chances(advice):
        return Content()
    each = (f"{o.direction.value} {wording.chance_text(o, advice)}" for o in advice.options)
    return muted(with_symbols(f"{wording.chance_name(advice)}: {', '.join(each)}.", symbols))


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
    digits = max(len(wording.figure_text(other, advice)) for other in advice.options) + 1
    figure = wording.figure_text(option, advice).rjust(digits)
    room = max(width - name.cell_length - digits, 0)
    length = round(room * option.value / max(1, *(other.value for other in advice.options)))
    weight = "bold" if way is advice.best else ""
    return name + Content.assemble(
        ("━" * length, f"${tone}"),
        ("─" * (room - length), "$panel"),
        (figure, weight if advice.settled else "$muted"),
    )
