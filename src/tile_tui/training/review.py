"""A game's review: its mistakes, the few moments that they form, and how the game ended."""

from collections import Counter
from typing import NamedTuple

from tile_tui.coach.answers import Advice, Drill, Grade, HabitCounts, Lesson, Level, Method, Option
from tile_tui.coach.causes import CAUSE_NAMES
from tile_tui.coach.habits import Position
from tile_tui.coach.reasons import Reason, how_often, tile
from tile_tui.coach.report import reason_id
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State
from tile_tui.game.record import Timeline
from tile_tui.training.drills import SITTING

MOST_MOMENTS = 3
MOMENT_GAP = 10
"""A mistake belongs to the same moment as the one before it if it comes within so many moves."""
NO_MISTAKE = "No move was a clear mistake."


class Mistake(NamedTuple):
    turn: int
    """The move's number, counted from 1."""
    board: Board
    played: Direction
    advice: Advice
    why: Reason
    lesson: Lesson | None
    undone: bool = False

    @property
    def best(self) -> Option:
        return self.advice.options[0]

    @property
    def own(self) -> Option:
        return next(option for option in self.advice.options if option.direction is self.played)

    @property
    def cause_name(self) -> str:
        return CAUSE_NAMES[self.why.cause] if self.why.cause else ""

    def state_in(self, timeline: Timeline) -> State:
        """A move that was undone may have been made on a board that the game no longer has."""
        state = timeline.state_at(min(self.turn - 1, timeline.end.turns))
        return state if state.board == self.board else State(self.board, turns=state.turns)

    def as_drill(self, mode: Mode) -> Drill:
        return Drill(mode, self.board, self.played, self.advice)


class Review(NamedTuple):
    method: Method
    level: Level
    moves: int
    unjudged: int
    """A review works backwards, and has not yet come to this many moves at the start."""
    choices: int = 0
    """The moves that were not forced, and at which something was at stake."""
    mistakes: tuple[Mistake, ...] = ()
    """In the order of play."""
    habits: HabitCounts = {}
    complete: bool = False

    @property
    def accuracy(self) -> float:
        """The percentage of the choices that were not mistakes. Only the JSON has it."""
        return round(100 - 100 * len(self.mistakes) / max(self.choices, 1), 1)

    @property
    def reasons(self) -> dict[str, int]:
        return dict(Counter(reason_id(mistake.why) for mistake in self.mistakes))

    @property
    def runs(self) -> list[list[Mistake]]:
        """The mistakes, grouped where they are close together. The costliest group comes first."""
        runs: list[list[Mistake]] = []
        for mistake in self.mistakes:
            if mistake.own.grade is Grade.SLIP:
                continue
            if runs and mistake.turn - runs[-1][-1].turn <= MOMENT_GAP:
                runs[-1].append(mistake)
            else:
                runs.append([mistake])
        # A run may turn out to start among the moves that are not judged yet.
        known = [
            run for run in runs if not self.unjudged or run[0].turn > self.unjudged + MOMENT_GAP
        ]
        return sorted(known, key=_points_lost, reverse=True)

    @property
    def moments(self) -> list[Mistake]:
        """The first mistake of each of the costliest runs, in the order of play."""
        return sorted((run[0] for run in self.runs[:MOST_MOMENTS]), key=lambda first: first.turn)

    def drills(self, mode: Mode) -> list[Drill]:
        """One for each of the costliest runs, up to a sitting's worth."""
        return [run[0].as_drill(mode) for run in self.runs[:SITTING]]

    @property
    def next_lesson(self) -> Lesson | None:
        """The lesson of the costliest moment that has one."""
        return next((run[0].lesson for run in self.runs[:MOST_MOMENTS] if run[0].lesson), None)


def _points_lost(run: list[Mistake]) -> tuple[bool, float]:
    """A move that was undone lost nothing in the end, so a run of only those comes last."""
    lost = sum(mistake.best.value - mistake.own.value for mistake in run)
    return not all(mistake.undone for mistake in run), lost


def ending_of(timeline: Timeline) -> str:
    turns = timeline.end.turns
    if not turns or not timeline.end.board.is_stuck:
        return "The game is not over."
    ((board, played),) = timeline.choices(turns - 1)
    moves = Position(board, timeline.record.mode).moves
    risk, safest = moves[played].risk, min(moves.values(), key=lambda move: move.risk)
    ended = f"The board filled up on move {turns:,}, with {tile(timeline.best_tile)} made."
    if not safest.risk:
        return f"{ended} That move loses {how_often(risk)}, and {safest.name} was safe."
    if risk < 0.5:
        return f"{ended} The last tile was bad luck, but no move was safe."
    return f"{ended} By then, no move was safe."
