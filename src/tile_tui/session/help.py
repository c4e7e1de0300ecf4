"""The questions that a session asks the coach. Each one counts as help where it should."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from tile_tui.coach.answers import Drill, HabitCounts
from tile_tui.engine import Board
from tile_tui.engine.mirrors import canonical
from tile_tui.engine.modes import Mode
from tile_tui.game.game import Game, Kind
from tile_tui.game.record import Timeline
from tile_tui.game.wording import count
from tile_tui.progress import Progress
from tile_tui.session.session import Session
from tile_tui.storage import paths
from tile_tui.storage.files import StorageError
from tile_tui.storage.games import DamagedGameError, Stored
from tile_tui.training.drills import SITTING
from tile_tui.training.requests import (
    AskHabitCounts,
    AskHint,
    AskReview,
    AskVerdicts,
    Request,
)
from tile_tui.training.review import Review

T = TypeVar("T")

_GAMES_REVIEWED_AT_MOST = 10


@dataclass(frozen=True)
class Job(Generic[T]):
    """A request, and what to do with each of its answers."""

    title: str
    request: Request[T]
    keep: Callable[[T], None]

    def run(self, report: Progress) -> list[T]:
        """In this process, for the shell and plain mode."""
        answers = []
        for answer in self.request.answers(report):
            self.keep(answer)
            answers.append(answer)
        return answers


def hint_request(session: Session) -> AskHint:
    """Ask about the game on the board."""
    game = session.game
    session.guard.reset()
    session.count_help(game)
    return AskHint(game.board, game.mode, session.level_for(game.board), session.symbols)


def analysis_request(session: Session, board: Board, mode: Mode) -> AskHint:
    """Ask about any position. A drill of that position then earns no credit."""
    session.trainer.seen.add(canonical(board))
    return AskHint(board, mode, session.level_for(board), session.symbols_for(mode))


def review_job(session: Session, game: Game, timeline: Timeline | None = None) -> Job[Review]:
    if game.state.turns or game.taken_back:
        session.count_help(game)
    is_own = game.kind is not Kind.IMPORTED or game.own_moves > 0
    level, folder = session.level_for(game.board, own=is_own), paths.review_folder(game.family)
    symbols = session.symbols_for(game.mode)
    return Job(
        f"Reviewing {game.title}, {count(game.state.turns, 'move')}",
        AskReview(game.record, level, game.legal_taken_back, folder, timeline, symbols),
        partial(session.trainer.keep_review, game),
    )


def jobs_before_drills(session: Session) -> Iterator[Job[Any]]:
    """Review the latest games until enough drills are due. Running games are left alone.

    The caller must finish each job before it takes the next.
    """
    tried: set[Drill] = set()
    for game_id, reviewed in session.store.learning.latest_games(_GAMES_REVIEWED_AT_MOST):
        try:
            if not reviewed:
                yield review_job(session, session.store.game(game_id).game)
        except DamagedGameError as error:
            session.store.rows.report_damage(error)
        yield from _judge_again(session, tried)
        if session.trainer.count_due() >= SITTING:
            return
    yield from _judge_again(session, tried)


def habit_job(session: Session, game_ids: Sequence[int]) -> Job[tuple[int, HabitCounts]]:
    """Count habits for past games. This does not add to their hint count."""
    stored: dict[int, Stored] = {}
    for game_id in game_ids:
        with suppress(StorageError):
            if found := session.store.game(game_id).handle.stored:
                stored[game_id] = found

    def keep(answer: tuple[int, HabitCounts]) -> None:
        game_id, counts = answer
        session.trainer.keep_habit_counts(stored[game_id], counts)

    records = {game_id: found.game.record for game_id, found in stored.items()}
    return Job("Counting your habits", AskHabitCounts(records), keep)


def _judge_again(session: Session, tried: set[Drill]) -> Iterator[Job[Any]]:
    """Each drill is tried only once, because its new verdict may fail to be saved."""
    trainer = session.trainer
    while waiting := [d for d in trainer.due_drills() if not (trainer.is_judged(d) or d in tried)]:
        tried.update(waiting)
        request = AskVerdicts([(drill, session.level_for(drill.board)) for drill in waiting])
        yield Job("Checking your drills", request, trainer.keep_verdict)
