"""How long the coach keeps a player waiting."""

import os
import random
import subprocess
import sys
import time
from functools import partial
from queue import SimpleQueue
from statistics import median

from benchmarks.common import BOARD_IS_DRAWN, played, report, scratch, start_game, stock
from benchmarks.players import play_out, snake
from tile_tui.coach.answers import Level
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.formats.native import write_game
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.session.task import Task
from tile_tui.session.worker import Worker
from tile_tui.training.requests import find_hint
from tools.pty_process import TILE_TUI, environment

CROWDED_GATES = Board.parse("2 4 8 x2|. 2 64 32|4 . 128 256|2 /2 2 16")


def run():
    with scratch() as home:
        game = ordinary_game(1_000)
        first_hint_on_screen(home, game)
        os.environ["TILE_TUI_HOME"] = str(home)
        hints_everywhere(game)
        account_on_screen(home / "account", game)
        review(home, game, 15)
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


def first_hint_on_screen(home, game):
    """From the key until the hint's card is drawn, with the coach's process still to start."""
    times = []
    for board, _ in list(Timeline(game.record).choices())[50:550:50]:
        with start_game(home, "--position", str(board)) as process:
            process.wait_for_bytes(BOARD_IS_DRAWN)
            process.read_for(0.7)
            seen, sent = len(process.output), process.send("i")
            times.append(process.wait_for_bytes(b"Hint", seen) - sent)
    report_times("a launch's first hint, on the screen", times, 0.6)


def report_times(name, times, limit):
    figures = f"median {median(times):.2f}, most {max(times):.2f} s"
    report(name, figures, f"at most {limit} s", max(times) <= limit)


def hints_everywhere(game):
    """The first answer and the last, from a coach that is running, in every mode and many sizes."""
    worker = TimedWorker()
    boards = [board for board, _ in Timeline(game.record).choices()][20::100]
    kinds = {
        f"level {level}": [partial(find_hint, b, CLASSIC, level) for b in boards] for level in Level
    }
    for mode in MODES.values():
        sizes = [(2, 3), (3, 3), (3, 4), (4, 4), (5, 5), (6, 6), (8, 8)]
        kinds[f"{mode.name}, 2x3 to 8x8"] = [
            partial(find_hint, board, mode, Level.BEST)
            for size in sizes
            for board in hard_boards(mode, size)
        ]
    kinds["Endgame, 2x3 to 8x8"].append(
        partial(find_hint, CROWDED_GATES, MODES["endgame"], Level.BEST)
    )
    worker.answer_times(partial(find_hint, boards[0], CLASSIC, Level.REACHES_512))
    for name, requests in kinds.items():
        first, last = zip(
            *((t[0][0], t[-1][0]) for t in map(worker.answer_times, requests)), strict=True
        )
        report_times(f"{name}: a hint's first answer", first, 0.6)
        report_times(f"{name}: its last", last, 2)
    worker.close()


def hard_boards(mode, size):
    """An opening, where the most is still to come; and a board with two cells free."""
    chance, cells = random.Random(1), size[0] * size[1]
    tiles = [1 << chance.randint(1, min(cells - 2, 9)) for _ in range(cells - 2)]
    return Game.new(mode, size, 1).board, Board(*size, (*sorted(tiles)[::-1], 0, 0))


class TimedWorker(Worker):
    def __init__(self):
        self.calls = SimpleQueue()
        super().__init__(lambda *call: self.calls.put(call), sys.exit)

    def answer_times(self, request):
        """Each answer, after the seconds that it took."""
        started, times = time.perf_counter(), []
        task = Task(request, on_answer=lambda a: times.append((time.perf_counter() - started, a)))
        self.start(task, lambda: None)
        while task.running:
            function, reply = self.calls.get()
            function(reply)
        return times


def account_on_screen(home, game):
    """From the key until the account is drawn, and until it has its habit count too."""
    stock(home, 0, game)
    with start_game(home) as process:
        process.wait_for_bytes(BOARD_IS_DRAWN)
        process.read_for(0.7)
        seen, sent = len(process.output), process.send("v")
        first, whole = (
            process.wait_for_bytes(word, seen) - sent for word in (b"The game", b"habit")
        )
    report("a review's account, on the screen", f"{first:.2f} s", "at most 0.5 s", first <= 0.5)
    report("the same, with its habit count", f"{whole:.2f} s", "at most 0.5 s", whole <= 0.5)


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
