"""A game's review: finding its mistakes, and the moments that they form."""

import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tile_tui.coach.answers import (
    METHOD_VERSION,
    Advice,
    Choice,
    Drill,
    Figure,
    Grade,
    HabitCounts,
    Lesson,
    Level,
    Method,
    Option,
)
from tile_tui.coach.causes import CAUSE_NAMES, Comparison
from tile_tui.coach.habits import count_habits
from tile_tui.coach.judging import score_so_far
from tile_tui.coach.profiles import is_decision, profile_for
from tile_tui.coach.wording import Reason
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.progress import Progress, part_of
from tile_tui.storage import paths
from tile_tui.storage.checks import DAMAGE
from tile_tui.storage.files import StorageError, make_folder, read_limited, replace_file
from tile_tui.training.drills import SITTING
from tile_tui.training.requests import load_coach

MOST_MOMENTS = 3
MOMENT_GAP = 10
"""A mistake belongs to the same moment as the one before it if it comes within so many moves."""
NO_MISTAKE = "No move was a clear mistake."
FILE_MEGABYTES, TOTAL_MEGABYTES = 32, 100
# Playouts are quickest in large batches. A review that is cancelled keeps its finished blocks.
_BLOCK_MOVES = 2048
_COUNTING_SHARE = 0.1
Verdicts = dict[str, Advice | None]
"""By `_key` of a choice: the advice if the move is a mistake."""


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

    @property
    def points_lost(self) -> float:
        lost = self.best.value - self.own.value
        # A win is taken to be worth as much as the game so far.
        return (
            lost * score_so_far(self.board) / 100 if self.advice.figure is Figure.CHANCE else lost
        )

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
    mistakes: tuple[Mistake, ...] = ()
    """In the order of play."""
    habits: HabitCounts = {}
    complete: bool = False
    """Until then it has only the habit counts."""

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
        return sorted(runs, key=_points_lost, reverse=True)

    @property
    def costliest_moments(self) -> list[Mistake]:
        """The costliest mistake of each run, from the costliest run down."""
        return [max(run, key=lambda one: (not one.undone, one.own.cost)) for run in self.runs]

    @property
    def moments(self) -> list[Mistake]:
        """The few that a review shows, in the order of play."""
        return sorted(self.costliest_moments[:MOST_MOMENTS], key=lambda moment: moment.turn)

    def drills(self, mode: Mode) -> list[Drill]:
        return [moment.as_drill(mode) for moment in self.costliest_moments[:SITTING]]


def _points_lost(run: list[Mistake]) -> tuple[bool, float]:
    """A move that was undone lost nothing in the end, so a run of only those comes last."""
    return not all(mistake.undone for mistake in run), sum(mistake.points_lost for mistake in run)


class _ReviewedMove(NamedTuple):
    turn: int
    choice: Choice
    undone: bool = False


def review_game(
    game: Game, level: Level, timeline: Timeline | None, progress: Progress
) -> Iterator[Review]:
    """Pass the timeline if there is one, since checking a long game again takes a while."""
    timeline = timeline or Timeline(game.record, lambda share: progress(0))
    turns, mode = timeline.end.turns, game.mode
    profile = profile_for(timeline.end.board, mode, level)

    def counted_choices() -> Iterator[tuple[Board, Direction]]:
        for turn, choice in enumerate(timeline.choices()):
            progress(_COUNTING_SHARE * turn / turns)
            yield choice

    review = Review(
        profile.method, profile.level, turns, habits=count_habits(counted_choices(), mode)
    )
    yield review
    file = paths.review_folder(game.family) / f"{level}-{METHOD_VERSION}.json"
    known, judging = load_verdicts(file), part_of(progress, _COUNTING_SHARE, 1)
    cached, total = len(known), max(turns, 1)
    try:
        for start in range(0, total, _BLOCK_MOVES):
            block = range(start, min(start + _BLOCK_MOVES, turns))
            coach = load_coach(mode, level, part_of(judging, start / total, block.stop / total))
            moves = [m for m in _moves_in(block, game, timeline) if is_decision(m.choice.board)]
            new = [move.choice for move in moves if _key(move.choice) not in known]
            known.update(zip(map(_key, new), coach.mistakes(new), strict=True))
            found = [_mistake(m, game, advice) for m in moves if (advice := known[_key(m.choice)])]
            found.sort(key=lambda mistake: mistake.turn)
            review = review._replace(mistakes=(*review.mistakes, *found))
            judging(block.stop / total)
    finally:
        if len(known) > cached:
            save_verdicts(file, known)
    yield review._replace(complete=True)


def _moves_in(block: range, game: Game, timeline: Timeline) -> list[_ReviewedMove]:
    made = timeline.choices(block.start, block.stop)
    standing = [
        _ReviewedMove(turn, Choice(*choice)) for turn, choice in enumerate(made, block.start + 1)
    ]
    is_last = block.stop == timeline.end.turns
    undone = [
        _ReviewedMove(move.turn, Choice(move.board, move.direction))
        for move in game.legal_taken_back
        if move.turn > block.start and (move.turn <= block.stop or is_last)
    ]
    return [move._replace(undone=True) for move in undone if move not in standing] + standing


def _mistake(move: _ReviewedMove, game: Game, advice: Advice) -> Mistake:
    board, played = move.choice
    both = Comparison(board, game.mode, advice, advice.options[0].direction, played)
    return Mistake(move.turn, board, played, advice, both.reason(), both.lesson(), move.undone)


def _key(choice: Choice) -> str:
    return f"{choice.board} {choice.played.value}"


def load_verdicts(path: Path) -> Verdicts:
    """Any error in the file is a cache miss."""
    with suppress(StorageError, *DAMAGE):
        saved = json.loads(read_limited(path, FILE_MEGABYTES))
        return {key: Advice.from_json(advice) if advice else None for key, advice in saved.items()}
    return {}


def save_verdicts(path: Path, verdicts: Verdicts) -> None:
    saved = {key: advice and advice.as_json() for key, advice in verdicts.items()}
    with suppress(OSError):
        make_folder(path.parent)
        replace_file(path, json.dumps(saved, separators=(",", ":")).encode())
        _prune(path.parents[1])


def _prune(folder: Path) -> None:
    """Delete the folders of the oldest games, once all of them together are past the limit."""
    total = 0
    for game in sorted(folder.glob("game-*"), key=lambda game: -game.stat().st_mtime_ns):
        total += sum(file.stat().st_size for file in game.iterdir())
        if total > TOTAL_MEGABYTES << 20:
            shutil.rmtree(game, ignore_errors=True)
