"""What the coach can be asked. Each request yields its answers, and loads numpy only when run."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tile_tui.coach.answers import NO_ADVICE, Advice, Choice, Drill, Figure, HabitCounts, Level
from tile_tui.coach.causes import explain_hint
from tile_tui.coach.guard import Question, Stop, stops_in
from tile_tui.coach.habits import count_habits, habits_apply
from tile_tui.coach.wording import Reason, figure_name, figure_text, figures_line
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State
from tile_tui.game.record import BrokenRecordError, Record, Timeline
from tile_tui.progress import Progress
from tile_tui.storage import paths

if TYPE_CHECKING:
    from tile_tui.coach.solvers.coach import Coach


class Hint(NamedTuple):
    board: Board
    advice: Advice
    why: Reason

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
        compared = (o for o in advice.options if o.direction in (advice.best, advice.rival))
        figures = (f"{o.direction.value} {figure_text(o, advice)}" for o in compared)
        return f"{figure_name(advice)}: {', '.join(figures)}."

    @property
    def sentence(self) -> str:
        """For a line of its own, as the shell and plain mode print it."""
        if self.advice.best is None:
            return self.why.sentence
        parts = f"Hint: {self.advice.best.value}.", figures_line(self.advice), self.why.in_full
        return " ".join(filter(None, parts))


class Contrast(NamedTuple):
    """A better and a worse move on one board, to be played out one after the other."""

    board: Board
    mode: Mode
    advice: Advice
    why: Reason
    better: Direction
    worse: Direction | None
    """None if there is only one move."""

    @classmethod
    def of(cls, hint: Hint | None, mode: Mode) -> Contrast | None:
        if hint is None or hint.advice.best is None or not hint.advice.settled:
            return None
        return cls(hint.board, mode, hint.advice, hint.why, hint.advice.best, hint.advice.rival)

    @property
    def ways(self) -> list[Direction]:
        return [self.worse, self.better] if self.worse else [self.better]


def load_coach(mode: Mode, level: Level, progress: Progress) -> Coach:
    from tile_tui.coach.solvers.coach import Coach

    return Coach(mode, level, paths.cache_folder(), progress)


def find_hint(board: Board, mode: Mode, level: Level, progress: Progress) -> Iterator[Hint]:
    for advice in load_coach(mode, level, progress).advise(board):
        yield Hint(board, advice, explain_hint(board, mode, advice))


def find_stops(question: Question, progress: Progress) -> Iterator[dict[Direction, Stop]]:
    from tile_tui.coach.solvers.playouts import ratings_of

    yield stops_in(question, *ratings_of([question.board], question.mode))


def find_guarded_hint(
    question: Question, stop: Stop | None, level: Level, progress: Progress
) -> Iterator[Hint]:
    """It recommends no move that the guard stops, and answers the stop if there is one."""
    board, mode, _ = question
    if habits_apply(board, mode):
        advice = load_coach(mode, level, progress).rated_advice(question, stop and stop.direction)
        why = explain_hint(board, mode, advice)
        if stop and (answer := stop._replace(better=advice.options[0].direction).answer).habit:
            why = answer
        yield Hint(board, advice, why)
        return
    risky = stops_in(question, None)
    for hint in find_hint(board, mode, level, progress):
        advice, rival = hint.advice, stop.direction if stop else hint.advice.best
        if rival not in risky:
            yield hint
            continue
        options = [option for option in advice.options if option.direction not in risky]
        if advice.best in risky:
            # The figures would speak for a move that is stopped.
            safe = (option._replace(chance=None) for option in options)
            advice = advice._replace(options=tuple(safe), figure=Figure.NONE)
        answer = Stop(question, rival, options[0].direction).answer
        yield Hint(board, advice._replace(rival=rival), answer)


def find_lines(contrast: Contrast, progress: Progress) -> Iterator[dict[Direction, list[State]]]:
    """Yield a short game for each of the two moves."""
    coach = load_coach(contrast.mode, contrast.advice.level, progress)
    yield {
        way: coach.line(contrast.board, way, contrast.why, is_better=way is contrast.better)
        for way in contrast.ways
    }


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
