"""Stepping through the likely next few moves after each of two choices."""

from collections.abc import Sequence
from typing import NamedTuple

from tile_tui.coach.reasons import directions_of, likely_line
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State
from tile_tui.ui.widgets.keymap import ARROWS


class Step(NamedTuple):
    before: State
    after: State
    text: str
    tone: str


def steps_after(board: Board, mode: Mode, ways: Sequence[Direction], best: Direction) -> list[Step]:
    steps = []
    for way in ways:
        line, before = likely_line(board, mode, way), State(board)
        arrows = [ARROWS[direction] for direction in directions_of(line)]
        for number, after in enumerate(line, 1):
            so_far = " ".join([*arrows[:number], *"·" * (len(line) - number)])
            end = " Game over." if after.board.is_stuck else ""
            text = f"After {way.value}, likely: {so_far}{end}"
            steps.append(Step(before, after, text, "success" if way is best else "warning"))
            before = after
    return steps
