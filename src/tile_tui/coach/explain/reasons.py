"""Why one move is better than another: a few named facts, each true of one and not of the other."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from tile_tui.coach.answers import Advice, Figure, Method
from tile_tui.coach.explain.facts import Outcome, holds_corner, outcomes
from tile_tui.coach.explain.figures import figure_name, figure_text
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import HALVER
from tile_tui.engine.modes import Mode

OTHER = "other"
HABITS = {
    "risk": "risking the game",
    "gate": "misusing a gate",
    "corner": "leaving the corner",
    "merge": "missing merges",
    "trapped": "trapping small tiles",
    "order": "breaking the order",
    "room": "losing room",
    OTHER: "other mistakes",
}

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# Smaller tiles come and go too fast to be the cause of anything.
_WORTH_NAMING = 8
_CHAIN = 5


class Reason(NamedTuple):
    name: str
    sentence: str
    cells: tuple[int, ...] = ()
    """The tiles concerned, on the board before the move."""


def reason_against(board: Board, mode: Mode, played: Direction, better: Direction) -> Reason | None:
    worse, good = Outcome(board, played, mode), Outcome(board, better, mode)
    return next(filter(None, (check(worse, good) for check in _CHECKS)), None)


def explain_move(board: Board, mode: Mode, advice: Advice, played: Direction) -> Reason:
    """Why a move is worse than the best. Where no fact tells them apart, the figures do."""
    best, own = advice.options[0], advice.option(played)
    assert own is not None, "only a legal move can be explained"
    if reason := reason_against(board, mode, played, best.direction):
        return reason
    figures = (
        f"{figure_text(own, advice)}; after {best.direction.value}, {figure_text(best, advice)}"
    )
    return Reason(OTHER, f"{figure_name(advice)} after {played.value}: {figures}.")


def explain_hint(board: Board, mode: Mode, advice: Advice) -> Reason:
    if not advice.options:
        return Reason(OTHER, "No move is left.")
    best, *others = advice.options
    name = best.direction.value.capitalize()
    if not others:
        return Reason(OTHER, f"{name} is the only move.")
    if not advice.settled:
        return Reason(OTHER, "")
    if advice.figure is Figure.NONE:
        return Reason(OTHER, "Nothing is at stake: there is room for any move.")
    worse = [option.direction for option in others if not option.is_best]
    reasons = [explain_move(board, mode, advice, way) for way in worse]
    if reasons:
        return next((reason for reason in reasons if reason.name != OTHER), reasons[0])
    facts = outcomes(board, mode)
    if facts[best.direction].holds_corner and not all(f.holds_corner for f in facts.values()):
        verb = "keeps" if holds_corner(board) else "puts"
        sentence = f"{name} {verb} your {board.best_tile} in a corner."
        return Reason("corner", sentence, _cells_of(board, board.best_tile))
    same = "are as good as each other" if advice.method is Method.EXACT else "are too close to call"
    return Reason(OTHER, f"These moves {same}.")


def _risk(worse: Outcome, good: Outcome) -> Reason | None:
    if worse.risk <= good.risk:
        return None
    if good.risk:
        otherwise = f"{_name(good)} only {how_often(good.risk)}."
    elif len(good.pairs) > 1:
        otherwise = f"{_name(good)} lines up {_count(len(good.pairs), 'pair')}."
    else:
        otherwise = f"{_name(good)} is safe."
    sentence = f"{_name(worse)} ends the game {how_often(worse.risk)}. {otherwise}"
    return Reason("risk", sentence, good.origins(*(cell for pair in good.pairs for cell in pair)))


def _gate(worse: Outcome, good: Outcome) -> Reason | None:
    def changed(outcome: Outcome, sign: int) -> dict[int, int]:
        gated = (way for way in outcome.journeys if way.gates and way.value >= _WORTH_NAMING)
        return {way.value: way.start for way in gated if (way.gates[-1][1] - way.value) * sign > 0}

    halved, doubled = changed(worse, -1), changed(good, 1)
    if max(halved, default=0) > max(changed(good, -1), default=0):
        tile = max(halved)
        sentence = f"{_name(worse)} sends your {tile} through /2."
        return Reason("gate", sentence, (halved[tile],))
    if max(doubled, default=0) > max(changed(worse, 1), default=0):
        tile = max(doubled)
        sentence = f"{_name(worse)} misses the x2 that {good.direction.value} gives your {tile}."
        return Reason("gate", sentence, (doubled[tile],))
    if worse.board.cells.count(1) > max(good.board.cells.count(1), worse.before.cells.count(1)):
        return Reason(
            "gate", f"{_name(worse)} makes a forbidden 1.", _cells_of(worse.before, HALVER)
        )
    return None


def _corner(worse: Outcome, good: Outcome) -> Reason | None:
    if worse.holds_corner or not good.holds_corner:
        return None
    before, tile = worse.before, worse.board.best_tile
    if tile == before.best_tile and holds_corner(before):
        sentence = f"{_name(worse)} pulls your {tile} out of its corner."
    else:
        sentence = (
            f"{_name(worse)} leaves your {tile} out of the corner; {good.direction.value} does not."
        )
    return Reason("corner", sentence, worse.origins(*_cells_of(worse.board, tile)))


def _missed_merge(worse: Outcome, good: Outcome) -> Reason | None:
    tile = max(good.merges, default=0)
    if tile < _WORTH_NAMING or tile <= max(worse.merges, default=0):
        return None
    sentence = f"{_name(worse)} misses joining your two {tile}s; {good.direction.value} joins them."
    return Reason("merge", sentence, good.origins(good.merges[tile]))


def _pair_apart(worse: Outcome, good: Outcome) -> Reason | None:
    lined_up = [pair for pair in good.pairs if good.board.cells[pair[0]] >= _WORTH_NAMING]
    if not lined_up:
        return None
    tile = good.board.cells[lined_up[0][0]]
    if worse.touching(tile, tile) or max(worse.merges, default=0) >= tile:
        return None
    sentence = f"{_name(good)} lines up two {tile}s; {worse.direction.value} does not."
    return Reason("merge", sentence, good.origins(*lined_up[0]))


def _wedged(worse: Outcome, good: Outcome) -> Reason | None:
    if not (wedges := worse.wedges.keys() - good.wedges.keys()):
        return None
    larger, smaller, tile = wedge = max(wedges)
    if smaller < _WORTH_NAMING or any(other[:2] >= wedge[:2] for other in good.wedges):
        return None
    sentence = f"{_name(worse)} leaves {_a(tile)} stuck between {_a(larger)} and {_a(smaller)}."
    return Reason("trapped", sentence, worse.origins(worse.wedges[wedge]))


def _order(worse: Outcome, good: Outcome) -> Reason | None:
    largest = sorted({tile for tile in good.board.cells if tile >= _WORTH_NAMING}, reverse=True)
    for larger, smaller in pairwise(largest[:_CHAIN]):
        both_there = {larger, smaller} <= set(worse.board.cells)
        if both_there and good.touching(larger, smaller) and not worse.touching(larger, smaller):
            sentence = (
                f"{_name(worse)} leaves your {smaller} away from your {larger}; "
                f"{good.direction.value} has them side by side."
            )
            return Reason(
                "order", sentence, worse.origins(*_cells_of(worse.board, larger, smaller))
            )
    return None


def _trapped(worse: Outcome, good: Outcome) -> Reason | None:
    if not (tiles := worse.trapped.keys() - good.trapped.keys()):
        return None
    tile = min(tiles)
    sentence = f"{_name(worse)} leaves {_a(tile)} trapped among larger tiles."
    return Reason("trapped", sentence, worse.origins(worse.trapped[tile]))


def _room(worse: Outcome, good: Outcome) -> Reason | None:
    if worse.free_cells >= good.free_cells:
        return None
    sentence = (
        f"{_name(worse)} leaves {_count(worse.free_cells, 'free cell')}; "
        f"{good.direction.value} leaves {_count(good.free_cells)}."
    )
    return Reason("room", sentence, good.origins(*(way.end for way in good.journeys if way.merges)))


def _pairs(worse: Outcome, good: Outcome) -> Reason | None:
    if len(worse.pairs) >= len(good.pairs) or len(worse.merges) > len(good.merges):
        return None
    sentence = (
        f"{_name(worse)} lines up {_count(len(worse.pairs), 'pair')}; "
        f"{good.direction.value} lines up {_count(len(good.pairs))}."
    )
    return Reason("merge", sentence, good.origins(*(cell for pair in good.pairs for cell in pair)))


def _inland(worse: Outcome, good: Outcome) -> Reason | None:
    largest = sorted({tile for tile in good.board.cells if tile >= _WORTH_NAMING}, reverse=True)
    for tile in largest[:_CHAIN]:
        if (cells := worse.inland(tile)) and not good.inland(tile):
            sentence = (
                f"{_name(worse)} leaves {_a(tile)} in the middle; "
                f"{good.direction.value} has it by a wall."
            )
            return Reason("order", sentence, worse.origins(*cells))
    return None


def _disorder(worse: Outcome, good: Outcome) -> Reason | None:
    if len(worse.crooked_lines) <= len(good.crooked_lines):
        return None
    sentence = (
        f"{_name(worse)} leaves {_count(len(worse.crooked_lines), 'line')} out of order; "
        f"{good.direction.value} leaves {_count(len(good.crooked_lines))}."
    )
    line = max(worse.crooked_lines, key=lambda line: sum(worse.board.cells[cell] for cell in line))
    return Reason("order", sentence, worse.origins(*line))


# The weightiest first.
_CHECKS: tuple[Callable[[Outcome, Outcome], Reason | None], ...] = (
    _risk,
    _gate,
    _corner,
    _missed_merge,
    _order,
    _pair_apart,
    _trapped,
    _wedged,
    _room,
    _pairs,
    _inland,
    _disorder,
)


def _name(outcome: Outcome) -> str:
    return outcome.direction.value.capitalize()


def _a(tile: int) -> str:
    return f"{'an' if str(tile).startswith('8') else 'a'} {tile}"


def how_often(risk: float) -> str:
    return {1: "for certain", 0.5: "half the time", 0.1: "1 time in 10"}.get(
        risk, f"{round(10 * risk)} times in 10"
    )


def _count(number: int, noun: str = "") -> str:
    word = _NUMBERS[number] if number < len(_NUMBERS) else str(number)
    if not noun:
        return word if number else "none"
    return f"{word} {noun}{'s' * (number > 1)}"


def _cells_of(board: Board, *values: int) -> tuple[int, ...]:
    return tuple(cell for cell, held in enumerate(board.cells) if held in values)
