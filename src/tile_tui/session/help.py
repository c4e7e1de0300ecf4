"""Every kind of help that a player can get, and the one place where it is counted.

A screen gets its request or its practice game only from here, so it cannot forget to count.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from statistics import median_low
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tile_tui.coach.answers import AUTO, METHOD_VERSION, Advice, Habit, Level
from tile_tui.coach.reasons import Explainer
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.mirrors import canonical
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State
from tile_tui.game.game import Game, Kind
from tile_tui.game.record import Timeline
from tile_tui.game.symbols import symbols_for
from tile_tui.game.wording import count
from tile_tui.progress import Progress
from tile_tui.storage import paths
from tile_tui.storage.files import StorageError
from tile_tui.storage.games import DamagedGameError, Stored, load_game
from tile_tui.storage.learning import keep_habit_counts, latest_games, pass_lesson, passed_lessons
from tile_tui.storage.records import recent_best_tiles
from tile_tui.training import habit_counts
from tile_tui.training.drills import SITTING, Unjudged
from tile_tui.training.habit_counts import HabitCounts
from tile_tui.training.requests import (
    AskHabitCounts,
    AskHint,
    AskReview,
    AskVerdicts,
    Request,
)
from tile_tui.training.review import Review
from tile_tui.training.schedule import Training

if TYPE_CHECKING:
    from tile_tui.session.session import Session

T = TypeVar("T")

_RECENT_GAMES = 9
_GAMES_REVIEWED_AT_MOST = 10
# A game that is still going says little of how far its player usually gets.
_USUAL_TILE = 512
_NOT_KEPT = "Cannot save: {}. Lessons and drills go on, and will not be remembered."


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


class Helpdesk:
    def __init__(self, session: Session) -> None:
        self._session, self._store = session, session.store
        self._hinted: State | None = None
        self._recent: tuple[object, list[int]] = (None, [])
        self._passed: set[Habit] = set()
        self.training = Training(session.store, self.level_for)

    def level_for(self, board: Board, *, own: bool = True) -> Level:
        """`auto` follows the player's recent games; or the board, if there are none."""
        if (choice := self._session.settings.level) != AUTO:
            return Level(choice)
        if own and (tiles := self._recent_tiles()):
            return Level.reaching(median_low(tiles))
        return Level.reaching(max(board.best_tile, 0 if board.is_stuck else _USUAL_TILE))

    def symbols_for(self, mode: Mode) -> str:
        return symbols_for(self._session.settings.symbols, mode)

    def guard(self, way: Direction, pressed_at: float | None) -> str | None:
        """Why to stop a move that could end the game, when another is safer."""
        game = self._session.game
        if game.board.cells.count(EMPTY) > 1:
            return None
        explainer = Explainer(game.board, game.mode)
        if (risky := explainer.position.broken_by(way, count=1)) is None:
            return None
        if self._session.guard.allows(way, pressed_at):
            return None
        self._count_on_the_board()
        return explainer.by_habit(risky.habit, risky.kept[0], way).sentence

    def hint(self) -> AskHint:
        """On the game's own position."""
        game = self._session.game
        self._session.guard.reset()
        if not game.board.is_stuck:
            self._count_on_the_board()
        return AskHint(game.board, game.mode, self.level_for(game.board), self._session.symbols)

    def hint_on(self, board: Board, mode: Mode) -> AskHint:
        """On any position, which may be the game's own in disguise."""
        self.training.seen.add(canonical(board))
        if canonical(board) == canonical(self._session.game.board):
            self._count(self._session.game)
        return AskHint(board, mode, self.level_for(board), self.symbols_for(mode))

    def review(self, game: Game, timeline: Timeline | None = None) -> Job[Review]:
        """Count it as help, and keep the result once it is complete."""
        if game.state.turns or game.taken_back:
            self._count(game)
        level = self.level_for(game.board, own=game.kind is not Kind.IMPORTED or game.own_moves > 0)
        folder = paths.review_folder(game.family)

        def keep(review: Review) -> None:
            if review.complete and (review.moves or review.mistakes):
                self.remember(partial(self.training.keep_review, game, review))

        title = f"Reviewing {game.title}, {count(game.state.turns, 'move')}"
        return Job(
            title,
            AskReview(
                game.record,
                level,
                game.legal_taken_back,
                folder,
                timeline,
                self.symbols_for(game.mode),
            ),
            keep,
        )

    def position_from(self, game: Game, board: Board) -> tuple[Board, Mode]:
        """One of a game's boards, for the analysis board."""
        self._count(game)
        return board, game.mode

    def practice_from(self, game: Game, state: State, *, on_its_line: bool = True) -> Game:
        """A move that was undone may have been made on a board that the game no longer has."""
        self._count(game)
        if on_its_line:
            return Game.branch(game.record, state)
        return Game.from_position(game.mode, state.board)

    def start_autoplay(self) -> None:
        game = self._session.game
        if game.kind is not Kind.AUTOPLAY:
            self._count(game)
            self._session.enter(Game.branch(game.record, game.state, Kind.AUTOPLAY))

    def before_drills(self) -> Iterator[Job[Any]]:
        """What the coach must do before a sitting. Each job must be over before the next is taken.

        It reviews the last game, and those before it until there are drills enough. Never a running
        game, since a review would count as help with it.
        """
        latest = partial(latest_games, method=METHOD_VERSION, limit=_GAMES_REVIEWED_AT_MOST)
        tried: set[Unjudged] = set()
        for game_id, reviewed in self._store.read(latest):
            try:
                if not reviewed:
                    yield self.review(self._store.game(game_id).game)
            except DamagedGameError as error:
                self._store.report_damage(error)
            yield from self._judge_again(tried)
            if self.training.due().total >= SITTING:
                return
        yield from self._judge_again(tried)

    def habit_counting(self, game_ids: Sequence[int]) -> Job[tuple[int, HabitCounts]]:
        """This is no help: it says nothing of any one move, and its games are not running."""
        stored: dict[int, Stored] = {}
        for game_id in game_ids:
            with suppress(DamagedGameError):
                if found := self._store.read(partial(load_game, game_id=game_id)):
                    stored[game_id] = found

        def keep(answer: tuple[int, HabitCounts]) -> None:
            game, counts = stored[answer[0]], habit_counts.as_json(answer[1])
            self.remember(
                lambda: self._store.write(
                    lambda db: keep_habit_counts(db, game.id, game.revision, counts)
                )
            )

        records = {game_id: found.game.record for game_id, found in stored.items()}
        return Job("Counting your habits", AskHabitCounts(records), keep)

    def passed_lessons(self) -> set[Habit]:
        with suppress(StorageError):
            self._passed |= self._store.read(passed_lessons)
        return self._passed

    def pass_lesson(self, habit: Habit) -> None:
        self._passed.add(habit)
        self.remember(lambda: self._store.write(partial(pass_lesson, habit=habit)))

    def remember(self, write: Callable[[], object]) -> None:
        """A disk that takes no writes is told of once, and stops no lesson."""
        try:
            write()
        except StorageError as error:
            self._store.saver.report(error, _NOT_KEPT)

    def _judge_again(self, tried: set[Unjudged]) -> Iterator[Job[Any]]:
        """Each drill is tried once, since a verdict that cannot be kept leaves it as it was."""
        while waiting := [drill for drill in self.training.due().unjudged if drill not in tried]:
            mode, level = waiting[0].mode, self.level_for(waiting[0].choice.board)
            alike = [
                d for d in waiting if (d.mode, self.level_for(d.choice.board)) == (mode, level)
            ]
            tried.update(alike)
            request = AskVerdicts(tuple(drill.choice for drill in alike), mode, level)
            yield Job("Checking your drills", request, partial(self._keep_verdicts, alike))

    def _keep_verdicts(self, drills: list[Unjudged], verdicts: list[Advice | None]) -> None:
        self.remember(partial(self.training.keep_verdicts, drills, verdicts))

    def _recent_tiles(self) -> list[int]:
        # Reading waits for the saver, so it is done only when another game may have come to count.
        game = self._session.game
        if self._recent[0] != (moment := (game.family, game.board.is_stuck)):
            self._recent = moment, []
            with suppress(StorageError):
                read = partial(recent_best_tiles, number=_RECENT_GAMES)
                self._recent = moment, self._store.read(read)
        return self._recent[1]

    def _count_on_the_board(self) -> None:
        """Asking again about the same position is the same hint."""
        session = self._session
        if self._hinted is not session.game.state:
            self._hinted = session.game.state
            session.keep(session.game.hinted())

    def _count(self, game: Game) -> None:
        """Something of this game is about to be shown, wherever the game itself is."""
        session = self._session

        def is_helped(own: Game) -> bool:
            return own.kind.ranks and own.shares_moves_with(game) and not own.board.is_stuck

        if is_helped(session.game):
            self._count_on_the_board()
        session.beneath = [
            held._replace(game=held.game.hinted()) if is_helped(held.game) else held
            for held in session.beneath
        ]
        try:
            self._store.note_help(game, unless=session.game.family)
        except StorageError as error:
            self._store.saver.report(error)
