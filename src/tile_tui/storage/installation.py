"""Noticing that the program's own files have changed since it started, as in an upgrade.

Screens, stylesheets and the coach are loaded when they are first needed, which can then fail in
almost any way.
"""

import os
from contextlib import suppress
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def has_changed() -> bool:
    return _stamps() != _AT_START


def _stamps() -> dict[str, tuple[int, int, int]]:
    stamps = {}
    for folder, folders, names in os.walk(_PACKAGE):
        if "__pycache__" in folders:
            folders.remove("__pycache__")  # Python writes there while the game runs.
        for name in names:
            path = f"{folder}/{name}"
            with suppress(OSError):
                status = os.stat(path)  # noqa: PTH116 (Path is slower, and this runs at launch)
                stamps[path] = status.st_ino, status.st_size, status.st_mtime_ns
    return stamps


_AT_START = _stamps()
