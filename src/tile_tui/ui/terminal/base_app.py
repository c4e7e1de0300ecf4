"""An app that sends the terminal only what changed."""

import os
from typing import Any

from textual.app import App
from textual.message import Message

from tile_tui.ui.terminal import repaint


def now() -> float:
    """The time on the clock that Textual stamps its events with."""
    return Message().time


class MinimalRepaintApp(App[None]):
    def __init__(self) -> None:
        # Otherwise Textual answers NO_COLOR with shades of grey.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self._shown = repaint.Shown()

    @property
    def is_exiting(self) -> bool:
        return self._exit

    @property
    def has_notices(self) -> bool:
        return bool(self._notifications)

    def _display(self, screen: Any, renderable: Any) -> None:
        # In a batch Textual drops the update, which must then not be noted as shown.
        if renderable is not None and not self._batch_count:
            renderable = repaint.changes_only(renderable, self._shown, self.console)
        super()._display(screen, renderable)
