"""The heading and the cards of a panel. Each is given its text as a value, and lays that out."""

from collections.abc import Mapping, Sequence
from textwrap import wrap
from typing import NamedTuple

from textual.content import Content
from textual.geometry import clamp
from textual.reactive import reactive
from textual.widget import Widget

from tile_tui.ui.widgets.keybar import clickable

# Reversed, not coloured, so that it shows without colour too.
SELECTED = "bold reverse $accent"


def spread(left: Content, right: Content, width: int) -> Content:
    """One line, with a part against each side. The right one goes if they do not both fit."""
    gap = width - left.cell_length - right.cell_length
    return left + " " * gap + right if gap > 0 else left.truncate(width, ellipsis=True)


class Caption(Widget):
    """Text that can change without a new layout, which `Static.update` would ask for."""

    text = reactive("")

    def render(self) -> Content:
        return Content(self.text)


class HeadingText(NamedTuple):
    title: str = ""
    place: str = ""
    note: str = ""
    aside: str = ""


class Heading(Widget):
    COMPONENT_CLASSES = {"title", "note", "aside"}
    text = reactive(HeadingText())

    def render(self) -> Content:
        def part(name: str) -> Content:
            return Content.styled(
                getattr(self.text, name), self.get_visual_style(name, partial=True)
            )

        # A quiz's note is a row of dots, one for each answer.
        note = (
            part("note").highlight_regex("●", style="$success").highlight_regex("×", style="$error")
        )
        second = spread(note, part("aside"), self.size.width)
        return spread(part("title"), Content(self.text.place), self.size.width) + "\n" + second


class Line(NamedTuple):
    """Words alone are wrapped. With a key or a value they are one row."""

    words: str
    style: str = ""
    value: str = ""
    value_style: str = ""
    key: str = ""
    action: str = ""
    """The screen's action that a click runs."""
    bar: float | None = None
    """The share of the row that a bar before the value fills."""
    bar_style: str = ""


Paragraph = str | Line | list[Line]


def fact_lines(facts: Mapping[str, str]) -> list[Line]:
    return [Line(name, "$muted", value, "bold") for name, value in facts.items()]


class CardText(NamedTuple):
    title: str = ""
    paragraphs: Sequence[Paragraph] = ()
    tone: str = ""
    subtitle: str = ""
    extras: Sequence[Paragraph] = ()
    """These are shown as far as there is room."""
    in_view: int | None = None
    """For a list that may be too long: the paragraph to keep in view."""

    @property
    def least_lines(self) -> int:
        """If no paragraph is wrapped, and none has a blank line before it."""
        return sum(len(each) if isinstance(each, list) else 1 for each in self.paragraphs)


class Card(Widget):
    """Paragraphs in a frame, with blank lines between them if there is room. None hides it."""

    text = reactive[CardText | None](CardText())

    def on_mount(self) -> None:
        self.auto_links = False  # Or every row that takes a click would be underlined.

    def watch_text(self, old: CardText | None, new: CardText | None) -> None:
        self.display = new is not None
        if new and not (old and (old.title, *old[2:4]) == (new.title, *new[2:4])):
            self.border_title = Content.styled(new.title, f"bold ${new.tone}" if new.tone else "")
            self.border_subtitle = Content(new.subtitle) if new.subtitle else None

    def render(self) -> Content:
        text, height = self.text or CardText(), self.size.height
        top = clamp((text.in_view or 0) - height // 2, 0, max(len(text.paragraphs) - height, 0))
        shown = [self._draw(each) for each in text.paragraphs[top : top + height] if each]
        for extra in map(self._draw, text.extras):
            if self._height_of([*shown, extra]) + len(shown) <= height:
                shown.append(extra)
        spare = height - self._height_of(shown)
        gap = Content("\n\n" if spare >= len(shown) - 1 else "\n")
        return Content("\n" if spare >= len(shown) else "") + gap.join(shown)

    def _height_of(self, paragraphs: list[Content]) -> int:
        lines = (line for paragraph in paragraphs for line in paragraph.plain.split("\n"))
        return sum(len(wrap(line, max(self.size.width, 1))) or 1 for line in lines)

    def _draw(self, part: Paragraph) -> Content:
        if isinstance(part, list):
            return Content("\n").join(map(self._draw, part))
        line = Line(part) if isinstance(part, str) else part
        left = Content.assemble((line.key, "bold $accent"), (line.words, line.style))
        right = Content.styled(line.value, line.value_style)
        if line.bar is not None:
            room = max(self.size.width - left.cell_length - right.cell_length, 0)
            full = round(room * line.bar)
            return Content.assemble(
                left, ("━" * full, line.bar_style), ("─" * (room - full), "$panel"), right
            )
        if line.value:  # Its name is shortened before a figure is left out.
            left = left.truncate(max(self.size.width - right.cell_length - 1, 0), ellipsis=True)
        drawn = spread(left, right, self.size.width) if line.key or line.value else left
        if line.style == SELECTED:
            drawn = Content.styled(drawn.plain, SELECTED)
        return clickable(drawn, line.action and f"screen.{line.action}")
