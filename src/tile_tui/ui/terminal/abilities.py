"""What the terminal can show, and how colours and characters are reduced to fit it."""

import locale
import os
import re
import sys
from collections.abc import Iterator
from enum import IntEnum
from functools import cache, lru_cache
from math import dist
from typing import NamedTuple

from rich.cells import cell_len
from rich.color import Color as RichColor
from rich.color import ColorType
from rich.segment import Segment
from rich.style import Style
from textual.color import Color, rgb_to_lab
from textual.filter import LineFilter

READABLE_CONTRAST = 4.5
# The palette is coarse, so its tiles are kept further apart than the themes need to.
_PALETTE_DISTANCE = 22.0

_BLACK, _WHITE = Color(0, 0, 0), Color(255, 255, 255)

_STAND_INS = {
    "+": "╭╮╰╯┌┐└┘┏┓┗┛├┤┬┴┼┷┯",
    "-": "─·–—▔╌−",
    "=": "━",
    "|": "│┃▌▐▊▎",
    "<": "←‹◀",
    ">": "→›❯▶",
    "^": "↑▲",
    "v": "↓▼",
    "#": "█▇▆▅▀",
    "_": "▄▃▂▁",
    "*": "●★◆✓",
    "o": "•",
    "x": "×",
    "~": "±",
    '"': "“”",
    ".": "…░",
}
_ASCII = {character: plain for plain, fancy in _STAND_INS.items() for character in fancy}


def contrast(one: Color, other: Color) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def distance(one: Color, other: Color) -> float:
    """The CIE76 difference; about 2 is the least that the eye can see."""
    return dist(rgb_to_lab(one), rgb_to_lab(other))


@cache
def palette_number(colour: Color) -> int:
    """The nearest of the 240 fixed colours. Rich's own rounding turns dark greys navy."""
    return next(_by_nearness(colour))


def fit_to_palette(fill: Color, ink: Color, apart_from: list[Color]) -> tuple[Color, Color]:
    """Palette colours for a tile that stays distinct from its neighbours, and stays readable."""
    candidates = (_palette()[number][0] for number in _by_nearness(fill))
    fill = next(
        c for c in candidates if all(distance(c, a) >= _PALETTE_DISTANCE for a in apart_from)
    )
    ink = snap_to_palette(ink)
    if contrast(fill, ink) < READABLE_CONTRAST:
        ink = max(_BLACK, _WHITE, key=lambda extreme: contrast(fill, extreme))
    return fill, ink


def snap_to_palette(colour: Color) -> Color:
    return _palette()[palette_number(colour)][0]


def _luminance(colour: Color) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in colour.normalized
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _by_nearness(colour: Color) -> Iterator[int]:
    target, palette = rgb_to_lab(colour), _palette()
    return iter(sorted(palette, key=lambda number: dist(palette[number][1], target)))


@cache
def _palette() -> dict[int, tuple[Color, tuple[float, float, float]]]:
    # The first sixteen are left out: each terminal paints them its own way.
    colours = {n: Color(*RichColor.from_ansi(n).get_truecolor()) for n in range(16, 256)}
    return {number: (colour, rgb_to_lab(colour)) for number, colour in colours.items()}


class Depth(IntEnum):
    NONE = 0
    SIXTEEN = 16
    PALETTE = 256
    TRUE = 1 << 24


class Abilities(NamedTuple):
    depth: Depth = Depth.TRUE
    unicode: bool = True

    def filters(self) -> list[LineFilter]:
        palette = [_PaletteFilter()] if self.depth is Depth.PALETTE else []
        return [*palette] if self.unicode else [*palette, _AsciiFilter()]


def advertise_colours() -> None:
    """Some terminals have every colour, but only COLORTERM would tell Rich so, and SSH drops it."""
    term = os.environ.get("TERM", "")
    if re.search(r"alacritty|ghostty|kitty|wezterm|^foot|-direct", term):
        os.environ["COLORTERM"] = os.environ.get("COLORTERM") or "truecolor"


def detect(colour_system: str | None) -> Abilities:
    """`colour_system` is Rich's reading of TERM and COLORTERM."""
    depths = {"truecolor": Depth.TRUE, "256": Depth.PALETTE, None: Depth.NONE}
    term = os.environ.get("TERM", "")
    colourless = os.environ.get("NO_COLOR") or re.match(r"vt[0-9]", term)
    depth = Depth.NONE if colourless else depths.get(colour_system, Depth.SIXTEEN)
    # The Linux console speaks UTF-8, but its fonts have no quadrant blocks.
    is_console = re.match(r"(screen[\w-]*\.)?linux", term)
    return Abilities(depth, unicode=_speaks_utf8() and not is_console)


def _speaks_utf8() -> bool:
    # In that locale Python writes UTF-8 anyway, though the terminal is said not to read it.
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return False
    encodings = [getattr(sys.__stdout__, "encoding", "utf-8")]
    if sys.platform != "win32" and not {"PYTHONUTF8", "PYTHONIOENCODING"} & os.environ.keys():
        encodings.append(locale.getencoding())
    return all(name.lower().replace("-", "").startswith("utf8") for name in encodings)


class _PaletteFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _in_palette(style)) for text, style, _ in segments]


@lru_cache(maxsize=1024)
def _in_palette(style: Style) -> Style:
    def convert(colour: RichColor | None) -> RichColor | None:
        if colour is None or colour.type is not ColorType.TRUECOLOR:
            return None
        return RichColor.from_ansi(palette_number(Color(*colour.get_truecolor())))

    return style + Style.from_color(convert(style.color), convert(style.bgcolor))


class _AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(_in_ascii(text), style) for text, style, _ in segments]


def _in_ascii(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c if c.isascii() else _ASCII.get(c, "?" * cell_len(c)) for c in text)
