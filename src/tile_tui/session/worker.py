"""The process that runs the coach's tasks, so that keys never wait for it."""

import os
import subprocess
import sys
import textwrap
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Literal, NamedTuple

from tile_tui.progress import CancelledError
from tile_tui.session.task import Request, Task
from tile_tui.storage.debug_log import log

_PROGRESS_EVERY_SECONDS = 0.1


class _Reply(NamedTuple):
    job: int
    kind: Literal["progress", "answer", "done", "failure"]
    value: Any = None
    traceback: str = ""


class Worker:
    """Runs one task at a time: a new one cancels the one before. No method waits for it.

    Its process starts with the first task, and again after a failure. Replies arrive in a thread,
    which passes them to `call_soon`, so a task changes only in the caller's own thread.
    """

    def __init__(self, call_soon: Callable[..., object], warn: Callable[[str], object]) -> None:
        self._call_soon, self._warn = call_soon, warn
        self._process: subprocess.Popen[bytes] | None = None
        self._outbox: SimpleQueue[tuple[int, Request[Any] | None] | None] = SimpleQueue()
        self._job = self._finished_job = self._patience = 0
        self._on_change: Callable[[], object]
        self.task: Task[Any] | None = None

    def start(self, task: Task[Any], on_change: Callable[[], object]) -> None:
        self.cancel(self.task)
        self.task, self._on_change, self._job = task, on_change, self._job + 1
        task.running, task.failure, task.progress = True, "", 0.0
        self._patience = task.patience
        try:
            if self._process is None:
                self._start_process()
            self._outbox.put((self._job, task.request))
        except OSError as error:
            self._fail(f"its process did not start ({error})")

    def cancel(self, task: Task[Any] | None) -> None:
        if task is not None and task is self.task:
            self.task, task.running = None, False
            self._finished_job = self._job
            self._outbox.put((self._job, None))

    def close(self) -> None:
        self.cancel(self.task)
        process, self._process = self._process, None
        if process is not None:
            process.kill()

    def _apply(self, reply: _Reply) -> None:
        task = self.task
        if task is None or reply.job != self._job:
            return
        if reply.kind == "answer":
            task.answer = reply.value
            task.on_answer(reply.value)
        elif reply.kind == "progress":
            if reply.value <= task.progress:
                return
            task.progress = reply.value
        else:
            self.task, task.running = None, False
            if reply.kind == "failure":
                task.failure = reply.value
                self._warn(f"The coach cannot answer: {task.failure}. {task.fallback}".rstrip())
        self._on_change()

    def _fail(self, cause: str) -> None:
        self._call_soon(self._apply, _Reply(self._job, "failure", cause))

    def _start_process(self) -> None:
        from multiprocessing import Pipe  # A game without the coach saves its memory.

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
                self._receive_until_silent(ours.poll, ours.recv)
                cause = f"its process was silent for {self._patience} seconds"
            outbox.put(None)
            process.kill()
            process.wait()
            if self._process is process:
                self._process = None
                self._fail(cause)

        for work in (send, receive):
            threading.Thread(target=work, name="coach", daemon=True).start()

    def _receive_until_silent(
        self, poll: Callable[[float], bool], receive: Callable[[], _Reply]
    ) -> None:
        # Silence is counted in short waits, because the clock keeps running during Ctrl+Z.
        silent_seconds = 0
        while silent_seconds < self._patience:
            if poll(1):
                reply, silent_seconds = receive(), 0
                if reply.kind in ("done", "failure"):
                    self._finished_job = max(self._finished_job, reply.job)
                if reply.traceback:
                    log.debug("the coach failed:\n%s", reply.traceback)
                self._call_soon(self._apply, reply)
            elif self._finished_job < self._job:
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


def serve(handle: int) -> None:
    """The worker's main loop. It uses no thread, which on Windows would block numpy's import."""
    if sys.platform == "win32":
        from multiprocessing.connection import PipeConnection as Connection
    else:
        from multiprocessing.connection import Connection

        os.nice(5)
    with suppress(EOFError, OSError), Connection(handle) as game:
        while True:
            job, request = game.recv()
            if request is not None and not game.poll():
                _run(job, request, game.send, superseded=game.poll)


def _run(
    job: int,
    request: Request[object],
    send: Callable[[_Reply], object],
    superseded: Callable[[], bool],
) -> None:
    reported, furthest = time.perf_counter(), 0.0

    def progress(share: float) -> None:
        nonlocal reported, furthest
        furthest = max(furthest, share)
        if superseded():
            raise CancelledError
        if time.perf_counter() - reported > _PROGRESS_EVERY_SECONDS:
            reported = time.perf_counter()
            send(_Reply(job, "progress", float(furthest)))

    try:
        for answer in request(progress):
            send(_Reply(job, "answer", answer))
        send(_Reply(job, "done"))
    except CancelledError:
        pass
    except MemoryError:
        send(_Reply(job, "failure", "there is not enough free memory"))
    except Exception as error:  # Whatever went wrong, the player should read it.
        lines = str(error).strip().splitlines() or [type(error).__name__]
        send(_Reply(job, "failure", textwrap.shorten(lines[0], 120), traceback.format_exc()))
