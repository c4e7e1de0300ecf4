import pytest

from tests.helpers import LEFT, ONE_SAFE_MOVE, RIGHT, out_of_the_corner, played, position, seeded
from tile_tui.coach.habits import holds_corner
from tile_tui.engine import Board
from tile_tui.engine.mirrors import canonical
from tile_tui.game.game import Game, Kind
from tile_tui.game.record import Timeline

BOARD = Board.parse(ONE_SAFE_MOVE)


@pytest.fixture
def quick_playback(monkeypatch):
    for name in ("START_SECONDS", "MOVE_SECONDS"):
        monkeypatch.setattr(f"tile_tui.ui.board.playback.{name}", 0.01)
    monkeypatch.setattr("tile_tui.ui.board.playback.END_SECONDS", 0.5)


@pytest.mark.usefixtures("quick_playback")
async def test_a_moment_is_tried_first_and_then_both_lines_play(playing):
    async with playing(position(ONE_SAFE_MOVE)) as player:
        await player.press("right", "u", "left")
        await player.review("enter")
        assert "You slid right, and undid it." in player.words
        assert (player.board.state.board, player.board.marks[:2]) == (BOARD, (None, RIGHT))
        await player.press("up", "left")
        assert all(words in player.words for words in ("Correct", "ends the game 9 times"))
        await player.sees("After right: game over.")
        await player.sees("After left:")
        await player.sees("watch again")
        assert (player.board.state.board, player.board.marks[:2]) == (BOARD, (LEFT, RIGHT))
        await player.press("enter")
        assert all(words in player.words for words in ("What to do", "1 Move 1 game ends"))
        await player.press("1", "right")
        assert "Not the best" in player.text


@pytest.mark.parametrize("size", [(80, 24), (44, 20)])
async def test_the_summary_says_how_the_game_ended_and_opens_one_lesson(playing, size):
    async with playing(position(ONE_SAFE_MOVE), size=size) as player:
        await player.press("right")
        await player.review()
        assert "and left was safe." in player.words
        await player.press("enter", "enter")
        assert "ends the game 9 times in 10." in player.words
        await player.press("enter")
        assert player.words.count("Next game: stay alive") == 1
        await player.press("enter")
        assert "If a move leaves one" in player.words


async def test_a_move_from_a_file_is_not_called_the_players_own(playing):
    timeline = Timeline(position(ONE_SAFE_MOVE).slid(RIGHT, 0).record)
    async with playing() as player:
        player.app.call_later(player.app.open.review, Game.imported(timeline))
        await player.sees("see 1 moment")
        await player.press("enter")
        await player.sees("The player slid right.")
        assert ("played ▶" in player.text, "you ▶" in player.text) == (True, False)


async def test_a_game_with_no_mistake_says_so(playing):
    async with playing(played(seeded(), 1)) as player:
        await player.review()
        assert "After 1 move, the game is at" in player.words
        await player.press("enter")
        assert "No move was a clear mistake." in player.words
        await player.press("enter")
        assert (player.screen, player.game.hints) == ("GameScreen", 1)


async def test_a_review_shows_at_most_three_moments_and_tab_lists_every_mistake(playing):
    async with playing(played(seeded(1, "doom"), 999)) as player:
        await player.review("enter")
        review, shown = player.app.screen.review, []
        while moment := player.app.screen.mistake:
            shown.append(moment)
            await player.press("enter", "enter")
        assert (shown, len(shown)) == (review.moments, min(len(review.runs), 3))
        await player.press("tab")
        assert all(
            words in player.text for words in ("with cost", f"{len(review.mistakes)} in all")
        )
        for mistake in review.mistakes[:3]:
            assert player.board.state.board == mistake.comparison.board
            await player.press("down")
        await player.press("tab")
        assert "What to do" in player.text


async def test_the_account_comes_at_once_and_enter_waits_for_the_first_moment(playing, hold):
    release = hold("advise_all")
    async with playing(played(seeded(2), 999)) as player:
        await player.press("v")
        assert ("The game ended on move" in player.words, "Reviewing" in player.text) == (
            True,
            True,
        )
        await player.press("enter")
        release()
        await player.sees("Find a better move")
        assert player.app.screen.mistake == player.app.screen.review.moments[0]


async def test_a_key_goes_to_the_move_on_which_the_corner_was_lost(playing):
    async with playing(out_of_the_corner(30)) as player:
        await player.press("v")
        turn = player.app.screen._account.corner_lost
        assert f"0 see move {turn}" in player.text
        await player.press("0")
        board, played_way = player.board.state.board, player.board.marks.played
        assert (holds_corner(board), holds_corner(board.slide(played_way).board)) == (True, False)
        await player.press("escape")
        assert "The game" in player.text


async def test_v_marks_the_game_in_the_viewer_where_it_stands(playing):
    timeline = Timeline(position(ONE_SAFE_MOVE).slid(RIGHT, 0).record)
    async with playing(replay=(timeline, "game")) as player:
        await player.review()
        assert (player.screen, player.board.marks[:2]) == ("ViewerScreen", (LEFT, RIGHT))
        await player.press("v")
        assert (player.board.marks.best, "with cost" in player.text) == (None, False)
        await player.press("tab", "enter")
        assert "Find a better move" in player.text


async def test_esc_leads_from_practice_back_to_the_review_as_it_was_left(playing):
    async with playing(position(ONE_SAFE_MOVE, ranks=True)) as player:
        await player.press("right")
        own = player.game
        await player.review("enter")
        before = player.text
        await player.press("r")
        assert (player.game.kind, player.game.board) == (Kind.PRACTICE, BOARD)
        await player.press("left", "escape")
        assert (player.text, player.game.record) == (before, own.record)
        await player.press("t")
        assert player.screen == "DrillScreen"
        assert canonical(player.board.state.board) == canonical(BOARD)
        await player.press("escape", "escape")
        assert player.screen == "GameScreen"


async def test_going_back_to_a_moment_does_not_make_enter_skip_another(playing, monkeypatch):
    monkeypatch.setattr("tile_tui.training.review.MOMENT_GAP", 0)
    async with playing(played(seeded(4, size=(2, 3)), 99)) as player:
        await player.review("enter")
        moments = player.app.screen.review.moments
        await player.press("1", "1", "1", "enter", "enter")
        assert player.app.screen.mistake == moments[1]


async def test_a_low_window_shows_the_verdict_and_the_key_that_goes_on(playing):
    async with playing(position(ONE_SAFE_MOVE).slid(RIGHT, 9), size=(40, 14)) as player:
        await player.review("enter")
        await player.press("right", "escape")
        await player.sees("Not the best.")
        assert "Enter go on" in player.text
        await player.press("enter")
        await player.sees("Next game: stay alive")


async def test_the_list_of_mistakes_has_a_row_at_60x20(playing):
    async with playing(position(ONE_SAFE_MOVE).slid(RIGHT, 9), size=(60, 20)) as player:
        await player.review("enter")
        await player.press("tab")
        await player.sees("1  game ends")


async def test_escape_cancels_a_review_in_the_viewer_and_stays_there(playing, hold):
    hold("advise_all")
    replay = Timeline(played(seeded(2), 999).record), "game.txt"
    async with playing(seeded(), replay=replay) as player:
        await player.press("v", "escape")
        assert (player.screen, player.app.screen.is_reviewing) == ("ViewerScreen", False)
        assert player.app.is_running


async def test_a_review_that_failed_is_tried_again_with_the_key_that_it_names(playing, failing):
    async with playing(position(ONE_SAFE_MOVE)) as player:
        with failing():
            await player.press("d", "v")
            await player.sees("The review failed.   v try again")
        await player.review("enter")
        assert player.app.screen.review.mistakes
