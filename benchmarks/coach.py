"""How long the coach keeps a player waiting."""

import os
import random
import re
import subprocess
import time
from functools import partial
from statistics import median

from benchmarks.common import BOARD_IS_DRAWN, played, report, scratch, start_game, stock
from benchmarks.players import play_out, snake
from tile_tui.coach.settings import Level
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.formats.native import write_game
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.progress import unwatched
from tile_tui.training.requests import find_hint
from tools.pty_process import TILE_TUI, environment

CROWDED_GATES = Board.parse("2 4 8 x2|. 2 64 32|4 . 128 256|2 /2 2 16")
UNSOLVED_2X4 = "2 4 16 32|2 2 64 128"
CTRL_C, LEFT = "\x03", "\x1b[D"


def run():
    with scratch() as home:
        game = ordinary_game(1_000)
        first_hint_on_screen(home, game)
        review_on_screen(home / "review", game)
        during_a_review(home / "long review", game)
        during_solving(home / "solving")
        review(home, game, 15)
        review(home, played(Game.new(MODES["survivor"], (7, 7), 1), 40_000), 120)
        for name in ("solving 2x4", "the same, from the cache"):
            seconds, megabytes = command(home, "hint", UNSOLVED_2X4)
            met = seconds <= 15 and megabytes <= 400
            report(name, f"{seconds:.1f} s, {megabytes:.0f} MB", "15 s, 400 MB", met)
        # This comes last, because a command's peak memory starts from that of this process.
        os.environ["TILE_TUI_HOME"] = str(home)
        hints_everywhere(game)


def ordinary_game(turns):
    """The first game of another corner player's that lasts so long."""
    for seed in range(999):
        _, choices = play_out(snake(CLASSIC, seed, depth=1, slips=0.02), CLASSIC, seed, turns)
        if len(choices) == turns:
            game = Game.new(CLASSIC, (4, 4), seed)
            for _, direction in choices:
                game = game.slid(direction, 0)
            return game
    raise AssertionError("no game lasted")


def first_hint_on_screen(home, game):
    """From the key until the hint's card is drawn, with numpy and the weights still to load."""
    times = []
    for board, _ in list(Timeline(game.record).choices())[50:550:50]:
        with start_game(home, "--position", str(board)) as process:
            process.wait_for_bytes(BOARD_IS_DRAWN)
            process.read_for(0.7)
            seen, sent = len(process.output), process.send("i")
            times.append(process.wait_for_bytes(b"Hint", seen) - sent)
    report_times("a launch's first hint, on the screen", times, 0.6)


def report_times(name, times, limit):
    figures = f"median {median(times):.3f}, most {max(times):.3f} s"
    report(name, figures, f"at most {limit} s", max(times) <= limit)


def hints_everywhere(game):
    """With the weights loaded, at both levels, and in every mode and many sizes."""
    boards = [board for board, _ in Timeline(game.record).choices()][20::25]
    report_times("a hint at person", hint_times(boards, CLASSIC, Level.PERSON), 0.05)
    report_times("a hint at best", hint_times(boards, CLASSIC, Level.BEST), 0.6)
    for mode in MODES.values():
        sizes = [(2, 3), (3, 3), (3, 4), (4, 4), (5, 5), (6, 6), (8, 8)]
        boards = [board for size in sizes for board in hard_boards(mode, size)]
        if mode.id == "endgame":
            boards.append(CROWDED_GATES)
        report_times(
            f"a hint in {mode.name}, 2x3 to 8x8", hint_times(boards, mode, Level.BEST), 0.6
        )


def hint_times(boards, mode, level):
    find_hint(boards[0], mode, level, unwatched)
    times = []
    for board in boards:
        started = time.perf_counter()
        find_hint(board, mode, level, unwatched)
        times.append(time.perf_counter() - started)
    return times


def hard_boards(mode, size):
    """An opening, where the most is still to come; and a board with two cells free."""
    chance, cells = random.Random(1), size[0] * size[1]
    tiles = [1 << chance.randint(1, min(cells - 2, 9)) for _ in range(cells - 2)]
    return Game.new(mode, size, 1).board, Board(*size, (*sorted(tiles)[::-1], 0, 0))


def review_on_screen(home, game):
    """From the key until the account is drawn, and until the moments are offered."""
    stock(home, 0, game)
    with start_game(home) as process:
        process.wait_for_bytes(BOARD_IS_DRAWN)
        process.read_for(0.7)
        seen, sent = len(process.output), process.send("v")
        first, whole = (
            process.wait_for_bytes(words, seen) - sent for words in (b"The game", b"drill them")
        )
    report("a review's account, on the screen", f"{first:.2f} s", "at most 0.5 s", first <= 0.5)
    report("the whole review of 1,000 moves", f"{whole:.2f} s", "at most 1 s", whole <= 1)


def during_a_review(home, game):
    """At the level `best` a review takes seconds. The keys step back meanwhile, with no slide."""
    stock(home, 0, game)
    (home / "settings.toml").write_text('level = "best"\n')
    with start_game(home) as process:
        process.wait_for_bytes(BOARD_IS_DRAWN)
        process.send("v")
        process.wait_for_text("Reviewing")
        times = []
        for turn in range(999, 989, -1):
            process.read_for(0.1)
            assert "Reviewing" in process.text
            sent = process.send(LEFT)
            times.append(process.wait_until(partial(shows_move, process, turn)) - sent)
        report_times("a key during a review, to its move's number", times, 0.1)
        report_exit("Ctrl+C during a review", process)


def shows_move(process, turn):
    return re.search(rf"After move +{turn}\b", process.text)


def during_solving(home):
    with start_game(home, "--position", UNSOLVED_2X4) as process:
        process.wait_for_bytes(BOARD_IS_DRAWN)
        process.send("i")
        process.wait_for_text("Solving")
        process.read_for(1)
        report_exit("Ctrl+C while 2x4 is solved", process)


def report_exit(name, process):
    sent = process.send(CTRL_C)
    assert process.wait_for_exit() == 0
    seconds = time.perf_counter() - sent
    report(f"{name}, to the exit", f"{seconds:.2f} s", "at most 0.5 s", seconds <= 0.5)


def review(home, game, limit):
    path = home / "game.txt"
    path.write_text(write_game(game.record, game.state.score))
    seconds, megabytes = command(home, "review", path)
    figures, met = f"{seconds:.1f} s, {megabytes:.0f} MB", seconds <= limit and megabytes < 300
    report(
        f"review of {game.state.turns:,} moves of {game.title}", figures, f"{limit} s, 300 MB", met
    )


def command(home, *arguments):
    started = time.perf_counter()
    process = subprocess.Popen(
        [TILE_TUI, *arguments], env=environment(home), stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_maxrss / 1024
