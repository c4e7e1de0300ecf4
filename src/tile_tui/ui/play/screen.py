"""The game screen's keys. `view.py` shows what they lead to."""

import string

from textual.binding import Binding

from tile_tui.engine import Direction
from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.engine.state import State
from tile_tui.game.game import Kind
from tile_tui.game.wording import result_line
from tile_tui.ui.play.view import GameView
from tile_tui.ui.play.widgets import UndoStack
from tile_tui.ui.widgets.keybar import Prompt
from tile_tui.ui.widgets.keymap import bindings, named

_EASILY_PRESSED = ("analyse", "autoplay")
_GATES_HELP = """

[b $accent]Gates[/]
The first tile to enter a gate uses it up.
[b $success]x2[/]  doubles that tile.
[b $warning]/2[/]  halves it.
[b $error]1[/]   is what is left of a halved 2: the forbidden tile. It joins only another 1. \
[b]x2[/] makes it a 2, and [b]/2[/] removes it."""


class GameScreen(GameView):
    NAME = "The game"
    # Here the arrows and Esc are the player's to rebind.
    BINDINGS = bindings(
        *(named(way, f"slide('{way}')") for way in ("left", "down", "up", "right")),
        *("undo", "redo", "restart", "hint", "guard", "follow", "review", "train", "analyse"),
        *("autoplay", "faster", "slower", "modes", "scores", "settings", "copy"),
        *("help", "quit", named("back", meaning="")),
        # A keymap that uses one of the keys below takes it away from them.
        Binding("enter", "play_again", priority=True),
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

    _help_asked: tuple[str, State] | None = None

    def help_text(self) -> str:
        return self.HELP + (_GATES_HELP if self.session.game.mode.has_gates else "")

    def run_command(self, action: str) -> None:
        self._help_asked = action, self.session.game.state  # A command is never a stray press.
        super().run_command(action)

    def on_undo_stack_chosen(self, event: UndoStack.Chosen) -> None:
        self.coaching.stop()
        self.session.go_to(event.turn)

    def swiped(self, direction: Direction) -> None:
        self.action_slide(direction.value)

    def clicked(self, cell: int, button: int) -> None:
        self.placing.place(cell, 4 if button == 3 else 2)

    def action_digit(self, digit: str) -> None:
        self.placing.type(digit)

    def action_gate(self, gate: int) -> None:
        self.placing.add_gate(gate)

    def action_slide(self, direction: str) -> None:
        # Nobody means to move a board that is not in view.
        if not (self.stop_playback() or self.placing.waiting) and self.board.display:
            self.coaching.stop()
            self.guarding.try_move(Direction(direction))

    def action_guard(self) -> None:
        self.app.open.steps()

    def action_undo(self) -> None:
        self.coaching.stop()
        if self.placing.cancel() or self.session.undo():
            return
        if not self.session.settings.undo_levels:
            self.reply(Prompt("Undo is off.", (self.shortcut("settings"),), "warning"))
        elif not self.session.game.board.is_stuck:
            self.reply(Prompt("No move to undo.", tone="warning"))

    def action_redo(self) -> None:
        self.coaching.stop()
        self.session.redo()

    def action_restart(self) -> None:
        question = {
            Kind.REGULAR: "Restart with a new game?",
            Kind.DAILY: "Restart this daily game?",
        }.get(self.session.game.kind, "Restart from where this practice began?")
        detail = "Your high score is kept, and so is this game."
        self.app.open.confirm(question, detail, self.session.restart)

    def action_play_again(self) -> None:
        if self.news.has_won and self.session.step_after_win is not self.session.step:
            self.session.change_setting("guard", self.session.step_after_win)
        if self.news.has_won or self.session.game.board.is_stuck:
            self.coaching.stop()
            self.session.restart()

    def action_back(self) -> None:
        if self.news.has_won:
            self.news.has_won = False
            self.changed()
            return
        if self.stop_playback() or self.placing.cancel() or self.guarding.dismiss_preview():
            return
        self.coaching.stop()
        left = self.session.depth >= self.depth and self.session.leave_practice()
        if self.session.depth < self.depth:
            super().action_back()
        elif not (left or self.session.game.kind.ranks):
            self.reply(Prompt("You have no other game.", (self.shortcut("modes", "starts one"),)))

    def action_hint(self) -> None:
        if not self.placing.waiting and self._may_help("hint"):
            self.guarding.dismiss_preview()
            self.coaching.ask_hint()

    def action_follow(self) -> None:
        self.play_out(self.coaching.hint or self.guarding.stop)

    def action_switch_style(self) -> None:
        self.coaching.switch_style()

    def action_autoplay(self) -> None:
        if self._may_help("autoplay"):
            self.coaching.toggle_autoplay()

    def action_faster(self) -> None:
        self.coaching.change_speed(1)

    def action_slower(self) -> None:
        self.coaching.change_speed(-1)

    def action_copy(self) -> None:
        game = self.session.game
        self.app.copy(result_line(game) if game.board.is_stuck else str(game.board))

    def action_review(self) -> None:
        game = self.session.game
        if not (game.state.turns or game.taken_back):
            self.reply(Prompt("No move to review yet.", tone="warning"))
        elif self._may_help("review"):
            self.app.open.review(game)

    def action_analyse(self) -> None:
        game = self.session.game
        if self._may_help("analyse"):
            self.session.count_help(game)
            self.app.open.analysis(game.board, game.mode)

    def action_train(self) -> None:
        review = self.results.review
        if self.session.game.board.is_stuck and review and review.tip:
            self.app.open.lesson(review.tip.lesson)
        else:
            self.app.open.training()

    def action_modes(self) -> None:
        self.app.open.modes()

    def action_settings(self) -> None:
        self.app.open.settings()

    def action_scores(self) -> None:
        self.app.open.records()

    def _may_help(self, action: str) -> bool:
        """The keys for help lie beside the move keys, so a stray press must not count as help."""
        game, asked_before = self.session.game, self._help_asked
        self._help_asked = action, game.state
        if asked_before == self._help_asked or not (warning := self._cost_of_help(action)):
            return True
        self.reply(Prompt(warning, (self.shortcut(action, "again for help"),), "warning"))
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
