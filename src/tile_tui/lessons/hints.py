"""A hint, with its reason, and in words."""

from typing import NamedTuple

from tile_tui.coach.answers import Advice
from tile_tui.coach.figures import figure_name, figure_text, figures_line
from tile_tui.coach.reasons import Reason
from tile_tui.engine import Board, Direction


class Hint(NamedTuple):
    board: Board
    advice: Advice
    why: Reason

    @property
    def rivals(self) -> list[Direction]:
        """The best move, and the first that is worse: the two whose lines are worth comparing."""
        options = self.advice.options
        worse = [option for option in options if not option.is_best] or options[1:]
        return [option.direction for option in (*options[:1], *worse[:1])]

    @property
    def headline(self) -> str:
        """For a window with no panel: `Points to come: left 6,100, right 3,900.`"""
        advice = self.advice
        if advice.best is None:
            return ""
        if not advice.settled:
            return f"Perhaps {advice.best.value}…"
        if not figure_name(advice):
            return f"Try {advice.best.value}."
        figures = (f"{o.direction.value} {figure_text(o, advice)}" for o in advice.options[:2])
        return f"{figure_name(advice)}: {', '.join(figures)}."

    @property
    def sentence(self) -> str:
        """For a line of its own, as the shell and plain mode print it."""
        if self.advice.best is None:
            return self.why.sentence
        parts = f"Hint: {self.advice.best.value}.", figures_line(self.advice), self.why.in_full
        return " ".join(filter(None, parts))
