"""Record the README's pictures from the real program: `make pictures`."""

import subprocess
from itertools import islice, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import pyte

from tile_tui.cli.coaching import self_play
from tile_tui.engine.modes import CLASSIC
from tools.pty_process import TILE_TUI, PtyProcess, environment
from tools.screenshot import picture

DOCS = Path(__file__).parents[1] / "docs"
SEED = 7
MOVES_SHOWN = 14
END_OF_FRAME = b"\x1b[1;1H"
# Browsers slow down any frame shorter than this.
SHORTEST_FRAME_MS = 20


def winning_keys():
    """The coach's keys in the seeded game, up to its 2048."""
    states = self_play(CLASSIC, CLASSIC.size, SEED)
    keys = ""
    for state in islice(states, 1, None):
        keys += {"up": "w", "left": "a", "down": "s", "right": "d"}[state.last_move.direction.value]
        if state.board.best_tile == CLASSIC.goal:
            return keys
    raise SystemExit("the coach lost this game; choose another seed")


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


def main():
    keys = winning_keys()
    with TemporaryDirectory() as home:
        env = environment(home)
        opening = keys[:-MOVES_SHOWN].encode()
        subprocess.run(
            [TILE_TUI, "--seed", str(SEED)], env=env, input=opening, check=True, capture_output=True
        )
        with PtyProcess([TILE_TUI], env) as process:
            process.wait_for_bytes(b"quit")
            process.read_for(0.8)
            for number, key in enumerate(keys[-MOVES_SHOWN:]):
                if number == MOVES_SHOWN // 2:
                    process.send("i")
                    process.read_for(1.8)
                process.send(key)
                process.read_for(0.42)
            save_animation(process, DOCS / "demo.gif")

            # Careless play from here gives the review something to find.
            process.send("asdw" * 200 + "v")
            process.wait_for_text("Accuracy")
            process.read_until_quiet(0.3)
            picture(process.screen).save(DOCS / "review.png", optimize=True)


if __name__ == "__main__":
    main()
