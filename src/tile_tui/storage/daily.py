"""The daily games that have been played."""

import sqlite3
from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from tile_tui.engine.cells import Size
from tile_tui.engine.modes import Mode
from tile_tui.storage import places


class Dailies(NamedTuple):
    scores: Mapping[str, int] = {}
    """The best try at each, by the name of its place, which ends in its date."""

    def today(self, mode: Mode, size: Size) -> int | None:
        return self.scores.get(places.current(mode, size, places.today()))

    @property
    def run(self) -> int:
        """Days in a row with a daily game of any kind. Today's may be still to come."""
        days = {name.rpartition(" ")[2] for name in self.scores}
        day, length = date.fromisoformat(places.today()), 0
        if day.isoformat() not in days:
            day -= timedelta(days=1)
        while (day - timedelta(days=length)).isoformat() in days:
            length += 1
        return length


def read_dailies(db: sqlite3.Connection) -> Dailies:
    # A restart points the place at a new try, and all of a day's tries are one family.
    rows = db.execute(
        """SELECT name, max(tries.score) FROM places
        CROSS JOIN games AS latest ON latest.id = game
        CROSS JOIN games AS tries ON tries.family = latest.family
        WHERE name GLOB '* ????-??-??' AND NOT tries.hidden AND typeof(tries.score) = 'integer'
        GROUP BY name"""
    )
    return Dailies(dict(rows))
