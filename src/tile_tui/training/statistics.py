"""Statistics over the games that count, for each mode and size."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tile_tui.coach.answers import Habit, HabitCounts, Lesson, Tally
from tile_tui.engine.modes import MODES
from tile_tui.game.game import Game
from tile_tui.game.wording import tile_name
from tile_tui.storage.records import Category, Listing, by_category
from tile_tui.storage.store import Store

RECENT = 20
NO_GAMES = "No games yet. A game counts once it is over, or was given up after 50 moves."

_TILES_SHOWN = 5


class Statistics(NamedTuple):
    games: list[Listing]
    """Oldest first."""
    counted: Mapping[int, HabitCounts]

    @property
    def best_score(self) -> int:
        return max(game.score for game in self.games)

    @property
    def mean_score(self) -> int:
        return round(sum(game.score for game in self.games) / len(self.games))

    @property
    def wins(self) -> int:
        return sum(game.won for game in self.games)

    @property
    def tiles(self) -> list[int]:
        """Each tile from 8 up to the best ever made."""
        best = max(game.best_tile for game in self.games)
        return [1 << exponent for exponent in range(3, best.bit_length())]

    def share_reaching(self, tile: int) -> float:
        return sum(game.best_tile >= tile for game in self.games) / len(self.games)

    @property
    def alone(self) -> Statistics:
        """The games without help. Only they show the player's own strength."""
        return self._replace(games=[game for game in self.games if not game.hints])

    @property
    def helped(self) -> Statistics:
        return self._replace(games=[game for game in self.games if game.hints])

    @property
    def recent(self) -> Statistics:
        return self.last(RECENT)

    @property
    def earlier(self) -> Statistics | None:
        """The games before the recent ones, as many again at most."""
        games = self.games[-2 * RECENT : -RECENT]
        return self._replace(games=games) if games else None

    @property
    def habits(self) -> list[HabitCounts]:
        """Game by game, for those that have been counted."""
        return [counts for game in self.games if (counts := self.counted.get(game.id))]

    @property
    def habit_totals(self) -> HabitCounts:
        games = self.habits
        return {
            habit: Tally(sum(c[habit].kept for c in games), sum(c[habit].of for c in games))
            for habit in (Habit if games else ())
        }

    @property
    def uncounted(self) -> list[int]:
        """Latest first."""
        games = (g for g in self.games[::-1] if g.size == "4x4" and not MODES[g.mode].has_gates)
        return [game.id for game in games if game.id not in self.counted]

    def last(self, number: int) -> Statistics:
        return self._replace(games=self.games[-number:])

    def comparison(self, symbols: str = "numeric") -> list[tuple[str, ...]]:
        """A table, with its headings: the games played alone, their trend, and those with help."""
        alone, helped = self.alone, self.helped
        groups = {f"Alone {len(alone.games):,}": alone} if alone.games else {}
        if earlier := alone.earlier:
            groups |= {f"{len(earlier.games)} before": earlier, f"Last {RECENT}": alone.recent}
        if helped.games:
            groups[f"Helped {len(helped.games):,}"] = helped
        parts = groups.values()
        rows = [("", *groups)]
        for tile in self.tiles[-_TILES_SHOWN:][::-1]:
            shares = (f"{part.share_reaching(tile):.0%}" for part in parts)
            rows.append((f"Made {tile_name(tile, symbols)}", *shares))
        rows.append(("Mean score", *(f"{part.mean_score:,}" for part in parts)))
        return rows


def read_statistics(store: Store, games: Sequence[Listing]) -> dict[Category, Statistics]:
    counted = store.learning.habit_counts()
    return {
        category: Statistics(sorted(listed, key=lambda game: game.when), counted)
        for category, listed in by_category(game for game in games if game.counts).items()
    }


def stop_counts(game: Game) -> dict[str, int]:
    """The guard's stops in a game, by the habit that it named, most frequent first."""
    counts = Counter({habit.rule: game.stops[habit] for habit in Habit if habit in game.stops})
    others = sum(game.stops.values()) - counts.total()
    return dict(counts.most_common()) | ({"Other blunders": others} if others else {})


def lesson_for_stops(game: Game) -> Lesson | None:
    return max(
        (each for each in Lesson if each in game.stops),
        key=lambda each: game.stops[each],
        default=None,
    )
