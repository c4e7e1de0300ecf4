"""A request for the coach, and how far it has got."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from tile_tui.progress import Progress, unwatched

T = TypeVar("T")
Request = Callable[[Progress], Iterator[T]]
"""A generator function of answers. It must be picklable, as a `partial` is."""


@dataclass(eq=False)
class Task(Generic[T]):
    request: Request[T]
    title: str = ""
    on_answer: Callable[[T], object] = lambda answer: None
    patience: int = 30
    """A task reports ten times a second, so one that is silent for so many seconds has hung."""
    fallback: str = ""
    """What to tell the player, after the cause, if it fails."""
    answer: T | None = None
    """The latest one. The last is final."""
    progress: float = 0.0
    failure: str = ""
    running: bool = False

    def run(self, progress: Progress = unwatched) -> T:
        """Run it in this process, as the shell commands and plain mode do."""
        *_, last = self.answers(progress)
        return last

    def answers(self, progress: Progress) -> Iterator[T]:
        """The same, for a request that may have no answer."""
        for answer in self.request(progress):
            self.on_answer(answer)
            yield answer
