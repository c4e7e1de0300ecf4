"""Rebuild the coach's networks by self-play: `make weights`. docs/method.md explains the method.

A board is a 64-bit integer here, four bits a cell of a 4x4 frame, so that numba can compile the
inner loop. A smaller board sits in the frame's first corner.
"""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit

from tile_tui.coach.solvers.network import FOLDER, VERSION, Shape
from tile_tui.engine.cells import slide_line


class Plan(NamedTuple):
    shape: Shape
    games: int
    unit: int
    patience: int = 0
    """Visits before a six-cell weight starts to learn. Rare ones stay 0 and take no room."""
    promotions: int = 0
    """Detours after each game that start from one of its boards with the large tiles doubled."""
    fine_tuning: float = 0.15
    """The share of the games, at the end, that learn at a quarter of the rate."""


LINES = ((0, 1, 2, 3), (4, 5, 6, 7))
SQUARES = ((0, 1, 4, 5), (1, 2, 5, 6))
SIXES = ((0, 1, 2, 3, 4, 5), (4, 5, 6, 7, 8, 9), (0, 1, 2, 4, 5, 6), (4, 5, 6, 8, 9, 10))
TUPLES_3X3 = ((0, 1, 3, 4), (0, 1, 2, 5), (0, 1, 2, 3, 4, 5), (0, 1, 2, 3, 4, 6))
TUPLES_3X4 = (*LINES, (0, 4, 8, 1), *SIXES[:3], (0, 1, 4, 5, 8, 9), (1, 2, 5, 6, 9, 10))
PLANS = {
    "3x3": Plan(Shape((3, 3), TUPLES_3X3), 400_000, unit=4, patience=100),
    "3x4": Plan(Shape((3, 4), TUPLES_3X4), 400_000, unit=16, patience=40),
    "4x4": Plan(
        Shape((4, 4), LINES + SQUARES + SIXES),
        80_000,
        unit=64,
        patience=40,
        promotions=3,
        fine_tuning=0,
    ),
}

BATCH = 10_000
LONGEST_GAME = 40_000
DETOURS, DETOUR_MOVES, PROMOTED_MOVES = 6, 200, 1000
TRACE_DECAY = np.float32(0.5)
EPSILON = np.float32(1e-3)
# One row a weight, padded to 16 bytes, so that an update touches a single cache line.
# A negative ERROR_SIZE counts the visits that the weight has still to wait.
WEIGHT, ERROR_SUM, ERROR_SIZE, COLUMNS = 0, 1, 2, 4


class Rules(NamedTuple):
    rows: int
    columns: int
    shifts: np.ndarray
    """Where in the frame each of the board's cells is."""
    slid: np.ndarray
    """Each line after a slide: left, right, up, down."""
    points: np.ndarray
    terms: np.ndarray
    """What each value of each of the board's bytes adds to each feature's index."""


def make_rules(plan):
    rows, columns = plan.shape.size
    places = [4 * row + column for row in range(rows) for column in range(columns)]
    slid, points = np.zeros((2, 4, 1 << 16), np.int32)
    for direction, length in enumerate((columns, columns, rows, rows)):
        way = -1 if direction & 1 else 1
        for line in range(16**length):
            tiles = [1 << (line >> 4 * at & 15) & ~1 for at in range(length)]
            after, points[direction, line] = slide_line(tuple(tiles[::way]))
            ranks = [min(max(tile.bit_length() - 1, 0), 15) for tile in after[::way]]
            slid[direction, line] = sum(rank << 4 * at for at, rank in enumerate(ranks))

    matrix, offsets = plan.shape.features()
    terms = np.zeros((8, 256, len(offsets)), np.uint32)
    terms[0] = offsets
    for cell, place in enumerate(places):
        ranks = np.arange(256) >> 4 * (place % 2) & 15
        terms[place // 2] += np.outer(ranks, matrix[:, cell]).astype(np.uint32)
    return Rules(rows, columns, 4 * np.array(places), slid, points, terms)


@njit(inline="always")
def transpose(board):
    kept, moved = ~0x0F0FF0F00F0FF0F0, 0x0000F0F00000F0F0
    board = board & kept | (board & moved) << 12 | board >> 12 & moved
    kept, moved = ~0x00FF00FFFF00FF00, 0x00000000FF00FF00
    return board & kept | (board & moved) << 24 | board >> 24 & moved


@njit(_nrt=False)
def slide(rules, board, direction):
    vertical = direction > 1
    if vertical:
        board = transpose(board)
    after = points = 0
    for shift in range(0, 64, 16):
        line = board >> shift & 0xFFFF
        after |= np.int64(rules.slid[direction, line]) << shift
        points += rules.points[direction, line]
    return (transpose(after) if vertical else after), points


@njit(_nrt=False)
def add_tile(rules, board):
    free = 0
    for shift in rules.shifts:
        free += board >> shift & 15 == 0
    chosen = int(np.random.random() * free)
    for shift in rules.shifts:
        if board >> shift & 15 == 0:
            if chosen == 0:
                return board | (2 if np.random.random() < 0.1 else 1) << shift
            chosen -= 1
    return board


@njit
def disturb(rules, board):
    """The same tiles as a person might have them: rows or columns out of place, or cells."""
    for _ in range(1 + np.random.randint(3)):
        kind = np.random.randint(4)
        if kind < 2:
            one, other = rules.shifts[np.random.randint(0, len(rules.shifts), 2)]
        else:
            one, other = 16 * np.random.randint(0, rules.columns if kind == 3 else rules.rows, 2)
        board = transpose(board) if kind == 3 else board
        difference = (board >> one ^ board >> other) & (15 if kind < 2 else 0xFFFF)
        board ^= difference << one ^ difference << other
        board = transpose(board) if kind == 3 else board
    return board


@njit
def promote(board):
    least = np.random.randint(3, 9)
    for shift in range(0, 64, 4):
        board += (least <= board >> shift & 15 < 15) << shift
    return board


@njit(fastmath=True, _nrt=False)
def evaluate(rules, table, board, features):
    """Return the board's value, and leave the rows that it came from in `features`."""
    features[:] = 0
    for byte in range(8):
        terms = rules.terms[byte, board >> 8 * byte & 255]
        for feature in range(len(features)):
            features[feature] += terms[feature]
    value = np.float32(0)
    for row in features:
        value += table[row, WEIGHT]
    return value


@njit(fastmath=True, _nrt=False)
def play(rules, table, board, afterstates, rewards, features):
    """Play one ply deep, to the game's end or the record's, and return the number of moves."""
    for turn in range(len(afterstates)):
        best = -1e30
        afterstates[turn] = board
        for direction in range(4):
            after, points = slide(rules, board, direction)
            if after != board:
                reward = float(points)
                value = reward + evaluate(rules, table, after, features)
                if value > best:
                    best, afterstates[turn], rewards[turn] = value, after, reward
        if afterstates[turn] == board:
            return turn
        board = add_tile(rules, afterstates[turn])
    return len(afterstates)


@njit(fastmath=True, error_model="numpy", _nrt=False)
def learn(rules, table, afterstates, rewards, turns, features, rate):
    """Walk a game backwards, moving each afterstate's value towards what followed it."""
    cut_short = turns == len(afterstates)
    target = evaluate(rules, table, afterstates[-1], features) if cut_short else np.float32(0)
    share = np.float32(rate / len(features))
    for turn in range(turns - 1, -1, -1):
        value = evaluate(rules, table, afterstates[turn], features)
        error = target - value
        for row in features:
            if table[row, ERROR_SIZE] < 0:
                table[row, ERROR_SIZE] += 1
                continue
            # Temporal coherence: a weight whose errors cancel out has settled, and slows down.
            coherence = (abs(table[row, ERROR_SUM]) + EPSILON) / (table[row, ERROR_SIZE] + EPSILON)
            step = share * coherence * error
            table[row, WEIGHT] += step
            table[row, ERROR_SUM] += error
            table[row, ERROR_SIZE] += abs(error)
            value += step
        target = rewards[turn] + value + TRACE_DECAY * (target - value)


@njit
def train_batch(rules, table, rate, promotions, seed):
    np.random.seed(seed)
    game, other = np.zeros((2, LONGEST_GAME), np.int64)
    rewards = np.zeros(LONGEST_GAME, np.float32)
    features = np.zeros(rules.terms.shape[2], np.uint32)
    total = 0.0
    for _ in range(BATCH):
        turns = play(rules, table, add_tile(rules, add_tile(rules, 0)), game, rewards, features)
        learn(rules, table, game, rewards, turns, features, rate)
        total += rewards[:turns].sum()
        for detour in range(DETOURS + promotions + 1):
            if detour > DETOURS:
                # It never gets past a tile whose boards it has not learned to be worth reaching.
                board, record = (
                    promote(game[np.random.randint(turns // 3, turns)]),
                    other[:PROMOTED_MOVES],
                )
            elif detour:
                # Left to itself the network learns its own tidy layouts, and misjudges all others.
                board, record = disturb(rules, game[np.random.randint(turns)]), other[:DETOUR_MOVES]
            else:
                # Late boards are the rarest, and decide the score.
                board, record = game[int(0.9 * turns)], other[:]
            length = play(rules, table, add_tile(rules, board), record, rewards, features)
            learn(rules, table, record, rewards, length, features, rate)
    return total / BATCH


def train(plan, path, seed):
    rules, starts = make_rules(plan), plan.shape.starts
    table = np.zeros((starts[-1], COLUMNS), np.float32)
    for cells, start, end in zip(plan.shape.tuples, starts, starts[1:], strict=False):
        table[start:end, ERROR_SIZE] = -plan.patience if len(cells) > 4 else 0
    batches, started = plan.games // BATCH, time.monotonic()
    for batch in range(1, batches + 1):
        rate = 1.0 if batch <= batches * (1 - plan.fine_tuning) else 0.25
        mean = train_batch(rules, table, rate, plan.promotions, seed * 100_000 + batch)
        if batch % 2 == 0 or batch == batches:
            counts = np.rint(table[:, WEIGHT] / plan.unit).clip(-32000, 32000).astype(np.int16)
            save(plan.shape, plan.unit, counts, path)
            megabytes, minutes = path.stat().st_size / 1e6, (time.monotonic() - started) / 60
            done = f"{path.stem} {batch * BATCH:>9,} games  mean {mean:>9,.0f}"
            print(f"{done}  {megabytes:4.1f} MB  {minutes:5.1f} min", flush=True)


def save(shape, unit, counts, path, **more):
    """Store only the weights that are not 0. Their high and low bytes compress better apart."""
    used = counts != 0
    kept = counts[used]
    low = kept.astype(np.int8)
    np.savez_compressed(
        path,
        version=VERSION,
        size=shape.size,
        cells=np.concatenate(shape.tuples),
        lengths=[len(cells) for cells in shape.tuples],
        unit=unit,
        used=np.packbits(used),
        low=low,
        high=((kept - low) >> 8).astype(np.int8),
        **more,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", help=f"any of {', '.join(PLANS)}; all by default")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=FOLDER)
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    for name in options.networks or PLANS:
        train(PLANS[name], options.folder / f"{name}.npz", options.seed)


if __name__ == "__main__":
    main()
