"""Reviewing a game, from its end backwards. Results are cached on disk."""

import json
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from tile_tui.coach.answers import METHOD_VERSION, Advice, Choice, Level
from tile_tui.coach.habits import count_habits
from tile_tui.coach.profiles import is_decision
from tile_tui.coach.reasons import Explainer
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.progress import Progress
from tile_tui.storage import paths
from tile_tui.storage.files import StorageError, read_limited, replace_file
from tile_tui.training.requests import load_coach
from tile_tui.training.review import Mistake, Review, lost_home, next_habit

FILE_MEGABYTES, TOTAL_MEGABYTES = 32, 100


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def load(path: Path) -> dict[str, Any]:
    """The file begins with a digest of the rest, so that damage cannot pass for a result."""
    with suppress(StorageError):
        stated, brace, rest = read_limited(path, FILE_MEGABYTES).partition(b"{")
        if stated == digest(brace + rest).encode():
            return dict(json.loads(brace + rest))
    return {}


def save(path: Path, results: dict[str, Any]) -> None:
    text = json.dumps(results, separators=(",", ":")).encode()
    data = digest(text).encode() + text
    with suppress(OSError):
        if len(data) <= FILE_MEGABYTES << 20:
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, data)
            _prune(path.parents[1])


def _prune(folder: Path) -> None:
    """Each game has a folder. Those written longest ago go, once all are past the limit."""
    total = 0
    for game in sorted(folder.glob("game-*"), key=lambda game: -game.stat().st_mtime_ns):
        total += sum(file.stat().st_size for file in game.iterdir())
        if total > TOTAL_MEGABYTES << 20:
            shutil.rmtree(game, ignore_errors=True)


_FIRST_BLOCK, _GROWTH, _LARGEST_BLOCK = 16, 4, 1024
_GRAPH_POINTS = 64
_JUDGING_SHARE = 0.9


class _Move(NamedTuple):
    turn: int
    choice: Choice
    undone: bool = False


def review_game(
    game: Game, level: Level, timeline: Timeline | None, progress: Progress
) -> Iterator[Review]:
    """Pass the timeline if there is one, since checking a long game again takes a while."""
    timeline = timeline or Timeline(game.record, lambda share: progress(0))
    return _Reviewer(game, level, timeline, progress).run()


class _Reviewer:
    def __init__(self, game: Game, level: Level, timeline: Timeline, progress: Progress) -> None:
        self._game, self._mode, self._timeline, self._progress = game, game.mode, timeline, progress
        self._file = paths.review_folder(game.family) / f"{level}-{METHOD_VERSION}.json"
        self._known = load(self._file)
        self._share = 0.0
        self._coach = load_coach(game.mode, level, progress)

    def run(self) -> Iterator[Review]:
        end, stored = self._timeline.end, len(self._known)
        profile = self._coach.profile(end.board)
        figure = self._coach.evaluator(end.board).figure(end.board)
        result = Review(profile.method, profile.level, figure, end.turns)
        try:
            for block in self._blocks():
                result = self._with_block(result, block)
                self._share = _JUDGING_SHARE * (1 - block.start / max(end.turns, 1))
                self._progress(self._share)
                yield result
            yield (result := self._with_habits(result))
            yield result._replace(graph=self._graph(), complete=True)
        finally:
            if len(self._known) > stored:
                save(self._file, self._known)

    def _blocks(self) -> Iterator[range]:
        """Small at first, for a quick first result; then large, which is more efficient."""
        stop, size = self._timeline.end.turns, _FIRST_BLOCK
        while True:
            yield range(start := max(stop - size, 0), stop)
            if not start:
                return
            stop, size = start, min(_GROWTH * size, _LARGEST_BLOCK)

    def _moves_in(self, block: range) -> list[_Move]:
        made = self._timeline.choices(block.start, block.stop)
        standing = [
            _Move(turn, Choice(*choice)) for turn, choice in enumerate(made, block.start + 1)
        ]
        is_last = block.stop == self._timeline.end.turns
        undone = [
            _Move(turn, Choice(board, way))
            for turn, board, way in self._game.legal_taken_back
            if turn > block.start and (turn <= block.stop or is_last)
        ]
        return [move._replace(undone=True) for move in undone if move not in standing] + standing

    def _with_block(self, result: Review, block: range) -> Review:
        moves = [move for move in self._moves_in(block) if is_decision(move.choice.board)]
        verdicts = self._remembered("", [move.choice for move in moves], self._judge)
        mistakes = list(result.mistakes)
        for (turn, (board, played), undone), (_, saved) in zip(moves, verdicts, strict=True):
            if saved:
                advice = Advice.from_json(saved)
                why = Explainer(board, self._mode).move(advice, played)
                mistakes.append(Mistake(turn, board, played, advice, why, undone))
        mistakes.sort(key=lambda mistake: mistake.turn)
        return result._replace(
            choices=result.choices + len(moves),
            hard_choices=result.hard_choices + sum(is_hard for is_hard, _ in verdicts),
            mistakes=tuple(mistakes),
        )

    def _judge(self, choices: Sequence[Choice]) -> list[object]:
        return [
            [int(is_hard), mistake.as_json() if mistake else 0]
            for is_hard, mistake in self._coach.verdicts(choices)
        ]

    def _with_habits(self, result: Review) -> Review:
        timeline = self._timeline
        counts = count_habits(timeline.choices(), self._mode, self._progress)
        # Someone who makes 2048 breaks habits on purpose, and needs no rule.
        is_a_learner = result.level not in (Level.REACHES_2048, Level.BEST)
        return result._replace(
            habits=counts,
            homeless=lost_home(timeline, str),
            next_habit=next_habit(counts, timeline.best_tile) if is_a_learner else None,
        )

    def _graph(self) -> tuple[tuple[int, float], ...]:
        last = self._timeline.end.turns
        # A power of two, so that a game that has grown keeps most of its points.
        stride = 1 << (last // _GRAPH_POINTS).bit_length()
        turns = sorted({*range(1, last, stride), last} - {0})
        choices = [Choice(*next(self._timeline.choices(turn - 1))) for turn in turns]
        to_come = self._remembered("graph", choices, self._coach.outlook)
        return tuple(
            (turn, self._timeline.state_at(turn - 1).score + points)
            for turn, points in zip(turns, to_come, strict=True)
        )

    def _remembered(
        self,
        kind: str,
        choices: Sequence[Choice],
        work_out: Callable[[Sequence[Choice]], Sequence[object]],
    ) -> list[Any]:
        keys = [digest(f"{kind}{b.cells}{way.value}".encode()) for b, way in choices]
        new = {key: one for key, one in zip(keys, choices, strict=True) if key not in self._known}
        self._known.update(zip(new, work_out(list(new.values())), strict=True))
        return [self._known[key] for key in keys]
