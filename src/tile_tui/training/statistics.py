"""Statistics over the games that count, for each mode and size."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tile_tui.coach.lessons import GameFigures, Habit, HabitCounts, Tally
from tile_tui.game.game import Kind
from tile_tui.storage.records import Category, Listing, by_category, rank_key


def mean_of(scores: Sequence[int]) -> int:
    """Rounded, and without a float, which cannot hold the largest scores."""
    return (2 * sum(scores) + len(scores)) // (2 * len(scores))


class Statistics(NamedTuple):
    games: list[Listing]
    """Oldest first."""
    counted: Mapping[int, GameFigures] = {}
    chance_wins: Sequence[Listing] = ()
    """The second chances that were won, oldest first. They are not among the games."""

    @property
    def best_score(self) -> int:
        return max(game.score for game in self.games)

    @property
    def best_game(self) -> Listing:
        return min(self.games, key=rank_key)

    @property
    def usual_tile(self) -> int:
        """The median of the best tiles."""
        return sorted(game.best_tile for game in self.games)[(len(self.games) - 1) // 2]

    @property
    def mean_score(self) -> int:
        return mean_of([game.score for game in self.games])

    @property
    def tiles(self) -> list[int]:
        """Each tile from 8 up to the best ever made."""
        best = max((game.best_tile for game in self.games), default=0)
        return [1 << exponent for exponent in range(3, best.bit_length())]

    def share_reaching(self, tile: int) -> float:
        return sum(game.best_tile >= tile for game in self.games) / len(self.games)

    @property
    def alone(self) -> Statistics:
        """Each game has the score and the tile that it reached alone."""
        games = [
            game._replace(score=game.alone_score, best_tile=game.alone_tile)
            for game in self.games
            if game.counts_as_alone
        ]
        return self._replace(games=games)

    @property
    def helped(self) -> Statistics:
        return self._replace(games=[game for game in self.games if not game.counts_as_alone])

    @property
    def figures(self) -> list[GameFigures]:
        """Game by game, for those that have been counted."""
        return [found for game in self.games if (found := self.counted.get(game.id))]

    @property
    def best_moves(self) -> list[float]:
        return [game.best_moves.share for game in self.figures if game.best_moves.of]

    @property
    def slip_rates(self) -> list[float]:
        return [game.slip_rate for game in self.figures if game.slip_rate is not None]

    @property
    def habit_totals(self) -> HabitCounts:
        totals: dict[Habit, Tally] = {}
        for game in self.figures:
            for habit, tally in game.habits.items():
                so_far = totals.get(habit, Tally())
                totals[habit] = Tally(so_far.kept + tally.kept, so_far.of + tally.of)
        return totals

    @property
    def uncounted(self) -> list[int]:
        """Latest first."""
        games = (game for game in self.games[::-1] if game.has_slips)
        found = ((game.id, self.counted.get(game.id)) for game in games)
        return [game_id for game_id, figures in found if figures is None or figures.lacks_slips]

    def last(self, number: int) -> Statistics:
        return self._replace(games=self.games[-number:])


def statistics_of(games: Sequence[Listing]) -> dict[Category, Statistics]:
    """A game that has been won counts at once, although it can go on."""
    families: defaultdict[str, list[Listing]] = defaultdict(list)
    for game in games:
        if game.counts:
            families[game.family].append(game)
    chance_wins = by_category(g for g in games if g.won and g.kind == Kind.SECOND_CHANCE)
    return {
        category: Statistics(_in_order(listed), {}, _in_order(chance_wins.get(category, [])))
        for category, listed in by_category(map(_as_one_game, families.values())).items()
    }


def _in_order(games: list[Listing]) -> list[Listing]:
    return sorted(games, key=lambda game: game.when)


def _as_one_game(forks: list[Listing]) -> Listing:
    """The fork or try that ranks best, with all that the others reached."""
    best = min(forks, key=rank_key)
    if len(forks) == 1:
        return best
    return best._replace(
        won=max(game.won for game in forks),
        best_tile=max(game.best_tile for game in forks),
        alone_score=max(game.alone_score for game in forks),
        alone_tile=max(game.alone_tile for game in forks),
        played_on=max(game.played_on for game in forks),
    )
