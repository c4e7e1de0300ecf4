import pytest

from tests.helpers import DOWN, LEFT, ONE_SAFE_MOVE, RIGHT, UP
from tile_tui.coach import advise
from tile_tui.coach.answers import NO_ADVICE, Cause, Choice, Figure, Level, Option, Outlook
from tile_tui.coach.causes import Comparison, explain_hint, line_ending
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.wording import with_symbols

OPEN = "256 128 64 32|4 2 8 16|. 16 . .|. . . ."
PLAIN = Outlook(ends=0, corner=1, room=5)


def comparison(text, good, bad, after_good=PLAIN, after_bad=PLAIN, mode=CLASSIC):
    options = Option(good, 2, 0, outlook=after_good), Option(bad, 1, 0, False, outlook=after_bad)
    return Comparison(Board.parse(text), mode, NO_ADVICE._replace(options=options), good, bad)


@pytest.mark.parametrize(
    ("after_good", "after_bad", "cause", "words", "lesson"),
    [
        (
            PLAIN,
            Outlook(0.2, 1, 1),
            "ends",
            "Right lines up two 16s. After left, 2 games in 10 end within 8 moves. "
            "After right, hardly any do.",
            "merge",
        ),
        (
            PLAIN._replace(joins=((32, 0.9), (64, 1), (128, 0.29))),
            PLAIN._replace(joins=((64, 0.7),)),
            "joins",
            "Line up merges. Right lines up two 16s. After right, two 64s join within 8 moves in "
            "nearly all games. After left, in 7 in 10.",
            "merge",
        ),
        (
            PLAIN._replace(corner=0.5),
            PLAIN._replace(corner=0.2),
            "corner",
            "Right lines up two 16s. Eight moves after right, the largest tile is in a corner in "
            "5 games in 10. After left, in 2 in 10.",
            "merge",
        ),
        (
            Outlook(0, 0.5, 4.4),
            Outlook(0, 1, 3.4),
            "room",
            "Right lines up two 16s. Eight moves after right, about four cells are empty. "
            "After left, about three. Right may cost you the corner.",
            "merge",
        ),
        (
            PLAIN,
            Outlook(0.19, 0.71, 4.1),
            None,
            "Right lines up two 16s.",
            "merge",
        ),
    ],
)
def test_the_first_clear_difference_is_the_cause(after_good, after_bad, cause, words, lesson):
    both = comparison(OPEN, RIGHT, LEFT, after_good, after_bad)
    why = both.reason()
    assert (why.cause, with_symbols(why.in_full), why.cells) == (cause, words, (7, 9))
    assert both.lesson() == lesson


def test_a_risk_of_losing_at_once_is_a_cause_even_if_both_games_end_soon():
    lost = Outlook(1, 0, 0)
    why = comparison(ONE_SAFE_MOVE, LEFT, RIGHT, lost, lost).reason()
    assert (why.cause, why.habit) == ("ends", "safe")
    assert why.sentence.endswith("Right ends the game 9 times in 10.")


@pytest.mark.parametrize(
    ("text", "words", "cells"),
    [
        ("/2 64 8|2 4 .|. . .", "Down keeps your 64 whole. Left reduces it to 32.", (1, 0)),
        ("64 8 .|x2 . 2|4 . .", "Down doubles your 64 in the x2 gate. Left does not.", (0, 3)),
    ],
)
def test_a_gate_is_named_with_its_tile(text, words, cells):
    why = comparison(text, DOWN, LEFT, mode=MODES["endgame"]).reason()
    assert (why.cause, with_symbols(why.sentence), why.cells) == ("gate", words, cells)


@pytest.mark.parametrize(
    ("text", "good", "bad", "after_bad", "lesson"),
    [
        (OPEN, LEFT, DOWN, PLAIN._replace(corner=0), "chain"),
        ("2 512 256 64|. 16 32 8|. 2 4 16|. 4 8 2", DOWN, LEFT, PLAIN._replace(corner=0), "rescue"),
        ("512 256 64 32|256 64 32 8|64 32 8 4|16 4 2 .", DOWN, RIGHT, Outlook(1, 1, 0), "rescue"),
        (OPEN, DOWN, LEFT, Outlook(1, 1, 0), "rescue"),
        (OPEN, DOWN, LEFT, PLAIN, None),
        (ONE_SAFE_MOVE, LEFT, RIGHT, PLAIN, "safe"),
    ],
)
def test_the_lesson_for_a_mistake(text, good, bad, after_bad, lesson):
    assert comparison(text, good, bad, after_bad=after_bad).lesson() == lesson


def hint_for(text, level=Level.REACHES_512):
    *_, advice = Coach(CLASSIC, level).advise(board := Board.parse(text))
    return advice, explain_hint(board, CLASSIC, advice)


def test_a_hint_argues_against_the_move_that_a_person_would_play():
    advice, why = hint_for("256 128 64 32|2 4 8 16|. 2 4 .|. . . 2")
    assert (advice.options[-1].direction, advice.rival) == (DOWN, UP)
    assert "down" not in why.sentence.lower()


def test_where_any_move_will_do_there_is_no_warning():
    advice, why = hint_for(". . 4 .|. . . .|. 2 . .|. . . .")
    assert (advice.figure, why.in_full, why.cells) == (Figure.POINTS, "Any move will do.", ())


def test_a_large_lead_is_explained_by_the_large_join_and_the_lines_show_it():
    text = "2048 1024 256 128|16 32 128 32|8 16 8 4|4 2 2 ."
    (advice, _), board = hint_for(text), Board.parse(text)
    why = Comparison(board, CLASSIC, advice, DOWN, LEFT).reason()
    assert (why.cause, why.joining, "points" in why.sentence) == (Cause.JOINS, 256, False)
    coach = Coach(CLASSIC, Level.REACHES_512)
    for way, ending in ((DOWN, "two {256}s joined."), (LEFT, "no {256}s joined.")):
        line = coach.line(board, way, why, is_better=way is DOWN)
        assert line[0].last_move.direction is way
        assert line_ending(board, CLASSIC, line, why) == ending


def test_a_networks_opinion_alone_does_not_make_a_mistake():
    """By the exact solution down costs nothing here, though the search puts it at half."""
    choice = Choice(Board.parse("32 32 2|128 64 2|512 256 8"), DOWN)
    coach = Coach(CLASSIC, Level.BEST)
    *_, advice = coach.advise(choice.board)
    assert (advice.option(DOWN).cost > 0.4, coach.mistakes([choice])) == (True, [None])


def test_a_tile_that_passes_two_gates_is_named_as_it_comes_out():
    board = Board.parse("2 8 4 16|1 32 1 8|2 4 8 2|/2 /2 32 2")
    *_, advice = Coach(MODES["endgame"], Level.BEST).advise(board)
    why = Comparison(board, MODES["endgame"], advice, UP, LEFT).reason()
    assert why.sentence.startswith("Up keeps your {32} whole. Left reduces it to {8}.")


def test_no_sentence_speaks_of_a_tile_or_a_corner_that_the_player_does_not_have():
    assert "makes your first 16 in a corner" in advise(Board.parse("4 2 2|8 8 4")).why
    board = Board.parse("4 4 8 2|128 16 2 32|2 16 64 .|4 2 2 .")
    *_, advice = Coach(CLASSIC, Level.REACHES_512).advise(board)
    assert "cost you" not in Comparison(board, CLASSIC, advice, DOWN, RIGHT).reason().sentence


def test_a_move_that_is_safe_without_a_pair_is_explained_by_the_last_cells_neighbours():
    why = advise(Board.parse("2 4 8 4|16 64 16 2|8 128 512 4|2 . 4 32"), level=512).why
    assert why.startswith("Down leaves the empty cell next to a 4. After right")


def test_a_move_that_halves_a_large_tile_says_so_and_is_not_praised_for_joining_the_halves():
    board, joins = Board.parse("/2 1024 512 8|16 32 8 4|2 . . .|. . . ."), ((512, 1.0),)
    *_, advice = Coach(MODES["endgame"], Level.BEST).advise(board)
    options = (
        o._replace(outlook=PLAIN._replace(joins=joins * (o.direction is LEFT)))
        for o in advice.options
    )
    why = Comparison(
        board, MODES["endgame"], advice._replace(options=tuple(options)), LEFT, DOWN
    ).reason()
    assert why.sentence == "Left gives up half of your {1024} to the /2 gate."
