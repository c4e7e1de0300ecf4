"""The habits and their lessons by name, and counts of how a game kept them."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple


class Habit(StrEnum):
    """In order of priority: each narrows the moves that the one before it left."""

    SAFE = auto()
    CHAIN = auto()
    ESCAPE = auto()
    MERGE = auto()
    BURY = auto()

    @property
    def rule(self) -> str:
        return Lesson(self).rule


class Lesson(StrEnum):
    """In the order of teaching. Each of the first five has the id of its habit."""

    CHAIN = auto()
    MERGE = auto()
    BURY = auto()
    SAFE = auto()
    ESCAPE = auto()
    RESCUE = auto()

    @property
    def rule(self) -> str:
        return _RULES[self]

    @property
    def number(self) -> int:
        return list(Lesson).index(self) + 1

    @property
    def following(self) -> Lesson | None:
        return next(iter(list(Lesson)[self.number :]), None)

    @property
    def habits(self) -> list[Habit]:
        """The habits of this lesson and the earlier ones, in order of priority."""
        return [habit for habit in Habit if Lesson(habit).number <= self.number]


_RULES = {
    Lesson.CHAIN: "Build the chain",
    Lesson.MERGE: "Line up merges",
    Lesson.BURY: "Bury nothing",
    Lesson.SAFE: "Stay alive",
    Lesson.ESCAPE: "Keep a way out",
    Lesson.RESCUE: "Get out of trouble",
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


class GameFigures(NamedTuple):
    """How a game was played, judged by the first move that was tried in each position."""

    habits: HabitCounts = {}
    best_moves: Tally = Tally()
    """It counts nothing where the rating for a person does not apply."""
