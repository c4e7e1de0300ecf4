"""Each sentence is read back, and checked against the two boards without the coach's help."""

import re
from collections import Counter
from itertools import pairwise, permutations

from benchmarks.players import at_random, corner, play_out
from tile_tui.coach.explain.reasons import HABITS, OTHER, reason_against
from tile_tui.engine import Board, Direction
from tile_tui.engine.board import journeys
from tile_tui.engine.modes import MODES
from tile_tui.engine.state import settle

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def number(word):
    return 0 if word == "none" else int(word) if word.isdigit() else WORDS.index(word)


class Move:
    def __init__(self, board, way, mode):
        self.before, self.way, self.mode = board, way, mode
        self.after = Board(*board.size, settle(mode, board.slide(way).board.cells))
        self.lines = [*self.after.grid, *zip(*self.after.grid, strict=True)]
        self.sides = [pair for line in self.lines for pair in pairwise(line)]

    def risk(self):
        free = [cell for cell, held in enumerate(self.after.cells) if not held]
        return sum(
            odds
            / len(free)
            * Board(
                *self.after.size, (*self.after.cells[:cell], tile, *self.after.cells[cell + 1 :])
            ).is_stuck
            for cell in free
            for tile, odds in (
                (2, 1 - self.mode.four_percent / 100),
                (4, self.mode.four_percent / 100),
            )
        )

    def in_corner(self):
        grid = self.after.grid
        return self.after.best_tile in (grid[0][0], grid[0][-1], grid[-1][0], grid[-1][-1])

    def joins(self, tile):
        return any(
            j.merges and self.after.cells[j.end] == 2 * tile
            for j in journeys(self.before, self.way)
        )

    def gated(self, tile, sign):
        return any(
            j.value == tile and j.gates and sign * (j.gates[-1][1] - tile) > 0
            for j in journeys(self.before, self.way)
        )

    def touch(self, one, other):
        return (one, other) in self.sides or (other, one) in self.sides

    def traps(self, tile):
        grid = self.after.grid
        cells = {(y, x): held for y, row in enumerate(grid) for x, held in enumerate(row)}
        return any(
            all(
                cells.get(near, 4 * tile) >= 4 * tile
                for near in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1))
            )
            for (y, x), held in cells.items()
            if held == tile
        )

    def wedges(self, tile, one, other):
        threes = [line[n : n + 3] for line in self.lines for n in range(len(line))]
        return (one, tile, other) in threes or (other, tile, one) in threes

    def has_inland(self, tile):
        return any(tile in row[1:-1] for row in self.after.grid[1:-1])

    def free(self):
        return sum(cell <= 0 for cell in self.after.cells)

    def crooked(self):
        tiles = [[cell for cell in line if cell > 0] for line in self.lines]
        return sum(line not in (sorted(line), sorted(line, reverse=True)) for line in tiles)

    def has_pairs(self, count):
        touching = sum(a == b > 0 for a, b in self.sides)
        return count <= touching <= 7 * count


ODDS = {"for certain": 1, "half the time": 0.5, "1 time in 10": 0.1, "9 times in 10": 0.9}
CLAIMS = {
    r"an? (\d+) in the middle": lambda bad, good, n: (
        bad.has_inland(int(n)) and int(n) in good.after.cells and not good.has_inland(int(n))
    ),
    rf"ends the game ({'|'.join(ODDS)})": lambda bad, good, odds: (
        abs(bad.risk() - ODDS[odds]) < 1e-9 < bad.risk() - good.risk()
    ),
    r"sends your (\d+) through /2": lambda bad, good, n: (
        bad.gated(int(n), -1) and not good.gated(int(n), -1)
    ),
    r"misses the x2 that \w+ gives your (\d+)": lambda bad, good, n: (
        good.gated(int(n), 1) and not bad.gated(int(n), 1)
    ),
    r"makes a forbidden 1": lambda bad, good: bad.after.cells.count(1) > good.after.cells.count(1),
    r"your (\d+) out of \w+ corner": lambda bad, good, n: (
        bad.after.best_tile == int(n) and good.in_corner() and not bad.in_corner()
    ),
    r"joining your two (\d+)s": lambda bad, good, n: good.joins(int(n)) and not bad.joins(int(n)),
    r"your (\d+) away from your (\d+)": lambda bad, good, a, b: (
        good.touch(int(a), int(b)) and not bad.touch(int(a), int(b))
    ),
    r"lines up two (\d+)s": lambda bad, good, n: (
        good.touch(int(n), int(n)) and not bad.touch(int(n), int(n))
    ),
    r"an? (\d+) trapped": lambda bad, good, n: bad.traps(int(n)) and not good.traps(int(n)),
    r"(\d+) stuck between an? (\d+) and an? (\d+)": lambda bad, good, *n: (
        bad.wedges(*map(int, n)) and not good.wedges(*map(int, n))
    ),
    r"leaves (\w+) free cells?; \w+ leaves (\w+)": lambda bad, good, a, b: (
        bad.free() == number(a) < number(b) == good.free()
    ),
    r"up (\w+) pairs?; \w+ lines up (\w+)": lambda bad, good, a, b: (
        number(a) < number(b) and bad.has_pairs(number(a)) and good.has_pairs(number(b))
    ),
    r"(\w+) lines? out of order; \w+ leaves (\w+)": lambda bad, good, a, b: (
        bad.crooked() == number(a) > number(b) == good.crooked()
    ),
}


def test_every_reason_is_true_of_the_move_played_and_not_of_the_better_one():
    names, claims = Counter(), Counter()
    for mode in (MODES["classic"], MODES["1024"], MODES["doom"], MODES["endgame"]):
        boards = [
            board
            for player in (corner, at_random(1))
            for board, _ in play_out(player, mode, 1)[1][-90:]
        ]
        for board in boards:
            legal = [way for way in Direction if board.slide(way).moved]
            for played, better in permutations(legal, 2):
                if reason := reason_against(board, mode, played, better):
                    (claim,) = [claim for claim in CLAIMS if re.search(claim, reason.sentence)]
                    said = re.search(claim, reason.sentence).groups()
                    moves = Move(board, played, mode), Move(board, better, mode)
                    assert CLAIMS[claim](*moves, *said), (str(board), reason)
                    assert played.value in reason.sentence.lower()
                    assert all(board.cells[cell] for cell in reason.cells)
                    names[reason.name] += 1
                    claims[claim] += 1
    assert (set(names), set(claims)) == (set(HABITS) - {OTHER}, set(CLAIMS))
