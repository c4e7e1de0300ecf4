"""The game screen."""

import string
import time
from functools import partial

from textual import events
from textual.binding import Binding
from textual.content import Content

from tile_tui.coach.answers import GuardSetting, Lesson
from tile_tui.coach.guard import Stop
from tile_tui.coach.habits import chain_of, habits_apply, holds_corner
from tile_tui.coach.wording import tile
from tile_tui.engine import Direction
from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.engine.state import State
from tile_tui.game.game import Kind
from tile_tui.game.wording import duration, labels, result_line
from tile_tui.session.placing import Placing
from tile_tui.session.session import Turn
from tile_tui.training.statistics import lesson_for_stops
from tile_tui.ui.board.guarding import Guarding
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.play.coaching import Coaching, Tips
from tile_tui.ui.play.panel import Panel, SideCard, summary_line
from tile_tui.ui.widgets.advice import reason_lines
from tile_tui.ui.widgets.caption import muted, stacked
from tile_tui.ui.widgets.keybar import Prompt, Shortcut, Speed
from tile_tui.ui.widgets.keymap import bindings, named
from tile_tui.ui.widgets.screens import NARROW

# A message stays for this long even if moves are made, or a quick player would never see it.
_MESSAGE_SECONDS = 3
_ROOM_FOR_TWO_CARDS = 44
_WORTH_A_CORNER = 32
# In order of importance. The footer shows as many as fit, and always the last two.
_FOOTER = ("undo", "restart", "hint", "modes", "settings", "guard", "analyse", "autoplay")
_ON_THE_NEXT_CARD = ("review", "train", "scores")
_WELCOME = Prompt("Slide with the arrows. Equal tiles join.")


class GameScreen(BoardPage):
    NAME = "The game"
    NEEDS_PANEL = False
    # Here the arrows and Esc are the player's to rebind.
    BINDINGS = bindings(
        *(named(way, f"slide('{way}')") for way in ("left", "down", "up", "right")),
        *("undo", "redo", "restart", "hint", "guard", "follow", "review", "train", "analyse"),
        "autoplay",
        *("faster", "slower", "modes", "scores", "settings", "copy", "help", "quit", "back"),
        # A keymap that uses Enter or Tab takes it away from these.
        Binding("enter", "play_again", priority=True),
        Binding("tab", "switch_style", priority=True),
        # These place the new tiles and gates of a followed game.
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

[b $accent]Gates, in Doom and Endgame[/]
The first tile to enter a gate uses it up.
[b $success]x2[/]  doubles that tile.
[b $warning]/2[/]  halves it.
[b $error]1[/]   is what is left of a halved 2: the forbidden tile. It joins only another 1. \
[b]x2[/] makes it a 2, and [b]/2[/] removes it.

[b $accent]Also[/]
Every move is saved. [b]Ctrl+C[/] always quits. [b]Ctrl+L[/] redraws the screen."""

    def __init__(self, depth: int = 0, *, demonstrates: bool = False) -> None:
        """A `depth` above 0 is for practice opened from another screen, which Esc leads back to."""
        session = self.session
        self._panel = Panel(blocks=self.app.abilities.unicode)
        super().__init__(session.game.state, session.symbols, self._panel.widgets)
        self.coaching = Coaching(self, self.show)
        self._placing = Placing(session)
        self._guarding = Guarding(self, session.guard_question, self._play, self._stopped)
        self.own_keys = frozenset()
        self._depth = depth
        self._tips = Tips()
        self._message = _WELCOME if session.first_run else None
        self._message_until = 0.0
        self._celebrated: tuple[int, int] | None = None
        self._gained = 0
        self._help_asked: tuple[str, State] | None = None
        self._was_covered = False
        self._undrawn_turn: Turn | None = None
        self._side_card = SideCard(self, self._panel.card)
        session.first_run = False
        if demonstrates:
            self.coaching.by_habits, self.coaching.speed = True, Speed(1)
            self.call_after_refresh(self.coaching.toggle_autoplay)

    def on_screen_suspend(self) -> None:
        self.coaching.stop()
        self._was_covered = True

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # At launch every widget has only just been styled.
        event.refresh_styles = event.refresh_styles and self._was_covered
        if self._was_covered:
            self._side_card.forget()
            self.show()
        if self.session.game.by_hand:
            self._show_followed()

    def show(self, turn: Turn | None = None) -> None:
        """`turn` is the move just made, if any."""
        session, game = self.session, self.session.game
        self._undrawn_turn = None
        if game.state is not self.board.state:
            self._gained = turn.after.score - turn.before.score if turn else 0
            if turn is None or time.perf_counter() > self._message_until:
                self._message = self._celebrated = None
        self.board.symbols = session.symbols
        fast = self.coaching.playing and not self.coaching.speed.animated
        if turn and turn.new_best_tile and game.goal and turn.new_best_tile >= game.goal:
            self._celebrated = turn.new_best_tile, game.state.turns
            won = "You win! " if turn.won else ""
            made = labels(turn.new_best_tile, session.symbols)[0]
            self._tell(Prompt(f"★ {won}You made {made}. Play on.", tone="success"))
        elif not self._message and (tip := self._tips.next_for(game, session.symbols)):
            self._tell(Prompt(self.named(tip), tone="accent"))
        self.put(self._placing.state, turn.before if turn and not fast else None)
        self.board.marks = self._marks()
        if session.settings.guard != GuardSetting.OFF:
            self.call_after_refresh(self._guarding.prepare)
        self.announce(self._status())
        if turn is None:
            self._show_keys()

    def draw_panel(self) -> None:
        session, game, card = self.session, self.session.game, self._panel.card
        standing = game, session.best, self._gained, session.symbols
        stop = self._guarding.stop
        why = self.coaching.why or (stop and stop.warning)
        if not self.stage.panel.display:
            sentence = why and why.sentence and Content(self.named(why.sentence))
            self.stage.summary.show(sentence or partial(summary_line, *standing))
            return
        self._panel.show(*standing, session.settings.undo_levels, self._guard_note())
        self._panel.hint.display = why is not None
        self._panel.figures.display = not self.coaching.hint or self.stage.is_roomy
        card.display = why is None or self.window.height >= _ROOM_FOR_TWO_CARDS
        if self.coaching.why:
            self.coaching.draw(self._panel.hint)
        elif why:
            self._panel.hint.label("Stopped", tone="warning")
            self._panel.hint.show(stacked(reason_lines(why, session.symbols), gap=True))
        self._side_card.draw(self._celebrated)

    def swiped(self, direction: Direction) -> None:
        self.action_slide(direction.value)

    def clicked(self, cell: int, button: int) -> None:
        self._placing.place(cell, 4 if button == 3 else 2)
        self._show_followed()

    def action_digit(self, digit: str) -> None:
        self._placing.type(digit)
        self._show_followed()

    def action_gate(self, gate: int) -> None:
        self._placing.add_gate(gate)
        self._show_followed()

    def action_slide(self, direction: str) -> None:
        # Nobody means to move a board that is not in view.
        if self.stop_playback() or not self.board.display or self._placing.waiting:
            return
        self.coaching.stop()
        self._guarding.try_move(Direction(direction))

    def action_guard(self) -> None:
        if self.session.settings.guard != GuardSetting.OFF or self._may_help("guard"):
            settings = list(GuardSetting)
            following = settings.index(GuardSetting(self.session.settings.guard)) + 1
            self.coaching.stop()
            self.session.change_setting("guard", settings[following % len(settings)])
            self.tell_of_guard()

    def tell_of_guard(self) -> None:
        setting, game = GuardSetting(self.session.settings.guard), self.session.game
        purpose = setting.purpose
        if setting is not GuardSetting.OFF and not habits_apply(game.board, game.mode):
            purpose = "here it stops only moves that could end the game"
        self._tell(
            Prompt(f"Guard {setting}: {purpose}.", (self.shortcut("guard", "next"),), "accent")
        )
        self.show()
        self.announce(self._message or Prompt())

    def _stopped(self, stop: Stop) -> None:
        self.session.count_stop(stop)
        self.show()

    def _play(self, way: Direction) -> None:
        if self.session.game.by_hand:
            self._placing.slide(way)
            self._show_followed()
        elif turn := self.session.slide(way):
            if turn.new_best_tile or not self.app.message_queue_size:
                self.show(turn)
                return
            # More keys are waiting, and only the last of a burst needs to be drawn.
            if self._undrawn_turn is None:
                self.app.call_later(lambda: self._undrawn_turn and self.show(self._undrawn_turn))
            self._undrawn_turn = turn

    def action_undo(self) -> None:
        self.coaching.stop()
        if self._placing.cancel() or self.session.undo():
            self.show()
            self._show_followed()
        elif not self.session.settings.undo_levels:
            self.announce(Prompt("Undo is off.", (self.shortcut("settings"),), "warning"))
        elif not self.session.game.board.is_stuck:
            self.announce(Prompt("No move to undo.", tone="warning"))

    def action_redo(self) -> None:
        self.coaching.stop()
        if turn := self.session.redo():
            self.show(turn)

    def action_restart(self) -> None:
        from tile_tui.ui.widgets.dialogs import ConfirmScreen

        question = {
            Kind.REGULAR: "Restart with a new game?",
            Kind.DAILY: "Restart this daily game?",
        }.get(self.session.game.kind, "Restart from where this practice began?")
        detail = "Your high score is kept, and so is this game."
        self.app.open(ConfirmScreen(question, detail, self.action_new_game))

    def action_play_again(self) -> None:
        if self.session.game.board.is_stuck:
            self.action_new_game()

    def action_new_game(self) -> None:
        self.coaching.stop()
        self.session.restart()
        self.show()

    def action_back(self) -> None:
        if self.stop_playback():
            return
        if self._placing.cancel():
            self._show_followed()
            return
        self.coaching.stop()
        left = self.session.depth >= self._depth and self.session.leave_practice()
        if self.session.depth < self._depth:
            super().action_back()
        elif left or self.session.game.kind.ranks:
            self.show()
        else:
            self.announce(
                Prompt("You have no other game.", (self.shortcut("modes", "starts one"),))
            )

    def action_hint(self) -> None:
        if not self._placing.waiting and self._may_help("hint"):
            self.coaching.ask_hint()

    def action_follow(self) -> None:
        self.play_out(self.coaching.contrast)

    def action_switch_style(self) -> None:
        self.coaching.switch_style()

    def action_autoplay(self) -> None:
        if self._may_help("autoplay"):
            self.coaching.toggle_autoplay()

    def action_faster(self) -> None:
        self._change_speed_or_tile(1, 4)

    def action_slower(self) -> None:
        self._change_speed_or_tile(-1, 2)

    def action_copy(self) -> None:
        game = self.session.game
        self.app.copy(result_line(game) if game.board.is_stuck else str(game.board))

    def action_review(self) -> None:
        game = self.session.game
        if not (game.state.turns or game.taken_back):
            self.announce(Prompt("No move to review yet.", tone="warning"))
        elif self._may_help("review"):
            self.app.open_review(game)

    def action_analyse(self) -> None:
        game = self.session.game
        if self._may_help("analyse"):
            self.session.count_help(game)
            self.app.open_analysis(game.board, game.mode)

    def action_train(self) -> None:
        game = self.session.game
        if game.board.is_stuck and (lesson := lesson_for_stops(game)):
            self.app.open_lesson(lesson)
        else:
            self.app.open_training()

    def action_lesson(self, lesson: str) -> None:
        self.app.open_lesson(Lesson(lesson))

    def action_drills(self) -> None:
        self.app.open_drills()

    def action_daily(self) -> None:
        game = self.session.game
        self.coaching.stop()
        self.session.open_current(game.mode, game.board.size, daily=True)
        self.app.return_to_game()

    def action_modes(self) -> None:
        self.app.open_modes()

    def action_settings(self) -> None:
        self.app.open_settings()

    def action_scores(self) -> None:
        self.app.open_records()

    def _guard_note(self) -> Content:
        board, setting = self.session.game.board, self.session.settings.guard
        if self._teaches_habits and board.best_tile >= _WORTH_A_CORNER and not holds_corner(board):
            return Content.styled(
                self.named(f"{tile(board.best_tile)} is not in a corner"), "$error"
            )
        return muted("" if setting == GuardSetting.OFF else f"Guard: {setting}")

    def _marks(self) -> Marks:
        marks, hint = self._guarding.marks, self.coaching.marks
        if hint.best:
            marks = marks._replace(best=hint.best, best_label=hint.best_label, cells=hint.cells)
        chain = chain_of(self.board.state.board.cells) if self._teaches_habits else ()
        return marks._replace(path=chain, notes=tuple(self._placing.keys.items()))

    @property
    def _teaches_habits(self) -> bool:
        game = self.session.game
        is_on = self.session.settings.guard == GuardSetting.HABITS
        return is_on and habits_apply(game.board, game.mode)

    def _may_help(self, action: str) -> bool:
        """The keys for help lie beside the move keys, and one press would end a timed run."""
        game, asked_before = self.session.game, self._help_asked
        self._help_asked = action, game.state
        can_set_record = game.kind.ranks and game.clean and not game.board.is_stuck
        if asked_before == self._help_asked or not (self.session.settings.clock and can_set_record):
            return True
        self.show()
        again = self.shortcut(action, "again for help")
        self.announce(Prompt("With help, this run sets no record.", (again,), "warning"))
        return False

    def _change_speed_or_tile(self, steps: int, tile: int) -> None:
        if self.session.game.by_hand:
            self._placing.set_tile(tile)
            self._show_followed()
        else:
            self.coaching.speed.change(steps)
            self.show()

    def _show_followed(self) -> None:
        """A followed game always has a hint, once its board is complete."""
        if self.session.game.by_hand:
            self.coaching.stop()
            if not self._placing.waiting:
                self.coaching.ask_hint()
            self.show()

    def _tell(self, message: Prompt) -> None:
        self._message, self._message_until = message, time.perf_counter() + _MESSAGE_SECONDS

    def _status(self) -> Prompt:
        game, coaching, shortcut = self.session.game, self.coaching, self.shortcut
        way_back = "your game" if self.window.width < NARROW else "back to your game"
        if self._depth:
            way_back = "back"
        back = () if game.kind.ranks else (shortcut("back", way_back),)
        if game.by_hand and not self._guarding.stop:
            return self._following(back)
        if game.board.is_stuck:
            return self._game_over(back)
        if waiting := coaching.waiting:
            return waiting
        if hint := coaching.hint:
            follow = (shortcut("follow"),) if hint.advice.settled else ()
            headline = "" if self.stage.panel.display else self.named(hint.headline)
            return Prompt(headline, follow, "success")
        if coaching.playing:
            speed = coaching.speed.shortcut(self.app.keymap)
            return self._autoplaying((speed, shortcut("autoplay", "pause"), *back))
        if stop := self._guarding.stop:
            return self._guarding.prompt(stop)
        if self._message:
            return self._message
        if game.kind is Kind.AUTOPLAY:
            return Prompt("Practice copy.", (*back, shortcut("autoplay")))
        return Prompt("Practice.", back) if back else Prompt()

    def _following(self, back: tuple[Shortcut, ...]) -> Prompt:
        game, move = self.session.game, self._placing.last_move
        if waiting := self._placing.waiting:
            what = "new tile" if isinstance(waiting, Direction) else "gate"
            return Prompt(f"Where did the {what} fall? Press its number.", tone="accent")
        if move is None:
            return Prompt("Slide as in the game that you follow.", back)
        other = ("faster", "it was a 4") if move.tile.value == 2 else ("slower", "it was a 2")
        keys = [self.shortcut(*other)]
        if game.board.is_stuck:
            return Prompt("Game over.", (*keys, self.shortcut("review"), *back), "error")
        if game.mode.has_gates:
            keys.append(Shortcut("x", "add x2", f"gate({DOUBLER})"))
            keys.append(Shortcut("/", "add /2", f"gate({HALVER})"))
        return Prompt("", (*keys, *back))

    def _autoplaying(self, keys: tuple[Shortcut, ...]) -> Prompt:
        if not self.coaching.can_play_by_habits:
            return Prompt("Autoplay.", keys)
        if self.coaching.by_habits:
            return Prompt("By the habits.", (Shortcut("Tab", "best play", "switch_style"), *keys))
        return Prompt("Best play.", (Shortcut("Tab", "by the habits", "switch_style"), *keys))

    def _game_over(self, back: tuple[Shortcut, ...]) -> Prompt:
        game = self.session.game
        again = "new game" if game.kind is Kind.REGULAR else "try again"
        new = Shortcut("Enter", again, "new_game")
        if self.app.keymap.action("enter"):
            new = self.shortcut("restart", again)
        undo = (self.shortcut("undo"),) if game.past else ()
        offer: tuple[Shortcut, ...] = ()
        if lesson := lesson_for_stops(game):
            offer = (self.shortcut("train", f"lesson {lesson.number}"),)
        elif not game.won and habits_apply(game.board, game.mode):
            is_off = self.session.settings.guard == GuardSetting.OFF
            offer = (self.shortcut("guard", "try the guard"),) if is_off else ()
        keys = (
            self.shortcut("review"),
            new,
            *offer,
            *undo,
            *back,
            self.shortcut("copy", "copy result"),
        )
        text, tone = "Game over.", "error"
        if self._celebrated and self._celebrated[0] == game.goal:
            text, tone = "You win! Game over.", "success"
        if game.time and not self.stage.panel.display:
            text += f" {duration(game.time)}, {game.pace:.1f} moves/s."
        return Prompt(text, keys, tone)

    def _show_keys(self) -> None:
        has_next_card = self.stage.panel.display and not self.session.settings.clock
        names = (*_FOOTER, *(() if has_next_card else _ON_THE_NEXT_CARD), "help", "quit")
        self.footer.prompt = Prompt("", (self.arrows("slide"), *map(self.shortcut, names)))
