"""The coach's own play. Training used another generator, so it has seen none of these seeds."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from benchmarks.common import report
from benchmarks.players import play_out
from tile_tui.coach import best_move
from tile_tui.engine.modes import MODES

FIRST_SEED = 1_000_000
# The mode, the board, how many games, the moves at which one is stopped, and the mean to reach.
TRIALS = (
    ("classic", (3, 3), 500, 40_000, 4_800),
    ("classic", (3, 4), 30, 40_000, None),
    ("1024", (4, 4), 10, 5_000, 103_124),
    ("classic", (4, 4), 20, 40_000, 250_000),
)


def coach_game(mode, size, most_turns, seed):
    started = time.process_time()
    state, _ = play_out(partial(best_move, mode=mode), MODES[mode], seed, most_turns, size)
    return state, time.process_time() - started


def run():
    with ProcessPoolExecutor() as pool:
        for mode, size, games, most_turns, target in TRIALS:
            seeds = range(FIRST_SEED, FIRST_SEED + games)
            played = pool.map(partial(coach_game, mode, size, most_turns), seeds)
            states, seconds = zip(*played, strict=True)
            mean, tiles = (
                fmean(state.score for state in states),
                [s.board.best_tile for s in states],
            )
            each = 1000 * sum(seconds) / sum(state.turns for state in states)
            name = f"{MODES[mode].name} {size[0]}x{size[1]}, {games} games"
            verdict = (f"at least {target:,}", mean >= target) if target else ()
            report(f"{name}: mean score", f"{mean:,.0f}", *verdict)
            report(f"{name}: time a move", f"{each:.1f} ms", "at most 7 ms", each <= 7)
            top = sorted(set(tiles), reverse=True)[:3]
            report(
                f"{name}: best tiles", ", ".join(f"{tile} in {tiles.count(tile)}" for tile in top)
            )
