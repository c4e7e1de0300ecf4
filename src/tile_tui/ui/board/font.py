"""Block lettering. A pixel is a quadrant: half a column wide and half a row tall."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tile_tui.ui.board.canvas import QUADRANTS

HEIGHT = 5
_LONGEST_THIN_LABEL = 4
_WITH_HOLES = "023456789"

# `^` and `v` are corners, which are rounded at the top and at the bottom; `*` is a waist.
_SHEETS = {
    "0123456789@x/^": """
        ^#^ .#. ##^ ##^ #.# ### ^## ### ^#^ ^#^ .###. ... ..# .#.
        #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# #.#.# ... ..# #.#
        #.# .#. ^#v .## v## ##^ ##^ ..# *#* v## #.### #.# .#. ...
        #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# #.... .#. #.. ...
        v#v ### ### ##v ..# ##v v#v ..# v#v ##v .###. #.# #.. ...
    """,
    "ABCDEFGHIJKLM": """
        .##. ###. .### ###. #### #### .### #..# ### ...# #..# #... #...#
        #..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... ##.##
        #### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.#
        #..# #..# #... #..# #... #... #..# #..# .#. #..# #.#. #... #...#
        #..# ###. .### ###. #### #... .### #..# ### .##. #..# #### #...#
    """,
    "NOPQRSTUVWXYZ|": """
        #..# .##. ###. .##. ###. .### ### #..# #...# #...# #...# #.# #### #
        ##.# #..# #..# #..# #..# #... .#. #..# #...# #...# .#.#. #.# ...# #
        #.## #..# ###. #..# ###. .##. .#. #..# .#.#. #.#.# ..#.. .#. .##. #
        #..# #..# #... #.#. #.#. ...# .#. #..# .#.#. ##.## .#.#. .#. #... #
        #..# .##. #... .#.# #..# ###. .#. .##. ..#.. #...# #...# .#. #### #
    """,
}


@cache
def _glyphs() -> dict[str, tuple[str, ...]]:
    glyphs: dict[str, tuple[str, ...]] = {}
    for characters, sheet in _SHEETS.items():
        lines = [line.split() for line in sheet.strip().splitlines()]
        glyphs.update(zip(characters, zip(*lines, strict=True), strict=True))
    return glyphs


class _Style(NamedTuple):
    """A pixel is twice as tall as it is wide, so an even upright is twice a bar."""

    bar: int
    upright: int
    hole_width: int
    hole_height: int
    gap: int


def _styles(height: int, *, may_be_thin: bool) -> Iterator[_Style]:
    """Every style that is at most so tall, from the boldest down."""
    for bar in range(height // HEIGHT, 1, -1):
        yield _Style(bar, 2 * bar, 2 * bar, bar, gap=2 * bar + 1)
        yield _Style(bar, 2 * bar, 2 * bar, bar, gap=2 * bar)
        yield _Style(bar, 2 * bar, bar, bar, gap=bar + 1)
    if height >= HEIGHT + 2:
        yield _Style(1, 2, 3, 2, gap=3)
        yield _Style(1, 2, 2, 2, gap=2)
    if height >= HEIGHT:
        yield _Style(1, 2, 2, 1, gap=2)
    if height >= HEIGHT and may_be_thin:
        # On small tiles, these still read better than text.
        yield _Style(1, 1, 2, 1, gap=2)
        yield _Style(1, 1, 1, 1, gap=2)
        yield _Style(1, 1, 1, 1, gap=1)


def letter(label: str, width: int, height: int) -> list[str] | None:
    """The label as lines of `#` and `.`, in the boldest style that fits."""
    # Without its serifs, I leaves room for numerals as long as XVII.
    characters = label if label == "I" else label.replace("I", "|")
    for style in _styles(height, may_be_thin=len(label) <= _LONGEST_THIN_LABEL):
        drawn = [_draw(character, style) for character in characters]
        lines = [("." * style.gap).join(parts) for parts in zip(*drawn, strict=True)]
        if len(lines[0]) <= width:
            return lines
    return None


def _draw(character: str, style: _Style) -> list[str]:
    # In other characters the inner columns hold uprights, which must not narrow or widen.
    inside = style.hole_width if character in _WITH_HOLES else style.upright
    heights = style.bar, style.hole_height, style.bar, style.hole_height, style.bar
    return [
        _stretch(line, style.upright, inside, row, tall)
        for line, tall in zip(_glyphs()[character], heights, strict=True)
        for row in range(tall)
    ]


def _stretch(line: str, stroke: int, inside: int, row: int, tall: int) -> str:
    """One of the `tall` rows of pixels that a line of a glyph becomes."""

    def side(mark: str) -> str:
        if mark in "#.":
            return mark * stroke
        from_edge = {"^": row, "v": tall - 1 - row, "*": 0}[mark]
        return ("." * (stroke // 2 - 2 * from_edge)).ljust(stroke, "#")

    if len(line) == 1:
        return side(line)
    return side(line[0]) + "".join(mark * inside for mark in line[1:-1]) + side(line[-1])[::-1]


def in_blocks(label: str, columns: int, lines: int) -> list[str] | None:
    """The label as lines of block characters, for a panel."""
    if (rows := letter(label, 2 * columns, 2 * lines)) is None:
        return None
    width = len(rows[0]) + len(rows[0]) % 2
    rows = [row.ljust(width) for row in ([""] * (len(rows) % 2) + rows)]
    return [
        "".join(
            QUADRANTS[
                sum(
                    1 << bit
                    for bit, mark in enumerate(top[x : x + 2] + low[x : x + 2])
                    if mark == "#"
                )
            ]
            for x in range(0, width, 2)
        )
        for top, low in zip(rows[::2], rows[1::2], strict=True)
    ]
