"""Playing out a worse and a better move on the board, so that the cause can be seen."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.timer import Timer

from tile_tui.coach.explaining import Comparison, line_ending
from tile_tui.engine import Direction
from tile_tui.engine.state import State
from tile_tui.game.wording import with_symbols
from tile_tui.session.task import Task, cancel
from tile_tui.training.requests import find_lines
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.board.view import BoardView
from tile_tui.ui.widgets.keybar import Prompt
from tile_tui.ui.widgets.keymap import ARROWS
from tile_tui.ui.widgets.screens import Page

START_SECONDS, MOVE_SECONDS, END_SECONDS = 1.0, 0.45, 1.8


class Playback:
    """It starts at once, and calls `done` when it has finished."""

    def __init__(
        self, page: Page, board: BoardView, comparison: Comparison, done: Callable[[], object]
    ) -> None:
        self._page, self._board, self._comparison, self._done = page, board, comparison, done
        self._timer: Timer | None = None
        self._stopped = False
        self._task = Task(partial(find_lines, comparison))
        page.app.start(self._task, self._task_changed)

    def stop(self) -> None:
        self._stopped = True
        cancel(self._task)
        if self._timer:
            self._timer.stop()

    def _task_changed(self) -> None:
        if not self._task.is_running:
            lines = self._task.answer or {}
            self._advance(pause for way in lines for pause in self._play(way, lines[way]))

    def _advance(self, steps: Iterator[float]) -> None:
        if self._stopped:
            return
        if pause := next(steps, None):
            self._timer = self._page.set_timer(pause, partial(self._advance, steps))
        else:
            self._done()

    def _play(self, way: Direction, line: list[State]) -> Iterator[float]:
        """Show one step at a time, and yield the seconds for which it should stay."""
        page, comparison, before = self._page, self._comparison, State(self._comparison.board)
        is_better, arrows = way is comparison.better, ["·"] * len(line)

        def say(ending: str = "") -> None:
            words = with_symbols(ending, self._board.symbols) or " ".join(arrows)
            tone = "success" if is_better else "error"
            page.announce(
                Prompt(f"After {way.value}: {words}", (page.shortcut("back", "stop"),), tone)
            )

        self._board.state = before
        better = Marks(best=way, cells=comparison.why.cells)
        self._board.marks = better if is_better else Marks(played=way)
        say()
        yield START_SECONDS
        for number, after in enumerate(line):
            assert after.last_move is not None
            arrows[number] = ARROWS[after.last_move.direction]
            self._board.slide(before if page.app.animates else None, after)
            self._board.marks = Marks()
            before = after
            say()
            yield MOVE_SECONDS
        say(line_ending(comparison, line))
        yield END_SECONDS
