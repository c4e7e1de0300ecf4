"""What the screens show of the player's other games. A method can raise `StorageError`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tile_tui.game.game import Game
from tile_tui.storage.records import BestTime, Category, Dailies, Listing
from tile_tui.storage.store import Store
from tile_tui.training.statistics import Statistics, read_statistics


class Standing(NamedTuple):
    """How the other games of its mode and size compare with one game."""

    family: str = ""
    best_tile: int | None = None
    """None until it has been read."""
    best_times: Mapping[int, int] = {}
    rank: tuple[int, int] | None = None
    """Of a finished game: its place among the high scores, and how many there are."""


class History:
    def __init__(self, store: Store) -> None:
        self._store = store

    def past_games(self) -> list[Listing]:
        return self._store.records.past_games()

    def game(self, game_id: int) -> Game:
        return self._store.game(game_id).game

    def best_times(self, category: Category) -> list[BestTime]:
        return self._store.records.best_times(category)

    def dailies(self) -> Dailies:
        return self._store.records.dailies()

    def statistics(self, games: Sequence[Listing]) -> dict[Category, Statistics]:
        return read_statistics(self._store, games)

    def standing(self, game: Game) -> Standing:
        records, category = self._store.records, Category.of(game.mode, game.board.size)
        times = records.best_times(category, without=game.family)
        return Standing(
            game.family,
            records.best_tile(category, without=game.family),
            {best.tile: best.milliseconds for best in times},
            records.rank(game) if game.kind.ranks and game.board.is_stuck else None,
        )
