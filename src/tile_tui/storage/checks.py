"""Checking the values that are read back from storage."""

from functools import cache, partial
from typing import Any, TypeVar, get_type_hints

from tile_tui.engine import Board
from tile_tui.engine.notation import parse_cell, parse_grid

T = TypeVar("T")

DAMAGE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
"""What a value of the wrong shape can raise."""
LARGEST_INTEGER = (1 << 63) - 1
# Only scores and tiles can outgrow SQLite's integers. They are stored whole as JSON.
_LARGEST_SCORE = 1 << 160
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


def as_column(number: int) -> int:
    return min(number, LARGEST_INTEGER)


def load_board(text: str) -> Board:
    """Read exactly what `str(board)` wrote, so that no change to pasting changes a saved game."""
    rows = [row.split(" ") for row in text.split("|")]
    board = Board(*parse_grid(rows, partial(parse_cell, largest=_LARGEST_SCORE)))
    if str(board) != text:
        raise ValueError(f"{text!r:.40} is not a saved position")
    return board
