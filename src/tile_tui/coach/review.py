"""Grading the moves of a game. docs/coach.md shows the method and its calibration."""

from collections.abc import Iterable, Sequence
from math import exp
from statistics import fmean
from typing import NamedTuple

from tile_tui.coach.advice import advise
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode

GRADES = (("blunder", 0.30), ("mistake", 0.12), ("inaccuracy", 0.04), ("slip", 0.01))
MISTAKES_SHOWN = 5

# A recovery counts for a little less with each move that it takes.
_RECOVERY_FADE = 0.997
# Shares of the game's best outlook: about what random play loses a move, and the most that one
# move counts for, so that accuracy tells of the whole game and not just of its last move.
_POOR_LOSS, _WORST_LOSS = 0.003, 0.1
# Losses are spread over at least this many moves, or one slip would sink a game just begun.
_FEWEST_MOVES = 100
# In a game that is all but over, half of next to nothing is not a blunder.
_LOW_OUTLOOK_SHARE = 0.25


class Verdict(NamedTuple):
    """The coach's opinion of one move."""

    played: Direction
    best: Direction
    outlook: float
    """The value of the best move; `value` is that of the one played, and `worst` the lowest."""
    value: float
    worst: float
    points: int
    """The part of `value` that the move scored at once."""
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
    value, worst = advice.values[played], min(advice.values.values())
    points = board.slide(played).points if advice.learned else 0
    return Verdict(
        played, advice.best or played, advice.outlook, value, worst, points, advice.learned
    )


def judge_all(choices: Iterable[tuple[Board, Direction]], mode: Mode) -> list[Verdict]:
    return [judge(board, played, mode) for board, played in choices]


def summarise(verdicts: Iterable[Verdict]) -> Review:
    moves = list(verdicts)
    outlooks = [move.outlook for move in moves]
    top = max(outlooks, default=0) or 1
    losses = _lasting_losses(moves)

    mistakes = []
    for turn, (move, loss) in enumerate(zip(moves, losses, strict=True), 1):
        cost = loss / max(move.outlook, _LOW_OUTLOOK_SHARE * top)
        if grade := next((grade for grade, least in GRADES if cost >= least), None):
            mistakes.append(Mistake(turn, move.played, move.best, grade, cost))
    mistakes.sort(key=lambda mistake: -mistake.cost)

    learned = all(move.learned for move in moves)
    accuracy = _outlook_kept([loss / top for loss in losses]) if learned else _agreement(moves)
    return Review(round(100 * accuracy, 1), mistakes[:MISTAKES_SHOWN], outlooks, learned)


def _outlook_kept(losses: Sequence[float]) -> float:
    mean = sum(min(loss, _WORST_LOSS) for loss in losses) / max(len(losses), _FEWEST_MOVES)
    return exp(-((mean / _POOR_LOSS) ** 2))


def _agreement(moves: Sequence[Verdict]) -> float:
    """The general evaluation ranks moves, but its differences are not points to add up."""
    places = [(m.value - m.worst) / (m.outlook - m.worst) for m in moves if m.outlook > m.worst]
    return fmean(places or [1]) ** 2


def _lasting_losses(moves: Sequence[Verdict]) -> list[float]:
    """What each move gave up that the rest of the game did not win back.

    The coach underrates layouts unlike its own, so a player who recovers has shown it wrong.
    """
    losses, reached = [], 0.0
    for move in reversed(moves):
        reached += move.points
        losses.append(max(move.outlook - max(move.value, reached), 0))
        reached = max(move.outlook, reached * _RECOVERY_FADE)
    return losses[::-1]
