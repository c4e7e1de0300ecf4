"""Text that can change without a new layout, which `Static.update` would ask for."""

from collections.abc import Callable, Iterable, Sequence
from textwrap import wrap

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

Drawing = Content | Callable[[Size], Content]
"""A function is for text that depends on the room that there is."""


class Caption(Widget):
    def __init__(self, *, id: str | None = None, classes: str = "") -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._drawing: Drawing = Content()
        self._drawn_from: object = None

    def show(self, drawing: Drawing) -> None:
        old, self._drawing, self._drawn_from = self._drawing, drawing, None
        if not (isinstance(old, Content) and isinstance(drawing, Content) and drawing.is_same(old)):
            self.refresh()

    def show_once(self, values: object, drawing: Drawing) -> None:
        """Skip the drawing if it would come from the same values as the last."""
        if values != self._drawn_from:
            self.show(drawing)
            self._drawn_from = values

    def render(self) -> Content:
        return self._drawing(self.size) if callable(self._drawing) else self._drawing


class Card(Caption):
    """A caption in a frame."""

    def __init__(self, title: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id, classes="card")
        self._labels = ("", "")
        self.label(title)

    def label(self, title: str, subtitle: str = "", tone: str = "") -> None:
        if (labels := (f"{title}{tone}", subtitle)) != self._labels:
            self._labels = labels
            self.border_title = Content.styled(title, f"bold ${tone}" if tone else "")
            self.border_subtitle = Content(subtitle) if subtitle else None


def stacked(lines: Iterable[Content | str], *, gap: bool = False) -> Content:
    """With `gap`, for a tall card, a blank line comes before each of the others."""
    start = Content("\n" if gap else "")
    return start + (start + "\n").join(
        Content(line) if isinstance(line, str) else line for line in lines
    )


def height_of(paragraphs: Sequence[Content], width: int) -> int:
    lines = (line for paragraph in paragraphs for line in paragraph.plain.split("\n"))
    return sum(len(wrap(line, max(width, 1))) or 1 for line in lines)


def spaced(paragraphs: Sequence[Content]) -> Callable[[Size], Content]:
    """Paragraphs with blank lines between them, and one above, as far as there is room."""

    def draw(size: Size) -> Content:
        spare = size.height - height_of(paragraphs, size.width)
        if spare >= len(paragraphs):
            return stacked(paragraphs, gap=True)
        return Content("\n\n" if spare == len(paragraphs) - 1 else "\n").join(paragraphs)

    return draw


def spread(left: Content, right: Content, width: int) -> Content:
    """One line, with a part against each side. The right one goes if they do not both fit."""
    gap = width - left.cell_length - right.cell_length
    return left + " " * gap + right if gap > 0 else left.truncate(width, ellipsis=True)


def muted(text: str) -> Content:
    return Content.styled(text, "$muted")
