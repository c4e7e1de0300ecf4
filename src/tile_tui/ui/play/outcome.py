"""How a game turns out: the moment of a win, and the review and records behind its cards."""

from collections.abc import Callable

from tile_tui.coach.lessons import GameFigures
from tile_tui.coach.profiles import slips_apply
from tile_tui.coach.settings import GuardSetting
from tile_tui.engine.state import State
from tile_tui.game.game import Game
from tile_tui.progress import Progress
from tile_tui.session.coach_tasks import summary_task
from tile_tui.session.history import Standing
from tile_tui.session.session import Turn
from tile_tui.session.task import Task, cancel
from tile_tui.training.review import Review
from tile_tui.training.steps import step_after_win, what_the_next_step_needs
from tile_tui.ui.terminal.base_app import now
from tile_tui.ui.widgets.screens import BaseScreen

JOIN_SECONDS = 0.9
"""The winning join stays in view for this long, before the card covers it."""


class Outcome:
    def __init__(
        self,
        screen: BaseScreen,
        changed: Callable[[], object],
        standing_read: Callable[[], object],
    ) -> None:
        self._screen, self._session = screen, screen.session
        self._changed, self._standing_read = changed, standing_read
        self._noted_turn: Turn | None = None
        self._won_on: State | None = None
        self._card_is_due = False
        self._review_task: Task[Review] | None = None
        self._reviewed: State | None = None
        self._standing_task: Task[Standing] | None = None
        self._standing = Standing()
        self._standing_is_for: object = None

    @property
    def is_winning(self) -> bool:
        """True from the winning move until the player plays on."""
        return self._won_on is self._session.game.state

    @property
    def shows_card(self) -> bool:
        return self.is_winning and self._card_is_due

    @property
    def review(self) -> Review | None:
        return self._review_task.answer if self._review_task else None

    @property
    def is_reviewing(self) -> bool:
        return self._review_task is not None and self._review_task.is_running

    @property
    def standing(self) -> Standing:
        """It is empty until it has been read for the game on the board."""
        is_current = self._standing.family == self._session.game.family
        return self._standing if is_current else Standing()

    @property
    def next_step(self) -> GuardSetting:
        """The step on which the game after a win begins."""
        game, step = self._session.game, self._session.step
        if not (game.win and game.kind.ranks):
            return step
        figures = self.review and self.review.figures
        if not slips_apply(game.mode, game.board.size):
            figures = GameFigures()
        return step_after_win(game.win.step, figures, step)

    @property
    def next_step_needs(self) -> str:
        return what_the_next_step_needs(self._session.game, self.review and self.review.figures)

    def note_move(self, *, is_players: bool) -> None:
        """Call this after every change to the game, even within a burst of keys."""
        turn = self._session.last_turn
        if turn is self._noted_turn:
            return
        self._noted_turn = turn
        if turn and turn.won and is_players:
            self._won_on, self._card_is_due = turn.after, False
            # The keys that follow a winning move were pressed before the player could see it.
            self._screen.app.drop_keys_before = now() + JOIN_SECONDS
            self._screen.set_timer(JOIN_SECONDS, self._show_card)

    def play_on(self) -> None:
        self._won_on = None
        self._changed()

    def forget_standing(self) -> None:
        self._standing_is_for = None

    def start_work(self) -> None:
        """Review a game that is won or over, and read how it compares with the others."""
        game = self._session.game
        has_ended = self.is_winning or game.board.is_stuck
        uses_coach = self._session.step is not GuardSetting.OFF or self.standing.has_used_coach
        wanted = game.state if has_ended and uses_coach else None
        if wanted is not self._reviewed:
            cancel(self._review_task)
            self._reviewed = wanted
            self._review_task = summary_task(self._session) if wanted else None
            if self._review_task:
                self._screen.app.start(self._review_task, self._review_changed)
        if self._standing_is_for != (self._session.games_opened, has_ended):
            self._standing_is_for = self._session.games_opened, has_ended
            self._read_standing(game)

    def _show_card(self) -> None:
        self._card_is_due = True
        self._changed()

    def _review_changed(self) -> None:
        if not self.is_reviewing:
            self.forget_standing()  # The review may have added drills.
            self._changed()

    def _read_standing(self, game: Game) -> None:
        """Reading waits for the saver, so it is done in the background."""

        def read(progress: Progress) -> Standing:
            return self._session.history.standing(game)

        def keep(standing: Standing) -> None:
            self._standing = standing
            self.start_work()  # Only now is it known whether the player uses the coach.
            self._standing_read()

        cancel(self._standing_task)
        self._standing_task = Task(read, on_answer=keep)
        self._screen.app.start(self._standing_task)

    def stop(self) -> None:
        cancel(self._review_task)
        cancel(self._standing_task)
