"""Record the pictures in docs/ from the real program: `make pictures`."""

import subprocess
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import pyte

from tile_tui import bots
from tile_tui.coach import best_move, keeping_habits
from tile_tui.coach.judging import Question
from tile_tui.coach.settings import GuardSetting
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.game import Game
from tile_tui.session.guard import Guard
from tools.pty_process import TILE_TUI, PtyProcess, environment
from tools.screenshot import picture

DOCS = Path(__file__).parents[1] / "docs"
SEED = 7
KEYS = {"up": "w", "left": "a", "down": "s", "right": "d"}
MOVES_SHOWN = 14
END_OF_FRAME = b"\x1b[1;1H"
# Browsers slow down any frame shorter than this.
SHORTEST_FRAME_MS = 20


def keys_of(player, until=None, **options):
    """A player's keys in the seeded game, up to a tile or else to the end."""
    keys = []

    def bot(board):
        keys.append((board.best_tile, way := player(board)))
        return way

    best = bots.play(bot, SEED, **options).best_tile
    assert best >= (until or 0), "it lost this game; choose another seed"
    return "".join(KEYS[way.value] for tile, way in keys if until is None or tile < until)


def guarded_keys(setting, count):
    """The keys of a player who keeps `count` habits, and after a stop takes the hint, to 2048."""
    game, guard, ways = Game.new(CLASSIC, CLASSIC.size, SEED), Guard(print), []
    while game.best_tile < CLASSIC.goal and not game.board.is_stuck:
        guard.watch(Question(game.board, CLASSIC, setting=setting))
        ways.append(keeping_habits(game.board, count)[0])
        if not guard.allows_typed(ways[-1]):
            ways.append(best_move(game.board, level="person"))
        game = game.slid(ways[-1], 0)
    return [KEYS[way.value] for way in ways]


def play(keys, env, mode="classic", guard="off"):
    command = [TILE_TUI, "--seed", str(SEED), "--mode", mode, "--guard", guard]
    subprocess.run(command, env=env, input=keys.encode(), check=True, capture_output=True)


def frames_of(process):
    """Each whole picture that the program drew, with its time."""
    screen = pyte.Screen(80, 24)
    stream, pending = pyte.ByteStream(screen), b""
    for at, data in process.chunks:
        drawn, end, pending = (pending + data).rpartition(END_OF_FRAME)
        stream.feed(drawn + end)
        if end and not pending:
            yield at, picture(screen)


def save_animation(process, path):
    kept = []
    for at, image in frames_of(process):
        if kept and (at - kept[-1][0]) * 1000 < SHORTEST_FRAME_MS:
            at = kept.pop()[0]
        kept.append((at, image))
    times, images = zip(*kept, strict=True)
    lengths = [round((end - start) * 100) * 10 for start, end in pairwise(times)] + [2500]
    images[0].save(path, save_all=True, append_images=images[1:], duration=lengths, loop=0)


def record_play(env):
    keys = keys_of(partial(best_move, level="person"), CLASSIC.goal, max_moves=1200)
    play(keys[:-MOVES_SHOWN], env)
    with PtyProcess([TILE_TUI], env) as process:
        process.wait_for_bytes(b"quit")
        process.read_for(0.8)
        for number, key in enumerate(keys[-MOVES_SHOWN:]):
            if number == 1:
                process.send("i")
                process.wait_for_text("show what follows")
                process.read_for(2.5)
            process.send(key)
            process.read_for(0.42)
        process.read_for(0.3)
        save_animation(process, DOCS / "demo.gif")


def snap(process, name):
    process.read_until_quiet(0.5)
    picture(process.screen).save(DOCS / name, optimize=True)


def record_review(env):
    """A light guard lets the smaller mistakes through, so the graph has both kinds of mark."""
    # A stop drops the rest of its line, so each key has its own.
    play("\n".join(guarded_keys(GuardSetting.LIGHT, 2)), env, guard="light")
    with PtyProcess([TILE_TUI], env) as process:
        process.wait_for_bytes(b"quit")
        process.send("v")
        process.wait_for_text("moment", timeout=120)
        snap(process, "review.png")


def record_win(env):
    *keys, last = guarded_keys(GuardSetting.HABITS, 2)
    play("\n".join(keys), env, guard="habits")
    with PtyProcess([TILE_TUI, "--guard", "habits"], env) as process:
        process.wait_for_bytes(b"quit")
        process.send(last)
        process.wait_for_text("You win")
        process.wait_until(lambda: "Slips" in process.text and "…" not in process.text, 120)
        snap(process, "win.png")


def record_guard(env):
    position = ". . . .|. 2 . 2|4 8 16 32|512 256 128 64"
    with PtyProcess([TILE_TUI, "--guard", "habits", "--position", position], env) as process:
        process.wait_for_bytes(b"quit")
        process.send("w")
        process.wait_for_text("Stopped")
        snap(process, "guard.png")


def record_lesson(env):
    with PtyProcess([TILE_TUI, "learn", "chain"], env) as process:
        process.wait_for_text("Use a corner")
        process.send("\r")
        process.wait_for_text("The chain")
        snap(process, "lesson.png")


def record_gates(env):
    """The move on which a gate doubles the largest tile to 2048."""
    player = partial(best_move, mode="endgame")
    play(keys_of(player, 2048, mode="endgame", max_moves=300), env, "endgame")
    with PtyProcess([TILE_TUI], env) as process:
        process.wait_for_bytes(b"quit")
        snap(process, "gates.png")


def record_game(name, mode, moves, options, env):
    """The board after some of the coach's moves."""
    play(keys_of(partial(best_move, mode=mode), mode=mode, max_moves=moves), env, mode)
    with PtyProcess([TILE_TUI, *options], env) as process:
        process.wait_for_bytes(b"quit")
        snap(process, name)


def main():
    options = ["--symbols", "roman", "--theme", "classic"]
    roman = partial(record_game, "roman.png", "1024", 330, options)
    records = (
        record_guard,
        record_win,
        record_play,
        record_review,
        record_lesson,
        record_gates,
        roman,
    )
    for record in records:
        with TemporaryDirectory() as home:
            record(environment(home))


if __name__ == "__main__":
    main()
