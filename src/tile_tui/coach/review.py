"""Grading the moves of a game. docs/coach.md shows how the thresholds were calibrated."""

from collections.abc import Iterable
from math import exp
from statistics import fmean
from typing import NamedTuple

from tile_tui.coach.advice import advise
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode

GRADES = (("blunder", 0.30), ("mistake", 0.12), ("inaccuracy", 0.04))
MISTAKES_SHOWN = 5

# A move that costs this share of the outlook earns 37% of the marks.
_ACCURACY_SCALE = {True: 0.01, False: 0.01}
# In a game that is all but over, half of next to nothing is not a blunder.
_LOW_OUTLOOK_SHARE = 0.25


class Verdict(NamedTuple):
    """The coach's opinion of one move."""

    played: Direction
    best: Direction
    outlook: float
    lost: float
    forced: bool
    learned: bool


class Mistake(NamedTuple):
    turn: int
    """The move's number, counted from 1."""
    played: Direction
    best: Direction
    grade: str
    cost: float


class Review(NamedTuple):
    accuracy: float
    mistakes: list[Mistake]
    """The moves that cost most, worst first."""
    outlooks: list[float]
    learned: bool


def judge(board: Board, played: Direction, mode: Mode) -> Verdict:
    advice = advise(board, mode, deep=False)
    lost = advice.outlook - advice.values[played]
    forced = len(advice.values) == 1
    return Verdict(played, advice.best or played, advice.outlook, lost, forced, advice.learned)


def judge_all(choices: Iterable[tuple[Board, Direction]], mode: Mode) -> list[Verdict]:
    return [judge(board, played, mode) for board, played in choices]


def summarise(verdicts: Iterable[Verdict]) -> Review:
    moves = list(verdicts)
    outlooks = [move.outlook for move in moves]
    floor = _LOW_OUTLOOK_SHARE * max(outlooks, default=0)
    marks, mistakes = [], []
    for turn, move in enumerate(moves, 1):
        if move.forced:
            continue
        cost = move.lost and move.lost / max(move.outlook, floor)
        marks.append(exp(-cost / _ACCURACY_SCALE[move.learned]))
        if grade := next((grade for grade, least in GRADES if cost >= least), None):
            mistakes.append(Mistake(turn, move.played, move.best, grade, cost))
    mistakes.sort(key=lambda mistake: -mistake.cost)
    accuracy = round(100 * fmean(marks or [1]), 1)
    return Review(accuracy, mistakes[:MISTAKES_SHOWN], outlooks, all(m.learned for m in moves))
