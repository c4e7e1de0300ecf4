"""How long work reports its progress, and how it is cancelled."""

from collections.abc import Callable

Progress = Callable[[float], object]
"""Called now and then with the share done, from 0 to 1. Whatever it raises ends the work."""


def unwatched(share: float) -> None:
    """Progress that nobody is waiting on."""
