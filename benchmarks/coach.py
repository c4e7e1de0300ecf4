"""How long the coach keeps a player waiting."""

import os
import subprocess
import time
from queue import SimpleQueue
from statistics import median

from benchmarks.common import BOARD_IS_DRAWN, played, report, scratch, start_game
from benchmarks.players import play_out, snake
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.formats import write_game
from tile_tui.game.game import Game
from tile_tui.game.timeline import Timeline
from tile_tui.lessons.requests import AskReview
from tile_tui.lessons.worker import Event, Worker
from tile_tui.levels import Level
from tools.pty_process import TILE_TUI, environment


def run():
    with scratch() as home:
        game = ordinary_game(1_000)
        hints(home, game)
        first_mistakes(game)
        review(home, game, 20)
        review(home, played(Game.new(MODES["survivor"], (7, 7), 1), 40_000), 120)
        for name in ("solving 2x4", "the same, from the cache"):
            seconds, megabytes = command(home, "hint", "2 4 16 32|2 2 64 128")
            met = seconds <= 15 and megabytes <= 400
            report(name, f"{seconds:.1f} s, {megabytes:.0f} MB", "15 s, 400 MB", met)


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


def hints(home, game):
    """From the key until the hint's card is drawn; and until it has chances."""
    boards = [board for board, _ in Timeline(game.record).choices()][50:550:50]
    first, later, chances = [], [], []
    for board in boards:
        with start_game(home, "--position", str(board)) as process:
            process.wait_for_bytes(BOARD_IS_DRAWN)
            process.read_for(0.7)
            for times in (first, later):
                seen, sent = len(process.output), process.send("i")
                times.append(process.wait_for_bytes(b"Hint", seen) - sent)
                waited = process.wait_for_bytes(b"make", seen) - sent
                process.send("adws")
                process.read_for(0.4)
            chances.append(waited)
    for name, times, limit in (
        ("a first hint", first, 0.6),
        ("a later hint", later, 0.3),
        ("its chances", chances, 0.3),
    ):
        figures = f"median {median(times):.2f}, most {max(times):.2f} s"
        report(name, figures, f"at most {limit} s", max(times) <= limit)


def first_mistakes(game):
    replies = SimpleQueue()
    worker, started = Worker(replies.put), time.perf_counter()
    worker.ask(AskReview(game.record, None, (), Level.REACHES_1024, None))
    while (reply := replies.get()).event is not Event.ANSWER or not reply.value.mistakes:
        assert reply.event in (Event.PROGRESS, Event.ANSWER), reply
    seconds = time.perf_counter() - started
    worker.close()
    report("a review's first mistakes", f"{seconds:.1f} s", "at most 3 s", seconds <= 3)


def review(home, game, limit):
    path = home / "game.txt"
    path.write_text(write_game(game.record, game.state.score))
    seconds, megabytes = command(home, "review", path)
    figures, met = f"{seconds:.1f} s, {megabytes:.0f} MB", seconds <= limit and megabytes < 300
    report(
        f"review of {game.state.turns:,} moves of {game.title}", figures, f"{limit} s, 300 MB", met
    )
    report("the same again", f"{command(home, 'review', path)[0]:.1f} s")


def command(home, *arguments):
    started = time.perf_counter()
    process = subprocess.Popen(
        [TILE_TUI, *arguments], env=environment(home), stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_maxrss / 1024
