"""The coach's figures, and the reasons of the habits, in words.

A sentence holds each tile as its value in braces, such as `{128}`. The tile's label is filled in
when the sentence is shown, so the coach needs to know nothing about symbol sets.
"""

from collections.abc import Sequence
from math import floor, log10
from typing import NamedTuple

from tile_tui.coach.answers import Advice, Cause, Figure, Habit, Level, Method, Option
from tile_tui.coach.habits import (
    SMALLEST_TILE,
    Afterstate,
    Pair,
    chain_of,
    chain_sum,
)
from tile_tui.engine import Board
from tile_tui.engine.cells import EMPTY, Cells

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Reason(NamedTuple):
    sentence: str
    cells: Cells = ()
    """The tiles concerned, on the board before the move."""
    habit: Habit | None = None
    cause: Cause | None = None
    joining: int = 0
    """For `Cause.JOINS`, the tile of which two join."""

    @property
    def title(self) -> str:
        return self.habit.rule if self.habit else ""

    @property
    def in_full(self) -> str:
        return f"{self.title}. {self.sentence}" if self.title else self.sentence


def tile(value: int) -> str:
    return f"{{{value}}}"


def number_word(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def how_often(risk: float) -> str:
    names = {1: "for certain", 0.5: "half the time", 0.1: "1 time in 10"}
    return names.get(risk, f"{round(10 * risk)} times in 10")


def name_pairs(pairs: Sequence[Pair]) -> str:
    """Such as `two {16}s`, or `the {16}s, the {8}s and the {2}s`."""
    *larger, last = dict.fromkeys(f"the {tile(pair.tile)}s" for pair in pairs)
    if larger:
        return f"{', '.join(larger)} and {last}"
    return f"two {tile(pairs[0].tile)}s" if len(pairs) == 1 else last


def place_of(cell: int, board: Board) -> str:
    return f"row {cell // board.columns + 1}, column {cell % board.columns + 1}"


def largest_pair_of(move: Afterstate) -> tuple[bool, Pair]:
    """Whether the move joins its largest pair, and does not only line it up; and that pair."""
    pair = max(move.joined + move.lined_up, key=lambda pair: pair.tile)
    return pair in move.joined, pair


def by_habit(habit: Habit, good: Afterstate, bad: Afterstate) -> Reason:
    """The habit must prefer the good move."""
    explain = {
        Habit.SAFE: _safe,
        Habit.CHAIN: _chain,
        Habit.ESCAPE: _escape,
        Habit.MERGE: _merge,
        Habit.BURY: _bury,
    }[habit]
    return explain(good, bad)._replace(habit=habit)


def _safe(good: Afterstate, bad: Afterstate) -> Reason:
    own = f"ends the game only {how_often(good.risk)}" if good.risk else "is safe"
    return Reason(f"{good.title} {own}. {bad.title} ends the game {how_often(bad.risk)}.")


def _chain(good: Afterstate, bad: Afterstate) -> Reason:
    def listed(move: Afterstate) -> str:
        return "-".join(tile(move.cells[cell]) for cell in chain_of(move.cells))

    chain = chain_of(good.cells)
    if not chain_of(bad.cells):
        chain = chain[:1]
        sentence = (
            f"After {good.name}, your {tile(good.board.best_tile)} is in a corner. "
            f"After {bad.name}, your largest tile is not."
        )
    else:
        verb = "builds" if chain_sum(good.cells) > chain_sum(good.before.cells) else "leaves"
        sentence = (
            f"{good.title} {verb} the chain {listed(good)}. {bad.title} leaves {listed(bad)}."
        )
    return Reason(sentence, good.origins(*chain))


def _escape(good: Afterstate, bad: Afterstate) -> Reason:
    way_out = "is less likely to trap you" if good.traps else "keeps a way out"
    where = place_of(bad.traps[0], bad.board)
    if len(bad.traps) == bad.cells.count(EMPTY):
        where = "any empty cell"
    trap = f"a new {tile(2)} in {where} forces you to break the chain"
    return Reason(f"{good.title} {way_out}. After {bad.name}, {trap}.")


def _merge(good: Afterstate, bad: Afterstate) -> Reason:
    def largest(move: Afterstate) -> tuple[str, Pair]:
        joins, pair = largest_pair_of(move)
        return f"{'joins' if joins else 'lines up'} {name_pairs([pair])}", pair

    own, pair = largest(good)
    other = f"lines up no pair of {tile(SMALLEST_TILE)}s or larger"
    if bad.largest_pair:
        other = f"only {largest(bad)[0]}"
    return Reason(f"{good.title} {own}. {bad.title} {other}.", pair.cells)


def _bury(good: Afterstate, bad: Afterstate) -> Reason:
    own, other = number_word(len(good.buried)), number_word(len(bad.buried))
    noun = "tile" if len(good.buried) < 2 else "tiles"
    sentence = f"{good.title} leaves {own} {noun} buried. {bad.title} leaves {other}."
    return Reason(sentence, bad.origins(*bad.buried))


def figure_name(advice: Advice) -> str:
    return {
        Figure.POINTS: "Points to come",
        Figure.NEAR_POINTS: f"Points in {advice.horizon} moves",
        Figure.TILES: f"Tile total in {advice.horizon} moves",
        Figure.CHANCE: chance_name(advice),
        Figure.RATING: "Rating",
        Figure.NONE: "",
    }[advice.figure]


def figure_text(option: Option, advice: Advice) -> str:
    """Show only the digits that the method measures reliably."""
    if advice.figure is Figure.NONE:
        return ""
    if advice.figure is Figure.CHANCE:
        return chance_text(option, advice)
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


def player_phrase(method: Method, level: Level) -> str:
    """Whose play the figures assume."""
    if method is Method.EXACT:
        return "perfect play"
    if method is Method.NETWORK:
        return "the coach's best play"
    if level is Level.BEST:
        return "the coach's quick play"
    return f"a player who reaches {tile(int(level))}"


def legend(advice: Advice) -> str:
    return f"{figure_name(advice)}, for {player_phrase(advice.method, advice.level)}"


def chance_name(advice: Advice) -> str:
    player = ", for its quick play" if advice.method is Method.NETWORK else ""
    return f"Chance of {tile(advice.goal)}{player}"


def figures_line(advice: Advice) -> str:
    """Every figure, for the shell and plain mode."""
    if advice.figure is Figure.NONE:
        return ""
    figures = ", ".join(f"{o.direction.value} {figure_text(o, advice)}" for o in advice.options)
    return f"{legend(advice)}: {figures}. {chances_line(advice)}".rstrip()


def chances_line(advice: Advice) -> str:
    """It is empty if the chances are the figure, or would be a row of "<1%"."""
    if advice.figure is Figure.CHANCE or all((o.chance or 0) < 0.005 for o in advice.options):
        return ""
    chances = ", ".join(f"{o.direction.value} {chance_text(o, advice)}" for o in advice.options)
    return f"{chance_name(advice)}: {chances}."
