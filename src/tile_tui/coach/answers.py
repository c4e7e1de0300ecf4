"""What the coach is asked and what it answers, as plain values."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Cells
from tile_tui.engine.mirrors import Mirror
from tile_tui.engine.modes import Mode


class Level(StrEnum):
    """Who is taken to play the rest of the game."""

    PERSON = auto()
    BEST = auto()

    @classmethod
    def named(cls, name: object) -> Level:
        if name not in tuple(cls):
            raise ValueError(f"{name!r} is not a level: use {' or '.join(cls)}")
        return cls(str(name))


class GuardSetting(StrEnum):
    """The steps to winning alone, from the strongest guard down."""

    HABITS = auto()
    BLUNDERS = auto()
    LIGHT = auto()
    MINIMAL = auto()
    OFF = auto()

    @property
    def number(self) -> int:
        return list(GuardSetting).index(self) + 1

    @property
    def step(self) -> str:
        return f"step {self.number}, {'alone' if self is GuardSetting.OFF else self}"

    @property
    def purpose(self) -> str:
        return {
            GuardSetting.HABITS: "Stops blunders and broken habits.",
            GuardSetting.BLUNDERS: "Stops every blunder.",
            GuardSetting.LIGHT: "Stops only large blunders.",
            GuardSetting.MINIMAL: "Stops only the worst blunders.",
            GuardSetting.OFF: "Stops nothing. You play alone.",
        }[self]

    @property
    def tolerance(self) -> float:
        """The loss that it stops, as a multiple of the smallest blunder's."""
        return {GuardSetting.LIGHT: 2, GuardSetting.MINIMAL: 10 / 3}.get(self, 1)

    def moved(self, steps: int) -> GuardSetting:
        """The setting so many steps lighter, as far as there is one."""
        return list(GuardSetting)[min(max(self.number + steps, 1), len(GuardSetting)) - 1]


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


class Method(StrEnum):
    EXACT = auto()
    NETWORK = auto()
    SEARCH = auto()
    """By a rule of thumb, whose values mean nothing to a player."""


class Figure(StrEnum):
    """What is shown for each move."""

    POINTS = auto()
    """The points to come in the rest of the game, this move's included."""
    RATING = auto()
    """The best move's is 100."""
    NONE = auto()


class Cause(StrEnum):
    """The kind of reason for which a move is worse."""

    GOAL = auto()
    ENDS = auto()
    GATE = auto()
    CORNER = auto()
    CHAIN = auto()
    WALL = auto()
    JOINS = auto()
    ROOM = auto()
    BURIED = auto()

    @property
    def label(self) -> str:
        labels = {
            Cause.ENDS: "game ends",
            Cause.JOINS: "missed join",
            Cause.ROOM: "less room",
            Cause.BURIED: "buried tile",
        }
        return labels.get(self, self.value)


class Outlook(NamedTuple):
    """What happened in the short games after one move."""

    ends: float
    """The share of the games that were lost."""
    corner: float
    """The share that finished with the largest tile in a corner."""
    room: float
    """The mean number of free cells at the finish."""
    joins: Mapping[int, float] = {}
    """For each large tile, the share of the games in which two of them joined."""


class Reason(NamedTuple):
    """Why one move is worse than another."""

    warning: str = ""
    """What is wrong with the worse move. It names the better one only if there is no cause."""
    remedy: str = ""
    """What the better move does."""
    cause: Cause | None = None
    cells: Cells = ()
    """The tiles concerned, on the board before the move."""
    empty_cells: Cells = ()
    """The empty cells concerned, on the board after the worse move."""
    habit: Habit | None = None
    joining: int = 0
    """For `Cause.JOINS`, the tile of which two join."""
    drawback: str = ""
    """What is wrong with the better move."""
    contrast: str = ""
    """A shorter warning, where the whole one would repeat the remedy."""

    @property
    def title(self) -> str:
        return self.habit.rule if self.habit else ""

    @property
    def sentence(self) -> str:
        return " ".join(filter(None, (self.remedy, self.contrast or self.warning, self.drawback)))

    @property
    def in_full(self) -> str:
        return f"{self.title}. {self.sentence}" if self.title else self.sentence

    @property
    def without_answer(self) -> Reason:
        """For a stop, after which the player looks for the better move."""
        return self._replace(remedy="", drawback="", contrast="")


class Option(NamedTuple):
    """One legal move, and the verdict on it."""

    direction: Direction
    value: float
    """The advice's figure."""
    risk: float
    """That the very next tile ends the game. It is exact."""
    is_best: bool = True
    """Whether it is the first move, or as good."""
    cost: float = 0.0
    """The share of the best move's prospects that it gives up."""
    chance: float | None = None
    """Of making the goal, on a board that is solved."""


class Advice(NamedTuple):
    options: tuple[Option, ...] = ()
    """Best first. Empty on a stuck board."""
    figure: Figure = Figure.NONE
    goal: int = 0
    method: Method = Method.SEARCH
    level: Level = Level.BEST
    prospects: float = 0
    """What each cost is a share of. It is in the method's own units, and is never shown."""
    blunder_cost: float = 1

    @property
    def best(self) -> Direction | None:
        return self.options[0].direction if self.options else None

    @property
    def all_alike(self) -> bool:
        """Whether there is a choice, and any move will do."""
        return len(self.options) > 1 and all(option.is_best for option in self.options)

    def option(self, direction: Direction) -> Option:
        return next(option for option in self.options if option.direction is direction)

    def is_blunder(self, direction: Direction) -> bool:
        return self.option(direction).cost >= self.blunder_cost

    def mirrored(self, mirror: Mirror) -> Advice:
        options = (o._replace(direction=mirror.direction(o.direction)) for o in self.options)
        return self._replace(options=tuple(options))


class Drill(NamedTuple):
    """A position in which the player is asked for a good move."""

    mode: Mode
    board: Board
    played: Direction
    """The mistake that was made here."""
    right: tuple[Direction, ...] = ()
    """The answers that are accepted, best first. A stored drill has none until it is judged."""
    advice: Advice = Advice()
    tries: int = 0

    def mirrored(self, mirror: Mirror) -> Drill:
        return self._replace(
            board=mirror.board(self.board),
            played=mirror.direction(self.played),
            right=tuple(map(mirror.direction, self.right)),
            advice=self.advice.mirrored(mirror),
        )


class Choice(NamedTuple):
    board: Board
    played: Direction
