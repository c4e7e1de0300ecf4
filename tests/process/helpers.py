"""A short game that the tests play, and what was saved of it."""

import pytest

from tests.helpers import keys_of, played, seeded
from tile_tui.storage.games import LAST
from tile_tui.storage.store import Store

GAME = played(seeded(), 17)
KEYS = keys_of(GAME)


def saved(home):
    opened = Store(home / "games.db", pytest.fail).game_in(LAST)
    return opened and opened.game


def play_keys(process):
    process.send(KEYS)
    process.wait_for_text(" 17 ")
    return process
