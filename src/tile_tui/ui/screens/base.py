"""What all screens share: keys as named actions, and the two kinds of screen."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from textual.screen import ModalScreen, Screen
from textual.timer import Timer

from tile_tui.ui.long_press import LongPress
from tile_tui.ui.widgets.keybar import KeyBar, News, Offer

if TYPE_CHECKING:
    from tile_tui.ui.app import TileApp

_MENU_ARROWS = ("up", "down", "left", "right")
_PROGRESS_CELLS = 10


class KeyedScreen(Screen[None]):
    """The app hands each key to the top screen's `action_for`, one at a time and in order.

    Textual's bindings bubble through message queues, so in a burst a key can overtake another, or
    reach the game after the key that opened a dialog.
    """

    AUTO_FOCUS = ""
    KEYS: ClassVar[dict[str, str]] = {}
    """This screen's own keys. They come before the keymap's."""

    if TYPE_CHECKING:
        app: TileApp

    def action_for(self, key: str) -> str | None:
        """A keymap action applies wherever the screen has a method of that name."""
        if own := self.KEYS.get(key.lower()):
            return own
        action = key if key in _MENU_ARROWS else self.app.keymap.action(key)
        action = "back" if key == "escape" else action
        return action if hasattr(self, f"action_{action}") else None

    def offer(self, action: str, label: str) -> Offer:
        return Offer(self.app.keymap.label(action), label, action)

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()


class Dialog(KeyedScreen, ModalScreen[None]):
    def action_quit(self) -> None:
        self.action_back()


class Page(KeyedScreen):
    """A screen that fills the window, with a banner, and from which the quit key quits."""

    def __init__(self) -> None:
        super().__init__()
        self.banner = KeyBar(classes="banner")
        self._press = LongPress()
        self._release: Timer | None = None

    def announce(self, news: News) -> None:
        self.banner.news = news

    def action_for(self, key: str) -> str | None:
        action = super().action_for(key)
        if action != "quit":
            self._press.reset()
        return action

    def action_quit(self) -> None:
        if self.app.session.settings.exit_press == "short":
            self.app.exit()
            return
        self._press.press(self.app.key_time)
        key, done = self.app.keymap.label("quit"), round(self._press.progress * _PROGRESS_CELLS)
        if self._press.progress == 1:
            self.announce(News(f"Let go of {key} to quit {'█' * _PROGRESS_CELLS}", tone="success"))
        else:
            self._ask_to_hold(f" {'█' * done:░<{_PROGRESS_CELLS}}")
        if self._release is not None:
            self._release.stop()
        self._release = self.set_timer(self._press.patience, self._released)

    def _released(self) -> None:
        if self._press.progress == 1:
            self.app.exit()
        elif self._press.progress:
            self._ask_to_hold("")

    def _ask_to_hold(self, bar: str) -> None:
        bar = bar if self.size.width >= 50 else ""
        offers = (Offer("Ctrl+C", "quits now" if self.size.width >= 50 else "now"),)
        self.announce(News(f"Hold {self.app.keymap.label('quit')} to quit{bar}", offers, "warning"))
