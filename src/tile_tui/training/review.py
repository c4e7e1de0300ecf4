"""A game's review, as plain values and in words."""

from collections import Counter
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from tile_tui.coach.answers import Advice, Figure, Grade, Habit, HabitCounts, Level, Method, Option
from tile_tui.coach.habits import Position, habits_apply, holds_corner
from tile_tui.coach.reasons import Reason, how_often
from tile_tui.engine import Board, Direction
from tile_tui.game.record import Timeline

# About the least that people who make 1024 or more keep, in the games that the coach was fitted to.
_USUALLY_KEPT = {
    Habit.SAFE: 0.85,
    Habit.CHAIN: 0.95,
    Habit.ESCAPE: 0.45,
    Habit.MERGE: 0.56,
    Habit.BURY: 0.64,
}
_FEWEST_MOVES_SHORT = 3
_KEPT = {
    Habit.SAFE: "took the safest move",
    Habit.CHAIN: "kept the chain",
    Habit.ESCAPE: "kept a way out",
    Habit.MERGE: "took the best merge",
    Habit.BURY: "buried the fewest tiles",
}
_SMALLEST_TILE_WITH_A_HOME, _FEWEST_MOVES_AWAY = 64, 12
_NEEDS_NO_RULE = 2048


class Homeless(NamedTuple):
    """The largest tile left its corner for good."""

    turn: int
    sentence: str


def lost_home(timeline: Timeline, name: Callable[[int], str]) -> Homeless | None:
    mode, end = timeline.record.mode, timeline.end
    if not habits_apply(end.board, mode):
        return None
    turn = end.turns
    while turn and not holds_corner(timeline.state_at(turn).board):
        turn -= 1
    if end.turns - turn < _FEWEST_MOVES_AWAY:
        return None
    board, played = next(timeline.choices(turn))
    if board.best_tile < _SMALLEST_TILE_WITH_A_HOME or not holds_corner(board):
        away = (
            f"Your {name(end.board.best_tile)} had no corner for the last {end.turns - turn} moves."
        )
        return Homeless(turn + 1, away)
    broken, made = Position(board, mode).broken_by(played), timeline.state_at(turn + 1).board
    tile = name(made.best_tile)
    if made.best_tile > board.best_tile:
        event = f"made your {tile} away from the corner, and it"
    elif broken and broken.habit is Habit.CHAIN:
        event = f"broke your chain, and the {tile}"
    else:
        event = f"took the {tile} from its corner, and it"
    return Homeless(turn + 1, f"Move {turn + 1:,} {event} never got home.")


def next_habit(counts: HabitCounts, best_tile: int) -> Habit | None:
    """The first that falls well short of better players, since each rests on those before it."""
    broken = {habit: count.of - count.kept for habit, count in counts.items()}
    if best_tile >= _NEEDS_NO_RULE or not any(broken.values()):
        return None
    for habit, count in counts.items():
        if _USUALLY_KEPT[habit] * count.of - count.kept >= _FEWEST_MOVES_SHORT:
            return habit
    return max(broken, key=broken.__getitem__)


def habit_line(habit: Habit, counts: HabitCounts) -> str:
    count = counts[habit]
    return f"You {_KEPT[habit]} on {count.share:.0%} of the moves that asked for it."


def ending_of(timeline: Timeline) -> str | None:
    """How the game ended, if it has."""
    turns = timeline.end.turns
    if not turns or not timeline.end.board.is_stuck:
        return None
    ((board, played),) = timeline.choices(turns - 1)
    moves = Position(board, timeline.record.mode).moves
    risk, safest = moves[played].risk, min(moves.values(), key=lambda move: move.risk)
    if safest.risk < risk:
        other = f"only {how_often(safest.risk)}" if safest.risk else "was safe"
        return f"The last move loses {how_often(risk)}; {safest.direction.value} {other}."
    if risk == 1:
        return "By the last move, nothing could save it."
    if risk < 0.5:
        return "A 1-in-10 tile ended it, and no move was safer."
    return f"The last move loses {how_often(risk)}, but none was safer."


FEWEST_HARD_CHOICES = 20
"""With fewer than this, an accuracy says more about luck than about play."""
_ACCURACY_SPAN = 10
ACCURACY_MEANS = f"how much of your prospects you keep through {_ACCURACY_SPAN} hard choices"

_ONE_RUN = 16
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
    def points_lost(self) -> float:
        return self.best.value - self.own.value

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
    hard_choices: int = 0
    """Those of them where a wrong move seemed costly."""
    mistakes: tuple[Mistake, ...] = ()
    """In the order of play."""
    graph: tuple[tuple[int, float], ...] = ()
    """Some of the turns, each with the score that the game was heading for."""
    habits: HabitCounts = {}
    homeless: Homeless | None = None
    next_habit: Habit | None = None
    complete: bool = False

    @property
    def accuracy(self) -> float:
        return accuracy_of([mistake.cost for mistake in self.mistakes], self.hard_choices)

    @property
    def shown_accuracy(self) -> float | None:
        is_telling = self.complete and self.hard_choices >= FEWEST_HARD_CHOICES
        return self.accuracy if is_telling else None

    @property
    def worst_first(self) -> list[Mistake]:
        return sorted(self.mistakes, key=lambda mistake: -mistake.cost)

    @property
    def turning_point(self) -> Mistake | None:
        """The move that gave up the most points and stood, or else the worst that was undone."""
        return max(self.mistakes, key=lambda m: (not m.undone, m.points_lost), default=None)

    @property
    def reasons(self) -> dict[str, int]:
        return dict(Counter(mistake.why.kind for mistake in self.mistakes))

    @property
    def worth_drilling(self) -> list[Mistake]:
        """Worst first, with one from each run: mistakes close together are the same lesson."""
        chosen: list[Mistake] = []
        for mistake in self.worst_first:
            if all(abs(mistake.turn - other.turn) > _ONE_RUN for other in chosen):
                chosen.append(mistake)
        return chosen

    @property
    def story(self) -> list[str]:
        """What decided the game, and how well the habit to work on was kept."""
        lines = []
        if self.homeless:
            lines.append(self.homeless.sentence)
        elif worst := self.turning_point:
            cost = f"{worst.cost:.0%} of your prospects"
            lines.append(f"The game turned on move {worst.turn:,}, which cost {cost}.")
        elif self.complete:
            lines.append("No move was a clear mistake.")
        if self.next_habit:
            lines.append(habit_line(self.next_habit, self.habits))
        return lines


def accuracy_of(costs: list[float], hard_choices: int) -> float:
    """Only mistakes count against it.

    A better player has more to lose and meets more hard choices, so a mean over all the moves
    would flatter the worst.
    """
    kept = max(1 - sum(costs) / max(hard_choices, 1), 0)
    return round(100 * kept**_ACCURACY_SPAN, 1)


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
