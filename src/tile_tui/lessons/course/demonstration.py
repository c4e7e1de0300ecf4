"""The five habits at play, with the reason for each move."""

import random
from typing import NamedTuple

from tile_tui.coach.reasons import Explainer, Reason
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.game.symbols import namer


class HabitMove(NamedTuple):
    direction: Direction
    why: Reason
    """By the last habit that had a preference."""


def habit_move(board: Board, mode: Mode, symbols: str) -> HabitMove | None:
    explainer = Explainer(board, mode, namer(symbols))
    steps, legal = list(explainer.position.narrowings()), board.legal_moves
    if steps:
        way = random.choice(steps[-1].kept)
        return HabitMove(way, explainer.by_habit(steps[-1].habit, way, steps[-1].dropped[0]))
    if not legal:
        return None
    sentence = (
        "No habit has a preference, so any move will do." if legal[1:] else "It is the only move."
    )
    return HabitMove(random.choice(legal), Reason(sentence))
