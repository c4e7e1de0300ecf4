"""The base classes of all screens: a dialog, and a page that fills the window."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual.binding import Binding
from textual.screen import ModalScreen, Screen
from textual.timer import Timer

from tile_tui.session.session import Session
from tile_tui.storage.files import StorageError
from tile_tui.ui.widgets.keybar import KeyBar, Prompt, Shortcut, progress_bar
from tile_tui.ui.widgets.keymap import ACTIONS, fixed_keys
from tile_tui.ui.widgets.services import Services

NARROW = 72
"""Below this many columns, screens use shorter words and a tighter layout."""

HOLD_SECONDS = 1.0
# Keyboards wait up to 700 ms before the first repeat; the rest is slack for a busy machine.
FIRST_REPEAT_SECONDS = 0.8
NEXT_REPEAT_SECONDS = 0.3
_PROGRESS_CELLS = 10


class BaseScreen(Screen[None]):
    """A subclass lists all of its keys in `BINDINGS`, and inherits none."""

    app: Services
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (NARROW, "wide")]
    VERTICAL_BREAKPOINTS = [(0, "low"), (36, "tall")]
    NAME: ClassVar[str] = ""
    HELP: ClassVar[str] = ""
    """What `?` says of this screen, in markup."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__(inherit_bindings=False)

    def __init__(self) -> None:
        super().__init__()
        self.own_keys = fixed_keys(self.BINDINGS)

    @property
    def session(self) -> Session:
        return self.app.session

    def shortcut(self, name: str, label: str = "") -> Shortcut:
        bound = (b.action for b in self.BINDINGS if isinstance(b, Binding) and b.id == name)
        key = "Esc" if name == "back" and "escape" in self.own_keys else self.app.keymap.label(name)
        return Shortcut(key, label or ACTIONS[name].label, next(bound))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Trouble with the player's files is a warning, and never the end of the game."""
        try:
            yield
        except StorageError as error:
            self.session.notices.warn(f"{error}.")

    def typed(self, character: str) -> bool:
        """Return whether the screen takes this key as text, so that no binding sees it."""
        return False

    def pasted(self, text: str) -> None:
        """Text from the terminal, in its turn among the keys."""

    def run_command(self, action: str) -> None:
        """Run an action that was chosen by name in the command palette."""
        getattr(self, f"action_{action}")()

    def action_back(self) -> None:
        self.app.open.back_from(self)

    def action_redraw(self) -> None:
        self.refresh(layout=True)

    def action_palette(self) -> None:
        self.app.open.palette()

    def help_text(self) -> str:
        return self.HELP

    def action_help(self) -> None:
        keys = [
            (
                " ".join(self.app.keymap.labels(b.id)) if b.id else b.key_display or "",
                b.description,
            )
            for b in self.BINDINGS
            if isinstance(b, Binding) and b.description and b.id != "help"
        ]
        self.app.open.help(self.NAME, keys, self.help_text())


class Dialog(BaseScreen, ModalScreen[None]):
    pass


class LongPress:
    def __init__(self) -> None:
        self._first = self._last = float("-inf")

    def press(self, time: float) -> None:
        if time - self._last > self.patience:
            self._first = time
        self._last = time

    def reset(self) -> None:
        self._first = self._last = float("-inf")

    @property
    def patience(self) -> float:
        """How long a silence must last to mean that the key was let go."""
        return FIRST_REPEAT_SECONDS if self._first == self._last else NEXT_REPEAT_SECONDS

    @property
    def progress(self) -> float:
        """From 0 for a tap to 1 for a key held long enough."""
        if self._first == self._last:
            return 0.0
        return min((self._last - self._first) / HOLD_SECONDS, 1.0)


class Page(BaseScreen):
    def __init__(self) -> None:
        super().__init__()
        self.banner = KeyBar(classes="banner")
        self.footer = KeyBar(keep=2, classes="footer")
        self.quit_press = LongPress()
        self._release: Timer | None = None

    def announce(self, prompt: Prompt) -> None:
        self.banner.prompt = prompt

    def offer(self, *shortcuts: Shortcut) -> None:
        """Fill the key bar, which on every page but the game's ends with the same two keys."""
        self.footer.prompt = Prompt("", (*shortcuts, self.shortcut("help"), self.shortcut("back")))

    def action_quit(self) -> None:
        if self.session.settings.exit_press == "short":
            self.app.exit()
            return
        self.quit_press.press(self.app.key_time)
        if self.quit_press.progress == 1:
            key, bar = self.app.keymap.label("quit"), progress_bar(1, _PROGRESS_CELLS)
            self.announce(Prompt(f"Let go of {key} to quit {bar}", tone="success"))
        else:
            self._ask_to_hold(self.quit_press.progress)
        if self._release is not None:
            self._release.stop()
        self._release = self.set_timer(self.quit_press.patience, self._released)

    def _released(self) -> None:
        if self.quit_press.progress == 1:
            self.app.exit()
        elif self.quit_press.progress:
            self._ask_to_hold(0)

    def _ask_to_hold(self, progress: float) -> None:
        narrow = self.size.width < NARROW
        bar = "" if narrow and not progress else f" {progress_bar(progress, _PROGRESS_CELLS)}"
        at_once = Shortcut("Ctrl+C", "now" if narrow else "quits now", "quit_now")
        self.announce(
            Prompt(f"Hold {self.app.keymap.label('quit')} to quit{bar}", (at_once,), "warning")
        )

    def action_quit_now(self) -> None:
        self.app.exit()
