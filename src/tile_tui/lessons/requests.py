"""What the coach can be asked. `jobs.answer` has the answers."""

from contextlib import suppress
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

from tile_tui.engine import Board
from tile_tui.engine.modes import Mode
from tile_tui.game.game import Game, Kind, TakenBack
from tile_tui.game.record import Record
from tile_tui.game.timeline import Timeline
from tile_tui.levels import AUTO, Level
from tile_tui.storage import listings, paths
from tile_tui.storage.files import StorageError
from tile_tui.storage.store import Store

_RECENT_GAMES = 9


class AskHint(NamedTuple):
    """Answered by one `Hint` or more, each sharper than the last."""

    board: Board
    mode: Mode
    level: Level


class AskMove(NamedTuple):
    """Answered by a `Direction`, or None."""

    board: Board
    mode: Mode
    level: Level = Level.BEST


class AskReview(NamedTuple):
    """Answered by a growing `Review`, of which the last is complete."""

    record: Record
    timeline: Timeline | None
    """Handed over, since checking a long game again would keep the player waiting."""
    taken_back: tuple[TakenBack, ...]
    level: Level
    folder: Path | None
    """Where its results are kept."""

    @classmethod
    def of(cls, game: Game, level: Level, timeline: Timeline | None = None) -> "AskReview":
        return cls(
            game.record, timeline, game.legal_taken_back, level, paths.review_folder(game.family)
        )


Request = AskHint | AskMove | AskReview


def level_for(choice: str, game: Game, store: Store | None) -> Level:
    """`auto` follows the player's recent games; or this game, if it is all there is to go by."""
    if choice != AUTO:
        return Level(choice)
    tiles: list[int] = []
    if store and game.kind is not Kind.IMPORTED:
        with suppress(StorageError):
            tiles = store.read(lambda db: listings.recent_best_tiles(db, _RECENT_GAMES))
    return Level.reaching(median_low(tiles or [game.best_tile]))
