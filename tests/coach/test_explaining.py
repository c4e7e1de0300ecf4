import pytest

from tests.helpers import DOWN, LEFT, ONE_SAFE_MOVE, RIGHT, UP
from tile_tui.coach.answers import Advice, Cause, Method, Option
from tile_tui.coach.explaining import compare, line_ending
from tile_tui.coach.settings import Level
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.wording import with_symbols

OPEN = "256 128 64 32|4 2 8 16|. 16 . .|. . . ."


def compared(text, good, bad, mode=CLASSIC):
    board = Board.parse(text)
    others = (Option(way, 0, 0, False, 1) for way in board.legal_moves if way not in (good, bad))
    options = Option(good, 100, 0), Option(bad, 70, 0, False, 0.3), *others
    return compare(board, mode, Advice(options, method=Method.NETWORK), good, bad)


@pytest.mark.parametrize(
    ("text", "good", "bad", "words", "cells"),
    [
        (
            ONE_SAFE_MOVE,
            LEFT,
            RIGHT,
            "Stay alive. Left is safe. "
            "Right leaves one empty cell and no pair, so the new tile ends the game 9 times in 10.",
            (12,),
        ),
        (
            OPEN,
            RIGHT,
            DOWN,
            "Build the chain. Right keeps your 256 in a corner. "
            "Down pulls your 256 out of its corner.",
            (0,),
        ),
        (
            ". 64 2 .|. . . .|. . . .|. . . .",
            LEFT,
            RIGHT,
            "Build the chain. Left puts your 64 in a corner. "
            "Right misses a chance to put your 64 in a corner.",
            (1,),
        ),
        (
            "2 64 64 .|. . . .|. . . .|. . . .",
            RIGHT,
            LEFT,
            "Build the chain. Right makes your first 128 in a corner. "
            "Left makes your first 128 outside the corners.",
            (1, 2),
        ),
        (
            "128 64 32 .|4 2 . .|2 . . 2|8 . . .",
            UP,
            DOWN,
            "Build the chain. Up leaves the chain 128-64-32. Down breaks your chain at the 64.",
            (1, 2),
        ),
    ],
)
def test_the_reason_marks_the_tiles_that_it_names(text, good, bad, words, cells):
    why = compared(text, good, bad).why._replace(drawback="")
    assert (with_symbols(why.in_full), why.cells + why.empty_cells) == (words, cells)


def test_on_a_board_without_habits_the_reason_is_a_plain_fact():
    why = compared("64 32 .|4 2 8|. . .", UP, DOWN).why
    assert (why.cause, why.habit) == ("corner", None)


def test_with_no_reason_it_gives_the_cost_and_names_the_better_move():
    why = compared(OPEN, LEFT, RIGHT).why
    assert (why.cause, why.warning) == (None, "The coach rates right 30% lower than left.")


@pytest.mark.parametrize(
    ("text", "good", "bad", "words"),
    [
        (
            "128 64 . 32|4 2 8 .|2 . . .|. . . .",
            LEFT,
            UP,
            "Build the chain. Left builds the chain 128-64-32. "
            "Up misses a chance to add your 32 to the chain.",
        ),
        (
            "256 128 64 32|2 4 8 16|8 . 16 4|. . . .",
            RIGHT,
            LEFT,
            "Keep a way out. Right keeps a way out. "
            "After left, a new 2 in row 3, column 4 would force you to break the chain.",
        ),
        (
            OPEN,
            RIGHT,
            LEFT,
            "Line up merges. Right lines up two 16s. Left does not.",
        ),
        (
            "256 128 64 32|8 16 2 16|. 4 . .|. . 8 .",
            LEFT,
            UP,
            "Bury nothing. Left buries no tile. Up leaves one 2 buried among larger tiles.",
        ),
    ],
)
def test_a_move_that_is_stopped_for_a_habit_is_explained_by_that_habit(text, good, bad, words):
    why = compared(text, good, bad).why._replace(drawback="")
    assert with_symbols(why.in_full) == words


def test_a_tile_that_passes_two_gates_is_named_as_it_comes_out():
    text = "2 8 4 .|1 32 1 8|/2 /2 32 2"
    why = compared(text, UP, LEFT, mode=MODES["endgame"]).why
    assert (why.cause, with_symbols(why.sentence)) == (
        "gate",
        "Up keeps your 32 whole. Left takes your 32 through the /2 gate, and leaves 8.",
    )


@pytest.mark.parametrize(
    ("text", "good", "bad", "drawback"),
    [
        (
            ONE_SAFE_MOVE,
            RIGHT,
            LEFT,
            "Right is an exception to “Stay alive”: the habits choose left. It could lose at once.",
        ),
        (OPEN, DOWN, LEFT, "Down is an exception to “Build the chain”: the habits choose right."),
        (OPEN, RIGHT, LEFT, ""),
        (
            "8 16 4|4 64 8|2 2 32",
            RIGHT,
            LEFT,
            "Right could lose at once, but the safer moves are worse later on.",
        ),
        (
            "/2 1024 8 .|. . . .|. . . .|. . . .",
            LEFT,
            DOWN,
            "Left halves your {1024}, but the others look worse.",
        ),
    ],
)
def test_a_better_move_that_looks_worse_says_so_but_not_in_a_stop(text, good, bad, drawback):
    why = compared(text, good, bad).why
    assert (why.drawback, why.without_answer.sentence) == (drawback, why.warning)


def test_a_hint_argues_against_the_worse_move_that_a_person_would_play():
    hint = Coach(CLASSIC, Level.PERSON).hint(Board.parse(OPEN))
    assert (hint.ways, hint.advice.options[-1].direction) == ((RIGHT, LEFT), DOWN)


def test_the_lines_that_are_played_out_show_the_reason():
    coach, board = Coach(CLASSIC, Level.PERSON), Board.parse(OPEN)
    found = compare(board, CLASSIC, coach.advise(board), RIGHT, LEFT)
    assert (found.why.cause, found.why.joining) == (Cause.JOINS, 16)
    for way, ending in ((RIGHT, "two {16}s joined."), (LEFT, "no {16}s joined.")):
        line = coach.line(found, way)
        assert (line[0].last_move.direction, line_ending(found, line)) == (way, ending)


def test_a_habit_is_not_both_the_reason_for_a_move_and_the_one_that_it_breaks():
    why = Coach(CLASSIC, Level.PERSON).hint(Board.parse("16 2 2 4|. 4 4 .|. 8 . .|2 2 . .")).why
    assert (why.habit, why.drawback) == (
        "chain",
        "The habits choose left, which keeps this one better still, so up is an exception.",
    )
