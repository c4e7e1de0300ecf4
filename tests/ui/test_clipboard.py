import os
import sys

import pytest

from tile_tui.ui.terminal import clipboard
from tile_tui.ui.terminal.clipboard import copy_locally

WORKING = """
import pathlib
file = pathlib.Path(__file__).with_name("copied")
copy, paste = file.write_text, file.read_text
"""


@pytest.fixture
def back_end(tmp_path, monkeypatch):
    """Stand in for pyperclip in the child process."""
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return (tmp_path / "pyperclip.py").write_text


def test_the_text_is_copied_but_not_over_ssh(back_end, tmp_path, monkeypatch):
    back_end(WORKING)
    assert copy_locally("2 .|. 4")
    monkeypatch.setenv("SSH_CONNECTION", "yes")
    assert not copy_locally("8 .|. 4")
    assert (tmp_path / "copied").read_text() == "2 .|. 4"


@pytest.mark.parametrize(
    "code", ["assert False", "import os; os._exit(3)", "copy = print; paste = str", "input()"]
)
def test_a_failing_back_end_prints_nothing_and_harms_nothing(back_end, capfd, code):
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
