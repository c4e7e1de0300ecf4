import os
import subprocess
import sys
from queue import SimpleQueue

from tests.helpers import LEFT, played, seeded
from tile_tui.coach.answers import Level
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC
from tile_tui.session.worker import Event, Worker
from tile_tui.training.requests import AskMove, AskReview


def test_a_job_reports_progress_gives_way_to_the_next_and_a_failure_is_told():
    replies = SimpleQueue()
    worker, heard = Worker(replies.put), []

    def wait_for(job, event):
        while (reply := replies.get(timeout=60))[:2] != (job, event):
            heard.append(reply[:2])
        return reply.value

    game = played(seeded(size=(2, 4)), 9)
    long = worker.ask(AskReview(game.record, Level.BEST))
    while not (share := wait_for(long, Event.PROGRESS)):
        pass
    assert 0 < share < 1
    assert wait_for(worker.ask(AskMove(Board.parse(". 2|. 4"), CLASSIC)), Event.ANSWER) is LEFT
    assert (long, Event.DONE) not in heard
    broken = AskReview(game.record._replace(packed=bytes(9)), Level.BEST)
    assert "move " in wait_for(worker.ask(broken), Event.FAILED)
    worker.close()


def test_a_worker_that_never_answers_is_reported_and_replaced(monkeypatch):
    replies, request = SimpleQueue(), AskMove(Board.parse(". 2|. 4"), CLASSIC)
    worker, start = Worker(replies.put), subprocess.Popen

    def hanging(command, **options):
        return start([sys.executable, "-c", "import time; time.sleep(60)"], **options)

    with monkeypatch.context() as patch:
        patch.setattr("tile_tui.session.worker.PATIENCE_SECONDS", 1)
        patch.setattr(subprocess, "Popen", hanging)
        job = worker.ask(request)
        assert replies.get(timeout=30)[:3] == (
            job,
            Event.FAILED,
            "its process was silent for 1 seconds",
        )
    job = worker.ask(request)
    while (reply := replies.get(timeout=60)).event is Event.PROGRESS:
        pass
    assert reply[:3] == (job, Event.ANSWER, LEFT)
    worker.close()


class Failing:
    def answers(self, progress):
        raise ImportError("\nnumpy is broken\n\nHere is a page of advice.")


def test_an_error_is_one_line_and_its_traceback_is_in_the_debug_log(new_window, home):
    new_window(debug=True)
    replies = SimpleQueue()
    worker = Worker(replies.put)
    worker.ask(Failing())
    assert replies.get(timeout=60).value == "numpy is broken"
    worker.close()
    assert "Traceback" in (home / "debug.log").read_text(encoding="utf-8")


def test_the_worker_ignores_a_python_path_that_the_game_ignores(tmp_path):
    for name in ("tile_tui/__init__.py", "sitecustomize.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("open('ran', 'w')")
    code = """if True:
        import queue
        from tile_tui.engine import Board
        from tile_tui.engine.modes import CLASSIC
        from tile_tui.training.requests import AskHint
        from tile_tui.session.worker import Event, Worker
        replies = queue.SimpleQueue()
        Worker(replies.put).ask(AskHint(Board.parse("2 4|4 2"), CLASSIC, 512))
        print(replies.get(timeout=60).event)"""
    env = os.environ | {"PYTHONPATH": os.pathsep + str(tmp_path)}
    command = [sys.executable, "-E", "-P", "-c", code]
    printed = subprocess.check_output(command, cwd=tmp_path, env=env, text=True)
    assert (printed.strip(), (tmp_path / "ran").exists()) == ("Event.ANSWER", False)
