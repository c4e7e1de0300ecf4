"""Reviews' results on disk. Trouble with one costs time, and nothing else."""

import json
import shutil
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

from tile_tui.storage.files import StorageError, read_limited, replace_file

FILE_MEGABYTES, TOTAL_MEGABYTES = 32, 100


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def load(path: Path) -> dict[str, Any]:
    """The file begins with a digest of the rest, so that damage cannot pass for a result."""
    with suppress(StorageError):
        stated, brace, rest = read_limited(path, FILE_MEGABYTES).partition(b"{")
        if stated == digest(brace + rest).encode():
            return dict(json.loads(brace + rest))
    return {}


def save(path: Path, results: dict[str, Any]) -> None:
    text = json.dumps(results, separators=(",", ":")).encode()
    data = digest(text).encode() + text
    with suppress(OSError):
        if len(data) <= FILE_MEGABYTES << 20:
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, data)
            _prune(path.parents[1])


def _prune(folder: Path) -> None:
    """Each game has a folder. Those written longest ago go, once all are past the limit."""
    total = 0
    for game in sorted(folder.glob("game-*"), key=lambda game: -game.stat().st_mtime_ns):
        total += sum(file.stat().st_size for file in game.iterdir())
        if total > TOTAL_MEGABYTES << 20:
            shutil.rmtree(game, ignore_errors=True)
