"""The command line. Its flags, output and exit statuses are public; its Python names are not."""

import errno
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from tile_tui.cli.arguments import parse
from tile_tui.cli.output import complain, tolerate_any_encoding
from tile_tui.engine import PositionError
from tile_tui.storage.files import StorageError


def main(arguments: Sequence[str] | None = None) -> int:
    tolerate_any_encoding()
    options = parse(arguments)
    try:
        status = _run(options)
        sys.stdout.flush()
    except (PositionError, StorageError) as error:
        complain(error)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # What is still buffered would fail again at exit, with a traceback.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError) or error.errno == errno.EIO:
            return 0  # The reader or the terminal has gone, and nobody is left to tell.
        complain(error)
        return 1
    return status


def _run(options: Namespace) -> int:
    # Each command is imported when it is chosen, so that none pays for the others.
    module = import_module(f"tile_tui.cli.{options.module}")
    return int(getattr(module, options.command or "play")(options))
