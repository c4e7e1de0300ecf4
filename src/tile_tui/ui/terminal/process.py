"""Making the process safe in a real terminal: odd streams, bad bytes, and hang-ups."""

import asyncio
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from textual.app import App, SuspendNotSupported

if sys.platform != "win32":
    import termios

_INPUT, _OUTPUT = 0, 1
_LEAVING_CODES = (
    b"\x1b[?2026l\x1b[0m"  # End a frame that was cut short.
    b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l"  # Stop reporting the mouse.
    b"\x1b[?1004l\x1b[?2004l\x1b[?2048l\x1b[<u"  # Stop the codes for focus, paste, size and keys.
    b"\x1b[?7h\x1b[?1049l\x1b[?25h"  # Wrap lines, and show the main screen and the cursor.
)

quitting = threading.Event()
"""The watchdog sets this when its countdown starts."""
_writing = threading.Lock()
"""It is held during each write of the app's. `restore` takes it and keeps it."""
_restoring = threading.Event()
"""From then on the app's writes are dropped, so that they cannot keep the lock from `restore`."""


class _Screen(io.TextIOWrapper):
    """After a hang-up every write fails. Textual's writer thread would die, and the app block."""

    def write(self, text: str, /) -> int:
        if not _restoring.is_set():
            with _writing, suppress(OSError):
                super().write(text)
        return len(text)

    def flush(self) -> None:
        if not _restoring.is_set():
            with _writing, suppress(OSError):
                super().flush()


def prepare() -> None:
    """Call before the app is made."""
    if not os.isatty(_OUTPUT):
        return  # `textual serve` uses pipes, and gives the window's size in COLUMNS.
    # When exported, these would override the window's real size.
    os.environ.pop("COLUMNS", None)
    os.environ.pop("LINES", None)
    if sys.platform == "win32":
        return
    # Textual draws on standard error, which may be redirected; standard output is the terminal.
    stream = io.BufferedWriter(io.FileIO(sys.stdout.fileno(), "w", closefd=False), 1 << 16)
    sys.__stderr__ = _Screen(stream, sys.stdout.encoding, errors="replace")  # type: ignore[misc]


def read_modes() -> list[Any]:
    """The terminal's modes, for `restore`. A game that is served to a browser has none."""
    if not os.isatty(_INPUT):
        return []
    if sys.platform == "win32":
        from textual.drivers import win32

        modes = [(file, win32.get_console_mode(file)) for file in (sys.stdin, sys.stdout)]
    else:
        modes = termios.tcgetattr(_INPUT)
    return modes


def restore(modes: list[Any]) -> None:
    """Do what the app would have done as it ended. This can block, and the app cannot go on."""
    if not modes:
        return
    if sys.platform == "win32":
        from textual.drivers import win32

        os.write(_OUTPUT, _LEAVING_CODES)
        for file, mode in modes:
            win32.set_console_mode(file, mode)
    elif not _in_background():  # There the terminal is restored already, and is the shell's.
        with suppress(OSError, termios.error):
            _restoring.set()
            is_writer_stopped = False
            while not is_writer_stopped:
                is_writer_stopped = _writing.acquire(timeout=0.01)
                # Dropping unread output makes room, and setting the modes wakes a blocked write.
                termios.tcflush(_OUTPUT, termios.TCIOFLUSH)
                termios.tcsetattr(_INPUT, termios.TCSANOW, modes)
            os.write(_OUTPUT, _LEAVING_CODES)


def take_job_control(app: App[None], paused: Callable[[], object]) -> None:
    """Call once the app runs. After a bare SIGCONT, Textual would leave the terminal raw."""
    if sys.platform == "win32":
        return
    loop = asyncio.get_running_loop()

    def step_aside(*, stop: bool) -> None:
        paused()
        for number in (signal.SIGTSTP, signal.SIGCONT):
            loop.remove_signal_handler(number)
        signal.signal(signal.SIGTSTP, signal.SIG_IGN)
        with suppress(SuspendNotSupported), app.suspend():
            while stop or _in_background():
                # The whole group, as the terminal would: under `make`, the shell waits on that.
                os.killpg(os.getpgrp(), signal.SIGTSTP)
                os.kill(os.getpid(), signal.SIGSTOP)
                stop = False
                # After `kill %1` the job must stay running, until the watchdog ends it.
                while _in_background() and quitting.wait(0.1):
                    time.sleep(0.1)
        listen()

    def listen() -> None:
        loop.add_signal_handler(signal.SIGTSTP, lambda: step_aside(stop=True))
        loop.add_signal_handler(signal.SIGCONT, lambda: step_aside(stop=False))

    listen()


def suspend() -> None:
    if sys.platform != "win32":
        signal.raise_signal(signal.SIGTSTP)


def _in_background() -> bool:
    with suppress(OSError):
        return sys.platform != "win32" and os.tcgetpgrp(_OUTPUT) != os.getpgrp()
    return False
