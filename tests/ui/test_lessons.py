"""The loop of play, review and drill, and the analysis board."""

import pytest
from textual.events import Paste

from tests.helpers import KEY_OF, LEFT, ONE_SAFE_MOVE, RIGHT, played, position, seeded, settled
from tile_tui.engine import Board
from tile_tui.engine.mirrors import canonical
from tile_tui.game.game import Kind

BOARD = Board.parse(ONE_SAFE_MOVE)


async def reviewed(player):
    await player.press("v")
    await player.until(lambda: (review := player.app.screen.review) and review.complete)
    await player.settle()


async def test_a_review_opens_on_a_summary_and_shows_an_undone_mistake(playing):
    async with playing(position(ONE_SAFE_MOVE)) as player:
        await player.press("right", "u", "left")
        await reviewed(player)
        assert all(w in player.text for w in ("Summary", "not rated", "The game turned"))
        await player.press("down")
        assert all(w in player.text for w in ("Move 1: ", "You played → right", "took this move"))
        assert player.board.marks[:2] == (LEFT, RIGHT)
        for way in (RIGHT, LEFT):
            await player.press("f")
            assert (player.board.state.last_move.direction, player.board.state.turns) == (way, 1)
        await player.press("escape")
        assert player.board.state.board == BOARD
        await player.press("home")
        await player.sees("You played left")
        await player.sees("Points to come")


@pytest.mark.parametrize("size", [(80, 24), (44, 20)])
async def test_a_review_ends_in_one_habit_and_its_digit_opens_the_lesson(playing, size):
    async with playing(position(ONE_SAFE_MOVE), size=size) as player:
        await player.press("right")
        await reviewed(player)
        assert player.text.count("Next game: stay alive") == 1
        await player.press("4")
        assert "If a move leaves one" in player.text


async def test_esc_leads_from_practice_back_to_the_review_as_it_was_left(playing):
    async with playing(position(ONE_SAFE_MOVE, ranks=True)) as player:
        await player.press("right")
        own = player.game
        await reviewed(player)
        await player.press("down")
        before = player.text
        await player.press("enter")
        assert (player.game.kind, player.game.board) == (Kind.PRACTICE, BOARD)
        await player.press("left", "escape")
        assert (player.text, player.game.record) == (before, own.record)
        await player.press("t")
        assert (player.screen, canonical(player.board.state.board)) == (
            "DrillScreen",
            canonical(BOARD),
        )
        await player.press("escape", "escape")
        assert player.screen == "GameScreen"


async def test_a_review_of_a_running_game_is_help(playing):
    async with playing(played(seeded(), 1)) as player:
        await player.press("v", "escape")
        assert player.game.hints == 1


async def test_a_sitting_asks_first_explains_after_and_brings_a_miss_back_in_disguise(playing):
    async with playing(position(ONE_SAFE_MOVE)) as player:
        await player.press("t", "t")
        await player.sees("Nothing to drill")
        await player.press("escape", "escape", "right", "t", "t")
        await player.sees("Your move")
        first = player.app.screen.sitting.current
        assert (player.board.state.board, player.board.marks.best) == (first.board, None)
        assert "%" not in player.text
        await player.press(KEY_OF[first.played], KEY_OF[first.advice.best])
        assert all(words in player.text for words in ("Not the best", "Stay alive"))
        assert player.board.state.board == first.board.slide(first.played).board
        await player.press("enter")
        assert player.board.state.board == first.board.slide(first.advice.best).board
        await player.press("enter")
        again = player.app.screen.sitting.current
        assert again.board != first.board
        await player.press(KEY_OF[again.advice.best])
        assert "Correct" in player.text
        await player.press("enter")
        assert "0 of 1 right at the" in player.text
        assert "No drill is due" in player.text


async def test_the_analysis_board_is_set_by_keys_paste_and_mouse_and_stores_nothing(playing):
    async with playing(played(seeded(), 3)) as player:
        await player.press("e")
        assert (player.board.state.board, player.game.hints) == (player.game.board, 1)
        own = settled(player.session).game
        player.app.post_message(Paste("2,,4\n,2,8"))
        await player.press(*keys_for("1024 512 4|8"), "backspace", "2", "plus")
        assert str(player.board.state.board) == "1024 512 4|4 2 8"
        await player.press("u", "delete", "right", "delete", "c")
        assert player.app.clipboard == "1024 512 4|. . 8"
        corner = player.board.region.right - 4, player.board.region.center[1] + 2
        for _ in range(2):
            await player.drag(corner, corner)
        assert str(player.board.state.board) == "1024 512 4|. . 16"
        player.app.post_message(Paste("2 3"))
        await player.until(lambda: player.notices)
        player.app.post_message(Paste(ONE_SAFE_MOVE))
        await player.sees("Left is safe")
        await player.press("escape")
        assert player.game is own
        assert len(player.session.store.records.past_games()) == 1


def keys_for(text):
    return ["space" if character == " " else character for character in text]


@pytest.mark.parametrize(
    "text",
    [
        "2 4 . 16|256 2 32 2|. . 128 8",
        "2, 4, 8, 16 | 0, 0, 2, 2 | 4, _, _, 4",
        "2 x2 . .|. /2 1 .;. . . 4",
        "[[2,0,0,0],[0,4,0,0],[0,0,8,0]]",
        "120000000003",
        "2, 4, 8, 16",
        "2 4 / 8 .",
    ],
)
async def test_typing_a_position_gives_the_same_board_as_pasting_it(playing, text):
    async with playing(position("8 . . .|. . . .|. . . 2")) as player:
        await player.press("e", *keys_for(text))
        if Board.parse(text).size != (3, 4):
            await player.press("enter")
        assert player.board.state.board == Board.parse(text)
        await player.press("u")
        assert player.board.state.board == player.game.board


async def test_part_of_a_position_is_typed_from_the_cursor_and_a_wrong_tile_is_named(playing):
    async with playing(position("8 . .|. . .|. . 2")) as player:
        await player.press("e", "tab", "right", *keys_for("2, 4|12"))
        assert str(player.board.state.board) == "8 2 4|. . .|. . 2"
        assert "not a tile" not in player.text
        await player.press("space")
        assert "12 is not a tile" in player.text


async def test_every_free_cell_has_keys_that_place_the_new_tile(playing):
    async with playing(position(". . . 2|. . . .|. . . .|. . . .")) as player:
        await player.press("e", "n", "left")
        assert len(player.board.marks.notes) == 15
        await player.press("9", "4", "4")
        assert str(player.board.state.board) == "2 . . .|. . . .|. . . .|. . . 2"


async def test_a_gate_typed_after_a_placed_tile_is_part_of_the_followed_game(playing):
    async with playing(position(". . 2|. . .", "doom")) as player:
        await player.press("e", "n", "left", "1", "tab", "right", "x", "2")
        assert str(player.board.state.board) == "2 2 x2|. . ."
        assert player.app.screen.analysis.record.turns == 1


async def test_a_game_played_elsewhere_is_followed_with_a_key_a_tile_and_played_on(playing):
    async with playing(position(". . 2|. . 2|. . .")) as player:
        await player.press("e", "n", "left")
        assert "Where did the new tile fall?" in player.text
        await player.press("2", "plus", "up", "1")
        assert str(player.board.state.board) == "4 2 4|. . .|. . ."
        await player.press("n", "down")
        assert sum(map(bool, player.board.state.board.cells)) == 4
        await player.press("u", "enter")
        assert (player.game.kind, str(player.game.board)) == (Kind.PRACTICE, "4 2 4|. . .|. . .")
        await player.press("escape")
        assert player.screen == "AnalysisScreen"


async def test_a_followed_game_is_turned_kept_once_reviewed_and_drilled(playing):
    async with playing(position(ONE_SAFE_MOVE), symbols="roman") as player:
        await player.press("e", "n", "right", "plus", "m", "b")
        assert (player.board.symbols, player.board.state.board.cells[:2]) == ("roman", (32, 8))
        await player.press("up")
        await reviewed(player)
        (listing,) = player.session.store.records.past_games()
        assert (listing.kind, listing.turns) == ("imported", 2)
        assert player.app.screen.review.mistakes[0].played is LEFT
        assert player.session.trainer.count_due() == 1


async def test_a_game_followed_for_ten_moves_is_kept_without_being_asked(playing):
    async with playing(seeded()) as player:
        await player.press("e", "n", *keys_for("a s d w " * 4), "escape")
        assert [game.kind for game in player.session.store.records.past_games()] == ["imported"]


async def test_the_level_follows_the_board_however_it_got_there(playing):
    async with playing(seeded()) as player:
        await player.press("e", *"1024")
        await player.sees("level 1024")


async def test_gates_pasted_into_the_analysis_board_bring_their_mode(playing):
    async with playing(seeded()) as player:
        await player.press("e")
        player.app.post_message(Paste("2 x2|. /2"))
        await player.sees("Endgame 2x2")
        await player.press("u")
        await player.sees("Classic 4x4")
