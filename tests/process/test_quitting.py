"""Quitting, signals and job control, with the real program in a pseudo-terminal."""

import os
import shlex
import signal
import sqlite3
import subprocess
import sys
import termios
import time
from contextlib import closing

import pytest

from tests.helpers import CORNERED, UP, keys_of, played, seeded, wait_until
from tests.process.helpers import GAME, KEYS, play_keys, saved
from tile_tui.game.record import Timeline
from tile_tui.storage.game_files import load_game_file
from tile_tui.storage.store import Store
from tools.pty_process import TILE_TUI


def quit_by(way, process):
    process.send(way) if isinstance(way, str) else process.process.send_signal(way)


def group_is_gone(process):
    listed = subprocess.run(
        ["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True, check=True
    )
    rows = map(str.split, listed.stdout.splitlines())
    return not any(int(group) == process.process.pid and state[0] != "Z" for group, state in rows)


@pytest.mark.parametrize("way", ["q", "\x03", "\x11", signal.SIGTERM, signal.SIGINT], ids=repr)
def test_quitting_saves_restores_the_terminal_and_prints_one_line(start, home, way):
    process = play_keys(start("--seed", "1"))
    quit_by(way, process)
    assert process.wait_for_exit() == 0
    assert process.is_restored
    line = f"Score: {GAME.state.score}  Turns: 17  Largest tile: {GAME.best_tile}\r\n"
    assert process.output.endswith(line.encode())
    assert saved(home).record.packed == GAME.record.packed


@pytest.mark.parametrize("controlling", [True, False], ids=["with SIGHUP", "without"])
def test_a_closed_terminal_saves_and_leaves_no_process(start, home, controlling):
    process = play_keys(start("--seed", "1", streams={"controlling": controlling}))
    process.send("pp++++")
    process.wait_until(lambda: saved(home).state.turns > 20)
    process.hang_up()
    process.process.wait(20)
    wait_until(lambda: group_is_gone(process))
    assert Store(home / "games.db", pytest.fail).game(1).game.record.packed == GAME.record.packed


def test_kill_9_in_the_middle_of_play_loses_no_settled_move(start, home):
    game = played(seeded(mode="survivor"), 900)
    process = start("--mode", "survivor", "--seed", "1")
    process.send("i")
    process.wait_for_text("Hint")
    process.send(keys_of(game))
    process.wait_until(lambda: saved(home).state.turns > 0)
    least = saved(home).state.turns
    process.process.kill()
    wait_until(lambda: group_is_gone(process))
    found = saved(home)
    assert found.state.turns >= least
    assert found.record.packed == game.record.until(found.state.turns).packed
    assert Timeline(found.record).end == found.state


def test_a_stop_outlasts_kill_9(start, home):
    process = start("--position", CORNERED, "--guard", "blunders")
    process.send("w")
    process.wait_until(lambda: saved(home) and saved(home).help.stops)
    process.process.kill()
    wait_until(lambda: group_is_gone(process))
    found = saved(home)
    assert (found.taken_back, found.help.guard, found.help.hints) == (
        ((1, found.board, UP, True),),
        "blunders",
        0,
    )


@pytest.mark.parametrize("form", ["{}", "sh -c '{}; true'"], ids=["alone", "under a parent"])
def test_ctrl_z_then_fg_brings_the_board_back(start, form):
    shell = start(command=("bash", "--norc", "-i"), ready="ready>", PS1="ready> ")
    shell.send(form.format(f"{TILE_TUI} --seed 1") + "\n")
    shell.wait_for_text("q quit")
    shell.send("\x1a")
    shell.wait_for_bytes(b"Stopped")
    assert shell.output.rfind(b"\x1b[?1049l") > shell.output.rfind(b"\x1b[?1049h")
    shell.screen.reset()
    shell.send("fg\n")
    shell.wait_for_text("r restart")
    play_keys(shell).send("q")
    shell.wait_for_bytes(b"Largest tile")


def test_a_long_press_quits_only_once_the_key_is_let_go(start, home):
    (home / "settings.toml").write_text('exit_press = "long"')
    process = start()
    while b"Let go" not in process.output:
        process.send("q")
        process.read_for(0.03)
    for _ in range(10):
        process.send("q")
        process.read_for(0.03)
    assert process.process.poll() is None
    assert process.wait_for_exit() == 0


def test_with_a_locked_database_more_presses_of_ctrl_c_do_not_skip_the_rescue(start, home):
    process = start("--seed", "1")
    wait_until(lambda: saved(home))
    with closing(sqlite3.connect(home / "games.db", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        play_keys(process)
        while process.process.poll() is None:
            process.send("\x03")
            process.read_for(0.1)
    (rescued,) = home.glob("rescued/*.txt")
    assert load_game_file(rescued).record.packed == GAME.record.packed


def test_after_a_stop_and_a_continue_from_outside_quitting_restores_the_terminal(start):
    process = start("--seed", "1")
    process.process.send_signal(signal.SIGSTOP)
    seen = len(process.output)
    process.process.send_signal(signal.SIGCONT)
    process.wait_for_bytes(b"quit", since=seen)
    play_keys(process).send("q")
    assert (process.wait_for_exit(), process.is_restored) == (0, True)


def test_ctrl_c_skips_the_screens_that_queued_keys_would_open_but_no_move(start, home):
    process = start("--seed", "1", "--debug")
    process.send(KEYS + "b" * 600 + "\x03")
    process.wait_for_exit()
    assert keys_of(saved(home)) == KEYS
    assert (home / "debug.log").read_text().count("key 'b'") < 300


PATCHED_GAME = """
import asyncio, os, sys, time
from tile_tui.cli import main
from tile_tui.ui.play.screen import GameScreen
from tile_tui.ui.terminal import watchdog
watchdog._QUIT_SECONDS, watchdog._STEP_SECONDS = {seconds}, 0.2
def handler(self):
    os.write(1, b"In the handler")
    return {handler}
GameScreen.action_modes = handler
sys.exit(main(["--seed", "1"]))
"""
OPEN_FIFO = "open(os.environ['TILE_TUI_HOME'] + '/fifo')"


def patched_game(handler="None", seconds=0):
    """The command for a game with a quick watchdog, in which `m` evaluates `handler`."""
    return sys.executable, "-c", PATCHED_GAME.format(handler=handler, seconds=seconds)


def run_handler(process):
    process.send("m")
    process.wait_for_bytes(b"In the handler")


@pytest.mark.parametrize(
    ("handler", "way"),
    [
        ("asyncio.Event().wait()", "\x03"),
        (OPEN_FIFO, "\x03"),
        (OPEN_FIFO, signal.SIGTERM),
        (OPEN_FIFO, signal.SIGHUP),
        ("self.run_worker(lambda: time.sleep(600), thread=True)", "q"),
    ],
    ids=["awaiting", "blocked, Ctrl+C", "blocked, SIGTERM", "blocked, SIGHUP", "worker"],
)
def test_quitting_ends_a_game_whose_handler_or_worker_never_returns(start, home, handler, way):
    os.mkfifo(home / "fifo")
    process = play_keys(start(command=patched_game(handler)))
    run_handler(process)
    quit_by(way, process)
    assert (process.wait_for_exit(), process.is_restored) == (0, True)
    assert keys_of(saved(home)) == KEYS


def test_a_blocked_game_with_a_locked_database_is_rescued(start, home):
    process = start(command=patched_game("time.sleep(600)"))
    wait_until(lambda: saved(home))
    with closing(sqlite3.connect(home / "games.db", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        run_handler(play_keys(process))
        process.process.terminate()
        assert (process.wait_for_exit(), process.is_restored) == (0, True)
    (rescued,) = home.glob("rescued/*.txt")
    assert load_game_file(rescued).record.packed == GAME.record.packed
    assert bytes(rescued) in process.output.rpartition(b"\x1b[?1049l")[2]


def test_ctrl_c_plays_the_typed_moves_and_ends_a_game_whose_terminal_is_not_read(start, home):
    process = start(command=patched_game(seconds=1))
    # Each Ctrl+L redraws the screen, which fills the terminal's buffer and then Textual's queue.
    for _ in range(50):
        process.send("\x0c")
        time.sleep(0.02)
    process.send(KEYS + "\x03")
    assert process.process.wait(20) == 0
    assert keys_of(saved(home)) == KEYS
    process.wait_until(lambda: process.is_restored, timeout=5)


def test_q_ends_a_game_whose_terminal_takes_no_output_at_all(start, home):
    process = play_keys(start(command=patched_game()))
    termios.tcflow(process.slave, termios.TCOOFF)
    process.send("q")
    assert process.process.wait(20) == 0
    assert termios.tcgetattr(process.master)[3] & termios.ICANON
    assert keys_of(saved(home)) == KEYS


def test_sigterm_ends_plain_mode_whose_terminal_takes_no_output(start, home):
    process = start("--plain", "--seed", "1", ready="Score")
    process.wait_until(lambda: process.output.count(b"\n") == 5)
    termios.tcflow(process.slave, termios.TCOOFF)
    process.send(f"{KEYS}\n")
    wait_until(lambda: saved(home) and keys_of(saved(home)) == KEYS)
    process.process.terminate()
    assert process.process.wait(20) == 0


def test_kill_ends_a_game_that_ctrl_z_has_stopped(start):
    shell = start(command=("bash", "--norc", "-i", "-b"), ready="ready>", PS1="ready> ")
    shell.send(shlex.join(patched_game()) + "\n")
    shell.wait_for_text("q quit")
    shell.send("\x1a")
    shell.wait_for_bytes(b"Stopped")
    shell.send("kill %1\n")
    shell.wait_for_bytes(b"Done")


# The watchdog is put off, so that it cannot hide a wait for the task.
ENDLESS_HINT = """
import os, sys, time
from tile_tui.cli import main
from tile_tui.session import coach_tasks
from tile_tui.ui.terminal import watchdog
watchdog._QUIT_SECONDS = 600
def find_hint(board, mode, level, progress):
    os.write(1, b"In the task")
    time.sleep(600)
coach_tasks.find_hint = find_hint
sys.exit(main(["--seed", "1"]))
"""


@pytest.mark.parametrize("key", ["q", "\x03"], ids=repr)
def test_quitting_does_not_wait_for_a_task_that_never_reports_progress(start, key):
    process = start(command=(sys.executable, "-c", ENDLESS_HINT))
    process.send("i")
    process.wait_for_bytes(b"In the task")
    process.send(key)
    assert (process.wait_for_exit(), process.is_restored) == (0, True)
