"""The player's progress: the lessons passed, the drills that are due, and their schedule."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, timedelta

from tile_tui.coach.answers import Drill
from tile_tui.coach.lessons import GameFigures, Habit, Lesson
from tile_tui.game.game import Game
from tile_tui.game.wording import count
from tile_tui.storage.files import StorageError
from tile_tui.storage.games import Stored
from tile_tui.storage.learning import Due, Schedule
from tile_tui.storage.store import Store
from tile_tui.training.course import LessonRun
from tile_tui.training.drills import SITTING, Sitting, Try
from tile_tui.training.review import Review

_DAYS_UNTIL_DUE = (0, 1, 3, 7, 21, 60)
_NOT_KEPT = "Cannot save: {}. Lessons and drills go on, and will not be remembered."
_HOW_TO_GET_DRILLS = (
    "Drills are the clear mistakes in your own games. "
    "Play a game to its end, or review the one you are playing, and come back."
)


def days_until(due: float, now: float) -> int:
    return (date.fromtimestamp(due) - date.fromtimestamp(now)).days


def _midnight_after(days: int, now: float) -> float:
    """The start of a local day, so that a drill solved late at night is due the next morning."""
    day = date.fromtimestamp(now) + timedelta(days)
    return datetime(day.year, day.month, day.day).timestamp()


def due_at(now: float) -> Due:
    """A drill that is set further off than any interval was answered under a wrong date."""
    return Due(until=now, after=_midnight_after(_DAYS_UNTIL_DUE[-1] + 2, now))


def after_try(schedule: Schedule, now: float, *, right: bool) -> Schedule:
    """A miss is due again at once. Each success in a row makes the next wait longer."""
    if not right:
        return Schedule(streak=0, due=now, tries=schedule.tries + 1)
    due = due_at(now)
    if due.until < schedule.due <= due.after:
        return schedule  # An early answer does not show that the player will remember it.
    streak = min(schedule.streak + 1, len(_DAYS_UNTIL_DUE) - 1)
    return Schedule(streak, _midnight_after(_DAYS_UNTIL_DUE[streak], now), schedule.tries + 1)


class Trainer:
    def __init__(self, store: Store) -> None:
        self._saver, self._rows, self._learning = store.saver, store.rows, store.learning
        self.passed: set[Lesson] = set()
        """As last read by `passed_lessons`, and those passed since."""
        self._introduced: set[Habit] = set()
        self._runs: dict[Lesson, LessonRun] = {}
        self.seen: set[str] = set()
        """The positions whose answers the analysis board has shown, by `canonical`."""

    def passed_lessons(self) -> set[Lesson]:
        with suppress(StorageError):
            self.passed |= self._learning.passed_lessons()
        return self.passed

    def introduce(self, habit: Habit) -> str:
        """The habit in a sentence, unless the player has had that sentence or passed its lesson."""
        if habit in self._introduced:
            return ""
        self._introduced.add(habit)
        self._rows.look_for_lock()
        with self._saving():
            if habit in self._learning.introduced_habits() or habit.lesson in self.passed_lessons():
                return ""
            self._learning.note_introduction(habit)
        return habit.introduction

    def next_lesson(self) -> Lesson | None:
        passed = self.passed_lessons()
        return next((lesson for lesson in Lesson if lesson not in passed), None)

    def open_lesson(self, lesson: Lesson, *, again: bool = False) -> LessonRun:
        """Continue the lesson where the player left it, unless it is over or `again` is set."""
        self.passed_lessons()
        run = self._runs.get(lesson)
        if run is None:
            with suppress(StorageError):
                run = LessonRun(lesson, self.seen, self._learning.bookmark_of(lesson))
        if again or run is None or run.part is None:
            run = LessonRun(lesson, self.seen, None)
        self._runs[lesson] = run
        return run

    def keep_lesson(self, run: LessonRun) -> None:
        """Call this after each answer, and after each part."""
        with self._saving():
            if run.quiz.passes:
                self.passed.add(run.lesson)
                self._learning.pass_lesson(run.lesson)
            self._learning.keep_bookmark(run.bookmark)

    def keep_figures(self, game: Stored, figures: GameFigures) -> None:
        with self._saving():
            self._learning.keep_figures(game, figures)

    def keep_review(self, game: Game, review: Review, *, with_drills: bool = True) -> None:
        """Keep the figures, the advice and the drills of one of the player's own games."""
        first = game.first_own_turn
        if first is None or not (review.moves or review.mistakes):
            return
        own = review._replace(mistakes=tuple(m for m in review.mistakes if m.turn >= first))
        drills, lesson = own.drills if with_drills else None, review.tip and review.tip.lesson
        with self._saving():
            self._learning.keep_review(game, review.figures, lesson, drills)

    def lesson_to_practise(self) -> Lesson | None:
        return self._learning.latest_lesson()

    def due_drills(self) -> list[Drill]:
        """The drills of the next sitting, still to be judged."""
        return self._learning.due_drills(due_at(time.time()), SITTING, self.lesson_to_practise())

    def count_due(self) -> int:
        """The drills of the next sitting. Any others wait, so that they never pile up in view."""
        return len(self.due_drills())

    def sitting_of(self, judged: list[Drill]) -> Sitting:
        """A drill whose move the coach now accepts keeps its history, and is no longer asked."""
        for drill in judged:
            if drill.played in drill.right:
                with self._saving():
                    self._learning.retire(drill)
        return Sitting((drill for drill in judged if drill.played not in drill.right), self.seen)

    def record_try(self, made: Try) -> None:
        if made.right and not made.credited:
            return
        with self._saving():
            if schedule := self._learning.schedule_of(made.drill):
                after = after_try(schedule, time.time(), right=made.right)
                self._learning.reschedule(made.drill, after)

    def what_is_next(self) -> str:
        if total := self.count_due():
            return f"{count(total, 'drill')} due."
        now = time.time()
        soonest = self._learning.next_due(due_at(now))
        if soonest is None:
            return f"Nothing to drill yet. {_HOW_TO_GET_DRILLS}"
        days = days_until(soonest, now)
        when = {0: "later today", 1: "tomorrow"}.get(days, f"in {days} days")
        return f"No drill is due. The next one is {when}, and each game you play can bring more."

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """If the disk takes no writes, warn once and let the lesson or drill go on."""
        try:
            yield
        except StorageError as error:
            self._saver.report(error, _NOT_KEPT)
