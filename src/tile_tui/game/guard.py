"""The rule that a stopped move is played only by a second, deliberate press."""

from tile_tui.engine import Direction

# A held key first repeats after up to 0.7 s, and from then on many times a second.
_FIRST_REPEAT_SECONDS = 0.75
_NEXT_REPEAT_SECONDS = 0.15


class Guard:
    def __init__(self) -> None:
        self.stopped: Direction | None = None
        self._first_press = self._last_press = 0.0

    def allows(self, direction: Direction, pressed_at: float | None = None) -> bool:
        """Stop the move, unless this press confirms it. Typed lines have no `pressed_at`."""
        if direction is not self.stopped:
            self.stopped = direction
            self._first_press = self._last_press = pressed_at or 0.0
            return False
        if pressed_at is None:
            return True
        pause, self._last_press = pressed_at - self._last_press, pressed_at
        waited = pressed_at - self._first_press
        return waited >= _FIRST_REPEAT_SECONDS and pause >= _NEXT_REPEAT_SECONDS

    def reset(self) -> None:
        """Call this whenever the position changes."""
        self.stopped = None
