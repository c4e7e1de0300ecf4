"""Making the process safe in a real terminal: odd streams, bad bytes, and hang-ups."""

import asyncio
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from textual.app import App, SuspendNotSupported

# Time enough to play some thousands of moves that were typed before Ctrl+C.
_QUIT_SECONDS = 3


class _Screen(io.TextIOWrapper):
    """After a hang-up every write fails. Textual's writer thread would die, and the app block."""

    def write(self, text: str, /) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


def prepare() -> None:
    """Call before the app is made."""
    # When exported, these would override the window's real size.
    os.environ.pop("COLUMNS", None)
    os.environ.pop("LINES", None)
    if sys.platform == "win32":
        return
    # Textual draws on standard error, which may be redirected; standard output is the terminal.
    stream = io.BufferedWriter(io.FileIO(sys.stdout.fileno(), "w", closefd=False), 1 << 16)
    sys.__stderr__ = _Screen(stream, sys.stdout.encoding, errors="replace")  # type: ignore[misc]


async def run_to_the_end(app: App[None], quitting: asyncio.Event) -> None:
    """Run the app. Once `quitting` is set it ends soon, even if one of its handlers never does."""

    async def cancel_if_stuck() -> None:
        await quitting.wait()
        await asyncio.sleep(_QUIT_SECONDS)
        while True:  # Textual's clean-up can wait in its turn.
            for task in asyncio.all_tasks() - {watchdog}:
                task.cancel()
            await asyncio.sleep(0.1)

    watchdog = asyncio.create_task(cancel_if_stuck())
    with suppress(asyncio.CancelledError):
        await app.run_async()
    watchdog.cancel()


def on_termination(stop: Callable[[], object]) -> None:
    """Unhandled, these signals skip every clean-up and leave the terminal raw."""
    if sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop)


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
        return sys.platform != "win32" and os.tcgetpgrp(sys.stdout.fileno()) != os.getpgrp()
    return False
