import compileall
import gc
import os
import sys
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

# Textual reads some of these on import, and any of them changes every snapshot.
for name in list(os.environ):
    if name == "NO_COLOR" or (name.startswith("TEXTUAL") and "SNAPSHOT" not in name):
        del os.environ[name]
# The tests already fill every core, and numpy's idle threads would spin on them.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import pytest  # noqa: E402
from hypothesis import HealthCheck, settings  # noqa: E402

from tile_tui.session.session import Session  # noqa: E402

# Those tests need a pseudo-terminal.
collect_ignore = ["process"] if sys.platform == "win32" else []

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Prepare for a mutant of `make mutants`."""
    mutant = os.environ.get("MUTANT_UNDER_TEST")
    if not mutant:
        return
    # The process is a fork of one that ran the tests, and its cached results would hide the mutant.
    for name, module in list(sys.modules.items()):
        if name.startswith("tile_tui."):
            for function in vars(module).values():
                if hasattr(function, "cache_clear"):
                    function.cache_clear()
    # Nearly every test uses the lower packages, so their mutants meet only their own tests.
    for package in ("engine", "game", "coach"):
        if mutant.startswith(f"tile_tui.{package}."):
            config.args = [test for test in config.args if test.startswith(f"tests/{package}/")]


def pytest_sessionstart():
    # Tests start many processes, and each would compile the source if bytecode is not written.
    compileall.compile_dir(Path(__file__).parents[1] / "src", quiet=2)


def pytest_collection_finish():
    # Screens make much garbage, and each full collection would look through every test module.
    gc.freeze()
    gc.set_threshold(10_000)


def pytest_sessionfinish():
    gc.freeze()  # Collecting the screens' garbage at exit would take seconds.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real config directory."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("TILE_TUI_HOME", str(folder))
    return folder


@pytest.fixture
def database(home):
    return home / "games.db"


@pytest.fixture
def in_california(monkeypatch):
    """Set the time zone. The function that this gives sets the local date and time."""
    if not hasattr(time, "tzset"):
        pytest.skip("Windows cannot change a process's time zone")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "PST8PDT,M3.2.0,M11.1.0")
        time.tzset()
        yield lambda when: patch.setattr("time.time", datetime.fromisoformat(when).timestamp)
    time.tzset()


@pytest.fixture
def symlink():
    def make(link, target):
        with suppress(OSError):
            link.symlink_to(target)
        if not link.is_symlink():
            pytest.skip("no symbolic links here: Wine has none, and Windows asks for a privilege")

    return make


@pytest.fixture
def new_window():
    """Open sessions, on the given game or the last one, and close them after the test."""
    sessions = []

    def open_session(game=None, **overrides):
        session = Session(overrides)
        sessions.append(session)
        session.start(game) if game else session.open_last()
        return session

    yield open_session
    for session in sessions:
        session.close()
