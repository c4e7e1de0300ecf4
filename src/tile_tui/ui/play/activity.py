"""What is going on at the game screen. Handlers change this, and drawing only reads it."""

from collections.abc import Callable
from enum import Enum, auto

from tile_tui.engine import Direction
from tile_tui.engine.state import State
from tile_tui.session.history import Suggestion
from tile_tui.session.news import News
from tile_tui.session.placing import Placing
from tile_tui.session.task import Task
from tile_tui.ui.board.guarding import Guarding
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.play.coaching import Coaching
from tile_tui.ui.play.outcome import Outcome
from tile_tui.ui.widgets.keybar import Prompt

_RATING_DELAY_SECONDS = 0.015


class Phase(Enum):
    PLAYING = auto()
    STOPPED = auto()
    HINTED = auto()
    """A hint is shown, or is on its way. It can be the hint for a stop."""
    AUTOPLAY = auto()
    PLACING = auto()
    """A tracked game is waiting for the cell of its new tile or gate."""
    WINNING = auto()
    """The winning join is lit, and its card is still to come."""
    WON = auto()
    OVER = auto()

    @property
    def takes_moves(self) -> bool:
        return self not in (Phase.PLACING, Phase.WINNING, Phase.WON)


class Activity:
    def __init__(
        self,
        page: BoardPage,
        play: Callable[[Direction], object],
        changed: Callable[[], object],
        *,
        greets: bool,
    ) -> None:
        """With `greets`, the player is told what is waiting for them, until their first move."""
        self._page, self._session, self._changed = page, page.session, changed
        session = page.session
        self.coaching, self.placing = Coaching(page, changed), Placing(session)
        self.guarding = Guarding(page, session.guard_question, play, session.keep_stop)
        self.news, self.outcome = News(session), Outcome(page, changed, self._standing_read)
        self.blocked: Direction | None = None
        """A move that has just slid nothing."""
        self._reply: tuple[State, Prompt] | None = None
        self._greets_on = session.game.state if greets else None

    @property
    def phase(self) -> Phase:
        if self.outcome.is_winning:
            return Phase.WON if self.outcome.shows_card else Phase.WINNING
        if self.placing.waiting:
            return Phase.PLACING
        if self._session.game.board.is_stuck:
            return Phase.OVER
        if self.coaching.playing:
            return Phase.AUTOPLAY
        if self.coaching.is_hinting:
            return Phase.HINTED
        return Phase.STOPPED if self.guarding.stop else Phase.PLAYING

    @property
    def reply(self) -> Prompt | None:
        """The answer to a key. It stays until the position changes."""
        is_current = self._reply and self._reply[0] is self._session.game.state
        return self._reply[1] if self._reply and is_current else None

    def answer(self, prompt: Prompt) -> None:
        self._reply = self._session.game.state, prompt
        self._changed()

    def drop_reply(self) -> None:
        self._reply = None

    def note_change(self) -> None:
        """Call this after every change to the game, even within a burst of keys."""
        self.news.look(self.outcome.standing)
        self.outcome.note_move(is_players=self._page.is_active and not self.coaching.playing)
        if self._reply and (self.reply is None or self.phase in (Phase.STOPPED, Phase.HINTED)):
            self.drop_reply()

    def start_work(self) -> None:
        """Start what the present position needs. Of a burst of keys, only the last comes here."""
        if self._session.game.by_hand and self._page.is_active:
            self.coaching.keep_hinting(is_wanted=not self.placing.waiting)
        self.outcome.start_work()
        if self._session.guard_question():
            # The rating's thread would compete with the first frame of the slide.
            self._page.set_timer(_RATING_DELAY_SECONDS, self.guarding.prepare)

    def _standing_read(self) -> None:
        # It arrives at any time, so it must not replace the answer to a key in the banner.
        self._page.draw_panel()
        standing = self.outcome.standing
        if self.outcome.is_winning or standing.offers_gates_lesson(self._session.game):
            self._changed()
        session, opened_on = self._session, self._greets_on
        self._greets_on = None
        if session.game.state is opened_on and session.game.kind.ranks:
            steps, step = self.outcome.standing.steps, session.step

            def greet(waiting: list[Suggestion]) -> None:
                is_idle = self.phase is Phase.PLAYING and not (self.reply or self._page.playback)
                if waiting and is_idle and session.game.state is opened_on:
                    way = self._page.shortcut(waiting[0].action)
                    self.answer(Prompt(waiting[0].words, (way,), "muted"))

            task = Task(lambda progress: session.history.suggestions(steps, step), on_answer=greet)
            self._page.app.start(task)
