"""A copy of the package is changed while the game runs from it."""

import shutil
import sys
from pathlib import Path

import pytest

import tile_tui
from tests.helpers import keys_of
from tests.process.helpers import KEYS, play_keys, saved
from tile_tui.storage.paths import built_in_theme

BUG = "raise RuntimeError('a real bug')"
MESSAGE = (
    b"tile-tui: the program was upgraded or removed while it ran; "
    b"your game is saved, so start it again\r\n"
)


@pytest.fixture
def package(tmp_path):
    copy = shutil.copytree(Path(tile_tui.__file__).parent, tmp_path / "site" / "tile_tui")
    shutil.copytree(built_in_theme("dark").parent, copy / "themes", dirs_exist_ok=True)
    return copy


@pytest.fixture
def play(start, package):
    """Start the copy, and play some moves."""

    def play_copy(*, plain=False):
        options = {"command": (sys.executable, "-m", "tile_tui"), "PYTHONPATH": str(package.parent)}
        if not plain:
            return play_keys(start("--seed", "1", **options))
        process = start("--seed", "1", "--plain", ready="Turns: 0", **options)
        process.send(KEYS + "\n")
        process.wait_for_text("Turns: 17")
        return process

    return play_copy


@pytest.mark.parametrize(
    "change",
    [
        shutil.rmtree,
        lambda package: (package / "ui/records/records.tcss").unlink(),
        lambda package: (package / "ui/records/screen.py").write_text("from tile_tui import new"),
    ],
    ids=["removed", "stylesheet removed", "module replaced"],
)
def test_a_screen_whose_files_have_changed_ends_the_game_with_one_line(play, package, home, change):
    process = play()
    change(package)
    process.send("b")
    assert (process.wait_for_exit(), process.is_restored) == (1, True)
    assert process.output.endswith(MESSAGE)
    assert b"Error" not in process.output
    assert keys_of(saved(home)) == KEYS


@pytest.mark.parametrize("folder", [".", "coach/solvers/networks"])
def test_so_does_a_hint_in_plain_mode(play, package, home, folder):
    process = play(plain=True)
    shutil.rmtree(package / folder)
    process.send("i\n")
    assert process.wait_for_exit() == 1
    assert process.output.endswith(b"\ni\r\n" + MESSAGE)
    assert keys_of(saved(home)) == KEYS


@pytest.mark.parametrize(
    ("module", "keys", "plain"),
    [("ui/records/screen.py", "b", False), ("coach/solvers/coach.py", "i\n", True)],
    ids=["screen", "plain"],
)
def test_a_bug_in_unchanged_files_keeps_its_traceback(play, package, module, keys, plain):
    (package / module).write_text(BUG)
    process = play(plain=plain)
    process.send(keys)
    assert process.wait_for_exit() == 1
    assert b"Traceback" in process.output
    assert b"a real bug" in process.output
    assert MESSAGE not in process.output
