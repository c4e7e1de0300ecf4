"""The game's clock. docs/rules.md says when it runs."""

import time
from collections.abc import Callable
from typing import NamedTuple

IDLE_SECONDS = 60


class Lap(NamedTuple):
    """The time that a move took."""

    milliseconds: int | None
    continuous: bool
    """Whether the clock ran all the way from the move before."""


UNTIMED = Lap(None, continuous=False)


class Split(NamedTuple):
    """The moment at which a tile first appeared."""

    tile: int
    turn: int
    milliseconds: int | None
    fair: bool = False
    """Whether it can be a personal best: the game was clean, and the clock had never stopped."""


class Stopwatch:
    """Times one move after another."""

    def __init__(
        self,
        # On Windows, `time.monotonic` ticks only 64 times a second.
        now: Callable[[], float] = time.perf_counter,
    ) -> None:
        self._now = now
        self._lap_began: float | None = None
        self._last_key = self._last_key_by_calendar = 0.0
        self._banked: int | None = None
        """The lap's milliseconds at the moment when the watch stopped."""

    @property
    def running(self) -> bool:
        if self._lap_began is None:
            return False
        # On some systems only the calendar clock counts the time that the machine sleeps.
        gap = max(self._now() - self._last_key, time.time() - self._last_key_by_calendar)
        return gap <= IDLE_SECONDS

    @property
    def reading(self) -> int | None:
        """Milliseconds in the lap so far. None before the first move."""
        return self._reading_at(self._now())

    def lap(self) -> Lap:
        """End a lap and begin the next at the same instant, so that no time falls between."""
        now = self._now()
        lap = Lap(self._reading_at(now), self.running)
        self._lap_began = self._last_key = now
        self._last_key_by_calendar = time.time()
        return lap

    def touch(self) -> None:
        """Note a key that is not a move. It keeps the watch running, but does not start it."""
        if self.running:
            self._last_key, self._last_key_by_calendar = self._now(), time.time()

    def stop(self) -> None:
        self._banked, self._lap_began = self.reading, None

    def reset(self) -> None:
        self._banked = self._lap_began = None

    def _reading_at(self, now: float) -> int | None:
        if self._lap_began is None:
            return self._banked
        until = min(now, self._last_key + IDLE_SECONDS)
        return round(until * 1000) - round(self._lap_began * 1000)
