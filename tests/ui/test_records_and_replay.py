import asyncio
import re
import threading
import time
from dataclasses import replace

import pytest
from textual.events import Paste

from tests.helpers import play, played, seeded
from tile_tui.game.formats import read_game
from tile_tui.game.formats.native import write_game
from tile_tui.game.game import Kind
from tile_tui.game.record import Timeline, pack_time

GAME = played(seeded(3), 100)
TIMELINE = Timeline(GAME.record)


@pytest.fixture
def two_games(new_window):
    """A restarted game, and the one after it."""
    session = play(new_window(seeded(3)), 100)
    session.start(seeded(4))
    play(session, 10).close()


def shown(player):
    return player.app.screen.query_one("BoardView").state


@pytest.mark.usefixtures("two_games")
async def test_the_tabs(playing):
    async with playing() as player:
        await player.press("b")
        assert f"{GAME.state.score:,}" in player.text
        assert re.search(r"1 Classic 4x4 seed 3 .*\n.* 2 Classic 4x4 seed 4", player.text)
        await player.press("space")
        assert re.search(r"2 Classic 4x4 seed 4 .*\n.* 1 Classic 4x4 seed 3", player.text)
        await player.press("tab")
        assert all(words in player.text for words in ("Best tiles, 1 game", "Mean score"))
        await player.press("c")
        assert "No games yet" in player.text
        await player.press("tab")
        assert "No time yet" in player.text


@pytest.mark.usefixtures("two_games")
async def test_a_past_game_is_replayed_and_resumed(playing):
    async with playing() as player:
        await player.press("b", "space", "down", "r", "end")
        assert shown(player) == GAME.state
        await player.press("escape", "enter")
        assert (player.screen, player.game.state) == ("GameScreen", GAME.state)


@pytest.mark.usefixtures("two_games")
async def test_deleting_asks_first(playing):
    async with playing() as player:
        await player.press("b", "x", "n")
        assert len(player.session.store.records.past_games()) == 2
        await player.press("x", "y")
        assert [game.id for game in player.session.store.records.past_games()] == [2]
        assert player.session.best == player.game.peak_score


@pytest.mark.usefixtures("two_games")
async def test_exporting_asks_before_it_overwrites(playing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "[b]q.txt"
    path.write_text("precious")
    async with playing() as player:
        await player.press("b", "e", "ctrl+u", *"[b]qx", "backspace", *".txt", "enter")
        await player.sees("Overwrite")
        await player.press("n")
        assert path.read_text() == "precious"
        await player.press("enter", "y")
        assert read_game(path.read_bytes()).record.packed == GAME.record.packed
        assert player.screen == "RecordsScreen"


async def test_the_lists_can_be_empty(playing):
    async with playing() as player:
        await player.press("b", *["down", "enter", "r", "x", "e", "v", "tab"] * 3)
        assert "No game yet" in player.text


async def test_seeking(playing):
    async with playing(replay=(TIMELINE, "[/b].txt")) as player:
        assert "[/b].txt" in player.text
        for keys, turn in [
            (["left", "right", "right"], 2),
            (["end", "right", "left"], 99),
            (["up"], max(TIMELINE.milestones.values())),
            (["home", "]"], min(TIMELINE.milestones.values())),
        ]:
            await player.press(*keys)
            assert shown(player) == TIMELINE.state_at(turn)
        await player.click("   32  ")
        assert shown(player).turns == TIMELINE.milestones[32]
        bar = player.app.screen.query_one("Scrubber").region
        await player.click_at(bar.x + 13, bar.y)
        assert shown(player).turns == pytest.approx(50, abs=4)


async def test_playing_pausing_and_speed(playing):
    async with playing(replay=(TIMELINE, "game")) as player:
        await player.press("space", "minus")
        await player.until(lambda: shown(player).turns > 0)
        await player.press("space")
        assert all(words in player.text for words in ("Space play", "2/s"))
        await player.press("space", *["plus"] * 9)
        await player.until(lambda: shown(player) == GAME.state)
        await player.sees("Space play")


async def test_play_from_here_starts_practice_and_esc_leads_back(playing):
    async with playing(seeded(8), replay=(TIMELINE, "game")) as player:
        own = player.game
        await player.press("pagedown", "enter")
        assert (player.game.kind, player.game.state) == (Kind.PRACTICE, TIMELINE.state_at(50))
        await player.press("left", "right", "p", "escape", "escape")
        assert (player.screen, player.game) == ("ViewerScreen", own)
        assert shown(player).turns == 50
        await player.press("escape")
        assert player.app._exit


async def test_play_from_here_needs_a_move(playing):
    async with playing(replay=(Timeline(played(seeded(size=(2, 2)), 99).record), "game")) as player:
        await player.press("end", "enter")
        assert (player.screen, "No move is left" in player.text) == ("ViewerScreen", True)


async def test_each_of_a_pair_of_keys_can_be_clicked(playing):
    async with playing(replay=(TIMELINE, "game")) as player:
        for words in ("→ move", "→ move", "←→ move", "- +"):
            await player.click(words)
        assert (shown(player).turns, "2/s" in player.text) == (1, True)


async def test_the_viewer_in_small_windows(playing):
    async with playing(replay=(Timeline(played(seeded(size=(8, 8)), 9).record), "game")) as player:
        assert "Tiles" in player.text
        await player.pilot.resize_terminal(50, 16)
        await player.sees("0/9  Score 0")
        await player.pilot.resize_terminal(30, 9)
        await player.sees("needs 49x10")


async def test_a_click_in_a_scrolled_table_picks_the_row_under_it(playing, new_window):
    session = new_window()
    for seed in range(25):
        session.start(seeded(seed))
        play(session, 1)
    session.close()
    async with playing() as player:
        await player.press("b", "space", "end")
        await player.click(" 7 Classic")
        await player.press("x")
        assert "Delete game 7?" in player.text


async def test_a_game_file_opens_from_the_list_and_is_kept(playing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my game").write_text(write_game(GAME.record, GAME.state.score))
    async with playing(seeded()) as player:
        await player.press("b", "space", "o", *"my", "enter")
        assert "No such file" in player.text
        player.app.post_message(Paste(" game"))
        await player.press("enter", "end")
        assert shown(player) == GAME.state
        await player.press("escape")
        await player.sees("imported")


async def test_a_replay_shows_times_and_plays_at_the_recorded_pace(playing):
    times = pack_time(None) + pack_time(2) * 98 + pack_time(50_000)
    async with playing(replay=(Timeline(GAME.record._replace(times=times)), "game")) as player:
        await player.press("right", "r")
        await player.until(lambda: shown(player).turns == 99)
        await asyncio.sleep(0.1)
        assert (shown(player).turns, "Space pause" in player.text) == (99, True)
        await player.press("end")
        assert "0:50.1" in player.text


async def test_long_work_shows_progress_and_esc_ends_it(playing):
    ended, results = threading.Event(), []

    def endless(progress):
        try:
            while True:
                progress(0.5)
                time.sleep(0.001)
        finally:
            ended.set()

    async with playing(seeded()) as player:
        player.app.call_later(player.app.open.work, "Opening", 10**6, endless, results.append)
        await player.sees("Opening  50%")
        await player.press("left", "escape")
        await player.until(ended.is_set)
        assert (player.screen, player.game.state.turns, results) == ("GameScreen", 0, [])
        player.app.call_later(player.app.open.work, "Opening", 10**6, lambda _: 7, results.append)
        await player.until(lambda: results == [7] and player.screen == "GameScreen")


async def test_looking_at_a_running_game_through_a_practice_copy_is_help(playing):
    async with playing(seeded()) as player:
        await player.press(*"asas", "b", "space", "r", "end", "escape", "escape")
        assert player.game.help.hints == 0
        await player.press("b", "space", "r", "end", "enter", "i", *["escape"] * 3)
        assert (player.game.kind, player.game.help.hints) == (Kind.REGULAR, 1)


async def test_the_open_dialog_completes_a_name(playing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my best game.txt").touch()
    async with playing(seeded()) as player:
        await player.press("b", "o", "m", "y")
        await player.sees("my best game.txt")
        await player.press("tab", "enter")
        assert "the file is empty" in player.text


async def test_the_records_name_a_tile_as_the_game_does(playing):
    game = replace(seeded(mode="1024"), best_tile=512)
    async with playing(game) as player:
        play(player.session, 999)
        await player.sees("Best tile             9")
        await player.press("b")
        assert ("512" in player.text, bool(re.search(r" 9 +[0-9]+ ", player.text))) == (False, True)
        await player.press("tab")
        assert ("Made 9 " in player.text, "512" in player.text) == (True, False)
