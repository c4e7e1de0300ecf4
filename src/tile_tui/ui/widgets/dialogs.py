"""The general dialogs: help, a yes-or-no question, and a progress bar for long work."""

from collections.abc import Callable
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Static

from tile_tui.session.task import Task, cancel
from tile_tui.ui.widgets.keybar import KeyBar, Prompt, Shortcut, progress_bar
from tile_tui.ui.widgets.keymap import bindings, fixed, rebindable
from tile_tui.ui.widgets.screens import Dialog


class ConfirmScreen(Dialog):
    BINDINGS = bindings(fixed("y", "yes"), fixed("n", "back"), "back", rebindable("quit", "back"))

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


class BusyScreen(Dialog):
    """Shows a task's progress, and closes itself before it calls `ended`. Esc cancels the task."""

    BINDINGS = bindings("back", rebindable("quit", "back"))

    def __init__(self, task: Task[Any], ended: Callable[[], object]) -> None:
        super().__init__()
        self._shown_task, self._ended = task, ended
        self._bar = KeyBar()

    def action_palette(self) -> None:
        """This screen must stay on top, since it closes itself when the work is done."""

    def compose(self) -> ComposeResult:
        self._draw()
        yield Vertical(self._bar, classes="dialog")

    def on_mount(self) -> None:
        self.app.start(self._shown_task, self._task_changed)

    def on_unmount(self) -> None:
        cancel(self._shown_task)

    def _task_changed(self) -> None:
        if self._shown_task.is_running:
            self._draw()
        elif self.is_active:
            self.action_back()
            self._ended()

    def _draw(self) -> None:
        task = self._shown_task
        text = f"{task.title} {task.progress:4.0%} {progress_bar(task.progress, 20)}"
        self._bar.prompt = Prompt(text, (self.shortcut("back", "cancel"),), "accent")


class HelpScreen(Dialog):
    BINDINGS = bindings(
        *(rebindable("up", "scroll(-1)"), rebindable("down", "scroll(1)")),
        *(fixed("pagedown space", "scroll(10)"), fixed("pageup", "scroll(-10)")),
        *("back", rebindable("help", "back"), rebindable("quit", "back")),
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
