"""Warnings about the player's files, held until there is somewhere to show them."""

import threading
from collections.abc import Callable

from tile_tui.game.wording import printable
from tile_tui.storage.debug_log import log


class Notices:
    def __init__(self) -> None:
        self._listening = threading.Lock()
        self._unheard: list[str] = []
        self._listener: Callable[[str], object] = self._unheard.append

    def warn(self, message: str) -> None:
        """Any thread may call this."""
        log.debug("warning: %s", message)
        with self._listening:
            self._listener(printable(message))

    def listen(self, listener: Callable[[str], object]) -> None:
        """Pass on the warnings so far, and all later ones."""
        with self._listening:
            self._listener = listener
            while self._unheard:
                listener(self._unheard.pop(0))
