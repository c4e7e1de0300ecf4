"""Reviewing a game: from its end backwards, where the mistakes are, and never a move twice."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

from tile_tui.coach.answers import METHOD_VERSION, Advice, Choice, Verdict
from tile_tui.coach.evaluators import Evaluator, evaluator_for
from tile_tui.coach.explain.reasons import explain_move
from tile_tui.engine import Board
from tile_tui.game.progress import Progress
from tile_tui.game.timeline import Timeline
from tile_tui.lessons import review_cache
from tile_tui.lessons.requests import AskReview
from tile_tui.lessons.review import Mistake, Review
from tile_tui.storage import paths

_FIRST_BLOCK, _LARGEST_BLOCK = 64, 1024
_GRAPH_POINTS = 96
_JUDGING_SHARE = 0.9


def review(request: AskReview, progress: Progress) -> Iterator[Review]:
    return _Reviewer(request, progress).run()


class _Reviewer:
    def __init__(self, request: AskReview, progress: Progress) -> None:
        self._request, self._progress, self._mode = request, progress, request.record.mode
        self._timeline = request.timeline or Timeline(request.record, lambda share: progress(0))
        self._file = request.folder and request.folder / f"{request.level}-{METHOD_VERSION}.json"
        self._known = review_cache.load(self._file) if self._file else {}
        self._share = 0.0
        self._cache_folder = paths.cache_folder()

    def run(self) -> Iterator[Review]:
        turns, stored = self._timeline.end.turns, len(self._known)
        evaluator = self._evaluator(self._timeline.end.board)
        result = Review(evaluator.method, evaluator.level, turns)
        try:
            for block in self._blocks():
                result = self._with_block(result, block)
                self._share = _JUDGING_SHARE * (1 - block.start / max(turns, 1))
                yield result
            yield result._replace(graph=self._graph(), complete=True)
        finally:
            if self._file and len(self._known) > stored:
                review_cache.save(self._file, self._known)

    def _blocks(self) -> Iterator[range]:
        """Small at first, for a quick first result; then large, which is more efficient."""
        stop, size = self._timeline.end.turns, _FIRST_BLOCK
        while True:
            yield range(start := max(stop - size, 0), stop)
            if not start:
                return
            stop, size = start, min(2 * size, _LARGEST_BLOCK)

    def _with_block(self, result: Review, block: range) -> Review:
        made = self._timeline.choices(block.start, block.stop)
        standing = [(turn, Choice(*choice)) for turn, choice in enumerate(made, block.start + 1)]
        is_last, redone = block.stop == result.moves, set(standing)
        undone = [
            (turn, Choice(board, way))
            for turn, board, way in self._request.taken_back
            if turn > block.start and (turn <= block.stop or is_last)
            if (turn, Choice(board, way)) not in redone
        ]
        moves = undone + standing
        saved = self._answers("", [choice for _, choice in moves], self._judge)
        mistakes, choices, good_choices = [], result.choices, result.good_choices
        for number, ((turn, choice), (mattered, good, *evidence)) in enumerate(
            zip(moves, saved, strict=True)
        ):
            choices, good_choices = choices + mattered, good_choices + (mattered and good)
            if evidence:
                advice = Advice.from_json(evidence[1])
                why = explain_move(choice.board, self._mode, advice, choice.played)
                mistakes.append(
                    Mistake(turn, *choice, evidence[0], advice, why, number < len(undone))
                )
        in_order = sorted(chain(mistakes, result.mistakes), key=lambda mistake: mistake.turn)
        return result._replace(choices=choices, good_choices=good_choices, mistakes=tuple(in_order))

    def _graph(self) -> tuple[tuple[int, float], ...]:
        last = self._timeline.end.turns
        # A power of two, so that a game that has grown keeps most of its points.
        stride = 1 << (last // _GRAPH_POINTS).bit_length()
        turns = sorted({*range(1, last, stride), last} - {0})
        choices = [Choice(*next(self._timeline.choices(turn - 1))) for turn in turns]
        chances = self._answers("graph", choices, lambda by, some: by.chances(some, self._pulse))
        return tuple(point for point in zip(turns, chances, strict=True) if point[1] is not None)

    def _judge(self, evaluator: Evaluator, choices: Sequence[Choice]) -> list[object]:
        return [_as_json(verdict) for verdict in evaluator.judge(choices, self._pulse)]

    def _answers(
        self,
        kind: str,
        choices: Sequence[Choice],
        work_out: Callable[[Evaluator, Sequence[Choice]], Sequence[object]],
    ) -> list[Any]:
        keys = [
            review_cache.digest(f"{kind}{board.cells}{way.value}".encode())
            for board, way in choices
        ]
        missing: defaultdict[Evaluator, dict[str, Choice]] = defaultdict(dict)
        for key, choice in zip(keys, choices, strict=True):
            if key not in self._known:
                missing[self._evaluator(choice.board)][key] = choice
        for evaluator, wanted in missing.items():
            evaluator.prepare([board for board, _ in wanted.values()], self._progress)
            self._known.update(zip(wanted, work_out(evaluator, list(wanted.values())), strict=True))
        return [self._known[key] for key in keys]

    def _evaluator(self, board: Board) -> Evaluator:
        return evaluator_for(board, self._mode, self._request.level, self._cache_folder)

    def _pulse(self) -> None:
        self._progress(self._share)


def _as_json(verdict: Verdict) -> list[object]:
    evidence = [verdict.cost, verdict.advice.as_json()] if verdict.advice else []
    return [int(verdict.mattered), int(verdict.good), *evidence]
