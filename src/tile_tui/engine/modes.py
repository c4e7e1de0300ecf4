"""The five modes, as data."""

from typing import NamedTuple

from tile_tui.engine.board import Board, check_board
from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER, Size


class Mode(NamedTuple):
    id: str
    name: str
    summary: str
    size: Size = (4, 4)
    goal: int = 2048
    four_percent: int = 10
    doubler_percent: int = 0
    halver_percent: int = 0
    gates_last: bool = False

    @property
    def has_gates(self) -> bool:
        return self.doubler_percent + self.halver_percent > 0

    def gate_for(self, roll: int) -> int | None:
        """The gate that a roll of 0 to 99 draws, if any."""
        if roll < self.doubler_percent:
            return DOUBLER
        return HALVER if roll < self.doubler_percent + self.halver_percent else None

    def goal_on(self, size: Size) -> int | None:
        """The goal tile, or None on a board too small to hold it."""
        return self.goal if 2 ** (size[0] * size[1] + 1) >= self.goal else None


CLASSIC = Mode("classic", "Classic", "The original game.")

# In the order of the mode picker's digits.
MODES = {
    mode.id: mode
    for mode in (
        CLASSIC,
        Mode("survivor", "Survivor", "Easy: a roomy 6x6 board.", size=(6, 6)),
        Mode(
            "doom",
            "Doom",
            "Hard: gates last one move.",
            doubler_percent=20,
            halver_percent=20,
        ),
        Mode(
            "endgame",
            "Endgame",
            "Expert: gates stay; most halve.",
            doubler_percent=20,
            halver_percent=60,
            gates_last=True,
        ),
        Mode("1024", "1024", "A nearer goal, reached sooner.", goal=1024, four_percent=50),
    )
}


def mode_named(name: str | int) -> Mode:
    if str(name) not in MODES:
        raise ValueError(f"{name!r} is not a mode: use {', '.join(MODES)}")
    return MODES[str(name)]


def mode_for(board: Board, name: str | int | None = None) -> Mode:
    """The named mode. With no name it is Classic, or Endgame for a board with gates."""
    check_board(board)
    return mode_named(name or ("endgame" if min(board.cells) < EMPTY else CLASSIC.id))
