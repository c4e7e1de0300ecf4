"""Every screen that can be opened. Each is imported when it opens, to keep the launch quick."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.screen import Screen

from tile_tui.coach.lessons import Lesson
from tile_tui.engine import Board
from tile_tui.engine.modes import Mode
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.session.task import Task
from tile_tui.storage.games import timeline_of
from tile_tui.training.drills import Sitting
from tile_tui.ui.play.screen import GameScreen
from tile_tui.ui.widgets.opener import Opener


class ScreenOpener(Opener):
    def busy(self, task: Task[Any], ended: Callable[[], object]) -> None:
        from tile_tui.ui.widgets.dialogs import BusyScreen

        self.screen(BusyScreen(task, ended))

    def confirm(self, question: str, detail: str, on_yes: Callable[[], object]) -> None:
        from tile_tui.ui.widgets.dialogs import ConfirmScreen

        self.screen(ConfirmScreen(question, detail, on_yes))

    def help(self, title: str, keys: list[tuple[str, str]], text: str) -> None:
        from tile_tui.ui.widgets.dialogs import HelpScreen

        self.screen(HelpScreen(title, keys, text))

    def palette(self) -> None:
        from tile_tui.ui.commands import CommandScreen

        self.screen(CommandScreen())

    def practice(self, game: Game, *, demonstrates: bool = False) -> None:
        self._session.enter(game)
        self.screen(GameScreen(self._session.depth, demonstrates=demonstrates))

    def modes(self) -> None:
        from tile_tui.ui.modes import ModesScreen

        self._open_with_records(ModesScreen)

    def settings(self) -> None:
        from tile_tui.ui.settings import SettingsScreen

        self.screen(SettingsScreen())

    def steps(self) -> None:
        from tile_tui.ui.steps import StepsScreen

        self._open_with_records(StepsScreen)

    def records(self, tab: int = 0, *, by_date: bool = False) -> None:
        from tile_tui.ui.records.screen import RecordsScreen

        self._open_with_records(lambda: RecordsScreen(tab, by_date=by_date))

    def training(self) -> None:
        from tile_tui.ui.course import TrainingScreen

        self._open_with_records(TrainingScreen)

    def lesson(self, lesson: Lesson) -> None:
        from tile_tui.ui.lesson import LessonScreen

        self._open_with_records(lambda: LessonScreen(lesson))

    def drills(self, sitting: Sitting | None = None) -> None:
        from tile_tui.ui.drills import DrillScreen

        self._open_with_records(lambda: DrillScreen(sitting))

    def analysis(self, board: Board, mode: Mode, *, exponents: bool = False) -> None:
        from tile_tui.ui.analysis.screen import AnalysisScreen

        self.screen(AnalysisScreen(board, mode, exponents=exponents))

    def replay(self, game: Game, timeline: Timeline | None = None, title: str = "") -> None:
        from tile_tui.ui.review.viewer import ViewerScreen

        self._look_back(ViewerScreen, game, timeline, title)

    def review(self, game: Game, timeline: Timeline | None = None, title: str = "") -> None:
        from tile_tui.ui.review.screen import ReviewScreen

        self._look_back(ReviewScreen, game, timeline, title)

    def _open_with_records(self, make_screen: Callable[[], Screen[None]]) -> None:
        """For a screen that reads the database. It must open at once even if that is locked."""
        self._session.store.rows.look_for_lock()
        self.screen(make_screen())

    def _look_back(
        self,
        make_screen: Callable[[Game, Timeline, str], Screen[None]],
        game: Game,
        timeline: Timeline | None,
        title: str,
    ) -> None:
        def show(checked: Timeline) -> None:
            self.screen(make_screen(game, checked, title or game.title))

        if timeline:
            show(timeline)
        else:
            self.work("Opening", game.state.turns, partial(timeline_of, game), show)
