"""The part of the app that screens use. It knows no screen, so that imports point one way."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TypeVar

from textual.worker import get_current_worker

from tile_tui.progress import CancelledError
from tile_tui.session.session import Session
from tile_tui.session.task import Task
from tile_tui.storage.debug_log import log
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
    def __init__(self, session: Session, abilities: Abilities | None) -> None:
        super().__init__()
        self.session, self.open = session, Opener(self, session)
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
        """Run a task in a thread. `on_change` hears of its progress and of its end."""

        def report(share: float) -> None:
            if get_current_worker().is_cancelled or not task.running:
                raise CancelledError
            # Quick work reports only that it is done, which must not flash a progress bar.
            if task.progress + _PROGRESS_STEP < share < 1:
                task.progress = share
                self.call_later(lambda: task.running and on_change())

        def work() -> None:
            try:
                self.call_later(finish, task.request(report))
            except CancelledError:
                pass
            except Exception as error:  # Whatever went wrong, the game must go on.
                log.debug("the coach failed", exc_info=True)
                self.session.notices.warn(f"The coach cannot answer: {error!r:.120}.")
                task.has_failed = True
                self.call_later(finish, None)

        def finish(answer: T) -> None:
            if task.running:
                task.running, task.answer = False, answer
                if not task.has_failed:
                    task.on_answer(answer)
                on_change()

        task.running = True
        self.run_worker(work, thread=True)

    def copy(self, text: str) -> None:
        """Show the text too: no terminal says whether it let a program set the clipboard."""
        self.copy_to_clipboard(text)
        # A row that wrapped could not be pasted back.
        shown = text.replace("|", "\n") if len(text) > self.size.width - _NOTICE_MARGINS else text

        def copy_and_tell() -> None:
            title = "Copied" if copy_locally(text) else "Sent to the terminal, which may copy it"
            self.call_later(self.mention, shown, title)

        # Not one of Textual's thread workers, because quitting would wait for a stuck clipboard.
        threading.Thread(target=copy_and_tell, daemon=True).start()

    def mention(self, text: str, title: str = "") -> None:
        """A notice that the next key takes away."""
        self.next_key_clears_notices = True
        self.notify(text, title=title, timeout=_MENTION_SECONDS, markup=False)
