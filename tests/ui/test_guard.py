from itertools import islice

import pytest

from benchmarks.players import allowed_moves
from tests.helpers import LEFT, ONE_SAFE_MOVE, RIGHT, UP, position, seeded
from tile_tui.session import worker
from tile_tui.storage.settings import load_settings

CORNERED = ". . . .|2 . . .|4 8 16 2|32 64 256 512"


async def test_a_stop_says_why_drops_the_keys_behind_it_and_yields_to_a_second_press(playing):
    async with playing(position(CORNERED), guard="blunders") as player:
        await player.press("up", "up", "right", "u", "b")
        await player.sees("Stopped")
        await player.press("up", "right")
        assert "Up pulls your 512 out of its corner." in player.words
        marks = player.board.marks
        assert (marks.played, marks.cells, marks.best) == (UP, (15,), None)
        assert (player.screen, player.game.state.turns) == ("GameScreen", 0)
        await player.press_later("up")
        assert (player.game.state.last_move.direction, player.game.hints) == (UP, 1)
        assert "Stopped" not in player.text


async def test_the_hint_key_answers_a_stop(playing):
    async with playing(position(CORNERED), guard="blunders") as player:
        await player.press("up")
        await player.sees("Stopped")
        await player.press("i")
        await player.sees("Rating")
        assert (player.board.marks.best, player.board.marks.played) == (RIGHT, UP)
        assert "After up, your largest tile is not." in player.words


async def test_keys_that_come_before_the_verdict_wait_for_it_in_order(playing):
    steps = list(islice(allowed_moves(1), 30))
    keys = [key for key, _ in steps]
    async with playing(seeded(), guard="habits") as player:
        await player.press(*keys[:20], "u", *keys[19:], "b")
        await player.until(lambda: player.screen == "RecordsScreen")
        assert (player.game.state, player.game.undos) == (steps[-1][1].state, 1)


async def test_ctrl_c_does_not_wait_for_a_verdict_and_no_move_is_played_unchecked(playing):
    async with playing(seeded(), guard="habits") as player:
        await player.press("left", "down", "ctrl+c")
        assert (player.app._exit, player.game.state.turns) == (True, 0)


async def test_if_the_coach_dies_the_guard_says_so_once_and_checks_the_risk(playing, monkeypatch):
    spawn = worker._spawn

    def spawn_and_kill(handle):
        process = spawn(handle)
        process.kill()
        return process

    monkeypatch.setattr(worker, "_spawn", spawn_and_kill)
    async with playing(position(ONE_SAFE_MOVE), guard="habits") as player:
        await player.press("right")
        await player.sees("Stopped")
        await player.press_later("left")
        assert player.game.state.last_move.direction is LEFT
        (notice,) = player.notices
        assert notice.endswith("The guard now stops only a move that could end the game.")


@pytest.mark.parametrize(("mode", "guard"), [("classic", "off"), ("doom", "habits")])
async def test_no_worker_starts_unless_the_guard_needs_ratings(playing, mode, guard):
    async with playing(seeded(mode=mode), guard=guard) as player:
        await player.press("left", "down")
        assert (player.game.state.turns, player.app.hints._process) == (2, None)


async def test_a_key_goes_through_the_settings_and_habits_marks_the_chain(playing, home):
    async with playing(position(CORNERED)) as player:
        await player.press("g")
        assert ("for a first win" in player.text, player.board.marks.path) == (True, ())
        await player.press("g")
        assert ("for learning" in player.text, player.board.marks.path) == (True, (15, 14, 13, 12))
        assert load_settings(home / "settings.toml")[0].guard == "habits"
        await player.press("up")
        await player.sees("Stopped")
        await player.press_later("up")
        assert "512 is not in a corner" in player.text


async def test_a_lost_game_offers_the_guard_and_a_guarded_one_its_lesson(playing):
    lost = position("8 8 32 4|64 128 256 32|512 8 16 64|8 32 64 128")
    async with playing(lost) as player:
        await player.press("left")
        assert "Try the guard" in player.text
    async with playing(lost.stopped("bury").stopped("bury").stopped("chain")) as player:
        await player.press("left")
        assert "Bury nothing 2 Build the chain 1" in player.words
        await player.press("t")
        assert "Lesson 3 of 6" in player.text


@pytest.mark.parametrize(
    "keys", ["tg", ["t", "6", *"n" * 15, "enter"]], ids=["menu", "last lesson"]
)
async def test_training_leads_to_a_guarded_game(playing, keys):
    async with playing(seeded(mode="doom")) as player:
        await player.press(*keys)
        assert (player.screen, player.game.mode.id) == ("GameScreen", "classic")
        assert "Guard habits" in player.text
