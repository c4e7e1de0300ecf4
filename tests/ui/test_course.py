import re

import pytest

from tests.helpers import KEY_OF, play, seeded
from tile_tui.coach import keeping_habits
from tile_tui.coach.judging import is_stopped
from tile_tui.game.game import Kind
from tile_tui.game.record import Timeline


async def stopped_move(player):
    guard = player.session.guard
    await player.until(lambda: guard.question)
    moves = guard.question.board.legal_moves
    return next(way for way in moves if is_stopped(guard.question, guard.rate(), way))


@pytest.mark.parametrize("size", [(80, 24), (44, 20)])
async def test_a_stop_in_a_guided_game_has_a_preview_and_is_played_out(playing, monkeypatch, size):
    monkeypatch.setattr("tile_tui.training.course.fresh_seed", lambda: 1)
    async with playing(seeded(), size=size) as player:
        await player.press("t", "1", *"n" * 12)
        wrong, game = await stopped_move(player), player.app.screen.run.part
        await player.press(KEY_OF[wrong])
        await player.sees("Preview")
        assert game.start.slide(wrong).board in player.boards
        await player.press_later("f")
        await player.sees(f"After {wrong.value}:")
        await player.press_later(KEY_OF[wrong])
        assert (player.app.screen.playback, game.state.turns) == (None, 0)


async def test_a_lesson_is_read_passed_played_and_remembered(playing, monkeypatch):
    monkeypatch.setattr("tile_tui.training.course.fresh_seed", lambda: 1)
    async with playing(seeded()) as player:
        await player.press("t", "1", "enter")
        assert ("The chain" in player.text, len(player.board.marks.path)) == (True, 6)
        await player.press("enter", "enter")
        for _ in range(8):
            await player.press(KEY_OF[keeping_habits(player.board.state.board)[0]], "enter")
        assert "Lesson passed" in player.text
        await player.press("enter")
        board = player.board.state.board
        wrong = await stopped_move(player)
        await player.press(KEY_OF[wrong])
        await player.sees("Stopped")
        await player.press_later(KEY_OF[wrong])
        await player.press("escape", "1")
        assert "1 of 25" in player.text
        await player.press("r")
        assert player.board.state.board == board
        await player.press("n", "enter")
        assert ("Lesson 2 of 7" in player.text, player.game.state.turns) == (True, 0)
    async with playing() as player:
        await player.press("t")
        assert "1 of 7 passed" in player.text
        await player.press("enter")
        assert "Lesson 2 of 7" in player.text


async def test_a_wrong_answer_shows_its_board_and_then_the_board_after_the_better_move(playing):
    async with playing(seeded()) as player:
        await player.press("t", "4", "enter", "enter")
        drill = player.app.screen.quiz.drill
        for key, way in ((KEY_OF[drill.played], drill.played), ("enter", drill.right[0])):
            await player.press(key)
            assert player.board.state.board == drill.board.slide(way).board
            assert "Points" not in player.text


async def test_in_a_large_window_a_page_shows_where_the_moves_that_it_names_lead(playing):
    async with playing(seeded(), size=(140, 40)) as player:
        titles = []
        for keys in (("t", "1"), ("enter",), ("enter",)):
            await player.press(*keys)
            titles.append(re.findall(r"─ After (\w+)", player.text))
        assert titles == [["down"], [], ["left", "up"]]


async def test_the_habits_can_be_watched_and_leave_the_players_game_alone(playing):
    async with playing(seeded()) as player:
        own = player.game
        await player.press("t", "p")
        await player.press(*["plus"] * 3)
        await player.until(lambda: player.game.state.turns > 10)
        assert (player.game.kind, "The habits" in player.text) == (Kind.AUTOPLAY, True)
        assert all(way in keeping_habits(b) for b, way in Timeline(player.game.record).choices())
        await player.press("escape")
        assert (player.screen, player.game) == ("TrainingScreen", own)


async def test_autoplay_switches_between_best_play_and_the_habits(playing):
    async with playing(seeded()) as player:
        await player.press("p")
        assert "Best play." in player.text
        await player.press("tab")
        assert "By the habits." in player.text


async def test_progress_with_no_game_says_so_once(playing):
    async with playing(seeded()) as player:
        await player.press("b", "tab")
        assert player.text.count("No games yet.") == 1
        assert "They apply to 4x4" not in player.text


async def test_statistics_count_the_habits_in_the_background(playing, new_window):
    play(new_window(seeded().hinted()), 999).close()
    async with playing() as player:
        await player.press("b", "tab")
        await player.sees("Build the chain")


async def test_a_lesson_goes_back_a_page_and_resumes_on_the_page_that_was_left(playing):
    async with playing(seeded()) as player:
        await player.press("t", "1", "enter", "enter", "b")
        assert player.app.screen.run.part.title == "The chain"
    async with playing() as player:
        await player.press("t", "1")
        assert player.app.screen.run.part.title == "The chain"


async def test_a_quiz_skips_one_position_and_starts_again_only_after_a_question(playing):
    async with playing(seeded()) as player:
        await player.press("t", "2", "enter", "enter", "n", "n", "r", "n")
        assert "3 of 8" in player.text
    async with playing() as player:
        await player.press("t", "2")
        assert "3 of 8" in player.text
        await player.press("r", "y")
    async with playing() as player:
        await player.press("t", "2", "enter", "enter")
        assert "1 of 8" in player.text
