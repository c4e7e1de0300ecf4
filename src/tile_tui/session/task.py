"""A piece of slow work, and how far it has got."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

from tile_tui.progress import Progress, unwatched

T = TypeVar("T")


class Status(Enum):
    NEW = auto()
    RUNNING = auto()
    DONE = auto()
    FAILED = auto()
    CANCELLED = auto()


@dataclass(eq=False)
class Task(Generic[T]):
    """The app runs its request in a thread. The shell commands and plain mode call `run`."""

    request: Callable[[Progress], T]
    title: str = ""
    on_answer: Callable[[T], object] = lambda answer: None
    status: Status = Status.NEW
    progress: float = 0.0
    answer: T | None = None
    error: Exception | None = None

    @property
    def is_running(self) -> bool:
        return self.status is Status.RUNNING

    @property
    def has_failed(self) -> bool:
        return self.status is Status.FAILED

    def run(self, progress: Progress = unwatched) -> T:
        answer = self.request(progress)
        self.succeed(answer)
        return answer

    def succeed(self, answer: T) -> None:
        self.status, self.answer = Status.DONE, answer
        self.on_answer(answer)

    def fail(self, error: Exception) -> None:
        self.status, self.error = Status.FAILED, error


def cancel(task: Task[T] | None) -> None:
    """The request ends when it next reports progress. Nothing more is heard of it."""
    if task and task.is_running:
        task.status = Status.CANCELLED
