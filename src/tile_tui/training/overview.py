"""The progress page in words. The screen and `tile-tui stats` both show this."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from tile_tui.coach.lessons import GameFigures, pooled
from tile_tui.coach.settings import GuardSetting
from tile_tui.game.wording import amount, count, tile_name
from tile_tui.storage.records import Listing
from tile_tui.training.statistics import Statistics
from tile_tui.training.steps import READY_RATE, SLIP_RATE, Steps, slip_tallies

CHARTED_GAMES, RECENT_GAMES, TREND_GAMES = 60, 20, 5
NO_GAMES = "No games yet. A game counts once it is won, lost, or left after 50 moves."
_LEAST_TREND_GAMES = 2
# One game varies by about two slips in 100 moves, even if it is long.
_LEAST_CHANGE = 1.5
_TILES_SHOWN, _CHANCE_WINS_SHOWN = 4, 10


class Section(NamedTuple):
    title: str
    rows: Sequence[tuple[str, str]] = ()
    """A name and a value. A row with no value is a sentence."""


class Overview(NamedTuple):
    figures: Statistics
    steps: Steps
    setting: GuardSetting
    symbols: str
    uses_coach: bool

    @property
    def shows_slips(self) -> bool:
        """Otherwise the page leads with scores and best tiles."""
        return self.uses_coach and any(game.has_slips for game in self.figures.games[-1:])

    @property
    def ranks_by_tile(self) -> bool:
        return any(game.category.ranks_by_tile for game in self.figures.games[-1:])

    @property
    def uncounted(self) -> list[int]:
        return self.figures.last(CHARTED_GAMES).uncounted if self.shows_slips else []

    @property
    def chart(self) -> list[tuple[Listing, float]]:
        """The latest games, oldest first, each with its slips, its doublings or its score."""
        games, counted = self.figures.games[-CHARTED_GAMES:], self.figures.counted
        if not self.shows_slips and self.ranks_by_tile:
            return [(game, game.best_tile.bit_length() - 1) for game in games]
        if not self.shows_slips:
            return [(game, game.score) for game in games]
        rates = ((game, counted.get(game.id, GameFigures()).slip_rate) for game in games)
        return [(game, rate) for game, rate in rates if rate is not None]

    @property
    def trend(self) -> str:
        """The answer to whether the player is getting better."""
        if not self.figures.games:
            return NO_GAMES
        return self._slip_trend() if self.shows_slips else self._trend_of_results()

    @property
    def note(self) -> str:
        """The line under the trend."""
        if chances := self._chances_to_win()[-_CHANCE_WINS_SHOWN:]:
            listed = ", ".join(str(number or "none") for number in chances)
            return f"Second chances that each win took: {listed}."
        if self.shows_slips and self.ranks_by_tile:
            return self._trend_of_results()
        if self.shows_slips and self.chart:
            return f"Fewer is better. With {READY_RATE} or fewer, a win offers the next step."
        return ""

    @property
    def sections(self) -> tuple[Section, ...]:
        if not self.figures.games:
            return ()
        if not self.uses_coach:
            return self._tiles("Best tiles", self.figures), self._scores()
        slips = (self._slips(),) if self.shows_slips else ()
        return self._path(), self._alone(), *slips

    def _slip_trend(self) -> str:
        games = [game for game in self.figures.last(CHARTED_GAMES).figures if game.moves]
        if not games:
            return ""
        number = _games_to_compare(len(games))
        now, before = pooled(games[-number:]), pooled(games[-2 * number : -number])
        found = f"{SLIP_RATE}, {_last(number)}: {now.slip_rate}"
        if now.slip_rate is None or before.slip_rate is None:
            return f"{found}."
        change = now.slip_rate - before.slip_rate
        if abs(change) < max(_LEAST_CHANGE, 2 * _standard_error(now, before)):
            return f"{found}, about the same as before."
        return f"{found}, {'up' if change > 0 else 'down'} from {before.slip_rate}."

    def _trend_of_results(self) -> str:
        """Results vary too much for a verdict, so this gives only the two figures."""

        def typical(figures: Statistics) -> str:
            if self.ranks_by_tile:
                return tile_name(figures.usual_tile, self.symbols)
            return amount(figures.mean_score)

        games, number = self.figures.games, _games_to_compare(len(self.figures.games))
        name = "Median best tile" if self.ranks_by_tile else "Mean score"
        found = f"{name}, {_last(number)}: {typical(self.figures.last(number))}."
        if before := games[-2 * number : -number]:
            return f"{found} The {len(before)} before: {typical(Statistics(before))}."
        return found

    def _chances_to_win(self) -> list[int]:
        """From the first win that took any, with the later wins alone as 0."""
        wins = list(self.figures.chance_wins)
        if wins:
            alone = self.figures.alone.games
            wins += [game for game in alone if game.won and game.when > wins[0].when]
        return [game.chances for game in sorted(wins, key=lambda game: game.when)]

    def _path(self) -> Section:
        def name(step: GuardSetting) -> str:
            return f"{'●' if step is self.setting else ' '} {step.number} {step}"

        rows = [(name(step), self.steps.wins_on(step) or "·") for step in GuardSetting]
        return Section("Wins on each step", rows)

    def _alone(self) -> Section:
        if not (recent := self.figures.alone.last(RECENT_GAMES)).games:
            return Section("Alone", [("Your games without help will show here.", "")])
        title, rows = self._tiles("Alone", recent)
        mean = [] if self.ranks_by_tile else [("Mean score", amount(recent.mean_score))]
        return Section(title, [*rows, *mean])

    def _tiles(self, name: str, figures: Statistics) -> Section:
        recent = figures.last(RECENT_GAMES)
        tiles = recent.tiles[::-1][:_TILES_SHOWN]
        if self.ranks_by_tile:  # There the best tiles lie far apart.
            tiles = sorted({game.best_tile for game in recent.games}, reverse=True)[:_TILES_SHOWN]
        rows = [
            (f"Made {tile_name(tile, self.symbols)}", f"{recent.share_reaching(tile):.0%}")
            for tile in tiles
        ]
        return Section(f"{name}, {count(len(recent.games), 'game')}", rows)

    def _scores(self) -> Section:
        figures = self.figures
        rows = {
            "Games": amount(len(figures.games)),
            "Wins": amount(sum(g.won for g in figures.games)),
        }
        if self.ranks_by_tile:
            rows["Best tile"] = tile_name(figures.best_game.best_tile, self.symbols)
            rows["Made on move"] = amount(figures.best_game.tile_turn)
        else:
            rows["Best score"] = amount(figures.best_score)
            rows["Mean score"] = amount(figures.mean_score)
        return Section("All games", list(rows.items()))

    def _slips(self) -> Section:
        games = self.figures.last(TREND_GAMES).figures
        rows = list(slip_tallies(pooled(games)).items())
        return Section(f"Slips, {_last(len(games))}" if rows else "Slips", rows)


def _games_to_compare(games: int) -> int:
    """With too few games for a comparison, this is all of them."""
    return min(games // 2, TREND_GAMES) if games >= 2 * _LEAST_TREND_GAMES else games


def _last(number: int) -> str:
    return "last game" if number == 1 else f"last {number} games"


def _standard_error(one: GameFigures, other: GameFigures) -> float:
    """Of the difference between two rates, if each move were a slip by chance."""
    share = (one.slip_count + other.slip_count) / (one.moves + other.moves)
    return 100 * sqrt(share * (1 - share) * (1 / one.moves + 1 / other.moves))
