"""Where the player's files and the themes are."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path, user_config_path

_NAME = "tile-tui"
DEFAULT_THEME = "dark"
BUILT_IN_THEMES = (DEFAULT_THEME, "light", "classic", "contrast", "terminal", "mono")


def home() -> Path:
    if chosen := os.environ.get("TILE_TUI_HOME"):
        return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's version can raise)
    usual = user_config_path(_NAME, appauthor=False)
    return _folder_in_use(usual) if sys.platform == "darwin" else usual


def _folder_in_use(usual: Path) -> Path:
    """On macOS, some releases of platformdirs follow XDG_CONFIG_HOME and some do not."""
    folders = [usual, Path.home() / "Library" / "Application Support" / _NAME]
    if base := os.environ.get("XDG_CONFIG_HOME", "").strip():
        folders.append(Path(base) / _NAME)
    files = (folder / name for name in ("games.db", "settings.toml") for folder in folders)
    return next((file.parent for file in files if os.path.exists(file)), usual)  # noqa: PTH110


def cache_folder() -> Path:
    if os.environ.get("TILE_TUI_HOME"):
        return home() / "cache"
    return user_cache_path(_NAME, appauthor=False)


def rescued_folder() -> Path:
    return home() / "rescued"


def settings_file() -> Path:
    return home() / "settings.toml"


def database_file() -> Path:
    return home() / "games.db"


def themes_folder() -> Path:
    return home() / "themes"


def debug_log() -> Path:
    return home() / "debug.log"


def is_own_file(path: Path) -> bool:
    """Whether the path, or what it links to, is one that the game uses for its own files."""
    folders = (themes_folder(), rescued_folder(), cache_folder())
    files = [settings_file(), debug_log(), Path(f"{debug_log()}.1")]
    files += (Path(f"{database_file()}{suffix}") for suffix in ("", "-journal", "-wal", "-shm"))
    with suppress(OSError):
        files += (*themes_folder().iterdir(),)
    with suppress(OSError):
        files += home().glob("games.db.corrupt-*")
    real = Path(os.path.realpath(path))
    return any(_same(real, own) for own in files) or any(
        _same(parent, folder) for parent in real.parents for folder in folders
    )


def _same(real: Path, own: Path) -> bool:
    with suppress(OSError):
        return real.samefile(own)
    # On macOS and Windows, names that differ only in case are one file.
    return str(real).casefold() == os.path.realpath(own).casefold()


def built_in_theme(name: str) -> Path:
    package = Path(__file__).parents[1]
    packaged = package / "themes"
    # A wheel carries the themes inside the package; an editable install leaves them where they are.
    return (packaged if packaged.is_dir() else package.parents[1] / "themes") / f"{name}.tcss"


def theme_files() -> dict[str, Path]:
    """Every theme by name. A player's file replaces a built-in theme of the same name."""
    try:
        found = sorted(themes_folder().iterdir())
    except OSError:
        found = []
    own = {
        path.stem: path
        for path in found
        if path.suffix.lower() == ".tcss" and not path.name.startswith(".")
    }
    return {name: built_in_theme(name) for name in BUILT_IN_THEMES} | own
