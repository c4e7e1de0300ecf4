"""The only place that opens a feature. Each is imported when it opens, to keep the launch quick."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, Mode
from tile_tui.game.game import Game, Kind
from tile_tui.game.record import Timeline
from tile_tui.progress import Progress, unwatched
from tile_tui.storage.files import StorageError
from tile_tui.storage.games import timeline_of
from tile_tui.ui.kit.host import Host
from tile_tui.ui.play.screen import GameScreen

if TYPE_CHECKING:
    from tile_tui.coach.answers import Habit
    from tile_tui.training.drills import Sitting

T = TypeVar("T")

_MOVES_IN_A_BLINK = 4000


class Navigation:
    """The half of `Host` that opens screens."""

    def open_help(self: Host, title: str, keys: list[tuple[str, str]], text: str) -> None:
        from tile_tui.ui.help.screen import HelpScreen

        self.open(HelpScreen(self, title, keys, text))

    def open_modes(self: Host) -> None:
        from tile_tui.ui.modes.screen import ModesScreen

        self.open(ModesScreen(self))

    def open_settings(self: Host) -> None:
        from tile_tui.ui.settings.screen import SettingsScreen

        self.open(SettingsScreen(self))

    def open_records(self: Host) -> None:
        from tile_tui.ui.records.screen import RecordsScreen

        self.open(RecordsScreen(self))

    def open_replay(
        self: Host, game: Game, timeline: Timeline | None = None, title: str = ""
    ) -> None:
        from tile_tui.ui.replay.screen import ReplayScreen

        _with_timeline(
            self, game, timeline, lambda it: self.open(ReplayScreen(self, game, it, title))
        )

    def open_review(
        self: Host, game: Game, timeline: Timeline | None = None, title: str = ""
    ) -> None:
        from tile_tui.ui.review.screen import ReviewScreen

        _with_timeline(
            self, game, timeline, lambda it: self.open(ReviewScreen(self, game, it, title))
        )

    def open_analysis(self: Host, board: Board, mode: Mode, *, exponents: bool = False) -> None:
        from tile_tui.ui.analysis.screen import AnalysisScreen

        self.open(AnalysisScreen(self, board, mode, exponents=exponents))

    def open_training(self: Host) -> None:
        from tile_tui.ui.course.screen import TrainingScreen

        self.open(TrainingScreen(self))

    def open_lesson(self: Host, habit: Habit) -> None:
        from tile_tui.ui.course.lesson import LessonScreen

        self.open(LessonScreen(self, habit))

    def open_demonstration(self: Host) -> None:
        """A new game, which the five habits play."""
        game = Game.new(CLASSIC, CLASSIC.size)
        self.session.enter(Game.branch(game.record, game.state, Kind.AUTOPLAY))
        self.open(GameScreen(self, self.session.depth, demonstrates=True))

    def open_drills(self: Host, sitting: Sitting | None = None) -> None:
        from tile_tui.ui.drills.screen import DrillScreen

        self.open(DrillScreen(self, sitting))

    def open_practice(self: Host, game: Game) -> None:
        self.session.enter(game)
        self.open(GameScreen(self, self.session.depth))

    def run_long(
        self: Host,
        title: str,
        moves: int,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
    ) -> None:
        """Work on so many moves: at once if they are few, or else behind a progress bar."""
        from tile_tui.ui.kit.busy import BusyScreen

        if moves > _MOVES_IN_A_BLINK:
            self.open(BusyScreen(self, title, work, done))
            return
        try:
            result = work(unwatched)
        except StorageError as error:
            self.session.notices.warn(f"{error}.")
        else:
            done(result)


def _with_timeline(
    host: Host, game: Game, timeline: Timeline | None, done: Callable[[Timeline], object]
) -> None:
    if timeline:
        done(timeline)
    else:
        host.run_long("Opening", game.state.turns, partial(timeline_of, game), done)
