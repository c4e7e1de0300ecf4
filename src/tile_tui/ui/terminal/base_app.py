"""An app that sends the terminal only what changed, wherever Textual's private parts allow it."""

from typing import Any

from textual.app import App
from textual.message import Message

try:
    from tile_tui.ui.terminal import repaint
except ImportError:
    repaint = None  # type: ignore[assignment]


def now() -> float:
    """The time on the clock that Textual stamps its events with."""
    return Message().time


class MinimalRepaintApp(App[None]):
    def __init__(self, *, ansi_color: bool | None) -> None:
        super().__init__(ansi_color=ansi_color)
        self._shown = repaint.Shown() if repaint else None

    def _display(self, *arguments: Any) -> None:
        # In a batch Textual drops the update, which must then not be noted as shown.
        if (
            self._shown
            and arguments
            and arguments[-1] is not None
            and not getattr(self, "_batch_count", 0)
        ):
            try:
                arguments = (
                    *arguments[:-1],
                    repaint.changes_only(arguments[-1], self._shown, self.console),
                )
            except (AttributeError, TypeError, ValueError):
                self._shown = None
        super()._display(*arguments)
