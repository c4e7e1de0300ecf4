import pytest

from tests.helpers import DOWN, LEFT, ONE_SAFE_MOVE, RIGHT, UP
from tile_tui.coach.answers import Advice, Cause, Method, Option, Outlook
from tile_tui.coach.explaining import Comparison, explain, line_ending
from tile_tui.coach.habits import Afterstate
from tile_tui.coach.lessons import Habit
from tile_tui.coach.settings import Level
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.wording import with_symbols

OPEN = "256 128 64 32|4 2 8 16|. 16 . .|. . . ."
PLAIN = Outlook(ends=0, corner=1, room=5)
BLUNDER, SMALL = 0.3, 0.05


def compared(text, good, bad, cost=BLUNDER, after_good=PLAIN, after_bad=PLAIN, mode=CLASSIC):
    board = Board.parse(text)
    options = Option(good, 100, 0), Option(bad, 100 * (1 - cost), 0, False, cost)
    advice = Advice(options, method=Method.NETWORK, blunder_cost=0.15)
    moves = Afterstate(board, good, mode), Afterstate(board, bad, mode)
    why = explain(*moves, advice, {good: after_good, bad: after_bad}.get, tuple(Habit))
    return Comparison(board, mode, advice, why, (good, bad))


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
        (
            "2 512 64 4|4 2 . 8|2 4 . 2|4 2 . 4",
            RIGHT,
            DOWN,
            "Right keeps your 64 on the top wall. "
            "Down pulls your 64 away from the top wall, where your largest tile is.",
            (2,),
        ),
    ],
)
def test_a_reliable_fact_comes_before_the_short_games(text, good, bad, words, cells):
    why = compared(text, good, bad, after_bad=Outlook(1, 0, 0)).why
    assert (with_symbols(why.in_full), why.cells + why.empty_cells) == (words, cells)


@pytest.mark.parametrize(
    ("after_good", "after_bad", "cause", "warning", "lesson"),
    [
        (
            PLAIN,
            Outlook(0.2, 0, 1),
            "ends",
            "After left, the board jams, and 2 games in 10 end within a few moves.",
            "rescue",
        ),
        (
            PLAIN._replace(joins={32: 0.9, 64: 1, 128: 0.29}),
            PLAIN._replace(joins={64: 0.7}),
            "joins",
            "After left, you are less likely to make a new 128 soon.",
            "merge",
        ),
        (
            PLAIN,
            Outlook(0, 0.7, 1),
            "corner",
            "After left, your 256 is more likely to be forced out of its corner soon.",
            "chain",
        ),
        (
            PLAIN,
            Outlook(0, 1, 4),
            "room",
            "After left, the board stays more crowded for the next few moves.",
            "rescue",
        ),
        (
            PLAIN,
            Outlook(0.19, 0.71, 4.1),
            "joins",
            "Left misses a chance to line up two 16s.",
            "merge",
        ),
    ],
)
def test_then_come_the_short_games_and_then_a_weaker_fact(
    after_good, after_bad, cause, warning, lesson
):
    found = compared(OPEN, RIGHT, LEFT, BLUNDER, after_good, after_bad)
    assert (found.why.cause, with_symbols(found.why.warning), found.lesson) == (
        cause,
        warning,
        lesson,
    )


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
    why = compared(text, good, bad, SMALL, after_bad=Outlook(1, 0, 0)).why
    assert with_symbols(why.in_full) == words


def test_a_tile_that_passes_two_gates_is_named_as_it_comes_out():
    text = "2 8 4 16|1 32 1 8|2 4 8 2|/2 /2 32 2"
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
            "Right could lose at once, but the safer moves are worse later on.",
        ),
        (OPEN, DOWN, LEFT, "Down gives up the corner, which is the smaller loss here."),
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


def test_a_staircase_leads_to_the_lesson_on_getting_out_of_trouble():
    text = "512 256 64 32|256 64 32 8|64 32 8 4|16 4 2 ."
    assert compared(text, DOWN, RIGHT, after_bad=Outlook(1, 1, 0)).lesson == "rescue"


def test_a_hint_argues_against_the_worse_move_that_a_person_would_play():
    hint = Coach(CLASSIC, Level.PERSON).hint(Board.parse(OPEN))
    assert (hint.ways, hint.advice.options[-1].direction) == ((RIGHT, LEFT), DOWN)


def test_a_later_join_is_found_and_the_lines_show_it():
    coach, board = (
        Coach(CLASSIC, Level.PERSON),
        Board.parse("2048 1024 256 128|16 32 128 32|8 16 8 4|4 2 2 ."),
    )
    found = coach.compare(board, coach.advise(board), DOWN, LEFT)
    assert (found.why.cause, found.why.joining) == (Cause.JOINS, 256)
    for way, ending in ((DOWN, "two {256}s joined."), (LEFT, "no {256}s joined.")):
        line = coach.line(found, way)
        assert (line[0].last_move.direction, line_ending(found, line)) == (way, ending)
