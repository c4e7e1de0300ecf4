import doctest
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tile_tui.storage.paths import BUILT_IN_THEMES
from tile_tui.ui.widgets.keymap import ACTIONS

ROOT = Path(__file__).parents[1]
USE_EVERYTHING = """
import sys
sys.path.insert(0, "site")
from tile_tui.coach import best_move
from tile_tui.engine import Board
from tile_tui.storage.paths import theme_files
print(best_move(Board.parse("1200000000000000")).value)
print(*("/".join(path.parts[-3:]) for path in theme_files().values() if path.is_file()))
"""


def test_the_wheel_runs_outside_the_checkout_with_its_themes_styles_and_weights(tmp_path):
    builders = pytest.importorskip("hatchling.builders.wheel", reason="it builds the wheel")
    (wheel,) = builders.WheelBuilder(str(ROOT)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    command = [sys.executable, "-c", USE_EVERYTHING]
    move, *themes = subprocess.check_output(command, cwd=tmp_path, text=True).split()
    assert move == "right"
    assert themes == [f"tile_tui/themes/{name}.tcss" for name in BUILT_IN_THEMES]
    for pattern in ("ui/**/*.tcss", "coach/solvers/networks/*", "**/*.json"):
        shipped, kept = (
            len(list(top.glob(f"tile_tui/{pattern}"))) for top in (tmp_path / "site", ROOT / "src")
        )
        assert shipped == kept > 0


def test_the_python_examples_in_the_docs_run():
    examples = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "")
    test = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 5) == (0, True)


def test_the_bot_in_the_docs_plays_and_its_game_is_reviewed():
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    (source,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    short = source.replace("play(bot, seed)", "play(bot, seed, max_moves=40)")
    played = subprocess.run([sys.executable, "-c", short, "1"], capture_output=True, check=True)
    command = [sys.executable, "-m", "tile_tui", "review", "-", "--json"]
    review = json.loads(subprocess.check_output(command, input=played.stdout))
    assert (b"Mean score" in played.stderr, review["moves"]) == (True, 40)


def test_the_docs_list_every_action():
    documented = re.findall(r"`(\w+)`", (ROOT / "docs/settings.md").read_text(encoding="utf-8"))
    assert set(ACTIONS) <= set(documented)


def test_the_first_screen_loads_nothing_that_only_the_coach_needs():
    code = "import sys, tile_tui.cli.play, tile_tui.ui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    late = {"numpy", "multiprocessing", "tile_tui.coach.solvers", "tile_tui.ui.review"}
    assert late.intersection(loaded) == set()
