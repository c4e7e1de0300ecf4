"""The coach's figures in words, the same on every screen."""

from math import floor, log10

from tile_tui.coach.answers import Advice, Figure, Level, Method, Option


def figure_name(advice: Advice) -> str:
    return {
        Figure.POINTS: "Points to come",
        Figure.NEAR_POINTS: f"Points in {advice.horizon} moves",
        Figure.RATING: "Rating",
        Figure.NONE: "",
    }[advice.figure]


def figure_text(option: Option, advice: Advice) -> str:
    """No more digits than the method has earned."""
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


def player_name(method: Method, level: Level) -> str:
    """Whose play the figures assume, for a label."""
    if method is Method.EXACT:
        return "perfect play"
    if method is Method.NETWORK:
        return "network search"
    return "rule of thumb" if level is Level.BEST else f"level {level}"


def player_phrase(method: Method, level: Level) -> str:
    """The same, for a sentence."""
    if method is Method.EXACT:
        return "perfect play"
    if method is Method.NETWORK:
        return "the network's search"
    return "play by a rule of thumb" if level is Level.BEST else f"a player who reaches {level}"


def chance_name(advice: Advice) -> str:
    unsearched = ", with no search" if advice.method is Method.NETWORK else ""
    return f"Chance of {advice.goal}{unsearched}"


def figures_line(advice: Advice) -> str:
    """Every figure, for the shell and plain mode."""
    if advice.figure is Figure.NONE:
        return ""
    figures = ", ".join(f"{o.direction.value} {figure_text(o, advice)}" for o in advice.options)
    line = f"{figure_name(advice)}, for {player_phrase(advice.method, advice.level)}: {figures}."
    if not has_chances(advice):
        return line
    chances = ", ".join(f"{o.direction.value} {chance_text(o, advice)}" for o in advice.options)
    return f"{line} {chance_name(advice)}: {chances}."
