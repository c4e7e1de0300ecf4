"""The progress page in words. The screen and `tile-tui stats` both show this."""

from collections.abc import Sequence
from typing import NamedTuple

from tile_tui.coach.settings import GuardSetting
from tile_tui.game.wording import count, tile_name
from tile_tui.training.statistics import Statistics
from tile_tui.training.steps import Steps

CHARTED_GAMES, RECENT_GAMES, TREND_GAMES = 60, 20, 5
NO_GAMES = "No games yet. A game counts once it is won or over, or was given up after 50 moves."
RANGE = "People find about 50% in games of 250 moves, and 75% in games of 1,000."
# One game varies by about five points, so a smaller change between two means of five is noise.
_LEAST_CHANGE = 0.06
_TILES_SHOWN = 4


class Section(NamedTuple):
    title: str
    rows: Sequence[tuple[str, str]] = ()
    """A name and a value. A row with no value is a sentence."""


class Overview(NamedTuple):
    figures: Statistics
    steps: Steps
    setting: GuardSetting
    symbols: str

    @property
    def chart(self) -> list[float]:
        return self.figures.last(CHARTED_GAMES).best_moves

    @property
    def uncounted(self) -> list[int]:
        return self.figures.last(CHARTED_GAMES).uncounted

    @property
    def trend(self) -> str:
        """The answer to whether the player is getting better."""
        shares, games = self.chart, self.figures.games
        if not games:
            return NO_GAMES
        if not shares:
            return "" if self.uncounted else "Best moves are counted on 4x4, without gates."
        # The same player finds more best moves on the tidy boards that a stronger guard keeps.
        step = GuardSetting(games[-1].guard)
        alike = [game for game in games[-CHARTED_GAMES:] if game.guard == step]
        if not (shares := self.figures._replace(games=alike).best_moves):
            return ""
        last, before = shares[-TREND_GAMES:], shares[-2 * TREND_GAMES : -TREND_GAMES]
        recent = "game" if len(last) == 1 else f"{len(last)} games"
        now = sum(last) / len(last)
        found = f"Best moves, last {recent} on step {step.number}: {now:.0%}"
        if len(before) < TREND_GAMES:
            return f"{found}. A trend needs {count(2 * TREND_GAMES - len(shares), 'more game')}."
        earlier = sum(before) / len(before)
        if abs(now - earlier) < _LEAST_CHANGE:
            return f"{found}, about the same as before."
        return f"{found}, {'up' if now > earlier else 'down'} from {earlier:.0%}."

    @property
    def path(self) -> Section:
        def name(step: GuardSetting) -> str:
            return f"{'●' if step is self.setting else ' '} {step.number} {step}"

        return Section(
            "Wins on each step",
            [(name(step), self.steps.wins_on(step) or "·") for step in GuardSetting],
        )

    @property
    def tiles(self) -> Section:
        alone = self.figures.alone
        if not (recent := alone.last(RECENT_GAMES)).games:
            return Section("Alone", [("Your games without help will show here.", "")])
        rows = [
            (f"Made {tile_name(tile, self.symbols)}", f"{recent.share_reaching(tile):.0%}")
            for tile in recent.tiles[-_TILES_SHOWN:][::-1]
        ]
        title = f"Alone, {count(len(recent.games), 'game')}"
        return Section(title, [*rows, ("Mean score", f"{recent.mean_score:,}")])

    @property
    def habits(self) -> Section:
        recent = self.figures.last(RECENT_GAMES)
        rows = [(h.rule, f"{kept.share:.0%}") for h, kept in recent.habit_totals.items() if kept.of]
        return Section(f"Habits, {count(len(recent.figures), 'game')}" if rows else "Habits", rows)
