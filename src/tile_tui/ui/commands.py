"""The commands of the palette: every screen, mode, theme and symbol set."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from textual.binding import Binding
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tile_tui.coach.answers import Lesson
from tile_tui.engine.modes import MODES, Mode
from tile_tui.game.wording import printable
from tile_tui.storage.settings import allowed_values
from tile_tui.ui.widgets.keymap import ACTIONS
from tile_tui.ui.widgets.services import RECORD_TABS, Services

_GAME_ACTIONS = ("hint", "review", "analyse", "autoplay", "restart", "copy", "help", "quit")


class CommandScreen(CommandPalette):
    # With priority, Esc takes effect before the keys behind it.
    BINDINGS = [Binding("escape", "escape", priority=True)]

    def __init__(self) -> None:
        super().__init__([Commands], placeholder="Type a screen, mode or theme…")


class Commands(Provider):
    async def discover(self) -> Hits:
        for name, run in self._commands():
            yield DiscoveryHit(Content(name), run, text=name)

    async def search(self, query: str) -> Hits:
        for name, run in self._commands():
            # Each word must be there as typed. A fuzzy match would offer nearly every command.
            if all(word in name.lower() for word in query.lower().split()):
                yield Hit(1 / len(name), Content(name), run, text=name)

    def _commands(self) -> Iterator[tuple[str, Callable[[], object]]]:
        app = cast(Services, self.app)

        def play(mode: Mode, *, daily: bool) -> None:
            app.session.open_current(mode, mode.size, daily=daily)
            app.open.game()

        async def run(action: str) -> None:
            """The screen that is open does it if it can, and otherwise the game's."""
            if not hasattr(app.screen, f"action_{action}"):
                app.open.game()
            await app.screen.run_action(action)

        yield "Training: the course, the guard and drills", app.open.training
        yield "Modes and boards", app.open.modes
        yield "Settings", app.open.settings
        for tab, name in enumerate(RECORD_TABS):
            yield name, partial(app.open.records, tab)
        yield "Replay a game, or open a game file", partial(app.open.records, 1)
        for action in _GAME_ACTIONS:
            yield ACTIONS[action].meaning.capitalize(), partial(run, action)
        yield "Drills", app.open.drills
        for lesson in Lesson:
            yield f"Lesson {lesson.number}: {lesson.rule}", partial(app.open.lesson, lesson)
        for mode in MODES.values():
            yield f"Mode: {mode.name}", partial(play, mode, daily=False)
            yield f"Daily game: {mode.name}", partial(play, mode, daily=True)
        for key in ("guard", "theme", "symbols"):
            for value in allowed_values()[key]:
                change = partial(app.session.change_setting, key, value)
                yield f"{key.capitalize()}: {printable(value)}", change
