"""The questions that a session asks the coach. Each one counts as help where it should."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from tile_tui.coach.answers import Drill, HabitCounts
from tile_tui.engine import Board
from tile_tui.engine.mirrors import canonical
from tile_tui.engine.modes import Mode
from tile_tui.game.game import Game, Kind
from tile_tui.game.record import Timeline
from tile_tui.game.wording import count
from tile_tui.session.session import Session
from tile_tui.session.task import Task
from tile_tui.storage.database import DamagedGameError
from tile_tui.storage.files import StorageError
from tile_tui.storage.games import Stored
from tile_tui.training.drills import SITTING
from tile_tui.training.requests import Hint, count_games, find_guarded_hint, find_hint, judge_drills
from tile_tui.training.review import Review, review_game

_GAMES_REVIEWED_AT_MOST = 10


@dataclass
class Recording:
    """A game that is being looked back at, and its review once that has been asked for."""

    game: Game
    timeline: Timeline
    title: str
    review_task: Task[Review] | None = None
    on_change: Callable[[], object] = lambda: None
    """The page in view sets this, to hear of the review's progress."""


def hint_task(session: Session) -> Task[Hint]:
    """Ask about the game on the board."""
    game = session.game
    session.count_help(game)
    session.guard.watch(question := session.guard_question())
    if question and not game.board.is_stuck:
        level = session.level_for(game.board)
        return Task(partial(find_guarded_hint, question, session.guard.stop, level))
    return position_task(session, game.board, game.mode)


def position_task(session: Session, board: Board, mode: Mode) -> Task[Hint]:
    return Task(partial(find_hint, board, mode, session.level_for(board)))


def analysis_task(session: Session, board: Board, mode: Mode) -> Task[Hint]:
    """Ask about a position for the player. A drill of that position then earns no credit."""
    session.trainer.seen.add(canonical(board))
    return position_task(session, board, mode)


def review_task(session: Session, game: Game, timeline: Timeline | None = None) -> Task[Review]:
    if game.state.turns or game.taken_back:
        session.count_help(game)
    is_own = game.kind is not Kind.IMPORTED or game.own_moves > 0
    return Task(
        partial(review_game, game, session.level_for(game.board, own=is_own), timeline),
        f"Reviewing {game.title}, {count(game.state.turns, 'move')}",
        partial(session.trainer.keep_review, game),
    )


def tasks_before_drills(session: Session) -> Iterator[Task[Any]]:
    """Review the latest games until enough drills are due. Running games are left alone.

    The caller must finish each task before it takes the next.
    """
    tried: set[Drill] = set()
    for game_id, reviewed in session.store.learning.latest_games(_GAMES_REVIEWED_AT_MOST):
        try:
            if not reviewed:
                yield review_task(session, session.store.game(game_id).game)
        except DamagedGameError as error:
            session.store.rows.report_damage(error)
        yield from _judge_again(session, tried)
        if session.trainer.count_due() >= SITTING:
            return
    yield from _judge_again(session, tried)


def habit_task(session: Session, game_ids: Sequence[int]) -> Task[tuple[int, HabitCounts]]:
    """Count habits for past games. This does not add to their hint count."""
    stored: dict[int, Stored] = {}
    for game_id in game_ids:
        try:
            if found := session.store.game(game_id).handle.stored:
                stored[game_id] = found
        except StorageError as error:
            session.store.rows.report_damage(error)

    def keep(answer: tuple[int, HabitCounts]) -> None:
        game_id, counts = answer
        session.trainer.keep_habit_counts(stored[game_id], counts)

    records = {game_id: found.game.record for game_id, found in stored.items()}
    return Task(partial(count_games, records), "Counting your habits", keep)


def _judge_again(session: Session, tried: set[Drill]) -> Iterator[Task[Any]]:
    """Each drill is tried only once, because its new verdict may fail to be saved."""
    trainer = session.trainer
    while waiting := [d for d in trainer.due_drills() if not (trainer.is_judged(d) or d in tried)]:
        tried.update(waiting)
        drills = [(drill, session.level_for(drill.board)) for drill in waiting]
        yield Task(partial(judge_drills, drills), "Checking your drills", trainer.keep_verdict)
