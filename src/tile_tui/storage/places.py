"""Places: names that each point to one game, the last that was played there."""

import time
from datetime import date

from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import format_size
from tile_tui.game.game import Game, Kind

LAST = "last"
BEFORE_AUTOPLAY = "before autoplay"
BEFORE_PRACTICE = "before practice"

RUNNING = f"""(finished IS NULL AND id IN (
    SELECT game FROM places
    WHERE name NOT IN ('{LAST}', '{BEFORE_AUTOPLAY}', '{BEFORE_PRACTICE}')
    AND (name NOT GLOB '* ????-??-??' OR name GLOB '* ' || date('now', 'localtime'))
))"""
"""SQL for whether a row of `games` is a mode's current game, or today's, and not over."""


def today() -> str:
    """The player's local date. Everyone gets the same daily game on the same date."""
    return date.fromtimestamp(time.time()).isoformat()


def current(mode: Mode, size: tuple[int, int], day: str = "") -> str:
    return f"{mode.id} {format_size(size)} {day}".rstrip()


def places_of(game: Game) -> tuple[str, ...]:
    match game.kind:
        case Kind.IMPORTED:
            return ()
        case Kind.AUTOPLAY:
            return (LAST,)
        case Kind.PRACTICE:
            return LAST, BEFORE_AUTOPLAY
        case _:
            own = current(game.mode, game.board.size, game.day)
            return LAST, BEFORE_AUTOPLAY, BEFORE_PRACTICE, own
