"""Sending the terminal only what changed.

Textual resends each changed row from the left edge of its widget, with both colours spelled out for
every run of text. A slide then costs several times the bytes that it needs to, which shows over
SSH. This leans on Textual's private compositor, which is why pyproject.toml pins it closely.
"""

from collections import defaultdict
from collections.abc import Iterator

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from textual._compositor import ChopsUpdate
from textual.strip import Strip

Shown = defaultdict[int, list[tuple[str, str] | None]]
"""What the terminal is known to show, by row and column."""


def nothing_shown() -> Shown:
    return defaultdict(list)


class LeanUpdate(ChopsUpdate):
    def __init__(self, update: ChopsUpdate, shown: Shown) -> None:
        super().__init__(update.chops, update.spans, update.chop_ends)
        self._shown = shown

    def render_segments(self, console: Console) -> str:
        """Skip the runs that the terminal shows already, and name each style once."""
        system = COLOR_SYSTEMS.get(console.color_system or "", ColorSystem.TRUECOLOR)
        runs: defaultdict[str, list[str]] = defaultdict(list)
        for x, y, text, style in self._runs():
            codes = Strip.render_style(style, "\0", system) if style else "\0"
            width = cell_len(text)
            # Wide and combining characters are not tracked, so they are always sent.
            tracked = width == len(text)
            cells = [(text[n], codes) if tracked else None for n in range(width)]
            row = self._shown[y]
            row.extend([None] * (x + width - len(row)))
            if not tracked or row[x : x + width] != cells:
                row[x : x + width] = cells
                runs[codes].append(f"\x1b[{y + 1};{x + 1}H{text}")
        return "".join(codes.replace("\0", "".join(texts)) for codes, texts in runs.items())

    def _runs(self) -> Iterator[tuple[int, int, str, Style | None]]:
        for y, start, stop in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is not None and x < stop and end > start:
                    for text, style, _ in strip:
                        yield x, y, text, style
                        x += cell_len(text)
