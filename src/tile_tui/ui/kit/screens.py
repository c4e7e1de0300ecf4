"""What all screens share: a host, keys that can be listed and explained, and a way back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual.binding import Binding
from textual.screen import ModalScreen, Screen

from tile_tui.storage.files import StorageError
from tile_tui.ui.kit.actions import ACTIONS
from tile_tui.ui.kit.bindings import fixed_keys
from tile_tui.ui.kit.host import Host
from tile_tui.ui.kit.keybar import Shortcut

NARROW = 72
"""Below this many columns, screens use shorter words and a tighter layout."""


class BaseScreen(Screen[None]):
    """A subclass lists all of its keys in `BINDINGS`, and inherits none."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (NARROW, "wide")]
    NAME: ClassVar[str] = ""
    HELP: ClassVar[str] = ""
    """What `?` says of this screen, in markup."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__(inherit_bindings=False)

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host, self.session = host, host.session
        self.own_keys = fixed_keys(self.BINDINGS)

    def shortcut(self, name: str, label: str = "") -> Shortcut:
        bound = (b.action for b in self.BINDINGS if isinstance(b, Binding) and b.id == name)
        key = (
            "Esc" if name == "back" and "escape" in self.own_keys else self.host.keymap.label(name)
        )
        return Shortcut(key, label or ACTIONS[name].label, next(bound))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Trouble with the player's files is a warning, and never the end of the game."""
        try:
            yield
        except StorageError as error:
            self.session.notices.warn(f"{error}.")

    def action_back(self) -> None:
        self.host.close(self)

    def action_redraw(self) -> None:
        self.refresh(layout=True)

    def action_help(self) -> None:
        keys = [
            (
                " ".join(self.host.keymap.labels(b.id)) if b.id else b.key_display or "",
                b.description,
            )
            for b in self.BINDINGS
            if isinstance(b, Binding) and b.description and b.id != "help"
        ]
        self.host.open_help(self.NAME, keys, self.HELP)


class Dialog(BaseScreen, ModalScreen[None]):
    pass
