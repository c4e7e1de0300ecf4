"""What the game screen shows. It reads the session and the activity, and changes neither."""

from textual.reactive import var
from textual.widget import Widget

from tile_tui.coach.habits import chain_of, has_chain
from tile_tui.coach.settings import GuardSetting
from tile_tui.game.game import UndoRow
from tile_tui.session.news import GATES_OFFER
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.board.stage import Group
from tile_tui.ui.play import cards, prompts
from tile_tui.ui.play.activity import Activity, Phase
from tile_tui.ui.play.panel import Figures, figures_of, heading_of, splits_card, summary_line
from tile_tui.ui.play.widgets import Score, UndoStack
from tile_tui.ui.widgets.advice import stop_card
from tile_tui.ui.widgets.card import Card, CardText, HeadingText
from tile_tui.ui.widgets.keybar import Prompt

_ROOM_FOR_TWO_CARDS = 44
# The heading, the figures with block lettering, and the card's own frame.
_LINES_ABOVE_A_CARD, _LEAST_CARD_LINES = 12, 9


class GameView(BoardPage):
    heading_text = var(HeadingText())
    figures = var(Figures())
    turns, levels = var(0), var(0)
    symbols = var("numeric")
    undo_rows = var[tuple[UndoRow, ...]](())
    coach_card = var[CardText | None](None)
    side_card = var[CardText | None](None)
    activity: Activity

    def __init__(self, depth: int) -> None:
        """A `depth` above 0 is for practice opened from another screen, which Esc leads back to."""
        session = self.session
        blocks = self.app.abilities.unicode
        self._scores = [Score(name, blocks=blocks) for name in Figures._fields]
        self._figures = Group(*self._scores, id="figures")
        self._undo_stack, self._coach_card = UndoStack(), Card(id="hint")
        super().__init__(session.game.state, session.symbols)
        self.depth, self.own_keys, self.needs_panel = depth, frozenset(), False

    def panel_widgets(self) -> list[Widget]:
        return [self.heading, self._figures, self._coach_card, self.card, self._undo_stack]

    def on_mount(self) -> None:
        self.heading.data_bind(text=GameView.heading_text)
        self._coach_card.data_bind(text=GameView.coach_card)
        self.card.data_bind(text=GameView.side_card)
        self._undo_stack.data_bind(
            GameView.undo_rows, GameView.symbols, GameView.levels, turn=GameView.turns
        )

    def watch_figures(self, figures: Figures) -> None:
        self._figures.set_class(figures.tile is not None, "by-tile")
        for widget, figure in zip(self._scores, figures, strict=True):
            widget.figure = figure

    def show(self) -> None:
        session, game, activity = self.session, self.session.game, self.activity
        self.board.symbols = session.symbols
        state, turn = activity.placing.state, session.last_turn
        has_moved = turn and turn.after is game.state and state != self.board.state
        is_too_fast = activity.phase is Phase.AUTOPLAY and not activity.coaching.speed.animated
        slides = has_moved and not (game.by_hand or is_too_fast)
        lacks_panel = self.needs_panel or not self.stage.panel.display
        self.needs_panel = lacks_panel and activity.guarding.stop is not None
        if self.needs_panel:
            self.arrange_stage()  # The place of the preview depends on it.
        before = turn.before if turn and slides else None
        self.put(activity.guarding.shown(state)[0], before, self.marks())
        self.announce(self._prompt())
        self.footer.prompt = prompts.footer(self)

    def draw_panel(self) -> None:
        self._draw_figures()
        self._draw_cards()
        self._draw_overlay()

    def draw_clock(self) -> None:
        if self.side_card:
            self.side_card = self._side_card()

    def marks(self) -> Marks:
        activity, game = self.activity, self.session.game
        _, marks = activity.guarding.shown(game.state)
        if activity.guarding.covers_board or self._is_covered:
            return marks
        hint, new_tile = activity.coaching.marks, activity.news.new_tile
        if hint.best:
            marks = marks._replace(best=hint.best, cells=hint.cells)
        elif new_tile in game.board.cells and not marks.played:
            marks = marks._replace(cells=(game.board.cells.index(new_tile),))
        is_taught = self.session.step_in_force is GuardSetting.HABITS and has_chain(
            game.board, game.mode
        )
        if is_taught and activity.phase is not Phase.WINNING:
            marks = marks._replace(path=chain_of(activity.placing.state.board.cells))
        if not (marks.played or marks.best or activity.phase is Phase.PLACING):
            marks = marks._replace(passages=self.session.passages)
        return marks._replace(notes=tuple(activity.placing.keys.items()), blocked=activity.blocked)

    @property
    def _is_covered(self) -> bool:
        return self.activity.phase is Phase.WON and self.stage.overlay.visible

    def _draw_figures(self) -> None:
        session, game = self.session, self.session.game
        self.symbols, self.undo_rows, self.figures = (
            session.symbols,
            game.undo_rows,
            figures_of(session),
        )
        self.turns, self.levels = game.state.turns, session.settings.undo_levels
        self.heading_text = heading_of(game, self.symbols, session.step_in_force)

    def _draw_cards(self) -> None:
        coaching, guarding = self.activity.coaching, self.activity.guarding
        stop, card = guarding.stop, coaching.card
        introduction = self.session.guard.introduction if stop and not card else ""
        if stop and not card:
            card = stop_card(stop, self.symbols, introduction)
        self._coach_card.set_class(bool(introduction), "introduces")
        guarding.draw_preview(has_room=not coaching.hint or self.stage.is_roomy)
        is_tall = self.window.height >= _ROOM_FOR_TWO_CARDS
        self.coach_card, self.side_card = card, self._side_card() if is_tall or not card else None
        self._undo_stack.display = not (self.side_card or stop) and (is_tall or not card)
        self._figures.display = not (coaching.hint or stop) or self.stage.is_roomy
        self._figures.set_class(self._has_room_for_lettering(), "large")
        why = coaching.why or (stop and stop.why.without_answer)
        words = f"{why.in_full} {introduction}".strip() if why else ""
        if self.activity.phase is Phase.WON and not self.stage.overlay.visible:
            words = cards.slips_line(self.activity.outcome)
        self.stage.summary.text = self.in_symbols(words) or self._summary_line()

    def _summary_line(self) -> str:
        offer = ""
        if self.activity.outcome.standing.offers_daily(self.session.game):
            offer = f"  {self.app.keymap.label('daily')} daily game"
        return summary_line(self.session, self.heading_text, self.window.width - len(offer)) + offer

    def _has_room_for_lettering(self) -> bool:
        """A long card at the end of a game needs the lines more than the score does."""
        spare = self.stage.panel_size.height - _LINES_ABOVE_A_CARD
        is_over = self.activity.phase in (Phase.OVER, Phase.WON)
        needed = self.side_card.least_lines if self.side_card and is_over else 0
        return self.app.abilities.unicode and spare >= max(needed, _LEAST_CARD_LINES)

    def _draw_overlay(self) -> None:
        phase, outcome, overlay = self.activity.phase, self.activity.outcome, self.stage.overlay
        self.board.set_class(phase is Phase.OVER, "over")
        self.board.set_class(self._is_covered, "won")
        overlay.text = cards.win_card(self, outcome, is_wide=True) if phase is Phase.WON else None
        overlay.set_class(cards.is_first_win_alone(self.session.game, outcome), "first")

    def _side_card(self) -> CardText | None:
        session, outcome = self.session, self.activity.outcome
        if self.activity.phase is Phase.OVER:
            return cards.ending_card(self, outcome)
        if self.activity.phase is Phase.WON and not self.stage.overlay.visible:
            return cards.win_card(self, outcome, is_wide=False)
        if not session.settings.clock or (clock := session.clock) is None:
            return None
        bests, running = outcome.standing.best_times, session.stopwatch.running
        return splits_card(session.game, self.symbols, bests, clock, running=running)

    def _prompt(self) -> Prompt:
        activity, game, phase = self.activity, self.session.game, self.activity.phase
        if activity.reply and phase is not Phase.AUTOPLAY:
            return activity.reply
        if phase is Phase.WINNING:
            return self._news()
        if phase is Phase.WON:
            return prompts.won(self, activity.outcome)
        if phase is Phase.STOPPED and (stop := activity.guarding.stop):
            return activity.guarding.prompt(stop)
        if game.by_hand:
            return prompts.tracking(self, activity.placing, self.depth)
        if phase is Phase.OVER:
            return prompts.game_over(self, self.depth)
        if phase in (Phase.HINTED, Phase.AUTOPLAY):
            return prompts.coaching(self, activity.coaching, self.depth)
        passage = prompts.passage(self)
        if activity.news.text and not (passage and activity.news.is_a_tip):
            return self._news()
        if passage:
            return passage
        if activity.outcome.standing.offers_gates_lesson(game):
            return Prompt(GATES_OFFER, (self.shortcut("train", "lesson"),), "muted")
        if self.session.first_run and game.untouched and self.session.step is GuardSetting.OFF:
            return prompts.welcome(self)
        return (
            prompts.second_chance(self)
            or prompts.corner_alert(self)
            or prompts.practice(self, self.depth)
        )

    def _news(self) -> Prompt:
        return Prompt(self.in_symbols(self.activity.news.text), tone=self.activity.news.tone)
