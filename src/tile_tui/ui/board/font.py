"""Block lettering. A pixel is a quadrant: half a column wide and half a row tall."""

from functools import cache

from tile_tui.ui.board.canvas import QUADRANTS

HEIGHT = 5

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


def letter(label: str, width: int, height: int) -> list[str] | None:
    """The label as lines of `#` and `.`, as large as fits. It narrows before it shrinks."""
    # Without its serifs, I leaves room for numerals as long as XVII.
    glyphs = [_glyphs()[c] for c in (label if label == "I" else label.replace("I", "|"))]
    for tall in range(height // HEIGHT, 0, -1):
        for stroke in range(2 * tall, max(tall - 2, 0), -1):
            # Digits look joined unless the gap between them is wider than a stroke.
            thinnest = ((2, 2), (1, 2), (1, 1)) if tall == 1 else ((2, 3),)
            spacings = thinnest if stroke == 1 else ((stroke, stroke + (tall > 1)),)
            for inside, gap in spacings:
                space = "." * gap
                lines = [
                    space.join(_stretch(glyph[y], stroke, inside, row, tall) for glyph in glyphs)
                    for y in range(HEIGHT)
                    for row in range(tall)
                ]
                if len(lines[0]) <= width:
                    return lines
    return None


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
