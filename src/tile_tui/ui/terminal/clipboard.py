"""The clipboard of the machine that the game runs on."""

import os
import subprocess
import sys

_PATIENCE_SECONDS = 3
_READ_BACK_SECONDS = 1
# The child keeps the time limit itself, so that it holds even after the game has quit.
_COPY = """
import os, signal, sys, threading, time

def give_up():
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)  # The group includes the tool that hangs.
    os._exit(1)

patience, read_back_seconds = map(float, sys.argv[1:])
timer = threading.Timer(patience, give_up)
timer.daemon = True
timer.start()

import pyperclip

text = sys.stdin.buffer.read().decode()
pyperclip.copy(text)
# xsel returns before its background process has taken the selection.
deadline = time.monotonic() + read_back_seconds
while pyperclip.paste() != text:
    if time.monotonic() > deadline:
        sys.exit(1)
    time.sleep(0.02)
"""


def copy_locally(text: str) -> bool:
    """Return whether the clipboard now holds the text. Over SSH it would not be the player's."""
    if os.environ.get("SSH_CONNECTION"):
        return False
    # pyperclip's helpers print errors, abort, and outlive the copy. In a session of their own they
    # cannot write to the game's terminal, and Ctrl+Z does not stop them.
    try:
        subprocess.run(
            [sys.executable, "-P", "-c", _COPY, str(_PATIENCE_SECONDS), str(_READ_BACK_SECONDS)],
            input=text.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            check=True,
        )
    except (subprocess.SubprocessError, OSError):
        return False
    return True
