"""Why one move is better than another: a habit, an exception to one, or else only the figures."""

from typing import NamedTuple

from tile_tui.coach.answers import Advice, Figure, Option
from tile_tui.coach.explain.figures import figure_name, figure_text
from tile_tui.coach.explain.habits import Position, habits_apply
from tile_tui.coach.explain.sentences import Comparison, TileName
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Cells
from tile_tui.engine.modes import Mode
from tile_tui.habits import Habit

EXCEPTION = "exception"
ANY_MOVE = "Any move will do."

_KINDS = {
    Habit.SAFE: "risk",
    Habit.CHAIN: "order",
    Habit.ESCAPE: "room",
    Habit.MERGE: "merge",
    Habit.BURY: "trapped",
}
_KEEPING = {
    Habit.SAFE: "Playing safe",
    Habit.CHAIN: "Keeping the chain",
    Habit.ESCAPE: "Keeping a way out",
    Habit.MERGE: "Going for the merge",
    Habit.BURY: "Burying less",
}
# Fewer early ends than this could be the luck of the games.
_CLEAR_JAM = 0.15


class Reason(NamedTuple):
    sentence: str
    cells: Cells = ()
    """The tiles concerned, on the board before the move."""
    habit: str | None = None
    """A habit's id, or `EXCEPTION`."""
    kind: str = "other"
    """The `reason` of the JSON, whose values are older than the habits."""

    @property
    def title(self) -> str:
        if self.habit == EXCEPTION:
            return "An exception"
        return Habit(self.habit).rule if self.habit else ""

    @property
    def in_full(self) -> str:
        return f"{self.title}. {self.sentence}" if self.title else self.sentence


class Explainer:
    def __init__(self, board: Board, mode: Mode, name: TileName = str) -> None:
        self._mode, self._name = mode, name
        self.position = Position(board, mode)

    def by_habit(self, habit: Habit, good: Direction, bad: Direction) -> Reason:
        comparison = self._comparison(good, bad)
        kind = "corner" if habit is Habit.CHAIN and comparison.corner() else _KINDS[habit]
        return Reason(*comparison.by(habit), habit, kind)

    def move(self, advice: Advice, played: Direction) -> Reason:
        """Why a move is worse than the best."""
        best, own = advice.options[0], advice.option(played)
        assert own is not None, "only a legal move can be explained"
        habit, prefers_best = self._first_to_differ(self.position.habits, best.direction, played)
        if habit and prefers_best:
            return self.by_habit(habit, best.direction, played)
        if habit:
            builds = habit is Habit.CHAIN and self.position.builds_chain(played)
            doing = "Building the chain" if builds else _KEEPING[habit]
            return Reason(_exception(doing, advice, own), habit=EXCEPTION)
        return self._off_the_course(best.direction, played) or Reason(_figures(advice, own))

    def hint(self, advice: Advice) -> Reason:
        if not advice.options:
            return Reason("No move is left.")
        best, *others = advice.options
        if not others:
            return Reason(f"{best.direction.value.capitalize()} is the only move.")
        if not advice.settled:
            return Reason("")
        if advice.figure is Figure.NONE:
            return Reason("There is room for any move.")
        keeping = self.position.keeping()
        keepers = [option for option in advice.options if option.direction in keeping]
        if not keepers[0].is_best:
            return self.move(advice, keepers[0].direction)
        worse = [self.move(advice, option.direction) for option in others if not option.is_best]
        named = (reason for reason in worse if reason.kind != "other")
        if reason := next(named, None) or self._among_equals(advice):
            return reason
        return worse[0] if worse else Reason(ANY_MOVE)

    def _among_equals(self, advice: Advice) -> Reason | None:
        """The habit that chose the first of them."""
        best = advice.options[0].direction
        for step in reversed(list(self.position.narrowings())):
            if best in step.kept:
                return self.by_habit(step.habit, best, step.dropped[0])
        return None

    def _off_the_course(self, good: Direction, bad: Direction) -> Reason | None:
        """What still applies among gates, and on other boards."""
        if habits_apply(self.position.board, self._mode):
            return None
        comparison = self._comparison(good, bad)
        if said := comparison.gate():
            return Reason(*said, kind="gate")
        if said := comparison.corner():
            return Reason(*said, kind="corner")
        habit, prefers_good = self._first_to_differ((Habit.MERGE, Habit.BURY), good, bad)
        if habit and prefers_good and not self._mode.has_gates:
            return self.by_habit(habit, good, bad)._replace(habit=None)
        return None

    def _first_to_differ(
        self, habits: tuple[Habit, ...], one: Direction, other: Direction
    ) -> tuple[Habit | None, bool]:
        """The habit, and whether it prefers the first move."""
        for habit in habits:
            if lead := self.position.merit(habit, one) - self.position.merit(habit, other):
                return habit, lead > 0
        return None, False

    def _comparison(self, good: Direction, bad: Direction) -> Comparison:
        return Comparison(self.position, self._mode, good, bad, self._name)


def _exception(doing: str, advice: Advice, own: Option) -> str:
    best, keeping = advice.options[0], f"{doing} with {own.direction.value}"
    if (
        own.early_end is None
        or best.early_end is None
        or own.early_end - best.early_end < _CLEAR_JAM
    ):
        return f"{keeping} does worse here. {_figures(advice, own)}"
    jammed, freed = round(10 * own.early_end), round(10 * best.early_end)
    return (
        f"{keeping} jams the board: {jammed} games in 10 end within ten moves. "
        f"After {best.direction.value}, {freed or 'under 1'} in 10."
    )


def _figures(advice: Advice, own: Option) -> str:
    best = advice.options[0]
    return (
        f"{figure_name(advice)}: {figure_text(best, advice)} after {best.direction.value}, "
        f"{figure_text(own, advice)} after {own.direction.value}."
    )
