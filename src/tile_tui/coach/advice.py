"""What the coach makes of one board."""

from typing import NamedTuple

from tile_tui.coach import general, network
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode


class Advice(NamedTuple):
    values: dict[Direction, float]
    """Each legal move's outlook, best first."""
    learned: bool
    """True if the values are the network's expected further score, not the general evaluation."""

    @property
    def best(self) -> Direction | None:
        return next(iter(self.values), None)

    @property
    def ranking(self) -> list[Direction]:
        """All four directions, best first; those that are no move come last."""
        return [*self.values, *(other for other in Direction if other not in self.values)]

    @property
    def outlook(self) -> float:
        return max(self.values.values(), default=0.0)

    def shortfall(self, direction: Direction) -> str:
        """How a move compares with the best one, in words."""
        if direction not in self.values:
            return "no move"
        if direction is self.best:
            return "best"
        lost = self.outlook - self.values[direction]
        if self.learned:
            return f"-{lost:,.0f}" if round(lost) else "as good"
        share = 100 * lost / self.outlook if lost else 0
        return f"-{share:.1f}%" if round(share, 1) else "as good"

    def sentence(self) -> str:
        if self.best is None:
            return "No move is left."
        compared = ", ".join(f"{other.value} {self.shortfall(other)}" for other in self.ranking[1:])
        basis = "in estimated points" if self.learned else "by the general evaluation"
        return f"Hint: {self.best.value}. The other moves, {basis}: {compared}."


def advise(board: Board, mode: Mode, *, deep: bool = True) -> Advice:
    learned = not mode.has_gates and network.covers(board)
    if learned:
        values = network.move_values(board, mode.four_percent / 100, deep=deep)
    else:
        values = general.move_values(board, mode)
    return Advice(dict(sorted(values.items(), key=lambda item: -item[1])), learned)
