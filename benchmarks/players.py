"""Simple players to measure the coach against. Each takes a board and gives a move, or None."""

import random

from tile_tui.engine import Direction
from tile_tui.engine.state import State, opening, play

CORNER_ORDER = (Direction.LEFT, Direction.DOWN, Direction.RIGHT, Direction.UP)


def legal(board):
    return [direction for direction in CORNER_ORDER if board.slide(direction).moved]


def corner(board):
    return next(iter(legal(board)), None)


def greedy(board):
    return max(legal(board), key=lambda direction: board.slide(direction).points, default=None)


def at_random(seed):
    chance = random.Random(seed)
    return lambda board: chance.choice(legal(board) or [None])


def play_out(player, mode, seed, most_turns=20_000):
    """Return the last state, and each board with the move made on it."""
    state, choices = State(opening(mode, mode.size, seed)), []
    while state.turns < most_turns and (direction := player(state.board)):
        choices.append((state.board, direction))
        state = play(mode, seed, state, direction)
    return state, choices
