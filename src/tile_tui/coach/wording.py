"""The coach's figures in words."""

from math import floor, log10

from tile_tui.coach.answers import Advice, Figure, Method, Option
from tile_tui.coach.lessons import GATE_HABITS
from tile_tui.coach.profiles import is_plain, profile_for
from tile_tui.coach.settings import GuardSetting, Level
from tile_tui.engine import Board
from tile_tui.engine.modes import Mode


def tile(value: int) -> str:
    """A tile in a sentence. Its label is filled in when the sentence is shown."""
    return f"{{{value}}}"


def how_often(risk: float) -> str:
    names = {1: "for certain", 0.5: "half the time", 0.1: "1 time in 10"}
    return names.get(risk, f"{round(10 * risk)} times in 10")


def figure_name(advice: Advice) -> str:
    names = {Figure.POINTS: "Points to come", Figure.RATING: "Rating", Figure.NONE: ""}
    return names[advice.figure]


def figure_text(option: Option, advice: Advice) -> str:
    """Show only the digits that the method measures reliably."""
    if advice.figure is Figure.NONE:
        return ""
    if advice.figure is Figure.RATING or advice.method is Method.EXACT:
        return f"{option.value:,.0f}"
    step = 10 ** floor(log10(max(advice.options[0].value / 250, 1)))
    return f"{step * round(option.value / step) or round(option.value):,}"


def player_phrase(method: Method, level: Level) -> str:
    """Whose play the figures assume."""
    if method is Method.EXACT:
        return "perfect play"
    return "a person" if level is Level.PERSON else "the coach's best play"


def legend(advice: Advice) -> str:
    if advice.habits == GATE_HABITS:
        return "Rating, for a quick win"  # No games of people stand behind it.
    return f"{figure_name(advice)}, for {player_phrase(advice.method, advice.level)}"


def figures_line(advice: Advice) -> str:
    """Every figure, for the shell and plain mode."""
    if advice.figure is Figure.NONE:
        return ""
    figures = ", ".join(f"{o.direction.value} {figure_text(o, advice)}" for o in advice.options)
    return f"{legend(advice)}: {figures}. {chances_line(advice)}".rstrip()


def chances_line(advice: Advice) -> str:
    """It is empty where there are no chances, or they would be a row of "<1%"."""
    chances = {option.direction.value: option.chance or 0 for option in advice.options}
    highest = max(chances.values(), default=0)
    if highest < 0.005:
        return ""
    listed = ", ".join(f"{way} {_percent(chance)}" for way, chance in chances.items())
    line = f"Chance of {tile(advice.goal)}: {listed}."
    if _percent(highest) != _percent(advice.options[0].chance or 0):
        line += " The best move plays for points, and not for that tile."
    return line


def _percent(chance: float) -> str:
    rounded = round(100 * chance)
    if chance in (0, 1) or 0 < rounded < 100:
        return f"{rounded}%"
    return "<1%" if rounded < 1 else ">99%"


def guard_summary(board: Board, mode: Mode, level: Level) -> str:
    """What the guard looks for on a board of this kind."""
    profile = profile_for(board, mode, level)
    if profile.habits:
        return (
            "The guard stops a slip before you play it, and says why. "
            "A slip is a move that breaks a habit, and that the coach also rates lower."
        )
    if profile.method is not Method.SEARCH:
        return "On this board, the guard stops a move that the coach rates much lower than its own."
    halving = ", or halving a large tile" if mode.has_gates else ""
    return f"On this board, the guard stops only a needless risk of losing at once{halving}."


def step_purpose(setting: GuardSetting, board: Board, mode: Mode, level: Level) -> str:
    profile, is_strongest = profile_for(board, mode, level), setting is GuardSetting.HABITS
    if setting is GuardSetting.OFF:
        return "Stops nothing. You play alone."
    if profile.habits:
        costly = f"Stops slips that cost {setting.least_slip:.0%} or more."
        return "Stops every slip." if is_strongest else costly
    if profile.method is Method.SEARCH:
        alike = "Nearly the same as step 1." if mode.has_gates else "The same as step 1."
        return "Stops those moves." if is_strongest else alike
    cost = f"{setting.tolerance * profile.least_stopped:.0%}"
    if is_strongest and board.size == (4, 4) and is_plain(board, mode):
        return f"Stops a loss of {cost}, or a broken habit."
    return f"Stops a loss of {cost} or more."
