"""A hint, with its reason, and in words."""

from typing import NamedTuple

from tile_tui.coach.answers import EXACT, Advice, Option
from tile_tui.coach.explain.reasons import Reason, percent
from tile_tui.engine import Board
from tile_tui.levels import Level


class Hint(NamedTuple):
    board: Board
    advice: Advice
    why: Reason

    @property
    def headline(self) -> str:
        """Such as `Left: 39% to make 1024. Right 31%, down 20%.`"""
        options = self.advice.options
        if not options:
            return ""
        first = options[0]
        if first.chance is None:
            return f"Try {first.direction.value}."
        equals = [o for o in options if o.is_best and o.chance == first.chance]
        names = either([option.direction.value for option in equals])
        if len(equals) == len(options) > 2:
            names = f"{first.direction.value}, or any move"
        lead = f"{names}: {chance_text(first, self.advice)} to make {self.advice.goal}."
        rest = ", ".join(
            f"{option.direction.value} {chance_text(option, self.advice)}"
            for option in options
            if option not in equals
        )
        return f"{lead.capitalize()} {rest.capitalize()}{'.' * bool(rest)}".strip()

    @property
    def sentence(self) -> str:
        """For a line of its own, as the shell and plain mode print it."""
        advice = self.advice
        if advice.best is None:
            return self.why.sentence
        return " ".join(
            filter(None, (f"Hint: {advice.best.value}.", chances_line(advice), self.why.sentence))
        )


def chances_line(advice: Advice) -> str:
    if advice.options[0].chance is None:
        return ""
    chances = ", ".join(f"{o.direction.value} {chance_text(o, advice)}" for o in advice.options)
    return f"Chance to make {advice.goal}, for {basis_of(advice.method, advice.level)}: {chances}."


def chance_text(option: Option, advice: Advice) -> str:
    if option.chance is None:
        return ""
    certain = option.risk == 1 or advice.method == EXACT
    return f"{option.chance:.0%}" if certain and option.chance in (0, 1) else percent(option.chance)


def basis_of(method: str, level: Level) -> str:
    """Whose chances these are."""
    if method == EXACT:
        return "perfect play"
    return "the coach's best play" if level is Level.BEST else f"a player who reaches {level}"


def either(words: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
