"""What a bot's author waits for."""

import os
import subprocess
import sys
import time

from benchmarks.common import report, report_ratio
from tile_tui.bots import play

COACH_GAME = """
import time
from tile_tui.bots import play
from tile_tui.coach import best_move
play(best_move, 1, max_moves=5)
started = time.perf_counter()
turns = play(best_move, 1, max_moves=1000).turns
print(1000 * (time.perf_counter() - started) / turns)
"""


def run():
    started = time.process_time()
    moves = sum(play(lambda board: board.legal_moves[0], seed).turns for seed in range(200))
    rate = moves / (time.process_time() - started)
    report("a trivial bot", f"{rate:,.0f} moves a second", "at least 10,000", rate >= 10_000)
    report_ratio(
        "best_move in two processes, against one", coach_games(2), coach_games(1), "ms", 1.5
    )


def coach_games(count):
    """Milliseconds a move, with nothing in the environment to hold BLAS back."""
    env = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    command = [sys.executable, "-c", COACH_GAME]
    games = [subprocess.Popen(command, env=env, stdout=subprocess.PIPE) for _ in range(count)]
    return max(float(game.communicate()[0]) for game in games)
