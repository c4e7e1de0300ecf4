"""The coach in a process of its own, where thinking takes no time from the keyboard."""

import os
import subprocess
import sys
import textwrap
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from multiprocessing import Pipe
from queue import SimpleQueue
from typing import NamedTuple

from tile_tui.storage.debug_log import log
from tile_tui.training.requests import Request

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

PATIENCE_SECONDS = 30
"""A job reports ten times a second, so one that is silent for this long has hung."""
_PROGRESS_EVERY_SECONDS = 0.1


class Event(Enum):
    PROGRESS = auto()
    ANSWER = auto()
    DONE = auto()
    FAILED = auto()


class Reply(NamedTuple):
    job: int
    event: Event
    value: object = None
    traceback: str = ""


class Worker:
    """Does one job at a time: a new one cancels the one before. No method ever waits for it.

    It starts with the first job, and again after a failure. `on_reply` is called from a thread.
    """

    def __init__(self, on_reply: Callable[[Reply], object]) -> None:
        self._on_reply = on_reply
        self._process: subprocess.Popen[bytes] | None = None
        self._outbox: SimpleQueue[tuple[int, Request[object] | None] | None] = SimpleQueue()
        self._finished_job = 0
        self.job = 0

    def ask(self, request: Request[object]) -> int:
        self.job += 1
        try:
            if self._process is None:
                self._start()
            self._outbox.put((self.job, request))
        except OSError as error:
            self._on_reply(Reply(self.job, Event.FAILED, f"its process did not start ({error})"))
        return self.job

    def cancel(self) -> None:
        self._finished_job = self.job = self.job + 1
        self._outbox.put((self.job, None))

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()

    def _start(self) -> None:
        ours, theirs = Pipe()
        with theirs:
            process = self._process = _spawn(theirs.fileno())
        outbox = self._outbox = SimpleQueue()

        def send() -> None:
            with suppress(OSError):
                while message := outbox.get():
                    ours.send(message)

        def receive() -> None:
            cause = "its process ended"
            with suppress(OSError, EOFError):
                self._pass_on_until_silent(ours.poll, ours.recv)
                cause = f"its process was silent for {PATIENCE_SECONDS} seconds"
            outbox.put(None)
            process.kill()
            process.wait()
            if self._process is process:
                self._process = None
                self._on_reply(Reply(self.job, Event.FAILED, cause))

        for work in (send, receive):
            threading.Thread(target=work, name="coach", daemon=True).start()

    def _pass_on_until_silent(
        self, poll: Callable[[float], bool], receive: Callable[[], Reply]
    ) -> None:
        # Counted in short waits and not by the clock, which runs on through Ctrl+Z.
        silent_seconds = 0
        while silent_seconds < PATIENCE_SECONDS:
            if poll(1):
                reply, silent_seconds = receive(), 0
                if reply.event in (Event.DONE, Event.FAILED):
                    self._finished_job = max(self._finished_job, reply.job)
                if reply.traceback:
                    log.debug("the coach failed:\n%s", reply.traceback)
                self._on_reply(reply)
            elif self._finished_job < self.job:
                silent_seconds += 1


def _spawn(handle: int) -> subprocess.Popen[bytes]:
    """Not `multiprocessing.Process`, which would import modules from the working directory."""
    # The worker must import the same code as the game, so it gets the game's flags and path.
    flags = subprocess._args_from_interpreter_flags()  # type: ignore[attr-defined]
    code = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve({handle})"
    command = [sys.executable, *flags, "-P", "-c", code, *sys.path]
    nothing = subprocess.DEVNULL
    if sys.platform == "win32":
        os.set_handle_inheritable(handle, True)
        inherited = subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]})
        return subprocess.Popen(
            command, stdin=nothing, stdout=nothing, stderr=nothing, startupinfo=inherited
        )
    return subprocess.Popen(
        command, stdin=nothing, stdout=nothing, stderr=nothing, pass_fds=[handle]
    )


class _CancelledError(Exception):
    pass


def serve(handle: int) -> None:
    """It has no thread: on Windows, one that waits for input holds up numpy's import for ever."""
    if sys.platform != "win32":
        os.nice(5)
    with suppress(EOFError, OSError), Connection(handle) as game:
        while True:
            job, request = game.recv()
            if request is not None and not game.poll():
                _do(job, request, game.send, superseded=game.poll)


def _do(
    job: int,
    request: Request[object],
    send: Callable[[Reply], object],
    superseded: Callable[[], bool],
) -> None:
    reported = time.perf_counter()

    def progress(share: float) -> None:
        nonlocal reported
        if superseded():
            raise _CancelledError
        if time.perf_counter() - reported > _PROGRESS_EVERY_SECONDS:
            reported = time.perf_counter()
            send(Reply(job, Event.PROGRESS, float(share)))

    try:
        for found in request.answers(progress):
            send(Reply(job, Event.ANSWER, found))
        send(Reply(job, Event.DONE))
    except _CancelledError:
        pass
    except MemoryError:
        send(Reply(job, Event.FAILED, "there is not enough free memory"))
    except Exception as error:  # Whatever went wrong, the player should read it.
        lines = str(error).strip().splitlines() or [type(error).__name__]
        send(Reply(job, Event.FAILED, textwrap.shorten(lines[0], 120), traceback.format_exc()))
