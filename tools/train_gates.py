"""Train the networks for Doom and Endgame: `make weights`. docs/method.md has the method.

Each learns a fallible player's chance of making 2048 after a slide. Boards are 64-bit integers, as
in train_coach.py, with the cells of `tile_tui.coach.solvers.gates`.
"""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit

from tile_tui.coach.solvers.gates import (
    DISCOUNT,
    DOUBLING_WEIGHT,
    ESTIMATE_POWER,
    GOAL_RANK,
    HIGHEST_RANK,
    ROOM_WEIGHT,
    SHAPE,
    UNITS,
    room_of_lines,
)
from tile_tui.coach.solvers.network import FOLDER, RANKS
from tile_tui.engine.cells import DOUBLER, HALVER, slide_line
from tile_tui.engine.modes import MODES
from tile_tui.engine.state import settle
from tools.train_coach import (
    COLUMNS,
    EPSILON,
    ERROR_SIZE,
    ERROR_SUM,
    WEIGHT,
    Plan,
    evaluate,
    make_rules,
    save,
    slide,
    transpose,
)
from tools.train_person import Trace, swap_cells

BATCHES, BATCH_MOVES = 12, 2_500_000
FIRST_RATE, LATER_RATE = 0.5, 0.2
DETOURS, DETOUR_MOVES, LONGEST_GAME = 6, 60, 2_000
STRONGER_POWER = 26.0
TRACE_DECAY, LARGEST_STEP, SIZES_RATE = 0.8, 3.0, 0.01
CELLS = [0, *(1 << rank for rank in range(HIGHEST_RANK)), HALVER, DOUBLER]
DOUBLER_CODE, HALVER_CODE = CELLS.index(DOUBLER), CELLS.index(HALVER)


class Tables(NamedTuple):
    weights: np.ndarray
    by_sizes: np.ndarray
    features: np.ndarray
    """Room for the rows of one board's weights."""
    room: np.ndarray
    four_chance: float
    doubler_chance: float
    halver_chance: float


def rules_of(mode):
    """In place of the points of a slide, these rules give the number of lines that it changes."""
    rules = make_rules(Plan(SHAPE, games=0, unit=1))
    for line in range(RANKS**4):
        cells = tuple(CELLS[line >> 4 * place & 15] for place in range(4))
        for direction in range(4):
            way = -1 if direction & 1 else 1
            after = slide_line(cells[::way])[0][::way]
            codes = (CELLS.index(min(cell, CELLS[HIGHEST_RANK])) for cell in settle(mode, after))
            rules.slid[direction, line] = sum(code << 4 * place for place, code in enumerate(codes))
            rules.points[direction, line] = after != cells
    return rules


@njit(_nrt=False)
def drop(board, code):
    free = 0
    for shift in range(0, 64, 4):
        free += board >> shift & 15 == 0
    chosen = np.random.randint(free) if free else -1
    for shift in range(0, 64, 4):
        if board >> shift & 15 == 0:
            if chosen == 0:
                return board | code << shift
            chosen -= 1
    return board


@njit(_nrt=False)
def add_tile(tables, board):
    return drop(board, 3 if np.random.random() < tables.four_chance else 2)


@njit(_nrt=False)
def add_tile_and_gate(tables, board):
    board, roll = add_tile(tables, board), np.random.random()
    if roll < tables.doubler_chance:
        return drop(board, DOUBLER_CODE)
    is_halver = roll < tables.doubler_chance + tables.halver_chance
    return drop(board, HALVER_CODE) if is_halver else board


@njit(_nrt=False)
def sizes(board):
    """The rank of the largest tile, and that of the sum of the others."""
    total = largest = 0
    for shift in range(0, 64, 4):
        rank = board >> shift & 15
        if rank and rank <= HIGHEST_RANK:
            total, largest = total + (1 << rank - 1), max(largest, rank)
    others, rank_of_others = total - (1 << largest >> 1), 0
    while others >> rank_of_others:
        rank_of_others += 1
    return largest, min(rank_of_others, RANKS - 1)


@njit(fastmath=True, _nrt=False)
def estimate_of(rules, tables, board):
    largest, others = sizes(board)
    if largest >= GOAL_RANK:
        return 1.0
    total = (
        evaluate(rules, tables.weights, board, tables.features) + tables.by_sizes[largest, others]
    )
    return 1 / (1 + np.exp(-min(max(total, -30.0), 30.0)))


@njit(fastmath=True, _nrt=False)
def score(tables, after):
    room, columns = 0, transpose(after)
    for shift in range(0, 64, 16):
        room += tables.room[after >> shift & 0xFFFF] + tables.room[columns >> shift & 0xFFFF]
    return ROOM_WEIGHT * room / 2 + DOUBLING_WEIGHT * sizes(after)[0]


@njit(fastmath=True)
def play(rules, tables, trace, board, most_moves, care, power):
    """Return the number of moves, and whether the game was lost.

    The odds of a move are `exp(care * score) * estimate ** power`.
    """
    afters, (scores, estimates, own, used) = np.zeros(4, np.int64), np.zeros((4, 4))
    for turn in range(most_moves):
        count = 0
        for direction in range(4):
            after, changed_lines = slide(rules, board, direction)
            if changed_lines:
                afters[count], scores[count] = after, score(tables, after)
                estimates[count] = estimate_of(rules, tables, after)
                count += 1
        if not count:
            return turn, True
        own_total = used_total = weighted = 0.0
        for move in range(count):
            more_score, more_log = scores[move] - scores[0], np.log(estimates[move] / estimates[0])
            own[move] = np.exp(more_score + ESTIMATE_POWER * more_log)
            used[move] = np.exp(min(care * more_score + power * more_log, 600))
            own_total, used_total = own_total + own[move], used_total + used[move]
            weighted += own[move] * estimates[move]
        chosen, roll = 0, np.random.random() * used_total
        while chosen < count - 1 and roll >= used[chosen]:
            chosen, roll = chosen + 1, roll - used[chosen]
        trace.afterstates[turn], trace.means[turn] = afters[chosen], weighted / own_total
        trace.estimates[turn] = estimates[chosen]
        trace.ratios[turn] = min(1, own[chosen] / own_total * used_total / used[chosen])
        if sizes(afters[chosen])[0] >= GOAL_RANK:
            return turn + 1, False
        board = add_tile_and_gate(tables, afters[chosen])
    return most_moves, False


@njit(fastmath=True, error_model="numpy", _nrt=False)
def learn(rules, tables, trace, turns, is_lost, rate):
    """Retrace, as in train_person.py. The last board of a game that was not lost is not learned."""
    weights, following = tables.weights, 0.0 if is_lost else trace.means[turns - 1]
    for turn in range(turns - 1 if is_lost else turns - 2, -1, -1):
        after, target = trace.afterstates[turn], DISCOUNT * following
        estimate = estimate_of(rules, tables, after)
        step = (target - estimate) / (estimate * (1 - estimate) + 0.05)
        error = np.float32(min(max(step, -LARGEST_STEP), LARGEST_STEP))
        tables.by_sizes[sizes(after)] += SIZES_RATE * rate * error
        for row in tables.features:
            agreement = abs(weights[row, ERROR_SUM]) + EPSILON
            settled = agreement / (weights[row, ERROR_SIZE] + EPSILON)
            weights[row, WEIGHT] += rate * settled * error / len(tables.features)
            weights[row, ERROR_SUM] += error
            weights[row, ERROR_SIZE] += abs(error)
        correction = TRACE_DECAY * trace.ratios[turn] * (target - trace.estimates[turn])
        following = min(max(trace.means[turn] + correction, 0.0), 1.0)


@njit
def train_batch(rules, tables, trace, rate, seed):
    """Return the share of its own games that the player wins."""
    np.random.seed(seed)
    moves = wins = rounds = 0
    while moves < BATCH_MOVES:
        seen = np.zeros(0, np.int64)
        for power in (ESTIMATE_POWER, STRONGER_POWER):
            start = add_tile(tables, add_tile(tables, 0))
            turns, is_lost = play(rules, tables, trace, start, LONGEST_GAME, 1.0, power)
            learn(rules, tables, trace, turns, is_lost, rate)
            wins += power == ESTIMATE_POWER and not is_lost
            seen = np.concatenate((seen, trace.afterstates[: turns - 1]))
        moves, rounds = moves + len(seen), rounds + 1
        for _ in range(DETOURS):
            start = add_tile_and_gate(tables, swap_cells(seen[np.random.randint(len(seen))]))
            care = np.random.uniform(0.2, 1.5)
            turns, is_lost = play(rules, tables, trace, start, DETOUR_MOVES, care, ESTIMATE_POWER)
            learn(rules, tables, trace, turns, is_lost, rate)
            moves += turns
    return wins / rounds


def train(mode, path, seed):
    rules, weights = rules_of(mode), np.zeros((SHAPE.starts[-1], COLUMNS), np.float32)
    features, by_sizes = np.zeros(rules.terms.shape[2], np.uint32), np.zeros((RANKS, RANKS))
    percents = mode.four_percent, mode.doubler_percent, mode.halver_percent
    tables = Tables(weights, by_sizes, features, room_of_lines(), *(n / 100 for n in percents))
    trace = Trace(np.zeros(LONGEST_GAME, np.int64), *np.zeros((3, LONGEST_GAME)))
    started = time.monotonic()
    for batch in range(1, BATCHES + 1):
        rate = FIRST_RATE if batch <= BATCHES // 2 else LATER_RATE
        wins = train_batch(rules, tables, trace, rate, seed * 100_000 + batch)
        done = f"{path.stem} {batch * BATCH_MOVES:>11,} moves  wins {wins:4.0%}"
        print(f"{done}  {time.monotonic() - started:5.0f} s", flush=True)
    counts = np.rint(weights[:, WEIGHT] * UNITS).astype(np.int16)
    save(SHAPE, 1, counts, path, by_sizes=by_sizes.astype(np.float32))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=FOLDER)
    options = parser.parse_args()
    for mode in MODES.values():
        if mode.has_gates:
            train(mode, options.folder / f"{mode.id}.npz", options.seed)


if __name__ == "__main__":
    main()
