"""A game's review: finding its mistakes, and the moments that they form."""

from typing import NamedTuple

from tile_tui.coach.answers import Choice, Drill, HabitCounts, Level, Method, Option
from tile_tui.coach.explaining import Comparison
from tile_tui.coach.habits import count_habits
from tile_tui.coach.profiles import is_decision, profile_for
from tile_tui.engine.state import State
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.progress import Progress, part_of
from tile_tui.training.drills import SITTING
from tile_tui.training.requests import judged, load_coach

MOST_MOMENTS = 3
MOMENT_GAP = 10
"""A mistake belongs to the same moment as the one before it if it comes within so many moves."""
NO_MISTAKE = "No move was a clear mistake."
# The least cost of each grade, worst first.
_GRADES = {"blunder": 0.5, "mistake": 0}
_EXACT_GRADES = {"blunder": 0.3, "mistake": 0.12, "inaccuracy": 0.04, "slip": 0}
_MOVES_AT_ONCE = 256


class Mistake(NamedTuple):
    turn: int
    """The move's number, counted from 1."""
    comparison: Comparison
    undone: bool = False

    @property
    def best(self) -> Option:
        return self.comparison.advice.option(self.comparison.better)

    @property
    def own(self) -> Option:
        return self.comparison.advice.option(self.comparison.worse)

    @property
    def grade(self) -> str:
        grades = _EXACT_GRADES if self.comparison.advice.method is Method.EXACT else _GRADES
        return next(grade for grade, least in grades.items() if self.own.cost >= least)

    @property
    def cause_name(self) -> str:
        cause = self.comparison.why.cause
        return cause.label if cause else ""

    @property
    def loss(self) -> float:
        """Unlike the cost, this is small for the last gamble of a game that was lost anyway."""
        return self.own.cost * self.comparison.advice.prospects

    @property
    def drill(self) -> Drill:
        found = self.comparison
        return judged(Drill(found.mode, found.board, found.worse), found.advice)

    def state_in(self, timeline: Timeline) -> State:
        """A move that was undone may have been made on a board that the game no longer has."""
        state = timeline.state_at(min(self.turn - 1, timeline.end.turns))
        board = self.comparison.board
        return state if state.board == board else State(board, turns=state.turns)


class Review(NamedTuple):
    method: Method
    level: Level
    moves: int
    mistakes: tuple[Mistake, ...] = ()
    """In the order of play."""
    habits: HabitCounts = {}

    @property
    def runs(self) -> list[list[Mistake]]:
        """The mistakes, grouped where they are close together. The costliest group comes first."""
        runs: list[list[Mistake]] = []
        for mistake in self.mistakes:
            if mistake.grade == "slip":
                continue
            if runs and mistake.turn - runs[-1][-1].turn <= MOMENT_GAP:
                runs[-1].append(mistake)
            else:
                runs.append([mistake])
        return sorted(runs, key=_loss_of, reverse=True)

    @property
    def costliest_moments(self) -> list[Mistake]:
        """The costliest mistake of each run, from the costliest run down."""

        def lesson_in(mistake: Mistake) -> tuple[bool, bool, float]:
            # The last move teaches the least: the trouble began before it.
            return not mistake.undone, mistake.turn != self.moves, mistake.loss

        return [max(run, key=lesson_in) for run in self.runs]

    @property
    def moments(self) -> list[Mistake]:
        """The few that a review shows, in the order of play."""
        return sorted(self.costliest_moments[:MOST_MOMENTS], key=lambda moment: moment.turn)

    @property
    def drills(self) -> list[Drill]:
        return [moment.drill for moment in self.costliest_moments[:SITTING]]


def _loss_of(run: list[Mistake]) -> tuple[bool, float]:
    """A move that was undone lost nothing in the end, so a run of only those comes last."""
    return not all(mistake.undone for mistake in run), sum(mistake.loss for mistake in run)


class _Tried(NamedTuple):
    turn: int
    choice: Choice
    undone: bool = False


def review_game(game: Game, level: Level, timeline: Timeline | None, progress: Progress) -> Review:
    """Pass the timeline if there is one, since checking a long game again takes a while."""
    timeline, mode = timeline or Timeline(game.record, lambda share: progress(0)), game.mode
    habits, moves = count_habits(timeline.choices(), mode, progress), _moves_in(game, timeline)
    mistakes = []
    for start in range(0, len(moves), _MOVES_AT_ONCE):
        some = moves[start : start + _MOVES_AT_ONCE]
        share = part_of(progress, start / len(moves), (start + len(some)) / len(moves))
        coach = load_coach(mode, level, share)
        advised = coach.advise_all([move.choice.board for move in some])
        for move, advice in zip(some, advised, strict=True):
            progress(0)
            if comparison := coach.mistake(move.choice, advice):
                mistakes.append(Mistake(move.turn, comparison, move.undone))
    profile = profile_for(timeline.record.start, mode, level)
    return Review(profile.method, profile.level, timeline.end.turns, tuple(mistakes), habits)


def _moves_in(game: Game, timeline: Timeline) -> list[_Tried]:
    """The moves that could be mistakes, in the order of play."""
    made = enumerate(timeline.choices(), 1)
    standing = [
        _Tried(n, Choice(board, way)) for n, (board, way) in made if is_decision(board, game.mode)
    ]
    undone = [_Tried(m.turn, Choice(m.board, m.direction)) for m in game.legal_taken_back]
    redone = set(standing)
    undone = [move._replace(undone=True) for move in undone if move not in redone]
    return sorted(undone + standing, key=lambda move: move.turn)
