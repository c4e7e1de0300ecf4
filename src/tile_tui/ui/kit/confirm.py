"""A yes-or-no question."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Static

from tile_tui.ui.kit.bindings import bindings, fixed, named
from tile_tui.ui.kit.host import Host
from tile_tui.ui.kit.screens import Dialog


class ConfirmScreen(Dialog):
    BINDINGS = bindings(fixed("y", "yes"), fixed("n", "back"), "back", named("quit", "back"))

    def __init__(
        self, host: Host, question: str, detail: str, on_yes: Callable[[], object]
    ) -> None:
        super().__init__(host)
        self._question, self._detail, self._on_yes = question, detail, on_yes

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(self._question, markup=False, classes="question")
            yield Static(self._detail, markup=False, classes="detail")
            with Horizontal(classes="buttons"):
                yield Button("Yes (y)", action="screen.yes", id="yes")
                yield Button("No (n)", action="screen.back", id="no")

    def action_yes(self) -> None:
        if self.is_active:
            self.action_back()
            self._on_yes()
