"""Tiles, numbers, times and games as text that a terminal can safely show."""

import re

from tile_tui.engine.cells import EMPTY
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import UNITS, format_cell
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline

SYMBOL_SETS = ("numeric", "exponent", "alphabetic", "roman")
SYMBOL_CHOICES = ("auto", *SYMBOL_SETS)

_ROMAN_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_ROMAN_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_LARGEST_NUMERAL = 400
# From here a tile has ten digits, and a unit such as Z could be read as a digit.
_WRITTEN_AS_A_POWER = 30
_LONGEST_NUMBER = 15
_CONTROL = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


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
            numeral = _roman(exponent) if exponent < _LARGEST_NUMERAL else str(exponent)
            return numeral or "N", str(exponent)
        case _ if exponent >= _WRITTEN_AS_A_POWER:
            return f"2^{exponent}", f"^{exponent}"
        case _:
            unit = exponent // 10
            return str(cell), f"{cell >> 10 * unit}{UNITS[unit]}"


def tile_name(tile: int, symbols: str = "numeric") -> str:
    return labels(tile, symbols)[0]


def short_name(tile: int, symbols: str, width: int = 5) -> str:
    """For a table or a list. A power such as `2^73` is kept whole, even if it is wider."""
    whole, *shorter = labels(tile, symbols)
    return shorter[0] if shorter and len(whole) > width and "^" not in whole else whole


def _letters(number: int) -> str:
    return _letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


def _roman(number: int) -> str:
    return "C" * (number // 100) + _ROMAN_TENS[number // 10 % 10] + _ROMAN_ONES[number % 10]


def with_symbols(text: str, symbols: str = "numeric") -> str:
    """Replace each tile value in braces, such as `{128}`, with the tile's label."""
    return re.sub(r"\{([0-9]+)\}", lambda found: labels(int(found[1]), symbols)[0], text)


def printable(text: object) -> str:
    """Spell out control characters, so that a file's name cannot steer the terminal."""
    return re.sub(_CONTROL, lambda found: ascii(found[0])[1:-1], str(text))


def value_label(value: object) -> str:
    """A setting's value, as the screens show it."""
    return ("on" if value else "off") if isinstance(value, bool) else printable(value)


def fitted(number: int, width: int) -> str:
    """A number in so many columns: with commas if they fit, or else plain, or else as `9.4e21`."""
    forms = [f"{number:,}", str(number)]
    for kept in (3, 2, 1):
        # Whole numbers are rounded here, because a float cannot hold the largest scores.
        digits = str(round(number, kept - len(str(number))))
        forms.append(f"{digits[0]}.{digits[1:kept]}".rstrip(".") + f"e{len(digits) - 1}")
    return next((form for form in forms if len(form) <= width), forms[-1])


def amount(number: int, *, commas: bool = True) -> str:
    """Joins of very large tiles give scores that are too long to read, and those are shortened."""
    if number >= 10**_LONGEST_NUMBER:
        return fitted(number, _LONGEST_NUMBER)
    return f"{number:,}" if commas else str(number)


def count(number: int, noun: str) -> str:
    return f"{amount(number)} {noun}{'' if number == 1 else 's'}"


def duration(milliseconds: int, decimals: int = 1) -> str:
    """As a stopwatch shows it, cut and never rounded up: `0:04.2`, `12:34.5`, `1:02:03.4`."""
    seconds, rest = divmod(milliseconds, 1000)
    minutes, seconds = divmod(seconds, 60)
    whole = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
    return f"{whole}:{seconds:02}" + f".{rest:03}"[: decimals + 1 if decimals else 0]


def parting_line(game: Game) -> str:
    _, score, turns, _ = game.state
    tile = tile_name(game.board.best_tile)
    return f"Score: {amount(score, commas=False)}  Turns: {turns}  Largest tile: {tile}"


def checked_line(timeline: Timeline) -> str:
    return totals(timeline.end.turns, timeline.end.score, timeline.best_tile)


def totals(turns: int, score: int, best_tile: int) -> str:
    return f"{turns} moves, score {amount(score, commas=False)}, best tile {tile_name(best_tile)}"
