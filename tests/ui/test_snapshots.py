"""Pictures of the screens. After `make snapshots`, look at each one that changed."""

import time
from itertools import count
from types import SimpleNamespace

import pytest

from tests.helpers import (
    CORNERED,
    DOWN,
    ONE_MOVE_FROM_THE_END,
    ONE_MOVE_FROM_WINNING,
    ONE_SAFE_MOVE,
    RIGHT,
    UP,
    finish,
    play,
    played,
    position,
    seeded,
)
from tests.ui.player import Player
from tile_tui.engine.modes import MODES
from tile_tui.game.clock import Stopwatch
from tile_tui.game.record import Timeline
from tile_tui.game.wording import SYMBOL_SETS
from tile_tui.storage.paths import BUILT_IN_THEMES
from tile_tui.ui.terminal.abilities import Abilities, Depth

EVERY_KIND_OF_CELL = "2048 1024 512 131072|16 32 64 128|8 4 1 x2|/2 . 2 ."


@pytest.fixture(autouse=True)
def steady(monkeypatch):
    """The same dates and paths on every machine."""
    noon = 1_772_366_400
    monkeypatch.setattr("tile_tui.storage.games.time", SimpleNamespace(time=count(noon).__next__))
    monkeypatch.setattr(
        "tile_tui.session.session.Stopwatch", lambda: Stopwatch(count(step=0.2).__next__)
    )
    monkeypatch.setattr(time, "localtime", time.gmtime)
    monkeypatch.setattr("tile_tui.storage.paths.debug_log", lambda: "~/.config/tile-tui/debug.log")


@pytest.fixture
def looks_right(snap_compare, new_app):
    def compare(game=None, keys=(), *, size=(80, 24), waiting_for="", then=(), **options):
        async def press(pilot):
            await Player(pilot).until(lambda: not coach_is_busy(pilot.app))
            await Player(pilot).press(*keys)
            await Player(pilot).sees(waiting_for)
            await Player(pilot).until(lambda: not coach_is_busy(pilot.app))
            await Player(pilot).press(*then)

        app = new_app(game, **options)
        app.session._best = app.session._best_alone = app.session.game.merit
        matches = snap_compare(app, terminal_size=size, run_before=press)
        assert not app.return_code, "a crash would be stored as a blank snapshot"
        return matches

    return compare


def coach_is_busy(app):
    return bool(app.tasks)


def sample():
    return position(EVERY_KIND_OF_CELL, "endgame", ranks=True)


@pytest.mark.parametrize("mode", MODES)
def test_mode(looks_right, mode):
    assert looks_right(played(seeded(2, mode), 70))


@pytest.mark.parametrize("symbols", SYMBOL_SETS[1:])
def test_symbols(looks_right, symbols):
    assert looks_right(sample(), symbols=symbols)


@pytest.mark.parametrize("theme", BUILT_IN_THEMES[:4])
def test_theme(looks_right, theme):
    assert looks_right(sample(), theme=theme)


def test_ascii(looks_right):
    assert looks_right(sample(), abilities=Abilities(Depth.TRUE, unicode=False))


@pytest.mark.parametrize(
    ("window", "size"), [((30, 10), 4), ((80, 24), 8), ((130, 40), 4)], ids=["pane", "8x8", "large"]
)
def test_size(looks_right, window, size):
    assert looks_right(played(seeded(2, size=(size, size)), 25 * size), size=window)


def test_undone_moves(looks_right):
    assert looks_right(played(seeded(2), 70), "uu")


def test_game_over(looks_right):
    assert looks_right(position(ONE_MOVE_FROM_THE_END, ranks=True), "a", waiting_for="Rank")


@pytest.mark.parametrize("key", "mor?g", ids=["modes", "settings", "restart", "help", "steps"])
def test_dialog(looks_right, key):
    assert looks_right(seeded(), key)


@pytest.mark.parametrize(
    "keys", [[], ["space"], ["tab"], ["e"]], ids=["scores", "past", "progress", "export"]
)
def test_records(looks_right, new_window, monkeypatch, keys):
    monkeypatch.setattr("textual.widgets.Input.cursor_blink", False)
    for seed in range(14):
        play(
            new_window(seeded(seed, "doom" if seed % 5 == 2 else "classic")), 40 + 10 * seed
        ).close()
    assert looks_right(None, ["b", *keys], waiting_for="Practise" if len(keys) == 2 else "")


def test_the_progress_of_a_player_who_uses_the_coach(looks_right, new_window):
    session = new_window()
    results = ("habits", 0, 15), ("habits", 1, 12), ("habits", 1, 8), ("blunders", 0, 9)
    for step, wins, slips in (*results, ("blunders", 1, 6), ("light", 1, 5)):
        finish(session, step, wins=wins, slips=slips)
    session.close()
    assert looks_right(None, ["b", "tab"])


@pytest.mark.parametrize("theme", ["dark", "mono"])
def test_a_passage(looks_right, theme):
    game = position(". /2 . 256|. /2 /2 2|16 x2 . 8|. x2 /2 32", "endgame")
    assert looks_right(game, "a", waiting_for="256 /2", theme=theme)


def test_a_second_chance(looks_right):
    assert looks_right(played(seeded(2), 999), "z", waiting_for="Guard: habits")


def test_replay(looks_right):
    replay = Timeline(played(seeded(2), 150).record), "game.txt"
    assert looks_right(seeded(), ["end", "up"], replay=replay)


@pytest.mark.parametrize(
    "then",
    [[], ["1"], ["1", "enter"], ["1", *["enter"] * 6]],
    ids=["account", "moment", "cause", "advice"],
)
def test_review(looks_right, then):
    assert looks_right(played(seeded(4), 999), "v", waiting_for="Enter see", then=then)


@pytest.mark.parametrize("key", "ie", ids=["hint", "analysis"])
def test_chances(looks_right, key):
    assert looks_right(position(ONE_SAFE_MOVE), key, waiting_for="Rating")


@pytest.mark.parametrize("size", [(80, 24), (44, 20)], ids=["panel", "small"])
def test_a_stop(looks_right, size):
    game = position(". . . .|. 2 . 2|4 8 16 32|512 256 128 64")
    assert looks_right(game, "w", size=size, waiting_for="Preview", guard="habits")


def test_drill(looks_right):
    assert looks_right(position(ONE_SAFE_MOVE), "dtt", waiting_for="Your move", then="dw")


@pytest.mark.parametrize("keys", ["t", ["t", "2", "enter"]], ids=["list", "reading"])
def test_course(looks_right, keys):
    assert looks_right(seeded(), keys)


def test_a_large_window_shows_where_two_moves_lead(looks_right):
    assert looks_right(position(ONE_SAFE_MOVE), "e", size=(140, 42), waiting_for="After right")


@pytest.mark.parametrize("guard", ["habits", "off"], ids=["guarded", "first alone"])
def test_a_win(looks_right, guard):
    game = position(ONE_MOVE_FROM_WINNING, ranks=True)
    game = game if guard == "off" else game.stopped(DOWN)
    assert looks_right(game, "a", waiting_for="play on", guard=guard)


def test_the_review_of_a_stop(looks_right):
    game = position(CORNERED).guarded("blunders").stopped(UP).slid(RIGHT, 9)
    assert looks_right(played(game, 30), "v", waiting_for="Enter see", then="1")
