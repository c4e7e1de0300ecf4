"""What the game screen shows. It follows the session, and its panel is bound to its reactives."""

import asyncio
from contextlib import suppress

from textual import events
from textual.app import ComposeResult
from textual.reactive import var
from textual.timer import Timer

from tile_tui.coach.habits import chain_of, habits_apply
from tile_tui.coach.settings import GuardSetting
from tile_tui.engine import Direction
from tile_tui.engine.state import State
from tile_tui.game.game import Step
from tile_tui.game.wording import fitted
from tile_tui.session.history import Standing
from tile_tui.session.news import News
from tile_tui.session.placing import Placing
from tile_tui.storage.files import StorageError
from tile_tui.ui.board.guarding import Guarding
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.board.stage import Group
from tile_tui.ui.play import prompts
from tile_tui.ui.play.coaching import Coaching
from tile_tui.ui.play.panel import heading_of, splits_card, summary_line
from tile_tui.ui.play.outcome import Results
from tile_tui.ui.play.widgets import Score, UndoStack
from tile_tui.ui.widgets.advice import stop_card
from tile_tui.ui.widgets.card import Card, CardText, Heading, HeadingText
from tile_tui.ui.widgets.keybar import Prompt

_BLOCKED_SECONDS, _CLOCK_TICK_SECONDS = 0.25, 0.1
_ROOM_FOR_TWO_CARDS = 44


class GameView(BoardPage):
    heading = var(HeadingText())
    score, best, turns, levels = var(0), var(0), var(0), var(0)
    gained, best_label = var(""), var("")
    symbols = var("numeric")
    steps = var[tuple[Step, ...]](())
    coach_card = var[CardText | None](None)
    side_card = var[CardText | None](None)
    standing = var(Standing(), init=False)

    def __init__(self, depth: int = 0, *, demonstrates: bool = False) -> None:
        """A `depth` above 0 is for practice opened from another screen, which Esc leads back to."""
        session = self.session
        score = Score("Score", blocks=self.app.abilities.unicode)
        self._figures = Group(score, Score("Best"), Score("Turns"), id="figures")
        self._undo_stack, self._cards = UndoStack(), (Card(id="hint"), Card(id="card"))
        panel = [Heading(), self._figures, *self._cards, self._undo_stack]
        super().__init__(session.game.state, session.symbols, panel)
        self.depth, self.own_keys, self.needs_panel = depth, frozenset(), False
        self.coaching, self.placing = Coaching(self, self.changed), Placing(session)
        self.guarding = Guarding(self, session.guard_question, self.play, session.keep_stop)
        self.news, self.results = News(session), Results(self, self.changed)
        self._opened_on = None if depth else session.game.state
        self._reply: tuple[State, Prompt] | None = None
        self._blocked: Direction | None = None
        self._ticker: Timer | None = None
        self._read_for: object = None
        self._is_due = self._was_covered = False
        if demonstrates:
            self.call_after_refresh(self.coaching.demonstrate)

    def compose(self) -> ComposeResult:
        # Keys that were typed ahead can be played before the screen is mounted.
        self.session.listeners.append(self.changed)
        return super().compose()

    def on_mount(self) -> None:
        self.query_one(Heading).data_bind(text=GameView.heading)
        self.query_one("#score").data_bind(note=GameView.gained, value=GameView.score)
        self.query_one("#best").data_bind(note=GameView.best_label, value=GameView.best)
        self.query_one("#turns").data_bind(value=GameView.turns)
        self.query_one("#hint").data_bind(text=GameView.coach_card)
        self.query_one("#card").data_bind(text=GameView.side_card)
        self._undo_stack.data_bind(
            GameView.steps, GameView.symbols, GameView.levels, turn=GameView.turns
        )

    def on_unmount(self) -> None:
        self.session.listeners.remove(self.changed)

    def on_screen_suspend(self) -> None:
        # In a burst of keys, the screen can be back in front before this message arrives.
        if not self.is_active:
            self.coaching.stop()
        self._was_covered = True

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # At launch every widget has only just been styled.
        event.refresh_styles = event.refresh_styles and self._was_covered
        if self._was_covered or self.session.game.by_hand:
            self._read_for = None  # Another screen may have deleted a game.
            self.changed()

    def watch_standing(self) -> None:
        # It arrives at any time, so it must not replace the answer to a key in the banner.
        if self.is_mounted:
            self.draw_panel()

    def play(self, way: Direction) -> None:
        if way not in self.session.game.board.legal_moves:
            self.show_blocked(way)
        elif self.session.game.by_hand:
            self.placing.slide(way)
        else:
            self.session.slide(way)

    def changed(self) -> None:
        """Show the game again after the present key, or after the last of a burst."""
        self.news.look(self.standing)
        if not self._is_due and self.is_current:
            self._is_due = True
            when = self.app.call_later if self.app.message_queue_size else self.app.call_next
            when(self.show)

    def reply(self, prompt: Prompt) -> None:
        """Answer a key, until the position changes."""
        self._reply = self.session.game.state, prompt
        self.changed()

    def show_blocked(self, way: Direction | None = None) -> None:
        """Mark the wall, for a moment, that a move could slide nothing to."""
        self._blocked = way
        self.board.marks = self._marks()
        if way:
            self.set_timer(_BLOCKED_SECONDS, self.show_blocked)

    def show(self) -> None:
        session, game, coaching = self.session, self.session.game, self.coaching
        self.board.symbols = session.symbols
        self.news.look(self.standing)
        if self.guarding.stop or coaching.hint:
            self.news.make_way()
        is_new = self.placing.state != self.board.state
        if game.by_hand and self.is_mounted and self.is_active:
            coaching.keep_hinting(is_wanted=not self.placing.waiting)
        self._is_due, turn = False, session.last_turn
        slides = is_new and turn and turn.after is game.state and not game.by_hand
        is_fast = coaching.playing and not coaching.speed.animated
        lacks_panel = self.needs_panel or not self.stage.panel.display
        self.needs_panel = lacks_panel and self.guarding.stop is not None
        if self.needs_panel:
            self.arrange_stage()  # The place of the preview depends on it.
        self.put(
            self.guarding.shown(self.placing.state)[0],
            turn.before if turn and slides and not is_fast else None,
            self._marks(),
        )
        if self.is_mounted:
            self.results.follow(has_just_won=self.news.has_won)
        self.announce(self._prompt())
        self.footer.prompt = prompts.footer(self)
        if session.settings.guard != GuardSetting.OFF:
            self.call_after_refresh(self.guarding.prepare)

    def draw_panel(self) -> None:
        session, game, turn = self.session, self.session.game, self.session.last_turn
        self.symbols, self.best, self.steps = session.symbols, session.best, game.steps
        self.score, self.turns = game.state.score, game.state.turns
        self.levels = session.settings.undo_levels
        gained = turn.after.score - turn.before.score if turn and turn.after is game.state else 0
        self.gained, self.best_label = f"+{fitted(gained, 7)}" if gained else "", session.best_label
        self.heading = heading_of(game, self.symbols, session.settings.guard)
        stop, card = self.guarding.stop, self.coaching.card
        if stop and not card:
            card = stop_card(stop, self.symbols)
        self.guarding.draw_preview(has_room=not self.coaching.hint or self.stage.is_roomy)
        is_tall = self.window.height >= _ROOM_FOR_TWO_CARDS
        self.coach_card, self.side_card = card, self._side_card() if is_tall or not card else None
        self._undo_stack.display = not (self.side_card or stop) and (is_tall or not card)
        has_long_card = self.coaching.hint or stop
        self._figures.display = not has_long_card or self.stage.is_roomy
        why = self.coaching.why or (stop and stop.why.without_answer)
        line = summary_line(game, self.best, self.heading, self.window.width)
        self.stage.summary.text = self.named(why.sentence) if why and why.sentence else line
        standing, overlay = self._own_standing, self.stage.overlay
        self.board.set_class(game.board.is_stuck, "over")
        self.board.set_class(self.news.has_won and overlay.visible, "won")
        overlay.text = self.results.win_card(standing) if self.news.has_won else None
        overlay.set_class(self.results.is_first_win_alone(standing), "first")
        if self._read_for != (game.family, game.board.is_stuck):
            self._read_for = game.family, game.board.is_stuck
            self.call_after_refresh(self.run_worker, self._read_standing, exclusive=True)

    @property
    def _own_standing(self) -> Standing:
        return self.standing if self.standing.family == self.session.game.family else Standing()

    def _side_card(self) -> CardText | None:
        session, game = self.session, self.session.game
        standing = self._own_standing
        if game.board.is_stuck:
            return self.results.ending_card(standing)
        if not session.settings.clock or (clock := session.clock) is None:
            return None
        running = session.stopwatch.running
        if running and self._ticker is None:
            self._ticker = self.set_timer(_CLOCK_TICK_SECONDS, self._tick)
        return splits_card(game, self.symbols, standing.best_times, clock, running=running)

    def _tick(self) -> None:
        self._ticker = None
        if self.side_card:
            self.side_card = self._side_card()

    async def _read_standing(self) -> None:
        """Reading waits for the saver, so a thread does it. Closing the screen cancels this."""
        history, game = self.session.history, self.session.game
        with suppress(StorageError):
            self.standing = await asyncio.to_thread(history.standing, game)
            self.results.follow(has_just_won=self.news.has_won)
            if game.state is self._opened_on and game.kind.ranks:
                self._opened_on = None
                steps = await asyncio.to_thread(
                    history.next_steps, self.standing.steps, self.session.step
                )
                if steps and not (self._reply or game.board.is_stuck or self.playback):
                    way = self.shortcut(steps[0].action)
                    self._reply = game.state, Prompt(steps[0].words, (way,), "muted")
                    self.changed()

    def _marks(self) -> Marks:
        hint, game = self.coaching.marks, self.session.game
        _, marks = self.guarding.shown(game.state)
        if self.guarding.covers_board or (self.news.has_won and self.stage.overlay.visible):
            return marks
        if hint.best:
            marks = marks._replace(best=hint.best, best_label=hint.best_label, cells=hint.cells)
        elif self.news.new_tile in game.board.cells and not marks.played:
            marks = marks._replace(cells=(game.board.cells.index(self.news.new_tile),))
        if self.session.settings.guard == GuardSetting.HABITS and habits_apply(
            game.board, game.mode
        ):
            marks = marks._replace(path=chain_of(self.placing.state.board.cells))
        return marks._replace(notes=tuple(self.placing.keys.items()), blocked=self._blocked)

    def _prompt(self) -> Prompt:
        game, stop = self.session.game, self.guarding.stop
        if self._reply and self._reply[0] is game.state and not (stop or self.coaching.is_busy):
            return self._reply[1]
        self._reply = None
        if stop and not self.coaching.is_busy:
            return self.guarding.prompt(stop)
        if self.news.has_won:
            return prompts.won(self, self.results.next_game)
        if game.by_hand:
            return prompts.tracking(self, self.placing, self.depth)
        if game.board.is_stuck:
            return prompts.game_over(self, self.depth)
        if self.coaching.is_busy:
            return prompts.coaching(self, self.coaching, self.depth)
        if self.news.text:
            return Prompt(self.named(self.news.text), tone=self.news.tone)
        if self.session.first_run and game.untouched and self.session.step is GuardSetting.OFF:
            return prompts.welcome(self)
        return prompts.corner_alert(self) or prompts.practice(self, self.depth)
