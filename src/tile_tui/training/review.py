"""A game's review: finding its mistakes, from the end backwards, and the moments that they form."""

import json
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tile_tui.coach.answers import (
    METHOD_VERSION,
    Advice,
    Choice,
    Drill,
    Grade,
    HabitCounts,
    Lesson,
    Level,
    Method,
    Option,
)
from tile_tui.coach.causes import CAUSE_NAMES, Comparison
from tile_tui.coach.habits import Position, count_habits
from tile_tui.coach.profiles import is_decision
from tile_tui.coach.report import reason_id
from tile_tui.coach.wording import Reason, how_often, tile
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.progress import Progress
from tile_tui.storage import paths
from tile_tui.storage.files import StorageError, make_folder, read_limited, replace_file
from tile_tui.storage.rows import DAMAGE
from tile_tui.training.drills import SITTING
from tile_tui.training.requests import load_coach

MOST_MOMENTS = 3
MOMENT_GAP = 10
"""A mistake belongs to the same moment as the one before it if it comes within so many moves."""
NO_MISTAKE = "No move was a clear mistake."
FILE_MEGABYTES, TOTAL_MEGABYTES = 32, 100
# Blocks start small, for a quick first result, and then grow, which is more efficient.
_FIRST_BLOCK, _GROWTH, _LARGEST_BLOCK = 32, 2, 256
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


class _ReviewedMove(NamedTuple):
    turn: int
    choice: Choice
    undone: bool = False


def review_game(
    game: Game, level: Level, timeline: Timeline | None, progress: Progress
) -> Iterator[Review]:
    """Pass the timeline if there is one, since checking a long game again takes a while."""
    timeline = timeline or Timeline(game.record, lambda share: progress(0))
    coach, turns = load_coach(game.mode, level, progress), timeline.end.turns
    profile = coach.profile(timeline.end.board)
    review = Review(profile.method, profile.level, turns, unjudged=turns)
    file = paths.review_folder(game.family) / f"{level}-{METHOD_VERSION}.json"
    known = load_verdicts(file)
    cached = len(known)
    try:
        for block in _blocks(turns):
            moves = [m for m in _moves_in(block, game, timeline) if is_decision(m.choice.board)]
            new = [move.choice for move in moves if _key(move.choice) not in known]
            known.update(zip(map(_key, new), coach.mistakes(new), strict=True))
            found = [_mistake(m, game, advice) for m in moves if (advice := known[_key(m.choice)])]
            review = review._replace(
                unjudged=block.start,
                choices=review.choices + len(moves),
                mistakes=(*sorted(found, key=lambda mistake: mistake.turn), *review.mistakes),
            )
            progress(1 - block.start / max(turns, 1))
            yield review
    finally:
        if len(known) > cached:
            save_verdicts(file, known)
    habits = count_habits(timeline.choices(), game.mode, progress)
    yield review._replace(habits=habits, complete=True)


def _blocks(turns: int) -> Iterator[range]:
    stop, size = turns, _FIRST_BLOCK
    while stop > size:
        yield range(stop - size, stop)
        stop, size = stop - size, min(_GROWTH * size, _LARGEST_BLOCK)
    yield range(stop)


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
