"""Drills: the player's own mistakes, asked again until they are no longer made."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from tile_tui.coach.answers import Advice
from tile_tui.coach.explain.reasons import Reason, explain_move
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import canonical, mirrors_of
from tile_tui.engine.modes import MODES, Mode
from tile_tui.lessons.review import Mistake
from tile_tui.storage.notebook import Card
from tile_tui.storage.snapshots import load_board

SITTING = 10
# A move that gives up no more than this share of what the mistake did is as good as the best.
_NEAR_ENOUGH = 0.1


class Drill(NamedTuple):
    mode: Mode
    board: Board
    played: Direction
    """The mistake, as it was made in the game."""
    advice: Advice
    tries: int = 0

    @classmethod
    def of(cls, mistake: Mistake, mode: Mode) -> Drill:
        return cls(mode, mistake.board, mistake.played, mistake.advice)

    @classmethod
    def from_card(cls, card: Card) -> Drill:
        board, played, advice = json.loads(card.lesson)
        drill = cls(
            MODES[card.mode], load_board(board), Direction(played), Advice.from_json(advice)
        )
        legal = {way for way in Direction if drill.board.slide(way).moved}
        if (
            legal != {option.direction for option in drill.advice.options}
            or drill.played not in legal
        ):
            raise ValueError("the moves do not fit the board")
        return drill._replace(tries=card.tries)

    def as_card(self, cost: float) -> Card:
        lesson = json.dumps([str(self.board), self.played.value, self.advice.as_json()])
        return Card(self.mode.id, canonical(self.board), cost, lesson)

    def disguised(self) -> Drill:
        """As it was played the first time, and after that in each of its other guises in turn."""
        original, *others = mirrors_of(self.board)
        mirror = others[(self.tries - 1) % len(others)] if self.tries else original
        options = tuple(
            option._replace(direction=mirror.direction(option.direction))
            for option in self.advice.options
        )
        return self._replace(
            board=mirror.board(self.board),
            played=mirror.direction(self.played),
            advice=self.advice._replace(options=options),
        )

    def accepts(self, direction: Direction) -> bool:
        top = self.advice.options[0].value
        losses = {option.direction: top - option.value for option in self.advice.options}
        equals = {option.direction for option in self.advice.options if option.is_best}
        return direction in equals or 0 < losses[direction] <= _NEAR_ENOUGH * losses[self.played]


class Try(NamedTuple):
    drill: Drill
    direction: Direction
    right: bool
    why: Reason

    @property
    def verdict(self) -> str:
        best = self.drill.advice.options[0].direction.value
        return "Correct." if self.right else f"Not the best: {best} is better."


class Sitting:
    """About ten positions. One that is missed comes back once, at the end."""

    def __init__(self, drills: Iterable[Drill]) -> None:
        self._waiting = deque(drills)
        self.size = len(self._waiting)
        self.tries: list[Try] = []

    @property
    def current(self) -> Drill | None:
        return self._waiting[0].disguised() if self._waiting else None

    @property
    def total(self) -> int:
        return len(self.tries) + len(self._waiting)

    def answer(self, direction: Direction) -> Try | None:
        """None if that is no move."""
        drill = self.current
        if drill is None or drill.advice.option(direction) is None:
            return None
        original, right = self._waiting.popleft(), drill.accepts(direction)
        if not right and len(self.tries) < self.size:
            self._waiting.append(original._replace(tries=original.tries + 1))
        why = explain_move(
            drill.board, drill.mode, drill.advice, drill.played if right else direction
        )
        self.tries.append(Try(drill, direction, right, why))
        return self.tries[-1]

    @property
    def result(self) -> str:
        first, again = self.tries[: self.size], self.tries[self.size :]
        line = f"{sum(one.right for one in first)} of {len(first)} right at the first try"
        if again:
            line += f", and {sum(one.right for one in again)} of {len(again)} at the second"
        return f"{line}."
