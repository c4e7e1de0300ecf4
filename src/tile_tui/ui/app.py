"""The app: it puts the parts together, applies the theme, and takes input in order."""

from __future__ import annotations

import asyncio
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.errors import NoWidget
from textual.filter import LineFilter
from textual.message import Message
from textual.widget import Widget

from tile_tui.game.keyboards import is_other_script
from tile_tui.session.session import Session
from tile_tui.storage import paths
from tile_tui.storage.debug_log import log
from tile_tui.storage.paths import DEFAULT_THEME
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.opening import ScreenOpener
from tile_tui.ui.play.screen import GameScreen
from tile_tui.ui.terminal import process
from tile_tui.ui.terminal.abilities import Abilities
from tile_tui.ui.terminal.theming import ThemeError, load_built_in, load_theme, usable_theme
from tile_tui.ui.widgets.keymap import RESERVED_KEYS, key_meant, normal_key, textual_keymap
from tile_tui.ui.widgets.opener import Opener
from tile_tui.ui.widgets.screens import BaseScreen, Page
from tile_tui.ui.widgets.services import Services

_WARNING_SECONDS = 12
_ORDERED_INPUT = (events.Key, events.Paste, events.MouseDown, events.MouseMove, events.MouseUp)
# After Ctrl+C, the keys that are still queued get this long, unless they are moves.
_LAST_KEYS_SECONDS = 0.3
# Some terminals report Shift, Control, Caps Lock and the like as keys of their own.
_MODIFIER_KEY = re.compile(r".*_(shift|control|alt|super|hyper|meta|lock)")
_OTHER_SCRIPT = "The letter keys are Latin ones. The arrows work, and keys can be rebound in {}."


class TileApp(Services, inherit_bindings=False):
    """The full-screen game. The game screen is always at the bottom of its stack of screens."""

    TITLE = "tile-tui"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding(key, action, priority=True) for key, action in RESERVED_KEYS.items()]

    @dataclass
    class Warned(Message):
        text: str

    def __init__(
        self,
        session: Session,
        *,
        opening: Callable[[Opener], object] | None = None,
        abilities: Abilities | None = None,
    ) -> None:
        """`opening` opens another screen than the game's, from which Esc leads to the shell."""
        super().__init__(session, abilities)
        self.open = ScreenOpener(self, session)
        self.open.exits = opening is not None
        self._opening = opening
        self._own_filters = self.abilities.filters()
        self._theme_shown = ""
        self._keymap_built_for: frozenset[str] | None = None
        self._told_of_script = False
        self._last_escape: tuple[float, BaseScreen, str] | None = None
        self._quit_deadline = float("inf")
        for problem in self.keymap.problems:
            session.notices.warn(f"{paths.settings_file()}: {problem}.")

    def get_default_screen(self) -> GameScreen:
        return GameScreen()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._own_filters]

    def on_load(self) -> None:
        self._apply_theme()
        self.session.listeners.append(self._apply_theme)

    def on_mount(self) -> None:
        self.session.notices.listen(lambda text: self.post_message(self.Warned(text)))
        if self._has_terminal:
            process.take_job_control(self, self.session.stopwatch.stop)
        if self._opening:
            self._opening(self.open)

    def on_tile_app_warned(self, event: Warned) -> None:
        self.next_key_clears_notices = False
        self.notify(event.text, severity="warning", timeout=_WARNING_SECONDS, markup=False)

    def note_quit_key(self) -> None:
        """The input's thread calls this for Ctrl+C, which may have many keys queued before it."""
        self._quit_deadline = min(self._quit_deadline, time.monotonic() + _LAST_KEYS_SECONDS)

    async def on_event(self, event: events.Event) -> None:
        """Handle keys, drags and pastes here, where they are still in the order of input."""
        if (
            not isinstance(event, _ORDERED_INPUT)
            or event.is_forwarded
            or (isinstance(event, events.Key) and event.key in RESERVED_KEYS)
        ):
            await super().on_event(event)
            return
        screen, self.key_time = self.screen, event.time
        assert isinstance(screen, BaseScreen)
        if isinstance(event, events.Key):
            if await self._prepare_key(event, screen):
                await super().on_event(event)
        elif isinstance(event, events.Paste):
            screen.pasted(event.text)
        # Textual would also make a click of a swipe.
        elif not (isinstance(screen, BoardPage) and screen.follow_mouse(event)):
            await super().on_event(event)
            if isinstance(event, events.MouseUp):
                with suppress(NoWidget):
                    await _caught_up(self.get_widget_at(*event.screen_offset)[0])

    def action_suspend_process(self) -> None:
        if self._has_terminal:
            process.suspend()

    @property
    def _has_terminal(self) -> bool:
        return not (self.is_headless or self.is_web)

    def _apply_theme(self) -> None:
        if self._theme_shown == self.session.settings.theme:
            return
        self._theme_shown, depth = self.session.settings.theme, self.abilities.depth
        try:
            theme, css = load_theme(usable_theme(self._theme_shown, depth))
        except ThemeError as error:
            self.session.notices.warn(f"{str(error).rstrip('.')}. Using a built-in theme.")
            theme, css = load_built_in(usable_theme(DEFAULT_THEME, depth))
        self.register_theme(theme)
        self.stylesheet.add_source(css, read_from=("theme", ""), tie_breaker=1)
        if self.screen_stack or theme.ansi or not theme.dark:
            self.theme = theme.name
        else:
            # Textual starts out dark, and a change of theme would parse every stylesheet again.
            self.set_reactive(TileApp.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())

    async def _prepare_key(self, event: events.Key, screen: BaseScreen) -> bool:
        """Give the key the name that the bindings know it by. Return whether to pass it on."""
        self.session.stopwatch.touch()
        if self.is_exiting or _MODIFIER_KEY.fullmatch(event.key):
            return False
        if self._clear_notices_for(event):
            return False
        if self._keymap_built_for != screen.own_keys and self.session.settings.keys:
            self._keymap_built_for = screen.own_keys
            self.set_keymap(textual_keymap(self.keymap, screen.own_keys))
        character = event.character if event.is_printable and "+" not in event.key else None
        if character and screen.typed(character):
            return False
        if (field := screen.focused) and field.check_consume_key("a", "a"):
            await _caught_up(field)
            if character:
                return True
        event.key = key_meant(event, self.keymap, screen.own_keys)
        log.debug("key %r on %s", event.key, type(screen).__name__)
        action = self.keymap.action(normal_key(event.key))
        if not self._is_wanted(event, screen, action):
            return False
        if isinstance(screen, Page) and action != "quit":
            screen.quit_press.reset()
        if not (action or self._told_of_script) and is_other_script((event.character or " ")[0]):
            self._told_of_script = True
            self.session.notices.warn(_OTHER_SCRIPT.format(paths.settings_file()))
        return True

    def _clear_notices_for(self, event: events.Key) -> bool:
        """Return whether that was all that the key was for."""
        is_for_notices = event.key == "escape" and self.has_notices
        if is_for_notices or self.next_key_clears_notices:
            self.next_key_clears_notices = False
            self.clear_notifications()
        return is_for_notices

    def _is_wanted(self, event: events.Key, screen: BaseScreen, action: str | None) -> bool:
        """False for a key that was meant for what the screen showed earlier."""
        if event.time < self.drop_keys_before and action != "quit":
            return False
        is_move = isinstance(screen, GameScreen) and action in ("left", "down", "up", "right")
        if event.key == "escape":
            self._last_escape = event.time, screen, self.session.game.family
        elif is_move and self._last_escape and self._last_escape[0] == event.time:
            # Alt with a move key must not leave one game and then move another.
            return self._last_escape[1:] == (screen, self.session.game.family)
        if time.monotonic() > self._quit_deadline and not is_move:
            self.exit()
            return False
        return True


async def _caught_up(widget: Widget) -> None:
    """Clicks and typed letters wait in a widget's own queue, where the next key would pass them."""
    done = asyncio.Event()
    if widget.call_later(done.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), timeout=1)
