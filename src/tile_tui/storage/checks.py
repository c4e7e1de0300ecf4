"""Checking the values that are read back from storage."""

from functools import cache
from typing import Any, TypeVar, get_type_hints

from tile_tui.engine import Board
from tile_tui.engine.notation import MAX_TILE, parse_cell, parse_grid

T = TypeVar("T")

DAMAGE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
"""What a value of the wrong shape can raise."""
LARGEST_INTEGER = (1 << 63) - 1
# Only scores and tiles can outgrow SQLite's integers.
_LARGEST_SCORE = MAX_TILE << 32
_LENGTH_BYTES = 2
_CHECKED_TYPES = (int, float, str, bool, int | None, float | None)


def checked(value: T) -> T:
    """Raise `ValueError` if a simple field has the wrong type, or a number is out of range."""
    for name, kind, largest in _simple_fields(type(value)):  # type: ignore[arg-type]
        field = getattr(value, name)
        if not isinstance(field, kind) or (field and kind is not str and not 0 <= field <= largest):
            raise ValueError(f"{name} cannot be {field!r}")
    return value


@cache
def _simple_fields(cls: type) -> list[tuple[str, Any, int]]:
    return [
        (name, kind, _LARGEST_SCORE if name.endswith(("score", "tile")) else LARGEST_INTEGER)
        for name, kind in get_type_hints(cls).items()
        if kind in _CHECKED_TYPES
    ]


def as_column(number: int) -> int | bytes:
    """A number too large for SQLite becomes its length and its bytes.

    SQLite sorts bytes after all numbers, so such columns still sort as the numbers do.
    """
    if number <= LARGEST_INTEGER:
        return number
    length = (number.bit_length() + 7) // 8
    return length.to_bytes(_LENGTH_BYTES) + number.to_bytes(length)


def from_column(value: Any) -> Any:
    """Anything that `as_column` did not write is left as it is, for `checked` to refuse."""
    if (
        isinstance(value, bytes)
        and as_column(number := int.from_bytes(value[_LENGTH_BYTES:])) == value
    ):
        return number
    return value


def load_board(text: str) -> Board:
    """Read exactly what `str(board)` wrote, so that no change to pasting changes a saved game."""
    rows = [row.split(" ") for row in text.split("|")]
    board = Board(*parse_grid(rows, parse_cell))
    if str(board) != text:
        raise ValueError(f"{text!r:.40} is not a saved position")
    return board
