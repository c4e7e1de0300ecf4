"""The questions that a session asks the coach. Each one counts as help where it should."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from tile_tui.coach.answers import Drill, HabitCounts
from tile_tui.coach.explaining import Comparison
from tile_tui.engine import Board
from tile_tui.engine.mirrors import canonical
from tile_tui.engine.modes import Mode
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.game.wording import count
from tile_tui.session.session import Session
from tile_tui.session.task import Task
from tile_tui.storage.database import DamagedGameError
from tile_tui.storage.files import StorageError
from tile_tui.storage.games import Stored
from tile_tui.training.drills import SITTING
from tile_tui.training.requests import count_games, find_hint, judge_drills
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


def hint_task(session: Session) -> Task[Comparison]:
    """Ask about the game on the board. After a stop, the hint is about the move stopped."""
    game = session.game
    session.count_help(game)
    session.guard.watch(session.guard_question())
    if stop := session.guard.stop:
        return Task(lambda progress: stop)
    return Task(partial(find_hint, game.board, game.mode, session.level))


def analysis_task(session: Session, board: Board, mode: Mode) -> Task[Comparison]:
    """Ask about a position for the player. A drill of that position then earns no credit."""
    session.trainer.seen.add(canonical(board))
    return Task(partial(find_hint, board, mode, session.level))


def review_task(session: Session, game: Game, timeline: Timeline | None = None) -> Task[Review]:
    if game.state.turns or game.taken_back:
        session.count_help(game)
    return Task(
        partial(review_game, game, session.level, timeline),
        f"Reviewing {game.title}, {count(game.state.turns, 'move')}",
        partial(session.trainer.keep_review, game),
    )


def tasks_before_drills(session: Session) -> Iterator[Task[Review]]:
    """Review the latest games until enough drills are due. Running games are left alone.

    The caller must finish each task before it takes the next.
    """
    for game_id, reviewed in session.store.learning.latest_games(_GAMES_REVIEWED_AT_MOST):
        try:
            if not reviewed:
                yield review_task(session, session.store.game(game_id).game)
        except DamagedGameError as error:
            session.store.rows.report_damage(error)
        if session.trainer.count_due() >= SITTING:
            return


def drills_task(session: Session) -> Task[list[Drill]]:
    """Judge the drills that are due, for `Trainer.sitting_of`."""
    due = session.trainer.due_drills()
    return Task(partial(judge_drills, due, session.level), "Checking your drills")


def habit_task(session: Session, game_ids: Sequence[int]) -> Task[dict[int, HabitCounts]]:
    """Count habits for past games. This does not add to their hint count."""
    stored: dict[int, Stored] = {}
    for game_id in game_ids:
        try:
            if found := session.store.game(game_id).handle.stored:
                stored[game_id] = found
        except StorageError as error:
            session.store.rows.report_damage(error)

    def keep(counted: dict[int, HabitCounts]) -> None:
        for game_id, counts in counted.items():
            session.trainer.keep_habit_counts(stored[game_id], counts)

    records = {game_id: found.game.record for game_id, found in stored.items()}
    return Task(partial(count_games, records), "Counting your habits", keep)
