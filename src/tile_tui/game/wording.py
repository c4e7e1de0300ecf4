"""Tiles, numbers, times and games as text that a terminal can safely show."""

import re

from tile_tui.engine.cells import EMPTY
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import UNITS, format_cell
from tile_tui.game.game import Game, Kind
from tile_tui.game.help import NO_GUARD
from tile_tui.game.record import Timeline

SYMBOL_SETS = ("numeric", "exponent", "alphabetic", "roman")
SYMBOL_CHOICES = ("auto", *SYMBOL_SETS)

_ROMAN_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_ROMAN_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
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
            return _roman(exponent) or "N", str(exponent)
        case _:
            unit = min(exponent // 10, len(UNITS) - 1)
            return str(cell), f"{cell >> 10 * unit}{UNITS[unit]}"


def tile_name(tile: int, symbols: str) -> str:
    return labels(tile, symbols)[0]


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
    """A number in so many columns: with commas if they fit, and rounded if its digits do not."""
    rounded = (f"{number:.{decimals}e}".replace("e+", "e") for decimals in (2, 1, 0))
    forms = [f"{number:,}", str(number), *rounded]
    return next((form for form in forms if len(form) <= width), forms[-1])


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(milliseconds: int, decimals: int = 1) -> str:
    """As a stopwatch shows it, cut and never rounded up: `0:04.2`, `12:34.5`, `1:02:03.4`."""
    seconds, rest = divmod(milliseconds, 1000)
    minutes, seconds = divmod(seconds, 60)
    whole = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
    return f"{whole}:{seconds:02}" + f".{rest:03}"[: decimals + 1 if decimals else 0]


def parting_line(game: Game) -> str:
    _, score, turns, _ = game.state
    return f"Score: {score}  Turns: {turns}  Largest tile: {game.board.best_tile}"


def checked_line(timeline: Timeline) -> str:
    end = timeline.end
    return f"{end.turns} moves, score {end.score}, best tile {timeline.best_tile}"


def result_line(game: Game) -> str:
    """A finished game's result, to paste to a friend."""
    facts = [
        count(game.state.score, "point"),
        f"best tile {game.best_tile}",
        count(game.state.turns, "turn"),
        count(game.help.undos, "undo"),
        count(game.help.hints, "hint"),
    ]
    if game.help.guard != NO_GUARD:
        facts.append(f"guard {game.help.guard} with {count(game.help.stops, 'stop')}")
    if game.time:
        facts.append(duration(game.time))
    if game.kind is Kind.REGULAR:
        facts.append(f"seed {game.seed}")
    return f"tile-tui {game.title}: {', '.join(facts)}"
