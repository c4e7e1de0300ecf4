"""The general dialogs: help, a yes-or-no question, and a progress bar for long work."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Static

from tile_tui.progress import CancelledError, Progress
from tile_tui.storage.files import StorageError
from tile_tui.ui.widgets.keybar import KeyBar, Prompt, Shortcut, progress_bar
from tile_tui.ui.widgets.keymap import bindings, fixed, named
from tile_tui.ui.widgets.screens import Dialog

T = TypeVar("T")


class ConfirmScreen(Dialog):
    BINDINGS = bindings(fixed("y", "yes"), fixed("n", "back"), "back", named("quit", "back"))

    def __init__(self, question: str, detail: str, on_yes: Callable[[], object]) -> None:
        super().__init__()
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


class BusyScreen(Dialog, Generic[T]):
    BINDINGS = bindings("back", named("quit", "back"))

    def __init__(
        self, title: str, work: Callable[[Progress], T], done: Callable[[T], object]
    ) -> None:
        super().__init__()
        self._title, self._work, self._done = title, work, done
        self._bar = KeyBar()
        self._share = 0.0
        self._cancelled = False

    def action_palette(self) -> None:
        """This screen must stay on top, since it closes itself when the work is done."""

    def compose(self) -> ComposeResult:
        self._draw()
        yield Vertical(self._bar, classes="dialog")

    def on_mount(self) -> None:
        self.set_interval(0.1, self._draw)
        # Not one of Textual's thread workers, because quitting would wait for that.
        threading.Thread(target=self._run, daemon=True).start()

    def on_unmount(self) -> None:
        self._cancelled = True

    def _run(self) -> None:
        try:
            result = self._work(self._report)
        except StorageError as error:
            self.session.notices.warn(f"{error}.")
            self.call_later(self.action_back)
        except CancelledError:
            pass
        else:
            self.call_later(self._finish, result)

    def _report(self, share: float) -> None:
        if self._cancelled:
            raise CancelledError
        self._share = max(self._share, share)

    def _finish(self, result: T) -> None:
        if self.is_active:
            self.action_back()
            self._done(result)

    def _draw(self) -> None:
        text = f"{self._title} {self._share:4.0%} {progress_bar(self._share, 20)}"
        self._bar.prompt = Prompt(text, (self.shortcut("back", "cancel"),), "accent")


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
        about = Horizontal(
            Static(Content("\n").join(lines), id="keys"), Static(text, id="text"), id="about"
        )
        self._title, self._body = title, VerticalScroll(about, can_focus=False)

    def compose(self) -> ComposeResult:
        keys = Shortcut("↑↓", "scroll", "scroll(3)", "scroll(-3)"), self.shortcut("back")
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = f"Help: {self._title}"
            yield from (self._body, KeyBar(Prompt("", keys), keep=1))

    def action_scroll(self, lines: int) -> None:
        self._body.scroll_relative(y=lines, animate=False)
