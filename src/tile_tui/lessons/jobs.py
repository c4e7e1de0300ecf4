"""Answering requests. Importing this loads the coach, so the game does it in another process."""

import os
from collections.abc import Iterator

# The coach's matrices are small, and more threads only take a core from the game.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from tile_tui.coach.evaluators import Evaluator, evaluator_for
from tile_tui.coach.explain.reasons import explain_hint
from tile_tui.engine import Direction
from tile_tui.game.progress import Progress, unwatched
from tile_tui.lessons.hints import Hint
from tile_tui.lessons.requests import AskHint, AskMove, AskReview, Request
from tile_tui.lessons.reviewer import review
from tile_tui.storage import paths

__all__ = ["answer", "hints", "move", "review"]


def answer(request: Request, progress: Progress) -> Iterator[object]:
    match request:
        case AskHint():
            yield from hints(request, progress)
        case AskMove():
            yield move(request, progress)
        case AskReview():
            yield from review(request, progress)


def hints(request: AskHint, progress: Progress = unwatched) -> Iterator[Hint]:
    board, mode, _ = request
    for advice in _prepared(request, progress).advise(board, lambda: progress(0)):
        yield Hint(board, advice, explain_hint(board, mode, advice))


def move(request: AskMove, progress: Progress = unwatched) -> Direction | None:
    return _prepared(request, progress).move(request.board)


def _prepared(request: AskHint | AskMove, progress: Progress) -> Evaluator:
    evaluator = evaluator_for(request.board, request.mode, request.level, paths.cache_folder())
    evaluator.prepare([request.board], progress)
    return evaluator
