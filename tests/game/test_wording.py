import pytest

from tests.helpers import LEFT, position
from tile_tui.engine.cells import EMPTY, HALVER
from tile_tui.game.clock import Lap
from tile_tui.game.record import Timeline
from tile_tui.game.wording import (
    checked_line,
    duration,
    fitted,
    labels,
    parting_line,
    printable,
    with_symbols,
)


@pytest.mark.parametrize(
    ("number", "width", "text"),
    [
        *((12345, 6, "12,345"), (12345, 5, "12345"), (1 << 41, 7, "2.20e12")),
        *((1 << 41, 6, "2.2e12"), (1 << 41, 4, "2e12"), (1 << 41, 1, "2e12")),
        *((999_999, 5, "1.0e6"), (10**400 * 3, 6, "3e400")),
    ],
)
def test_a_number_is_shortened_and_never_cut(number, width, text):
    assert fitted(number, width) == text


@pytest.mark.parametrize(
    ("cell", "symbols", "expected"),
    [
        (EMPTY, "roman", (".",)),
        (HALVER, "alphabetic", ("/2",)),
        (1 << 26, "alphabetic", ("Z",)),
        (1 << 52, "alphabetic", ("AZ",)),
        (1 << 100, "roman", ("C", "100")),
        (1 << 400, "roman", ("400", "400")),
        (1 << 29, "numeric", ("536870912", "512M")),
        (1 << 30, "numeric", ("2^30", "^30")),
    ],
)
def test_labels_at_the_edges(cell, symbols, expected):
    assert labels(cell, symbols) == expected


def test_only_numbers_in_braces_are_tiles():
    sentence = "Two {16384}s join in 8 games. {x}"
    assert with_symbols(sentence) == "Two 16384s join in 8 games. {x}"
    assert with_symbols(sentence, "roman") == "Two XIVs join in 8 games. {x}"


def test_a_duration_of_an_hour_and_one_without_decimals():
    assert (duration(3_600_000), duration(59_999, 0)) == ("1:00:00.0", "0:59")


def test_control_characters_are_spelled_out():
    assert printable("é\x1b[0m\n") == "é\\x1b[0m\\n"


def test_the_lines_that_the_shell_prints_about_a_game():
    game = position("2 2|. .", ranks=True).slid(LEFT, 9, lambda: Lap(1500, True))
    assert parting_line(game) == "Score: 4  Turns: 1  Largest tile: 4"
    assert checked_line(Timeline(game.record)) == "1 moves, score 4, best tile 4"
