"""Launch, keys, slides, memory, kills and idling, beside a bare Textual app."""

import random
import re
import subprocess
import time
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks.common import (
    BOARD_IS_DRAWN,
    circling,
    played,
    report,
    report_ratio,
    scratch,
    start_bare,
    start_game,
    stock,
)
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.storage.games import LAST
from tile_tui.storage.store import Store
from tools.pty_process import TILE_TUI, environment

LAUNCHES = 15
KEYS_TIMED = 60
KILLS = 40
# Textual ends every update by parking the cursor in the corner.
END_OF_FRAME = b"\x1b[1;1H"
BOARD_COLUMNS = range(2, 51)


def run():
    # A game of 20,000 moves on 4x4 is beyond this simple player, so the long one is Survivor's.
    late = played(Game.new(MODES["survivor"], (6, 6), 1), 20_000)
    assert late.state.turns == 20_000
    with scratch() as root:
        stock(root / "late", 1_000, late)
        launch(root)
        keys_and_memory(root, late)
        slides(root / "slides")
        heavy_slide(root / "heavy")
        burst(root / "burst")
        kills(root / "kills")
        idle(root / "idle")
        imports(root / "late")


def keys_of(game, number):
    return [key for key, _ in islice(circling(game), number)]


def launch(root):
    def time_to(marker, process):
        with process:
            return (process.wait_for_bytes(marker) - process.started) * 1000

    rounds = [
        (
            time_to(b"ready", start_bare(root)),
            time_to(BOARD_IS_DRAWN, start_game(root / f"fresh {number}")),
            time_to(BOARD_IS_DRAWN, start_game(root / "late")),
        )
        for number in range(LAUNCHES)
    ]
    bare, fresh, resumed = map(median, zip(*rounds, strict=True))
    report_ratio("launch to first board", fresh, bare, "ms", 1.5)
    report_ratio("launch at move 20,000, with 1,000 past games", resumed, bare, "ms", 1.5)


def status(pid, field):
    text = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"^{field}:\s+(\d+)", text, re.MULTILINE)[1])


def keys_and_memory(root, late):
    """The programs take turns key by key, so that the machine's moods fall on all alike."""
    classic = Game.new(CLASSIC, (4, 4), 1)
    # A fuller board costs more to draw, so the length of a game shows only on the same board.
    unplayed = Game.from_position(late.mode, late.board, seed=1)
    stock(root / "classic", 0, classic)
    stock(root / "unplayed", 0, unplayed)
    with ExitStack() as stack:
        players = [(stack.enter_context(start_bare(root)), keys_of(classic, KEYS_TIMED))]
        for home, game in (("classic", classic), ("unplayed", unplayed), ("late", late)):
            process = stack.enter_context(start_game(root / home))
            process.wait_for_bytes(BOARD_IS_DRAWN)
            players.append((process, keys_of(game, KEYS_TIMED)))
        time.sleep(1)
        rounds = [
            [key_latency(process, keys[turn]) for process, keys in players]
            for turn in range(KEYS_TIMED)
        ]
        floor, *peaks = (status(process.process.pid, "VmHWM") / 1024 for process, _ in players)
    bare, fresh, at_0, at_20_000 = map(median, zip(*rounds, strict=True))
    report_ratio("key to first bytes", fresh, bare, "ms", 1.9)
    report_ratio("key to first bytes on a full 6x6, at move 20,000", at_20_000, bare, "ms", 2.3)
    # The tenth is allowance for noise between two processes.
    report_ratio("the same, against that board at move 0", at_20_000, at_0, "ms", 1.1)
    report_ratio("peak memory", max(peaks), floor, "MB", 1.4)


def key_latency(process, key):
    """The milliseconds from a key to the first bytes that answer it."""
    process.read_until_quiet(0)
    sent = process.send(key)
    if not process.read(5):
        raise TimeoutError(f"no answer to {key!r}")
    answered = process.chunks[-1][0]
    process.read_until_quiet(0.1)
    return (answered - sent) * 1000


def touches_board(frame):
    return any(int(column) in BOARD_COLUMNS for column in re.findall(rb"(\d+)[HG]", frame))


def slides(home):
    frames, sizes = [], []
    with start_game(home, "--seed", "2") as process:
        process.wait_for_bytes(BOARD_IS_DRAWN)
        for key in keys_of(Game.new(CLASSIC, (4, 4), 2), 120):
            process.read_until_quiet(0.05)
            chunk, offset, sent = len(process.chunks), len(process.output), process.send(key)
            process.read_for(0.25)
            sliding = b"".join(data for at, data in process.chunks[chunk:] if at - sent <= 0.1)
            frames.append(sum(map(touches_board, sliding.split(END_OF_FRAME))))
            sizes.append((len(process.output) - offset) / 1000)
    figures = f"median {median(frames):.0f}, least {min(frames)}"
    report("frames in a slide's 100 ms", figures, "at least 5", min(frames) >= 5)
    figures = f"median {median(sizes):.1f}, most {max(sizes):.1f} KB"
    report("bytes a move at 80x24", figures, "under 40 KB", max(sizes) < 40)


def heavy_slide(home):
    """Twelve different tiles all move, so that nearly every cell of the board is redrawn."""
    with start_game(
        home, "--position", "2048 1024 512 .|16 32 64 .|8 4 2 .|256 128 4096 ."
    ) as process:
        process.wait_for_bytes(BOARD_IS_DRAWN)
        process.read_for(0.8)
        offset = len(process.output)
        process.send("d")
        process.read_for(0.5)
    size = (len(process.output) - offset) / 1000
    report("bytes a whole move of twelve tiles", f"{size:.1f} KB", "under 40 KB", size < 40)


def burst(home):
    steps = list(islice(circling(Game.new(MODES["survivor"], (6, 6), 3)), 1000))
    with start_game(home, "--mode", "survivor", "--seed", "3") as process:
        process.wait_for_bytes(BOARD_IS_DRAWN)
        process.read_for(0.8)
        sent = process.send("".join(key for key, _ in steps))
        process.read_until_quiet(2)
        assert "1,000" in process.text
        seconds = process.chunks[-1][0] - sent
    saved = Store(home / "games.db", print).game_in(LAST).game
    in_order = saved.record.packed == steps[-1][1].record.packed
    figures = f"{seconds:.2f} s, {'all in order' if in_order else 'NOT all in order'}"
    report(
        "1,000 keys at once, to the last frame",
        figures,
        "at most 0.6 s",
        in_order and seconds <= 0.6,
    )


def kills(home):
    """Type 50 keys a second, `kill -9` at a random moment, and see how old the lost keys were."""
    chance, ages = random.Random(1), []
    for seed in range(KILLS):
        keys = keys_of(Game.new(MODES["survivor"], (6, 6), seed), chance.randint(10, 40))
        with start_game(home, "--mode", "survivor", "--seed", str(seed)) as process:
            process.wait_for_bytes(BOARD_IS_DRAWN)
            sent = []
            for key in keys:
                process.read_for(0.02)
                sent.append(process.send(key))
            process.read_for(chance.uniform(0, 0.02))
            process.process.kill()
            killed = time.perf_counter()
        saved = Store(home / "games.db", print).game_in(LAST).game
        assert (saved.seed, Timeline(saved.record).end) == (seed, saved.state)
        ages += [(killed - at) * 1000 for at in sent[saved.state.turns :]]
    oldest = max(ages, default=0)
    report(f"oldest key lost to {KILLS} kills", f"{oldest:.0f} ms", "under 100 ms", oldest < 100)


def idle(home):
    with start_game(home) as process:
        process.wait_for_bytes(BOARD_IS_DRAWN)
        process.send("asdw")
        process.read_for(2)
        offset, before = len(process.output), status(process.process.pid, "voluntary_ctxt_switches")
        process.read_for(3)
        wakes = status(process.process.pid, "voluntary_ctxt_switches") - before
        written = len(process.output) - offset
    report(
        "3 s idle", f"{written} bytes, {wakes} event-loop wakes", "none", not written and not wakes
    )


def imports(home):
    for argument in ("--version", "scores", "--plain"):
        env, started = environment(home, PYTHONPROFILEIMPORTTIME="1"), time.perf_counter()
        done = subprocess.run(
            [TILE_TUI, argument], env=env, input="", capture_output=True, text=True, check=True
        )
        milliseconds = (time.perf_counter() - started) * 1000
        loaded = re.search(r"\btextual\b", done.stderr)
        report(
            argument,
            f"{milliseconds:.0f} ms, {'with' if loaded else 'without'} Textual",
            "no Textual",
            not loaded,
        )
