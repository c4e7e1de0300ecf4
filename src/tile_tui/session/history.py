"""What the screens show of the player's other games. A method can raise `StorageError`."""

from collections.abc import Mapping
from typing import NamedTuple

from tile_tui.coach.lessons import Lesson
from tile_tui.coach.settings import GuardSetting
from tile_tui.game.game import Game, Kind
from tile_tui.game.help import NO_GUARD
from tile_tui.game.wording import count
from tile_tui.storage.records import Category, Dailies
from tile_tui.storage.store import Store
from tile_tui.training.overview import CHARTED_GAMES, Overview
from tile_tui.training.statistics import Statistics
from tile_tui.training.steps import Steps
from tile_tui.training.trainer import Trainer


class Standing(NamedTuple):
    """How the other games of its mode and size compare with one game."""

    family: str = ""
    best_tile: int | None = None
    """None until it has been read."""
    best_times: Mapping[int, int] = {}
    rank: tuple[int, int] | None = None
    """Of a finished game: its place among the high scores, and how many there are."""
    has_won_alone: bool = True
    steps: Steps = Steps()
    has_used_coach: bool = False
    knows_gates: bool = True
    """Whether the player has passed their lesson, or played another game among gates."""
    dailies: Dailies | None = None
    """It is read only for a finished game."""
    drills_due: int = 0
    """After a finished game, for a player who has answered drills before."""

    def offers_daily(self, game: Game) -> bool:
        """Whether today's game in this mode and size is still to be played."""
        if self.dailies is None or game.kind.is_practice or not game.board.is_stuck:
            return False
        return self.dailies.today(game.mode, game.board.size) is None

    @property
    def streak(self) -> str:
        """The days in a row with a daily game, such as `3 days`. It is empty if there is none."""
        days = self.dailies.streak if self.dailies else 0
        return count(days, "day") if days else ""

    def offers_gates_lesson(self, game: Game) -> bool:
        return game.mode.has_gates and game.kind.ranks and game.untouched and not self.knows_gates


class Suggestion(NamedTuple):
    words: str
    action: str
    """The named action that leads there."""


class History:
    def __init__(self, store: Store, trainer: Trainer) -> None:
        self._store, self._trainer = store, trainer
        self._records, self._learning = store.records, store.learning

    def steps(self, category: Category) -> Steps:
        return Steps.read(self._store, category)

    def overview(
        self, figures: Statistics, category: Category, setting: GuardSetting, symbols: str
    ) -> Overview:
        counted = self._learning.figures([game.id for game in figures.games[-CHARTED_GAMES:]])
        figures = figures._replace(counted={**figures.counted, **counted})
        return Overview(figures, self.steps(category), setting, symbols, self.uses_coach(setting))

    def uses_coach(self, setting: GuardSetting) -> bool:
        """Someone who does not is shown none of the coach's words."""
        return setting is not GuardSetting.OFF or self._learning.has_used_coach()

    def suggestions(self, steps: Steps, setting: GuardSetting) -> list[Suggestion]:
        """The most pressing comes first."""
        found: list[Suggestion] = []
        if not self.uses_coach(setting):
            return found
        if due := self._trainer.count_due():
            found.append(Suggestion(f"{count(due, 'drill')} due.", "train"))
        if steps.has_begun and (step := steps.step_to_try(setting)):
            found.append(Suggestion(f"Try {step.step}.", "guard"))
        if lesson := self._trainer.lesson_to_practise():
            found.append(Suggestion(f"Last review: {lesson.rule.lower()}.", "train"))
        return found

    def standing(self, game: Game) -> Standing:
        records, category = self._records, Category.of(game.mode, game.board.size)
        times = records.best_times(category, without=game.family)
        is_over = game.board.is_stuck
        return Standing(
            game.family,
            records.best_tile(category, without=game.family),
            {best.tile: best.milliseconds for best in times},
            records.rank(game) if game.kind.ranks and is_over else None,
            not game.kind.ranks or self._has_another_win_alone(game, category),
            self.steps(category),
            self._learning.has_used_coach(),
            not game.mode.has_gates or self._knows_gates(game),
            records.dailies() if is_over else None,
            self._trainer.count_due() if is_over and self._learning.has_drilled() else 0,
        )

    def _knows_gates(self, game: Game) -> bool:
        has_passed = Lesson.GATES in self._learning.passed_lessons()
        return has_passed or self._records.has_played_gates(without=game.family)

    def _has_another_win_alone(self, game: Game, category: Category) -> bool:
        wins = self._records.wins(category, without=game.family)
        if any(won.unaided for won in wins if won.step == NO_GUARD):
            return True
        tries = self._records.help_of_tries(game.family) if game.kind is Kind.DAILY else []
        won_alone = sum(each.has_won_alone(game.goal) for each in tries)
        return won_alone > int(game.help.has_won_alone(game.goal))
