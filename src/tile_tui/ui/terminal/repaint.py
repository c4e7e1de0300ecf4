"""Sending the terminal only what changed.

Textual resends each changed row from the left edge of its widget, with both colours spelled out for
every run of text. A slide then costs several times the bytes that it needs to, which shows over
SSH. This depends on Textual's private compositor.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import repeat

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from textual._compositor import ChopsUpdate
from textual.strip import Strip

Run = tuple[int, int, str]
"""A row, a column, and the text that begins there."""


class Shown:
    """What the terminal is known to show: each cell's character and the hash of its style."""

    def __init__(self) -> None:
        self._rows: defaultdict[int, list[tuple[str, int] | None]] = defaultdict(list)

    def forget(self) -> None:
        self._rows.clear()

    def replace(self, y: int, x: int, strip: Strip) -> Iterator[tuple[Style | None, Run]]:
        """Note a strip as shown, and give the part of each segment that was not there before."""
        row = self._rows[y]
        row += [None] * (x + strip.cell_length - len(row))
        for text, style, _ in strip:
            width = cell_len(text)
            if width != len(text):
                # Wide characters cannot be cut by column, so they are always sent whole.
                row[x : x + width] = [None] * width
                yield style, (y, x, text)
            elif (cells := list(zip(text, repeat(hash(style))))) != row[x : x + width]:
                changed = [n for n, cell in enumerate(cells) if cell != row[x + n]]
                row[x : x + width] = cells
                yield style, (y, x + changed[0], text[changed[0] : changed[-1] + 1])
            x += width


def changes_only(update: object, shown: Shown, console: Console) -> object:
    """The same update in fewer bytes. Other kinds of update can draw anywhere, and pass as is."""
    if not isinstance(update, ChopsUpdate):
        shown.forget()
        return update
    return _Rendered(update, _changes(update, shown, console))


class _Rendered(ChopsUpdate):
    def __init__(self, update: ChopsUpdate, text: str) -> None:
        super().__init__(update.chops, update.spans, update.chop_ends)
        self._text = text

    def render_segments(self, console: Console) -> str:
        return self._text


def _changes(update: ChopsUpdate, shown: Shown, console: Console) -> str:
    """Skip what the terminal shows already, and name each style once."""
    by_style: defaultdict[Style | None, list[Run]] = defaultdict(list)
    for y, start, stop in update.spans:
        for end, (left, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            if strip is not None and left < stop and end > start:
                for style, run in shown.replace(y, left, strip):
                    by_style[style].append(run)
    system = COLOR_SYSTEMS.get(console.color_system or "", ColorSystem.TRUECOLOR)
    return "".join(
        Strip.render_style(style, _placed(runs), system) if style else _placed(runs)
        for style, runs in by_style.items()
    )


def _placed(runs: list[Run]) -> str:
    """The runs, each after the shortest cursor movement that reaches it."""
    parts, row, column = [], -1, 0
    for y, x, text in runs:
        if y != row or x < column:
            parts.append(f"\x1b[{y + 1};{x + 1}H")
        elif x > column:
            parts.append(f"\x1b[{x + 1}G")
        parts.append(text)
        row, column = y, x + cell_len(text)
    return "".join(parts)
