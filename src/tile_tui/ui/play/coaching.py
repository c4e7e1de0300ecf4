"""Help on the game screen: hints and autoplay."""

import time
from collections.abc import Callable
from functools import partial

from textual.timer import Timer

from tile_tui.coach.answers import Reason
from tile_tui.coach.explaining import Comparison
from tile_tui.coach.habits import habits_apply
from tile_tui.engine import Direction
from tile_tui.engine.notation import MAX_TILE
from tile_tui.engine.state import State
from tile_tui.session.coach_tasks import hint_task
from tile_tui.session.task import Task, cancel
from tile_tui.training.course import habit_move
from tile_tui.training.requests import find_move
from tile_tui.ui.board.painter import Marks, hint_marks
from tile_tui.ui.widgets.advice import reason_lines, solving_prompt, with_advice
from tile_tui.ui.widgets.card import CardText
from tile_tui.ui.widgets.keybar import Prompt, Speed
from tile_tui.ui.widgets.screens import BaseScreen

# One move can double a tile several times, and a game with a tile past the limit cannot be read.
_LARGEST_PLAYED_ON = MAX_TILE >> 16


class Coaching:
    def __init__(self, screen: BaseScreen, changed: Callable[[], object]) -> None:
        self._screen, self._session, self._changed = screen, screen.session, changed
        self._hint_task: Task[Comparison] | None = None
        self._hinted: State | None = None
        self._move_task: Task[Direction | None] | None = None
        self._next_move: Timer | None = None
        self.playing = False
        self.by_habits = False
        """Whether autoplay follows the course, and not the coach's own best play."""
        self.planned: tuple[Direction, Reason] | None = None
        """The move that the habits are about to make."""
        self.speed = Speed()

    @property
    def hint(self) -> Comparison | None:
        is_current = self._hinted is self._session.game.state
        return self._hint_task.answer if self._hint_task and is_current else None

    @property
    def is_hinting(self) -> bool:
        is_thinking = self._hint_task is not None and self._hint_task.is_running
        return is_thinking or self.hint is not None

    @property
    def waiting(self) -> Prompt | None:
        """What to say while the coach has no answer yet."""
        task = self._hint_task or self._move_task
        if task is None:
            return None
        is_thinking = self._hint_task and task.is_running
        return solving_prompt(task) or (Prompt("Thinking…", tone="muted") if is_thinking else None)

    @property
    def why(self) -> Reason | None:
        if self.planned:
            return self.planned[1]
        return self.hint.why if self.hint else None

    @property
    def marks(self) -> Marks:
        if self.planned:
            return Marks(self.planned[0])
        return hint_marks(self.hint)

    @property
    def card(self) -> CardText | None:
        symbols = self._session.symbols
        if hint := self.hint:
            return with_advice(CardText("Hint", tone="success"), hint.advice, hint.why, symbols)
        planned = self.planned
        return planned and CardText("The habits", reason_lines(planned[1], symbols), "success")

    def ask_hint(self) -> None:
        is_asked = self._hint_task and not self._hint_task.has_failed
        if not (self.playing or is_asked or self._session.game.board.is_stuck):
            self._hint_task, self._hinted = hint_task(self._session), self._session.game.state
            self._screen.app.start(self._hint_task, self._changed)
            self._changed()

    def keep_hinting(self, *, is_wanted: bool) -> None:
        """A tracked game has a hint for each position, without being asked."""
        if self._hinted is not self._session.game.state or not is_wanted:
            self.stop()
            self._hinted = None
            if is_wanted:
                self.ask_hint()

    def demonstrate(self) -> None:
        self.by_habits, self.speed = True, Speed(1)
        self.toggle_autoplay()

    def change_speed(self, by: int) -> None:
        self.speed.change(by)
        self._changed()

    def toggle_autoplay(self) -> None:
        was_playing = self.playing
        self.stop()
        if not (was_playing or self._session.game.board.is_stuck):
            self._session.start_autoplay()
            self.playing = True
            self._ask_move()
            self._changed()

    @property
    def can_play_by_habits(self) -> bool:
        return habits_apply(self._session.game.board, self._session.game.mode)

    def switch_style(self) -> None:
        if self.playing and self.can_play_by_habits:
            self.stop()
            self.by_habits = not self.by_habits
            self.toggle_autoplay()

    def stop(self) -> None:
        """End autoplay, and drop the hint."""
        if self.playing or self._hint_task:
            cancel(self._hint_task)
            cancel(self._move_task)
            self.playing = False
            self._hint_task = self._move_task = self.planned = None
            if self._next_move:
                self._next_move.stop()
            self._changed()

    def _ask_move(self) -> None:
        game, asked = self._session.game, time.perf_counter()

        def changed() -> None:
            if task.is_running:
                self._changed()
            elif (
                task.answer is None
                or game.best_tile > _LARGEST_PLAYED_ON
                or self._session.game.state is not game.state
            ):
                self.stop()
            else:
                self._session.slide_for_coach(task.answer)
                wait = max(asked + self.speed.pause - time.perf_counter(), 0.001)
                self._next_move = self._screen.set_timer(wait, self._ask_move)

        if self.playing and self.by_habits and self.can_play_by_habits:
            self._plan_by_habits()
        elif self.playing:
            task = self._move_task = Task(partial(find_move, game.board, game.mode))
            self._screen.app.start(task, changed)

    def _plan_by_habits(self) -> None:
        """Each move is named first, and made after the pause, so that it can be checked by eye."""

        def play() -> None:
            if self.planned:
                self._session.slide_for_coach(self.planned[0])
                self._plan_by_habits()

        game = self._session.game
        self.planned = None if game.board.is_stuck else habit_move(game.board, game.mode)
        self.playing = self.planned is not None
        self._changed()
        if self.playing:
            self._next_move = self._screen.set_timer(self.speed.pause, play)
