import re

import pytest

from tile_tui.engine import Board, PositionError
from tile_tui.engine.notation import format_size, parse_size


@pytest.mark.parametrize("cell", [3, -7, -4, "2", None, 3 << 70])
def test_a_board_holds_only_tiles_and_gates(cell):
    with pytest.raises(PositionError, match="not a tile"):
        Board(2, 2, (cell, 0, 0, 2))


def test_a_size_is_rows_by_columns():
    assert [parse_size(text) for text in ("2x8", " 3 X 4 ", "8×2")] == [(2, 8), (3, 4), (8, 2)]
    assert format_size((2, 8)) == "2x8"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("4", "'4' is not a size: write ROWSxCOLS, as in 4x4"),
        ("1x4", "a board of 1x4 is outside the limits of 2x2 to 8x8"),
        ("4x9", "a board of 4x9 is outside the limits of 2x2 to 8x8"),
        ("x" * 30, f"'{'x' * 30}' is not a size"),
        ("x" * 31, f"'{'x' * 27}...' is not a size"),
    ],
)
def test_a_bad_size_is_quoted_in_short(text, told):
    with pytest.raises(PositionError, match=f"^{re.escape(told)}"):
        parse_size(text)
