"""Reviewing a game, from its end backwards. Results are cached on disk."""

import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tile_tui.coach.answers import METHOD_VERSION, Advice, Choice, Level
from tile_tui.coach.causes import Comparison
from tile_tui.coach.habits import count_habits
from tile_tui.coach.profiles import is_decision
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.progress import Progress
from tile_tui.storage import paths
from tile_tui.storage.files import StorageError, read_limited, replace_file
from tile_tui.storage.rows import DAMAGE
from tile_tui.training.requests import load_coach
from tile_tui.training.review import Mistake, Review

FILE_MEGABYTES, TOTAL_MEGABYTES = 32, 100
# Blocks start small, for a quick first result, and then grow, which is more efficient.
_FIRST_BLOCK, _GROWTH, _LARGEST_BLOCK = 32, 2, 256

Verdicts = dict[str, Advice | None]
"""By `_key` of a choice: the advice if the move is a mistake."""


class _ReviewedMove(NamedTuple):
    turn: int
    choice: Choice
    undone: bool = False


def review_game(
    game: Game, level: Level, timeline: Timeline | None, progress: Progress
) -> Iterator[Review]:
    """Pass the timeline if there is one, since checking a long game again takes a while."""
    timeline = timeline or Timeline(game.record, lambda share: progress(0))
    coach, turns = load_coach(game.mode, level, progress), timeline.end.turns
    profile = coach.profile(timeline.end.board)
    review = Review(profile.method, profile.level, turns, unjudged=turns)
    file = paths.review_folder(game.family) / f"{level}-{METHOD_VERSION}.json"
    known = load_verdicts(file)
    cached = len(known)
    try:
        for block in _blocks(turns):
            moves = [m for m in _moves_in(block, game, timeline) if is_decision(m.choice.board)]
            new = [move.choice for move in moves if _key(move.choice) not in known]
            known.update(zip(map(_key, new), coach.mistakes(new), strict=True))
            found = [_mistake(m, game, advice) for m in moves if (advice := known[_key(m.choice)])]
            review = review._replace(
                unjudged=block.start,
                choices=review.choices + len(moves),
                mistakes=(*sorted(found, key=lambda mistake: mistake.turn), *review.mistakes),
            )
            progress(1 - block.start / max(turns, 1))
            yield review
    finally:
        if len(known) > cached:
            save_verdicts(file, known)
    habits = count_habits(timeline.choices(), game.mode, progress)
    yield review._replace(habits=habits, complete=True)


def _blocks(turns: int) -> Iterator[range]:
    stop, size = turns, _FIRST_BLOCK
    while stop > size:
        yield range(stop - size, stop)
        stop, size = stop - size, min(_GROWTH * size, _LARGEST_BLOCK)
    yield range(stop)


def _moves_in(block: range, game: Game, timeline: Timeline) -> list[_ReviewedMove]:
    made = timeline.choices(block.start, block.stop)
    standing = [
        _ReviewedMove(turn, Choice(*choice)) for turn, choice in enumerate(made, block.start + 1)
    ]
    is_last = block.stop == timeline.end.turns
    undone = [
        _ReviewedMove(move.turn, Choice(move.board, move.direction))
        for move in game.legal_taken_back
        if move.turn > block.start and (move.turn <= block.stop or is_last)
    ]
    return [move._replace(undone=True) for move in undone if move not in standing] + standing


def _mistake(move: _ReviewedMove, game: Game, advice: Advice) -> Mistake:
    board, played = move.choice
    both = Comparison(board, game.mode, advice, advice.options[0].direction, played)
    return Mistake(move.turn, board, played, advice, both.reason(), both.lesson(), move.undone)


def _key(choice: Choice) -> str:
    return f"{choice.board} {choice.played.value}"


def load_verdicts(path: Path) -> Verdicts:
    """Any error in the file is a cache miss."""
    with suppress(StorageError, *DAMAGE):
        saved = json.loads(read_limited(path, FILE_MEGABYTES))
        return {key: Advice.from_json(advice) if advice else None for key, advice in saved.items()}
    return {}


def save_verdicts(path: Path, verdicts: Verdicts) -> None:
    saved = {key: advice and advice.as_json() for key, advice in verdicts.items()}
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, json.dumps(saved, separators=(",", ":")).encode())
        _prune(path.parents[1])


def _prune(folder: Path) -> None:
    """Delete the folders of the oldest games, once all of them together are past the limit."""
    total = 0
    for game in sorted(folder.glob("game-*"), key=lambda game: -game.stat().st_mtime_ns):
        total += sum(file.stat().st_size for file in game.iterdir())
        if total > TOTAL_MEGABYTES << 20:
            shutil.rmtree(game, ignore_errors=True)
