from tests.helpers import KEY_OF, ONE_SAFE_MOVE, position


async def test_a_sitting_asks_first_explains_after_and_brings_a_miss_back_in_disguise(playing):
    async with playing(position(ONE_SAFE_MOVE)) as player:
        await player.press("t", "t")
        await player.sees("Nothing to drill")
        await player.press("escape", "escape", "right", "t", "t")
        await player.sees("Your move")
        first = player.app.screen.quiz.sitting.current
        assert (player.board.state.board, player.board.marks.best) == (first.board, None)
        assert "%" not in player.text
        await player.press(KEY_OF[first.played], KEY_OF[first.advice.best])
        assert all(words in player.text for words in ("Not the best", "Stay alive"))
        assert player.board.state.board == first.board.slide(first.played).board
        await player.press("enter")
        assert player.board.state.board == first.board.slide(first.advice.best).board
        await player.press("enter")
        again = player.app.screen.quiz.sitting.current
        assert again.board != first.board
        await player.press(KEY_OF[again.advice.best])
        assert "Correct" in player.text
        await player.press("enter")
        assert "0 of 1 right at the" in player.text
        assert "No drill is due" in player.text
