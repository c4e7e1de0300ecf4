"""The coach's speed in the app, and the calibration of its grades."""

import re
import time
from functools import partial
from itertools import pairwise
from statistics import fmean, median

import pyte

from benchmarks.common import (
    BOARD_IS_DRAWN,
    report,
    report_ratio,
    scratch,
    start_game,
)
from benchmarks.players import at_random, corner, play_out
from tile_tui.coach import best_move
from tile_tui.coach.review import judge_all, summarise
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.formats import write_game
from tile_tui.game.game import Game

REVIEWED_MOVES = 3_737
CALIBRATION_GAMES = 100
# The review's constants were chosen on seeds below this.
FIRST_SEED = 1_000


def run():
    with scratch() as root:
        first_hint(root)
        review(root)
    large_boards()
    for mode in ("classic", "doom", "endgame"):
        calibration(MODES[mode])


def first_hint(home):
    times = []
    for seed in range(5):
        with start_game(home, "--seed", str(seed)) as process:
            process.wait_for_bytes(BOARD_IS_DRAWN)
            process.read_for(0.6)
            sent = process.send("i")
            times.append(process.wait_for_bytes(b"Hint:") - sent)
    report(
        "first hint",
        f"median {median(times):.2f}, most {max(times):.2f} s",
        "at most 0.5 s",
        max(times) <= 0.5,
    )


def review(home):
    game = Game.new(CLASSIC, (4, 4), 1)
    while game.state.turns < REVIEWED_MOVES:
        game = game.slid(best_move(game.board), 0)
    path = home / "game.txt"
    path.write_text(write_game(game.record, game.state.score))
    with start_game(home, "replay", str(path)) as process:
        process.wait_for_bytes(b"play from here")
        resting = step_latency(process)
        sent = process.send("v")
        seconds = process.wait_for_bytes(b"Accuracy") - sent
        report(
            f"review of {REVIEWED_MOVES:,} moves", f"{seconds:.1f} s", "at most 20 s", seconds <= 20
        )
    with start_game(home, "replay", str(path)) as process:
        process.wait_for_bytes(b"play from here")
        process.send("v")
        process.wait_for_bytes(b"Reviewing")
        process.read_for(0.4)
        thinking = step_latency(process)
        assert b"Accuracy" not in process.output, "the review ended before the keys did"
        report_ratio("a key while the coach thinks, against at rest", thinking, resting, "ms", 1.5)


def step_latency(process):
    """The progress bar draws all the time, so this finds when each step's number was drawn."""
    sent = {}
    for turn in range(50, 501, 50):
        sent[turn] = process.send("\x1b[6~")
        process.read_for(0.1)
    screen, drawn = pyte.Screen(80, 24), {}
    stream = pyte.ByteStream(screen)
    for at, data in process.chunks:
        stream.feed(data)
        if number := re.search(r"Move +(\d+)", screen.display[1]):
            drawn.setdefault(int(number[1]), at)
    return median(drawn[turn] - at for turn, at in sent.items()) * 1000


def large_boards():
    boards = {
        "a crowded 8x8": Board(8, 8, (0, 0, 0, *(2 << (3 * n) % 11 for n in range(61)))),
        "tiles past 32768": Board.parse("131072 65536 32768 4096|8 16 32 64|4 2 . .|. . . 2"),
    }
    for name, board in boards.items():
        started = time.perf_counter()
        direction = best_move(board)
        milliseconds = (time.perf_counter() - started) * 1000
        report(f"hint on {name}", f"{milliseconds:.0f} ms", "legal", board.slide(direction).moved)


def calibration(mode):
    def rate(make_player, games):
        seeds = range(FIRST_SEED, FIRST_SEED + games)
        played_out = [play_out(make_player(seed), mode, seed, 1_000) for seed in seeds]
        reviews = [summarise(judge_all(choices, mode)) for _, choices in played_out]
        return fmean(r.accuracy for r in reviews), fmean(state.score for state, _ in played_out)

    accuracies, scores = zip(
        rate(at_random, CALIBRATION_GAMES),
        rate(lambda _: corner, CALIBRATION_GAMES),
        rate(lambda _: partial(best_move, mode=mode.id), 3),
        strict=True,
    )
    name, shown = f"{mode.name}: random, corner, coach", "{:,.0f}; {:,.0f}; {:,.0f}".format
    report(f"{name}: score", shown(*scores))
    if mode is CLASSIC:
        apart = all(better - worse >= 10 for worse, better in pairwise(accuracies))
        report(f"{name}: accuracy", shown(*accuracies), "10 apart", apart)
    else:
        report(f"{name}: accuracy", shown(*accuracies))
