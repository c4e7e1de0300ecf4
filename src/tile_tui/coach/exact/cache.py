"""Files of what can be worked out again. Trouble with one costs time, and nothing else."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO


def keep(path: Path, write: Callable[[BinaryIO], object]) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        for killed in path.parent.glob(f".{path.name}.*.tmp"):
            killed.unlink()
        try:
            with draft.open("wb") as file:
                write(file)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
