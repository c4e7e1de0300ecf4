import os
import sqlite3
import threading
import time

import pytest

from tests.helpers import connect, played, position, seeded, settled
from tile_tui.session.task import Status, Task, cancel


async def test_a_task_tells_of_its_progress_and_then_of_its_answer(playing):
    seen, heard = threading.Event(), []

    def request(progress):
        progress(0.5)
        seen.wait(20)
        progress(1)
        return "answer"

    def changed():
        heard.append((task.status, task.progress, task.answer))
        seen.set()

    task = Task(request, on_answer=heard.append)
    async with playing() as player:
        player.app.start(task, changed)
        await player.until(lambda: not task.is_running)
    assert heard == [(Status.RUNNING, 0.5, None), "answer", (Status.DONE, 0.5, "answer")]


async def test_a_cancelled_task_is_not_heard_of_again_whether_or_not_it_notices(playing):
    cancelled, heard = threading.Event(), []

    def endless(progress):
        while True:
            progress(0)
            time.sleep(0.01)

    tasks = [Task(one, on_answer=heard.append) for one in (endless, lambda _: cancelled.wait(20))]
    async with playing() as player:
        for task in tasks:
            player.app.start(task, lambda: heard.append("changed"))
            cancel(task)
        cancelled.set()
        await player.until(lambda: not player.app.tasks)
        await player.settle()
        assert (heard, [task.answer for task in tasks], player.notices) == ([], [None, None], [])


async def test_a_failure_is_told_and_the_game_goes_on(playing):
    heard = []
    task = Task(lambda progress: 1 / 0, on_answer=heard.append)
    async with playing(seeded()) as player:
        player.app.start(task, lambda: heard.append(task.has_failed))
        await player.until(lambda: heard and player.notices)
        await player.press(player.game.board.legal_moves[0].value)
        assert (heard, player.game.state.turns) == ([True], 1)
        assert "division by zero" in player.notices[0]


async def test_a_failure_after_an_upgrade_names_that_cause(playing, monkeypatch):
    monkeypatch.setattr("tile_tui.storage.installation.has_changed", lambda: True)
    async with playing() as player:
        player.app.start(Task(lambda progress: 1 / 0))
        await player.until(lambda: player.notices)
        assert "upgraded or removed" in player.notices[0]


async def test_quitting_does_not_wait_for_a_task_that_never_reports(playing):
    released, threads = threading.Event(), []

    def stuck(progress):
        threads.append(threading.current_thread())
        released.wait(20)

    task = Task(stuck)
    async with playing() as player:
        player.app.start(task)
        await player.until(lambda: threads)
    assert (threads[0].is_alive(), threads[0].daemon, task.status) == (True, True, Status.CANCELLED)
    released.set()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such pipes")
async def test_an_export_to_a_pipe_that_nobody_reads_can_be_cancelled(playing, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    async with playing(played(seeded(), 3)) as player:
        await player.press("b", "space", "e")
        player.app.screen.query_one("Input").value = str(pipe)
        await player.press("enter")
        await player.sees("Overwrite")
        await player.press("y")
        await player.sees("Exporting")
        await player.press("escape")
        assert player.screen == "ExportScreen"
        assert pipe.read_text().startswith("tile-tui game")


async def test_a_guarded_move_is_played_after_another_small_board_was_solved(playing):
    async with playing(position("64 . .|. . 32"), guard="habits") as player:
        await player.press("i")
        await player.sees("Hint")
        await player.press("e")
        player.app.screen.pasted("128 . .|. . 64")
        await player.until(lambda: not player.app.tasks)
        await player.press("escape", player.session.guard.rate().best.value)
        await player.until(lambda: player.game.state.turns == 1)


@pytest.mark.parametrize("key", "mtgb")
async def test_no_screen_waits_for_a_locked_database(playing, database, monkeypatch, key):
    waits, real_connect = [], sqlite3.connect

    def noting(target, *, timeout=0, **options):
        if threading.current_thread() is threading.main_thread():
            waits.append(timeout)
        return real_connect(target, timeout=timeout, **options)

    async with playing(played(seeded(), 3)) as player:
        await player.until(lambda: settled(player.session) and not player.app.tasks)
        with connect(database) as other:
            other.execute("BEGIN EXCLUSIVE")
            monkeypatch.setattr(sqlite3, "connect", noting)
            await player.press(key)
            assert (player.screen != "GameScreen", 0 < sum(waits) < 0.5) == (True, True)
