"""The path from a first guarded win to winning alone, and what to say about a win."""

from collections.abc import Sequence
from typing import NamedTuple

from tile_tui.coach.lessons import GameFigures
from tile_tui.coach.settings import GuardSetting
from tile_tui.game.game import Game
from tile_tui.game.help import NO_GUARD, Help
from tile_tui.game.wording import count
from tile_tui.storage.records import Category, Listing, Records, Wins

LOSSES_IN_A_ROW = 3


class Steps(NamedTuple):
    """How far the player has come in one mode and size."""

    wins: Sequence[Wins] = ()
    latest: Sequence[Listing] = ()
    """The last few games that were won or lost, latest first."""

    @classmethod
    def read(cls, records: Records, category: Category) -> "Steps":
        return cls(records.wins(category), records.latest_results(category, LOSSES_IN_A_ROW))

    @property
    def has_begun(self) -> bool:
        """Whether the player has shown any interest in the guard."""
        steps = [*(won.step for won in self.wins), *(game.guard for game in self.latest)]
        return any(step != NO_GUARD for step in steps)

    def wins_on(self, step: GuardSetting) -> str:
        """Such as `★ 3`, or `★ 3, 1 helped` if one of them had a hint or an undo."""
        won = next((won for won in self.wins if won.step == step), None)
        if won is None:
            return ""
        helped = won.games - won.unaided
        return f"★ {won.games:,}" + (f", {helped:,} helped" if helped else "")

    def suggestion(self, setting: GuardSetting) -> GuardSetting | None:
        """The step to offer for the next game, if it is not the one that is set."""
        step, last = setting, self.latest[0] if self.latest else None
        lost_here = [game for game in self.latest if not game.won and game.guard == setting]
        if last and last.win_guard:
            step = max(GuardSetting(last.win_guard).moved(1), setting, key=lambda s: s.number)
        elif setting is GuardSetting.OFF and not self.wins:
            step = GuardSetting.HABITS
        elif len(lost_here) == LOSSES_IN_A_ROW:
            step = setting.moved(-1)
        return None if step is setting else step


def how_it_was_won(win: Help) -> str:
    """Such as `on step 2, blunders, with 1 hint`."""
    if win.is_alone:
        return "alone, with no help"
    helps = [count(n, noun) for n, noun in ((win.hints, "hint"), (win.undos, "undo")) if n]
    step = "without the guard" if win.guard == NO_GUARD else f"on {GuardSetting(win.guard).step}"
    return f"{step}, with {' and '.join(helps)}" if helps else step


def summary_of(game: Game, figures: GameFigures | None) -> dict[str, str]:
    """The facts that a win, the end of a game and its review all give."""
    facts = {"Moves": f"{game.state.turns:,}"}
    if game.help.guard != NO_GUARD:
        facts["Stops"] = f"{game.help.stops:,}"
    if figures and figures.best_moves.of:
        facts["Best moves"] = f"{figures.best_moves.share:.0%}"
    return facts
