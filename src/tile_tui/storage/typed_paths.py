"""A file's name as it is typed, or as a terminal drops it."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname


def typed_path(text: str) -> Path:
    """A file that really has quotes or backslashes in its name is still found."""
    text = text.strip()
    if not os.path.lexists(text):
        text = _unquoted(text)
        if text.lower().startswith("file://"):
            with suppress(ValueError, OSError):
                text = url2pathname(urlsplit(text, allow_fragments=False).path)
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's version can raise)


def _unquoted(text: str) -> str:
    if sys.platform == "win32":
        text = text.removeprefix("& ")  # PowerShell drops a file as a command.
        return text[1:-1] if text[:1] in ("'", '"') and text[:1] == text[-1:] else text
    if text[:1] in ("'", '"') or "\\" in text:
        with suppress(ValueError):
            (text,) = shlex.split(text)
    return text
