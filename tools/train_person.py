"""Train the network that rates moves for a person: `make weights`. docs/method.md has the method.

It learns how many more moves a person-like player lasts after a slide. Boards are 64-bit integers,
as in train_coach.py.
"""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit

from tile_tui.coach.solvers.network import FOLDER, Shape
from tile_tui.coach.solvers.people import fitted_model
from tile_tui.coach.solvers.person import BASE, ESTIMATE_POWER, SHARPNESS, SUMS, UNITS
from tools.train_coach import (
    COLUMNS,
    EPSILON,
    ERROR_SIZE,
    ERROR_SUM,
    LINES,
    SQUARES,
    WEIGHT,
    Plan,
    add_tile,
    evaluate,
    make_rules,
    save,
    slide,
    transpose,
)

FIVES = ((0, 1, 2, 3, 4), (0, 1, 2, 4, 5), (4, 5, 6, 8, 9), (1, 4, 5, 6, 7))
SHAPE = Shape((4, 4), LINES + SQUARES + FIVES)
BATCHES, BATCH_MOVES = 40, 5_000_000
# Before these batches, every weight starts to learn at the full rate again.
RESETS = (3, 8, 18)
DETOURS, DETOUR_MOVES, LONGEST_GAME = 13, 80, 3_500
STRONGER_POWER = 26.0
TRACE_DECAY, LARGEST_STEP, SUM_RATE = 0.9, 3.0, 0.02
# The directions of train_coach.py, as indexes into the model's, which begin with up and down.
WAYS = (2, 3, 0, 1)
SNAKE = (0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12)


class Tables(NamedTuple):
    weights: np.ndarray
    by_sum: np.ndarray
    features: np.ndarray
    """Room for the rows of one board's weights."""
    along_snake: np.ndarray
    """What each row adds to the figure by which a board is turned upright."""


class Trace(NamedTuple):
    """One game. For each move: the board after it, and three figures from when it was made."""

    afterstates: np.ndarray
    estimates: np.ndarray
    means: np.ndarray
    """The estimate, averaged over the player's odds."""
    ratios: np.ndarray
    """The player's odds of the move, over the odds of whoever made it, up to 1."""


def snake_table():
    exponents = np.arange(1 << 16)[:, None] >> np.arange(0, 16, 4) & 15
    shifts = 15 - np.argsort(SNAKE).reshape(4, 4)
    return np.array([((1 << exponents & ~1) << row).sum(axis=1) for row in shifts])


@njit(_nrt=False)
def upright(tables, board):
    """The mirror image with the largest tiles at the top left, as `upright_mirror` chooses it."""
    best, best_merit = board, -1
    for image in range(8):
        merit = 0
        for row in range(4):
            merit += tables.along_snake[row, board >> 16 * row & 0xFFFF]
        if merit > best_merit:
            best, best_merit = board, merit
        if image % 2:
            board = transpose(board)
        else:
            board = (board & 0x00FF00FF00FF00FF) << 8 | board >> 8 & 0x00FF00FF00FF00FF
            board = (board & 0x0F0F0F0F0F0F0F0F) << 4 | board >> 4 & 0x0F0F0F0F0F0F0F0F
    return best


@njit(_nrt=False)
def sum_and_largest(board):
    total = largest = 0
    for shift in range(0, 64, 4):
        total += 1 << (board >> shift & 15) & ~1
        largest = max(largest, board >> shift & 15)
    return min(total // 4, SUMS - 1), largest


@njit(fastmath=True, _nrt=False)
def score(model, after, direction, points, largest):
    total = model.ways[WAYS[direction]] + model.log_points * np.log2(1 + points)
    columns = transpose(after)
    for line in range(4):
        total += model.lines[line, after >> 16 * line & 0xFFFF]
        total += model.lines[4 + line, columns >> 16 * line & 0xFFFF]
    return total + model.at_home * (after & 15 >= largest)


@njit(fastmath=True)
def play(rules, model, tables, trace, board, most_moves, sharpness, power):
    """Return the number of moves. Their odds are `exp(sharpness * score) * estimate ** power`."""
    afters, (scores, logs, own, used) = np.zeros(4, np.int64), np.zeros((4, 4))
    for turn in range(most_moves):
        board, count = upright(tables, board), 0
        total, largest = sum_and_largest(board)
        for direction in range(4):
            after, points = slide(rules, board, direction)
            if after != board:
                afters[count] = after
                scores[count] = score(model, after, direction, points, largest)
                logs[count] = evaluate(rules, tables.weights, after, tables.features)
                count += 1
        if not count:
            return turn
        own_total = used_total = weighted = 0.0
        for move in range(count):
            more_score, more_log = scores[move] - scores[0], logs[move] - logs[0]
            own[move] = np.exp(SHARPNESS * more_score + ESTIMATE_POWER * more_log)
            used[move] = np.exp(min(sharpness * more_score + power * more_log, 600))
            own_total, used_total = own_total + own[move], used_total + used[move]
            weighted += own[move] * np.exp(BASE + tables.by_sum[total] + logs[move])
        chosen, roll = 0, np.random.random() * used_total
        while chosen < count - 1 and roll >= used[chosen]:
            chosen, roll = chosen + 1, roll - used[chosen]
        trace.afterstates[turn], trace.means[turn] = afters[chosen], weighted / own_total
        trace.estimates[turn] = np.exp(BASE + tables.by_sum[total] + logs[chosen])
        trace.ratios[turn] = min(1, own[chosen] / own_total * used_total / used[chosen])
        board = add_tile(rules, afters[chosen])
    return most_moves


@njit(fastmath=True, error_model="numpy", _nrt=False)
def learn(rules, tables, trace, turns, cut_short):
    """Retrace: walk a game backwards, trusting what followed as far as the player would play it."""
    weights, following = tables.weights, trace.means[turns - 1] if cut_short else 0.0
    for turn in range(turns - 1 - cut_short, -1, -1):
        after, target = trace.afterstates[turn], 1 + following
        total, _ = sum_and_largest(after)
        log = evaluate(rules, weights, after, tables.features)
        estimate = np.exp(BASE + tables.by_sum[total] + log)
        error = np.float32(min((target - estimate) / (estimate + 20), LARGEST_STEP))
        tables.by_sum[total] += SUM_RATE * error
        for row in tables.features:
            settled = (abs(weights[row, ERROR_SUM]) + EPSILON) / (
                weights[row, ERROR_SIZE] + EPSILON
            )
            weights[row, WEIGHT] += settled * error / len(tables.features)
            weights[row, ERROR_SUM] += error
            weights[row, ERROR_SIZE] += abs(error)
        correction = TRACE_DECAY * trace.ratios[turn] * (target - trace.estimates[turn])
        following = max(trace.means[turn] + correction, 0.0)


@njit
def swap_cells(board):
    for _ in range(np.random.randint(3)):
        one, other = 4 * np.random.randint(16), 4 * np.random.randint(16)
        difference = (board >> one ^ board >> other) & 15
        board ^= difference << one ^ difference << other
    return board


@njit
def train_batch(rules, model, tables, trace, seed):
    """Return the mean length of the player's own games."""
    np.random.seed(seed)
    moves = own_moves = rounds = 0
    while moves < BATCH_MOVES:
        seen = np.zeros(0, np.int64)
        # The player itself; people alone, some careless; and a stronger player, for late boards.
        players = (
            (SHARPNESS, ESTIMATE_POWER),
            (np.random.uniform(0.3, 2), 0.0),
            (SHARPNESS, STRONGER_POWER),
        )
        for sharpness, power in players:
            start = add_tile(rules, add_tile(rules, 0))
            turns = play(rules, model, tables, trace, start, LONGEST_GAME, sharpness, power)
            learn(rules, tables, trace, turns, turns == LONGEST_GAME)
            own_moves += turns * (power == ESTIMATE_POWER)
            seen = np.concatenate((seen, trace.afterstates[:turns]))
        moves, rounds = moves + len(seen), rounds + 1
        for _ in range(DETOURS):
            start = add_tile(rules, swap_cells(seen[np.random.randint(len(seen))]))
            turns = play(
                rules, model, tables, trace, start, DETOUR_MOVES, SHARPNESS, ESTIMATE_POWER
            )
            learn(rules, tables, trace, turns, turns == DETOUR_MOVES)
            moves += turns
    return own_moves / rounds


def train(path, seed):
    rules, model = make_rules(Plan(SHAPE, games=0, unit=1)), fitted_model()
    weights = np.zeros((SHAPE.starts[-1], COLUMNS), np.float32)
    features = np.zeros(rules.terms.shape[2], np.uint32)
    tables = Tables(weights, np.zeros(SUMS, np.float32), features, snake_table())
    trace = Trace(np.zeros(LONGEST_GAME, np.int64), *np.zeros((3, LONGEST_GAME)))
    started = time.monotonic()
    for batch in range(1, BATCHES + 1):
        if batch in RESETS:
            weights[:, [ERROR_SUM, ERROR_SIZE]] = 0
        length = train_batch(rules, model, tables, trace, seed * 100_000 + batch)
        minutes = (time.monotonic() - started) / 60
        done = f"{path.stem} {batch * BATCH_MOVES:>11,} moves  lasts {length:5.0f}"
        print(f"{done}  {minutes:5.1f} min", flush=True)
    counts = np.rint(weights[:, WEIGHT] * UNITS).astype(np.int16)
    save(SHAPE, 1, counts, path, by_sum=tables.by_sum)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=FOLDER)
    options = parser.parse_args()
    train(options.folder / "person.npz", options.seed)


if __name__ == "__main__":
    main()
