import shutil
from contextlib import asynccontextmanager

import pytest

from tests.helpers import played, seeded
from tests.ui.player import Player
from tile_tui.coach.answers import Level
from tile_tui.game.game import Game
from tile_tui.progress import unwatched
from tile_tui.training.review import review_game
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


@pytest.fixture(scope="session")
def stored_review(tmp_path_factory):
    game, home = played(seeded(2), 999), tmp_path_factory.mktemp("reviewed")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILE_TUI_HOME", str(home))
        list(review_game(game, Level.REACHES_256, None, unwatched))
    return game, home


@pytest.fixture
def reviewed_game(stored_review, home):
    """A lost game whose review at level 256 is already in the cache."""
    game, source = stored_review
    shutil.copytree(source, home, copy_function=shutil.copyfile, dirs_exist_ok=True)
    return game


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
