import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import DOWN, LEFT, RIGHT, UP
from tile_tui.engine import Board, Direction, PositionError
from tile_tui.engine.board import tile_paths
from tile_tui.engine.cells import DOUBLER, HALVER, TilePath

ROWS = [
    ("2 2 2 2", "4 4 . .", 8),
    ("4 4 8 .", "8 8 . .", 8),
    ("8 4 4 .", "8 8 . .", 8),
    ("2 2 2 .", "4 2 . .", 4),
    ("2 . . 2", "4 . . .", 4),
    ("2 2 4 4", "4 8 . .", 12),
    ("4 x2 2 .", "8 . . .", 8),
    ("2 x2 2 .", "2 4 . .", 0),
    (". x2 2 2", "4 2 . .", 0),
    ("x2 x2 . 2", "8 . . .", 0),
    ("/2 x2 8 .", "8 . . .", 0),
    (". /2 2 .", "1 . . .", 0),
    (". /2 1 4", "4 . . .", 0),
    ("x2 /2 1 .", "x2 . . .", 0),
    ("1 1 2 .", "2 2 . .", 2),
    ("2 x2 1 .", "4 . . .", 4),
    ("2 . . x2", "2 . . x2", 0),
    ("1 2 4 8", "1 2 4 8", 0),
]


def laid_out(row, direction):
    """A board on which `row` begins at the wall that `direction` slides to."""
    cells = row.split()[:: -1 if direction in (RIGHT, DOWN) else 1]
    if direction in (UP, DOWN):
        return Board.parse("|".join(f"{cell} ." for cell in cells))
    return Board.parse(f"{' '.join(cells)}|. . . .")


def boards(cells):
    sizes = st.tuples(st.integers(2, 8), st.integers(2, 8))
    return sizes.flatmap(
        lambda size: st.tuples(*[st.sampled_from(cells)] * (size[0] * size[1])).map(
            lambda drawn: Board(*size, drawn)
        )
    )


@pytest.mark.parametrize("direction", Direction)
@pytest.mark.parametrize(("row", "after", "points"), ROWS)
def test_slide(row, after, points, direction):
    assert laid_out(row, direction).slide(direction) == (
        laid_out(after, direction),
        points,
        row != after,
    )


@given(boards([0, 0, 1, 2, 2, 4, 8]), st.sampled_from(Direction))
def test_without_gates_a_slide_keeps_the_sum(board, direction):
    assert sum(board.slide(direction).board.cells) == sum(board.cells)


@given(boards([0, 0, 1, 2, 2, 4, DOUBLER, HALVER]), st.sampled_from(Direction))
def test_journeys_add_up_to_the_slide(board, direction):
    cells = [min(cell, 0) for cell in board.cells]
    for way in tile_paths(board, direction):
        for place, _ in way.gates:
            cells[place] = 0
        cells[way.end] += way.gates[-1][1] if way.gates else way.value
    assert tuple(cells) == board.slide(direction).board.cells


def test_a_journey_names_each_gate_and_the_value_beyond_it():
    (_, way) = tile_paths(Board.parse("8 .|/2 .|x2 .|8 ."), UP)
    assert way == TilePath(start=6, end=0, value=8, gates=((4, 16), (2, 8)), merges=True)


@pytest.mark.parametrize(
    ("text", "stuck"),
    [
        ("2 4|4 2", True),
        ("2 2|4 8", False),
        ("2 4|2 8", False),
        ("2 4|4 /2", False),
        ("1 2|2 1", True),
    ],
)
def test_is_stuck(text, stuck):
    assert Board.parse(text).is_stuck is stuck


@given(boards([0, 1, 2, 1 << 40, DOUBLER, HALVER]))
def test_a_position_reads_back(board):
    assert Board.parse(str(board)) == board


@pytest.mark.parametrize("text", ["2,0|X2, 4", "\ufeff 2  .\r\n\r\n x2\t4\n", "|2 .|x2 4|"])
def test_positions_as_people_type_them(text):
    assert str(Board.parse(text)) == "2 .|x2 4"


def test_the_compact_notation():
    assert str(Board.parse("12000000000000gG")) == "2 4 . .|. . . .|. . . .|. . 65536 65536"
    assert str(Board.parse("000010000")) == ". . .|. 2 .|. . ."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("2 2", "list of 2 cells"),
        ("2 2|2", "row 2 has 1 cells"),
        ("3 .|. .", "powers of two"),
        ("-2 .|. .", "'-2' is not a tile"),
        ("٢ .|. .", "is not a tile"),
        (f"{1 << 10_001} .|. .", r"limit of 2\^10000"),
        ("2^10001 .|. .", "limit of 10000"),
        (f"{'9' * 5000} .|. .", r"limit of 2\^10000"),
        ("|".join([". ."] * 9), "8x8"),
        ("1200", "12 or 16"),
    ],
    ids=lambda value: re.sub("[^a-zA-Z0-9]+", " ", value[:20]),
)
def test_a_bad_position_names_its_cause(text, cause):
    with pytest.raises(PositionError, match=cause):
        Board.parse(text)


def test_a_slide_leaves_the_board_as_it_was():
    board = Board.parse(". 2|. .")
    board.slide(LEFT)
    assert str(board) == ". 2|. ."


@pytest.mark.parametrize(("name", "error"), [("north", ValueError), (3, TypeError)])
def test_a_slide_takes_a_directions_name_and_nothing_else(name, error):
    board = Board.parse(". 2|. .")
    assert board.slide("Left") == board.slide(Direction.LEFT)
    with pytest.raises(error, match=f"^{name!r} is not a direction"):
        board.slide(name)
