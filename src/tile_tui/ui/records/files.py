"""The dialogs that ask for a file to export a game to, or to open one from."""

import os
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.suggester import Suggester
from textual.widgets import Input, Static

from tile_tui.game.formats import is_game_text
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.game.wording import printable
from tile_tui.progress import Progress
from tile_tui.storage.files import StorageError
from tile_tui.storage.game_files import (
    ExistingFileError,
    completed_path,
    export_game,
    load_game_file,
    typed_path,
)
from tile_tui.ui.widgets.keybar import KeyBar, Prompt, Shortcut
from tile_tui.ui.widgets.keymap import bindings, fixed
from tile_tui.ui.widgets.screens import Dialog

_KEYS = bindings(fixed("enter", "submit"), fixed("tab", "complete"), fixed("escape", "back"))
_LONGEST_NAME, _SHOWN_OF_A_GAME = 4096, 50


class LineInput(Input, inherit_bindings=False):
    BINDINGS = [replace(b, priority=True) for b in Binding.make_bindings(Input.BINDINGS)]

    def replace(self, text: str, start: int, end: int) -> None:
        """All typed and pasted text passes here. A control character would steer the terminal."""
        super().replace(printable(text[:_LONGEST_NAME]), start, end)


class _FileNames(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        return completed_path(value)


class _FileDialog(Dialog):
    VERB: ClassVar[str]

    def __init__(self, question: str, suggestion: str = "") -> None:
        super().__init__()
        self._question = question
        names = _FileNames(use_cache=False, case_sensitive=True)
        self._input = LineInput(suggestion, compact=True, select_on_focus=False, suggester=names)
        self._problem = Static(markup=False, id="problem")

    def compose(self) -> ComposeResult:
        keys = Shortcut("Enter", self.VERB, "submit"), Shortcut("Tab", "complete", "complete")
        with Vertical(classes="dialog"):
            yield Static(self._question, classes="question")
            yield from (
                self._input,
                self._problem,
                KeyBar(Prompt("", (*keys, Shortcut("Esc", "back", "back")))),
            )

    def on_mount(self) -> None:
        self.set_focus(self._input)
        self._input.action_end()

    @property
    def path(self) -> Path:
        return typed_path(self._input.value)

    def pasted(self, text: str) -> None:
        self._input.insert_text_at_cursor(next(iter(text.splitlines()), ""))

    def action_complete(self) -> None:
        self._input.value = completed_path(self._input.value) or self._input.value
        self._input.action_end()

    def refuse(self, error: StorageError) -> None:
        self._problem.update(printable(error))


class ExportScreen(_FileDialog):
    BINDINGS, VERB = _KEYS, "export"

    def __init__(self, game: Game, suggestion: str) -> None:
        super().__init__(f"Export this {game.title} game to:", suggestion)
        self._game = game

    def action_submit(self, overwrite: bool = False) -> None:
        path = self.path

        def export(progress: Progress) -> None:
            export_game(self._game, path, overwrite=overwrite, progress=progress)

        moves = sys.maxsize if _may_never_end(path) else self._game.state.turns
        if self.is_active:
            self.app.open.work("Exporting", moves, export, self._exported, self._not_exported)

    def _exported(self, _: None) -> None:
        self.action_back()
        self.app.mention(f"Exported to {printable(self.path.absolute())}")

    def _not_exported(self, error: StorageError) -> None:
        if isinstance(error, ExistingFileError):
            again = partial(self.action_submit, overwrite=True)
            self.app.open.confirm("Overwrite the file?", f"{printable(error)}.", again)
        else:
            self.refuse(error)


class OpenScreen(_FileDialog):
    BINDINGS, VERB = _KEYS, "open"

    def __init__(self) -> None:
        super().__init__("Open a game file or a 2048verse replay, or paste its text:")
        self._pasted_games: dict[str, str] = {}
        """By the beginning that the field shows. A whole game can be long, and have many lines."""

    def pasted(self, text: str) -> None:
        if is_game_text(text):
            self._input.clear()
            super().pasted(text.strip()[:_SHOWN_OF_A_GAME])
            self._pasted_games[self._input.value] = text
        else:
            super().pasted(text)

    def action_submit(self) -> None:
        path, text = self.path, self._pasted_games.get(self._input.value, self._input.value)
        if self.is_active and is_game_text(text) and not os.path.lexists(path):
            self.action_back()
            self.app.open.pasted_game(text)
            return

        # A move can be as short as one byte.
        moves = path.stat().st_size if os.path.isfile(path) else 0  # noqa: PTH113 (never raises)
        if _may_never_end(path):
            moves = sys.maxsize
        if self.is_active and path.name:
            load = partial(load_game_file, path)
            self.app.open.work("Reading", moves, load, self._loaded, self.refuse)

    def _loaded(self, timeline: Timeline) -> None:
        self.action_back()
        game = self.session.keep_imported(timeline)
        self.app.open.replay(game, timeline, printable(self.path.name))


def _may_never_end(path: Path) -> bool:
    """Whether it is a pipe or a device. Unlike those of `Path`, these functions never raise."""
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113
