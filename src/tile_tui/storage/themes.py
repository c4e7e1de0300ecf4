"""Finding theme files. ui/look/theming.py makes sense of what is in them."""

from pathlib import Path

from tile_tui.storage.paths import themes_folder

DEFAULT_THEME = "dark"
BUILT_IN_THEMES = (DEFAULT_THEME, "light", "classic", "contrast", "terminal", "mono")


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
