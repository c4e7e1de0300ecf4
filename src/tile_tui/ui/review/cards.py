"""The words of a review: its summary, and its list of mistakes."""

from textwrap import wrap

from textual.content import Content
from textual.geometry import Size, clamp

from tile_tui.coach.answers import Habit
from tile_tui.coach.figures import figure_text
from tile_tui.game.record import Timeline
from tile_tui.game.wording import count
from tile_tui.training.review import Mistake, Review, ending_of, haste_of
from tile_tui.ui.widgets.caption import muted, spread, stacked
from tile_tui.ui.widgets.keybar import clickable
from tile_tui.ui.widgets.lists import SELECTED

TONES = {"blunder": "error", "mistake": "warning", "inaccuracy": "foreground", "slip": "muted"}
# Told apart by shape too, for screens without colour.
SIGNS = {"blunder": "▲", "mistake": "◆", "inaccuracy": "•", "slip": "·"}


def drop_of(mistake: Mistake) -> str:
    """What a mistake cost, as the figure before and after it."""
    best, own = (figure_text(option, mistake.advice) for option in (mistake.best, mistake.own))
    return f"{best} → {own}"


def heading(title: str, level: Content, size: Size) -> Content:
    room = size.width - len("Review ") - len(level) - 1
    name = Content.assemble(("Review ", "bold $accent"), title if len(title) <= room else "")
    return spread(name, level, size.width)


def next_game(habit: Habit) -> str:
    return f"Next game: {habit.rule.lower()}."


def summary(review: Review, timeline: Timeline, size: Size) -> Content:
    accuracy = review.shown_accuracy
    figure = muted("…" if not review.complete else "not rated")
    if accuracy is not None:
        figure = Content.styled(f"{accuracy:.0f}%", "bold $accent")
    mistakes = Content.styled(str(len(review.mistakes)), "bold")
    head = [
        spread(muted("Accuracy"), figure, size.width),
        spread(muted("Mistakes"), mistakes, size.width),
    ]
    story = [Content(line) for line in review.story]
    if habit := review.next_habit:
        story.append(Content.styled(next_game(habit), "bold $accent"))
    remarks = [muted(line) for line in (ending_of(timeline), haste_of(review, timeline)) if line]

    def height(paragraphs: list[Content]) -> int:
        return len(head) + sum(len(wrap(paragraph.plain, size.width)) for paragraph in paragraphs)

    while remarks and height(story + remarks) + len(story + remarks) > size.height:
        remarks.pop()
    spare = size.height - height(story + remarks)
    for paragraph in (*story[:1], *remarks, *story[1:]):
        head += [Content(), paragraph] if spare > 0 else [paragraph]
        spare -= 1
    return stacked(head)


def summary_line(review: Review) -> Content:
    accuracy = "" if review.shown_accuracy is None else f"Accuracy {review.accuracy:.0f}%, "
    return Content(f"{accuracy}{count(len(review.mistakes), 'mistake')}")


def mistake_list(review: Review, current: Mistake | None, size: Size) -> Content:
    mistakes = review.mistakes
    at = mistakes.index(current) if current in mistakes else 0
    top = clamp(at - size.height // 2, 0, max(len(mistakes) - size.height, 0))
    lines = []
    for index, mistake in enumerate(mistakes[top : top + size.height], top):
        name = f"{SIGNS[mistake.grade]} {mistake.turn:>5,} {mistake.grade}"
        text = spread(Content(name), Content(drop_of(mistake)), size.width).plain.ljust(size.width)
        style = SELECTED if mistake == current else f"${TONES[mistake.grade]}"
        lines.append(clickable(Content.styled(text, style), f"screen.mistake({index})"))
    return stacked(lines)
