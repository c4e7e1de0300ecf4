import pytest

from tile_tui.engine import Board, PositionError
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.positions import parse_given, remarks_on


def test_numbers_that_are_no_powers_of_two_get_the_remedy():
    assert parse_given("3 1|0 2", exponents=True, remedy="") == Board.parse("8 2|. 4")
    with pytest.raises(PositionError, match=r"3 is not a tile.*are exponents, press e$"):
        parse_given("3 1|0 2", exponents=False, remedy="press e")


@pytest.mark.parametrize(
    ("text", "mode", "remarks"),
    [
        ("2 4|. .", CLASSIC, []),
        ("1 2|. .", CLASSIC, ["which Classic never has; if the numbers are exponents, press e"]),
        ("1 2|. .", MODES["doom"], []),
        ("0x0000000000001234", CLASSIC, ["so reverse the characters of its codes"]),
    ],
)
def test_a_position_that_could_be_meant_another_way_gets_a_remark(text, mode, remarks):
    found = remarks_on(text, Board.parse(text), mode, "press e")
    assert all(one.endswith(end) for one, end in zip(found, remarks, strict=True))
