"""The guard on a page: it asks the coach ahead of the key, and holds a move until the answer."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from tile_tui.coach.guard import Question, Stop
from tile_tui.engine import Direction
from tile_tui.session.task import Task
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.terminal.base_app import now
from tile_tui.ui.widgets.keybar import Prompt, Shortcut
from tile_tui.ui.widgets.screens import NARROW

_SILENT_WAIT_SECONDS = 0.3


class _Move(NamedTuple):
    direction: Direction
    pressed_at: float


class Guarding:
    def __init__(
        self,
        page: BoardPage,
        question: Callable[[], Question | None],
        play: Callable[[Direction], object],
        stopped: Callable[[Stop], object],
    ) -> None:
        """`question` gives the position to guard. Each move leads to `play` or to `stopped`."""
        self._page, self._guard = page, page.session.guard
        self._question, self._play, self._stopped = question, play, stopped
        self._task: Task[Any] | None = None
        self._asked: Question | None = None
        self._move: _Move | None = None

    @property
    def stop(self) -> Stop | None:
        stop = self._guard.stop
        return stop if stop and stop.question == self._question() else None

    @property
    def marks(self) -> Marks:
        if (stop := self.stop) is None:
            return Marks()
        return Marks(played=stop.direction, cells=stop.warning.cells, played_label="stopped")

    def prompt(self, stop: Stop) -> Prompt:
        key = self._page.app.keymap.label(stop.direction.value)
        keys = self._page.shortcut("hint", "answer"), Shortcut(key, "again plays it")
        return Prompt(
            "Stopped." if self._page.window.width < NARROW else "Stopped. Find a better move.",
            keys,
            "warning",
        )

    def prepare(self) -> None:
        """Ask about the position, unless the coach is busy with something that the player asked."""
        if self._page.is_current and self._page.app.hints.task in (None, self._task):
            self._ask()

    def try_move(self, direction: Direction) -> None:
        self._move = move = _Move(direction, self._page.app.key_time)
        self._ask()
        if self._guard.is_ready:
            self._decide()
        else:
            self._page.app.holds_input = True
            self._page.set_timer(_SILENT_WAIT_SECONDS, partial(self._keep_waiting, move))

    def _ask(self) -> None:
        self._guard.watch(question := self._question())
        is_asked = self._asked == question and self._task and self._task.running
        if not (self._guard.is_ready or is_asked):
            self._asked, self._task = question, self._guard.task()
            self._page.app.hints.start(self._task, self._answered)

    def _answered(self) -> None:
        if self._task and self._task.failure:
            self._guard.has_failed = True
        if self._move and self._guard.is_ready:
            self._page.app.holds_input = False
            self._decide()

    def _decide(self) -> None:
        assert self._move is not None
        (direction, pressed_at), self._move, shown = self._move, None, self._guard.stop
        if self._guard.allows(direction, pressed_at, now()):
            self._play(direction)
        elif (stop := self._guard.stop) and stop is not shown:
            self._page.app.drop_keys_before = now()
            self._stopped(stop)

    def _keep_waiting(self, move: _Move) -> None:
        if self._move is move:
            self._ask()  # Another task may have taken the coach meanwhile.
            self._page.announce(Prompt("Checking that move…", tone="muted"))
            self._page.set_timer(_SILENT_WAIT_SECONDS, partial(self._keep_waiting, move))
