"""What the coach can be asked. numpy is loaded only when one of these runs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tile_tui.coach.answers import Advice, Drill
from tile_tui.coach.explaining import Comparison
from tile_tui.coach.judging import right_answers
from tile_tui.coach.settings import Level
from tile_tui.coach.wording import figures_line
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State
from tile_tui.progress import Progress, unwatched
from tile_tui.storage import paths

if TYPE_CHECKING:
    from tile_tui.coach.solvers.coach import Coach


def load_coach(mode: Mode, level: Level, progress: Progress = unwatched) -> Coach:
    from tile_tui.coach.solvers.coach import Coach

    return Coach(mode, level, paths.cache_folder(), progress)


def find_hint(board: Board, mode: Mode, level: Level, progress: Progress) -> Comparison:
    return load_coach(mode, level, progress).hint(board)


def hint_line(hint: Comparison) -> str:
    """A whole hint, as the shell and plain mode print it."""
    if not hint.ways:
        return hint.why.sentence
    parts = f"Hint: {hint.better.value}.", figures_line(hint.advice), hint.why.in_full
    return " ".join(filter(None, parts))


def find_lines(comparison: Comparison, progress: Progress) -> dict[Direction, list[State]]:
    """A short game for each of the two moves, the worse one first."""
    coach = load_coach(comparison.mode, comparison.advice.level, progress)
    return {way: coach.line(comparison, way) for way in reversed(comparison.ways)}


def find_move(board: Board, mode: Mode, progress: Progress) -> Direction | None:
    return load_coach(mode, Level.BEST, progress).advise(board).best


def judged(drill: Drill, advice: Advice) -> Drill:
    return drill._replace(advice=advice, right=right_answers(drill.board, drill.mode, advice))


def judge_drills(drills: list[Drill], level: Level, progress: Progress) -> list[Drill]:
    return [judged(d, load_coach(d.mode, level, progress).advise(d.board)) for d in drills]
