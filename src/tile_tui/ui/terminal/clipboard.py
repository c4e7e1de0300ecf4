"""The clipboard of the machine that the game runs on."""

import os


def copy_locally(text: str) -> bool:
    """Return whether the clipboard now holds the text. Over SSH it would not be the player's."""
    import pyperclip  # It loads ctypes, which most games never need.

    if os.environ.get("SSH_CONNECTION"):
        return False
    try:
        pyperclip.copy(text)
        return pyperclip.paste() == text
    except (pyperclip.PyperclipException, OSError):
        return False
