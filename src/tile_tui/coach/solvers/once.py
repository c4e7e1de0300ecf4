"""A cache for what is too large or too slow to load twice."""

import threading
from collections.abc import Callable
from functools import cache, wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def once(load: Callable[P, T]) -> Callable[P, T]:
    """Like `functools.cache`, but a second thread waits for the result that the first is making."""
    cached, lock = cache(load), threading.Lock()

    @wraps(load)
    def load_once(*arguments: P.args, **options: P.kwargs) -> T:
        with lock:
            return cached(*arguments, **options)  # type: ignore[arg-type]

    load_once.cache_clear = cached.cache_clear  # type: ignore[attr-defined]
    return load_once
