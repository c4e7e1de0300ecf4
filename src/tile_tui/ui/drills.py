"""A sitting of the player's own mistakes."""

from collections.abc import Callable
from typing import Any

from tile_tui.coach.answers import Drill
from tile_tui.engine import Direction
from tile_tui.session.coach_tasks import drills_task, tasks_before_drills
from tile_tui.session.task import Task, cancel
from tile_tui.training.drills import Sitting
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.board.quiz import BLANK, QUIZ_KEYS, Quiz
from tile_tui.ui.widgets.card import Line
from tile_tui.ui.widgets.keybar import Prompt, Shortcut, progress_bar
from tile_tui.ui.widgets.keymap import bindings


class DrillScreen(BoardPage):
    NAME = "Drills"
    BINDINGS = bindings("follow", *QUIZ_KEYS)
    HELP = """\
[b $accent]Drills[/]
Each position is one where you made a clear mistake, turned or mirrored so that you learn the idea \
and not the key. Any move that is nearly as good as the best counts.

[b $accent]They come back[/]
One that you miss comes back in this sitting. One that you get right comes back tomorrow, then \
after 3, 7, 21 and 60 days."""

    def __init__(self, sitting: Sitting | None) -> None:
        """With no sitting, it reviews recent games and takes the drills that are due."""
        super().__init__(BLANK, "numeric")
        self.quiz, self._is_from_a_review = Quiz(self), sitting is not None
        self.quiz.begin(sitting)
        self._trainer = self.session.trainer
        self._tasks = tasks_before_drills(self.session)
        self._coach_task: Task[Any] | None = None
        self._outlook = ""
        self._more_are_due = False

    def on_mount(self) -> None:
        if self.quiz.sitting is None:
            self._prepare()

    def on_unmount(self) -> None:
        cancel(self._coach_task)

    def show(self) -> None:
        if drill := self.quiz.drill:
            self.quiz.show_drill(drill, *([self.shortcut("follow")] if self.quiz.answered else []))
            return
        self.put(BLANK)
        self.announce(self._status())
        self.offer(*([Shortcut("Enter", "another sitting", "next")] if self._more_are_due else []))

    def draw_panel(self) -> None:
        heading = self.quiz.heading_for("Drills")
        if self.quiz.answered:
            self.quiz.draw_verdict(heading, self.quiz.answered)
        elif drill := self.quiz.drill:
            again = "You have seen it before, turned another way." if drill.tries else ""
            origin = Line(again or f"This is from a game in {drill.mode.name} mode.", "$muted")
            self.fill_panel_with_words(heading, "Your move", "Which way is best?", origin)
        elif self.quiz.sitting is None:
            self.fill_panel_with_words(
                heading, "", "Looking through your latest games for mistakes."
            )
        elif self.quiz.sitting.tries:
            self.fill_panel_with_words(heading, "Result", self.quiz.sitting.result, self._outlook)
        else:
            self.fill_panel_with_words(heading, "", self._outlook)

    def swiped(self, direction: Direction) -> None:
        self.action_answer(direction.value)

    def action_answer(self, way: str) -> None:
        if made := self.quiz.answer(Direction(way)):
            self._trainer.record_try(made)
            self._look_ahead()

    def action_next(self) -> None:
        if self.quiz.read_on() or self.quiz.drill or self.quiz.sitting is None:
            self.show()
        elif self._more_are_due:
            self.quiz.begin(None)
            self._tasks, self._more_are_due = tasks_before_drills(self.session), False
            self._prepare()
        else:
            self.action_back()

    def action_follow(self) -> None:
        self.quiz.play_out()

    def action_analyse(self) -> None:
        self.quiz.analyse()

    def _prepare(self) -> None:
        """Start the next review. After the last, judge the drills and begin the sitting."""
        self._coach_task = None
        with self.reporting():
            if review := next(self._tasks, None):
                self._start(review, self._prepare)
            else:
                judging = drills_task(self.session)
                self._start(judging, lambda: self._begin(judging.answer or []))
        if self._coach_task is None:
            self._begin([])
        self.show()

    def _start(self, task: Task[Any], then: Callable[[], object]) -> None:
        self._coach_task = task
        self.app.start(task, lambda: self.announce(self._status()) if task.is_running else then())

    def _begin(self, judged: list[Drill]) -> None:
        self._coach_task = None
        self.quiz.begin(self._trainer.sitting_of(judged))
        self._look_ahead()
        self.show()

    def _look_ahead(self) -> None:
        if self.quiz.sitting and self.quiz.sitting.current is None and not self._is_from_a_review:
            with self.reporting():
                self._outlook = self._trainer.what_is_next()
                self._more_are_due = self._trainer.count_due() > 0

    def _status(self) -> Prompt:
        if task := self._coach_task:
            text = f"{task.title} {progress_bar(task.progress, 20)}"
            return Prompt(text, (self.shortcut("back", "leave"),), "accent")
        return Prompt()
