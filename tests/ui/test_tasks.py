import threading
import time

from tests.helpers import seeded
from tile_tui.session.task import Task, cancel


async def test_a_task_tells_of_its_progress_and_then_of_its_answer(playing):
    seen, heard = threading.Event(), []

    def request(progress):
        progress(0.5)
        seen.wait(20)
        progress(1)
        return "answer"

    def changed():
        heard.append((task.running, task.progress, task.answer))
        seen.set()

    task = Task(request, on_answer=heard.append)
    async with playing() as player:
        player.app.start(task, changed)
        await player.until(lambda: not task.running)
    assert heard == [(True, 0.5, None), "answer", (False, 0.5, "answer")]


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
        await player.until(lambda: not player.app.workers)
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
