import pytest

from tests.helpers import DOWN, LEFT, ONE_SAFE_MOVE, RIGHT, UP
from tile_tui.coach.answers import Advice, Figure, Level, Method, Option
from tile_tui.coach.reasons import Explainer, likely_line
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, mode_for
from tile_tui.engine.state import State, replay
from tile_tui.game.symbols import namer

CHAIN = "256 128 64 32|2 4 8 16|. 2 4 .|. . . 2"


def advice_of(good, bad, early_ends=(None, None)):
    options = (
        Option(good, 2000, 0, early_end=early_ends[0]),
        Option(bad, 1000, 0, is_best=False, early_end=early_ends[1]),
    )
    return Advice(options, Figure.POINTS, 512, Method.PLAYOUTS, Level.REACHES_512)


def explainer(text, symbols="numeric"):
    board = Board.parse(text)
    return Explainer(board, mode_for(board), namer(symbols))


@pytest.mark.parametrize(
    ("text", "good", "bad", "habit", "kind", "sentence"),
    [
        (
            ONE_SAFE_MOVE,
            LEFT,
            RIGHT,
            "safe",
            "risk",
            "Left is safe; right ends the game 9 times in 10.",
        ),
        (
            CHAIN,
            LEFT,
            DOWN,
            "chain",
            "corner",
            "Left keeps the chain 256-128-64-32-16-8; down breaks it.",
        ),
        (
            "2 4 256 .|4 8 128 .|2 16 32 2|4 2 16 .",
            RIGHT,
            UP,
            "chain",
            "corner",
            "Right has your 256 in a corner; up does not.",
        ),
        (
            "256 128 64 32|2 4 8 16|8 . 16 4|. . . .",
            RIGHT,
            LEFT,
            "escape",
            "room",
            "Right keeps a way out. After left, a 2 on 1 of 5 free cells "
            "forces you to break the chain.",
        ),
        (
            "256 128 64 32|4 2 8 16|16 . . .|. . . .",
            RIGHT,
            DOWN,
            "chain",
            "corner",
            "Right keeps the chain 256-128-64-32-16-8; down breaks it.",
        ),
        (
            "256 128 64 32|4 2 8 16|. 16 . .|. . . .",
            RIGHT,
            LEFT,
            "merge",
            "merge",
            "Right lines up two 16s: 32 points in two moves. Left makes under 16.",
        ),
        (
            "256 128 64 32|4 2 8 16|. 16 . .|2 2 4 4",
            RIGHT,
            LEFT,
            "merge",
            "merge",
            "Right joins two pairs and lines up two 16s: 44 points in two moves. "
            "Left makes under 16.",
        ),
        (
            "256 128 64 32|8 16 2 16|. 4 . .|. . 8 .",
            LEFT,
            UP,
            "bury",
            "trapped",
            "Left leaves no tile buried; up leaves a 2 among larger tiles.",
        ),
        (
            "/2 1024 512 256|16 32 64 128|2 . . .|. . . .",
            RIGHT,
            LEFT,
            None,
            "gate",
            "Right keeps your 1024 whole; left sends it through /2.",
        ),
        ("64 x2|. .", RIGHT, DOWN, None, "gate", "Right sends your 64 through x2; down misses it."),
        (". . .|2 /2 .", UP, RIGHT, None, "gate", "Up avoids the forbidden 1 that right makes."),
        (
            ". . .|. 2 64|. . .",
            UP,
            LEFT,
            None,
            "corner",
            "Up has your 64 in a corner; left does not.",
        ),
        (
            "2 . . .|. . . .|. 4 . .|. . . .",
            UP,
            LEFT,
            None,
            "other",
            "Points to come: 2,000 after up, 1,000 after left.",
        ),
    ],
)
def test_the_first_habit_that_tells_two_moves_apart_is_named(
    text, good, bad, habit, kind, sentence
):
    why = explainer(text).move(advice_of(good, bad), bad)
    assert (why.habit, why.kind, why.sentence) == (habit, kind, sentence)
    assert all(Board.parse(text).cells[cell] for cell in why.cells)


@pytest.mark.parametrize(
    ("early_ends", "cause"),
    [
        ((0.12, 0.41), "jams the board: 4 games in 10 end within ten moves. After down, 1 in 10."),
        (
            (0.01, 0.20),
            "jams the board: 2 games in 10 end within ten moves. After down, under 1 in 10.",
        ),
        ((0.12, 0.20), "does worse here. Points to come: 2,000 after down, 1,000 after left."),
        ((None, None), "does worse here. Points to come: 2,000 after down, 1,000 after left."),
    ],
)
def test_where_the_habits_prefer_the_move_played_it_is_an_exception(early_ends, cause):
    advice = advice_of(DOWN, LEFT, early_ends)
    why = explainer(CHAIN).move(advice, LEFT)
    assert (why.habit, why.sentence) == ("exception", f"Keeping the chain with left {cause}")
    assert explainer(CHAIN).hint(advice) == why


def test_an_exception_does_not_suggest_that_a_move_which_keeps_the_chain_breaks_it():
    why = explainer(". . 2 4|. 8 2 8|64 128 32 8|1024 512 64 16").move(advice_of(LEFT, DOWN), DOWN)
    assert why.sentence.startswith("Building the chain with down does worse here.")


def test_a_hint_says_what_its_own_move_does_and_names_tiles_as_the_screen_does():
    why = explainer(CHAIN, "exponent").hint(advice_of(LEFT, DOWN))
    assert why.in_full == "Build the chain. Left keeps the chain 8-7-6-5-4-3; down breaks it."


@pytest.mark.parametrize("text", [CHAIN, ONE_SAFE_MOVE, "2 x2|. /2"])
def test_a_line_is_a_legal_game_that_begins_with_its_move(text):
    board = Board.parse(text)
    line, state = likely_line(board, mode_for(board), RIGHT), State(board)
    for after in line:
        assert (state := replay(mode_for(board), state, after.last_move)) == after
    assert line[0].last_move.direction is RIGHT
    assert len(line) == 4 or state.board.is_stuck


def test_the_line_after_a_move_that_nearly_always_loses_shows_the_loss():
    assert len(likely_line(Board.parse(ONE_SAFE_MOVE), CLASSIC, RIGHT)) == 1
