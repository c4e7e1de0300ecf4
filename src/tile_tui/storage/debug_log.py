"""debug.log, which debug mode writes."""

import logging
from contextlib import suppress

from tile_tui.storage.files import StorageError, cause_of, make_folder
from tile_tui.storage.paths import debug_log

MAX_BYTES = 500_000

log = logging.getLogger("tile_tui")
log.propagate = False


def set_debug(enabled: bool) -> None:
    for old in log.handlers[:]:
        log.removeHandler(old)
        with suppress(OSError):
            old.close()
    log.setLevel(logging.DEBUG if enabled else logging.CRITICAL)
    if not enabled:
        return
    from logging.handlers import RotatingFileHandler  # Most games keep no log.

    path = debug_log()
    try:
        make_folder(path.parent)
        handler = RotatingFileHandler(
            path, maxBytes=MAX_BYTES, backupCount=1, encoding="utf-8", errors="backslashreplace"
        )
    except OSError as error:
        raise StorageError(f"{path}: {cause_of(error)}") from None
    # On a full disk, logging would print a traceback over the board for every key.
    logging.raiseExceptions = False
    handler.setFormatter(logging.Formatter("%(asctime)s %(process)d %(message)s"))
    log.addHandler(handler)
