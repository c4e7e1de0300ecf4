"""Drills: the player's own mistakes, asked again until they are no longer made."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tile_tui.coach.answers import METHOD_VERSION, Advice, Choice
from tile_tui.coach.explain.reasons import Reason, explain_move
from tile_tui.coach.profiles import profile_for
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import canonical, mirrors_of
from tile_tui.engine.modes import MODES, Mode
from tile_tui.lessons.review import Mistake
from tile_tui.levels import Level
from tile_tui.storage.notebook import Card
from tile_tui.storage.snapshots import load_board

SITTING = 10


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

    def as_card(self) -> Card:
        lesson = [str(self.board), self.played.value, self.advice.as_json(), METHOD_VERSION]
        own = self.advice.option(self.played)
        return Card(self.mode.id, canonical(self.board), own.cost if own else 0, json.dumps(lesson))

    def disguised(self) -> Drill:
        """As it was played the first time, and after that in each of its other guises in turn."""
        original, *others = mirrors_of(self.board)
        mirror = others[(self.tries - 1) % len(others)] if self.tries else original
        return self._replace(
            board=mirror.board(self.board),
            played=mirror.direction(self.played),
            advice=self.advice.mirrored(mirror),
        )

    def accepts(self, direction: Direction) -> bool:
        option = self.advice.option(direction)
        return option is not None and option.is_best


class Unjudged(NamedTuple):
    """A stored drill whose verdict is from another method or level than today's."""

    mode: Mode
    choice: Choice


def read_card(card: Card, level_for: Callable[[Board], Level]) -> Drill | Unjudged:
    """Raises one of `DAMAGE` if the card makes no drill."""
    position, way, saved, *version = json.loads(card.lesson)
    mode, board, played = MODES[card.mode], load_board(position), Direction(way)
    if played not in board.legal_moves:
        raise ValueError("the move does not fit the board")
    if version != [METHOD_VERSION]:
        return Unjudged(mode, Choice(board, played))
    advice = Advice.from_json(saved)
    if set(board.legal_moves) != {option.direction for option in advice.options}:
        raise ValueError("the advice does not fit the board")
    if advice.level is not profile_for(board, mode, level_for(board)).level:
        return Unjudged(mode, Choice(board, played))
    return Drill(mode, board, played, advice, card.tries)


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
