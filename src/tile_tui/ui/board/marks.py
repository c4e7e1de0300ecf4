"""What the coach points at on a board."""

from typing import TYPE_CHECKING, NamedTuple

from tile_tui.engine import Direction

if TYPE_CHECKING:
    from tile_tui.training.requests import Hint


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


def hint_marks(hint: "Hint | None") -> Marks:
    if hint is None:
        return Marks()
    if not hint.advice.settled:
        return Marks(hint.advice.best, best_label="maybe")
    label = "fine" if hint.advice.all_alike else "best"
    return Marks(hint.advice.best, cells=hint.why.cells, best_label=label)
