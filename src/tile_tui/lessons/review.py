"""A game's review, as plain values and in words."""

from collections import Counter, defaultdict
from statistics import median
from typing import NamedTuple

from tile_tui.coach.answers import Advice, Figure, Grade, Method, Option
from tile_tui.coach.explain.facts import outcomes
from tile_tui.coach.explain.reasons import HABITS, OTHER, Reason, how_often
from tile_tui.engine import Board, Direction
from tile_tui.game.timeline import Timeline
from tile_tui.levels import Level

FEWEST_CHOICES = 50
"""With fewer choices than this, an accuracy says more about luck than about play."""
ACCURACY_MEANS = f"how much of your prospects you keep through {FEWEST_CHOICES} choices"

_FEWEST_TIMED_MISTAKES = 3
_HURRIED_SHARE = 0.7


class Mistake(NamedTuple):
    turn: int
    """The move's number, counted from 1."""
    board: Board
    played: Direction
    advice: Advice
    why: Reason
    undone: bool = False

    @property
    def cost(self) -> float:
        return self.own.cost

    @property
    def grade(self) -> Grade:
        assert self.own.grade is not None, "the advice calls it a mistake"
        return self.own.grade

    @property
    def best(self) -> Option:
        return self.advice.options[0]

    @property
    def own(self) -> Option:
        return next(option for option in self.advice.options if option.direction is self.played)


class Review(NamedTuple):
    method: Method
    level: Level
    figure: Figure
    moves: int
    choices: int = 0
    """The moves that were not forced, and at which something was at stake."""
    mistakes: tuple[Mistake, ...] = ()
    """In the order of play."""
    graph: tuple[tuple[int, float], ...] = ()
    """Some of the turns, each with the score that the game was heading for."""
    complete: bool = False

    @property
    def accuracy(self) -> float:
        return accuracy_of([mistake.cost for mistake in self.mistakes], self.choices)

    @property
    def shown_accuracy(self) -> float | None:
        return self.accuracy if self.complete and self.choices >= FEWEST_CHOICES else None

    @property
    def worst_first(self) -> list[Mistake]:
        return sorted(self.mistakes, key=lambda mistake: -mistake.cost)

    @property
    def turning_point(self) -> Mistake | None:
        """The costliest move that stood, or else the costliest that was undone."""
        return max(self.mistakes, key=lambda m: (not m.undone, m.cost), default=None)

    @property
    def reasons(self) -> dict[str, int]:
        return dict(Counter(mistake.why.name for mistake in self.mistakes))

    @property
    def habit(self) -> str | None:
        """The named reason that cost most in all, and how often it came up."""
        costs: defaultdict[str, float] = defaultdict(float)
        for mistake in self.mistakes:
            if mistake.why.name != OTHER:
                costs[mistake.why.name] += mistake.cost
        name = max(costs, key=costs.__getitem__, default=None)
        return name and f"{HABITS[name].capitalize()} ({self.reasons[name]})"


def accuracy_of(costs: list[float], choices: int) -> float:
    """It follows from the mistakes alone, so it holds nothing against any other move."""
    return round(100 * (1 - sum(costs) / max(choices, 1)) ** FEWEST_CHOICES, 1)


def ending_of(timeline: Timeline) -> str | None:
    """How the game ended, if it has."""
    turns = timeline.end.turns
    if not turns or not timeline.end.board.is_stuck:
        return None
    ((board, played),) = timeline.choices(turns - 1)
    moves = outcomes(board, timeline.record.mode)
    risk, safest = moves[played].risk, min(moves.values(), key=lambda move: move.risk)
    if safest.risk < risk:
        other = f"only {how_often(safest.risk)}" if safest.risk else "was safe"
        return f"The last move loses {how_often(risk)}; {safest.direction.value} {other}."
    if risk == 1:
        return "By the last move, nothing could save it."
    if risk < 0.5:
        return "A 1-in-10 tile, and no move was safer."
    return f"The last move loses {how_often(risk)}, but none was safer."


def haste_of(review: Review, timeline: Timeline) -> str | None:
    """A remark, if the mistakes were made in clearly less time than the other moves."""
    times = timeline.durations
    wrong = [time for m in review.mistakes if not m.undone and (time := times[m.turn - 1])]
    if len(wrong) < _FEWEST_TIMED_MISTAKES:
        return None
    hurried, usual = median(wrong), median(filter(None, times))
    if hurried > _HURRIED_SHARE * usual:
        return None
    return f"You hurried your mistakes: {hurried / 1000:.2f} s, not {usual / 1000:.2f} s."
