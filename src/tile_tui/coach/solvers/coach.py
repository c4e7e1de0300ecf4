"""The one way in to a measurement, whichever method a board gets.

Every board is first turned so that its home is at the top left. So all the mirror images of a
position get one and the same measurement.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Protocol, TypeVar

from tile_tui.coach import judging
from tile_tui.coach.answers import Advice, Choice, Figure, Level, Method, Verdict
from tile_tui.coach.profiles import Profile, is_at_stake, is_decision, profile_for
from tile_tui.coach.solvers.exact import Exact
from tile_tui.coach.solvers.playouts import Model
from tile_tui.coach.solvers.sampled import Sampled, Searched
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Size
from tile_tui.engine.mirrors import first_twin, homes
from tile_tui.engine.modes import Mode
from tile_tui.progress import Progress, unwatched

T = TypeVar("T")


class Evaluator(Protocol):
    def prepare(self, boards: Sequence[Board], progress: Progress) -> None:
        """Do any long work that these boards need, where it can be watched and cancelled."""

    def figure(self, board: Board) -> Figure: ...

    def move(self, board: Board) -> Direction | None:
        """What its own player plays, in a few milliseconds."""

    def glance(self, board: Board) -> Advice | None:
        """A first answer, if the real one takes a while."""

    def advise(self, board: Board, progress: Progress) -> Iterator[Advice]:
        """One answer or more, of which the last is settled."""

    def verdicts(self, choices: Sequence[Choice], progress: Progress) -> list[Verdict]:
        """With the settled advice for each move that may be a mistake."""

    def outlook(self, choices: Sequence[Choice], progress: Progress) -> list[float]:
        """Each move's figure, roughly, for a graph."""


class Coach:
    def __init__(
        self, mode: Mode, level: Level, folder: Path | None = None, progress: Progress = unwatched
    ) -> None:
        """`folder` keeps solved boards. `progress` hears of solving, and may raise to cancel."""
        self._mode, self._level, self._folder, self._progress = mode, level, folder, progress

    def profile(self, board: Board) -> Profile:
        return profile_for(board, self._mode, self._level)

    def evaluator(self, board: Board) -> Evaluator:
        return _evaluator(self.profile(board), board.size, self._mode, self._folder)

    def move(self, board: Board) -> Direction | None:
        mirror = homes(board)[0]
        upright, evaluator = mirror.board(board), self.evaluator(board)
        evaluator.prepare([upright], self._progress)
        way = evaluator.move(upright)
        return way and mirror.inverse.direction(way)

    def advise(self, board: Board) -> Iterator[Advice]:
        if board.is_stuck:
            yield judging.unmeasured([], board, self._mode, self.profile(board))
            return
        mirror = homes(board)[0]
        upright, evaluator = mirror.board(board), self.evaluator(board)
        if first := evaluator.glance(upright):
            yield first.mirrored(mirror.inverse)._replace(settled=not is_at_stake(board))
        if is_at_stake(board):
            evaluator.prepare([upright], self._progress)
            for advice in evaluator.advise(upright, self._progress):
                yield advice.mirrored(mirror.inverse)

    def verdicts(self, choices: Sequence[Choice]) -> list[Verdict]:
        """A move that is a mistake gets the very advice that a hint would end with."""
        decisions = [choice for choice in choices if is_decision(choice.board)]
        measured = self._upright(decisions, lambda by, some: by.verdicts(some, self._progress))
        found = {}
        for choice, (is_hard, upright) in zip(decisions, measured, strict=True):
            advice = upright and upright.mirrored(homes(choice.board)[0].inverse)
            own = advice and advice.option(choice.played)
            found[choice] = Verdict(is_hard, advice if own and own.grade else None)
        return [found.get(choice, Verdict()) for choice in choices]

    def mistakes(self, choices: Sequence[Choice]) -> list[Advice | None]:
        return [verdict.mistake for verdict in self.verdicts(choices)]

    def outlook(self, choices: Sequence[Choice]) -> list[float]:
        return self._upright(choices, lambda by, some: by.outlook(some, self._progress))

    def _upright(
        self, choices: Sequence[Choice], work: Callable[[Evaluator, list[Choice]], list[T]]
    ) -> list[T]:
        """A game can change its profile on the way, so each evaluator gets its own part."""
        parts: defaultdict[Evaluator, dict[int, Choice]] = defaultdict(dict)
        for number, (board, played) in enumerate(choices):
            mirror = homes(board)[0]
            upright = mirror.board(board)
            way = first_twin(upright, mirror.direction(played))
            parts[self.evaluator(board)][number] = Choice(upright, way)
        results: dict[int, T] = {}
        for evaluator, part in parts.items():
            evaluator.prepare([choice.board for choice in part.values()], self._progress)
            results.update(zip(part, work(evaluator, list(part.values())), strict=True))
        return [results[number] for number in range(len(choices))]


@cache
def _evaluator(profile: Profile, size: Size, mode: Mode, folder: Path | None) -> Evaluator:
    if profile.method is Method.EXACT:
        return Exact(size, mode, folder)
    model = Model(profile, mode)
    return Searched(model) if profile.method is Method.NETWORK else Sampled(model)
