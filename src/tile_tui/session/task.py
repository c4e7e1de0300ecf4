"""A request for the coach, and how far it has got."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from tile_tui.progress import Progress, unwatched

T = TypeVar("T")


@dataclass(eq=False)
class Task(Generic[T]):
    """The app runs its request in a thread. The shell commands and plain mode call `run`."""

    request: Callable[[Progress], T]
    title: str = ""
    on_answer: Callable[[T], object] = lambda answer: None
    answer: T | None = None
    progress: float = 0.0
    has_failed: bool = False
    running: bool = False

    def run(self, progress: Progress = unwatched) -> T:
        self.answer = self.request(progress)
        self.on_answer(self.answer)
        return self.answer


def cancel(task: Task[T] | None) -> None:
    if task:
        task.running = False
