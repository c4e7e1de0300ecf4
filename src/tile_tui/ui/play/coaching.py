"""Help on the game screen: tips for a newcomer, hints and autoplay."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.timer import Timer

from tile_tui.engine import Direction
from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.engine.state import State
from tile_tui.game.game import Game
from tile_tui.session.session import Turn
from tile_tui.ui.board.painter import Marks, hint_marks
from tile_tui.ui.widgets.caption import Card, stacked
from tile_tui.ui.widgets.keybar import Speed
from tile_tui.ui.widgets.screens import BaseScreen

_CELLS = {
    DOUBLER: "x2 is a gate: it doubles the first tile to enter.",
    HALVER: "/2 is a gate: it halves the first tile to enter.",
    1: "A 1 joins only another 1. x2 mends it; /2 removes it.",
}
_EXPONENTS = "Tiles show exponents: 1 is 2, 2 is 4, and 10 is 1024."
# Anyone further into a game has seen it all.
_NEW_GAME_TURNS = 60


class FirstSights:
    def __init__(self) -> None:
        self._told: set[str] = set()

    def line_for(self, game: Game, symbols: str) -> str | None:
        if game.state.turns > _NEW_GAME_TURNS:
            return None
        lines = [_EXPONENTS] if symbols == "exponent" else []
        lines += (line for cell, line in _CELLS.items() if cell in game.board.cells)
        line = next((line for line in lines if line not in self._told), None)
        if line:
            self._told.add(line)
        return line


if TYPE_CHECKING:
    from tile_tui.coach.reasons import Reason
    from tile_tui.training.course import HabitMove
    from tile_tui.training.requests import Hint


class Coaching:
    def __init__(self, screen: BaseScreen, changed: Callable[[Turn | None], object]) -> None:
        self._screen, self._session, self._changed = screen, screen.session, changed
        self._asked_about: State | None = None
        self._next_move: Timer | None = None
        self.playing = False
        self.by_habits = False
        """Whether autoplay follows the course, and not the coach's own best play."""
        self.planned: HabitMove | None = None
        """The move that the habits are about to make."""
        self.hint: Hint | None = None
        self.solved = 0.0
        """How far the coach has got with a board that it must solve first."""
        self.speed = Speed()

    @property
    def thinking(self) -> bool:
        return self._asked_about is not None and self.hint is None

    @property
    def why(self) -> Reason | None:
        said = self.hint or self.planned
        return said and said.why

    @property
    def marks(self) -> Marks:
        if self.planned:
            return Marks(self.planned.direction, best_label="next")
        return hint_marks(self.hint)

    def draw(self, card: Card) -> None:
        from tile_tui.coach.figures import player_name
        from tile_tui.ui.widgets.advice import reason_lines, show_advice

        if hint := self.hint:
            card.label("Hint", player_name(hint.advice.method, hint.advice.level), "success")
            show_advice(card, hint.advice, reason_lines(hint.why))
        elif planned := self.planned:
            card.label("The five habits", tone="success")
            card.show(stacked(filter(None, reason_lines(planned.why)), gap=True))

    def ask_hint(self) -> None:
        game = self._session.game
        if not (self.playing or game.board.is_stuck or self._asked_about is game.state):
            self._asked_about, self.hint = game.state, None
            from tile_tui.session.help import hint_request

            request = hint_request(self._session)
            self._screen.app.hints.ask(
                self._screen, request, self._hinted, self._solving, self.stop
            )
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
    def can_follow_the_course(self) -> bool:
        from tile_tui.coach.habits import habits_apply

        return habits_apply(self._session.game.board, self._session.game.mode)

    def switch_style(self) -> None:
        if self.playing and self.can_follow_the_course:
            self.stop()
            self.by_habits = not self.by_habits
            self.toggle_autoplay()

    def stop(self) -> None:
        """End autoplay, and drop the hint."""
        if self.playing or self._asked_about:
            self.playing, self._asked_about, self.hint, self.solved = False, None, None, 0.0
            self.planned = None
            self._screen.app.hints.cancel(self._screen)
            if self._next_move:
                self._next_move.stop()
            self._changed(None)

    def _hinted(self, hint: Hint) -> None:
        self.hint, self.solved = hint, 0.0
        self._changed(None)

    def _solving(self, share: float) -> None:
        self.solved = share
        self._changed(None)

    def _ask_move(self) -> None:
        from tile_tui.training.requests import AskMove

        game, asked = self._session.game, time.perf_counter()

        def play(direction: Direction | None) -> None:
            if direction is None or self._session.game.state is not game.state:
                self.stop()
                return
            self.solved = 0.0
            self._changed(self._session.slide_for_coach(direction))
            wait = max(asked + self.speed.pause - time.perf_counter(), 0.001)
            self._next_move = self._screen.set_timer(wait, self._ask_move)

        if self.playing and self.by_habits and self.can_follow_the_course:
            self._plan_by_habits()
        elif self.playing:
            request = AskMove(game.board, game.mode)
            self._screen.app.hints.ask(self._screen, request, play, self._solving, self.stop)

    def _plan_by_habits(self, turn: Turn | None = None) -> None:
        """Each move is named first, and made after the pause, so that it can be checked by eye."""
        from tile_tui.training.course import habit_move

        def play() -> None:
            if self.planned:
                self._plan_by_habits(self._session.slide_for_coach(self.planned.direction))

        self.planned = habit_move(
            self._session.game.board, self._session.game.mode, self._session.symbols
        )
        self.playing = self.planned is not None
        self._changed(turn)
        if self.playing:
            self._next_move = self._screen.set_timer(self.speed.pause, play)
