"""The clipboard of the machine that the game runs on."""

import os
import subprocess
import sys

_PATIENCE_SECONDS = 3
_COPY = """
import sys, pyperclip
text = sys.stdin.buffer.read().decode()
pyperclip.copy(text)
sys.exit(pyperclip.paste() != text)
"""


def copy_locally(text: str) -> bool:
    """Return whether the clipboard now holds the text. Over SSH it would not be the player's."""
    if os.environ.get("SSH_CONNECTION"):
        return False
    # pyperclip's helpers print errors, abort, and outlive the copy. In a session of their own they
    # cannot write to the game's terminal, and Ctrl+Z does not stop them.
    try:
        subprocess.run(
            [sys.executable, "-P", "-c", _COPY],
            input=text.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            timeout=_PATIENCE_SECONDS,
            check=True,
        )
    except (subprocess.SubprocessError, OSError):
        return False
    return True
