import os
import subprocess
import sys
import threading
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from multiprocessing import Pipe
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from tests.helpers import LEFT, RIGHT, played, seeded
from tile_tui.coach.answers import Level
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC
from tile_tui.session import worker
from tile_tui.session.task import Task
from tile_tui.session.worker import Worker
from tile_tui.training.requests import find_move
from tile_tui.training.review import review_game


class Caller:
    """Stands in for the app's event loop."""

    def __init__(self):
        self.calls, self.warnings = SimpleQueue(), []
        self.worker = Worker(lambda *call: self.calls.put(call), self.warnings.append)

    def start(self, task):
        self.worker.start(task, lambda: None)
        return task

    def wait_until(self, condition):
        while not condition():
            function, reply = self.calls.get(timeout=20)
            function(reply)

    def finish(self, task):
        self.start(task)
        self.wait_until(lambda: not task.running)
        return task


@pytest.fixture
def caller():
    yield (own := Caller())
    own.worker.close()


def move_on(text):
    return Task(partial(find_move, Board.parse(text), CLASSIC))


def test_a_task_reports_progress_and_gives_way_to_the_next(caller):
    long = caller.start(
        Task(partial(review_game, played(seeded(size=(2, 4)), 9), Level.BEST, None))
    )
    caller.wait_until(lambda: long.progress)
    assert (long.running, long.progress < 1) == (True, True)
    assert caller.finish(move_on(". 2|. 4")).answer is LEFT
    assert (long.running, long.answer.complete, caller.warnings) == (False, False, [])


def test_an_answer_that_was_already_on_its_way_is_dropped(caller):
    stale = caller.start(move_on(". 2|. 4"))
    function, reply = caller.calls.get(timeout=20)
    while reply.kind != "answer":
        function, reply = caller.calls.get(timeout=20)
    fresh = caller.start(move_on("2 .|4 ."))
    function(reply)
    assert (stale.answer, fresh.answer) == (None, None)
    caller.wait_until(lambda: not fresh.running)
    assert fresh.answer is RIGHT


def test_a_worker_that_never_answers_is_reported_and_replaced(caller, monkeypatch):
    start = subprocess.Popen

    def hanging(command, **options):
        return start([sys.executable, "-c", "import time; time.sleep(60)"], **options)

    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "Popen", hanging)
        assert "silent" in caller.finish(replace(move_on(". 2|. 4"), patience=1)).failure
    assert caller.finish(move_on(". 2|. 4")).answer is LEFT


def dying(progress):
    os._exit(1)


def test_a_worker_that_dies_is_reported_and_replaced(caller):
    assert caller.finish(Task(dying)).failure == "its process ended"
    assert caller.finish(move_on(". 2|. 4")).answer is LEFT


def failing(progress):
    raise ImportError("\nnumpy is broken\n\nHere is a page of advice.")


def test_an_error_is_one_line_and_its_traceback_is_in_the_debug_log(caller, new_window, home):
    new_window(debug=True)
    assert caller.finish(Task(failing)).failure == "numpy is broken"
    assert caller.warnings == ["The coach cannot answer: numpy is broken."]
    assert "Traceback" in (home / "debug.log").read_text(encoding="utf-8")


def test_the_worker_ignores_a_python_path_that_the_game_ignores(tmp_path):
    for name in ("tile_tui/__init__.py", "sitecustomize.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("open('ran', 'w')")
    code = """if True:
        import functools, queue
        from tile_tui.engine import Board
        from tile_tui.engine.modes import CLASSIC
        from tile_tui.training.requests import find_hint
        from tile_tui.session.task import Task
        from tile_tui.session.worker import Worker
        replies = queue.SimpleQueue()
        task = Task(functools.partial(find_hint, Board.parse("2 4|4 2"), CLASSIC, 512))
        Worker(lambda _, reply: replies.put(reply), print).start(task, print)
        print(replies.get(timeout=60).kind)"""
    env = os.environ | {"PYTHONPATH": os.pathsep + str(tmp_path)}
    command = [sys.executable, "-E", "-P", "-c", code]
    printed = subprocess.check_output(command, cwd=tmp_path, env=env, text=True)
    assert (printed.strip(), (tmp_path / "ran").exists()) == ("answer", False)


def replies_to(request, superseded=lambda: False):
    """What the worker's process would send, but in this process."""
    replies = []
    worker._run(7, request, replies.append, superseded)
    assert {reply.job for reply in replies} <= {7}
    return [(reply.kind, reply.value) for reply in replies]


def counting(progress):
    for number in (1, 2, 3, 4):
        progress(number / 4)
        yield number


def test_answers_are_all_sent_and_progress_only_ten_times_a_second(monkeypatch):
    clock = iter([0, 0.05, 0.11, 0.11, 0.2, 0.22, 0.22])
    with monkeypatch.context() as patch:
        patch.setattr(worker, "time", SimpleNamespace(perf_counter=lambda: next(clock)))
        replies = replies_to(counting)
    assert replies == [
        *(("answer", 1), ("progress", 0.5), ("answer", 2), ("answer", 3)),
        *(("progress", 1.0), ("answer", 4), ("done", None)),
    ]


def test_a_task_that_is_superseded_ends_in_silence():
    assert replies_to(counting, superseded=lambda: True) == []


@pytest.mark.parametrize(
    ("error", "failure"),
    [
        (MemoryError(), "there is not enough free memory"),
        (KeyError(), "KeyError"),
        (ValueError("\nfirst line\nsecond line"), "first line"),
        (ValueError("word " * 30), f"{'word ' * 23}[...]"),
    ],
)
def test_a_failure_is_one_short_line(error, failure):
    def request(progress):
        raise error

    assert replies_to(request) == [("failure", failure)]


@pytest.mark.skipif(sys.platform == "win32", reason="this pipe is a file descriptor")
def test_the_worker_runs_only_the_latest_of_the_tasks_that_wait(monkeypatch):
    niceness = []
    monkeypatch.setattr(os, "nice", niceness.append)
    ours, theirs = Pipe()
    with ours, theirs:
        for job, request in enumerate((failing, None, counting)):
            ours.send((job, request))
        threading.Thread(target=worker.serve, args=[os.dup(theirs.fileno())], daemon=True).start()
        assert ours.poll(20)
        assert (ours.recv().job, niceness) == (2, [5])


def test_a_process_that_cannot_start_is_a_failure(caller, monkeypatch):
    def refuse(handle):
        raise OSError("too many processes")

    monkeypatch.setattr(worker, "_spawn", refuse)
    failure = caller.finish(move_on(". 2|. 4")).failure
    assert failure == "its process did not start (too many processes)"


def test_closing_ends_the_task_and_the_process(caller):
    task = caller.start(move_on(". 2|. 4"))
    process = caller.worker._process
    caller.worker.close()
    process.wait(20)
    assert (task.running, caller.worker.task, task.failure) == (False, None, "")


class ScriptedPipe:
    """Each item is a reply, or None for a second of silence. After them the pipe is closed."""

    def __init__(self, items):
        self.items = list(items)

    def poll(self, seconds):
        assert seconds == 1
        if not self.items:
            raise EOFError
        return self.items[0] is not None or self.items.pop(0)

    def recv(self):
        return self.items.pop(0)


@pytest.mark.parametrize(
    ("kind", "silence", "has_hung"),
    [("progress", 29, False), ("progress", 30, True), ("done", 99, False), ("failure", 99, False)],
)
def test_only_thirty_silent_seconds_during_a_task_are_a_hang(caller, kind, silence, has_hung):
    caller.worker._job, caller.worker._patience = 1, Task(counting).patience
    pipe = ScriptedPipe([*[None] * 29, worker._Reply(1, kind), *[None] * silence])
    with nullcontext() if has_hung else pytest.raises(EOFError):
        caller.worker._receive_until_silent(pipe.poll, pipe.recv)
    assert (pipe.items, caller.calls.qsize()) == ([], 1)


def test_each_answer_reaches_the_tasks_own_callback(caller):
    answers = []
    caller.finish(Task(counting, on_answer=answers.append))
    assert answers == [1, 2, 3, 4]
