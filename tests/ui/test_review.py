import pytest
from textual.events import MouseScrollDown

from tests.helpers import (
    CORNERED,
    ONE_SAFE_MOVE,
    RIGHT,
    UP,
    out_of_the_corner,
    played,
    position,
    seeded,
)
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
        await player.press("f")
        await player.sees("After right: game over.")
        await player.sees("After left:")
        await player.sees("Enter next")
        await player.press("enter")
        assert "What to do" in player.words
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
        assert player.words.count("Next game: on a crowded") == 1
        await player.press("enter")
        assert "If a move leaves one" in player.words


async def test_a_move_from_a_file_is_not_called_the_players_own(playing):
    timeline = Timeline(position(ONE_SAFE_MOVE).slid(RIGHT, 0).record)
    async with playing() as player:
        player.app.call_later(player.app.open.review, Game.imported(timeline))
        await player.sees("see 1 moment")
        await player.press("enter")
        await player.sees("The player slid right.")
        assert player.board.marks.played is RIGHT


async def test_a_game_with_no_mistake_says_so(playing):
    async with playing(played(seeded(), 1)) as player:
        await player.review()
        assert "After 1 move, the game is not over" in player.words
        assert "No move was a clear mistake." in player.words
        await player.press("enter")
        assert (player.screen, player.game.help.hints) == ("GameScreen", 1)


async def test_a_review_shows_at_most_three_moments_and_tab_goes_to_every_mistake(playing):
    async with playing(played(seeded(1, "doom", (3, 4)), 999)) as player:
        await player.review("enter")
        screen, shown = player.app.screen, []
        while moment := screen.mistake:
            shown.append(moment)
            await player.press("enter", "enter")
        assert (shown, len(shown)) == (screen.review.moments, min(len(screen.review.runs), 3))
        assert "Free cells" in player.text
        for mistake in screen.review.mistakes[:3]:
            await player.press("tab")
            assert player.board.state.board == mistake.comparison.board


async def test_the_graph_marks_the_mistakes_and_a_click_or_a_key_goes_to_a_move(playing):
    game = played(seeded(14), 999)
    async with playing(game) as player:
        await player.review()
        screen = player.app.screen
        mistakes, row = screen.review.mistakes, screen.query_one("MarkRow").region
        marks = player.text.splitlines()[row.y]
        assert set(marks) - set(" │") == set("123×▲")
        assert "× mistake   1 2 3 moments" in player.text
        await player.click_at(marks.index("2"), row.y)
        assert screen.mistake == screen.review.moments[1]
        await player.click_at(row.x, row.y - 1)
        await player.press("left", "right", "right")
        assert player.board.state == Timeline(game.record).state_at(2)
        for key, index in (("down", 0), ("]", 1), ("up", 0), ("[", 0)):
            await player.press(key)
            assert screen.mistake == mistakes[index]
        await player.press("home")
        assert (player.board.state, "Slips in 100" in player.text) == (game.state, True)


async def test_a_drag_along_the_graph_seeks_and_answers_no_moment(playing):
    game = played(seeded(14), 999)
    async with playing(game) as player:
        await player.review("1")
        screen = player.app.screen
        row, sitting = screen.query_one("MarkRow").region, screen.quiz.sitting
        await player.drag((row.right - 1, row.y - 1), (row.x, row.y - 9))
        assert (screen.state.turns, sitting.tries) == (0, [])
        player.app.post_message(MouseScrollDown(None, 9, 9, 0, 0, 0, False, False, False))
        await player.settle()
        turns = [screen.state.turns]
        for key in ("pagedown", "pageup", "end"):
            await player.press(key)
            turns.append(screen.state.turns)
        assert turns == [1, 51, 1, game.state.turns]


async def test_a_stopped_move_is_a_moment_and_a_drill(playing):
    async with playing(position(CORNERED), guard="blunders") as player:
        await player.press("up")
        await player.sees("Stopped")
        await player.press_later("right")
        await player.review()
        assert "The guard stopped 1 move." in player.words
        await player.press("enter")
        assert "You tried up, and the guard stopped it." in player.words
        assert player.board.marks.played.value == "up"
        await player.press("t")
        assert canonical(player.board.state.board) == canonical(Board.parse(CORNERED))


@pytest.mark.parametrize(
    ("game", "size"),
    [
        (seeded(), (80, 24)),
        (position(CORNERED).stopped(UP), (80, 24)),
        (played(seeded(), 1), (160, 50)),
        (played(seeded(4, size=(2, 3)), 99), (80, 23)),
        (position(ONE_SAFE_MOVE).slid(RIGHT, 9), (30, 10)),
    ],
    ids=["no move", "only a stop", "one move", "2x3", "tiny window"],
)
async def test_every_key_is_safe_in_the_review_of_an_odd_game(playing, game, size):
    async with playing(game, size=size) as player:
        player.app.call_later(player.app.open.review, game)
        await player.until(lambda: player.screen == "ReviewScreen" and player.app.screen.review)
        await player.press("left", "right", "tab", "f", "[", "down", "up", "0", "3", "1", "left")
        await player.click_at(size[0] - 2, size[1] - 3)
        await player.press("home")
        assert (player.screen, player.board.state) == ("ReviewScreen", game.state)


async def test_the_account_comes_at_once_and_esc_cancels_the_rest(playing, hold):
    release = hold("advise_all")
    async with playing(played(seeded(14), 999)) as player:
        await player.press("v", "enter")
        assert "The game ended on move" in player.words
        assert "Reviewing" in player.text
        await player.press("escape")
        assert player.screen == "GameScreen"
        await player.press("v")
        release()
        await player.sees("see 3 moments")


async def test_a_key_goes_to_the_move_on_which_the_corner_was_lost(playing):
    async with playing(out_of_the_corner(30)) as player:
        await player.review()
        turn = player.app.screen._account.corner_lost
        assert f"0 see move {turn}" in player.text
        await player.press("0")
        board, played_way = player.board.state.board, player.board.marks.played
        assert (holds_corner(board), holds_corner(board.slide(played_way).board)) == (True, False)
        await player.press("home")
        assert "The game" in player.text


async def test_the_viewer_only_replays_and_v_opens_the_review(playing):
    timeline = Timeline(position(ONE_SAFE_MOVE).slid(RIGHT, 0).record)
    async with playing(replay=(timeline, "game")) as player:
        await player.review("enter")
        assert (player.screen, "Find a better move" in player.text) == ("ReviewScreen", True)
        await player.press("escape")
        assert (player.screen, player.board.marks.best) == ("ViewerScreen", None)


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
        await player.press("right")
        await player.sees("Not the best.")
        assert "after right. Enter" in " ".join(player.text.split())
        await player.press("enter", "enter")
        await player.sees("Next game: on a crowded")


async def test_a_review_that_failed_is_tried_again_with_the_key_that_it_names(playing, failing):
    async with playing(position(ONE_SAFE_MOVE)) as player:
        with failing():
            await player.press("d", "v")
            await player.sees("The review failed.   v try again")
        await player.review("enter")
        assert player.app.screen.review.mistakes
