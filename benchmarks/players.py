"""Other players, to measure the coach by. Each takes a board and gives a move, or None."""

import random
from typing import NamedTuple

import numpy as np

from benchmarks.packed import unpack
from tile_tui.coach import best_move
from tile_tui.coach.solvers.batch import DIRECTIONS, flat, stack
from tile_tui.coach.solvers.network import mirror_images
from tile_tui.coach.solvers.players import move_values
from tile_tui.engine import Direction
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State, opening, play
from tile_tui.game.game import Game

CORNER_ORDER = (Direction.LEFT, Direction.DOWN, Direction.RIGHT, Direction.UP)
KEY_OF = dict(zip(CORNER_ORDER, "asdw", strict=True))


def legal(board):
    return [direction for direction in CORNER_ORDER if board.slide(direction).moved]


def corner(board):
    return next(iter(legal(board)), None)


def greedy(board):
    return max(legal(board), key=lambda direction: board.slide(direction).points, default=None)


def at_random(seed):
    chance = random.Random(seed)
    return lambda board: chance.choice(legal(board) or [None])


class Snake(NamedTuple):
    """A judge that the coach does not contain: tiles along one winding path, room and pairs."""

    any_corner: bool = False
    """Whether the path may start in any corner and either way, or only along the top row."""
    lost: float = -1e6

    def reward(self, slides):
        return 0

    def merits(self, slides, mode, noise):
        return self.worth(unpack(slides.boards.ravel())).reshape(4, -1)

    def worth(self, boards):
        rows, columns, _ = boards.shape
        path = np.arange(rows * columns).reshape(rows, columns)
        path[1::2] = path[1::2, ::-1]
        paths = path.ravel()[mirror_images((rows, columns))[: None if self.any_corner else 1]]
        tiles = flat(boards > 0) * np.exp2(flat(boards), dtype=np.float32)
        # A share of the largest tile, so that room keeps its weight as the tiles grow.
        tidiness = 10 * (0.5**paths @ tiles).max(axis=0) / tiles.max(axis=0).clip(1)
        pairs = sum(
            ((lines[1:] == lines[:-1]) & (lines[1:] > 0)).sum(axis=(0, 1))
            for lines in (boards, boards.swapaxes(0, 1))
        )
        return (tidiness + 2 * (boards <= 0).sum(axis=(0, 1)) + 2 * pairs).astype(np.float32)


def snake(mode, seed, *, depth, slips=0.0, any_corner=False):
    """It looks so far ahead, and makes a share of its moves without looking at all."""
    chance = random.Random(seed)

    def choose(board):
        if board.is_stuck or chance.random() < slips:
            return chance.choice(legal(board) or [None])
        return DIRECTIONS[move_values(stack([board]), mode, Snake(any_corner), depth).argmax()]

    return choose


def play_out(player, mode, seed, most_turns=20_000, size=None):
    """Return the last state, and each board with the move made on it."""
    state, choices = State(opening(mode, size or mode.size, seed)), []
    while state.turns < most_turns and (direction := player(state.board)):
        choices.append((state.board, direction))
        state = play(mode, seed, state, direction)
    return state, choices


def allowed_moves(seed, mode=CLASSIC):
    """Each key, and the game after it, of a player who follows the hint, and is never stopped."""
    game = Game.new(mode, mode.size, seed)
    while way := best_move(game.board, mode.id, "person"):
        yield KEY_OF[way], (game := game.slid(way, 9))
