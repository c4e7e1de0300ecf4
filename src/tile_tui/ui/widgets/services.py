"""The part of the app that screens use. It knows no screen, so that imports point one way."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Protocol, TypeVar

from textual.reactive import var
from textual.screen import Screen

from tile_tui.coach.answers import Lesson
from tile_tui.engine import Board
from tile_tui.engine.modes import Mode
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.progress import Progress
from tile_tui.session.help import Recording
from tile_tui.session.session import Session
from tile_tui.session.worker import Worker
from tile_tui.training.drills import Sitting
from tile_tui.ui.terminal.abilities import Abilities, detect
from tile_tui.ui.terminal.base_app import MinimalRepaintApp
from tile_tui.ui.terminal.clipboard import copy_locally
from tile_tui.ui.widgets.keymap import Keymap

T = TypeVar("T")

RECORD_TABS = ("High scores", "Past games", "Statistics", "Best times")
# Long enough to select the text by hand, where the terminal has no clipboard support.
_MENTION_SECONDS = 30
_NOTICE_MARGINS = 4


class Opens(Protocol):
    """What a screen can open. `ui.opener.Opener` does it."""

    def screen(self, screen: Screen[None]) -> None: ...
    def back_from(self, screen: Screen[None]) -> None: ...
    def game(self) -> None: ...
    def guarded_game(self) -> None: ...
    def practice(self, game: Game, *, demonstrates: bool = False) -> None: ...
    def help(self, title: str, keys: list[tuple[str, str]], text: str) -> None: ...
    def palette(self) -> None: ...
    def modes(self) -> None: ...
    def settings(self) -> None: ...
    def records(self, tab: int = 0) -> None: ...
    def training(self) -> None: ...
    def lesson(self, lesson: Lesson) -> None: ...
    def drills(self, sitting: Sitting | None = None) -> None: ...
    def analysis(self, board: Board, mode: Mode, *, exponents: bool = False) -> None: ...
    def replay(self, game: Game, timeline: Timeline | None = None, title: str = "") -> None: ...
    def pasted_game(self, text: str) -> None: ...
    def review(self, game: Game) -> None: ...
    def moments(self, recording: Recording) -> None: ...
    def work(
        self, title: str, moves: int, work: Callable[[Progress], T], done: Callable[[T], object]
    ) -> None: ...


class Services(MinimalRepaintApp, inherit_bindings=False):
    open: Opens
    holds_input = var(False, init=False)
    """While it is set, all input but Ctrl+C waits, in order."""

    def __init__(self, session: Session, abilities: Abilities | None) -> None:
        super().__init__()
        self.session = session
        self.abilities = abilities or detect(self.console.color_system)
        self.keymap = Keymap(session.settings.keys)
        self.key_time = 0.0
        self.drop_keys_before = 0.0
        """Keys from before this time are not acted on, apart from the quit key."""
        self.next_key_clears_notices = False
        # Two processes, so that a hint never waits behind a review. Each starts when it is needed.
        self.hints = Worker(self.call_later, session.notices.warn)
        self.reviews = Worker(self.call_later, session.notices.warn)

    @property
    def animates(self) -> bool:
        return self.session.settings.animation and self.animation_level != "none"

    def on_unmount(self) -> None:
        self.hints.close()
        self.reviews.close()

    def copy(self, text: str) -> None:
        """Show the text too: no terminal says whether it let a program set the clipboard."""
        self.copy_to_clipboard(text)
        # A row that wrapped could not be pasted back.
        shown = text.replace("|", "\n") if len(text) > self.size.width - _NOTICE_MARGINS else text

        def copy_and_tell() -> None:
            title = "Copied" if copy_locally(text) else "Sent to the terminal, which may copy it"
            self.call_later(self.mention, shown, title)

        # Not one of Textual's thread workers, because quitting would wait for a stuck clipboard.
        threading.Thread(target=copy_and_tell, daemon=True).start()

    def mention(self, text: str, title: str = "") -> None:
        """A notice that the next key takes away."""
        self.next_key_clears_notices = True
        self.notify(text, title=title, timeout=_MENTION_SECONDS, markup=False)
