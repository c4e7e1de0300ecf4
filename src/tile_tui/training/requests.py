"""What the coach can be asked. Each request yields its answers, and loads numpy only when run."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tile_tui.coach.answers import NO_ADVICE, Advice, Choice, Drill, HabitCounts, Level
from tile_tui.coach.figures import figure_name, figure_text, figures_line
from tile_tui.coach.habits import count_habits
from tile_tui.coach.reasons import Explainer, Reason
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.game.record import BrokenRecordError, Record, Timeline
from tile_tui.progress import Progress
from tile_tui.storage import paths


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


def load_coach(mode: Mode, level: Level, progress: Progress) -> Coach:
    from tile_tui.coach.solvers.coach import Coach

    return Coach(mode, level, paths.cache_folder(), progress)


def find_hint(board: Board, mode: Mode, level: Level, progress: Progress) -> Iterator[Hint]:
    explainer = Explainer(board, mode)
    for advice in load_coach(mode, level, progress).advise(board):
        yield Hint(board, advice, explainer.hint(advice))


def find_move(board: Board, mode: Mode, progress: Progress) -> Iterator[Direction | None]:
    yield load_coach(mode, Level.BEST, progress).move(board)


def judge_drills(drills: list[tuple[Drill, Level]], progress: Progress) -> Iterator[Drill]:
    """Yield each drill with new advice, or with none if its move is no longer a mistake."""
    for drill, level in drills:
        coach = load_coach(drill.mode, level, progress)
        (advice,) = coach.mistakes([Choice(drill.board, drill.played)])
        yield drill._replace(advice=advice or NO_ADVICE)


def count_games(
    records: dict[int, Record], progress: Progress
) -> Iterator[tuple[int, HabitCounts]]:
    """Yield each game's id and habit counts. A damaged game has no counts."""
    for done, (game_id, record) in enumerate(records.items(), 1):
        try:
            counts = count_habits(Timeline(record).choices(), record.mode, progress)
        except BrokenRecordError:
            counts = {}
        progress(done / len(records))
        yield game_id, counts
