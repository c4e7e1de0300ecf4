"""Block lettering. A pixel is a quadrant: half a column wide and half a row tall."""

from functools import cache

HEIGHT = 5

_SHEETS = {
    "0123456789@x/": """
        ### .#. ### ### #.# ### ### ### ### ### ##### ... ..#
        #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# #...# ... ..#
        #.# .#. ### ### ### ### ### ..# ### ### #.### #.# .#.
        #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# #.##. .#. #..
        ### ### ### ### ..# ### ### ..# ### ### #.... #.# #..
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
        for stroke in range(2 * tall, tall - 1, -1):
            # Where strokes are at their thinnest, a digit reads better with more room inside.
            for inside in (stroke + 1, stroke) if stroke == 1 and label.isdigit() else (stroke,):
                space = "." * (stroke // 2 + 1)
                lines = [
                    space.join(_stretch(glyph[y], stroke, inside) for glyph in glyphs)
                    for y in range(HEIGHT)
                ]
                if len(lines[0]) <= width:
                    return [line for line in lines for _ in range(tall)]
    return None


def _stretch(line: str, stroke: int, inside: int) -> str:
    return "".join(
        pixel * (inside if 0 < x < len(line) - 1 else stroke) for x, pixel in enumerate(line)
    )
