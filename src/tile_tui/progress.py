"""How long work reports its progress, and how it is cancelled."""

from collections.abc import Callable

Progress = Callable[[float], object]
"""It is called often with the share done, or with 0 if that is unknown. It raises to cancel."""


class CancelledError(Exception):
    pass


def unwatched(share: float) -> None:
    """A `Progress` that does nothing."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """For a step that takes the whole work from one share to another."""
    return lambda share: progress(start + share * (end - start))
