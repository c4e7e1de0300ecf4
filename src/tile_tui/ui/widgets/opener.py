"""How a screen opens and closes others.

Screens do not import each other. They call the abstract methods here, which `ui/opening.py` fills
in, so every argument is checked by its type.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from textual.app import App
from textual.screen import Screen

from tile_tui.coach.lessons import Lesson
from tile_tui.engine import Board
from tile_tui.engine.modes import Mode
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.progress import Progress
from tile_tui.session.session import Session
from tile_tui.session.task import Task
from tile_tui.storage.files import StorageError
from tile_tui.storage.game_files import load_game_data
from tile_tui.training.drills import Sitting

T = TypeVar("T")

_MOST_MOVES_WITHOUT_A_PROGRESS_BAR = 4000
_SCREENS_CSS = Path(__file__).parents[1] / "screens.tcss"


class Opener(ABC):
    def __init__(self, app: App[None], session: Session) -> None:
        self._app, self._session = app, session
        self.exits = False
        """Whether closing the first screen leads to the shell, and not to the game."""

    def screen(self, screen: Screen[None]) -> None:
        self._session.stopwatch.stop()
        if not self._app.stylesheet.has_source(str(_SCREENS_CSS)):
            self._app.stylesheet.read(_SCREENS_CSS)
        self._app.push_screen(screen)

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

    def guarded_game(self, mode: Mode) -> None:
        self._session.open_guarded(mode)
        self.game()

    def pasted_game(self, text: str) -> None:
        def show(timeline: Timeline) -> None:
            self.replay(self._session.keep_imported(timeline), timeline, "Pasted game")

        load = partial(load_game_data, text.encode(errors="replace"), "The pasted game")
        self.work("Reading", len(text), load, show)

    def work(
        self,
        title: str,
        moves: int,
        request: Callable[[Progress], T],
        done: Callable[[T], object],
        refused: Callable[[StorageError], object] | None = None,
    ) -> None:
        """Work on so many moves: at once if they are few, or else behind a progress bar.

        Trouble with a file goes to `refused`, or else becomes a warning.
        """
        answers: list[T] = []
        task = Task(request, title, answers.append)

        def ended() -> None:
            if answers:
                done(answers[0])
            elif refused and isinstance(task.error, StorageError):
                refused(task.error)
            elif isinstance(task.error, StorageError):
                self._session.notices.warn(f"{task.error}.")

        if moves > _MOST_MOVES_WITHOUT_A_PROGRESS_BAR:
            self.busy(task, ended)
            return
        try:
            task.run()
        except StorageError as error:
            task.fail(error)
        ended()

    @abstractmethod
    def busy(self, task: Task[Any], ended: Callable[[], object]) -> None: ...

    @abstractmethod
    def confirm(self, question: str, detail: str, on_yes: Callable[[], object]) -> None: ...

    @abstractmethod
    def help(self, title: str, keys: list[tuple[str, str]], text: str) -> None: ...

    @abstractmethod
    def palette(self) -> None: ...

    @abstractmethod
    def practice(self, game: Game, *, demonstrates: bool = False) -> None: ...

    @abstractmethod
    def modes(self) -> None: ...

    @abstractmethod
    def settings(self) -> None: ...

    @abstractmethod
    def steps(self) -> None: ...

    @abstractmethod
    def records(self, tab: int = 0, *, by_date: bool = False) -> None: ...

    @abstractmethod
    def training(self) -> None: ...

    @abstractmethod
    def lesson(self, lesson: Lesson) -> None: ...

    @abstractmethod
    def drills(self, sitting: Sitting | None = None) -> None: ...

    @abstractmethod
    def analysis(self, board: Board, mode: Mode, *, exponents: bool = False) -> None: ...

    @abstractmethod
    def replay(self, game: Game, timeline: Timeline | None = None, title: str = "") -> None: ...

    @abstractmethod
    def review(self, game: Game, timeline: Timeline | None = None, title: str = "") -> None: ...
