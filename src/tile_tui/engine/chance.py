"""The game's only source of chance.

A seed must give the same game in every release, so nothing here may ever change. That is also why
`random` is not used: it promises no stable `choice` or `randrange`.
"""

SEED_LIMIT = 1 << 63

_MASK = (1 << 64) - 1
_GOLDEN_RATIO = 0x9E3779B97F4A7C15


def _scramble(number: int) -> int:
    """The finishing step of the SplitMix64 generator."""
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    number = (number ^ number >> 27) * 0x94D049BB133111EB & _MASK
    return number ^ number >> 31


class Dice:
    """The rolls of one turn. They depend on the seed and the turn alone, so undo needs no state."""

    def __init__(self, seed: int, turn: int) -> None:
        self._state = _scramble(_scramble(seed + _GOLDEN_RATIO & _MASK) + turn & _MASK)

    def roll(self, sides: int) -> int:
        """A number from 0 to `sides - 1`."""
        self._state = self._state + _GOLDEN_RATIO & _MASK
        return _scramble(self._state) * sides >> 64


def seed_from(name: str) -> int:
    """A nine-digit seed that follows from a name, such as a date and a mode."""
    state = 0
    for byte in name.encode():
        state = _scramble(state + _GOLDEN_RATIO + byte & _MASK)
    return state % 1_000_000_000
