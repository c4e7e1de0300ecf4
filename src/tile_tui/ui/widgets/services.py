"""The part of the app that screens use. It knows no screen, so that imports point one way."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from tile_tui.progress import CancelledError
from tile_tui.session.session import Session
from tile_tui.session.task import Status, Task, cancel
from tile_tui.storage import installation
from tile_tui.storage.debug_log import log
from tile_tui.storage.files import StorageError
from tile_tui.ui.terminal.abilities import Abilities, detect
from tile_tui.ui.terminal.base_app import MinimalRepaintApp
from tile_tui.ui.terminal.clipboard import copy_locally
from tile_tui.ui.widgets.keymap import Keymap
from tile_tui.ui.widgets.opener import Opener

T = TypeVar("T")

RECORD_TABS = ("Games", "Progress", "Best times")
# Long enough to select the text by hand, where the terminal has no clipboard support.
_MENTION_SECONDS = 30
_NOTICE_MARGINS = 4
_PROGRESS_STEP = 0.02


class Services(MinimalRepaintApp, inherit_bindings=False):
    open: Opener

    def __init__(self, session: Session, abilities: Abilities | None) -> None:
        super().__init__()
        self.session = session
        self.tasks: set[Task[Any]] = set()
        """Those whose threads have not ended."""
        self.abilities = abilities or detect(self.console.color_system)
        self.keymap = Keymap(session.settings.keys)
        self.key_time = 0.0
        self.drop_keys_before = 0.0
        """Keys from before this time are not acted on, apart from the quit key."""
        self.next_key_clears_notices = False

    @property
    def animates(self) -> bool:
        return self.session.settings.animation and self.animation_level != "none"

    def start(self, task: Task[T], on_change: Callable[[], object] = lambda: None) -> None:
        """Run a task in a thread. `on_change` hears of its progress and of its end.

        The player is told of a failure here, unless it is a `StorageError`. The caller knows best
        where to show that.
        """

        def report(share: float) -> None:
            if not task.is_running:
                raise CancelledError
            # Quick work reports only that it is done, which must not flash a progress bar.
            if task.progress + _PROGRESS_STEP < share < 1:
                task.progress = share
                self.call_later(lambda: task.is_running and on_change())

        def work() -> None:
            outcome: Callable[[], None]
            try:
                outcome = partial(task.succeed, task.request(report))
            except Exception as error:  # Whatever went wrong, the game must go on.
                outcome = partial(self._fail, task, error)
            self.call_later(finish, outcome)

        def finish(outcome: Callable[[], None]) -> None:
            self.tasks.discard(task)
            if task.is_running:
                outcome()
                on_change()

        task.status = Status.RUNNING
        self.tasks.add(task)
        # Quitting would wait for one of Textual's workers, but it does not wait for a daemon.
        threading.Thread(target=work, daemon=True).start()

    def on_unmount(self) -> None:
        for task in self.tasks:
            cancel(task)

    def _fail(self, task: Task[T], error: Exception) -> None:
        task.fail(error)
        if isinstance(error, StorageError):
            return
        log.debug("a task failed", exc_info=error)
        if installation.has_changed():
            self.session.notices.warn("tile-tui has been upgraded or removed. Start it again.")
        else:
            self.session.notices.warn(f"The coach cannot answer: {error!r:.120}.")

    def copy(self, text: str) -> None:
        """Show the text too: no terminal says whether it let a program set the clipboard."""
        self.copy_to_clipboard(text)
        # A row that wrapped could not be pasted back.
        shown = text.replace("|", "\n") if len(text) > self.size.width - _NOTICE_MARGINS else text

        def tell(is_copied: bool) -> None:
            self.mention(
                shown, "Copied" if is_copied else "Sent to the terminal, which may copy it"
            )

        # A browser may be on another machine, and copies the text itself.
        self.start(Task(lambda progress: not self.is_web and copy_locally(text), on_answer=tell))

    def mention(self, text: str, title: str = "") -> None:
        """A notice that the next key takes away."""
        self.next_key_clears_notices = True
        self.notify(text, title=title, timeout=_MENTION_SECONDS, markup=False)
