"""Where the player's files live."""

import os
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("TILE_TUI_HOME"):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's version can raise)
    from platformdirs import user_config_path

    return user_config_path("tile-tui", appauthor=False)


def settings_file() -> Path:
    return home() / "settings.toml"


def database_file() -> Path:
    return home() / "games.db"


def themes_folder() -> Path:
    return home() / "themes"


def debug_log() -> Path:
    return home() / "debug.log"
