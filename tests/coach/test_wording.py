import pytest

from tests.helpers import DOWN, LEFT, ONE_SAFE_MOVE, RIGHT, UP
from tile_tui.coach.habits import Position
from tile_tui.coach.wording import by_habit
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.wording import with_symbols

CHAIN = "256 128 64 32|2 4 8 16|. 2 4 .|. . . 2"


def reason(text, good, bad):
    position = Position(Board.parse(text), CLASSIC)
    return by_habit(position.broken_by(bad).habit, position.moves[good], position.moves[bad])


@pytest.mark.parametrize(
    ("text", "good", "bad", "words", "cells"),
    [
        (
            ONE_SAFE_MOVE,
            LEFT,
            RIGHT,
            "Stay alive. Left is safe. Right ends the game 9 times in 10.",
            (),
        ),
        (
            CHAIN,
            LEFT,
            DOWN,
            "Build the chain. After left, your 256 is in a corner. "
            "After down, your largest tile is not.",
            (0,),
        ),
        (
            "128 64 . 32|4 2 8 .|2 . . .|. . . .",
            LEFT,
            UP,
            "Build the chain. Left builds the chain 128-64-32. Up leaves 128-64-8.",
            (0, 1, 3),
        ),
        (
            "128 64 32 .|4 2 . .|2 . . .|8 . . 2",
            UP,
            DOWN,
            "Build the chain. Up leaves the chain 128-64-32. Down leaves 128.",
            (0, 1, 2),
        ),
        (
            "256 128 64 32|2 4 8 16|8 . 16 4|. . . .",
            RIGHT,
            LEFT,
            "Keep a way out. Right keeps a way out. "
            "After left, a new 2 in row 3, column 4 forces you to break the chain.",
            (),
        ),
        (
            "256 128 64 32|4 2 8 16|. 16 . .|. . . .",
            RIGHT,
            LEFT,
            "Line up merges. Right lines up two 16s. Left lines up no pair of 8s or larger.",
            (7, 9),
        ),
        (
            "256 128 64 32|8 16 2 16|. 4 . .|. . 8 .",
            LEFT,
            UP,
            "Bury nothing. Left leaves no tile buried. Up leaves one.",
            (6,),
        ),
    ],
)
def test_a_habit_is_explained_with_these_tiles(text, good, bad, words, cells):
    why = reason(text, good, bad)
    assert (with_symbols(why.in_full), why.cells) == (words, cells)


def test_tiles_are_named_when_the_sentence_is_shown():
    assert "your VIII is" in with_symbols(reason(CHAIN, LEFT, DOWN).sentence, "roman")
