"""Rebuild the coach's weights by self-play: `make weights`. docs/coach.md explains the method.

A board is a 64-bit integer here, four bits a cell, so that numba can compile the inner loop.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from numba import njit

from tile_tui.coach.network import TUPLES, WEIGHT_UNIT, WEIGHTS_PATH, pack_weights
from tile_tui.engine import Board, Direction

CELLS = np.array(TUPLES)
TUPLE_COUNT, TUPLE_LENGTH = CELLS.shape
FEATURES = 8 * TUPLE_COUNT
BATCH = 5_000
FINE_TUNING_SHARE = 0.15
LONGEST_GAME = 100_000
DETOURS, DETOUR_MOVES = 10, 400
TRACE_DECAY = np.float32(0.5)
EPSILON = np.float32(1e-3)
# One row a weight, padded to 16 bytes, so that an update touches a single cache line.
WEIGHT, ERROR_SUM, ERROR_SIZE, COLUMNS = 0, 1, 2, 4


def row_tables():
    """Ask the real engine where each possible row goes, leftwards and rightwards."""
    slid = np.zeros((2, 1 << 16), np.int64)
    points = np.zeros(1 << 16, np.int64)
    for row in range(1 << 16):
        exponents = [row >> shift & 15 for shift in (0, 4, 8, 12)]
        board = Board(2, 4, tuple(1 << e if e else 0 for e in exponents) + (0,) * 4)
        for side, direction in enumerate((Direction.LEFT, Direction.RIGHT)):
            result = board.slide(direction)
            after = [min(max(tile.bit_length() - 1, 0), 15) for tile in result.board.cells[:4]]
            slid[side, row] = sum(e << 4 * column for column, e in enumerate(after))
            points[row] = result.points
    return slid, points


SLID, POINTS = row_tables()


@njit(inline="always")
def transpose(board):
    kept, moved = ~0x0F0FF0F00F0FF0F0, 0x0000F0F00000F0F0
    board = board & kept | (board & moved) << 12 | board >> 12 & moved
    kept, moved = ~0x00FF00FFFF00FF00, 0x00000000FF00FF00
    return board & kept | (board & moved) << 24 | board >> 24 & moved


@njit(inline="always")
def mirror(board):
    board = (board & 0x0F0F0F0F0F0F0F0F) << 4 | board >> 4 & 0x0F0F0F0F0F0F0F0F
    return (board & 0x00FF00FF00FF00FF) << 8 | board >> 8 & 0x00FF00FF00FF00FF


@njit(inline="always")
def slide(board, direction):
    vertical = direction > 1
    if vertical:
        board = transpose(board)
    after = points = 0
    for shift in range(0, 64, 16):
        row = board >> shift & 0xFFFF
        after |= SLID[direction & 1, row] << shift
        points += POINTS[row]
    return (transpose(after) if vertical else after), points


@njit
def add_tile(board):
    free = 0
    for shift in range(0, 64, 4):
        free += board >> shift & 15 == 0
    chosen = np.random.randint(free)
    for shift in range(0, 64, 4):
        if board >> shift & 15 == 0:
            if chosen == 0:
                return board | (2 if np.random.random() < 0.1 else 1) << shift
            chosen -= 1
    return board


@njit
def disturb(board):
    """The same tiles as a person might have them: rows or columns out of place, or cells."""
    for _ in range(1 + np.random.randint(3)):
        width = 16 if np.random.randint(2) else 4
        one, other = np.random.randint(0, 64 // width, 2) * width
        difference = (board >> one ^ board >> other) & (1 << width) - 1
        board = transpose(board ^ difference << one ^ difference << other)
    return board


@njit(fastmath=True, _nrt=False)
def evaluate(table, board, features):
    """Return the board's value, and leave the rows that it came from in `features`."""
    for symmetry in range(8):
        for number in range(TUPLE_COUNT):
            row = number << 4 * TUPLE_LENGTH
            for place in range(TUPLE_LENGTH):
                row |= (board >> 4 * CELLS[number, place] & 15) << 4 * place
            features[symmetry * TUPLE_COUNT + number] = row
        board = transpose(board) if symmetry & 1 else mirror(board)
    value = np.float32(0)
    for feature in range(FEATURES):
        value += table[features[feature], WEIGHT]
    return value


@njit(fastmath=True, _nrt=False)
def play(table, board, afterstates, rewards, features):
    """Play one ply deep, to the game's end or the record's, and return the number of moves."""
    for turn in range(len(afterstates)):
        best = -np.inf
        afterstates[turn] = board
        for direction in range(4):
            after, points = slide(board, direction)
            if after != board:
                value = points + evaluate(table, after, features)
                if value > best:
                    best, afterstates[turn], rewards[turn] = value, after, points
        if afterstates[turn] == board:
            return turn
        board = add_tile(afterstates[turn])
    return len(afterstates)


@njit(fastmath=True, error_model="numpy", _nrt=False)
def learn(table, afterstates, rewards, turns, features, rate):
    """Walk a game backwards, moving each afterstate's value towards what followed it."""
    cut_short = turns == len(afterstates)
    target = evaluate(table, afterstates[-1], features) if cut_short else np.float32(0)
    for turn in range(turns - 1, -1, -1):
        value = evaluate(table, afterstates[turn], features)
        error = target - value
        for feature in range(FEATURES):
            row = features[feature]
            # Temporal coherence: a weight whose errors cancel out has settled, and slows down.
            coherence = (abs(table[row, ERROR_SUM]) + EPSILON) / (table[row, ERROR_SIZE] + EPSILON)
            step = np.float32(rate / FEATURES) * coherence * error
            table[row, WEIGHT] += step
            table[row, ERROR_SUM] += error
            table[row, ERROR_SIZE] += abs(error)
            value += step
        target = rewards[turn] + value + TRACE_DECAY * (target - value)


@njit
def train_batch(table, rate, seed):
    np.random.seed(seed)
    afterstates = np.zeros(LONGEST_GAME, np.int64)
    detour = np.zeros(DETOUR_MOVES, np.int64)
    rewards = np.zeros(LONGEST_GAME, np.float32)
    features = np.zeros(FEATURES, np.uint32)
    total = 0.0
    for _ in range(BATCH):
        turns = play(table, add_tile(add_tile(0)), afterstates, rewards, features)
        learn(table, afterstates, rewards, turns, features, rate)
        total += rewards[:turns].sum()
        # Left to itself the network learns only its own tidy layouts, and misjudges all others.
        for _ in range(DETOURS):
            board = add_tile(disturb(afterstates[np.random.randint(turns)]))
            length = play(table, board, detour, rewards, features)
            learn(table, detour, rewards, length, features, rate)
    return total / BATCH


def save(table, path):
    weights = np.rint(table[:, WEIGHT] / WEIGHT_UNIT).clip(-32768, 32767).astype("<i2")
    path.write_bytes(pack_weights(weights.tobytes()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=WEIGHTS_PATH)
    options = parser.parse_args()

    table = np.zeros((TUPLE_COUNT << 4 * TUPLE_LENGTH, COLUMNS), np.float32)
    batches = -(-options.games // BATCH)
    started = time.monotonic()
    for batch in range(batches):
        rate = 1.0 if batch < batches * (1 - FINE_TUNING_SHARE) else 0.25
        mean = train_batch(table, rate, options.seed * 100_000 + batch)
        minutes = (time.monotonic() - started) / 60
        print(
            f"{(batch + 1) * BATCH:>9,} games  mean {mean:>9,.0f}  {minutes:5.1f} min", flush=True
        )
    save(table, options.output)


if __name__ == "__main__":
    main()
