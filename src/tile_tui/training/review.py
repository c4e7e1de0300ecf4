"""A game's review: finding its mistakes, and the moments that they form."""

from itertools import islice
from typing import NamedTuple

from tile_tui.coach.answers import Choice, Drill, Method, Option
from tile_tui.coach.explaining import Comparison, compare
from tile_tui.coach.judging import Question, is_stopped
from tile_tui.coach.lessons import GameFigures, Habit, Lesson
from tile_tui.coach.profiles import is_decision, profile_for
from tile_tui.coach.settings import Level
from tile_tui.engine.state import State
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.game.trouble import before_the_trouble
from tile_tui.game.wording import count
from tile_tui.progress import Progress, part_of
from tile_tui.training.drills import SITTING
from tile_tui.training.figures import figures_of
from tile_tui.training.outlook import outlooks
from tile_tui.training.requests import judged, load_coach

MOST_MOMENTS = 3
MOMENT_GAP = 10
"""A mistake belongs to the same moment as the one before it if it comes within so many moves."""
NO_MISTAKE = "No move was a clear mistake."
# The least cost of each grade, worst first.
_GRADES = {"blunder": 0.5, "mistake": 0}
_EXACT_GRADES = {"blunder": 0.3, "mistake": 0.12, "inaccuracy": 0.04, "slip": 0}


class Mistake(NamedTuple):
    turn: int
    """The move's number, counted from 1."""
    comparison: Comparison
    undone: bool = False
    stopped: bool = False
    """Whether the guard caught it, so that it was never played."""

    @property
    def note(self) -> str:
        return "stopped" if self.stopped else "undone" if self.undone else ""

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


class Tip(NamedTuple):
    """The one thing to practise after a game."""

    habit: Habit
    reason: str

    @property
    def lesson(self) -> Lesson:
        return self.habit.lesson

    @property
    def sentence(self) -> str:
        return f"Next game: {self.habit.instruction}. {self.reason}"


class Review(NamedTuple):
    method: Method
    level: Level
    moves: int
    mistakes: tuple[Mistake, ...] = ()
    """In the order of play."""
    figures: GameFigures = GameFigures()
    small_stops: tuple[Mistake, ...] = ()
    """The stopped slips that were no sure mistakes."""
    graph: tuple[float, ...] = ()
    """For each position, the last one included: see `outlooks`."""
    trouble_from: int | None = None
    """In a lost game, the first move of the trouble that ended it."""

    @property
    def tip(self) -> Tip | None:
        """The habit whose slips cost most. Every screen takes what to practise from here."""
        if habit := self.figures.habit_to_practise:
            slips = self.figures.slips[habit].slips
            return Tip(habit, f"This habit cost you most, with {count(slips, 'slip')}.")
        for moment in self.costliest_moments:
            if habit := (found := moment.comparison).why.habit:
                better = f"{found.better.value} was better than {found.worse.value}"
                return Tip(habit, f"On move {moment.turn:,}, {better}.")
        return None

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

        return [max(run, key=self._worth_showing) for run in self.runs]

    @property
    def moments(self) -> list[Mistake]:
        """The few that a review shows, in the order of play.

        In a lost game, one is a move that was really played in the trouble that ended it.
        """
        chosen = self.costliest_moments
        if fatal := self._mistake_in_the_trouble:
            others = (run for run in self.runs if fatal not in run)
            chosen = [fatal, *(max(run, key=self._worth_showing) for run in others)]
        return sorted(chosen[:MOST_MOMENTS], key=lambda moment: moment.turn)

    @property
    def drills(self) -> list[Drill]:
        """The moments first, and then one mistake from each of the other runs."""
        mistakes = {one.comparison.board: one for one in self.moments + self.costliest_moments}
        drills = (mistake.drill for mistake in mistakes.values())
        return list(islice((drill for drill in drills if drill.played not in drill.right), SITTING))

    @property
    def _mistake_in_the_trouble(self) -> Mistake | None:
        if self.trouble_from is None:
            return None
        played = (one for run in self.runs for one in run if not (one.stopped or one.undone))
        late = (one for one in played if one.turn >= self.trouble_from)
        return max(late, key=self._worth_showing, default=None)

    def _worth_showing(self, mistake: Mistake) -> tuple[bool, bool, float]:
        """The last move teaches the least, because the trouble began before it."""
        return not mistake.undone, mistake.turn != self.moves, mistake.loss


def _loss_of(run: list[Mistake]) -> tuple[bool, float]:
    """A move that was undone lost nothing in the end, so a run of only those comes last."""
    return not all(mistake.undone for mistake in run), sum(mistake.loss for mistake in run)


def review_game(game: Game, level: Level, timeline: Timeline | None, progress: Progress) -> Review:
    timeline = timeline or Timeline(game.record, lambda share: progress(0))
    mode, profile = game.mode, profile_for(game.record.start, game.mode, level)
    boards, tried = [], {}
    for turn, (board, way) in enumerate(timeline.choices(), 1):
        progress(0)
        boards.append(board)
        if profile.method is not Method.SEARCH or is_decision(board, mode):
            tried[turn, board, way] = False, False
    # A move that was played in the end counts once, as played.
    for turn, board, way, stopped in game.legal_taken_back[::-1]:
        tried.setdefault((turn, board, way), (not stopped, stopped))
    asked = list(dict.fromkeys(board for _, board, _ in tried))
    advised = load_coach(mode, level, part_of(progress, 0, 0.7)).advise_all(asked)
    rated = dict(zip(asked, advised, strict=True))
    coach = load_coach(mode, level, lambda share: progress(0))

    mistakes: list[Mistake] = []
    small_stops: list[Mistake] = []
    for done, (turn, board, way) in enumerate(sorted(tried, key=lambda move: move[0])):
        progress(0.7 + 0.1 * done / len(tried))
        advice, (undone, stopped) = rated[board], tried[turn, board, way]
        if sure := coach.mistake(Choice(board, way), advice):
            mistakes.append(Mistake(turn, sure, undone, stopped))
        elif stopped and is_stopped(Question(board, mode), advice, way):
            found = compare(board, mode, advice, advice.options[0].direction, way)
            small_stops.append(Mistake(turn, found, stopped=True))
    end = timeline.end
    review = Review(
        profile.method,
        profile.level,
        end.turns,
        tuple(mistakes),
        figures_of(game, timeline, rated, part_of(progress, 0.8, 0.95)),
        tuple(small_stops),
        outlooks([*boards, end.board], rated, mode, level, part_of(progress, 0.95, 1)),
        before_the_trouble(timeline).turns + 1 if end.board.is_stuck else None,
    )
    progress(1)
    return review
