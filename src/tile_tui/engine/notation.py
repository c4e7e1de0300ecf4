"""Our own notation for cells, sizes and positions. `pasted.py` reads the other forms."""

import re
from collections.abc import Callable
from functools import lru_cache

from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER, Cells, Size

Grid = list[list[str]]
"""Rows of words. A blank word is an empty cell."""

MIN_SIDE = 2
MAX_SIDE = 8
MAX_EXPONENT = 10_000
MAX_TILE = 1 << MAX_EXPONENT
"""A made-up record could double one tile for ever, into numbers that Python refuses to print."""
_MOST_DIGITS = 3100
UNITS = ("", *"KMGTPEZYRQ")
"""Each is 1024 of the one before, as in `16K`."""
EXAMPLE = "write rows such as '2 .|. 4'"

_NAMES = {EMPTY: ".", DOUBLER: "x2", HALVER: "/2"}
_OTHER_NAMES = {"_": EMPTY, "null": EMPTY, "none": EMPTY, "\u00b7": EMPTY, "\u00d72": DOUBLER}
_NAMED_CELLS = _OTHER_NAMES | {name: cell for cell, name in _NAMES.items()}


class PositionError(ValueError):
    """Text or cells that make no position. The message names the cause."""


class NotAPowerError(PositionError):
    """A number that is no tile, and so may have been meant as an exponent."""


def quote(text: str) -> str:
    """Quote someone's text for a message: short, and with control characters spelled out."""
    return repr(text if len(text) <= 30 else text[:27] + "...")


def format_cell(cell: int) -> str:
    return _NAMES.get(cell) or str(cell)


def parse_cell(text: str) -> int:
    if (cell := _NAMED_CELLS.get(text.lower())) is not None:
        return cell
    if power := re.fullmatch(r"2\^([0-9]+)", text):
        return _power_of_two(power[1])
    match = re.fullmatch(f"([0-9]+)([{''.join(UNITS)}]?)", text.upper())
    if not match:
        raise PositionError(f"{quote(text)} is not a tile, '.', 'x2' or '/2'")
    if (
        len(text) > _MOST_DIGITS
        or (value := int(match[1]) << 10 * UNITS.index(match[2])) > MAX_TILE
    ):
        raise PositionError(f"the tile {quote(text)} is past the limit of 2^{MAX_EXPONENT}")
    if value & (value - 1):
        # Players cut the last three digits off as well: 65k and 131k.
        if match[2] == "K" and (tile := 1 << value.bit_length() - 1) // 1000 == int(match[1]):
            return tile
        raise NotAPowerError(f"{text:.30} is not a tile: tiles are powers of two")
    return value


def parse_exponent(text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        return parse_cell(text)
    tile = _power_of_two(text)
    return tile if tile > 1 else EMPTY


def _power_of_two(exponent: str) -> int:
    if len(exponent) > _MOST_DIGITS or int(exponent) > MAX_EXPONENT:
        raise PositionError(f"the exponent {quote(exponent)} is past the limit of {MAX_EXPONENT}")
    return 1 << int(exponent)


def check_size(rows: int, columns: int) -> None:
    if not (MIN_SIDE <= rows <= MAX_SIDE and MIN_SIDE <= columns <= MAX_SIDE):
        limits = f"{MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}"
        raise PositionError(f"a board of {rows}x{columns} is outside the limits of {limits}")


@lru_cache  # A list of games parses the same few sizes thousands of times.
def parse_size(text: str) -> Size:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX\u00d7]\s*([0-9]{1,9})\s*", text)
    if not match:
        raise PositionError(f"{quote(text)} is not a size: write ROWSxCOLS, as in 4x4")
    rows, columns = int(match[1]), int(match[2])
    check_size(rows, columns)
    return rows, columns


def format_size(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


def parse_grid(grid: Grid, parse: Callable[[str], int]) -> tuple[int, int, Cells]:
    # Cells come first, because a stray word also makes its row too long.
    cells = tuple(parse(word or ".") for row in grid for word in row)
    columns = len(grid[0])
    for number, row in enumerate(grid, 1):
        if len(row) != columns:
            raise PositionError(
                f"row {number} has {len(row)} cells, but row 1 has {columns}: {EXAMPLE}"
            )
    return len(grid), columns, cells
