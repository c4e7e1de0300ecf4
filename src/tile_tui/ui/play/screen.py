"""The game screen's keys and events. `view.py` shows what they lead to."""

import string

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.timer import Timer

from tile_tui.coach.lessons import Lesson
from tile_tui.engine import Direction
from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.engine.state import State
from tile_tui.game.result import result_text
from tile_tui.session.news import NO_SECOND_CHANCE, went_back_line
from tile_tui.ui.play.activity import Activity, Phase
from tile_tui.ui.play.view import GameView
from tile_tui.ui.play.widgets import UndoStack
from tile_tui.ui.widgets.keybar import Prompt
from tile_tui.ui.widgets.keymap import bindings, rebindable

_BLOCKED_SECONDS, _CLOCK_TICK_SECONDS = 0.25, 0.1
_EASILY_PRESSED = ("analyse", "autoplay")
_EXPONENTS_HELP = """

[b $accent]The numbers[/]
1 and 1 make 2, and 2 and 2 make 3: each join adds one. A tile shows how often it has doubled, \
so 10 is worth 1024 points."""
_GATES_HELP = """

[b $accent]Gates[/]
Steer your largest tile through x2 gates: the best tile ranks here. The first tile to enter a \
gate uses it up.
[b $success]x2[/]  doubles that tile.
[b $warning]/2[/]  halves it.
[b $error]1[/]   is what is left of a halved 2: the forbidden tile. It joins only another 1. \
[b]x2[/] makes it a 2, and [b]/2[/] removes it."""


class GameScreen(GameView):
    NAME = "The game"
    # Here the arrows and Esc are the player's to rebind.
    BINDINGS = bindings(
        *(rebindable(way, f"slide('{way}')") for way in ("left", "down", "up", "right")),
        *("undo", "redo", "restart", "hint", "guard", "follow", "review", "train", "analyse"),
        *("second_chance", "daily"),
        *("autoplay", rebindable("faster", meaning=""), rebindable("slower", meaning="")),
        *("modes", "scores", "settings", "copy"),
        *("help", "quit", rebindable("back", meaning="")),
        # A keymap that uses one of the keys below takes it away from them.
        Binding("enter", "enter", priority=True),
        Binding("tab", "switch_style", priority=True),
        # These place the new tiles and gates of a tracked game.
        *(Binding(digit, f"digit('{digit}')", priority=True) for digit in string.digits),
        Binding("x,asterisk", f"gate({DOUBLER})", priority=True),
        Binding("slash", f"gate({HALVER})", priority=True),
        menu=False,
    )
    HELP = """\
[b $accent]Rules[/]
Slide, by key or by a drag of the mouse. Two equal tiles that meet join, and score their sum. \
Then a new tile appears, marked [b]❯[/]. Make the goal tile to win, \
and play on until no move is left.

[b $accent]Also[/]
Every move is saved. [b]Ctrl+C[/] always quits. \
[b]Ctrl+P[/] finds any screen, mode or theme. [b]Ctrl+L[/] redraws, and [b]Esc[/] goes back."""

    def __init__(self, depth: int = 0, *, demonstrates: bool = False) -> None:
        super().__init__(depth)
        self.activity = Activity(self, self._play, self.changed, greets=not depth)
        self._help_asked: tuple[str, State] | None = None
        self._ticker: Timer | None = None
        self._is_due = self._was_covered = False
        if demonstrates:
            self.call_after_refresh(self.activity.coaching.demonstrate)

    def compose(self) -> ComposeResult:
        # Keys that were typed ahead can be played before the screen is mounted.
        self.session.listeners.append(self.changed)
        return super().compose()

    def on_mount(self) -> None:
        self.call_after_refresh(self.activity.start_work)

    def on_unmount(self) -> None:
        self.session.listeners.remove(self.changed)
        self.activity.outcome.stop()
        self.activity.coaching.stop()

    def on_screen_suspend(self) -> None:
        # In a burst of keys, the screen can be back in front before this message arrives.
        if not self.is_active:
            self.activity.coaching.stop()
        self._was_covered = True

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # At launch every widget has only just been styled.
        event.refresh_styles = event.refresh_styles and self._was_covered
        if self._was_covered or self.session.game.by_hand:
            self.activity.outcome.forget_standing()  # Another screen may have deleted a game.
            self.changed()

    def changed(self) -> None:
        """Show the game again after the present key, or after the last of a burst."""
        self.activity.note_change()
        if not self._is_due and self.is_current:
            self._is_due = True
            when = self.app.call_later if self.app.message_queue_size else self.app.call_next
            when(self._catch_up)

    def help_text(self) -> str:
        exponents = _EXPONENTS_HELP if self.session.symbols == "exponent" else ""
        return self.HELP + exponents + (_GATES_HELP if self.session.game.mode.has_gates else "")

    def run_command(self, action: str) -> None:
        self._help_asked = action, self.session.game.state  # A command is never a stray press.
        super().run_command(action)

    def on_undo_stack_chosen(self, event: UndoStack.Chosen) -> None:
        self.activity.coaching.stop()
        self.session.go_to(event.turn)

    def swiped(self, direction: Direction) -> None:
        self.action_slide(direction.value)

    def clicked(self, cell: int, button: int) -> None:
        self.activity.placing.place(cell, 4 if button == 3 else 2)

    def action_digit(self, digit: str) -> None:
        self.activity.placing.type(digit)

    def action_gate(self, gate: int) -> None:
        self.activity.placing.add_gate(gate)

    def action_slide(self, direction: str) -> None:
        # Nobody means to move a board that is not in view.
        if not self.stop_playback() and self.activity.phase.takes_moves and self.board.display:
            self.activity.coaching.stop()
            self.activity.guarding.try_move(Direction(direction))

    def action_guard(self) -> None:
        self.app.open.steps()

    def action_undo(self) -> None:
        self.activity.coaching.stop()
        if self.activity.placing.cancel() or self.session.undo():
            return
        if not self.session.settings.undo_levels:
            self.activity.answer(Prompt("Undo is off.", (self.shortcut("settings"),), "warning"))
        elif not self.session.game.board.is_stuck:
            self.activity.answer(Prompt("No move to undo.", tone="warning"))

    def action_redo(self) -> None:
        self.activity.coaching.stop()
        self.session.redo()

    def action_restart(self) -> None:
        if self.activity.phase is Phase.WON:
            if (step := self.activity.outcome.next_step) is not self.session.step:
                self.session.change_setting("guard", step)
            self.session.open_next_game()
            return
        game, question = self.session.game, "Restart with a new game?"
        if game.kind.is_practice:
            question = "Restart from where this practice began?"
        elif game.day:
            question = "Restart this daily game?"
        detail = "Your high score is kept, and so is this game."
        self.app.open.confirm(question, detail, self.session.restart)

    def action_second_chance(self) -> None:
        lost = self.session.game
        if self.session.take_second_chance():
            self.activity.answer(Prompt(went_back_line(lost, self.session.game), tone="success"))
        else:
            self.activity.answer(Prompt(NO_SECOND_CHANCE, tone="muted"))

    def action_daily(self) -> None:
        game = self.session.game
        if self.activity.phase in (Phase.OVER, Phase.WON) and not self.depth:
            self.activity.coaching.stop()
            self.session.open_current(game.mode, game.board.size, daily=True)
        else:  # A stray key must not take a running game off the board.
            self.activity.answer(
                Prompt("The daily game is with the modes.", (self.shortcut("modes"),), "muted")
            )

    def action_enter(self) -> None:
        if self.activity.phase is Phase.WON:
            self.activity.outcome.play_on()
        elif self.activity.phase is Phase.OVER:
            self.activity.coaching.stop()
            self.session.open_next_game()

    def action_back(self) -> None:
        if self.activity.outcome.is_winning:
            self.activity.outcome.play_on()
            return
        if (
            self.stop_playback()
            or self.activity.placing.cancel()
            or self.activity.guarding.dismiss_preview()
        ):
            return
        self.activity.coaching.stop()
        left = self.session.depth >= self.depth and self.session.leave_practice()
        if self.session.depth < self.depth:
            super().action_back()
        elif not left and self.session.game.kind.is_practice:
            self.activity.answer(
                Prompt("You have no other game.", (self.shortcut("modes", "starts one"),))
            )

    def action_hint(self) -> None:
        if self.activity.phase is not Phase.PLACING and self._may_help("hint"):
            self.activity.outcome.play_on()
            self.activity.guarding.dismiss_preview()
            self.activity.coaching.ask_hint()

    def action_follow(self) -> None:
        self.play_out(self.activity.coaching.hint or self.activity.guarding.stop)

    def action_switch_style(self) -> None:
        self.activity.coaching.switch_style()

    def action_autoplay(self) -> None:
        if self._may_help("autoplay"):
            self.activity.outcome.play_on()
            self.activity.coaching.toggle_autoplay()

    def action_faster(self) -> None:
        self.activity.coaching.change_speed(1)

    def action_slower(self) -> None:
        self.activity.coaching.change_speed(-1)

    def action_copy(self) -> None:
        game = self.session.game
        self.app.copy(
            result_text(game, self.session.symbols) if game.board.is_stuck else str(game.board)
        )

    def action_review(self) -> None:
        game = self.session.game
        if not (game.state.turns or game.taken_back):
            self.activity.answer(Prompt("No move to review yet.", tone="warning"))
        elif self._may_help("review"):
            self.app.open.review(game)

    def action_analyse(self) -> None:
        game = self.session.game
        if self._may_help("analyse"):
            self.session.count_help(game)
            self.app.open.analysis(game.board, game.mode)

    def action_train(self) -> None:
        review, standing = self.activity.outcome.review, self.activity.outcome.standing
        if self.activity.phase is Phase.OVER and standing.drills_due:
            self.app.open.drills()
        elif self.activity.phase is Phase.OVER and review and review.tip:
            self.app.open.lesson(review.tip.lesson)
        elif standing.offers_gates_lesson(self.session.game):
            self.app.open.lesson(Lesson.GATES)
        else:
            self.app.open.training()

    def action_modes(self) -> None:
        self.app.open.modes()

    def action_settings(self) -> None:
        self.app.open.settings()

    def action_scores(self) -> None:
        self.app.open.records()

    def _catch_up(self) -> None:
        if self.is_mounted:
            self.activity.start_work()
        self._is_due = False
        self.show()
        if self._ticker is None:
            self._wait_for_tick()

    def _wait_for_tick(self) -> None:
        is_timed = self.session.settings.clock and self.session.stopwatch.running
        self._ticker = self.set_timer(_CLOCK_TICK_SECONDS, self._tick) if is_timed else None

    def _tick(self) -> None:
        self.draw_clock()
        self._wait_for_tick()

    def _play(self, way: Direction) -> None:
        if way not in self.session.game.board.legal_moves:
            self._show_blocked(way)
        elif self.session.game.by_hand:
            self.activity.placing.slide(way)
        else:
            self.session.slide(way)

    def _show_blocked(self, way: Direction | None = None) -> None:
        """Mark the wall, for a moment, that a move could slide nothing to."""
        self.activity.blocked = way
        self.board.marks = self.marks()
        if way:
            self.set_timer(_BLOCKED_SECONDS, self._show_blocked)

    def _may_help(self, action: str) -> bool:
        """The keys for help lie beside the move keys, so a stray press must not count as help."""
        game, asked_before = self.session.game, self._help_asked
        self._help_asked = action, game.state
        if asked_before == self._help_asked or not (warning := self._cost_of_help(action)):
            self.activity.drop_reply()
            return True
        self.activity.answer(Prompt(warning, (self.shortcut(action, "again for help"),), "warning"))
        return False

    def _cost_of_help(self, action: str) -> str:
        """What the game would lose, if that is worth a second press."""
        game = self.session.game
        if not game.kind.ranks or game.board.is_stuck:
            return ""
        if self.session.settings.clock and game.clean:
            return "With help, this run sets no record."
        is_at_stake = game.help.is_alone and not game.untouched
        return "So far you play alone." if is_at_stake and action in _EASILY_PRESSED else ""
