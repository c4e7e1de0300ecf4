"""Seeded random input in a real pseudo-terminal. RANDOM_EVENTS and RANDOM_SEED vary the run."""

import os
import random

import pytest

pytest.importorskip("termios")

from tools.pty_process import TILE_TUI, PtyProcess, environment

ESCAPE, ENTER, DOWN, PALETTE = "\x1b", "\r", "\x1b[B", "\x10"
KEYS = [*"wasdwasduyrnzmobgtifvepx?+-0123 \t\x7f", *[ENTER, ESCAPE] * 4, DOWN, "\x1b[A", "\x1b[C"]
WORDS = ["theme", "past", "help", "lesson", "undo", "hint", "3x3", "guard", "stats", "zz"]
# In the palette, random letters could choose "Save and quit", so Esc ends every visit to it.
ENDINGS = [ENTER, ENTER * 2, DOWN + ENTER, ENTER + "as", PALETTE, ""]


def random_event(chance):
    kind = chance.random()
    if kind < 0.1:
        return PALETTE + chance.choice(WORDS) + chance.choice(ENDINGS) + ESCAPE * 3
    if kind < 0.15:
        place = f"{chance.randint(1, 80)};{chance.randint(1, 22)}"
        return f"\x1b[<0;{place}M\x1b[<0;{place}m"
    return chance.choice(KEYS)


def opens_palette(game):
    """One try can fail, since a stop by the guard drops the keys that were typed behind it."""
    seen = len(game.output)
    game.send(f"{ESCAPE}{PALETTE}zzz")
    try:
        game.wait_for_bytes(b"Nothing has that name", seen, timeout=3)
    except TimeoutError:
        return False
    game.send(ESCAPE * 2)
    game.output = game.output[-1000:]
    return True


def test_random_input_neither_crashes_nor_freezes_the_game(home):
    chance = random.Random(int(os.environ.get("RANDOM_SEED", "1")))
    with PtyProcess([TILE_TUI, "--seed", "1"], environment(home), cwd=home) as game:
        game.wait_for_bytes(b"quit")
        for _ in range(int(os.environ.get("RANDOM_EVENTS", "150")) // 10):
            for _ in range(10):
                game.send(random_event(chance))
                game.read_for(chance.choice([0, 0, 0.005, 0.03]))
            assert any(opens_palette(game) for _ in range(10)), game.text
        game.send("\x03")
        assert (game.wait_for_exit(), game.is_restored) == (0, True)
