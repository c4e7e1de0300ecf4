"""Loading and exporting game files."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from tile_tui.game.formats import read_game
from tile_tui.game.formats.native import write_game
from tile_tui.game.game import Game
from tile_tui.game.record import MAX_MEGABYTES, GameFileError, Timeline
from tile_tui.progress import Progress, unwatched
from tile_tui.storage.files import StorageError, cause_of, read_limited, replace_file
from tile_tui.storage.games import timeline_of
from tile_tui.storage.paths import is_own_file


class ExistingFileError(StorageError):
    """An export would overwrite a file."""


def load_game_file(path: Path, progress: Progress = unwatched) -> Timeline:
    return load_game_data(read_limited(path, MAX_MEGABYTES), str(path), progress)


def load_game_data(data: bytes, name: str, progress: Progress = unwatched) -> Timeline:
    try:
        return read_game(data, progress)
    except GameFileError as error:
        raise StorageError(f"{name}: {error}") from None


def export_text(game: Game, progress: Progress = unwatched) -> str:
    score = timeline_of(game, progress).end.score
    return write_game(game.record, score, game.legal_taken_back, game.continued_after)


def export_game(
    game: Game, path: Path, *, overwrite: bool = False, progress: Progress = unwatched
) -> None:
    data = export_text(game, progress).encode()
    try:
        if path.is_dir():
            raise StorageError(f"{path}: this is a folder; name a file")
        if is_own_file(path):
            raise StorageError(f"{path}: tile-tui keeps its own data there; choose another name")
        if overwrite:
            replace_file(path, data)
        else:
            _create(path, data)
    except FileExistsError:
        raise ExistingFileError(f"{path} already exists") from None
    except (OSError, ValueError) as error:
        raise StorageError(f"{path}: {cause_of(error)}") from None


def _create(path: Path, data: bytes) -> None:
    path.open("xb").close()
    try:
        path.write_bytes(data)
    except OSError:
        path.unlink()
        raise


def typed_path(text: str) -> Path:
    """A file that really has quotes or backslashes in its name is still found."""
    text = text.strip()
    if not os.path.lexists(text):
        text = _unquoted(text)
        if text.lower().startswith("file://"):
            from urllib.request import url2pathname  # It takes 25 ms to import.

            # A dropped file's name can have these as they are.
            address = text.replace("#", "%23").replace("?", "%3F")
            with suppress(ValueError, OSError):
                text = url2pathname(urlsplit(address).path)
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's version can raise)


def completed_path(text: str) -> str | None:
    """The text, continued to the first file or folder whose name begins so."""
    start = os.path.basename(text)  # noqa: PTH119 (Path would drop a final slash)
    with suppress(OSError, ValueError):
        for path in sorted(typed_path(text.removesuffix(start) or ".").iterdir()):
            is_shown = path.name.isprintable() and (start or not path.name.startswith("."))
            if text and is_shown and path.name.startswith(start):
                return text + path.name.removeprefix(start) + (os.sep if path.is_dir() else "")
    return None


def _unquoted(text: str) -> str:
    if sys.platform == "win32":
        text = text.removeprefix("& ")  # PowerShell drops a file as a command.
        return text[1:-1] if text[:1] in ("'", '"') and text[:1] == text[-1:] else text
    if text[:1] in ("'", '"') or "\\" in text:
        with suppress(ValueError):
            (text,) = shlex.split(text)
    return text
