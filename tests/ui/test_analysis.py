import pytest
from textual.events import MouseScrollUp, Paste

from tests.helpers import ONE_SAFE_MOVE, RIGHT, played, position, seeded, settled
from tile_tui.engine import Board
from tile_tui.game.game import Kind


async def test_the_analysis_board_is_set_by_keys_paste_and_mouse_and_stores_nothing(playing):
    async with playing(played(seeded(), 3)) as player:
        await player.press("e", "e")
        assert (player.board.state.board, player.game.help.hints) == (player.game.board, 1)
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
        await player.sees("Stay alive")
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


async def test_a_game_played_elsewhere_is_tracked_with_a_key_a_tile_and_resumes(playing):
    async with playing(position(". . 2|. . 2|. . .")) as player:
        await player.press("e", "n", "left", "down", "i")
        assert "Where did the new tile fall?" in player.text
        assert len(player.board.marks.notes) == 7
        assert player.app.screen.activity.coaching.waiting is None
        await player.press("2", "4", "up", "1")
        assert str(player.board.state.board) == "4 2 4|. . .|. . ."
        await player.sees("Hint")
        settled(player.session)
    async with playing() as player:
        await player.press("down", "1", "4")
        assert (player.game.kind, str(player.game.board)) == (Kind.PRACTICE, "4 . .|. . .|4 2 4")


async def test_no_stray_key_or_wheel_ends_a_followed_game_or_stores_it_twice(playing):
    async with playing(position("2 4 8 16|32 64 128 256|512 1024 8 2|. 16 32 64")) as player:
        await player.press("e", "n", "left", "1")
        assert str(player.game.board).endswith("|16 32 64 2")
        await player.pilot._post_mouse_events([MouseScrollUp], offset=(10, 10))
        await player.press("4", "b", "escape", "minus", "plus", "escape")
        assert player.screen == "AnalysisScreen"
        (listing,) = player.session.store.records.past_games()
        followed = player.session.store.game(listing.id).game
        assert (followed.state.turns, str(followed.board)[-11:]) == (1, "|16 32 64 4")


async def test_a_followed_game_is_reviewed_and_drilled(playing):
    async with playing(position(ONE_SAFE_MOVE)) as player:
        await player.press("e", "n", "right", "plus")
        await player.review()
        assert player.app.screen.review.mistakes[0].comparison.worse is RIGHT
        assert player.session.trainer.count_due() == 1


async def test_from_4096_up_the_advice_is_for_best_play(playing):
    async with playing(seeded()) as player:
        await player.press("e", *"4096")
        await player.until(lambda: player.app.screen._hint)
        assert player.app.screen._hint.advice.level == "best"


async def test_gates_pasted_into_the_analysis_board_bring_their_mode(playing):
    async with playing(seeded()) as player:
        await player.press("e")
        player.app.post_message(Paste("2 x2|. /2"))
        await player.sees("Endgame 2x2")
        await player.press("u")
        await player.sees("Classic 4x4")


async def test_pasted_exponents_are_named_and_one_key_reads_them_so(playing):
    async with playing(seeded()) as player:
        await player.press("e")
        player.app.post_message(Paste("1 2|4 0"))
        await player.until(lambda: player.notices)
        assert player.notices[0].endswith("if the numbers are exponents, press ^.")
        await player.press("^")
        assert str(player.board.state.board) == "2 4|16 ."
        await player.press("right", "^")
        assert player.board.state.board.cells[3] == 16


async def test_a_pasted_code_says_which_cell_comes_first(playing):
    async with playing(seeded()) as player:
        await player.press("e")
        player.app.post_message(Paste("0x1200000000000000"))
        await player.until(lambda: player.notices)
        assert "first character as the top left" in player.notices[0]


@pytest.mark.parametrize(("before", "after"), [("e", []), ("bo", ["enter"])])
async def test_a_replays_text_opens_where_it_is_pasted(playing, before, after):
    async with playing(seeded()) as player:
        await player.press(*before)
        player.app.post_message(Paste("4x4-1_00000w\n01i"))
        await player.press(*after)
        assert (player.screen, player.app.screen.timeline.end.turns) == ("ViewerScreen", 1)


async def test_control_characters_in_a_files_name_never_reach_the_terminal(playing):
    async with playing(seeded()) as player:
        await player.press("b", "o")
        player.app.post_message(Paste("a\x9b2Jb"))
        await player.settle()
        assert ("a\\x9b2Jb" in player.text, "\x9b" in player.text) == (True, False)
