from tests.helpers import KEY_OF, played, seeded
from tile_tui.coach import best_move
from tile_tui.game.game import Kind
from tile_tui.game.timeline import Timeline

GAME = played(seeded(), 20)


async def test_a_hint_is_shown_on_the_board_counted_and_gone_after_a_move(playing):
    best = best_move(GAME.board)
    async with playing(GAME) as player:
        await player.press("i")
        await player.sees("Hint:")
        assert (player.app.game_screen.board.hint, player.game.hints) == (best, 1)
        await player.press(KEY_OF[best])
        assert player.app.game_screen.board.hint is None
        assert "Hint:" not in player.text


async def test_a_hint_for_a_changed_board_is_never_shown(playing):
    async with playing(GAME) as player:
        await player.press("i", "u")
        await player.app.workers.wait_for_complete()
        await player.settle()
        assert (player.app.game_screen.board.hint, player.game.hints) == (None, 0)
        assert "Hint:" not in player.text


async def test_autoplay_plays_a_copy_until_a_move_key_takes_over(playing):
    async with playing(GAME) as player:
        await player.press("p", *"++++")
        assert "64/s" in player.text
        await player.until(lambda: player.game.state.turns > 25)
        await player.press("left", "right")
        assert (player.game.kind, player.app.game_screen.coaching.playing) == (Kind.AUTOPLAY, False)
        await player.press("escape")
        assert player.game == GAME
        assert player.session.store.high_scores() == {}


async def test_autoplay_stops_at_the_end_of_the_game(playing):
    async with playing(seeded(size=(2, 2))) as player:
        await player.press("p", *"+++++")
        await player.sees("Game over")
        await player.until(lambda: not player.app.game_screen.coaching.playing)


async def test_a_review_opens_on_the_costliest_move(playing):
    game = played(seeded(), 1000)
    async with playing(game) as player:
        await player.press("v")
        await player.sees("Accuracy")
        assert all(words in player.text for words in ("estimated", "Outlook", "played", "better"))
        board = player.app.screen.query_one("BoardView")
        state = board.state
        (move,) = game.record.moves(state.turns, state.turns + 1)
        assert board.hint not in (None, move.direction)
        await player.press("down", "up", "enter")
        assert (player.game.kind, player.game.state) == (Kind.PRACTICE, state)


async def test_a_review_says_when_it_is_general_and_can_be_cancelled(playing):
    async with playing(replay=(Timeline(played(seeded(mode="doom"), 30).record), "doom")) as player:
        await player.press("v", "escape")
        assert (player.screen, "Reviewing" in player.text) == ("ReplayScreen", False)
        await player.press("v")
        await player.sees("general")
