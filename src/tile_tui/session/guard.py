"""The guard at work: its verdict on the position in play, and the second press after a stop."""

from collections.abc import Callable
from functools import partial

from tile_tui.coach.guard import Question, Stop, stops_in
from tile_tui.coach.habits import habits_apply
from tile_tui.engine import Direction
from tile_tui.session.task import Task
from tile_tui.training.requests import find_stops

# A held key first repeats after up to 0.7 s, and a burst of moves has shorter gaps than the pause.
SECONDS_AFTER_A_STOP, PAUSE_SECONDS = 0.75, 0.4
# Someone who taps on for this long means it. After that, only a held key's repeats are ignored.
LONGEST_BURST_SECONDS, REPEAT_SECONDS = 2.0, 0.12
_PATIENCE_SECONDS = 10
_FALLBACK = "The guard now stops only a move that could end the game."


class Guard:
    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn
        self.question: Question | None = None
        self.stop: Stop | None = None
        """The stop that the player has been shown in this position."""
        self.has_failed = False
        """Whether the coach could not rate the moves, so that only their risk is checked."""
        self._stops: dict[Direction, Stop] | None = None
        self._stopped_at = self._listens_from = 0.0

    @property
    def is_rated(self) -> bool:
        """Whether this position's verdict comes from the coach."""
        question = self.question
        if question is None or self.has_failed or question.board.is_stuck:
            return False
        return habits_apply(question.board, question.mode)

    @property
    def is_ready(self) -> bool:
        return self._stops is not None or not self.is_rated

    def watch(self, question: Question | None) -> None:
        """Guard this position from now on, or none."""
        if question != self.question:
            self.question, self.stop, self._stops = question, None, None

    def task(self) -> Task[dict[Direction, Stop]]:
        """The request to the coach that makes the guard ready."""
        question = self.question
        assert question is not None

        def keep(stops: dict[Direction, Stop]) -> None:
            if question == self.question:
                self._stops = stops

        request = partial(find_stops, question)
        return Task(request, on_answer=keep, patience=_PATIENCE_SECONDS, fallback=_FALLBACK)

    def allows(self, direction: Direction, pressed_at: float, now: float) -> bool:
        """Whether to play the move. If not, `stop` says why. The guard must be ready."""
        if self.stop and pressed_at < self._listens_from:
            burst_ends = min(pressed_at + PAUSE_SECONDS, self._stopped_at + LONGEST_BURST_SECONDS)
            self._listens_from = max(self._listens_from, burst_ends, pressed_at + REPEAT_SECONDS)
            return False
        if self.question is None or direction not in self.question.board.legal_moves:
            return True
        if self._stops is None:
            self._stops = stops_in(self.question, None)
        if direction not in self._stops or self._stops[direction] is self.stop:
            self.stop = None
            return True
        self.stop, self._stopped_at = self._stops[direction], now
        self._listens_from = now + SECONDS_AFTER_A_STOP
        return False

    def allows_typed(self, direction: Direction) -> bool:
        """For plain mode, which asks the coach itself, and where each line is deliberate."""
        if not self.is_ready:
            try:
                self.task().run()
            except Exception as error:  # Whatever went wrong, the game must go on.
                self.has_failed = True
                self._warn(f"The coach cannot answer: {error}. {_FALLBACK}")
        return self.allows(direction, pressed_at=float("inf"), now=0)
