"""Help: the keys and purpose of the screen beneath."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tile_tui.ui.widgets.caption import stacked
from tile_tui.ui.widgets.keybar import KeyBar, Prompt, Shortcut
from tile_tui.ui.widgets.keymap import bindings, fixed, named
from tile_tui.ui.widgets.screens import Dialog


class HelpScreen(Dialog):
    BINDINGS = bindings(
        *(named("up", "scroll(-1)"), named("down", "scroll(1)")),
        *(fixed("pagedown space", "scroll(10)"), fixed("pageup", "scroll(-10)")),
        *("back", named("help", "back"), named("quit", "back")),
    )

    def __init__(self, title: str, keys: list[tuple[str, str]], text: str) -> None:
        super().__init__()
        width = max(len(key) for key, _ in keys) + 2
        lines = (Content.assemble((key.ljust(width), "bold $accent"), use) for key, use in keys)
        about = Horizontal(Static(stacked(lines), id="keys"), Static(text, id="text"), id="about")
        self._title, self._body = title, VerticalScroll(about, can_focus=False)

    def compose(self) -> ComposeResult:
        keys = Shortcut("↑↓", "scroll", "scroll(3)", "scroll(-3)"), self.shortcut("back")
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = f"Help: {self._title}"
            yield from (self._body, KeyBar(Prompt("", keys), keep=1))

    def action_scroll(self, lines: int) -> None:
        self._body.scroll_relative(y=lines, animate=False)
