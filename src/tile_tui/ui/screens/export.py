"""Choosing the file that a game is exported to."""

import os
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input, Static

from tile_tui.game.game import Game
from tile_tui.game.text import printable
from tile_tui.storage.files import StorageError
from tile_tui.storage.game_files import ExistingFileError, export_game
from tile_tui.ui.screens.base import Dialog
from tile_tui.ui.screens.confirm import ConfirmScreen
from tile_tui.ui.widgets.keybar import KeyBar, News, Offer


class ExportScreen(Dialog):
    AUTO_FOCUS = "Input"

    def __init__(self, game: Game, suggestion: str) -> None:
        super().__init__()
        self._game = game
        self._name_input = Input(suggestion, compact=True)
        self._problem = Static(markup=False, id="problem")

    def compose(self) -> ComposeResult:
        offers = Offer("Enter", "export", "export"), Offer("Esc", "back", "back")
        with Vertical(classes="dialog"):
            yield Static(f"Export this {self._game.title} game to:", classes="question")
            yield from (self._name_input, self._problem, KeyBar(News(offers=offers)))

    def action_for(self, key: str) -> str | None:
        return "back" if key == "escape" else None

    def on_input_submitted(self) -> None:
        self.action_export()

    def action_export(self, overwrite: bool = False) -> None:
        path = Path(os.path.expanduser(self._name_input.value.strip()))  # noqa: PTH111 (never raises)
        try:
            export_game(self._game, path, overwrite=overwrite)
        except ExistingFileError as error:
            replace = partial(self.action_export, overwrite=True)
            self.app.open(ConfirmScreen("Overwrite the file?", f"{printable(error)}.", replace))
        except StorageError as error:
            self._problem.update(printable(error))
        else:
            self.action_back()
            self.notify(f"Exported to {printable(path.absolute())}", markup=False)
