"""Writing to the shell."""

import errno
import io
import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TextIO

from tile_tui.game.wording import printable
from tile_tui.progress import Progress, unwatched

_BAR_AFTER_SECONDS = 0.3


def tolerate_any_encoding() -> None:
    """Also stand in for the streams that the caller closed."""
    for descriptor in range(3):
        try:
            os.fstat(descriptor)
        except OSError:
            # Or the next file to be opened would take its number, and what is written there.
            os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)
    sys.stderr = sys.stderr or io.StringIO()
    sys.stdout = sys.stdout or io.StringIO()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def complain(message: object) -> None:
    with suppress(OSError):
        print(f"tile-tui: {printable(message)}", file=sys.stderr)


def has_terminal() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout) and os.environ.get("TERM") != "dumb"


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        # There `isatty` is true of any device, NUL included. Only a console has a mode.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def reader_has_gone(error: OSError) -> bool:
    """Whether a write met a closed pipe or terminal, which to Windows is an invalid argument."""
    closed = errno.EINVAL if sys.platform == "win32" else errno.EIO
    return isinstance(error, BrokenPipeError) or error.errno == closed


def print_json(value: object, indent: int | None = 2) -> None:
    import json

    print(json.dumps(value, indent=indent), flush=True)


def print_table(rows: Sequence[Sequence[object]], *, words_last: bool = False) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    if words_last:
        widths[-1] = 0
    for row in rows:
        cells = (str(cell).rjust(width) for cell, width in zip(row, widths, strict=True))
        print("  ".join(cells).rstrip())


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """Shown on standard error, if that is a terminal and the work takes a while."""
    if not is_terminal(sys.stderr):
        yield unwatched
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    bar, began = Bar(console=Console(stderr=True), transient=True), time.perf_counter()
    task = bar.add_task(description, total=1)

    def report(share: float) -> None:
        if share and time.perf_counter() - began > _BAR_AFTER_SECONDS:
            bar.start()
            bar.update(task, completed=share)

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
