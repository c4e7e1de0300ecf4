"""Ending the process once the player has quit, whatever its other threads are waiting for."""

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

from tile_tui.session.session import Session
from tile_tui.ui.terminal import process
from tile_tui.ui.terminal.base_app import MinimalRepaintApp

# Time enough to play some thousands of moves that were typed before Ctrl+C.
_QUIT_SECONDS = 3.0
# Each later step gets this long.
_STEP_SECONDS = 0.5
# A locked database takes two seconds at most. Only a disk that does not answer takes this long.
_SAVE_SECONDS = 30.0


class Watchdog:
    """Gives the app a few seconds to quit, and then saves and ends the process itself.

    It has a thread of its own, because the event loop may be blocked. It stays on after the app
    has ended, because the last lines of output and Python's wait for threads can block too.
    """

    def __init__(self, app: MinimalRepaintApp, session: Session) -> None:
        self._app, self._session = app, session
        self._loop = asyncio.get_running_loop()
        self._modes = process.read_modes()
        self._errors = sys.stderr  # Textual replaces it while the app runs.
        # Unlike an event, this queue is safe to use in a signal handler.
        self._requests: SimpleQueue[None] = SimpleQueue()
        self._saving, self._restoring = threading.Lock(), threading.Lock()
        self._notices: list[str] = []
        self._app_has_ended = False
        app.when_exiting = self.start_countdown
        # Unhandled, these signals skip every clean-up. asyncio's handlers would need the loop.
        for number in signal.Signals:
            if number.name in ("SIGINT", "SIGTERM", "SIGHUP"):
                signal.signal(number, lambda *_: self.stop_app())
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    def start_countdown(self) -> None:
        """Any thread may call this."""
        self._requests.put(None)

    def stop_app(self) -> None:
        """Quit without playing the keys that are still queued. Any thread may call this."""
        self.start_countdown()
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._exit_app)

    def finish(self) -> None:
        """Call once the app has ended. It saves here, so that the watchdog can wait for that."""
        # Once a restore has begun, the app's own leaving codes are dropped, so it must finish.
        with self._restoring:
            self._app_has_ended = True
        self.start_countdown()
        self._save()
        self._print_notices()

    def _exit_app(self) -> None:
        self._app.exit(return_code=self._app.return_code or 0)

    def _watch(self) -> None:
        self._requests.get()
        process.quitting.set()
        self._app.stop_waiting_for_output()
        time.sleep(_QUIT_SECONDS)
        self.stop_app()
        time.sleep(_STEP_SECONDS)
        is_saved = _attempt(self._save, _SAVE_SECONDS)
        time.sleep(_STEP_SECONDS)  # The main thread may only have been waiting for the save.
        with self._restoring:
            if not self._app_has_ended:
                _attempt(lambda: process.restore(self._modes), _STEP_SECONDS)
                _attempt(self._app.print_errors, _STEP_SECONDS)
        _attempt(self._print_notices, _STEP_SECONDS)
        # An ordinary exit would flush the streams and wait for the other threads.
        os._exit((self._app.return_code or 0) if is_saved else 1)

    def _save(self) -> None:
        with self._saving:
            # Notices are printed afterwards, or a blocked terminal would hold up the save.
            self._session.notices.listen(self._notices.append)
            self._session.close()

    def _print_notices(self) -> None:
        with suppress(OSError):
            while self._notices:
                print(f"tile-tui: {self._notices.pop(0)}", file=self._errors, flush=True)


def _attempt(work: Callable[[], object], seconds: float) -> bool:
    """Return whether the work was done in that time."""
    done = threading.Event()

    def run() -> None:
        work()
        done.set()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(seconds)
    return done.is_set()
