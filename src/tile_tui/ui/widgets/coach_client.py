"""Asking the coach's process, and hearing its answers on the event loop."""

from collections.abc import Callable
from typing import Any, NamedTuple

from textual.message_pump import MessagePump

from tile_tui.session.worker import Event, Reply, Worker
from tile_tui.training.requests import Answer, Request


class _Asker(NamedTuple):
    owner: MessagePump
    on_answer: Callable[[Any], object]
    on_progress: Callable[[float], object] | None
    on_failure: Callable[[], object] | None
    on_end: Callable[[], object] | None


class CoachClient:
    """One question at a time. After the next one, or `cancel`, nothing more is heard of it."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._worker = Worker(self._from_thread)
        self._asker: _Asker | None = None

    def ask(
        self,
        owner: MessagePump,
        request: Request[Answer],
        on_answer: Callable[[Answer], object],
        on_progress: Callable[[float], object] | None = None,
        on_failure: Callable[[], object] | None = None,
        on_end: Callable[[], object] | None = None,
    ) -> None:
        """`on_end` is called after the last answer, and after a failure too."""
        self._asker = _Asker(owner, on_answer, on_progress, on_failure, on_end)
        self._worker.ask(request)

    def is_working_for(self, owner: MessagePump) -> bool:
        return self._asker is not None and self._asker.owner is owner

    def cancel(self, owner: MessagePump) -> None:
        if self.is_working_for(owner):
            self._asker = None
            self._worker.cancel()

    def close(self) -> None:
        self._asker = None
        self._worker.close()

    def _from_thread(self, reply: Reply) -> None:
        if asker := self._asker:
            asker.owner.call_later(self._deliver, reply)

    def _deliver(self, reply: Reply) -> None:
        if (asker := self._asker) is None or reply.job != self._worker.job:
            return
        if reply.event is Event.ANSWER:
            asker.on_answer(reply.value)
        elif reply.event is Event.PROGRESS:
            if asker.on_progress and isinstance(reply.value, float) and reply.value:
                asker.on_progress(reply.value)
        else:
            self._asker = None
            if reply.event is Event.FAILED:
                self._warn(f"The coach cannot answer: {reply.value}. Ask again to restart it.")
                if asker.on_failure:
                    asker.on_failure()
            if asker.on_end:
                asker.on_end()
