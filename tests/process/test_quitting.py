"""Quitting, signals and job control, with the real program in a pseudo-terminal."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.helpers import CORNERED, UP, keys_of, played, seeded, wait_until
from tests.process.helpers import GAME, KEYS, play_keys, saved
from tile_tui.game.record import Timeline
from tile_tui.storage.game_files import load_game_file
from tile_tui.storage.store import Store
from tools.pty_process import TILE_TUI


def group_is_gone(process):
    listed = subprocess.run(
        ["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True, check=True
    )
    rows = map(str.split, listed.stdout.splitlines())
    return not any(int(group) == process.process.pid and state[0] != "Z" for group, state in rows)


@pytest.mark.parametrize("way", ["q", "\x03", "\x11", signal.SIGTERM, signal.SIGINT], ids=repr)
def test_quitting_saves_restores_the_terminal_and_prints_one_line(start, home, way):
    process = play_keys(start("--seed", "1"))
    process.send(way) if isinstance(way, str) else process.process.send_signal(way)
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


STUCK_GAME = """
import asyncio, sys
from tile_tui.cli import main
from tile_tui.ui.play.screen import GameScreen
from tile_tui.ui.terminal import process
process._QUIT_SECONDS = 0.2
GameScreen.action_modes = lambda self: asyncio.Event().wait()
sys.exit(main(["--seed", "1"]))
"""


@pytest.mark.parametrize("way", ["\x03", signal.SIGTERM], ids=repr)
def test_ctrl_c_and_sigterm_end_a_game_whose_handler_never_returns(start, home, way):
    process = play_keys(start(command=(sys.executable, "-c", STUCK_GAME)))
    process.send("m")
    process.read_for(0.2)
    process.send(way) if isinstance(way, str) else process.process.send_signal(way)
    assert (process.wait_for_exit(), process.is_restored) == (0, True)
    assert saved(home).record.packed == GAME.record.packed


ENDLESS_HINT = """
import sys, time
from tile_tui.cli import main
from tile_tui.session import coach_tasks
def find_hint(board, mode, level, progress):
    while True:
        progress(0.5)
        time.sleep(0.01)
coach_tasks.find_hint = find_hint
sys.exit(main(["--seed", "1"]))
"""


@pytest.mark.parametrize("key", ["q", "\x03"], ids=repr)
def test_quitting_ends_a_task_that_would_never_finish(start, key):
    process = start(command=(sys.executable, "-c", ENDLESS_HINT))
    process.send("i")
    process.wait_for_text("Solving this board")
    process.send(key)
    assert (process.wait_for_exit(), process.is_restored) == (0, True)
