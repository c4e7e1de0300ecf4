"""The screens on the way to winning alone."""

import re

import pytest

from tests.helpers import (
    CORNERED,
    DOWN,
    NEARLY_LOST,
    ONE_MOVE_FROM_WINNING,
    ONE_SAFE_MOVE,
    finish,
    play,
    position,
    seeded,
)
from tile_tui.cli import main


def nearly_won():
    return position(ONE_MOVE_FROM_WINNING, ranks=True)


async def wins(player):
    await player.until(lambda: player.app.screen.standing.family)
    await player.press("left")
    await player.until(lambda: player.game.won and "…" not in player.text)


@pytest.fixture
def unhurried(monkeypatch):
    """The player has read the news before the next move."""
    monkeypatch.setattr("tile_tui.session.news._LEAST_SECONDS", 0)


async def test_a_new_player_is_told_of_the_coach_until_the_first_move(playing):
    async with playing() as player:
        assert "g brings a coach" in player.text
        await player.press(player.game.board.legal_moves[0].value)
        assert "coach" not in player.text


async def test_the_chooser_shows_the_step_and_the_wins_and_takes_a_digit(playing, new_window):
    finish(new_window(), "habits", wins=True).close()
    async with playing(seeded()) as player:
        await player.press("g")
        assert re.search(r"● +1 +habits +Stops blunders and broken habits\. +★ 1", player.text)
        await player.press("enter")
        assert (player.screen, player.session.step) == ("GameScreen", "blunders")
        await player.press("g", "4")
        assert "Guard: minimal" in player.text


@pytest.mark.parametrize("size", [(80, 24), (50, 14)], ids=["card", "no room for it"])
async def test_enter_after_a_win_starts_a_game_one_step_lighter(playing, new_window, size):
    async with playing(nearly_won().stopped(DOWN), guard="habits", size=size) as player:
        await wins(player)
        assert all(words in player.text for words in ("You win", "new game on step 2, blunders"))
        assert player.session.step == "habits"
        await player.press("enter")
        assert (player.game.state.turns, "You win" in player.text) == (0, False)
        assert player.session.step == new_window().step == "blunders"


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("key", ["escape", "left", "u", "i"])
async def test_playing_on_after_a_win_clears_its_card_and_keeps_the_step(playing, key):
    async with playing(nearly_won(), guard="minimal") as player:
        await wins(player)
        assert re.search(r"Moves +1 .*Stops +0 .*Best moves +100%", player.text, re.DOTALL)
        await player.press(key)
        await player.until(lambda: "You win" not in player.text)
        await player.press("enter")
        assert (player.game.won, player.session.step) == (True, "minimal")


@pytest.mark.usefixtures("unhurried")
async def test_a_stop_right_after_a_win_is_not_hidden_behind_its_card(playing):
    game = position("1024 1024 64 32|4 8 16 2|2 . . .|. . . .", ranks=True)
    async with playing(game, guard="habits") as player:
        await wins(player)
        await player.press("down")
        await player.sees("Stopped")
        assert "You win" not in player.text


async def test_only_the_first_win_with_no_help_is_the_first_win_alone(playing):
    for game, words in [
        (nearly_won().hinted(), "without the guard"),
        (position(ONE_MOVE_FROM_WINNING), "You win"),
        (nearly_won(), "Your first win alone"),
        (nearly_won(), "You made 2048 alone"),
    ]:
        async with playing(game) as player:
            await wins(player)
            assert (words in player.text, "first win" in player.text) == (True, "first" in words)


@pytest.mark.parametrize(("step", "words"), [("off", "Try the guard"), ("light", "Try step 2")])
async def test_the_end_card_offers_a_step_and_takes_none(playing, new_window, step, words):
    finish(finish(new_window(), step, wins=False), step, wins=False).close()
    async with playing(position(NEARLY_LOST, ranks=True)) as player:
        await player.press("left")
        await player.sees(words)
        await player.press("enter")
        assert (player.game.state.turns, player.session.step) == (0, step)


async def test_every_screen_names_the_same_lesson(playing):
    async with playing(position(ONE_SAFE_MOVE, ranks=True)) as player:
        await player.press("right")
        await player.sees("Practise:")
        assert "Practise: Stay alive" in player.words
        await player.press("t")
        assert "Stay alive" in player.text
        await player.press("escape", "b", "tab")
        await player.sees("Last review: stay alive")
        await player.press("escape", "enter")
    async with playing() as player:
        await player.sees("Last review: stay alive")
        await player.press("b", "down", "up", "v")
        await player.sees("Practise: stay alive")


async def test_the_launch_line_gives_the_next_step_until_the_first_move(playing, new_window):
    finish(new_window(), "habits", wins=True).close()
    async with playing(position(CORNERED, ranks=True)) as player:
        await player.sees("Try step 2, blunders.")
        await player.press("right")
        await player.until(lambda: "Try step" not in player.text)


async def test_the_progress_page_fills_in_behind_a_bar_and_stats_prints_the_same(
    playing, new_window, hold, capsys, monkeypatch
):
    session = finish(new_window(), "light", wins=True)
    session.change_setting("guard", "off")
    for seed in range(5):
        session.start(seeded(seed))
        play(session, 50).restart()
    session.close()
    release = hold("advise_all")
    async with playing() as player:
        await player.press("b", "tab")
        await player.sees("Counting your best moves")
        assert ("★ 1" in player.text, "Best moves," in player.text) == (True, False)
        release()
        await player.sees("A trend needs 5 more games.")
        await player.until(lambda: "Counting" not in player.text)
        page = " ".join(player.text.split())
    monkeypatch.setattr("signal.signal", lambda *_: None)
    capsys.readouterr()
    assert main(["stats"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()[1:]]
    assert len(lines) > 20
    assert [line for line in lines if line not in page and "oldest first" not in line] == []


@pytest.mark.parametrize("theme", ["mono", "terminal"])
async def test_a_board_that_cannot_fade_is_hidden_behind_the_card_of_a_win(playing, theme):
    async with playing(nearly_won(), theme=theme) as player:
        await wins(player)
        assert not player.board.visible
        await player.press("escape")
        await player.until(lambda: player.board.visible)
