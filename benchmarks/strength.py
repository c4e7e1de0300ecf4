"""The coach's own play. Training used another generator, so it has seen none of these seeds."""

import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from benchmarks.common import report
from benchmarks.players import greedy, play_out
from tile_tui.coach import best_move
from tile_tui.engine.modes import MODES

CLASSIC_GAMES = 100
OTHER_GAMES = 10
FIRST_SEED = 1_000_000


def coach_game(mode, most_turns, seed):
    started = time.process_time()
    state, _ = play_out(partial(best_move, mode=mode), MODES[mode], seed, most_turns)
    return state, time.process_time() - started


def run():
    with ProcessPoolExecutor() as pool:

        def coach_games(mode, games, most_turns):
            seeds = range(FIRST_SEED, FIRST_SEED + games)
            states, seconds = zip(
                *pool.map(partial(coach_game, mode, most_turns), seeds), strict=True
            )
            return states, 1000 * sum(seconds) / sum(state.turns for state in states)

        states, each = coach_games("classic", CLASSIC_GAMES, 20_000)
        for tile, least in ((2048, 99), (8192, 75), (16384, 0)):
            reached = sum(state.board.best_tile >= tile for state in states)
            report(
                f"Classic: {tile} reached",
                f"{reached} of {len(states)}",
                f"at least {least}" if least else "",
                reached >= least,
            )
        mean = fmean(state.score for state in states)
        report("Classic: mean score", f"{mean:,.0f}", "at least 130,000", mean >= 130_000)
        report("Classic: time a move", f"{each:.1f} ms", "at most 5 ms", each <= 5)

        for mode in ("1024", "doom", "endgame"):
            # The cap can only lower the coach's figure: the greedy player never comes near it.
            states, each = coach_games(mode, OTHER_GAMES, 5_000)
            mean = fmean(state.score for state in states)
            floor = fmean(
                play_out(greedy, MODES[mode], FIRST_SEED + n)[0].score for n in range(200)
            )
            figures = f"{mean / floor:.0f}x ({mean:,.0f} / {floor:,.0f})"
            report(
                f"{MODES[mode].name}: against greedy, at {each:.1f} ms a move",
                figures,
                "at least 3x",
                mean >= 3 * floor,
            )
