"""What the coach answers, as plain values."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import NamedTuple

from tile_tui.coach.lessons import Habit
from tile_tui.coach.settings import Level
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Cells
from tile_tui.engine.mirrors import Mirror
from tile_tui.engine.modes import Mode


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
    """What is wrong with the better move, or how it departs from the habits."""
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
    habits: tuple[Habit, ...] = ()
    """The habits that slips are judged by. It is empty where slips do not apply."""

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
