import pytest

from tests.helpers import (
    DOWN,
    LEFT,
    ONE_MOVE_FROM_WINNING,
    ONE_SAFE_MOVE,
    RIGHT,
    UP,
    by_the_habits,
    out_of_the_corner,
    played,
    position,
    seeded,
)
from tile_tui.coach.answers import Advice, Cause, Method, Option, Reason
from tile_tui.coach.explaining import Comparison
from tile_tui.coach.habits import holds_corner
from tile_tui.coach.lessons import GameFigures, Habit, Lesson, Tally
from tile_tui.coach.settings import Level
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.record import Timeline
from tile_tui.training.account import Account
from tile_tui.training.review import Mistake, Review

NOTHING_FOUND = Review(Method.NETWORK, Level.PERSON, 0)


def account_of(game):
    return Account(game, Timeline(game.record))


def with_mistakes(*better_moves, cause=None):
    def mistake(number, better):
        advice = Advice((Option(better, 9, 0), Option(LEFT, 0, 0)))
        found = Comparison(seeded().board, CLASSIC, advice, Reason(cause=cause), (better, LEFT))
        return Mistake(20 * number, found)

    return NOTHING_FOUND._replace(mistakes=tuple(map(mistake, range(1, 99), better_moves)))


def never_down(game):
    while ways := [way for way in (LEFT, UP, RIGHT) if way in game.board.legal_moves]:
        game = game.slid(ways[0], 0)
    return game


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
            "After 1 move, the game is at {512} and is not over.",
        ),
    ],
)
def test_how_a_game_ended(text, way, sentences):
    account = account_of(position(text).slid(way, 0))
    assert (" ".join(account.sentences(None)), account.tip(NOTHING_FOUND)) == (sentences, None)


def test_the_move_on_which_the_corner_was_lost_for_good():
    assert account_of(out_of_the_corner(19)).corner_lost is None
    account, turn = account_of(out_of_the_corner(25)), out_of_the_corner(1).state.turns
    assert account.corner_lost == turn
    assert account.sentences(None)[1].startswith(f"On move {turn} the {{256}} left its corner")
    assert account.tip(NOTHING_FOUND).sentence == (
        "Next game: keep your largest tile in a corner. It was out for the last 25 moves."
    )


def test_a_player_who_uses_no_corner_is_told_so_and_not_of_one_move():
    game = played(seeded(2), 999)
    account, boards = account_of(game), [board for board, _ in Timeline(game.record).choices()]
    share = sum(map(holds_corner, [*boards, game.board])) / (len(boards) + 1)
    sentence = f"The largest tile was in a corner for only {share:.0%} of the moves."
    assert (sentence in account.sentences(None), account.corner_lost) == (True, None)


@pytest.mark.parametrize(
    ("better_moves", "mistakes"),
    [
        ((DOWN, DOWN, UP), "2 of the 3 mistakes"),
        ((DOWN, DOWN), "both mistakes"),
        ((DOWN, UP, UP), ""),
        ((UP, UP), ""),
    ],
)
def test_an_unused_direction_is_named_only_if_the_mistakes_called_for_it(better_moves, mistakes):
    account, review = account_of(never_down(seeded())), with_mistakes(*better_moves)
    named = [sentence for sentence in account.sentences(review) if "played" in sentence]
    assert named == ([f"Down was never played, but was better in {mistakes}."] if mistakes else [])


def test_the_advice_follows_a_moment_or_else_the_habit_broken_most():
    account = account_of(by_the_habits(60))
    figures = GameFigures({Habit.CHAIN: Tally(50, 54), Habit.BURY: Tally(1, 10)})
    review = NOTHING_FOUND._replace(figures=figures)
    assert not any("habit" in sentence for sentence in account.sentences(review))
    assert account.tip(review)[::2] == (Lesson.BURY, "It is the habit broken most, 9 times.")
    assert account.tip(with_mistakes(UP, cause=Cause.JOINS)._replace(figures=figures)).sentence == (
        "Next game: line up your largest pair. On move 20, up was better than left."
    )


def test_a_win_is_told_with_its_step_its_help_and_the_stops():
    game = position(ONE_MOVE_FROM_WINNING).guarded("light").hinted().stopped(DOWN)
    assert account_of(game.slid(LEFT, 9)).sentences(None) == [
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
    (sentence,) = account_of(game).sentences(None)
    assert sentence.startswith("After 1 move, the game is at")


def test_a_win_is_dated_from_the_goal_and_not_from_an_earlier_tile():
    game = position("512 512 1024 .|. . . .|. . . .|. . . .").slid(LEFT, 9).slid(LEFT, 9)
    assert account_of(game).sentences(None)[0].startswith("You won on move 2, ")


def test_the_advice_about_an_unused_direction_gives_its_reason():
    tip = account_of(never_down(seeded())).tip(with_mistakes(DOWN, DOWN))
    assert tip.reason.endswith("Down was better in both mistakes.")


@pytest.mark.parametrize(("times", "words"), [(1, "once"), (2, "twice"), (3, "3 times")])
def test_a_direction_that_was_hardly_used_is_counted(times, words):
    game = seeded()
    for _ in range(times):
        game = game.slid(UP, 0) if UP in game.board.legal_moves else game
        game = game.slid(DOWN, 0)
    sentences = account_of(never_down(game)).sentences(with_mistakes(DOWN, DOWN))
    assert f"Down was played only {words}, but was better in both mistakes." in sentences


def test_a_corner_that_was_held_and_then_lost_is_named_however_long_the_game_went_on():
    game = out_of_the_corner(80, tidy_turns=45)
    assert "never got back" in account_of(game).sentences(None)[1]
