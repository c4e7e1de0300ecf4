"""A program in a real pseudo-terminal, for the process tests, the benchmark and the recording."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pyte

TILE_TUI = str(Path(sys.executable).with_name("tile-tui"))
# Run in the child: make the pty its controlling terminal, then become the program.
_ADOPT = """
import fcntl, os, sys, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
os.execvp(sys.argv[1], sys.argv[1:])
"""


def environment(home, **changes):
    """A colour terminal's environment, whatever the caller's is. None removes a variable."""
    env = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"}
    env |= {"TILE_TUI_HOME": str(home), **changes}
    return {name: value for name, value in env.items() if value is not None}


class PtyProcess:
    def __init__(self, command, env, size=(80, 24), *, controlling=True, **streams):
        """Without `controlling` there are no hang-ups or job control, but the start is quicker."""
        self.master, self.slave = pty.openpty()
        self.output = b""
        self.chunks = []
        self._screen = pyte.Screen(*size)
        self._stream, self._fed = pyte.ByteStream(self._screen), 0
        self._set_size(size)
        os.set_blocking(self.master, False)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", _ADOPT, *command] if controlling else command,
            env=env,
            start_new_session=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave) | streams,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        # macOS refuses to signal a group that holds only zombies.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        # On macOS a process does not end while its terminal is open and has unread output.
        self.hang_up()
        self.process.wait()

    @property
    def screen(self):
        # pyte would print the tail of the kitty keyboard codes as text.
        fresh = self.output[self._fed :].replace(b"\x1b[>25u", b"").replace(b"\x1b[<u", b"")
        self._stream.feed(fresh)
        self._fed = len(self.output)
        return self._screen

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def is_restored(self):
        """Whether the terminal echoes and edits lines again, on its main screen."""
        cooked = termios.ECHO | termios.ICANON
        on_main_screen = self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h")
        return on_main_screen and termios.tcgetattr(self.master)[3] & cooked == cooked

    def send(self, keys):
        """Type, and return the time at which typing began."""
        data, began = keys if isinstance(keys, bytes) else keys.encode(), time.perf_counter()
        while data:
            try:
                data = data[os.write(self.master, data) :]
            except BlockingIOError:
                self.read(0.01)
        return began

    def read(self, timeout):
        """Take one piece of output, if one comes in time."""
        if not select.select([self.master], [], [], max(timeout, 0))[0]:
            return b""
        data = os.read(self.master, 1 << 16)
        self.chunks.append((time.perf_counter(), data))
        self.output += data
        return data

    def read_for(self, seconds):
        deadline = time.perf_counter() + seconds
        while (left := deadline - time.perf_counter()) > 0:
            self.read(left)

    def read_until_quiet(self, silence):
        while self.read(silence):
            pass

    def wait_until(self, condition, timeout=30):
        """Read until the condition holds, and return when the last output before that came."""
        deadline = time.perf_counter() + timeout
        while not condition():
            if time.perf_counter() > deadline:
                raise TimeoutError(f"gave up waiting; the screen shows:\n{self.text}")
            self.read(0.02)
        return self.chunks[-1][0] if self.chunks else time.perf_counter()

    def wait_for_text(self, text, timeout=30):
        return self.wait_until(lambda: text in self.text, timeout)

    def wait_for_bytes(self, data, since=0, timeout=30):
        """For timing: unlike `wait_for_text`, it spends nothing on drawing the screen."""
        return self.wait_until(lambda: data in self.output[since:], timeout)

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None)
        self.read_until_quiet(0.02)
        return self.process.returncode

    def resize(self, size):
        self.screen.resize(size[1], size[0])
        self._set_size(size)

    def hang_up(self):
        if self.master >= 0:
            os.close(self.slave)
            os.close(self.master)
            self.master = -1

    def _set_size(self, size):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
