"""The command line. Its flags, output and exit statuses are public; its Python names are not."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import assert_never

from tile_tui.cli.arguments import Command, parse
from tile_tui.cli.io import complain, reader_has_gone, tolerate_any_encoding
from tile_tui.engine import PositionError
from tile_tui.storage.files import StorageError


def main(arguments: Sequence[str] | None = None) -> int:
    tolerate_any_encoding()
    options = parse(arguments)
    try:
        status = _command(options.run)(options)
        sys.stdout.flush()
    except (PositionError, StorageError) as error:
        complain(error)
        return 1
    except MemoryError:
        complain("there is not enough free memory; close other programs, and try again")
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # What is still buffered would fail again at exit, with a traceback.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if reader_has_gone(error):
            return 0
        complain(error)
        return 1
    return status


def _command(name: Command) -> Callable[[Namespace], int]:
    # Each is imported when it is chosen, so that none pays for the others.
    match name:
        case Command.PLAY:
            from tile_tui.cli.play import play as run
        case Command.REPLAY:
            from tile_tui.cli.play import replay as run
        case Command.ANALYSE:
            from tile_tui.cli.play import analyse as run
        case Command.TRAIN:
            from tile_tui.cli.play import train as run
        case Command.LEARN:
            from tile_tui.cli.play import learn as run
        case Command.SCORES:
            from tile_tui.cli.records import scores as run
        case Command.EXPORT:
            from tile_tui.cli.records import export as run
        case Command.STATS:
            from tile_tui.cli.records import stats as run
        case Command.HINT:
            from tile_tui.cli.coach import hint as run
        case Command.REVIEW:
            from tile_tui.cli.coach import review as run
        case Command.AUTOPLAY:
            from tile_tui.cli.coach import autoplay as run
        case _:
            assert_never(name)
    return run
