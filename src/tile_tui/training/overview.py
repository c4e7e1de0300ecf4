"""The progress page in words. The screen and `tile-tui stats` both show this."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from tile_tui.coach.lessons import GameFigures, pooled
from tile_tui.coach.settings import GuardSetting
from tile_tui.game.wording import count, tile_name
from tile_tui.storage.records import Listing
from tile_tui.training.statistics import Statistics
from tile_tui.training.steps import READY_RATE, SLIP_RATE, Steps, slip_tallies

CHARTED_GAMES, RECENT_GAMES, TREND_GAMES = 60, 20, 5
NO_GAMES = "No games yet. A game counts once it is won or over, or was given up after 50 moves."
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
    def uncounted(self) -> list[int]:
        return self.figures.last(CHARTED_GAMES).uncounted if self.shows_slips else []

    @property
    def chart(self) -> list[tuple[Listing, float]]:
        """The latest games, oldest first, each with its slips in 100 moves or its score."""
        games, counted = self.figures.games[-CHARTED_GAMES:], self.figures.counted
        if not self.shows_slips:
            return [(game, game.score) for game in games]
        rates = ((game, counted.get(game.id, GameFigures()).slip_rate) for game in games)
        return [(game, rate) for game, rate in rates if rate is not None]

    @property
    def trend(self) -> str:
        """The answer to whether the player is getting better."""
        if not self.figures.games:
            return NO_GAMES
        return self._slip_trend() if self.shows_slips else self._score_trend()

    @property
    def note(self) -> str:
        """The line under the trend."""
        if chances := self._chances_to_win()[-_CHANCE_WINS_SHOWN:]:
            listed = ", ".join(str(number or "none") for number in chances)
            return f"Second chances that each win took: {listed}."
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

    def _score_trend(self) -> str:
        """Scores vary too much for a verdict, so this gives only the two means."""
        games, number = self.figures.games, _games_to_compare(len(self.figures.games))
        found = f"Mean score, {_last(number)}: {self.figures.last(number).mean_score:,}."
        if before := games[-2 * number : -number]:
            return f"{found} The {len(before)} before: {Statistics(before).mean_score:,}."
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
        return Section(title, [*rows, ("Mean score", f"{recent.mean_score:,}")])

    def _tiles(self, name: str, figures: Statistics) -> Section:
        recent = figures.last(RECENT_GAMES)
        rows = [
            (f"Made {tile_name(tile, self.symbols)}", f"{recent.share_reaching(tile):.0%}")
            for tile in recent.tiles[-_TILES_SHOWN:][::-1]
        ]
        return Section(f"{name}, {count(len(recent.games), 'game')}", rows)

    def _scores(self) -> Section:
        figures = self.figures
        rows = {
            "Games": len(figures.games),
            "Wins": sum(game.won for game in figures.games),
            "Best score": figures.best_score,
            "Mean score": figures.mean_score,
        }
        return Section("All games", [(name, f"{number:,}") for name, number in rows.items()])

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
