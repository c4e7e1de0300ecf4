"""What the habits are worth to a program that keeps them, and otherwise moves at random."""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from benchmarks.common import report
from tile_tui.coach.answers import Habit
from tile_tui.coach.habits import Position
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State, opening, play


def wins(habit, seed):
    chance, state = random.Random(seed), State(opening(CLASSIC, CLASSIC.size, seed))
    started = time.process_time()
    while ways := Position(state.board, CLASSIC).keeping(habit.number):
        state = play(CLASSIC, seed, state, chance.choice(ways))
        if state.board.best_tile == CLASSIC.goal:
            break
    return state.board.best_tile, (time.process_time() - started) / state.turns


def run():
    with ProcessPoolExecutor() as pool:
        for habit in Habit:
            is_last = habit is Habit.BURY
            seeds = range(1000 if is_last else 300)
            tiles, seconds = zip(*pool.map(partial(wins, habit), seeds, chunksize=10), strict=True)
            share, middle = tiles.count(CLASSIC.goal) / len(tiles), sorted(tiles)[len(tiles) // 2]
            figures = f"{share:.1%} of {len(tiles):,}; median {middle}"
            target, met = ("at least 55%", share >= 0.55) if is_last else ("", True)
            report(f"up to lesson {habit.number}, {habit.rule}: wins", figures, target, met)
    report("all five habits, a move", f"{1000 * fmean(seconds):.2f} ms")
