"""The habits and their lessons by name, and counts of how a game kept them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from tile_tui.engine.modes import CLASSIC, MODES, Mode


class Habit(StrEnum):
    SAFE = auto()
    CHAIN = auto()
    ESCAPE = auto()
    MERGE = auto()
    BURY = auto()
    GROW = auto()
    ROOM = auto()

    @property
    def rule(self) -> str:
        return _RULES[self.value]

    @property
    def lesson(self) -> Lesson:
        return Lesson.GATES if self in (Habit.GROW, Habit.ROOM) else Lesson(self)

    @property
    def introduction(self) -> str:
        """The habit in one sentence, for someone who has not taken its lesson."""
        return _INTRODUCTIONS[self]

    @property
    def instruction(self) -> str:
        """What to do, as the end of a sentence."""
        return _INSTRUCTIONS[self]


# Each is in order of priority: a habit narrows the moves that the one before it left.
FIVE_HABITS = (Habit.SAFE, Habit.CHAIN, Habit.ESCAPE, Habit.MERGE, Habit.BURY)
GATE_HABITS = (Habit.SAFE, Habit.GROW, Habit.ROOM)


class Lesson(StrEnum):
    """In the order of teaching. Each of the first five has the id of its habit."""

    CHAIN = auto()
    MERGE = auto()
    BURY = auto()
    SAFE = auto()
    ESCAPE = auto()
    RESCUE = auto()
    GATES = auto()
    """It stands apart from the others, which are for Classic."""

    @property
    def rule(self) -> str:
        return _RULES[self.value]

    @property
    def number(self) -> int:
        return list(Lesson).index(self) + 1

    @property
    def mode(self) -> Mode:
        return MODES["endgame"] if self is Lesson.GATES else CLASSIC

    @property
    def following(self) -> Lesson | None:
        """The next lesson for the same mode."""
        return next(
            (later for later in list(Lesson)[self.number :] if later.mode is self.mode), None
        )

    @property
    def habits(self) -> list[Habit]:
        """The habits that it practises, in order of priority: its own and those before it."""
        if self is Lesson.GATES:
            return list(GATE_HABITS)
        return [habit for habit in FIVE_HABITS if habit.lesson.number <= self.number]


_RULES = {
    "chain": "Build the chain",
    "merge": "Line up merges",
    "bury": "Bury nothing",
    "safe": "Stay alive",
    "escape": "Keep a way out",
    "rescue": "Get out of trouble",
    "gates": "Use the gates",
    "grow": "Grow one tile",
    "room": "Make room",
}
_INTRODUCTIONS = {
    Habit.SAFE: "On a crowded board, always leave a pair to join.",
    Habit.CHAIN: "Your chain runs along a wall from large to small, starting in a corner.",
    Habit.ESCAPE: "Wherever a 2 lands, you need a move that keeps your large tiles in place.",
    Habit.MERGE: "Join your largest pair, or line it up for the next move.",
    Habit.BURY: "A tile is buried if every neighbour is larger, so no match can reach it.",
    Habit.GROW: "You win by steering your largest tile through x2 gates, and past the /2 gates.",
    Habit.ROOM: "Room is the cells without a tile, plus the pairs that are lined up to join.",
}
_INSTRUCTIONS = {
    Habit.SAFE: "on a crowded board, leave a pair to join",
    Habit.CHAIN: "keep your largest tile in a corner, with the next largest along the wall",
    Habit.ESCAPE: "leave yourself a move that keeps the chain",
    Habit.MERGE: "join or line up your largest pair",
    Habit.BURY: "do not surround a small tile with larger ones",
    Habit.GROW: "steer your largest tile through every x2, and never through /2",
    Habit.ROOM: "keep the board loose, with free cells and pairs lined up",
}


class Tally(NamedTuple):
    kept: int = 0
    of: int = 0
    """The moves that count. For a habit, those on which it had a preference."""

    @property
    def share(self) -> float:
        return self.kept / self.of


HabitCounts = Mapping[Habit, Tally]
"""Empty where the habits do not apply."""


class SlipTally(NamedTuple):
    slips: int = 0
    cost: float = 0.0
    """The sum of their costs."""


class GameFigures(NamedTuple):
    """How a game was played, judged by the first move that was tried in each position."""

    habits: HabitCounts = {}
    best_moves: Tally = Tally()
    slips: Mapping[Habit, SlipTally] = {}
    """For the habits that had any."""
    moves: int = 0
    """Those in which slips were looked for. It is 0 where slips do not apply."""

    @property
    def lacks_slips(self) -> bool:
        """Whether it was counted by release 3.0, which did not look for slips."""
        return self.best_moves.of > 0 and not self.moves

    @property
    def slip_count(self) -> int:
        return sum(tally.slips for tally in self.slips.values())

    @property
    def slip_rate(self) -> float | None:
        """Slips in 100 moves."""
        return round(100 * self.slip_count / self.moves, 1) if self.moves else None

    @property
    def costliest_first(self) -> list[Habit]:
        return sorted(self.slips, key=lambda habit: -self.slips[habit].cost)

    @property
    def habit_to_practise(self) -> Habit | None:
        return next(iter(self.costliest_first), None)


def pooled(games: Iterable[GameFigures]) -> GameFigures:
    """The slips of several games, as if they were one. A long game weighs more than a short one."""
    slips: dict[Habit, SlipTally] = {}
    moves = 0
    for game in games:
        moves += game.moves
        for habit, tally in game.slips.items():
            so_far = slips.get(habit, SlipTally())
            slips[habit] = SlipTally(so_far.slips + tally.slips, so_far.cost + tally.cost)
    return GameFigures(slips=slips, moves=moves)
