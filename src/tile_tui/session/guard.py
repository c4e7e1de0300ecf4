"""The guard at work: its verdict on the position in play, and the second press after a stop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tile_tui.coach.answers import Advice
from tile_tui.coach.explaining import Comparison, compare
from tile_tui.coach.judging import Question, is_stopped
from tile_tui.coach.profiles import is_decision
from tile_tui.engine import Direction
from tile_tui.progress import CancelledError, Progress, unwatched
from tile_tui.training.requests import load_coach

# A held key first repeats after up to 0.7 s, and a burst of moves has shorter gaps than the pause.
SECONDS_AFTER_A_STOP, PAUSE_SECONDS = 0.75, 0.4
# Someone who taps on for this long means it. After that, only a held key's repeats are ignored.
LONGEST_BURST_SECONDS, REPEAT_SECONDS = 2.0, 0.12


class Guard:
    """Decides whether a move is played or stopped. The screens and plain mode share it."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn
        self.question: Question | None = None
        self.stop: Comparison | None = None
        """The stop that the player has been shown in this position."""
        self.introduction = ""
        """The sentence that teaches that stop's habit, if the habit is new to the player."""
        self.has_failed = False
        self._rated: tuple[Question, Advice] | None = None
        self._stopped_at = self._listens_from = 0.0

    def watch(self, question: Question | None) -> None:
        """Guard this position from now on, or none."""
        if question != self.question:
            self.question, self.stop = question, None

    @property
    def is_quick(self) -> bool:
        """Whether a move can be checked at once. The smallest boards must be solved first."""
        question = self.question
        if question is None or self.has_failed or len(question.board.cells) > 8:
            return True
        with self._giving_up_on_failure():
            if is_decision(question.board, question.mode):
                return load_coach(question.mode, question.level).is_quick(question.board)
        return True

    def rate(self, progress: Progress = unwatched) -> Advice | None:
        """None if no move can be stopped here. A thread calls this too, ahead of the key."""
        question, rated = self.question, self._rated
        if question is None or self.has_failed:
            return None
        # The solution of a small board may have made way for another since it was rated.
        if rated and rated[0] == question and self.is_quick:
            return rated[1]
        with self._giving_up_on_failure():
            coach = load_coach(question.mode, question.level, progress)
            if is_decision(question.board, question.mode):
                advice = coach.advise(question.board)
                self._rated = question, advice
                return advice
        return None

    def allows(self, direction: Direction, pressed_at: float, now: Callable[[], float]) -> bool:
        """Whether to play the move. If not, `stop` says why."""
        if self.stop and pressed_at < self._listens_from:
            burst_ends = min(pressed_at + PAUSE_SECONDS, self._stopped_at + LONGEST_BURST_SECONDS)
            self._listens_from = max(self._listens_from, burst_ends, pressed_at + REPEAT_SECONDS)
            return False
        question, is_repeated = self.question, self.stop and self.stop.worse is direction
        if question is None or direction not in question.board.legal_moves:
            return True
        self.stop = None if is_repeated else self._stop_for(question, direction)
        if self.stop is None:
            return True
        self._stopped_at = now()
        self._listens_from = self._stopped_at + SECONDS_AFTER_A_STOP
        return False

    def allows_typed(self, direction: Direction) -> bool:
        """For plain mode, where each line is deliberate."""
        return self.allows(direction, pressed_at=float("inf"), now=lambda: 0)

    def _stop_for(self, question: Question, direction: Direction) -> Comparison | None:
        advice = self.rate()
        if advice is None or not is_stopped(question, advice, direction):
            return None
        best = advice.options[0].direction
        return compare(question.board, question.mode, advice, best, direction)

    @contextmanager
    def _giving_up_on_failure(self) -> Iterator[None]:
        try:
            yield
        except CancelledError:
            raise
        except Exception as error:  # Whatever went wrong, the game must go on.
            if not self.has_failed:  # The thread and a key can fail together.
                self.has_failed = True
                self._warn(f"The coach cannot answer: {error!r:.120}. The guard stops nothing now.")
