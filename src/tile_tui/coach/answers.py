"""What the coach is asked and what it answers, as plain values."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple

from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import Mirror
from tile_tui.engine.modes import Mode

AUTO = "auto"


class Level(StrEnum):
    """The tile that a player usually reaches, or else the best that the coach can do."""

    REACHES_256 = "256"
    REACHES_512 = "512"
    REACHES_1024 = "1024"
    REACHES_2048 = "2048"
    BEST = "best"

    @classmethod
    def named(cls, name: int | str) -> Level:
        if str(name) not in tuple(cls):
            raise ValueError(f"{name!r} is not a level: use {', '.join(cls)}")
        return cls(str(name))

    @classmethod
    def reaching(cls, tile: int) -> Level:
        return cls.BEST if tile > 4096 else cls(str(min(max(tile, 256), 2048)))


LEVEL_CHOICES = (AUTO, *(level.value for level in Level))


class GuardSetting(StrEnum):
    OFF = auto()
    BLUNDERS = auto()
    HABITS = auto()

    @property
    def purpose(self) -> str:
        return {
            GuardSetting.OFF: "no move is stopped",
            GuardSetting.BLUNDERS: "it stops very bad moves, for a first win",
            GuardSetting.HABITS: "it also stops broken habits, for learning",
        }[self]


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


class HabitCount(NamedTuple):
    kept: int = 0
    of: int = 0
    """The moves on which the habit had a preference."""

    @property
    def share(self) -> float:
        return self.kept / self.of


HabitCounts = Mapping[Habit, HabitCount]
"""Empty where the habits do not apply."""

METHOD_VERSION = 5
"""Raise this with any change to the coach's answers. Stored drills are then judged again."""


class Method(StrEnum):
    EXACT = auto()
    PLAYOUTS = auto()
    NETWORK = auto()


class Figure(StrEnum):
    """What the moves are ranked by."""

    POINTS = auto()
    """The points to come in the rest of the game, this move's included."""
    NEAR_POINTS = auto()
    """The same up to a horizon, where the end is too far to play to."""
    TILES = auto()
    """Among gates, the sum of the tiles at a horizon. Points would reward halving a tile."""
    CHANCE = auto()
    """The chance of winning, in percent, where the usual figure clearly disagrees with it."""
    RATING = auto()
    """A network's value, the best move's being 100, where that is not in this game's points."""
    NONE = auto()
    """Nothing is at stake, or nothing has been measured yet."""


class Grade(StrEnum):
    BLUNDER = auto()
    MISTAKE = auto()
    INACCURACY = auto()
    SLIP = auto()


class Cause(StrEnum):
    """What differs between the games that follow two moves."""

    ENDS = auto()
    JOINS = auto()
    CORNER = auto()
    ROOM = auto()
    GATE = auto()


NEXT_MOVES = 8
"""The length of the short games that find a cause, counting the move that they begin with."""


class Outlook(NamedTuple):
    """What happened in the short games after one move."""

    ends: float
    """The share of the games that were lost."""
    corner: float
    """The share that finished with the largest tile in a corner."""
    room: float
    """The mean number of free cells at the finish."""
    joins: tuple[tuple[int, float], ...] = ()
    """Each large tile, with the share of the games in which two of them joined."""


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
    grade: Grade | None = None
    """None unless it is a mistake."""
    chance: float | None = None
    """Of making the goal, where that was measured."""
    outlook: Outlook | None = None
    """Only settled advice has it."""


class Advice(NamedTuple):
    options: tuple[Option, ...]
    """Best first. Empty on a stuck board."""
    figure: Figure
    goal: int
    method: Method
    level: Level
    horizon: int = 0
    """The moves that `Figure.NEAR_POINTS` and `Figure.TILES` count."""
    settled: bool = True
    """False while a later answer may still differ."""
    rival: Direction | None = None
    """The move that a person would most likely play instead of the best one."""

    @property
    def best(self) -> Direction | None:
        return self.options[0].direction if self.options else None

    @property
    def all_alike(self) -> bool:
        """Whether there is a choice, and any move will do."""
        return self.settled and len(self.options) > 1 and all(o.is_best for o in self.options)

    def option(self, direction: Direction) -> Option | None:
        return next((option for option in self.options if option.direction is direction), None)

    def mirrored(self, mirror: Mirror) -> Advice:
        options = (o._replace(direction=mirror.direction(o.direction)) for o in self.options)
        rival = self.rival and mirror.direction(self.rival)
        return self._replace(options=tuple(options), rival=rival)

    def as_json(self) -> list[object]:
        options = [[option.direction.value, *option[1:]] for option in self.options]
        rival = self.rival and self.rival.value
        return [options, self.figure, self.goal, self.method, self.level, self.horizon, rival]

    @classmethod
    def from_json(cls, saved: list[Any]) -> Advice:
        moves, figure, goal, method, level, horizon, rival = saved
        return cls(
            tuple(map(_option_from_json, moves)),
            Figure(figure),
            int(goal),
            Method(method),
            Level(level),
            int(horizon),
            rival=Direction(rival) if rival else None,
        )


NO_ADVICE = Advice((), Figure.NONE, 0, Method.PLAYOUTS, Level.BEST)


class Drill(NamedTuple):
    """A position in which the player is asked for a good move."""

    mode: Mode
    board: Board
    played: Direction
    """The mistake that was made here."""
    advice: Advice = NO_ADVICE
    """A stored drill has none if an older method judged it."""
    tries: int = 0

    def mirrored(self, mirror: Mirror) -> Drill:
        return self._replace(
            board=mirror.board(self.board),
            played=mirror.direction(self.played),
            advice=self.advice.mirrored(mirror),
        )

    def accepts(self, direction: Direction) -> bool:
        option = self.advice.option(direction)
        return option is not None and option.is_best


class Choice(NamedTuple):
    board: Board
    played: Direction


def _option_from_json(saved: list[Any]) -> Option:
    way, value, risk, is_best, cost, grade, chance, (ends, corner, room, joins) = saved
    shares = tuple((int(tile), _finite(share)) for tile, share in joins)
    return Option(
        Direction(way),
        _finite(value),
        _finite(risk),
        bool(is_best),
        _finite(cost),
        None if grade is None else Grade(grade),
        None if chance is None else _finite(chance),
        Outlook(_finite(ends), _finite(corner), _finite(room), shares),
    )


def _finite(saved: Any) -> float:
    if not abs(figure := float(saved)) < 1e60:
        raise ValueError("not a figure")
    return figure
