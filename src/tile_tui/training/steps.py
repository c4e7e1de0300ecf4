"""The path from a first guarded win to winning alone, and what to say about a win."""

from collections.abc import Sequence
from typing import NamedTuple

from tile_tui.coach.lessons import GameFigures
from tile_tui.coach.settings import GuardSetting
from tile_tui.game.game import Game
from tile_tui.game.help import NO_GUARD
from tile_tui.game.wording import count
from tile_tui.storage.records import Category, Listing, Wins
from tile_tui.storage.store import Store

LOSSES_IN_A_ROW = 3
READY_RATE = 8
"""Slips in 100 moves. This is about where the people in our logs begin to win alone."""
SLIP_RATE = "Slips in 100 moves"


def is_ready(figures: GameFigures | None) -> bool:
    """Whether a won game has earned the next step."""
    if figures is None or figures.lacks_slips:
        return False
    return (figures.slip_rate or 0) <= READY_RATE


class Steps(NamedTuple):
    """How far the player has come in one mode and size."""

    wins: Sequence[Wins] = ()
    latest: Sequence[Listing] = ()
    """The last few games that were won or lost, latest first."""
    last_figures: GameFigures | None = None

    @classmethod
    def read(cls, store: Store, category: Category) -> "Steps":
        latest, figures = store.records.latest_results(category, LOSSES_IN_A_ROW), None
        if latest:
            counted = store.learning.figures([latest[0].id]).get(latest[0].id)
            figures = counted if latest[0].has_slips else GameFigures()
        return cls(store.records.wins(category), latest, figures)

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

    def step_to_try(self, setting: GuardSetting) -> GuardSetting | None:
        """The step to offer for the next game, if it is not the one that is set."""
        step, last = setting, self.latest[0] if self.latest else None
        lost_here = [game for game in self.latest if not game.won and game.guard == setting]
        if last and last.win_guard:
            step = step_after_win(last.win_guard, self.last_figures, setting)
        elif setting is GuardSetting.OFF and not self.wins:
            step = GuardSetting.HABITS
        elif len(lost_here) == LOSSES_IN_A_ROW:
            step = setting.moved(-1)
        return None if step is setting else step


def step_after_win(won_on: str, figures: GameFigures | None, setting: GuardSetting) -> GuardSetting:
    """One step lighter if the win has earned that, unless a lighter one is set already."""
    if not is_ready(figures):
        return setting
    return max(GuardSetting(won_on).moved(1), setting, key=lambda step: step.number)


def what_the_next_step_needs(game: Game, figures: GameFigures | None) -> str:
    """It is empty unless a guarded win had too many slips."""
    is_on_a_step = game.kind.ranks and game.win is not None and game.win.step != NO_GUARD
    if not (is_on_a_step and figures and (habit := figures.habit_to_practise)) or is_ready(figures):
        return ""
    return f"The next step needs {READY_RATE} or fewer. Work on “{habit.rule}”."


def how_it_was_won(game: Game) -> str:
    """Such as `on step 2, blunders, with 1 hint`. It is empty for a game with no win of its own."""
    win = game.win
    if win is None or not game.kind.is_own:
        return ""
    if game.chance:
        return f"with {count(game.chance.number, 'second chance')}"
    if win.is_alone:
        return "alone, with no help"
    helps = [count(n, noun) for n, noun in ((win.hints, "hint"), (win.undos, "undo")) if n]
    step = "without the guard" if win.guard == NO_GUARD else f"on {GuardSetting(win.guard).step}"
    return f"{step}, with {' and '.join(helps)}" if helps else step


def summary_of(game: Game, figures: GameFigures | None) -> dict[str, str]:
    """The facts that a win, the end of a game and its review all give."""
    facts = {"Moves": f"{game.state.turns:,}"}
    if game.help.guard != NO_GUARD or game.help.stops:
        facts["Stops"] = f"{game.help.stops:,}"
    if figures and figures.slip_rate is not None:
        facts[SLIP_RATE] = f"{figures.slip_rate:.1f}"
    return facts


def slip_tallies(figures: GameFigures) -> dict[str, str]:
    """Each habit's number of slips. The habit whose slips cost most comes first."""
    return {habit.rule: f"{figures.slips[habit].slips:,}" for habit in figures.costliest_first}
