"""The coach's figures in words, the same on every screen."""

from math import floor, log10

from tile_tui.coach.answers import Advice, Figure, Level, Method, Option
from tile_tui.coach.reasons import tile


def figure_name(advice: Advice) -> str:
    return {
        Figure.POINTS: "Points to come",
        Figure.NEAR_POINTS: f"Points in {advice.horizon} moves",
        Figure.RATING: "Rating",
        Figure.NONE: "",
    }[advice.figure]


def figure_text(option: Option, advice: Advice) -> str:
    """Show only the digits that the method measures reliably."""
    if advice.figure is Figure.NONE:
        return ""
    if advice.figure is Figure.RATING:
        return f"{option.value:.1f}"
    if advice.method is Method.EXACT:
        return f"{option.value:,.0f}"
    steps = 250 if advice.method is Method.NETWORK else 25
    step = 10 ** floor(log10(max(advice.options[0].value / steps, 1)))
    return f"{step * round(option.value / step) or round(option.value):,}"


def chance_text(option: Option, advice: Advice) -> str:
    """Playouts cannot show that something is certain, or impossible."""
    if option.chance is None:
        return ""
    if option.chance in (0, 1) and (option.risk == 1 or advice.method is Method.EXACT):
        return f"{option.chance:.0%}"
    rounded = round(100 * option.chance)
    return "<1%" if rounded < 1 else ">99%" if rounded > 99 else f"{rounded}%"


def has_chances(advice: Advice) -> bool:
    """A row of "<1%" would say nothing."""
    return any((option.chance or 0) >= 0.005 for option in advice.options)


def player_phrase(method: Method, level: Level) -> str:
    """Whose play the figures assume."""
    if method is Method.EXACT:
        return "perfect play"
    if method is Method.NETWORK:
        return "the network's search"
    if level is Level.BEST:
        return "play by a rule of thumb"
    return f"a player who reaches {tile(int(level))}"


def legend(advice: Advice) -> str:
    return f"{figure_name(advice)}, for {player_phrase(advice.method, advice.level)}"


def chance_name(advice: Advice) -> str:
    unsearched = ", with no search" if advice.method is Method.NETWORK else ""
    return f"Chance of {tile(advice.goal)}{unsearched}"


def figures_line(advice: Advice) -> str:
    """Every figure, for the shell and plain mode."""
    if advice.figure is Figure.NONE:
        return ""
    figures = ", ".join(f"{o.direction.value} {figure_text(o, advice)}" for o in advice.options)
    line = f"{legend(advice)}: {figures}."
    if not has_chances(advice):
        return line
    chances = ", ".join(f"{o.direction.value} {chance_text(o, advice)}" for o in advice.options)
    return f"{line} {chance_name(advice)}: {chances}."
