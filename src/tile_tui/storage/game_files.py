"""Game files on disk."""

from pathlib import Path

from tile_tui.atomic import replace_file
from tile_tui.game.formats import read_game
from tile_tui.game.formats.limits import MAX_MEGABYTES, GameFileError
from tile_tui.game.formats.native import write_game
from tile_tui.game.game import Game
from tile_tui.game.progress import Progress, unwatched
from tile_tui.game.timeline import Timeline
from tile_tui.storage.files import StorageError, cause_of, read_limited
from tile_tui.storage.paths import is_own_file
from tile_tui.storage.rows import timeline_of


class ExistingFileError(StorageError):
    """An export would overwrite a file."""


def load_game_file(path: Path, progress: Progress = unwatched) -> Timeline:
    return load_game_data(read_limited(path, MAX_MEGABYTES), str(path), progress)


def load_game_data(data: bytes, name: str, progress: Progress = unwatched) -> Timeline:
    try:
        return read_game(data, progress)
    except GameFileError as error:
        raise StorageError(f"{name}: {error}") from None


def export_game(
    game: Game, path: Path, *, overwrite: bool = False, progress: Progress = unwatched
) -> None:
    data = write_game(game.record, timeline_of(game, progress).end.score).encode()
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
