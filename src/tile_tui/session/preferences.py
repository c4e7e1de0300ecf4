"""The settings in force, and the warnings about the player's files."""

import threading
from collections.abc import Callable, Mapping

from tile_tui.game.wording import printable
from tile_tui.storage import paths
from tile_tui.storage.debug_log import log, set_debug
from tile_tui.storage.files import StorageError
from tile_tui.storage.settings import Value, load_settings, save_setting


class Notices:
    def __init__(self) -> None:
        self._listening = threading.Lock()
        self._unheard: list[str] = []
        self._listener: Callable[[str], object] = self._unheard.append

    def warn(self, message: str) -> None:
        """Any thread may call this."""
        log.debug("warning: %s", message)
        with self._listening:
            self._listener(printable(message))

    def listen(self, listener: Callable[[str], object]) -> None:
        """Pass on the warnings so far, and all later ones."""
        with self._listening:
            self._listener = listener
            while self._unheard:
                listener(self._unheard.pop(0))


class Preferences:
    def __init__(self, flags: Mapping[str, Value], warn: Callable[[str], None]) -> None:
        self._warn = warn
        saved, problems = load_settings(paths.settings_file())
        self.settings = saved.with_values(flags)
        for problem in problems:
            warn(problem)
        self._apply_debug()

    def change(self, key: str, value: Value) -> None:
        self.settings = self.settings.with_values({key: value})
        try:
            save_setting(paths.settings_file(), key, value)
        except StorageError as error:
            self._warn(f"{error}. The change is not saved, and holds until you quit.")
        if key == "debug":
            self._apply_debug()

    def _apply_debug(self) -> None:
        try:
            set_debug(self.settings.debug)
        except StorageError as error:
            self._warn(f"Cannot write the debug log: {error}.")
