"""A game's review: finding its mistakes, and the moments that they form."""

from itertools import islice
from typing import NamedTuple

from tile_tui.coach.answers import Advice, Choice, Drill, Method, Option
from tile_tui.coach.explaining import Comparison
from tile_tui.coach.lessons import GameFigures, Lesson
from tile_tui.coach.profiles import is_decision, profile_for
from tile_tui.coach.settings import Level
from tile_tui.engine import Board
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.state import State
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.progress import Progress, part_of
from tile_tui.training.drills import SITTING
from tile_tui.training.figures import figures_of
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

    lesson: Lesson
    words: str
    reason: str

    @property
    def sentence(self) -> str:
        return f"Next game: {self.words}. {self.reason}"


class Review(NamedTuple):
    method: Method
    level: Level
    moves: int
    mistakes: tuple[Mistake, ...] = ()
    """In the order of play."""
    figures: GameFigures = GameFigures()
    small_stops: tuple[Mistake, ...] = ()
    """The stopped moves that were no blunders, but broke a habit."""
    graph: tuple[float, ...] = ()
    """For each position, from 0 to 1: its best move's rating, or else the share of free cells."""
    tip: Tip | None = None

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
        """One from each run of mistakes, and then the other moves that the guard stopped."""
        stops = [*(one for one in self.mistakes if one.stopped), *self.small_stops]
        stops.sort(key=lambda stop: -stop.own.cost)
        by_board: dict[Board, Mistake] = {}
        for mistake in self.costliest_moments + stops:
            by_board.setdefault(mistake.comparison.board, mistake)
        drills = (mistake.drill for mistake in by_board.values())
        return list(islice((drill for drill in drills if drill.played not in drill.right), SITTING))


def _loss_of(run: list[Mistake]) -> tuple[bool, float]:
    """A move that was undone lost nothing in the end, so a run of only those comes last."""
    return not all(mistake.undone for mistake in run), sum(mistake.loss for mistake in run)


def review_game(game: Game, level: Level, timeline: Timeline, progress: Progress) -> Review:
    """It has no tip yet. `account.study` adds that."""
    mode, profile = game.mode, profile_for(game.record.start, game.mode, level)
    made, room = {}, []
    for turn, (board, way) in enumerate(timeline.choices(), 1):
        progress(0)
        room.append(board.cells.count(EMPTY) / len(board.cells))
        if profile.method is not Method.SEARCH or is_decision(board, mode):
            made[turn, board, way] = False, False
    boards = [board for _, board, _ in made]
    # A move that was played in the end counts once, as played.
    for turn, board, way, stopped in game.legal_taken_back[::-1]:
        made.setdefault((turn, board, way), (not stopped, stopped))
    asked = list(dict.fromkeys(board for _, board, _ in made))
    advised = load_coach(mode, level, part_of(progress, 0, 0.6)).advise_all(asked)
    rated = dict(zip(asked, advised, strict=True))
    coach = load_coach(mode, level, lambda share: progress(0))

    mistakes: list[Mistake] = []
    small_stops: list[Mistake] = []
    for done, (turn, board, way) in enumerate(sorted(made, key=lambda move: move[0])):
        progress(0.6 + 0.3 * done / len(made))
        advice, (undone, stopped) = rated[board], made[turn, board, way]
        if stopped and not advice.option(way).is_best:
            found = coach.compare(board, advice, advice.options[0].direction, way)
            listed = mistakes if advice.is_blunder(way) else small_stops
            listed.append(Mistake(turn, found, stopped=True))
        elif sure := coach.mistake(Choice(board, way), advice):
            mistakes.append(Mistake(turn, sure, undone))
    figures = figures_of(game, timeline, rated, part_of(progress, 0.9, 1))
    progress(1)
    graph = room if profile.method is Method.SEARCH else _graph_of([rated[b] for b in boards])
    review = Review(profile.method, profile.level, timeline.end.turns, tuple(mistakes), figures)
    return review._replace(small_stops=tuple(small_stops), graph=tuple(graph))


def _graph_of(advised: list[Advice]) -> list[float]:
    """From a 4096 on another network rates the game, so each level has a scale of its own."""
    values = [
        (a.level, a.options[0].value if a.method is Method.EXACT else a.prospects) for a in advised
    ]
    highest = dict(sorted(values))
    return [value / max(highest[level], 1) for level, value in values]
