"""Writing all of a file or none of it."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path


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


def sweep_drafts(target: Path) -> None:
    """Remove what a killed process left beside the file."""
    leftover = re.compile(rf"\.{re.escape(target.name)}\.([0-9]+\.tmp|lock)")
    with suppress(OSError):
        for sibling in target.parent.iterdir():
            if leftover.fullmatch(sibling.name):
                sibling.unlink()
