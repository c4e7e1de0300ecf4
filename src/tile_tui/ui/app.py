"""The app. It holds the session, the theme and the keymap, and opens every screen."""

from __future__ import annotations

import asyncio
import os
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from textual import events
from textual.binding import Binding
from textual.errors import NoWidget
from textual.filter import LineFilter
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from tile_tui.coach.answers import GuardSetting
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, Mode
from tile_tui.game.game import Game, Kind
from tile_tui.game.record import Timeline
from tile_tui.game.text import is_other_script
from tile_tui.progress import Progress, unwatched
from tile_tui.session.session import Session
from tile_tui.storage import paths
from tile_tui.storage.debug_log import log
from tile_tui.storage.files import StorageError
from tile_tui.storage.game_files import load_game_data
from tile_tui.storage.games import timeline_of
from tile_tui.storage.paths import DEFAULT_THEME
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.play.screen import GameScreen
from tile_tui.ui.terminal import process
from tile_tui.ui.terminal.abilities import Abilities, detect
from tile_tui.ui.terminal.base_app import MinimalRepaintApp, now
from tile_tui.ui.terminal.clipboard import copy_locally
from tile_tui.ui.terminal.theming import ThemeError, load_built_in, load_theme, usable_theme
from tile_tui.ui.widgets.keymap import RESERVED_KEYS, Keymap, key_meant, normal_key, textual_keymap
from tile_tui.ui.widgets.screens import BaseScreen, Page

if TYPE_CHECKING:
    from tile_tui.coach.answers import Lesson
    from tile_tui.session.worker import Worker
    from tile_tui.training.drills import Sitting
    from tile_tui.ui.review.page import Recording


T = TypeVar("T")

_MOST_MOVES_WITHOUT_A_PROGRESS_BAR = 4000


_WARNING_SECONDS = 12
# Long enough to select the text by hand, where the terminal has no clipboard support.
_MENTION_SECONDS = 30
_NOTICE_MARGINS = 4
_ORDERED_INPUT = (events.Key, events.Paste, events.MouseDown, events.MouseUp)
# After Ctrl+C, the keys that are still queued get this long, unless they are moves.
_LAST_KEYS_SECONDS = 0.3
# Some terminals report Shift, Control, Caps Lock and the like as keys of their own.
_MODIFIER_KEY = re.compile(r".*_(shift|control|alt|super|hyper|meta|lock)")
_SCREENS_CSS = Path(__file__).with_name("screens.tcss")
_OTHER_SCRIPT = "The letter keys are Latin ones. The arrows work, and keys can be rebound in {}."


class TileApp(MinimalRepaintApp, inherit_bindings=False):
    TITLE = "tile-tui"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding(key, action, priority=True) for key, action in RESERVED_KEYS.items()]

    @dataclass
    class Warned(Message):
        text: str

    def __init__(
        self,
        session: Session,
        *,
        opening: Callable[[TileApp], object] | None = None,
        abilities: Abilities | None = None,
    ) -> None:
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.session = session
        self.abilities = abilities or detect(self.console.color_system)
        self.keymap = Keymap(session.settings.keys)
        self.key_time = 0.0
        self._opening = opening
        self._own_filters = self.abilities.filters()
        self._theme_shown = ""
        self._keymap_built_for: frozenset[str] | None = None
        self._next_key_clears = False
        self._told_of_script = False
        self._held: deque[events.Key | events.Paste | events.MouseDown | events.MouseUp] = deque()
        self._last_escape: tuple[float, BaseScreen, str] | None = None
        self._is_holding, self._drop_before = False, 0.0
        self._quit_deadline = float("inf")
        for problem in self.keymap.problems:
            session.notices.warn(f"{paths.settings_file()}: {problem}.")

    @cached_property
    def game_screen(self) -> GameScreen:
        return GameScreen()

    # Two processes, so that a hint never waits behind a review.
    @cached_property
    def hints(self) -> Worker:
        return self._new_worker()

    @cached_property
    def reviews(self) -> Worker:
        return self._new_worker()

    @property
    def animates(self) -> bool:
        return self.session.settings.animation and self.animation_level != "none"

    def get_default_screen(self) -> GameScreen:
        return self.game_screen

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._own_filters]

    def on_load(self) -> None:
        self._apply_theme()

    def on_mount(self) -> None:
        self.session.notices.listen(lambda text: self.post_message(self.Warned(text)))
        if not self.is_headless:
            process.take_job_control(self, self.session.stopwatch.stop)
        if self._opening:
            self._opening(self)

    def on_unmount(self) -> None:
        for name in vars(self).keys() & {"hints", "reviews"}:
            getattr(self, name).close()

    def on_tile_app_warned(self, event: Warned) -> None:
        self._next_key_clears = False
        self.notify(event.text, severity="warning", timeout=_WARNING_SECONDS, markup=False)

    def note_quit_key(self) -> None:
        """The input's thread calls this for Ctrl+C, which may have many keys queued before it."""
        self._quit_deadline = min(self._quit_deadline, time.monotonic() + _LAST_KEYS_SECONDS)

    def hold_keys(self) -> None:
        """Keep all input back, in order, until `release_keys`. Ctrl+C still quits."""
        self._is_holding = True

    def release_keys(self) -> None:
        self._is_holding = False
        self.call_next(self._take_held_input)

    def drop_typed_keys(self) -> None:
        """Forget the input so far that has not been acted on, apart from quitting."""
        self._drop_before = now()

    async def on_event(self, event: events.Event) -> None:
        if (
            not isinstance(event, _ORDERED_INPUT)
            or event.is_forwarded
            or (isinstance(event, events.Key) and event.key in RESERVED_KEYS)
        ):
            await super().on_event(event)
        else:
            self._held.append(event)
            await self._take_held_input()

    async def _take_held_input(self) -> None:
        """Handle keys, drags and pastes here, where they are still in the order of input."""
        while self._held and not self._is_holding:
            event, screen = self._held.popleft(), self.screen
            assert isinstance(screen, BaseScreen)
            self.key_time = event.time
            if isinstance(event, events.Key):
                if await self._prepare_key(event, screen):
                    await super().on_event(event)
            elif isinstance(event, events.Paste):
                screen.pasted(event.text)
            # Textual would also make a click of a swipe.
            elif not (isinstance(screen, BoardPage) and screen.follow_mouse(event)):
                await super().on_event(event)
                if isinstance(event, events.MouseUp):
                    with suppress(NoWidget):
                        await _caught_up(self.get_widget_at(*event.screen_offset)[0])

    def action_suspend_process(self) -> None:
        if not self.is_headless:
            process.suspend()

    def open(self, screen: Screen[None]) -> None:
        self.session.stopwatch.stop()
        if not self.stylesheet.has_source(str(_SCREENS_CSS)):
            self.stylesheet.read(_SCREENS_CSS)
        self.push_screen(screen)

    def close(self, screen: Screen[None]) -> None:
        if screen is not self.screen:
            return
        if self._opening and len(self.screen_stack) == 2:
            self.exit()
        else:
            self.pop_screen()

    def return_to_game(self) -> None:
        self._opening = None
        while self.screen is not self.game_screen:
            self.pop_screen()
        self.game_screen.show()

    def settings_changed(self) -> None:
        self._apply_theme()
        next(page for page in self.screen_stack[::-1] if isinstance(page, GameScreen)).show()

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
        self._next_key_clears = True
        self.notify(text, title=title, timeout=_MENTION_SECONDS, markup=False)

    # Each screen is imported when it opens. Importing them all would slow the launch by 40%.

    def open_help(self, title: str, keys: list[tuple[str, str]], text: str) -> None:
        from tile_tui.ui.widgets.dialogs import HelpScreen

        self.open(HelpScreen(title, keys, text))

    def open_modes(self) -> None:
        from tile_tui.ui.modes import ModesScreen

        self.open(ModesScreen())

    def open_settings(self) -> None:
        from tile_tui.ui.settings import SettingsScreen

        self.open(SettingsScreen())

    def open_records(self) -> None:
        from tile_tui.ui.records.screen import RecordsScreen

        self.open(RecordsScreen())

    def open_replay(self, game: Game, timeline: Timeline | None = None, title: str = "") -> None:
        from tile_tui.ui.review.viewer import ViewerScreen

        self._open_recorded(
            lambda recording: self.open(ViewerScreen(recording)), game, timeline, title
        )

    def open_pasted_game(self, text: str) -> None:
        def show(timeline: Timeline) -> None:
            self.open_replay(self.session.keep_imported(timeline), timeline, "Pasted game")

        load = partial(load_game_data, text.encode(errors="replace"), "The pasted game")
        self.run_long("Reading", len(text), load, show)

    def open_review(self, game: Game, timeline: Timeline | None = None, title: str = "") -> None:
        self._open_recorded(self.open_moments, game, timeline, title)

    def open_moments(self, recording: Recording) -> None:
        from tile_tui.ui.review.moments import MomentsScreen

        self.open(MomentsScreen(recording))

    def open_analysis(self, board: Board, mode: Mode, *, exponents: bool = False) -> None:
        from tile_tui.ui.analysis.screen import AnalysisScreen

        self.open(AnalysisScreen(board, mode, exponents=exponents))

    def open_training(self) -> None:
        from tile_tui.ui.course import TrainingScreen

        self.open(TrainingScreen())

    def open_lesson(self, lesson: Lesson) -> None:
        from tile_tui.ui.lesson import LessonScreen

        self.open(LessonScreen(lesson))

    def open_demonstration(self) -> None:
        """A new game, which the five habits play."""
        game = Game.new(CLASSIC, CLASSIC.size)
        self.session.enter(Game.branch(game.record, game.state, Kind.AUTOPLAY))
        self.open(GameScreen(self.session.depth, demonstrates=True))

    def play_guarded(self) -> None:
        """Go to the Classic game, with the guard on."""
        session = self.session
        if session.settings.guard == GuardSetting.OFF:
            session.change_setting("guard", GuardSetting.HABITS)
        session.open_current(CLASSIC, CLASSIC.size)
        if session.game.board.is_stuck:
            session.restart()
        self.return_to_game()
        self.game_screen.tell_of_guard()

    def open_drills(self, sitting: Sitting | None = None) -> None:
        from tile_tui.ui.drills import DrillScreen

        self.open(DrillScreen(sitting))

    def open_practice(self, game: Game) -> None:
        self.session.enter(game)
        self.open(GameScreen(self.session.depth))

    def run_long(
        self,
        title: str,
        moves: int,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
    ) -> None:
        """Work on so many moves: at once if they are few, or else behind a progress bar."""
        from tile_tui.ui.widgets.dialogs import BusyScreen

        if moves > _MOST_MOVES_WITHOUT_A_PROGRESS_BAR:
            self.open(BusyScreen(title, work, done))
            return
        try:
            result = work(unwatched)
        except StorageError as error:
            self.session.notices.warn(f"{error}.")
        else:
            done(result)

    def _open_recorded(
        self,
        show: Callable[[Recording], object],
        game: Game,
        timeline: Timeline | None,
        title: str,
    ) -> None:
        from tile_tui.ui.review.page import Recording

        def open_with(checked: Timeline) -> None:
            show(Recording(game, checked, title or game.title))

        if timeline:
            open_with(timeline)
        else:
            self.run_long("Opening", game.state.turns, partial(timeline_of, game), open_with)

    def _new_worker(self) -> Worker:
        from tile_tui.session.worker import Worker

        return Worker(self.call_later, self.session.notices.warn)

    def _apply_theme(self) -> None:
        if self._theme_shown == self.session.settings.theme:
            return
        self._theme_shown, depth = self.session.settings.theme, self.abilities.depth
        try:
            theme, css = load_theme(usable_theme(self._theme_shown, depth))
        except ThemeError as error:
            self.session.notices.warn(f"{str(error).rstrip('.')}. Using a built-in theme.")
            theme, css = load_built_in(usable_theme(DEFAULT_THEME, depth))
        self.register_theme(theme)
        self.stylesheet.add_source(css, read_from=("theme", ""), tie_breaker=1)
        if self.screen_stack or theme.ansi or not theme.dark:
            self.theme = theme.name
        else:
            # Textual starts out dark, and a change of theme would parse every stylesheet again.
            self.set_reactive(TileApp.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())

    async def _prepare_key(self, event: events.Key, screen: BaseScreen) -> bool:
        """Give the key the name that the bindings know it by. Return whether to pass it on."""
        self.session.stopwatch.touch()
        if self._exit or _MODIFIER_KEY.fullmatch(event.key):
            return False
        if event.key == "escape" and self._notifications:
            self.clear_notifications()
            return False
        if self._next_key_clears:
            self._next_key_clears = False
            self.clear_notifications()
        if self._keymap_built_for != screen.own_keys and self.session.settings.keys:
            self._keymap_built_for = screen.own_keys
            self.set_keymap(textual_keymap(self.keymap, screen.own_keys))
        if (field := screen.focused) and field.check_consume_key("a", "a"):
            await _caught_up(field)
            if event.is_printable and "+" not in event.key:
                return True
        event.key = key_meant(event, self.keymap, screen.own_keys)
        log.debug("key %r on %s", event.key, type(screen).__name__)
        action = self.keymap.action(normal_key(event.key))
        if event.time < self._drop_before and action != "quit":
            return False
        is_move = isinstance(screen, GameScreen) and action in ("left", "down", "up", "right")
        if event.key == "escape":
            self._last_escape = event.time, screen, self.session.game.family
        elif is_move and self._last_escape and self._last_escape[0] == event.time:
            # Alt with a move key must not leave one game and then move another.
            return self._last_escape[1:] == (screen, self.session.game.family)
        if time.monotonic() > self._quit_deadline and not is_move:
            self.exit()
            return False
        if isinstance(screen, Page) and action != "quit":
            screen.quit_press.reset()
        if not (action or self._told_of_script) and is_other_script((event.character or " ")[0]):
            self._told_of_script = True
            self.session.notices.warn(_OTHER_SCRIPT.format(paths.settings_file()))
        return True


async def _caught_up(widget: Widget) -> None:
    """Clicks and typed letters wait in a widget's own queue, where the next key would pass them."""
    done = asyncio.Event()
    if widget.call_later(done.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), timeout=1)
