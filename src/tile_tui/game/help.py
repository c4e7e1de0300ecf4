"""The help that a game has had. This is the only definition of "alone"; docs/rules.md gives it."""

from __future__ import annotations

from typing import NamedTuple

NO_GUARD = "off"


class Help(NamedTuple):
    """Undo erases none of this."""

    undos: int = 0
    hints: int = 0
    """Every look at the coach while the game could go on: hints, reviews, autoplay and analysis."""
    stops: int = 0
    guard: str = NO_GUARD
    """The strongest setting under which a move was tried. Until it stops one, it is no help."""
    alone_score: int = 0
    alone_tile: int = 0
    """The score and the best tile that the game had reached before its first help."""
    played_on: bool = False
    """Whether a move has followed the first help."""

    @property
    def is_alone(self) -> bool:
        return not (self.undos or self.hints or self.stops)

    @property
    def has_hint_or_undo(self) -> bool:
        return bool(self.undos or self.hints)

    @property
    def step(self) -> str:
        """The guard's setting that a win with this help counts for."""
        return NO_GUARD if self.is_alone else self.guard

    def is_clean(self, *, seed_chosen: bool) -> bool:
        return self.is_alone and not seed_chosen

    def has_won_alone(self, goal: int | None) -> bool:
        return goal is not None and self.alone_tile >= goal

    def counts_as_alone(self, goal: int | None) -> bool:
        """For the statistics: the game was won alone, or no move followed its first help."""
        return self.has_won_alone(goal) or not self.played_on

    def after_move(self, peak_score: int, best_tile: int) -> Help:
        if self.is_alone:
            return self._replace(alone_score=peak_score, alone_tile=best_tile)
        return self._replace(played_on=True)

    def for_another_try(self) -> Help:
        """A new try at a daily game has had the same help, and has reached nothing yet."""
        return Help(self.undos, self.hints, self.stops, self.step)
