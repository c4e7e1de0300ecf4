"""What to tell a player about a position that could have been meant in another way."""

import re

from tile_tui.engine import Board, PositionError
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import NotAPowerError

_CELL_ORDER = (
    "reading the code's first character as the top left cell; "
    "nneonneo/2048-ai starts at the bottom right, so reverse the characters of its codes"
)


def parse_given(text: str, *, exponents: bool, remedy: str) -> Board:
    """`remedy` says how to have the numbers read as exponents."""
    try:
        return Board.parse(text, exponents=exponents)
    except NotAPowerError as error:
        raise PositionError(f"{error}; if the numbers are exponents, {remedy}") from None


def remarks_on(text: str, board: Board, mode: Mode, remedy: str) -> list[str]:
    remarks = [_CELL_ORDER] if re.search("0[xX][0-9a-zA-Z]{16}", text) else []
    if 1 in board.cells and not mode.has_gates:
        remarks.append(
            f"reading 1 as the forbidden tile, which {mode.name} never has; "
            f"if the numbers are exponents, {remedy}"
        )
    return remarks
