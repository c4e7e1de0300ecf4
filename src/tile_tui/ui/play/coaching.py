"""Help on the game screen: tips for a newcomer, hints and autoplay."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual.timer import Timer

from tile_tui.engine import Direction
from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.game.game import Game
from tile_tui.session.session import Turn
from tile_tui.ui.board.painter import Marks, hint_marks
from tile_tui.ui.widgets.caption import Card, stacked
from tile_tui.ui.widgets.keybar import Prompt, Speed
from tile_tui.ui.widgets.screens import BaseScreen

if TYPE_CHECKING:
    from tile_tui.coach.wording import Reason
    from tile_tui.session.task import Task
    from tile_tui.training.requests import Contrast, Hint

_CELLS = {
    DOUBLER: "x2 is a gate: it doubles the first tile to enter.",
    HALVER: "/2 is a gate: it halves the first tile to enter.",
    1: "A {1} joins only another {1}. x2 makes it a {2}, and /2 removes it.",
}
_EXPONENTS = "Tiles show exponents: 1 is 2, 2 is 4, and 10 is 1024."
# A player who is further into a game needs no tips.
_NEW_GAME_TURNS = 60


class Tips:
    """One line about each unusual kind of cell, shown the first time that it appears."""

    def __init__(self) -> None:
        self._shown: set[str] = set()

    def next_for(self, game: Game, symbols: str) -> str | None:
        if game.state.turns > _NEW_GAME_TURNS:
            return None
        tips = [_EXPONENTS] if symbols == "exponent" else []
        tips += (tip for cell, tip in _CELLS.items() if cell in game.board.cells)
        tip = next((tip for tip in tips if tip not in self._shown), None)
        if tip:
            self._shown.add(tip)
        return tip


class Coaching:
    def __init__(self, screen: BaseScreen, changed: Callable[[Turn | None], object]) -> None:
        self._screen, self._session, self._changed = screen, screen.session, changed
        self._hint_task: Task[Hint] | None = None
        self._move_task: Task[Direction | None] | None = None
        self._next_move: Timer | None = None
        self.playing = False
        self.by_habits = False
        """Whether autoplay follows the course, and not the coach's own best play."""
        self.planned: tuple[Direction, Reason] | None = None
        """The move that the habits are about to make."""
        self.speed = Speed()

    @property
    def hint(self) -> Hint | None:
        return self._hint_task.answer if self._hint_task else None

    @property
    def contrast(self) -> Contrast | None:
        from tile_tui.training.requests import Contrast

        return Contrast.of(self.hint, self._session.game.mode)

    @property
    def waiting(self) -> Prompt | None:
        """What to say while the coach has no answer yet."""
        task = self._hint_task or self._move_task
        if task is None:
            return None
        from tile_tui.ui.widgets.advice import solving_prompt

        is_thinking = self._hint_task and task.running and task.answer is None
        return solving_prompt(task) or (Prompt("Thinking…", tone="muted") if is_thinking else None)

    @property
    def why(self) -> Reason | None:
        if self.planned:
            return self.planned[1]
        return self.hint.why if self.hint else None

    @property
    def marks(self) -> Marks:
        if self.planned:
            return Marks(self.planned[0], best_label="next")
        return hint_marks(self.hint)

    def draw(self, card: Card) -> None:
        from tile_tui.ui.widgets.advice import reason_lines, show_advice

        if hint := self.hint:
            card.label("Hint", tone="success")
            show_advice(card, hint.advice, hint.why, self._session.symbols)
        elif planned := self.planned:
            card.label("The five habits", tone="success")
            card.show(stacked(reason_lines(planned[1], self._session.symbols), gap=True))

    def ask_hint(self) -> None:
        from tile_tui.session.help import hint_task

        is_asked = self._hint_task and not self._hint_task.failure
        if not (self.playing or is_asked or self._session.game.board.is_stuck):
            self._hint_task = hint_task(self._session)
            self._screen.app.hints.start(self._hint_task, lambda: self._changed(None))
            self._changed(None)

    def toggle_autoplay(self) -> None:
        was_playing = self.playing
        self.stop()
        if not (was_playing or self._session.game.board.is_stuck):
            self._session.start_autoplay()
            self.playing = True
            self._ask_move()
            self._changed(None)

    @property
    def can_play_by_habits(self) -> bool:
        from tile_tui.coach.habits import habits_apply

        return habits_apply(self._session.game.board, self._session.game.mode)

    def switch_style(self) -> None:
        if self.playing and self.can_play_by_habits:
            self.stop()
            self.by_habits = not self.by_habits
            self.toggle_autoplay()

    def stop(self) -> None:
        """End autoplay, and drop the hint."""
        if self.playing or self._hint_task:
            self._screen.app.hints.cancel(self._hint_task or self._move_task)
            self.playing = False
            self._hint_task = self._move_task = self.planned = None
            if self._next_move:
                self._next_move.stop()
            self._changed(None)

    def _ask_move(self) -> None:
        from tile_tui.session.task import Task
        from tile_tui.training.requests import find_move

        game, asked = self._session.game, time.perf_counter()

        def changed() -> None:
            if task.running:
                if task.answer is None:
                    self._changed(None)
            elif task.answer is None or self._session.game.state is not game.state:
                self.stop()
            else:
                self._changed(self._session.slide_for_coach(task.answer))
                wait = max(asked + self.speed.pause - time.perf_counter(), 0.001)
                self._next_move = self._screen.set_timer(wait, self._ask_move)

        if self.playing and self.by_habits and self.can_play_by_habits:
            self._plan_by_habits()
        elif self.playing:
            task = self._move_task = Task(partial(find_move, game.board, game.mode))
            self._screen.app.hints.start(task, changed)

    def _plan_by_habits(self, turn: Turn | None = None) -> None:
        """Each move is named first, and made after the pause, so that it can be checked by eye."""
        from tile_tui.training.course import habit_move

        def play() -> None:
            if self.planned:
                self._plan_by_habits(self._session.slide_for_coach(self.planned[0]))

        game = self._session.game
        self.planned = None if game.board.is_stuck else habit_move(game.board, game.mode)
        self.playing = self.planned is not None
        self._changed(turn)
        if self.playing:
            self._next_move = self._screen.set_timer(self.speed.pause, play)
