"""Drills: the player's own mistakes, asked again until they are no longer made."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Container, Iterable
from random import Random
from typing import NamedTuple

from tile_tui.coach.answers import Drill
from tile_tui.coach.reasons import Explainer, Reason
from tile_tui.engine import Direction
from tile_tui.engine.mirrors import canonical, mirrors_of
from tile_tui.game.symbols import namer

SITTING = 10


class Try(NamedTuple):
    drill: Drill
    direction: Direction
    right: bool
    credited: bool
    """Whether it was right, and its answer had not been looked up."""

    @property
    def verdict(self) -> str:
        if not self.right:
            return f"Not the best: {self.drill.advice.options[0].direction.value} is better."
        return "Correct." if self.credited else "Correct, but you had seen the answer."

    @property
    def rivals(self) -> list[Direction]:
        """The move that was made, and the one to compare it with."""
        best = self.drill.advice.options[0].direction
        return [self.direction, self.drill.played if self.right else best]

    def why(self, symbols: str) -> Reason:
        drill = self.drill
        explainer = Explainer(drill.board, drill.mode, namer(symbols))
        if not self.right:
            return explainer.move(drill.advice, self.direction)
        # The player's own move leads, where it is one of several that are as good.
        options = sorted(drill.advice.options, key=lambda o: o.direction is not self.direction)
        return explainer.move(drill.advice._replace(options=tuple(options)), drill.played)


class Sitting:
    """About ten positions. One that is missed comes back once, at the end, in another guise."""

    def __init__(self, drills: Iterable[Drill], seen: Container[str] = ()) -> None:
        drills, self._seen = list(drills), seen
        # It follows from the drills and their tries, so each sitting differs from the one before.
        self._chance = Random(repr([(str(drill.board), drill.tries) for drill in drills]))
        self._answers = Counter[Direction]()
        self._waiting = deque(self._disguised(drill) for drill in drills)
        self._chance.shuffle(self._waiting)
        self.size = len(self._waiting)
        self.tries: list[Try] = []

    @property
    def current(self) -> Drill | None:
        return self._waiting[0] if self._waiting else None

    @property
    def total(self) -> int:
        return len(self.tries) + len(self._waiting)

    @property
    def right_at_first(self) -> int:
        return sum(one.credited for one in self.tries[: self.size])

    def answer(self, direction: Direction) -> Try | None:
        """None if that is no move."""
        drill = self.current
        if drill is None or drill.advice.option(direction) is None:
            return None
        self._waiting.popleft()
        right = drill.accepts(direction)
        if not right and len(self.tries) < self.size:
            self._waiting.append(self._disguised(drill._replace(tries=drill.tries + 1)))
        credited = right and canonical(drill.board) not in self._seen
        self.tries.append(Try(drill, direction, right, credited))
        return self.tries[-1]

    @property
    def result(self) -> str:
        first, again = self.tries[: self.size], self.tries[self.size :]
        line = f"{self.right_at_first} of {len(first)} right at the first try"
        if again:
            line += f", and {sum(one.credited for one in again)} of {len(again)} at the second"
        return f"{line}."

    def _disguised(self, drill: Drill) -> Drill:
        """Turned so that no one key answers more than its share: a player's corner would."""
        guises = [drill.mirrored(mirror) for mirror in mirrors_of(drill.board)]
        if drill.tries:
            guises = [guise for guise in guises if guise.board != drill.board] or guises
        self._chance.shuffle(guises)

        def answers(guise: Drill) -> list[Direction]:
            return [way for way in Direction if guise.accepts(way)]

        chosen = min(guises, key=lambda guise: sum(self._answers[way] for way in answers(guise)))
        self._answers.update(answers(chosen))
        return chosen
