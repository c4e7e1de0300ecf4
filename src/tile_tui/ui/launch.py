"""Running the app in a real terminal."""

import asyncio
import gc
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from tile_tui.session.session import Session

if TYPE_CHECKING:
    from tile_tui.ui.widgets.opener import Opener


def launch(session: Session, opening: "Callable[[Opener], object] | None" = None) -> int:
    """Run the app, and close the session. The process then has a few seconds left to end.

    `opening` opens another screen than the game's, from which Esc leads back to the shell.
    """
    # Textual reads this on import. At its default of 60, frames of a slide fall between updates.
    os.environ.setdefault("TEXTUAL_FPS", "120")
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # Empty means unset, but Textual takes it as set.
    if os.environ.get("SSH_CONNECTION"):
        os.environ.setdefault("ESCDELAY", "300")  # A slow link can split an arrow key's code.
    if os.environ.get("STY"):
        # GNU screen 4 passes COLORTERM on from the terminal outside it, but has only 256 colours.
        os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "256")
    # Start-up creates little garbage, so the garbage collector would only slow it.
    gc.disable()
    # The saver's thread needs the interpreter many times for one save, even in a burst of keys.
    sys.setswitchinterval(0.0005)

    from tile_tui.ui.app import TileApp
    from tile_tui.ui.terminal import process as terminal
    from tile_tui.ui.terminal.abilities import advertise_colours
    from tile_tui.ui.terminal.input import install
    from tile_tui.ui.terminal.watchdog import Watchdog

    advertise_colours()

    async def run() -> int:
        terminal.prepare()
        app = TileApp(session, opening=opening)
        watchdog = Watchdog(app, session)

        def note_quit_key() -> None:
            app.note_quit_key()
            watchdog.start_countdown()

        install(watchdog.stop_app, note_quit_key, app.keymap.action)
        asyncio.get_running_loop().call_later(0.5, _resume_collecting)
        try:
            await app.run_async()
        finally:
            watchdog.finish()
        if app.error_after_upgrade:
            raise app.error_after_upgrade  # The command line explains it.
        return app.return_code or 0

    return asyncio.run(run())


def _resume_collecting() -> None:
    gc.freeze()
    gc.enable()
