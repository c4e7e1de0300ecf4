"""Advice as programs get it: from `advise`, and as `tile-tui hint --json`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields

from tile_tui.coach.explaining import Comparison
from tile_tui.engine import Direction
from tile_tui.engine.state import State

_LINE_MOVES = 4
ByMove = Mapping[Direction, float]


@dataclass(frozen=True)
class Report:
    """docs/commands.md explains the fields."""

    best: Direction | None
    values: ByMove
    figure: str
    method: str
    level: str
    goal: int
    why: str
    chances: ByMove
    risks: ByMove
    position: str
    habit: str | None
    line: tuple[Direction, ...]
    cause: str | None

    @classmethod
    def of(cls, hint: Comparison, line: list[State]) -> "Report":
        advice, why, options = hint.advice, hint.why, hint.advice.options
        return cls(
            best=advice.best,
            values={option.direction: round(option.value, 1) for option in options},
            figure=advice.figure.value,
            method=advice.method.value,
            level=advice.level.value,
            goal=advice.goal,
            why=re.sub("[{}]", "", why.sentence),
            chances={o.direction: round(o.chance, 4) for o in options if o.chance is not None},
            risks={option.direction: option.risk for option in options},
            position=str(hint.board),
            habit=why.habit and why.habit.value,
            line=first_moves(line),
            cause=why.cause and why.cause.value,
        )

    def as_json(self) -> dict[str, object]:
        return {field.name: _plain(getattr(self, field.name)) for field in fields(self)}


def first_moves(line: list[State]) -> tuple[Direction, ...]:
    return tuple(state.last_move.direction for state in line[:_LINE_MOVES] if state.last_move)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {way.value: figure for way, figure in value.items()}
    if isinstance(value, tuple):
        return [way.value for way in value]
    return value.value if isinstance(value, Direction) else value
