"""The labels of tiles in each symbol set."""

import re
from collections.abc import Callable

from tile_tui.engine.cells import EMPTY
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import UNITS, format_cell

SYMBOL_SETS = ("numeric", "exponent", "alphabetic", "roman")
SYMBOL_CHOICES = ("auto", *SYMBOL_SETS)

_ROMAN_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_ROMAN_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def symbols_for(choice: str, mode: Mode) -> str:
    if choice != "auto":
        return choice
    return "exponent" if mode.id == "1024" else "numeric"


def labels(cell: int, symbols: str) -> tuple[str, ...]:
    """A cell's whole label, then the shorter one to use where that does not fit."""
    if cell <= EMPTY:
        return (format_cell(cell),)
    exponent = cell.bit_length() - 1
    match symbols:
        case "exponent":
            return (str(exponent),)
        case "alphabetic":
            return (_letters(exponent) or "@",)
        case "roman":
            return _roman(exponent) or "N", str(exponent)
        case _:
            unit = min(exponent // 10, len(UNITS) - 1)
            return str(cell), f"{cell >> 10 * unit}{UNITS[unit]}"


def _letters(number: int) -> str:
    return _letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


def _roman(number: int) -> str:
    return "C" * (number // 100) + _ROMAN_TENS[number // 10 % 10] + _ROMAN_ONES[number % 10]


def namer(symbols: str) -> Callable[[int], str]:
    """How a sentence names a tile: by its whole label."""
    return lambda tile: labels(tile, symbols)[0]


def with_symbols(text: str, symbols: str = "numeric") -> str:
    """Replace each tile value in braces, such as `{128}`, with the tile's label."""
    return re.sub(r"\{([0-9]+)\}", lambda found: labels(int(found[1]), symbols)[0], text)
