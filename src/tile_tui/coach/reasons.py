"""Why one move keeps a habit that another does not, in words.

A sentence holds each tile as its value in braces, such as `{128}`. The tile's label is filled in
when the sentence is shown, so the coach needs to know nothing about symbol sets.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tile_tui.coach.answers import Cause, Habit
from tile_tui.coach.habits import (
    SMALLEST_TILE,
    Afterstate,
    Pair,
    chain_of,
    chain_sum,
)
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

    if not chain_of(bad.cells):
        sentence = (
            f"After {good.name}, your {tile(good.board.best_tile)} is in a corner. "
            f"After {bad.name}, your largest tile is not."
        )
    else:
        verb = "builds" if chain_sum(good.cells) > chain_sum(good.before.cells) else "leaves"
        sentence = (
            f"{good.title} {verb} the chain {listed(good)}. {bad.title} leaves {listed(bad)}."
        )
    return Reason(sentence, good.origins(*chain_of(good.cells)))


def _escape(good: Afterstate, bad: Afterstate) -> Reason:
    way_out = "is less likely to trap you" if good.traps else "keeps a way out"
    where = "any" if len(bad.traps) == bad.cells.count(EMPTY) else "the wrong"
    trap = f"a new {tile(2)} in {where} empty cell forces you to break the chain"
    return Reason(f"{good.title} {way_out}. After {bad.name}, {trap}.")


def _merge(good: Afterstate, bad: Afterstate) -> Reason:
    def largest(move: Afterstate) -> tuple[str, Pair]:
        found = [("joins", pair) for pair in move.joined]
        found += [("lines up", pair) for pair in move.lined_up]
        verb, pair = max(found, key=lambda one: one[1].tile)
        return f"{verb} {name_pairs([pair])}", pair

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
