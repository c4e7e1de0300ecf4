"""What the coach says, as plain values. Importing this loads nothing of the coach itself."""

from __future__ import annotations

from typing import Any, NamedTuple

from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.levels import Level

METHOD_VERSION = 1
"""Raise this with any change to the coach's answers, so that stored reviews are done again."""

EXACT, PLAYOUTS, NETWORK = "exact", "playouts", "network"
GRADES = (("blunder", 0.30), ("mistake", 0.12), ("inaccuracy", 0.04), ("slip", 0.0))

_SMALL_BOARD_GOALS = {4: 16, 6: 64, 8: 256, 9: 512}


class Option(NamedTuple):
    """One legal move. A figure that the coach cannot measure is None."""

    direction: Direction
    chance: float | None
    """Of making the goal."""
    points: float | None
    """Still to come, this move's included."""
    risk: float
    """That the very next tile ends the game."""
    value: float
    """What the moves are ranked by."""
    is_best: bool
    """Whether it is the first move, or cannot be told from it."""


class Advice(NamedTuple):
    options: tuple[Option, ...]
    """Best first. Empty on a stuck board."""
    goal: int
    method: str
    level: Level
    margin: float = 0.0
    """How far a chance may be off, 19 times in 20."""
    at_stake: bool = True
    settled: bool = True
    """False while the chances are still to come."""

    @property
    def best(self) -> Direction | None:
        return self.options[0].direction if self.options else None

    def option(self, direction: Direction) -> Option | None:
        return next((option for option in self.options if option.direction is direction), None)

    def as_json(self) -> list[object]:
        return [[[option.direction.value, *option[1:]] for option in self.options], *self[1:5]]

    @classmethod
    def from_json(cls, saved: list[Any]) -> Advice:
        moves, goal, method, level, margin = saved
        options = tuple(
            Option(
                Direction(way),
                _figure(chance),
                _figure(points),
                _finite(risk),
                _finite(value),
                bool(best),
            )
            for way, chance, points, risk, value, best in moves
        )
        return cls(options, int(goal), str(method), Level(level), _finite(margin))


class Choice(NamedTuple):
    board: Board
    played: Direction


class Verdict(NamedTuple):
    """The coach's opinion of one move. It follows from the board, the move and the level alone."""

    mattered: bool = False
    """Whether some of the moves were clearly better than others."""
    good: bool = True
    cost: float = 0.0
    advice: Advice | None = None
    """The evidence, if the move was a mistake."""


def grade_of(cost: float) -> str:
    return next(grade for grade, least in GRADES if cost >= least)


def has_levels(board: Board, mode: Mode) -> bool:
    return board.size == (4, 4) and is_plain(board, mode)


def is_plain(board: Board, mode: Mode) -> bool:
    """Whether neither a gate nor a 1 is there, or can come."""
    return not mode.has_gates and min(board.cells) >= 0 and 1 not in board.cells


def goal_for(board: Board, mode: Mode, level: Level) -> int:
    """The next tile to aim for."""
    first = _SMALL_BOARD_GOALS.get(len(board.cells), mode.goal)
    return max(first if level is Level.BEST else int(level), 2 * board.best_tile)


def _figure(saved: Any) -> float | None:
    return None if saved is None else _finite(saved)


def _finite(saved: Any) -> float:
    if not abs(figure := float(saved)) < 1e60:
        raise ValueError("not a figure")
    return figure
