"""How one move keeps a habit that another does not, in words and with these tiles."""

from collections.abc import Callable
from typing import NamedTuple

from tile_tui.coach.explain.facts import Outcome, holds_corner
from tile_tui.coach.explain.habits import Position
from tile_tui.engine import Direction
from tile_tui.engine.cells import HALVER, Cells
from tile_tui.engine.modes import Mode
from tile_tui.habits import Habit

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
