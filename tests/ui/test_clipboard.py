import os
import socket
import subprocess
import sys

import pytest

from tile_tui.ui.terminal import clipboard
from tile_tui.ui.terminal.clipboard import copy_locally

WORKING = """
import pathlib
file = pathlib.Path(__file__).with_name("copied")
copy, paste = file.write_text, file.read_text
"""
LATE = """
answers = ["old", "old"]
copy, paste = answers.append, lambda: answers.pop(0)
"""
# The tool echoes what the test sends it, and lives until the test closes the connection.
WITH_A_TOOL = """
import socket, subprocess
connection = socket.create_connection({address})
tool = subprocess.Popen(["cat"], stdin=connection, stdout=connection)
connection.close()
"""
needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="Windows needs no clipboard tool")


@pytest.fixture
def back_end(tmp_path, monkeypatch):
    """Stand in for pyperclip in the child process."""
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return (tmp_path / "pyperclip.py").write_text


@pytest.fixture
def tool(back_end):
    """Make the back end start a tool first. The result of that gives the connection to the tool."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(20)

        def accept():
            connection, _ = server.accept()
            connection.settimeout(20)
            return connection

        def start_before(code):
            back_end(WITH_A_TOOL.format(address=server.getsockname()) + code)
            return accept

        yield start_before


def test_the_text_is_copied_but_not_over_ssh(back_end, tmp_path, monkeypatch):
    back_end(WORKING)
    assert copy_locally("2 .|. 4")
    monkeypatch.setenv("SSH_CONNECTION", "yes")
    assert not copy_locally("8 .|. 4")
    assert (tmp_path / "copied").read_text() == "2 .|. 4"


@pytest.mark.parametrize(
    "code", ["assert False", "import os; os._exit(3)", "copy = print; paste = str", "input()"]
)
def test_a_failing_back_end_prints_nothing_and_harms_nothing(back_end, capfd, monkeypatch, code):
    monkeypatch.setattr(clipboard, "_READ_BACK_SECONDS", 0.1)
    back_end(code)
    assert not copy_locally("2 .|. 4")
    assert capfd.readouterr() == ("", "")


def test_a_back_end_that_hangs_is_given_up(back_end, monkeypatch):
    monkeypatch.setattr(clipboard, "_PATIENCE_SECONDS", 0.2)
    back_end("import time; time.sleep(600)")
    assert not copy_locally("2 .|. 4")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no job control")
def test_the_back_end_is_out_of_reach_of_ctrl_z(back_end):
    back_end(f"{WORKING}\nimport os; assert os.getsid(0) != {os.getsid(0)}")
    assert copy_locally("2 .|. 4")


@needs_unix
def test_a_tool_that_hangs_is_ended(tool, monkeypatch):
    monkeypatch.setattr(clipboard, "_PATIENCE_SECONDS", 0.5)
    accept = tool("tool.wait()")
    assert not copy_locally("2 .|. 4")
    with accept() as connection:
        assert connection.recv(1) == b""


@needs_unix
def test_a_tool_that_hangs_is_ended_even_if_the_game_has_gone(tool):
    accept = tool("tool.wait()")
    code = f"import {clipboard.__name__} as c; c._PATIENCE_SECONDS = 0.5; c.copy_locally('2')"
    with subprocess.Popen([sys.executable, "-c", code]) as game, accept() as connection:
        game.kill()
        assert connection.recv(1) == b""


@needs_unix
def test_a_tool_that_holds_a_good_copy_lives_on(tool):
    accept = tool(WORKING)
    assert copy_locally("2 .|. 4")
    with accept() as connection:
        connection.sendall(b"?")
        assert connection.recv(1) == b"?"


def test_a_copy_that_takes_effect_late_counts_as_good(back_end):
    back_end(LATE)
    assert copy_locally("2 .|. 4")
