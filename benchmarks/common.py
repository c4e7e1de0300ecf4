"""What the parts of the benchmark share."""

import sys
from collections import deque
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tile_tui.engine import Direction
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.game import Game
from tile_tui.storage.saver import Handle
from tile_tui.storage.store import Store
from tools.pty_process import TILE_TUI, PtyProcess, environment

KEYS = dict(
    zip("adsw", (Direction.LEFT, Direction.RIGHT, Direction.DOWN, Direction.UP), strict=True)
)
BOARD_IS_DRAWN = b"quit"

missed = []


def report(name, value, target="", met=True):
    print(f"{name:<52} {value:<30} {target:<16} {'' if met else 'MISSED'}".rstrip(), flush=True)
    if not met:
        missed.append(name)


def report_share(name, hits, total, *, least=None, most=None):
    share = hits / max(total, 1)
    target = ()
    if least is not None:
        target = f"at least {least:.0%}", share >= least
    if most is not None:
        target = f"at most {most:.0%}", share <= most
    report(name, f"{share:.1%} ({hits} of {total})", *target)


def report_ratio(name, value, floor, unit, limit):
    ratio = value / floor
    report(
        name,
        f"{ratio:.2f}x ({value:.1f} / {floor:.1f} {unit})",
        f"at most {limit}x",
        ratio <= limit,
    )


@contextmanager
def scratch():
    with TemporaryDirectory() as folder:
        yield Path(folder)


def start_game(home, *arguments, size=(80, 24)):
    return PtyProcess([TILE_TUI, *arguments], environment(home), size, controlling=False)


def start_bare(home):
    command = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
    return PtyProcess(command, environment(home), controlling=False)


def circling(game):
    """Each key, and the game after it, of a player who goes round the four directions."""
    for key in cycle("asdw"):
        if moved := game.slid(KEYS[key], 9):
            yield key, (game := moved)
        elif game.board.is_stuck:
            return


def played(game, turns):
    return deque(islice(circling(game), turns), maxlen=1)[0][1]


def stock(home, past_games, current=None):
    """Fill a home with finished games, and with one to resume."""
    finished = [
        played(Game.new(CLASSIC, (4, 4), seed), 10_000) for seed in range(min(past_games, 50))
    ]
    store = Store(home / "games.db", print)
    for number, game in zip(range(past_games), cycle(finished)):
        store.saver.save(Handle(), replace(game, family=str(number)), rank=True)
    if current:
        store.saver.save(Handle(), current, rank=True)
    assert not store.saver.close()
