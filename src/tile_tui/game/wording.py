"""Words and numbers, as a terminal can safely show them."""

import re

_CONTROL = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: object) -> str:
    """Spell out control characters, so that a file's name cannot steer the terminal."""
    return re.sub(_CONTROL, lambda found: ascii(found[0])[1:-1], str(text))


def fitted(number: int, width: int) -> str:
    """A number in so many columns: with commas if they fit, and rounded if its digits do not."""
    rounded = (f"{number:.{decimals}e}".replace("e+", "e") for decimals in (2, 1, 0))
    forms = [f"{number:,}", str(number), *rounded]
    return next((form for form in forms if len(form) <= width), forms[-1])


def rounded(number: float) -> str:
    """To two digits."""
    return f"{float(f'{number:.2g}'):,.0f}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(milliseconds: int, decimals: int = 1) -> str:
    """As a stopwatch shows it, cut and never rounded up: `0:04.2`, `12:34.5`, `1:02:03.4`."""
    seconds, rest = divmod(milliseconds, 1000)
    minutes, seconds = divmod(seconds, 60)
    whole = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
    return f"{whole}:{seconds:02}" + f".{rest:03}"[: decimals + 1 if decimals else 0]
