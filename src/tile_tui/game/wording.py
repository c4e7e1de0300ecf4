"""Numbers, times and games in words, as a terminal can safely show them."""

import re

from tile_tui.game.game import Game, Kind
from tile_tui.game.record import Timeline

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
        count(game.undos, "undo"),
        count(game.hints, "hint"),
    ]
    if game.time:
        facts.append(duration(game.time))
    if game.kind is Kind.REGULAR:
        facts.append(f"seed {game.seed}")
    return f"tile-tui {game.title}: {', '.join(facts)}"
