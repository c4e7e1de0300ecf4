"""Opening and closing screens.

Each screen is found by name when it opens. That keeps the launch quick, and lets screens open each
other without importing each other.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TypeVar

from textual.app import App
from textual.screen import Screen

from tile_tui.coach.lessons import Lesson
from tile_tui.engine import Board
from tile_tui.engine.modes import Mode
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.progress import Progress, unwatched
from tile_tui.session.session import Session
from tile_tui.storage.files import StorageError
from tile_tui.storage.game_files import load_game_data
from tile_tui.storage.games import timeline_of
from tile_tui.training.drills import Sitting

T = TypeVar("T")

_MOST_MOVES_WITHOUT_A_PROGRESS_BAR = 4000
_SCREENS_CSS = Path(__file__).parents[1] / "screens.tcss"


class Opener:
    def __init__(self, app: App[None], session: Session) -> None:
        self._app, self._session = app, session
        self.exits = False
        """Whether closing the first screen leads to the shell, and not to the game."""

    def screen(self, screen: Screen[None]) -> None:
        self._session.stopwatch.stop()
        if not self._app.stylesheet.has_source(str(_SCREENS_CSS)):
            self._app.stylesheet.read(_SCREENS_CSS)
        self._app.push_screen(screen)

    def named(self, name: str, *arguments: object, **keywords: object) -> None:
        """`name` is a module of `ui` and a class in it, such as `modes:ModesScreen`."""
        self.screen(resolve_name(f"tile_tui.ui.{name}")(*arguments, **keywords))

    def back_from(self, screen: Screen[None]) -> None:
        if screen is not self._app.screen:
            return
        if self.exits and len(self._app.screen_stack) == 2:
            self._app.exit()
        else:
            self._app.pop_screen()

    def game(self) -> None:
        self.exits = False
        while len(self._app.screen_stack) > 1:
            self._app.pop_screen()

    def guarded_game(self) -> None:
        self._session.open_guarded()
        self.game()

    def practice(self, game: Game, *, demonstrates: bool = False) -> None:
        self._session.enter(game)
        self.named("play.screen:GameScreen", self._session.depth, demonstrates=demonstrates)

    def modes(self) -> None:
        self.named("modes:ModesScreen")

    def settings(self) -> None:
        self.named("settings:SettingsScreen")

    def steps(self) -> None:
        self.named("steps:StepsScreen")

    def records(self, tab: int = 0, *, by_date: bool = False) -> None:
        self.named("records.screen:RecordsScreen", tab, by_date=by_date)

    def training(self) -> None:
        self.named("course:TrainingScreen")

    def lesson(self, lesson: Lesson) -> None:
        self.named("lesson:LessonScreen", lesson)

    def drills(self, sitting: Sitting | None = None) -> None:
        self.named("drills:DrillScreen", sitting)

    def analysis(self, board: Board, mode: Mode, *, exponents: bool = False) -> None:
        self.named("analysis.screen:AnalysisScreen", board, mode, exponents=exponents)

    def replay(self, game: Game, timeline: Timeline | None = None, title: str = "") -> None:
        self._look_back("review.viewer:ViewerScreen", game, timeline, title)

    def review(self, game: Game, timeline: Timeline | None = None, title: str = "") -> None:
        self._look_back("review.screen:ReviewScreen", game, timeline, title)

    def pasted_game(self, text: str) -> None:
        def show(timeline: Timeline) -> None:
            self.replay(self._session.keep_imported(timeline), timeline, "Pasted game")

        load = partial(load_game_data, text.encode(errors="replace"), "The pasted game")
        self.work("Reading", len(text), load, show)

    def work(
        self, title: str, moves: int, work: Callable[[Progress], T], done: Callable[[T], object]
    ) -> None:
        """Work on so many moves: at once if they are few, or else behind a progress bar."""
        if moves > _MOST_MOVES_WITHOUT_A_PROGRESS_BAR:
            self.named("widgets.dialogs:BusyScreen", title, work, done)
            return
        try:
            result = work(unwatched)
        except StorageError as error:
            self._session.notices.warn(f"{error}.")
        else:
            done(result)

    def _look_back(self, name: str, game: Game, timeline: Timeline | None, title: str) -> None:
        def show(checked: Timeline) -> None:
            self.named(name, game, checked, title or game.title)

        if timeline:
            show(timeline)
        else:
            self.work("Opening", game.state.turns, partial(timeline_of, game), show)
