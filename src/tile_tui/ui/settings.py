"""The settings. Each change is applied at once, and saved."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Button

from tile_tui.engine import Board
from tile_tui.engine.state import State
from tile_tui.game.wording import printable, value_label
from tile_tui.storage import paths
from tile_tui.storage.settings import Value, allowed_values
from tile_tui.ui.board.view import BoardView
from tile_tui.ui.terminal.theming import usable_theme
from tile_tui.ui.widgets.card import Caption
from tile_tui.ui.widgets.keybar import KeyBar, Prompt, Shortcut
from tile_tui.ui.widgets.keymap import bindings, fixed, rebindable
from tile_tui.ui.widgets.lists import OptionRow
from tile_tui.ui.widgets.screens import Dialog

_ROWS = {
    "theme": ("Theme", "The colours. Your own themes are listed here too."),
    "symbols": ("Symbols", "How tiles are labelled. Auto is numbers, but exponents in 1024 mode."),
    "level": ("Coach level", "Person rates moves for a human player, and best for the coach."),
    "guard": ("Guard", "It stops bad moves. Start with habits, and go lighter as you slip less."),
    "clock": ("Clock", "The running time, and your splits against your personal bests."),
    "undo_levels": ("Undo levels", "How many moves can be taken back. 0 turns undo off."),
    "animation": ("Animation", "Whether tiles slide, or jump."),
    "exit_press": (
        "Quit press",
        "With long, the quit key must be held. Ctrl+C always quits at once.",
    ),
    "debug": ("Debug log", "Keys, moves and saves go to {log}"),
}
_RESET_MEANING = "Empties the high scores of the mode and board that you are playing."
_SAMPLE = State(Board.parse("2 4 8 16 32 64 x2|128 256 512 1024 2048 1 /2"))


class SettingsScreen(Dialog):
    NAME = "Settings"
    BINDINGS = bindings(
        *(rebindable("up", "move(-1)", "row above"), rebindable("down", "move(1)", "row below")),
        *(
            rebindable("left", "shift(-1)", "last value"),
            rebindable("right", "shift(1)", "next value"),
        ),
        *(fixed("tab", "move(1)"), fixed("shift+tab", "move(-1)")),
        fixed("enter space", "press", "change, or press"),
        *("help", "back", rebindable("settings", "back", ""), rebindable("quit", "back", "")),
    )
    HELP = """\
[b $accent]Settings[/]
A change shows at once, and is saved.

[b $accent]Keys[/]
Keys are rebound in settings.toml, in the folder that the debug row names:

\\[keys]
undo = \\["backspace"]"""

    def __init__(self) -> None:
        super().__init__()
        self._preview = BoardView(_SAMPLE, self.session.symbols, self.app.abilities)
        allowed = allowed_values()
        self._choices = {
            key: OptionRow(
                title.ljust(12),
                [(value, value_label(value)) for value in allowed[key]],
                getattr(self.session.settings, key),
                partial(self._change, key),
                id=key,
            )
            for key, (title, _) in _ROWS.items()
        }
        # One step past 9 must not land on 0, which would empty the undo stack.
        self._choices["undo_levels"].wraps = False
        self._reset = Button("Reset high score…", action="screen.reset", id="reset")
        for row in self._choices.values():
            row.can_focus = True
        self._meaning = Caption(id="meaning")

    def compose(self) -> ComposeResult:
        keys = (
            Shortcut("↑↓", "choose", "move(1)", "move(-1)"),
            Shortcut("←→", "change", "shift(1)", "shift(-1)"),
            self.shortcut("help"),
            self.shortcut("back"),
        )
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Settings"
            if forced := usable_theme("", self.app.abilities.depth):
                dialog.border_subtitle = f"too few colours here: drawn as {forced}"
            with VerticalScroll(can_focus=False):
                yield from (self._preview, *self._choices.values(), self._reset, self._meaning)
            yield KeyBar(Prompt("", keys), keep=1)

    def on_mount(self) -> None:
        self.set_focus(self._choices["theme"], scroll_visible=False)

    def on_descendant_focus(self) -> None:
        _, meaning = _ROWS.get((self.focused and self.focused.id) or "", ("", _RESET_MEANING))
        self._meaning.text = meaning.format(log=printable(paths.debug_log()))

    def action_move(self, by: int) -> None:
        (self.focus_next if by > 0 else self.focus_previous)()

    def action_shift(self, by: int) -> None:
        if isinstance(self.focused, OptionRow):
            self.focused.shift(by)

    def action_press(self) -> None:
        if self.focused is self._reset:
            self.action_reset()
        else:
            self.action_shift(1)

    def action_reset(self) -> None:
        question = f"Reset the high score of {self.session.category.name}?"
        detail = (
            "Its best goes to 0 and its table is emptied. No game is deleted, "
            "and the current one ranks again from its next move."
        )
        self.app.open.confirm(question, detail, self._reset_high_score)

    def _change(self, key: str, value: Value) -> None:
        self.session.change_setting(key, value)
        self._preview.symbols = self.session.symbols

    def _reset_high_score(self) -> None:
        with self.reporting():
            self.session.reset_high_score()
            self.app.mention("The high score is reset.")
