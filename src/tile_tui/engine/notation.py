"""Positions and board sizes as text."""

import re

from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER, Cells

MIN_SIDE = 2
MAX_SIDE = 8
MAX_GIVEN_TILE = 1 << 40

_NAMES = {EMPTY: ".", DOUBLER: "x2", HALVER: "/2"}
_NAMED_CELLS = {"0": EMPTY, "\u00d72": DOUBLER} | {name: cell for cell, name in _NAMES.items()}
_COMPACT_SIDES = {9: 3, 16: 4}


class PositionError(ValueError):
    """Text or cells that make no position. The message names the cause."""


def quote(text: str) -> str:
    """Quote someone's text for a message: short, and with control characters spelled out."""
    return repr(text if len(text) <= 30 else text[:27] + "...")


def format_cell(cell: int) -> str:
    return _NAMES.get(cell) or str(cell)


def parse_cell(text: str, largest: int = MAX_GIVEN_TILE) -> int:
    if (named := _NAMED_CELLS.get(text.lower())) is not None:
        return named
    if not (text.isascii() and text.isdigit()):
        raise PositionError(f"{quote(text)} is not a tile, '.', 'x2' or '/2'")
    if len(text) > 40 or (value := int(text)) > largest:
        limit = f"2^{largest.bit_length() - 1}"
        raise PositionError(f"the tile {quote(text)} is past the limit of {limit}")
    if value & (value - 1):
        raise PositionError(f"{value} is not a tile: tiles are powers of two")
    return value


def check_size(rows: int, columns: int) -> None:
    if not (MIN_SIDE <= rows <= MAX_SIDE and MIN_SIDE <= columns <= MAX_SIDE):
        limits = f"{MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}"
        raise PositionError(f"a board of {rows}x{columns} is outside the limits of {limits}")


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX\u00d7]\s*([0-9]{1,9})\s*", text)
    if not match:
        raise PositionError(f"{quote(text)} is not a size: write ROWSxCOLS, as in 4x4")
    rows, columns = int(match[1]), int(match[2])
    check_size(rows, columns)
    return rows, columns


def format_size(size: tuple[int, int]) -> str:
    return f"{size[0]}x{size[1]}"


def parse_position(text: str, largest: int = MAX_GIVEN_TILE) -> tuple[int, int, Cells]:
    """Read either notation into rows, columns and cells."""
    text = text.lstrip("\ufeff").strip()
    if re.fullmatch(r"[0-9a-zA-Z]+", text):
        return _parse_compact(text)
    split_rows = (row.replace(",", " ").split() for row in re.split(r"[|\r\n]", text))
    rows = [row for row in split_rows if row]
    if not rows:
        raise PositionError("the position is empty")
    columns = len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != columns:
            raise PositionError(f"row {number} has {len(row)} cells, but row 1 has {columns}")
    check_size(len(rows), columns)
    return len(rows), columns, tuple(parse_cell(cell, largest) for row in rows for cell in row)


def _parse_compact(text: str) -> tuple[int, int, Cells]:
    side = _COMPACT_SIDES.get(len(text))
    if side is None:
        raise PositionError(
            f"{quote(text)} is not a position: write rows such as '2 .|. 4', "
            f"or one character a cell, 9 or 16 in all, not {len(text)}"
        )
    return side, side, tuple(EMPTY if digit == "0" else 1 << int(digit, 36) for digit in text)
