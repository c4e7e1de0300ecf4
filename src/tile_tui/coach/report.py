"""Advice as programs get it: from `advise`, and as `tile-tui hint --json`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields

from tile_tui.coach.answers import Advice, Figure, Method
from tile_tui.coach.reasons import Reason, directions_of, likely_line
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode

ByMove = Mapping[Direction, float]


@dataclass(frozen=True)
class Report:
    """docs/commands.md explains the fields."""

    best: Direction | None
    values: ByMove
    figure: str
    evaluation: str
    method: str
    level: str
    goal: int
    why: str
    chances: ByMove
    points: ByMove
    risks: ByMove
    position: str
    habit: str | None
    line: tuple[Direction, ...]

    @classmethod
    def of(cls, board: Board, mode: Mode, advice: Advice, why: Reason) -> "Report":
        options, best = advice.options, advice.best
        values = {option.direction: round(option.value, 1) for option in options}
        chances = {o.direction: round(o.chance, 4) for o in options if o.chance is not None}
        return cls(
            best=best,
            values=values,
            figure=advice.figure.value,
            evaluation=evaluation_of(advice.method),
            method=advice.method.value,
            level=advice.level.value,
            goal=advice.goal,
            why=re.sub("[{}]", "", why.sentence),
            chances=chances,
            points=dict(values) if advice.figure is Figure.POINTS else {},
            risks={option.direction: option.risk for option in options},
            position=str(board),
            habit=why.habit and str(why.habit),
            line=directions_of(likely_line(board, mode, best)) if best else (),
        )

    def as_json(self) -> dict[str, object]:
        return {field.name: _plain(getattr(self, field.name)) for field in fields(self)}


def evaluation_of(method: Method) -> str:
    return "network" if method is Method.NETWORK else "general"


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {way.value: figure for way, figure in value.items()}
    if isinstance(value, tuple):
        return [way.value for way in value]
    return value.value if isinstance(value, Direction) else value
