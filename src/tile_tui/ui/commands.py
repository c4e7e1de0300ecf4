"""The command palette: every screen, action, mode and look, found by name.

Textual's own palette searches in the background, so keys that are typed quickly overtake it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from tile_tui.coach.lessons import Lesson
from tile_tui.engine import PositionError
from tile_tui.engine.cells import Size
from tile_tui.engine.modes import MODES, Mode
from tile_tui.engine.notation import format_size, parse_size
from tile_tui.game.wording import printable, value_label
from tile_tui.storage.settings import allowed_values
from tile_tui.ui.widgets.card import Caption
from tile_tui.ui.widgets.keymap import ACTIONS, bindings, fixed, rebindable
from tile_tui.ui.widgets.lists import Column, Table
from tile_tui.ui.widgets.screens import BaseScreen, Dialog

_LONGEST_QUERY = 40
# Each action, with other words that people use for it.
_GAME_ACTIONS = {
    "hint": "best move suggest",
    "review": "mistakes",
    "analyse": "analyse analyze position editor",
    "autoplay": "bot watch",
    "undo": "take back",
    "redo": "",
    "restart": "new game again reset",
    "second_chance": "rewind retry",
    "copy": "share clipboard",
    "help": "keys rules",
}


class Command(NamedTuple):
    name: str
    run: Callable[[], object]
    action: str = ""
    """The named action whose key does the same."""
    synonyms: str = ""


class CommandScreen(Dialog):
    BINDINGS = bindings(
        *(rebindable("up", "move(-1)"), rebindable("down", "move(1)")),
        *(fixed("pageup", "move(-10)"), fixed("pagedown", "move(10)")),
        *(fixed("backspace", "erase"), fixed("enter", "run"), "back"),
    )

    def __init__(self) -> None:
        super().__init__()
        self._query, self._field = "", Caption()
        self._table: Table[Command] = Table(
            [Column("", 43, "<"), Column("", 6)],
            lambda command: (command.name, self.app.keymap.label(command.action)),
            "Nothing has that name.",
        )
        self._search("")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Type a screen, action, mode or theme"
            yield from (self._field, self._table)

    def typed(self, character: str) -> bool:
        self._search(self._query + character)
        return True

    def pasted(self, text: str) -> None:
        self._search(self._query + printable(text[:_LONGEST_QUERY].strip()))

    def on_table_chosen(self) -> None:
        self.action_run()

    def action_erase(self) -> None:
        self._search(self._query[:-1])

    def action_move(self, by: int) -> None:
        self._table.cursor += by

    def action_palette(self) -> None:
        """It is open already."""

    def action_run(self) -> None:
        if self.is_active and (command := self._table.selected):
            self.action_back()
            command.run()

    def _search(self, query: str) -> None:
        """Each word must be there as typed. A fuzzy match would offer nearly every command."""
        self._query = query[:_LONGEST_QUERY]
        self._field.text = f" › {self._query}_"
        words = self._query.lower().split()

        def has_words(text: str) -> bool:
            return all(word in text.lower() for word in words)

        found = [c for c in self._commands() if has_words(f"{c.name} {c.synonyms}")]
        self._table.fill(sorted(found, key=lambda command: not has_words(command.name)))
        self._table.cursor = 0

    def _commands(self) -> Iterator[Command]:
        screens = self.app.open
        yield Command("Training: the course and drills", screens.training, "train", "learn")
        yield Command("The guard's steps", screens.steps, "guard", "coach")
        yield Command("Modes and boards", screens.modes, "modes", "size")
        yield Command("Settings", screens.settings, "settings", "options preferences")
        yield Command("High scores", screens.records, "scores", "records best")
        past_games = partial(screens.records, by_date=True)
        yield Command("Past games: replay, export or open one", past_games, "", "import load file")
        yield Command("Progress", partial(screens.records, 1), "", "stats statistics")
        yield Command("Best times", partial(screens.records, 2), "", "splits")
        for action, synonyms in _GAME_ACTIONS.items():
            name = ACTIONS[action].meaning.capitalize()
            yield Command(name, partial(self._run_action, action), action, synonyms)
        yield Command("Save and quit", self.app.exit, "quit", "exit close leave")
        yield Command("Drills", screens.drills, "", "practice practise")
        for lesson in Lesson:
            yield Command(f"Lesson {lesson.number}: {lesson.rule}", partial(screens.lesson, lesson))
        for mode in MODES.values():
            yield Command(f"Mode: {mode.name}", partial(self._play, mode, mode.size))
            daily = partial(self._play, mode, mode.size, daily=True)
            yield Command(f"Daily game: {mode.name}", daily)
        with suppress(PositionError):
            size = parse_size(self._query.lower().removeprefix("board"))
            play = partial(self._play, self.session.game.mode, size)
            yield Command(f"Board: {format_size(size)}", play, "", self._query)
        allowed = allowed_values()
        for key in ("guard", "theme", "symbols", "clock", "animation"):
            for value in allowed[key]:
                change = partial(self.session.change_setting, key, value)
                yield Command(f"{key.capitalize()}: {value_label(value)}", change)

    def _play(self, mode: Mode, size: Size, *, daily: bool = False) -> None:
        self.session.open_current(mode, size, daily=daily)
        self.app.open.game()

    def _run_action(self, action: str) -> None:
        """The screen that is open does it if it can, and otherwise the game's."""
        if action not in (b.action for b in Binding.make_bindings(self.app.screen.BINDINGS)):
            self.app.open.game()
        assert isinstance(self.app.screen, BaseScreen)
        self.app.screen.run_command(action)
