"""A picture in quadrant pixels, with text on top, and its conversion to terminal rows."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.color import TRANSPARENT
from textual.filter import LineFilter
from textual.strip import Strip

from tile_tui.ui.board.palette import Palette

# By bit: upper left 1, upper right 2, lower left 4, lower right 8.
QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


class Text(NamedTuple):
    x: int
    text: str
    ink: int
    fill: int
    style: Style | None = None


class Row(NamedTuple):
    """Everything that one terminal row shows. Equal rows draw alike, so they can be cached."""

    upper: bytes
    lower: bytes
    texts: tuple[Text, ...]


class Canvas:
    """Positions are in columns and half rows; each column holds two pixels."""

    def __init__(self, width: int, height: int, colour: int) -> None:
        self.width, self.height = width, height
        self.pixels = [bytearray([colour]) * (2 * width) for _ in range(height)]
        self._texts: list[tuple[Text, ...]] = [()] * height

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.paste(Canvas(width, height, colour), x, y)

    def stencil(self, lines: list[str], left: int, top: int, colour: int) -> None:
        """Colour the pixels under each `#`. `left` counts pixels, not columns."""
        for pixels, line in zip(self.pixels[top:], lines, strict=False):
            for x, mark in enumerate(line, left):
                if mark == "#":
                    pixels[x] = colour

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        """`other` may hang over the top or the bottom, but not over the sides."""
        for row in range(max(-y, 0), min(other.height, self.height - y)):
            self.pixels[y + row][2 * x : 2 * (x + other.width)] = other.pixels[row]
            beneath, on_top = self._texts[y + row], other._texts[row]
            if beneath:
                beneath = tuple([t for t in beneath if not x - len(t.text) < t.x < x + other.width])
            if on_top:
                beneath += tuple([Text(x + t.x, t.text, t.ink, t.fill, t.style) for t in on_top])
            self._texts[y + row] = beneath

    def write(self, y: int, text: Text, *, on_top: bool = False) -> None:
        """With `on_top`, it cuts short any text on that line that it begins in."""
        if not 0 <= y < self.height:
            return
        if on_top:
            self._texts[y] = tuple(
                old._replace(text=old.text[: text.x - old.x]) if old.x <= text.x else old
                for old in self._texts[y]
            )
        self._texts[y] += (text,)

    def copy(self) -> "Canvas":
        copied = Canvas(self.width, 0, 0)
        copied.height, copied._texts = self.height, self._texts.copy()
        copied.pixels = list(map(bytearray.copy, self.pixels))
        return copied

    def rows(self) -> list[Row]:
        pixels, texts = list(map(bytes, self.pixels)), self._texts
        return [
            Row(pixels[y], pixels[y + 1], texts[y] + texts[y + 1]) for y in range(0, self.height, 2)
        ]


class Printer:
    """Turns rows into strips in one palette, and remembers the recent ones."""

    def __init__(self, palette: Palette, filters: Sequence[LineFilter]) -> None:
        self._filters = filters
        self._strokes = palette.strokes
        self._style = lru_cache(maxsize=None)(palette.style)
        # A drawn strip refers to itself, so caching strips would cause long garbage collections.
        self._remembered = lru_cache(maxsize=256)(self._print)

    def strip(self, row: Row) -> Strip:
        return Strip(self._remembered(row), len(row.upper) // 2)

    def _print(self, row: Row) -> list[Segment]:
        segments, x = [], 0
        for text in sorted(row.texts, key=lambda text: text.x):
            if text.x >= x:
                segments += self._segments(row, x, text.x)
                style = self._style(text.ink, text.fill)
                segments.append(Segment(text.text, text.style + style if text.style else style))
                x = text.x + len(text.text)
        segments += self._segments(row, x, len(row.upper) // 2)
        for line_filter in self._filters:
            segments = line_filter.apply(segments, TRANSPARENT)
        return segments

    def _segments(self, row: Row, start: int, stop: int) -> list[Segment]:
        upper, lower = row.upper[2 * start : 2 * stop], row.lower[2 * start : 2 * stop]
        cells = zip(upper[0::2], upper[1::2], lower[0::2], lower[1::2], strict=True)
        # A run grows for as long as its two colours can draw the next cell.
        segments, run, run_front, run_back = [], "", None, -1
        for pixels, alike in groupby(cells):
            mask, front, back = _cell(pixels)
            length = len(list(alike))
            # Some fonts leave seams between blocks, so large areas use the background colour.
            if front is None and back in self._strokes and run:
                mask, front, back = 15, back, run_back
            elif front is not None and back in self._strokes:
                mask, front, back = mask ^ 15, back, front
            if run and (back != run_back or len({front, run_front} - {None}) > 1):
                segments.append(Segment(run, self._style(run_front, run_back)))
                run, run_front = "", None
            run, run_back = run + QUADRANTS[mask] * length, back
            run_front = run_front if front is None else front
        return [*segments, Segment(run, self._style(run_front, run_back))] if run else segments


@lru_cache(maxsize=4096)
def _cell(pixels: tuple[int, int, int, int]) -> tuple[int, int | None, int]:
    """A glyph's number, colour and background."""
    # A cell has two colours. A third gives way to the pixel beside it, so outlines stay straight.
    kept = sorted(colour for colour, _ in Counter(pixels).most_common(2))
    shown = [pixel if pixel in kept else pixels[n ^ 1] for n, pixel in enumerate(pixels)]
    back, front = kept[0], kept[1] if kept[1:] else None
    return sum(1 << n for n, pixel in enumerate(shown) if pixel == front), front, back
