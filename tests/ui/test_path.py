"""The screens on the way to winning alone."""

import re
from dataclasses import replace

import pytest

from tests.helpers import (
    CORNERED,
    DOWN,
    NEARLY_LOST,
    ONE_MOVE_FROM_WINNING,
    ONE_SAFE_MOVE,
    UP,
    finish,
    play,
    played,
    position,
    seeded,
    settled,
)
from tile_tui.cli import main
from tile_tui.coach import best_move
from tile_tui.coach.lessons import Habit
from tile_tui.game.game import Kind
from tile_tui.storage.games import today


def nearly_won():
    return position(ONE_MOVE_FROM_WINNING, ranks=True)


async def wins(player):
    await player.until(lambda: player.app.screen.activity.outcome.standing.family)
    await player.press("left")
    await player.until(lambda: "★" in player.text and "play on" in player.text)
    await player.until(lambda: not player.app.tasks and "…" not in player.text)


async def test_a_new_player_is_told_of_the_coach_until_the_first_move(playing):
    async with playing() as player:
        assert "g brings a coach" in player.text
        await player.press(player.game.board.legal_moves[0].value)
        assert "coach" not in player.text


async def test_the_chooser_shows_the_step_and_the_wins_and_takes_a_digit(playing, new_window):
    finish(new_window(), "habits", wins=True).close()
    async with playing(seeded()) as player:
        await player.press("g")
        assert re.search(r"● +1 +habits +Stops every slip\. +★ 1", player.text)
        await player.press("enter")
        assert (player.screen, player.session.step) == ("GameScreen", "blunders")
        await player.press("g", "4")
        assert "Guard: minimal" in player.text


@pytest.mark.parametrize("size", [(80, 24), (70, 14)], ids=["card", "no room for it"])
async def test_r_after_a_win_starts_a_game_one_step_lighter(playing, new_window, size):
    async with playing(nearly_won().stopped(DOWN), guard="habits", size=size) as player:
        await wins(player)
        assert all(words in player.text for words in ("You win", "new game on step 2, blunders"))
        assert player.session.step == "habits"
        await player.press("r")
        assert (player.game.state.turns, "You win" in player.text) == (0, False)
        assert player.session.step == new_window().step == "blunders"


@pytest.mark.parametrize("key", ["escape", "enter", "u", "i"])
async def test_playing_on_after_a_win_clears_its_card_and_keeps_the_step(playing, key):
    async with playing(nearly_won().stopped(DOWN), guard="minimal") as player:
        await wins(player)
        assert re.search(r"Moves +1 .*Stops +1 ", player.text, re.DOTALL)
        await player.press(key)
        await player.until(lambda: "You win" not in player.text)
        await player.press("enter")
        assert (player.game.won, player.session.step) == (True, "minimal")


async def test_the_winning_join_is_lit_first_and_no_burst_gets_past_it(playing, monkeypatch):
    monkeypatch.setattr("tile_tui.ui.play.outcome.JOIN_SECONDS", 600)
    game = position(". . . 2|. . 4 2|8 16 32 4|1024 1024 64 8", ranks=True)
    async with playing(game, animation=True) as player:
        await player.press("left", *"sdwa", "enter", "escape", "r")
        await player.drag((40, 10), (60, 10))
        await player.sees("+2,048")
        assert (player.game.state.turns, player.board.marks.cells) == (1, (12,))
        assert (player.board.has_class("won"), "play on" in player.text) == (False, False)
        assert (player.screen, player.app.screen.activity.phase.name) == ("GameScreen", "WINNING")


async def test_no_move_is_played_behind_the_card_of_a_win(playing):
    async with playing(nearly_won()) as player:
        await wins(player)
        await player.press(*"sdwa")
        await player.drag((40, 10), (60, 10))
        assert (player.game.state.turns, "play on" in player.text) == (1, True)
        await player.press("v")
        assert player.screen == "ReviewScreen"
        await player.press("escape", "enter", "s")
        assert (player.game.state.turns, player.game.win.is_alone) == (2, True)


async def test_autoplay_wins_without_a_card(playing):
    async with playing(nearly_won()) as player:
        await player.press("p")
        await player.until(lambda: player.game.state.turns > 1)
        assert not player.board.has_class("won")


async def test_after_a_daily_win_the_next_game_is_the_players_own(playing, new_window):
    own = settled(play(new_window(seeded()), 5)).game
    async with playing(replace(nearly_won(), kind=Kind.DAILY, day=today())) as player:
        await wins(player)
        await player.press("r")
        assert player.game == own


async def test_enter_on_a_finished_game_leads_back_to_the_running_one(playing, new_window):
    play(new_window(seeded()), 999).close()
    async with playing(played(seeded(2), 5)) as player:
        running = player.game
        await player.press("b", "enter")
        await player.sees("Enter back to your game")
        await player.press("enter")
        assert (player.game, player.notices) == (running, [])


@pytest.mark.parametrize("keys", ["ry", "u"])
async def test_a_finished_game_that_replaces_the_running_one_says_so(playing, new_window, keys):
    play(new_window(seeded()), 999).close()
    async with playing(played(seeded(2), 5)) as player:
        await player.press("b", "enter", *keys)
        assert player.notices == ["Your running Classic 4x4 game is now among the past games."]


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
    async with playing(position(NEARLY_LOST, ranks=True).hinted()) as player:
        await player.press("left")
        await player.sees(words)
        await player.press("enter")
        assert (player.game.state.turns, player.session.step) == (0, step)


async def test_every_screen_names_the_same_lesson(playing):
    async with playing(position(ONE_SAFE_MOVE, ranks=True).hinted()) as player:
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
        await player.sees("Counting your slips")
        assert ("★ 1" in player.text, "last 3 games" in player.text) == (True, False)
        release()
        await player.sees("Slips in 100 moves, last 3 games")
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


async def test_a_win_with_many_slips_says_how_near_it_came_and_keeps_the_step(playing):
    game = position(". 4 8 16|64 32 2 4|2 4 8 16|1024 1024 4 2", ranks=True).stopped(UP)
    async with playing(game, guard="habits") as player:
        await wins(player)
        assert re.search(r"Slips in 100 moves +100.0", player.text)
        assert "The next step needs 8 or fewer." in player.text
        await player.press("r")
        assert (player.game.state.turns, player.session.step) == (0, "habits")


async def test_someone_who_only_plays_is_offered_a_second_chance_and_no_word_of_the_coach(playing):
    lost = played(seeded(2), 999)
    async with playing(lost) as player:
        await player.until(lambda: not player.app.tasks)
        assert "z second chance" in player.text
        assert not re.search("Slips|Practise|step|Try", player.text)
        await player.press("z")
        back = lost.state.turns - player.game.state.turns
        await player.sees(f"Back {back} moves, to the last board with room. The guard is on.")
        await player.sees("Guard: habits")
        await player.press(best_move(player.game.board, level="person").value)
        assert f"until you are past move {lost.state.turns}" in player.text
        await player.press("b", "tab")
        assert ("Mean score" in player.text, "lips" in player.text) == (True, False)


async def test_the_first_stop_for_a_habit_teaches_it_and_draws_the_chain(playing):
    async with playing(position(CORNERED), guard="light") as player:
        await player.press("up")
        await player.sees("Stopped")
        assert Habit.CHAIN.introduction in player.words
        assert player.board.marks.path == (15, 14, 13, 12)
        await player.press("r", "y")
        await player.press_later("up")
        await player.sees("Stopped")
        assert "Your chain runs" not in player.words


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (seeded(size=(3, 3)), "Stops a loss of 30% or more."),
        (seeded(mode="survivor"), "stops only a needless risk"),
    ],
)
async def test_the_chooser_says_what_the_guard_does_on_other_boards(playing, game, words):
    async with playing(game) as player:
        await player.press("g")
        assert (words in player.text, "slip" in player.text) == (True, False)


@pytest.mark.parametrize("size", [(70, 22), (60, 20), (40, 14)])
async def test_a_small_window_also_says_how_near_a_win_came(playing, size):
    game = position(". 4 8 16|64 32 2 4|2 4 8 16|1024 1024 4 2", ranks=True).stopped(UP)
    async with playing(game, guard="habits", size=size) as player:
        await player.press("left")
        await player.sees("100.0")
        assert re.search(r"next step needs 8|Next step: 8", player.words)


@pytest.mark.parametrize("size", [(60, 20), (50, 16)])
async def test_a_small_window_names_a_first_win_alone(playing, size):
    async with playing(nearly_won(), size=size) as player:
        await player.press("left")
        await player.sees("First win alone")
