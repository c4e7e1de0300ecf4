import pytest

from tests.helpers import (
    DOWN,
    LEFT,
    ONE_MOVE_FROM_WINNING,
    ONE_SAFE_MOVE,
    RIGHT,
    out_of_the_corner,
    played,
    position,
    seeded,
)
from tile_tui.coach.habits import WORTH_A_CORNER, holds_corner
from tile_tui.game.record import Timeline
from tile_tui.training.account import Account


def account_of(game):
    return Account(game, Timeline(game.record))


@pytest.mark.parametrize(
    ("text", "way", "sentences"),
    [
        (
            ONE_SAFE_MOVE,
            RIGHT,
            "The game ended on move 1, with a best tile of {512}. "
            "That move loses 9 times in 10, and left was safe.",
        ),
        (
            "8 8 32|512 128 256|64 512 32",
            LEFT,
            "The game ended on move 1, with two {512}s on the board.",
        ),
        (
            "8 8 32|64 128 256|512 8 32",
            LEFT,
            "The game ended on move 1, with one {512} and enough tiles for {1024}.",
        ),
        (
            ONE_SAFE_MOVE,
            LEFT,
            "After 1 move, the game is not over. Its best tile is {512}.",
        ),
    ],
)
def test_how_a_game_ended(text, way, sentences):
    account = account_of(position(text).slid(way, 0))
    assert " ".join(account.sentences) == sentences


def test_the_move_on_which_the_corner_was_lost_for_good():
    assert account_of(out_of_the_corner(19)).corner_lost is None
    account, turn = account_of(out_of_the_corner(25)), out_of_the_corner(1).state.turns
    assert account.corner_lost == turn
    assert account.sentences[1].startswith(f"On move {turn} the {{256}} left its corner")


def test_a_player_who_uses_no_corner_is_told_so_and_not_of_one_move():
    game = played(seeded(2), 999)
    account, boards = account_of(game), [board for board, _ in Timeline(game.record).choices()]
    share = sum(map(holds_corner, [*boards, game.board])) / (len(boards) + 1)
    sentence = f"The largest tile was in a corner for only {share:.0%} of the moves."
    assert (sentence in account.sentences, account.corner_lost) == (True, None)


def test_a_win_is_told_with_its_step_its_help_and_the_stops():
    game = position(ONE_MOVE_FROM_WINNING).guarded("light").hinted().stopped(DOWN)
    assert account_of(game.slid(LEFT, 9)).sentences == [
        "You won on move 1, on step 3, light, with 1 hint.",
        "The guard stopped 1 move.",
    ]


@pytest.mark.parametrize(
    "game",
    [
        position(ONE_MOVE_FROM_WINNING).slid(LEFT, 9).undone().slid(DOWN, 9),
        position("2048 . . .|. . . .|. . . .|. . . .").slid(DOWN, 9),
    ],
    ids=["win undone", "goal from the start"],
)
def test_a_won_game_without_a_winning_move_still_has_an_account(game):
    (sentence,) = account_of(game).sentences
    assert sentence.startswith("After 1 move, the game is not over")


def test_a_win_is_dated_from_the_goal_and_not_from_an_earlier_tile():
    game = position("512 512 1024 .|. . . .|. . . .|. . . .").slid(LEFT, 9).slid(LEFT, 9)
    assert account_of(game).sentences[0].startswith("You won on move 2, ")


def test_a_corner_that_was_held_and_then_lost_is_named_however_long_the_game_went_on():
    game = out_of_the_corner(80, tidy_turns=45)
    assert "never got back" in account_of(game).sentences[1]


@pytest.mark.parametrize(
    ("row", "counts"),
    [
        ("x2 64 . .", "1 time, and halved it 0 times"),
        ("/2 64 . .", "0 times, and halved it 1 time"),
        ("/2 x2 64 .", None),
        ("x2 4 . .", None),
    ],
    ids=["doubled", "halved", "unchanged", "small"],
)
def test_among_gates_it_counts_what_they_did_to_the_largest_tile(row, counts):
    game = position(f"{row}|x2 2 . .|. . . .|. . . .", "endgame").slid(LEFT, 0)
    told = [f"From {{{WORTH_A_CORNER}}} up, gates doubled the largest tile {counts}."]
    assert account_of(game).sentences[1:] == (told if counts else [])
