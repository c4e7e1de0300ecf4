"""The guard on a page: checking each move, and showing a stop with its preview."""

import sys
from collections.abc import Callable

from textual.content import Content

from tile_tui.coach.explaining import Comparison
from tile_tui.coach.habits import Afterstate, chain_of
from tile_tui.coach.judging import Question
from tile_tui.coach.lessons import Habit
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Cells
from tile_tui.engine.state import State
from tile_tui.session.task import Task
from tile_tui.ui.board.geometry import least_space
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.board.stage import Group
from tile_tui.ui.board.view import BoardView
from tile_tui.ui.terminal.base_app import now
from tile_tui.ui.widgets.keybar import Prompt, Shortcut

# Beside and above the small board: its frame, the gap, the heading, and the reason's card.
_OTHER_COLUMNS, _OTHER_LINES = 4, 13


class Guarding:
    def __init__(
        self,
        page: BoardPage,
        question: Callable[[], Question | None],
        play: Callable[[Direction], object],
        stopped: Callable[[Comparison], object],
    ) -> None:
        """`question` gives the position to guard. Each move leads to `play` or to `stopped`."""
        self._page, self._guard = page, page.session.guard
        self._question, self._play, self._stopped = question, play, stopped
        self._prepared: Question | None = None
        self._dismissed: Comparison | None = None
        self._view = BoardView(page.board.state, page.board.symbols, page.app.abilities)
        self._preview = Group(self._view, id="preview", classes="card")

    @property
    def stop(self) -> Comparison | None:
        stop = self._guard.stop
        return stop if stop and self._guard.question == self._question() else None

    @property
    def covers_board(self) -> bool:
        """Whether the preview is on the page's own board, because the panel has no room for it."""
        stop, stage = self.stop, self._page.stage
        if stop is None or stop is self._dismissed:
            return False
        (columns, lines), (width, height) = least_space(stop.board.size), stage.panel_size
        fits = columns + _OTHER_COLUMNS <= width and lines + _OTHER_LINES <= height
        return not (stage.panel.display and fits)

    def shown(self, state: State) -> tuple[State, Marks]:
        """What the page's board shows, given the game's state."""
        if (stop := self.stop) is None:
            return state, Marks()
        if self.covers_board:
            state, marks = _preview_of(stop)
            return state, marks._replace(played=stop.worse)
        chain = _chain_for(stop, state.board)
        return state, Marks(played=stop.worse, cells=stop.why.cells, path=chain)

    def draw_preview(self, *, has_room: bool = True) -> None:
        """Show or hide the small board in the panel."""
        stop = self.stop
        is_shown = has_room and not self.covers_board and stop not in (None, self._dismissed)
        self._preview.display = is_shown
        if stop and is_shown:
            self._preview.border_title = Content(f"Preview: after {stop.worse.value}")
            self._view.symbols = self._page.board.symbols
            self._view.state, self._view.marks = _preview_of(stop)
            if not self._page.is_mounted:  # A key that was typed ahead has been stopped.
                self._page.call_after_refresh(self._page.show)
            elif self._preview.parent is None:
                self._page.stage.panel.mount(self._preview)

    def dismiss_preview(self) -> bool:
        """Return whether the preview covered the board."""
        covered = self.covers_board
        if covered:
            self._dismissed = self.stop
            self._page.show()
        return covered

    def prompt(self, stop: Comparison) -> Prompt:
        page = self._page
        again = Shortcut(page.app.keymap.label(stop.worse.value), "again plays it")
        keys = page.shortcut("hint", "best move"), again, page.shortcut("follow", "what follows")
        if self.covers_board:
            return Prompt("Preview.", (page.shortcut("back", "your board"), *keys), "warning")
        return Prompt("Try another move.", keys, "warning")

    def prepare(self) -> None:
        """Rate the position in a thread, so that the next key need not wait for numpy or for it."""
        self._guard.watch(question := self._question())
        if question not in (None, self._prepared) and self._guard.is_quick:
            self._prepared = question
            self._page.app.start(Task(self._guard.rate))

    def try_move(self, direction: Direction) -> None:
        app, guard = self._page.app, self._guard
        guard.watch(self._question())
        shown = guard.stop
        if not guard.is_quick:
            title = "Solving this board"
            app.open.work(title, sys.maxsize, guard.rate, lambda _: self.try_move(direction))
        elif guard.allows(direction, app.key_time, now):
            self._play(direction)
        elif guard.stop and guard.stop is not shown:
            app.drop_keys_before = now()
            self._stopped(guard.stop)


def _preview_of(stop: Comparison) -> tuple[State, Marks]:
    move = Afterstate(stop.board, stop.worse, stop.mode)
    cells = (*move.destinations(*stop.why.cells), *stop.why.empty_cells)
    return State(move.board), Marks(cells=cells, path=_chain_for(stop, move.board))


def _chain_for(stop: Comparison, board: Board) -> Cells:
    """A reason that speaks of the chain can be checked only if the chain is drawn."""
    return chain_of(board.cells) if stop.why.habit in (Habit.CHAIN, Habit.ESCAPE) else ()
