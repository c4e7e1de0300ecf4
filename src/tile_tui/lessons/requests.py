"""What the coach can be asked. A request is a plain value until `answers` loads the coach."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from tile_tui.coach.answers import Advice, Choice, Level
from tile_tui.coach.reasons import Explainer
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.game.game import TakenBack
from tile_tui.game.record import Record
from tile_tui.game.symbols import namer
from tile_tui.game.timeline import BrokenRecordError, Timeline
from tile_tui.lessons.habit_counts import HabitCounts, count_habits
from tile_tui.lessons.hints import Hint
from tile_tui.lessons.review import Review
from tile_tui.progress import Progress
from tile_tui.storage import paths

if TYPE_CHECKING:
    from tile_tui.coach.solvers.coach import Coach

Answer = TypeVar("Answer", covariant=True)


class Request(Protocol[Answer]):
    def answers(self, progress: Progress) -> Iterator[Answer]:
        """One answer or more. The last is final."""


def final_answer(request: Request[Answer], progress: Progress) -> Answer:
    *_, last = request.answers(progress)
    return last


def load_coach(mode: Mode, level: Level, progress: Progress) -> Coach:
    from tile_tui.coach.solvers.coach import Coach

    return Coach(mode, level, paths.cache_folder(), progress)


class AskHint(NamedTuple):
    board: Board
    mode: Mode
    level: Level
    symbols: str = "numeric"

    def answers(self, progress: Progress) -> Iterator[Hint]:
        explainer = Explainer(self.board, self.mode, namer(self.symbols))
        for advice in load_coach(self.mode, self.level, progress).advise(self.board):
            yield Hint(self.board, advice, explainer.hint(advice))


class AskMove(NamedTuple):
    board: Board
    mode: Mode
    level: Level = Level.BEST

    def answers(self, progress: Progress) -> Iterator[Direction | None]:
        yield load_coach(self.mode, self.level, progress).move(self.board)


class AskVerdicts(NamedTuple):
    """Answered by the advice for each move that is a mistake, and None for the others."""

    choices: tuple[Choice, ...]
    mode: Mode
    level: Level

    def answers(self, progress: Progress) -> Iterator[list[Advice | None]]:
        yield load_coach(self.mode, self.level, progress).mistakes(self.choices)


class AskReview(NamedTuple):
    record: Record
    level: Level
    taken_back: tuple[TakenBack, ...] = ()
    folder: Path | None = None
    """Where its results are kept."""
    timeline: Timeline | None = None
    """Handed over where there is one, since checking a long game again takes a while."""
    symbols: str = "numeric"

    def answers(self, progress: Progress) -> Iterator[Review]:
        from tile_tui.lessons.reviewer import Reviewer

        return Reviewer(self, progress).run()


class AskHabitCounts(NamedTuple):
    """Answered by each game's counts in turn. A damaged game has none."""

    records: dict[int, Record]

    def answers(self, progress: Progress) -> Iterator[tuple[int, HabitCounts]]:
        for done, (game_id, record) in enumerate(self.records.items()):
            try:
                counts = count_habits(Timeline(record), lambda _: progress(0))
            except BrokenRecordError:
                counts = {}
            progress((done + 1) / len(self.records))
            yield game_id, counts
