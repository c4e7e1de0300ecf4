"""The command line. Its flags, output and exit statuses are public; its Python names are not."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from tile_tui.cli.arguments import parse
from tile_tui.cli.io import complain, reader_has_gone, tolerate_any_encoding
from tile_tui.engine import PositionError
from tile_tui.storage import installation
from tile_tui.storage.files import StorageError

_FILES_CHANGED = (
    "the program was upgraded or removed while it ran; your game is saved, so start it again"
)


def main(arguments: Sequence[str] | None = None) -> int:
    tolerate_any_encoding()
    options = parse(arguments)
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except (PositionError, StorageError) as error:
        complain(error)
        return 1
    except MemoryError:
        complain("there is not enough free memory; close other programs, and try again")
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if installation.has_changed():
            complain(_FILES_CHANGED)
            return 1
        if not isinstance(error, OSError):
            raise
        # What is still buffered would fail again at exit, with a traceback.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if reader_has_gone(error):
            return 0
        complain(error)
        return 1
    return status
