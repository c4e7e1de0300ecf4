"""The course's five habits, by name. coach/explain/habits.py has what each one asks of a move."""

from enum import StrEnum, auto


class Habit(StrEnum):
    """In the order in which they narrow the moves, which is also that of the lessons."""

    SAFE = auto()
    CHAIN = auto()
    ESCAPE = auto()
    MERGE = auto()
    BURY = auto()

    @property
    def rule(self) -> str:
        return _RULES[self]

    @property
    def number(self) -> int:
        return list(Habit).index(self) + 1


_RULES = {
    Habit.SAFE: "Stay alive",
    Habit.CHAIN: "Build the chain",
    Habit.ESCAPE: "Keep a way out",
    Habit.MERGE: "Line up merges",
    Habit.BURY: "Bury nothing",
}
