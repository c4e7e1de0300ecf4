"""Long games and long lists."""

import random
import sqlite3
import subprocess
import time
import timeit
import tracemalloc
from contextlib import closing
from statistics import median

from benchmarks.common import (
    BOARD_IS_DRAWN,
    played,
    report,
    report_ratio,
    scratch,
    start_game,
    stock,
)
from benchmarks.feel import touches_board
from tile_tui.engine.cells import slide_line
from tile_tui.engine.modes import MODES
from tile_tui.game.formats import read_game
from tile_tui.game.formats.native import write_game
from tile_tui.game.game import Game
from tools.pty_process import TILE_TUI, environment

FRAME_MS = 1000 / 60


def run():
    # 8x8 is the slowest board to replay, and one on which a simple player lasts.
    game = Game.new(MODES["classic"], (8, 8), 1)
    short, long = (played(game, turns) for turns in (4_000, 40_000))
    texts = [write_game(each.record, each.state.score).encode() for each in (short, long)]
    with scratch() as root:
        path = root / "long.txt"
        path.write_bytes(texts[1])
        checking_and_opening(root, path)
        seeking(texts[1])
        scaling(*texts)
        lists(root / "lists")


def checking_and_opening(home, path):
    started = time.perf_counter()
    subprocess.run(
        [TILE_TUI, "replay", path, "--check"],
        env=environment(home),
        check=True,
        capture_output=True,
    )
    seconds = time.perf_counter() - started
    report("40,000 moves, checked", f"{seconds:.2f} s", "at most 2 s", seconds <= 2)
    with start_game(home, "replay", str(path)) as process:
        seconds = process.wait_for_bytes(b"play from here") - process.started
        report("40,000 moves, checked and open", f"{seconds:.2f} s", "at most 2 s", seconds <= 2)
        process.wait_for_text("●")
        row = next(y for y, line in enumerate(process.text.splitlines(), 1) if "●" in line)
        times = []
        for column in random.Random(1).sample(range(54, 78), 20):
            process.read_until_quiet(0.1)
            chunk = len(process.chunks)
            sent = process.send(f"\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")
            process.read_for(0.2)
            drawn = [at for at, data in process.chunks[chunk:] if touches_board(data)]
            times.append((drawn[-1] - sent) * 1000)
        figures = f"median {median(times):.1f}, most {max(times):.1f} ms"
        report(
            "a click on the timeline, to the whole new board",
            figures,
            "under 16.7 ms",
            max(times) < FRAME_MS,
        )


def seeking(text):
    timeline, times = read_game(text), []
    for turn in random.Random(1).sample(range(40_001), 2_000):
        started = time.perf_counter()
        timeline.state_at(turn)
        times.append((time.perf_counter() - started) * 1000)
    report(
        "the slowest of 2,000 seeks", f"{max(times):.1f} ms", "under 16.7 ms", max(times) < FRAME_MS
    )


def scaling(short, long):
    # A fresh process remembers no slide. Left alone, the short game would find all of its own.
    forget = slide_line.cache_clear

    def milliseconds(text):
        return min(timeit.repeat(lambda: read_game(text), forget, number=1, repeat=9)) * 1000

    def megabytes(text):
        forget()
        tracemalloc.start()
        read_game(text)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / 1e6

    report_ratio("ten times the moves: time", milliseconds(long), milliseconds(short), "ms", 12)
    report_ratio("ten times the moves: memory", megabytes(long), megabytes(short), "MB", 12)


def lists(home):
    stock(home, 10_000)
    open_pages(
        home,
        ("open the high scores", "b", b"Undos"),
        ("order them by date", " ", b"Latest first"),
        ("go to the last row", "\x1b[F", b"Classic"),
        ("go to progress, without the coach", "\t", b"Best tiles"),
    )
    stock_reviews(home)
    open_pages(
        home,
        ("open the high scores, with figures", "b", b"Undos"),
        ("order them by date, with figures", " ", b"Latest first"),
        ("go to progress, with figures", "\t", b"Slips in 100 moves, last"),
        ("open training, with 100,000 drills due", "t", b"Drills"),
    )


def open_pages(home, *steps):
    with start_game(home) as process:
        process.wait_for_bytes(BOARD_IS_DRAWN)
        for name, key, marker in steps:
            process.read_until_quiet(0.5)
            offset, sent = len(process.output), process.send(key)
            milliseconds = (process.wait_for_bytes(marker, offset) - sent) * 1000
            met = milliseconds <= 300
            report(f"10,000 games: {name}", f"{milliseconds:.0f} ms", "at most 300 ms", met)


def stock_reviews(home):
    """Give every game the figures of one real game, and ten drills that are due."""
    # This reviews several games, of which at least one has a mistake to drill.
    subprocess.run(
        [TILE_TUI, "train"], env=environment(home), input=b"", check=True, capture_output=True
    )
    with closing(sqlite3.connect(home / "games.db")) as db, db:
        db.execute("INSERT OR IGNORE INTO reviews SELECT id FROM games")
        db.execute(
            """INSERT OR IGNORE INTO habits
            SELECT id, counts, best_moves, choices, lesson, slips, moves
            FROM games, (SELECT * FROM habits WHERE choices LIMIT 1)"""
        )
        assert db.execute("SELECT count(choices) FROM habits").fetchone()[0] >= 10_000
        for copy in range(10):
            db.execute(
                """INSERT INTO drills (game, mode, position, cost, mistake)
                SELECT games.id, games.mode, games.id || ?, 1 + abs(random() % 1000), mistake
                FROM games, (SELECT mistake FROM drills LIMIT 1)""",
                (f" {copy}",),
            )
        assert db.execute("SELECT count(*) FROM drills").fetchone()[0] >= 100_000
