"""The questions that a session asks the coach. Each one counts as help where it should."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from tile_tui.coach.answers import Drill
from tile_tui.coach.explaining import Comparison
from tile_tui.coach.lessons import GameFigures
from tile_tui.coach.profiles import slips_apply
from tile_tui.coach.settings import GuardSetting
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
from tile_tui.training.figures import count_games
from tile_tui.training.requests import find_hint, judge_drills
from tile_tui.training.review import Review, review_game

_GAMES_REVIEWED_AT_MOST = 10


def hint_task(session: Session) -> Task[Comparison]:
    """Ask about the game on the board. After a stop, the hint is part of that stop."""
    game = session.game
    session.guard.watch(session.guard_question())
    if stop := session.guard.stop:
        return Task(lambda progress: stop)
    session.count_help(game)
    level = session.guard.question.level if session.guard.question else session.level
    return Task(partial(find_hint, game.board, game.mode, level))


def analysis_task(session: Session, board: Board, mode: Mode) -> Task[Comparison]:
    """Ask about a position for the player. A drill of that position then earns no credit."""
    session.trainer.seen.add(canonical(board))
    return Task(partial(find_hint, board, mode, session.level))


def review_task(session: Session, game: Game, timeline: Timeline | None = None) -> Task[Review]:
    if game.state.turns or game.taken_back:
        session.count_help(game)
    return _review_task(session, game, timeline)


def _review_task(session: Session, game: Game, timeline: Timeline | None) -> Task[Review]:
    return Task(
        partial(review_game, game, session.level, timeline),
        f"Reviewing {game.title}, {count(game.state.turns, 'move')}",
        partial(session.trainer.keep_review, game),
    )


def tasks_before_drills(session: Session) -> Iterator[Task[Review]]:
    """Review the latest games until enough drills are due.

    The player sees no review, so it is no help. The caller must finish each task before it takes
    the next.
    """
    for game_id, reviewed in session.store.learning.latest_games(_GAMES_REVIEWED_AT_MOST):
        try:
            if not reviewed:
                yield _review_task(session, session.store.game(game_id).game, None)
        except DamagedGameError as error:
            session.store.rows.report_damage(error)
        if session.trainer.count_due() >= SITTING:
            return


def drills_task(session: Session) -> Task[list[Drill]]:
    """Judge the drills that are due, for `Trainer.sitting_of`."""
    due = session.trainer.due_drills()
    return Task(partial(judge_drills, due, session.level), "Checking your drills")


def summary_task(session: Session) -> Task[Review] | None:
    """For the game on the board, when it is won or over. It does not count as help."""
    game = session.game
    if not (game.kind.is_own and game.state.turns and slips_apply(game.mode, game.board.size)):
        return None

    def keep(review: Review) -> None:
        # Someone who never asked the coach for anything should not find drills piling up.
        has_asked = game.help.stops > 0 and (
            session.step is not GuardSetting.OFF or not game.chance
        )
        session.trainer.keep_review(game, review, with_drills=has_asked)

    return Task(partial(review_game, game, session.level, None), on_answer=keep)


def counting_task(session: Session, game_ids: Sequence[int]) -> Task[dict[int, GameFigures]]:
    """Work out the figures of past games. It does not count as help."""
    stored: dict[int, Stored] = {}
    for game_id in game_ids:
        try:
            if found := session.store.game(game_id).handle.stored:
                stored[game_id] = found
        except StorageError as error:
            session.store.rows.report_damage(error)

    def keep(counted: dict[int, GameFigures]) -> None:
        for game_id, figures in counted.items():
            session.trainer.keep_figures(stored[game_id], figures)

    games = {game_id: found.game for game_id, found in stored.items()}
    return Task(partial(count_games, games), "Counting your slips", keep)
