"""What the coach can be asked. A request is a plain value until its `answers` loads the solvers."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from tile_tui.coach.answers import NO_ADVICE, Advice, Choice, Drill, HabitCounts, Level
from tile_tui.coach.figures import figure_name, figure_text, figures_line
from tile_tui.coach.habits import count_habits
from tile_tui.coach.reasons import Explainer, Reason
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.game.game import TakenBack
from tile_tui.game.record import BrokenRecordError, Record, Timeline
from tile_tui.game.symbols import namer
from tile_tui.progress import Progress
from tile_tui.storage import paths
from tile_tui.training.review import Review


class Hint(NamedTuple):
    board: Board
    advice: Advice
    why: Reason

    @property
    def rivals(self) -> list[Direction]:
        """The best move, and the first that is worse: the two whose lines are worth comparing."""
        options = self.advice.options
        worse = [option for option in options if not option.is_best] or options[1:]
        return [option.direction for option in (*options[:1], *worse[:1])]

    @property
    def headline(self) -> str:
        """For a window with no panel: `Points to come: left 6,100, right 3,900.`"""
        advice = self.advice
        if advice.best is None:
            return ""
        if not advice.settled:
            return f"Perhaps {advice.best.value}…"
        if not figure_name(advice):
            return f"Try {advice.best.value}."
        figures = (f"{o.direction.value} {figure_text(o, advice)}" for o in advice.options[:2])
        return f"{figure_name(advice)}: {', '.join(figures)}."

    @property
    def sentence(self) -> str:
        """For a line of its own, as the shell and plain mode print it."""
        if self.advice.best is None:
            return self.why.sentence
        parts = f"Hint: {self.advice.best.value}.", figures_line(self.advice), self.why.in_full
        return " ".join(filter(None, parts))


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
    """Answered by each drill with new advice, or with none if its move is no longer a mistake."""

    drills: list[tuple[Drill, Level]]

    def answers(self, progress: Progress) -> Iterator[Drill]:
        for drill, level in self.drills:
            coach = load_coach(drill.mode, level, progress)
            (advice,) = coach.mistakes([Choice(drill.board, drill.played)])
            yield drill._replace(advice=advice or NO_ADVICE)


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
        from tile_tui.training.reviewer import Reviewer

        return Reviewer(self, progress).run()


class AskHabitCounts(NamedTuple):
    """Answered by each game's counts in turn. A damaged game has none."""

    records: dict[int, Record]

    def answers(self, progress: Progress) -> Iterator[tuple[int, HabitCounts]]:
        for done, (game_id, record) in enumerate(self.records.items()):
            try:
                counts = count_habits(Timeline(record).choices(), record.mode, progress)
            except BrokenRecordError:
                counts = {}
            progress((done + 1) / len(self.records))
            yield game_id, counts
