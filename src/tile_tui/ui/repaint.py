"""Sending the terminal only what changed.

Textual resends each changed row from the left edge of its widget, with both colours spelled out for
every run of text. A slide then costs several times the bytes that it needs to, which shows over
SSH. This leans on Textual's private compositor, which is why pyproject.toml pins it closely.
"""

from collections import defaultdict

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from textual._compositor import ChopsUpdate
from textual.strip import Strip

Run = tuple[int, str, Style | None]
"""A column, and the text in one style that begins there."""


class Shown:
    """What the terminal is known to show: for each row, the runs in each stretch of columns."""

    def __init__(self) -> None:
        self._rows: defaultdict[int, dict[tuple[int, int], list[Run]]] = defaultdict(dict)

    def forget(self) -> None:
        self._rows.clear()

    def replace(self, y: int, start: int, strip: Strip) -> list[Run]:
        """Note a strip as shown, and return those of its runs that were not there before."""
        runs, stop = [], start
        for text, style, _ in strip:
            runs.append((stop, text, style))
            stop += cell_len(text)
        row = self._rows[y]
        before = row.get((start, stop), [])
        if not before:
            for overlapped in [(a, b) for a, b in row if a < stop and b > start]:
                del row[overlapped]
        row[start, stop] = runs
        return [run for run in runs if run not in before]


class LeanUpdate(ChopsUpdate):
    def __init__(self, update: ChopsUpdate, shown: Shown) -> None:
        super().__init__(update.chops, update.spans, update.chop_ends)
        self._shown = shown

    def render_segments(self, console: Console) -> str:
        """Skip the runs that the terminal shows already, and name each style once."""
        by_style: defaultdict[Style | None, list[str]] = defaultdict(list)
        for y, start, stop in self.spans:
            for end, (left, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is not None and left < stop and end > start:
                    for x, text, style in self._shown.replace(y, left, strip):
                        by_style[style].append(f"\x1b[{y + 1};{x + 1}H{text}")
        system = COLOR_SYSTEMS.get(console.color_system or "", ColorSystem.TRUECOLOR)
        return "".join(
            Strip.render_style(style, "".join(texts), system) if style else "".join(texts)
            for style, texts in by_style.items()
        )
