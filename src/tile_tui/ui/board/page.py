"""The base of every page that shows a board beside a panel."""

from functools import cached_property

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset, Size
from textual.widget import Widget

from tile_tui.coach.explaining import Comparison
from tile_tui.engine import Direction
from tile_tui.engine.state import State
from tile_tui.game.wording import with_symbols
from tile_tui.ui.board.animation import SLIDE_SECONDS
from tile_tui.ui.board.painter import NO_MARKS, Marks
from tile_tui.ui.board.playback import Playback
from tile_tui.ui.board.stage import Results, Stage
from tile_tui.ui.board.view import BoardView
from tile_tui.ui.widgets.card import Card, CardText, Heading, HeadingText, Paragraph
from tile_tui.ui.widgets.keybar import Prompt, Shortcut
from tile_tui.ui.widgets.screens import Page

_SHORTEST_SWIPE = 3
# In a window lower than this, the banner takes the footer's line.
_ROOM_FOR_BOTH_BARS = 20


def swipe(drag: Offset) -> Direction | None:
    """The direction of a drag, unless it is short enough to be a click."""
    # A row is about as tall as two columns are wide.
    across, down = drag.x, 2 * drag.y
    if max(abs(across), abs(down)) < _SHORTEST_SWIPE:
        return None
    if abs(across) > abs(down):
        return Direction.RIGHT if across > 0 else Direction.LEFT
    return Direction.DOWN if down > 0 else Direction.UP


class BoardPage(Page):
    # The stage does its own arithmetic, and a class on the screen would restyle it all at launch.
    HORIZONTAL_BREAKPOINTS = VERTICAL_BREAKPOINTS = []
    needs_panel = True
    """Whether the panel is worth smaller tiles."""

    def __init__(self, state: State, symbols: str) -> None:
        super().__init__()
        self.board = BoardView(state, symbols, self.app.abilities)
        self.heading, self.card = Heading(), Card(id="card")
        self.stage = Stage(self.board, self.panel_widgets(), half_rows=self.app.abilities.unicode)
        self.window = self.app.size
        self._panel_due = False
        self._drag_from: Offset | None = None
        self.playback: Playback | None = None

    @property
    def lines_below(self) -> int:
        """What the page shows between the stage and the bars."""
        return 0

    @cached_property
    def results(self) -> Results:
        return Results(self.app.abilities)

    def panel_widgets(self) -> list[Widget]:
        return [self.heading, self.card, self.results]

    def compose(self) -> ComposeResult:
        self.show()
        yield from (self.stage, self.banner, self.footer)

    def show(self) -> None:
        """Bring the whole page up to date."""
        raise NotImplementedError

    def draw_panel(self) -> None:
        raise NotImplementedError

    def swiped(self, direction: Direction) -> None:
        """A drag of the mouse across the board."""

    def clicked(self, cell: int, button: int) -> None:
        """A press and release on one cell."""

    def on_resize(self, event: events.Resize) -> None:
        resized, self.window = event.size != self.window, event.size
        self.arrange_stage()
        if resized:
            self.show()

    def announce(self, prompt: Prompt) -> None:
        super().announce(prompt)
        self.arrange_stage()

    def put(self, state: State, before: State | None = None, marks: Marks = NO_MARKS) -> None:
        """Show a state, and draw the panel. The tiles slide if `before` is given."""
        self._drop_playback()
        sliding = before is not None and self.app.animates
        self.board.slide(before if sliding else None, state)
        self.board.marks = marks
        # The panel takes longer to draw than the board, so it waits for the tiles to land.
        if not self.is_mounted:
            self.arrange_stage()
            self.draw_panel()
        elif not self._panel_due:
            self._panel_due = True
            if sliding:
                self.set_timer(SLIDE_SECONDS, self._draw_due_panel)
            else:
                self.board.call_after_refresh(self._draw_due_panel)

    def fill_panel(self, heading: HeadingText, card: CardText, brief: str) -> None:
        """`brief` is shown instead in a window that is too small for the panel."""
        self.heading.text, self.card.text = heading, card
        self.stage.summary.text = self.in_symbols(brief.strip())
        self.results.clear()

    def fill_panel_with_words(
        self, heading: HeadingText, title: str, words: str, *more: Paragraph
    ) -> None:
        self.fill_panel(heading, CardText(title, [self.in_symbols(words), *more], "accent"), words)

    def play_out(self, comparison: Comparison | None) -> None:
        if comparison and comparison.ways:
            self._drop_playback()
            self.playback = Playback(self, self.board, comparison, self.show)

    def stop_playback(self) -> bool:
        """Return whether there was one."""
        was_playing = self.playback is not None
        if was_playing:
            self.show()
        return was_playing

    def on_screen_suspend(self) -> None:
        self.stop_playback()

    def on_unmount(self) -> None:
        self._drop_playback()

    def action_back(self) -> None:
        if not self.stop_playback():
            super().action_back()

    def action_copy(self) -> None:
        self.app.copy(str(self.board.state.board))

    def follow_mouse(self, event: events.MouseEvent) -> bool:
        """Return whether the event is used up: it ended a swipe, which may start anywhere."""
        if isinstance(event, events.MouseMove):
            return False
        start, self._drag_from = self._drag_from, None
        if isinstance(event, events.MouseDown):
            self._drag_from = event.screen_offset
        elif start is not None and self.app.mouse_captured is None:
            direction = swipe(event.screen_offset - start)
            if direction and event.button <= 1:
                self.swiped(direction)
                return True
            if not direction and (cell := self.board.cell_at(start)) is not None:
                self.clicked(cell, event.button)
        return False

    def in_symbols(self, sentence: str) -> str:
        """The sentence, with its tiles named in this board's symbols."""
        return with_symbols(sentence, self.board.symbols)

    def arrows(self, label: str) -> Shortcut:
        keys = "".join(self.app.keymap.label(name) for name in ("left", "down", "up", "right"))
        return Shortcut(keys, label)

    def _drop_playback(self) -> None:
        if self.playback:
            self.playback.stop()
            self.playback = None

    def _draw_due_panel(self) -> None:
        self._panel_due = False
        self.draw_panel()

    def arrange_stage(self) -> None:
        width, height = self.window
        both = height >= _ROOM_FOR_BOTH_BARS
        self.banner.display = both or bool(self.banner.prompt.text)
        self.footer.display = both or not self.banner.display
        self.footer.borrowed = () if self.banner.display else self.banner.prompt.shortcuts
        self.stage.arrange_for(
            Size(width, height - (2 if both else 1) - self.lines_below),
            needs_panel=self.needs_panel,
        )
