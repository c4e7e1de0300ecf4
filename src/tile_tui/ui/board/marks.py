"""What the coach points at on a board."""

from typing import NamedTuple

from tile_tui.engine import Direction


class Marks(NamedTuple):
    best: Direction | None = None
    played: Direction | None = None
    cells: tuple[int, ...] = ()
    """These stand out, since the other tiles fade."""
    path: tuple[int, ...] = ()
    """Cells in order, joined by arrows."""
    cursor: int | None = None
    notes: tuple[tuple[int, str], ...] = ()
    """Free cells, each with a character to show."""
    played_label: str = "you"
    best_label: str = "best"
