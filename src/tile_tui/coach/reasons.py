"""How one move keeps a habit that another does not, in words and with these tiles."""

from collections.abc import Callable
from typing import NamedTuple

from tile_tui.coach.answers import Advice, Figure, Habit, Option
from tile_tui.coach.figures import figure_name, figure_text
from tile_tui.coach.habits import Outcome, Position, habits_apply, holds_corner
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import EMPTY, HALVER, Cells
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State, play

TileName = Callable[[int], str]
"""A tile's label, as the screen shows it."""

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# Smaller tiles come and go too fast for a gate to matter.
_WORTH_NAMING = 8


class Said(NamedTuple):
    sentence: str
    cells: Cells = ()
    """The tiles concerned, on the board before the move."""


class Comparison:
    """Every sentence says first what the good move does."""

    def __init__(
        self, position: Position, mode: Mode, good: Direction, bad: Direction, name: TileName
    ) -> None:
        self._position, self._name = position, name
        self.good, self.bad = (
            Outcome(position.board, good, mode),
            Outcome(position.board, bad, mode),
        )
        self._lead, self._other = good.value.capitalize(), bad.value

    def by(self, habit: Habit) -> Said:
        """Only for a habit that prefers the good move."""
        return {
            Habit.SAFE: self._safe,
            Habit.CHAIN: self._chain,
            Habit.ESCAPE: self._escape,
            Habit.MERGE: self._merge,
            Habit.BURY: self._bury,
        }[habit]()

    def gate(self) -> Said | None:
        def changed(outcome: Outcome, sign: int) -> dict[int, int]:
            gated = (way for way in outcome.journeys if way.gates and way.value >= _WORTH_NAMING)
            return {w.value: w.start for w in gated if (w.gates[-1][1] - w.value) * sign > 0}

        good, bad, lead, other = self.good, self.bad, self._lead, self._other
        halved, doubled = changed(bad, -1), changed(good, 1)
        if (tile := max(halved, default=0)) > max(changed(good, -1), default=0):
            sentence = f"{lead} keeps your {self._name(tile)} whole; {other} sends it through /2."
            return Said(sentence, (halved[tile],))
        if (tile := max(doubled, default=0)) > max(changed(bad, 1), default=0):
            sentence = f"{lead} sends your {self._name(tile)} through x2; {other} misses it."
            return Said(sentence, (doubled[tile],))
        if bad.board.cells.count(1) > max(good.board.cells.count(1), bad.before.cells.count(1)):
            halvers = tuple(n for n, cell in enumerate(bad.before.cells) if cell == HALVER)
            return Said(f"{lead} avoids the forbidden {self._name(1)} that {other} makes.", halvers)
        return None

    def corner(self) -> Said | None:
        if holds_corner(self.bad.board) or not holds_corner(self.good.board):
            return None
        tile = self.good.board.best_tile
        cells = (n for n, cell in enumerate(self.good.board.cells) if cell == tile)
        sentence = f"{self._lead} has your {self._name(tile)} in a corner; {self._other} does not."
        return Said(sentence, self.good.origins(*cells))

    def _safe(self) -> Said:
        own, other = self.good.risk, how_often(self.bad.risk)
        if own:
            return Said(
                f"{self._lead} ends the game only {how_often(own)}; {self._other}, {other}."
            )
        return Said(f"{self._lead} is safe; {self._other} ends the game {other}.")

    def _chain(self) -> Said:
        position, good, bad = self._position, self.good, self.bad
        chain, shorter = position.chain(good.direction), position.chain(bad.direction)
        before = position.chain()
        if not before and (back_home := self.corner()):
            return back_home
        verb = "builds" if position.builds_chain(good.direction) else "keeps"
        if shorter:
            otherwise = f"after {self._other} it is {self._listed(bad, shorter)}"
        else:
            otherwise = f"{self._other} {'breaks it' if before else 'starts none'}"
        sentence = f"{self._lead} {verb} the chain {self._listed(good, chain)}; {otherwise}."
        return Said(sentence, good.origins(*chain))

    def _escape(self) -> Said:
        def cells_of(outcome: Outcome) -> str:
            traps = len(self._position.traps(outcome.direction))
            free = outcome.board.cells.count(0)
            return "any free cell" if traps == free else f"{traps} of {free} free cells"

        two, is_sure = self._a(2), not self._position.traps(self.good.direction)
        trap = f"After {self._other}, {two} on {cells_of(self.bad)} forces you to break the chain"
        if is_sure:
            sentence = f"{self._lead} keeps a way out. {trap}."
        else:
            sentence = f"{self._lead} keeps more ways out. {trap}, against {cells_of(self.good)}."
        return Said(sentence, self.bad.origins(*self._position.chain(self.bad.direction)))

    def _merge(self) -> Said:
        good, position = self.good, self._position
        joined = [way.end for way in good.journeys if way.merges]
        follow_ups = (Outcome(good.board, way, good.mode) for way in Direction)
        follow_up = max(follow_ups, key=lambda after: good.board.slide(after.direction).points)
        lined_up = [way.end for way in follow_up.journeys if way.merges]
        deeds = []
        if joined:
            deeds.append(f"joins {self._pairs(good, joined)}")
        if lined_up:
            deeds.append(f"lines up {self._pairs(follow_up, lined_up)}")
        own, other = (position.points_in_two(move.direction) for move in (good, self.bad))
        against = f"{other:,}" if other else "under 16"
        sentence = (
            f"{self._lead} {' and '.join(deeds)}: {own:,} points in two moves. "
            f"{self._other.capitalize()} makes {against}."
        )
        return Said(sentence, good.origins(*joined, *follow_up.origins(*lined_up)))

    def _bury(self) -> Said:
        own, other = (self._position.buried(move.direction) for move in (self.good, self.bad))
        if len(other) == 1:
            buried = f"{self._a(self.bad.board.cells[other[0]])} among larger tiles"
        else:
            buried = _count(len(other))
        kept = f"{_count(len(own))} {'tile' if len(own) < 2 else 'tiles'}"
        sentence = f"{self._lead} leaves {kept} buried; {self._other} leaves {buried}."
        return Said(sentence, self.bad.origins(*other))

    def _pairs(self, outcome: Outcome, merges: list[int]) -> str:
        if (number := len(set(merges))) > 1:
            return f"{_count(number)} pairs"
        label = self._name(outcome.board.cells[merges[0]] // 2)
        return f"two {label}s" if label.isdigit() else f"{label} and {label}"

    def _listed(self, outcome: Outcome, cells: Cells) -> str:
        return "-".join(self._name(outcome.board.cells[cell]) for cell in cells)

    def _a(self, tile: int) -> str:
        label = self._name(tile)
        begins_with_a_vowel = label[0] in "8AEFHILMNORSX" or label in ("11", "18")
        return f"{'an' if begins_with_a_vowel else 'a'} {label}"


def how_often(risk: float) -> str:
    names = {1: "for certain", 0.5: "half the time", 0.1: "1 time in 10"}
    return names.get(risk, f"{round(10 * risk)} times in 10")


def _count(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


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


LINE_MOVES = 4
_LINES_TRIED = 9


def likely_line(board: Board, mode: Mode, first: Direction) -> list[State]:
    """The state after each move, by the habits. Of several lines it is the middling one."""
    lines = [_line(board, mode, first, dice) for dice in range(_LINES_TRIED)]
    lines.sort(key=lambda line: (len(line), _room(line[-1].board), line[-1].score))
    return lines[len(lines) // 2]


def directions_of(line: list[State]) -> tuple[Direction, ...]:
    return tuple(state.last_move.direction for state in line if state.last_move)


def _line(board: Board, mode: Mode, first: Direction, dice: int) -> list[State]:
    line: list[State] = []
    state = play(mode, dice, State(board), first)
    while state:
        line.append(state)
        if len(line) == LINE_MOVES or state.board.is_stuck:
            break
        state = play(mode, dice, state, _next_move(state.board, mode))
    return line


def _next_move(board: Board, mode: Mode) -> Direction:
    position = Position(board, mode)

    def merit(way: Direction) -> tuple[int, int]:
        cells = position.afterstates[way]
        return sum(cell for cell in cells if cell > EMPTY), position.points_in_two(way)

    return max(position.keeping(), key=merit)


def _room(board: Board) -> int:
    return sum(cell <= EMPTY for cell in board.cells)
