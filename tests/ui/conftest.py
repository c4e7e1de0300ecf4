import threading
from contextlib import asynccontextmanager, contextmanager

import pytest

from tests.ui.player import Player
from tile_tui.coach.solvers.coach import Coach
from tile_tui.game.game import Game
from tile_tui.ui.app import TileApp
from tile_tui.ui.terminal.abilities import Abilities


@pytest.fixture(autouse=True)
def clipboard(monkeypatch):
    """What was copied. No test touches the real clipboard."""
    copied = []
    monkeypatch.setattr(
        "tile_tui.ui.widgets.services.copy_locally", lambda text: copied.append(text) or True
    )
    return copied


@pytest.fixture(autouse=True)
def quick_join(monkeypatch):
    """The card of a win comes at once."""
    monkeypatch.setattr("tile_tui.ui.play.outcome.JOIN_SECONDS", 0.001)


@pytest.fixture
def hold(monkeypatch):
    """`release = hold("advise_all")` keeps that method of the coach busy, as slow work would."""
    released = threading.Event()

    def hold_method(name):
        method = getattr(Coach, name)

        def held(coach, *arguments):
            while not released.wait(0.01):
                coach._progress(0.5)
            return method(coach, *arguments)

        monkeypatch.setattr(Coach, name, held)
        return released.set

    yield hold_method
    released.set()


@pytest.fixture
def failing(monkeypatch):
    """`with failing():` makes every rating raise an error."""

    @contextmanager
    def fail():
        with monkeypatch.context() as patch:
            patch.setattr(Coach, "advise_all", lambda *_: 1 / 0)
            yield

    return fail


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
