"""The settings in force: the file's, with this run's flags over them."""

from collections.abc import Callable, Mapping

from tile_tui.storage import paths
from tile_tui.storage.debug_log import set_debug
from tile_tui.storage.files import StorageError
from tile_tui.storage.settings import Value, load_settings, save_setting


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
