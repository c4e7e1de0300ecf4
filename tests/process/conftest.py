"""Starting the real program in a pseudo-terminal."""

from contextlib import ExitStack

import pytest

from tools.pty_process import TILE_TUI, PtyProcess, environment


@pytest.fixture
def start(home):
    with ExitStack() as stack:

        def start_game(*arguments, command=(TILE_TUI,), ready="q quit", streams=None, **env):
            process = PtyProcess([*command, *arguments], environment(home, **env), **streams or {})
            stack.enter_context(process).wait_for_text(ready)
            return process

        yield start_game
