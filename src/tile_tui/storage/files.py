"""Reading and writing whole files, with errors that a player can act on."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# A lock is held for milliseconds, so one this old belongs to a process that was killed.
_STALE_LOCK_SECONDS = 2.0


class StorageError(Exception):
    """A file could not be used. The message names the file and the cause."""


def cause_of(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def read_limited(path: Path, megabytes: int) -> bytes:
    limit = megabytes << 20
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise StorageError(f"{path}: {cause_of(error)}") from None
    if len(data) > limit:
        raise StorageError(f"{path}: the file is past the limit of {megabytes} MB")
    return data


def replace_file(path: Path, data: bytes) -> None:
    """Write all of a file or none of it, through any symbolic link, keeping its permissions."""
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
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other windows out of a file. A lock file works on Windows and on network drives."""
    lock = path.with_name(f".{path.name}.lock")
    deadline = time.monotonic() + _STALE_LOCK_SECONDS
    while time.monotonic() < deadline:
        try:
            lock.touch(exist_ok=False)
            break
        except FileExistsError:
            time.sleep(0.005)
    try:
        yield
    finally:
        lock.unlink(missing_ok=True)
