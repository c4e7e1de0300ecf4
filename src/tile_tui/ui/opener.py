"""Opening and closing screens. Each is imported when it opens, which keeps the launch quick."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from textual.screen import Screen

from tile_tui.coach.answers import Lesson
from tile_tui.engine import Board
from tile_tui.engine.modes import Mode
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.progress import Progress, unwatched
from tile_tui.storage.files import StorageError
from tile_tui.storage.game_files import load_game_data
from tile_tui.storage.games import timeline_of
from tile_tui.training.drills import Sitting
from tile_tui.ui.play.screen import GameScreen
from tile_tui.ui.widgets.services import Services

T = TypeVar("T")

_MOST_MOVES_WITHOUT_A_PROGRESS_BAR = 4000
_SCREENS_CSS = Path(__file__).with_name("screens.tcss")


class Opener:
    def __init__(self, app: Services, *, exits: bool) -> None:
        """With `exits`, closing the first screen leads to the shell, and not to the game."""
        self._app, self._session, self._exits = app, app.session, exits

    @cached_property
    def game_screen(self) -> GameScreen:
        return GameScreen()

    def screen(self, screen: Screen[None]) -> None:
        self._session.stopwatch.stop()
        if not self._app.stylesheet.has_source(str(_SCREENS_CSS)):
            self._app.stylesheet.read(_SCREENS_CSS)
        self._app.push_screen(screen)

    def back_from(self, screen: Screen[None]) -> None:
        if screen is not self._app.screen:
            return
        if self._exits and len(self._app.screen_stack) == 2:
            self._app.exit()
        else:
            self._app.pop_screen()

    def game(self) -> None:
        self._exits = False
        while self._app.screen is not self.game_screen:
            self._app.pop_screen()

    def guarded_game(self) -> None:
        self._session.open_guarded()
        self.game()

    def practice(self, game: Game, *, demonstrates: bool = False) -> None:
        self._session.enter(game)
        self.screen(GameScreen(self._session.depth, demonstrates=demonstrates))

    def help(self, title: str, keys: list[tuple[str, str]], text: str) -> None:
        from tile_tui.ui.widgets.dialogs import HelpScreen

        self.screen(HelpScreen(title, keys, text))

    def palette(self) -> None:
        from tile_tui.ui.commands import CommandScreen

        self.screen(CommandScreen())

    def modes(self) -> None:
        from tile_tui.ui.modes import ModesScreen

        self.screen(ModesScreen())

    def settings(self) -> None:
        from tile_tui.ui.settings import SettingsScreen

        self.screen(SettingsScreen())

    def records(self, tab: int = 0, *, by_date: bool = False) -> None:
        from tile_tui.ui.records.screen import RecordsScreen

        self.screen(RecordsScreen(tab, by_date=by_date))

    def training(self) -> None:
        from tile_tui.ui.course import TrainingScreen

        self.screen(TrainingScreen())

    def lesson(self, lesson: Lesson) -> None:
        from tile_tui.ui.lesson import LessonScreen

        self.screen(LessonScreen(lesson))

    def drills(self, sitting: Sitting | None = None) -> None:
        from tile_tui.ui.drills import DrillScreen

        self.screen(DrillScreen(sitting))

    def analysis(self, board: Board, mode: Mode, *, exponents: bool = False) -> None:
        from tile_tui.ui.analysis.screen import AnalysisScreen

        self.screen(AnalysisScreen(board, mode, exponents=exponents))

    def steps(self) -> None:
        from tile_tui.ui.steps import StepsScreen

        self.screen(StepsScreen())

    def replay(self, game: Game, timeline: Timeline | None = None, title: str = "") -> None:
        from tile_tui.ui.review.viewer import ViewerScreen

        self._look_back(ViewerScreen, game, timeline, title)

    def review(self, game: Game, timeline: Timeline | None = None, title: str = "") -> None:
        from tile_tui.ui.review.screen import ReviewScreen

        self._look_back(ReviewScreen, game, timeline, title)

    def pasted_game(self, text: str) -> None:
        def show(timeline: Timeline) -> None:
            self.replay(self._session.keep_imported(timeline), timeline, "Pasted game")

        load = partial(load_game_data, text.encode(errors="replace"), "The pasted game")
        self.work("Reading", len(text), load, show)

    def work(
        self, title: str, moves: int, work: Callable[[Progress], T], done: Callable[[T], object]
    ) -> None:
        """Work on so many moves: at once if they are few, or else behind a progress bar."""
        from tile_tui.ui.widgets.dialogs import BusyScreen

        if moves > _MOST_MOVES_WITHOUT_A_PROGRESS_BAR:
            self.screen(BusyScreen(title, work, done))
            return
        try:
            result = work(unwatched)
        except StorageError as error:
            self._session.notices.warn(f"{error}.")
        else:
            done(result)

    def _look_back(
        self,
        page: Callable[[Game, Timeline, str], Screen[None]],
        game: Game,
        timeline: Timeline | None,
        title: str,
    ) -> None:
        def show(checked: Timeline) -> None:
            self.screen(page(game, checked, title or game.title))

        if timeline:
            show(timeline)
        else:
            self.work("Opening", game.state.turns, partial(timeline_of, game), show)
