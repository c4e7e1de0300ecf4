"""What the commands share: reading their inputs, and writing to the shell."""

import errno
import io
import json
import os
import select
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from tile_tui.engine import Board
from tile_tui.engine.modes import Mode, mode_for
from tile_tui.engine.state import check_start
from tile_tui.game.positions import parse_given, remarks_on
from tile_tui.game.record import MAX_MEGABYTES, Timeline
from tile_tui.game.wording import printable
from tile_tui.progress import Progress, unwatched
from tile_tui.session.session import Session
from tile_tui.storage.files import read_stream
from tile_tui.storage.game_files import load_game_data, load_game_file

_BAR_AFTER_SECONDS = 0.3
STANDARD_INPUT = "-"
ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_FOR_EXPONENTS = "add --exponents"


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
    if os.environ.get("TEXTUAL_DRIVER"):
        return True  # `textual serve` sets this, and shows in a browser what goes through pipes.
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


def drop_output_if_blocked() -> None:
    """Otherwise the last lines would keep the program from ending, as on a frozen connection."""
    if sys.platform != "win32" and is_terminal(sys.stdout):
        _, writable, _ = select.select([], [sys.stdout], [], 1)
        for descriptor in () if writable else (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def print_json(value: object, indent: int | None = 2) -> None:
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
        if share > bar.tasks[0].completed and time.perf_counter() - began > _BAR_AFTER_SECONDS:
            bar.start()
            bar.update(task, completed=share)

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()


def read_position(
    text: str, options: Namespace, tell: Callable[[str], object]
) -> tuple[Board, Mode]:
    """`tell` gets a remark on anything in the text that could have been meant in another way."""
    board = parse_given(text, exponents=options.exponents, remedy=_FOR_EXPONENTS)
    mode = mode_for(board, options.mode)
    check_start(mode, board)
    for remark in remarks_on(text, board, mode, _FOR_EXPONENTS):
        tell(remark)
    return board, mode


def read_game_file(name: str) -> Timeline:
    with progress_bar("Reading") as progress:
        if name != STANDARD_INPUT:
            return load_game_file(Path(name), progress)
        data = read_stream(sys.stdin.buffer, "standard input", MAX_MEGABYTES) if sys.stdin else b""
        return load_game_data(data, "standard input", progress)


@contextmanager
def open_session(options: Namespace) -> Iterator[Session]:
    names = ("symbols", "theme", "debug", "level", "guard")
    flags = {name: getattr(options, name, None) for name in names}
    session = Session({name: value for name, value in flags.items() if value})
    try:
        yield session
    finally:
        with _uninterrupted():
            session.notices.listen(complain)
            session.close()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Closing can wait for a locked database, and a second Ctrl+C must not skip the rescue."""
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in ENDING_SIGNALS}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
