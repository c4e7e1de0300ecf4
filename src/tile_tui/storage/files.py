"""Reading, locking and replacing files, with errors that a player can act on."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# A lock is held for milliseconds, unless its holder has been stopped.
_LOCK_WAIT_SECONDS = 2.0


class StorageError(Exception):
    """A file could not be used. The message names the file and the cause."""


def cause_of(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def make_folder(folder: Path) -> None:
    """Create it, and any missing folder above it, for this user alone."""
    for each in (*reversed(folder.parents), folder):
        each.mkdir(0o700, exist_ok=True)


def read_limited(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), megabytes)
    except (OSError, ValueError) as error:
        raise StorageError(f"{path}: {cause_of(error)}") from None


def read_stream(file: BinaryIO, name: str, megabytes: int) -> bytes:
    data = file.read((megabytes << 20) + 1)
    if len(data) > megabytes << 20:
        raise StorageError(f"{name}: the file is past the limit of {megabytes} MB")
    return data


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other windows out of a file. The system frees the lock of a process that is killed."""
    import filelock  # It is slow to import, and most games lock nothing.

    try:
        with filelock.FileLock(path.with_name(f".{path.name}.lock"), _LOCK_WAIT_SECONDS):
            _sweep_drafts(Path(os.path.realpath(path)))
            yield
    except filelock.Timeout:
        raise StorageError(f"{path}: another window is holding it") from None


def replace_file(path: Path, data: bytes | memoryview) -> None:
    """It writes through any symbolic link, and keeps the file's permissions."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        target.write_bytes(data)
        return
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            draft.chmod(target.stat().st_mode)
        _move_over(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _move_over(draft: Path, target: Path) -> None:
    try:
        draft.replace(target)
    except PermissionError:
        if sys.platform != "win32":
            raise
        # Windows replaces no file that is open, but most readers let it be written.
        with target.open("r+b") as file:
            file.write(draft.read_bytes())
            file.truncate()


def _sweep_drafts(target: Path) -> None:
    """Remove what a killed process left beside the file."""
    leftover = re.compile(rf"\.{re.escape(target.name)}\.[0-9]+\.tmp")
    with suppress(OSError):
        for sibling in target.parent.iterdir():
            if leftover.fullmatch(sibling.name):
                sibling.unlink()
