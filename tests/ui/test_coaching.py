from tests.helpers import KEY_OF, LEFT, ONE_SAFE_MOVE, played, position, seeded
from tile_tui.game.game import Kind
from tile_tui.storage.records import high_scores

GAME = played(seeded(), 20)


async def test_a_hint_gives_ratings_is_counted_and_goes_with_the_next_move(playing):
    async with playing(position(ONE_SAFE_MOVE)) as player:
        await player.press("i", "i")
        await player.sees("Rating")
        await player.sees("Stay alive")
        assert "Rating, for a person:" in player.words
        assert "ends the game 9 times in 10." in player.words
        assert (player.board.marks.best, player.game.help.hints) == (LEFT, 1)
        await player.press("f")
        await player.sees("After right: game over")
        await player.press(KEY_OF[LEFT])
        assert (player.board.state, player.game.state.turns) == (player.game.state, 0)
        await player.press(KEY_OF[LEFT])
        assert player.board.marks.best is None
        assert "Rating" not in player.text


async def test_where_any_move_will_do_a_hint_says_so_once_and_calls_none_best(playing):
    async with playing(position(". . . .|. 2 . .|. . . .|. . . .")) as player:
        await player.press("i")
        await player.sees("The other moves are as")
        assert (player.text.count("The other moves"), "best" in player.text) == (1, False)


async def test_a_hint_for_a_changed_board_is_never_shown(playing):
    async with playing(played(position(ONE_SAFE_MOVE), 1)) as player:
        await player.press("i", "u", "i")
        await player.sees("Rating")
        assert player.app.screen.activity.coaching.hint.board == player.game.board


async def test_neither_a_hint_nor_quitting_waits_for_a_review(playing, hold):
    hold("mistake")
    async with playing(position(ONE_SAFE_MOVE)) as player:
        await player.press("left", "u", "v")
        await player.sees("Reviewing")
        await player.press("escape", "i")
        await player.sees("Rating")
        await player.press("v")
        await player.sees("Reviewing")


async def test_a_coach_that_fails_is_reported_and_is_asked_again(playing, failing):
    async with playing(position(ONE_SAFE_MOVE)) as player:
        with failing():
            await player.press("i")
            await player.until(lambda: "cannot answer" in "".join(player.notices))
        await player.press("escape", "i")
        await player.sees("Rating")


async def test_the_analysis_board_stops_thinking_when_the_coach_fails(playing, failing):
    async with playing(position(ONE_SAFE_MOVE)) as player:
        with failing():
            await player.press("e")
            await player.sees("did not")
        await player.press("left")
        await player.sees("Rating")


async def test_autoplay_plays_a_copy_until_a_move_key_takes_over(playing):
    async with playing(GAME) as player:
        await player.press(*"pp++++")
        assert "64/s" in player.text
        await player.until(lambda: player.game.state.turns > 25)
        await player.press("left", "right")
        assert (player.game.kind, player.app.screen_stack[0].activity.coaching.playing) == (
            Kind.AUTOPLAY,
            False,
        )
        await player.press("escape")
        assert player.game == GAME.hinted()
        assert high_scores(player.session.store.records.past_games()) == {}


async def test_autoplay_stops_behind_a_dialog(playing):
    async with playing(GAME) as player:
        await player.press("p", "o")
        assert not player.app.screen_stack[0].activity.coaching.playing


async def test_autoplay_stops_at_the_end_of_the_game(playing):
    async with playing(seeded(size=(2, 2))) as player:
        await player.press("p", *"+++++")
        await player.sees("Game over")
        await player.until(lambda: not player.app.screen_stack[0].activity.coaching.playing)
