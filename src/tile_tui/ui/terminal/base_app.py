"""An app that sends the terminal only what changed, and whose exit can be watched."""

import os
import sys
from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.message import Message

from tile_tui.storage import installation
from tile_tui.ui.terminal import repaint


def now() -> float:
    """The time on the clock that Textual stamps its events with."""
    return Message().time


class MinimalRepaintApp(App[None]):
    def __init__(self) -> None:
        # Otherwise Textual answers NO_COLOR with shades of grey.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self._shown = repaint.Shown()
        self.when_exiting: Callable[[], object] = lambda: None
        self.error_after_upgrade: Exception | None = None
        """What ended the app, if the installed files had changed. No traceback is shown for it."""

    @property
    def is_exiting(self) -> bool:
        return self._exit

    @property
    def has_notices(self) -> bool:
        return bool(self._notifications)

    def exit(self, result: None = None, return_code: int = 0, message: Any = None) -> None:
        self.when_exiting()
        super().exit(result, return_code, message)

    def stop_waiting_for_output(self) -> None:
        """Lift the limit on queued output, which blocks the app if the terminal is not read."""
        if writer := getattr(self._driver, "_writer_thread", None):
            with writer._queue.not_full:
                writer._queue.maxsize = sys.maxsize
                writer._queue.not_full.notify_all()

    def print_errors(self) -> None:
        """Print the traceback of a crash, which Textual does only at the very end of its exit."""
        self._print_error_renderables()

    def _handle_exception(self, error: Exception) -> None:
        # Without a terminal this is a test, which needs the error whatever has been edited.
        if not self.is_headless and installation.has_changed():
            self.error_after_upgrade, self._return_code = error, 1
            self.panic()
        else:
            super()._handle_exception(error)
        self.when_exiting()

    def _display(self, screen: Any, renderable: Any) -> None:
        # In a batch Textual drops the update, which must then not be noted as shown.
        if renderable is not None and not self._batch_count:
            renderable = repaint.changes_only(renderable, self._shown, self.console)
        super()._display(screen, renderable)
