from contextlib import asynccontextmanager

import pytest

from tests.ui.player import Player
from tile_tui.game.game import Game
from tile_tui.ui.app import TileApp
from tile_tui.ui.terminal.abilities import Abilities


@pytest.fixture(autouse=True)
def clipboard(monkeypatch):
    """What was copied. No test touches the real clipboard."""
    copied = []
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    monkeypatch.setattr("pyperclip.copy", copied.append)
    monkeypatch.setattr("pyperclip.paste", lambda: copied[-1])
    return copied


@pytest.fixture
def new_app(new_window):
    def make(game=None, *, replay=None, abilities=Abilities(), **settings):  # noqa: B008
        def opening(screens):
            screens.replay(Game.imported(replay[0]), *replay)

        session = new_window(game, **{"animation": False} | settings)
        return TileApp(session, opening=opening if replay else None, abilities=abilities)

    return make


@pytest.fixture
def playing(new_app):
    """`async with playing(game) as player:` runs the app, and gives a `Player`."""

    @asynccontextmanager
    async def run(game=None, *, size=(80, 24), **options):
        async with new_app(game, **options).run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            yield Player(pilot)

    return run
