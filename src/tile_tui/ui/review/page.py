"""What the viewer and the review share: a recorded game, and the ways on from its positions."""

from textual import events
from textual.widget import Widget

from tile_tui.engine.state import State
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.widgets.keymap import fixed

PAGING_KEYS = (
    fixed("pageup", "seek_by(-50)", "fifty moves", shown="PgUp PgDn"),
    fixed("pagedown", "seek_by(50)"),
)
GO_TO_THE_END = "seek(1_000_000_000)"


class SeekBar(Widget):
    """A widget whose width stands for the moves of a game."""

    def turn_at(self, screen_x: int) -> int:
        raise NotImplementedError


class RecordedPage(BoardPage):
    game: Game
    timeline: Timeline
    state: State
    """The position in view."""

    _is_seeking = False

    @property
    def seek_bar(self) -> SeekBar:
        raise NotImplementedError

    def action_seek(self, turn: int) -> None:
        raise NotImplementedError

    def action_seek_by(self, by: int) -> None:
        self.action_seek(self.state.turns + by)

    def on_mouse_scroll_up(self) -> None:
        self.action_seek_by(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_seek_by(1)

    def follow_mouse(self, event: events.MouseEvent) -> bool:
        """A drag that begins on the bar goes to the move under the pointer, and is no swipe."""
        if isinstance(event, events.MouseDown):
            self._is_seeking = self.seek_bar.region.contains_point(event.screen_offset)
        elif isinstance(event, events.MouseMove) and not event.button:
            self._is_seeking = False  # The button was released outside the window.
        if not self._is_seeking:
            return super().follow_mouse(event)
        self._is_seeking = not isinstance(event, events.MouseUp)
        self.action_seek(self.seek_bar.turn_at(event.screen_x))
        return True

    def action_analyse(self) -> None:
        self.session.count_help(self.game)
        self.app.open.analysis(self.state.board, self.game.mode)

    def action_practise(self) -> None:
        if self.state.board.is_stuck:
            self.app.mention("No move is left here.")
            return
        self.session.count_help(self.game)
        if self.state == self.timeline.state_at(self.state.turns):
            self.app.open.practice(Game.branch(self.game.record, self.state))
        else:
            self.app.open.practice(Game.from_position(self.game.mode, self.state.board))
