"""The coach's answer for each direction, as rows with bars. Every screen shows it this way."""

from typing import Any

from tile_tui.coach import wording
from tile_tui.coach.answers import Advice, Figure, Option, Reason
from tile_tui.coach.explaining import Comparison
from tile_tui.coach.lessons import Habit
from tile_tui.engine import Direction
from tile_tui.game.wording import with_symbols
from tile_tui.session.task import Task
from tile_tui.ui.widgets.card import CardText, Line, Paragraph
from tile_tui.ui.widgets.keybar import Prompt, progress_bar
from tile_tui.ui.widgets.keymap import ARROWS


def reason_lines(why: Reason, symbols: str) -> list[Line]:
    """The sentence, under the name of its habit if it has one."""
    lines = Line(why.title, "bold $accent"), Line(with_symbols(why.sentence, symbols))
    return [line for line in lines if line.words]


def with_advice(
    card: CardText, advice: Advice, why: Reason, symbols: str, played: Direction | None = None
) -> CardText:
    """The moves and the reason always show. The other paragraphs need room."""
    words = reason_lines(why, symbols)
    if advice.figure is Figure.NONE or advice.all_alike:
        name = f"{ARROWS[advice.best]} {advice.best.value}" if advice.best else ""
        return card._replace(paragraphs=[Line(name, "bold $success"), words])
    rows = [_row(option, advice, played) for option in advice.options]
    extras: list[Paragraph] = []
    risks = [f"{o.direction.value} {o.risk:.0%}" for o in advice.options if o.risk]
    if risks and why.habit is not Habit.SAFE:
        extras.append(Line(f"Risk of losing at once: {', '.join(risks)}.", "$error"))
    if chances := wording.chances_line(advice):
        extras.append(Line(with_symbols(chances, symbols), "$muted"))
    figures = [Line(f"{wording.legend(advice)}:", "$muted"), *rows]
    return card._replace(paragraphs=[figures, words], extras=extras)


def stop_card(stop: Comparison, symbols: str, introduction: str) -> CardText:
    reason = reason_lines(stop.why.without_answer, symbols)
    teaching = [Line(introduction, "$success")] if introduction else []
    return CardText("Stopped", [reason, *teaching], "warning")


def headline(hint: Comparison) -> str:
    """For a window with no panel: `Rating: left 100, right 64.`"""
    advice = hint.advice
    if advice.figure is Figure.NONE:
        return f"Try {advice.best.value}." if advice.best else ""
    figures = (f"{w.value} {wording.figure_text(advice.option(w), advice)}" for w in hint.ways)
    return f"{wording.figure_name(advice)}: {', '.join(figures)}."


def solving_prompt(task: Task[Any] | None) -> Prompt | None:
    """A progress bar while the coach solves a small board, which it does once."""
    if task and task.is_running and task.progress:
        return Prompt(f"Solving this board {progress_bar(task.progress, 20)}", tone="accent")
    return None


def _row(option: Option, advice: Advice, played: Direction | None) -> Line:
    way, tone = option.direction, "$muted"
    if option.is_best or way is played:
        tone = "$success" if option.is_best else "$error"
    mark = ("● " if way is played else "  ") if played else ""
    digits = max(len(wording.figure_text(other, advice)) for other in advice.options) + 1
    weight = "bold" if way is advice.best else ""
    return Line(
        f"{ARROWS[way]} {way.value:<6}{mark}",
        f"bold {tone}" if way in (advice.best, played) else "",
        wording.figure_text(option, advice).rjust(digits),
        weight,
        bar=option.value / max(1, *(other.value for other in advice.options)),
        bar_style=tone,
    )
