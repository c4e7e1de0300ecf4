"""A sitting of positions, each of which asks for a move. Drills and lessons both use it."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Container, Iterable
from random import Random
from typing import NamedTuple

from tile_tui.coach.answers import Drill
from tile_tui.coach.explaining import Comparison, compare
from tile_tui.coach.habits import Afterstate
from tile_tui.engine import Direction
from tile_tui.engine.mirrors import canonical, mirrors_of

SITTING = 10


class Try(NamedTuple):
    drill: Drill
    direction: Direction
    right: bool
    credited: bool
    """Whether it was right, and its answer had not been looked up."""
    skipped: bool = False

    @property
    def heading(self) -> str:
        if self.right:
            return "Correct"
        is_fatal = Afterstate(self.drill.board, self.direction, self.drill.mode).risk == 1
        return "That loses the game" if is_fatal else "Not the best"

    @property
    def verdict(self) -> str:
        if not self.right:
            return f"Not the best: {self.good.value} is better."
        return "Correct." if self.credited else "Correct, but you had seen the answer."

    @property
    def good(self) -> Direction:
        """The player's move if it was right, or else the best one."""
        return self.direction if self.right else self.drill.right[0]

    @property
    def bad(self) -> Direction:
        """The player's move if it was wrong, or else the mistake that the drill came from."""
        return self.drill.played if self.right else self.direction


class Sitting:
    """A position that is missed is asked once more at the end, turned another way."""

    def __init__(
        self, drills: Iterable[Drill], seen: Container[str] = (), *, turns_boards: bool = True
    ) -> None:
        drills, self._seen, self._turns_boards = list(drills), seen, turns_boards
        # The number of tries is part of the seed, so each sitting turns the boards differently.
        self._chance = Random(repr([(str(drill.board), drill.tries) for drill in drills]))
        self._answers = Counter[Direction]()
        self._waiting = deque(self._turned(drill) for drill in drills)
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

    def explain(self, made: Try) -> Comparison:
        drill = made.drill
        return compare(drill.board, drill.mode, drill.advice, made.good, made.bad)

    def answer(self, direction: Direction, *, looked_up: bool = False) -> Try | None:
        """Return None if the direction moves nothing."""
        drill = self.current
        if drill is None or direction not in drill.board.legal_moves:
            return None
        self._waiting.popleft()
        right = direction in drill.right
        if not right and len(self.tries) < self.size:
            self._waiting.append(self._turned(drill._replace(tries=drill.tries + 1)))
        credited = right and not looked_up and canonical(drill.board) not in self._seen
        self.tries.append(Try(drill, direction, right, credited))
        return self.tries[-1]

    def skip(self) -> None:
        """The position counts as missed, and is not asked again."""
        if self._waiting:
            drill = self._waiting.popleft()
            self.tries.append(Try(drill, drill.played, right=False, credited=False, skipped=True))

    @property
    def result(self) -> str:
        first, again = self.tries[: self.size], self.tries[self.size :]
        line = f"{self.right_at_first} of {len(first)} right at the first try"
        if again:
            line += f", and {sum(one.credited for one in again)} of {len(again)} at the second"
        return f"{line}."

    def _turned(self, drill: Drill) -> Drill:
        """Choose the mirror image whose answer has been the least common in this sitting."""
        if not self._turns_boards:
            return drill
        images = [drill.mirrored(mirror) for mirror in mirrors_of(drill.board)]
        if drill.tries:
            images = [image for image in images if image.board != drill.board] or images
        self._chance.shuffle(images)

        chosen = min(images, key=lambda image: sum(self._answers[way] for way in image.right))
        self._answers.update(chosen.right)
        return chosen
