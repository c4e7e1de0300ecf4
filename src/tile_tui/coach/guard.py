"""Which moves the guard stops, and what it says about them. docs/guard.md explains the rules."""

from collections.abc import Mapping
from typing import NamedTuple

from tile_tui.coach.answers import Habit
from tile_tui.coach.habits import (
    SMALLEST_TILE,
    Afterstate,
    Position,
    chain_of,
    chain_sum,
    deciding_habit,
    holds_corner,
)
from tile_tui.coach.wording import Reason, by_habit, how_often, largest_pair_of, place_of, tile
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode

BLUNDER_LOSS = 0.07
"""The share of the best rating that a blunder gives up, at least."""

Ratings = Mapping[Direction, float]


class Question(NamedTuple):
    board: Board
    mode: Mode
    habits: tuple[Habit, ...] = ()
    """The habits to enforce. With none, only blunders are stopped."""


class Stop(NamedTuple):
    """A move that the guard stops, and the move that it would have the player make instead."""

    question: Question
    direction: Direction
    better: Direction

    @property
    def warning(self) -> Reason:
        """Why the move is stopped. It does not name the better one."""
        habit, good, bad = self._compared()
        if habit is None:
            return Reason(f"There is a much better move than {bad.name}.")
        return _WARNINGS[habit](good, bad)._replace(habit=habit)

    @property
    def answer(self) -> Reason:
        habit, good, bad = self._compared()
        if habit is None:
            return Reason(f"{good.title} is much better than {bad.name}.")
        return by_habit(habit, good, bad)

    def _compared(self) -> tuple[Habit | None, Afterstate, Afterstate]:
        board, mode, enforced = self.question
        position = Position(board, mode)
        good, bad = position.moves[self.better], position.moves[self.direction]
        # A habit that a lesson has not come to yet can still explain a blunder.
        for habits in (enforced, position.habits):
            habit, prefers_good = deciding_habit(
                (h for h in position.habits if h in habits), good, bad
            )
            if prefers_good:
                return habit, good, bad
        return None, good, bad


def stops_in(question: Question, ratings: Ratings | None) -> dict[Direction, Stop]:
    """Without ratings, it stops only the moves that risk the game where another is safer."""
    if ratings is None:
        position = Position(question.board, question.mode, [Habit.SAFE])
        safest = position.keeping()
        return {way: Stop(question, way, safest[0]) for way in position.moves if way not in safest}
    better, keeping = recommended(question, ratings)
    return {
        way: Stop(question, way, better)
        for way, rating in ratings.items()
        if _is_blunder(way, ratings)
        or (keeping and way not in keeping and rating < ratings[better])
    }


def recommended(question: Question, ratings: Ratings) -> tuple[Direction, list[Direction]]:
    """The move to play, and all the moves that keep the habits and are no blunder."""
    keeping = Position(*question).keeping() if question.habits else ()
    sound = [way for way in keeping if not _is_blunder(way, ratings)]
    return max(sound or ratings, key=ratings.__getitem__), sound


def _is_blunder(way: Direction, ratings: Ratings) -> bool:
    return ratings[way] < (1 - BLUNDER_LOSS) * max(ratings.values())


def _risk(good: Afterstate, bad: Afterstate) -> Reason:
    sentence = f"{bad.title} leaves one empty cell and no pair, and ends the game"
    return Reason(f"{sentence} {how_often(bad.risk)}.", (bad.cells.index(0),))


def _broken_chain(good: Afterstate, bad: Afterstate) -> Reason:
    before, largest = bad.before, bad.board.best_tile
    if not holds_corner(bad.board):
        if largest > before.best_tile:
            words = f"makes your first {tile(largest)} outside the corners"
        elif holds_corner(before):
            words = f"pulls your {tile(largest)} out of its corner"
        else:
            words = f"misses a chance to put your {tile(good.board.best_tile)} in a corner"
        cells = chain_of(before.cells)[:1] if largest == before.best_tile else ()
        return Reason(f"{bad.title} {words}.", cells or bad.origins(bad.cells.index(largest)))
    kept = bad.origins(*chain_of(bad.cells))
    missed = [cell for cell in good.origins(*chain_of(good.cells)) if cell not in kept]
    lost = [cell for cell in chain_of(before.cells) if cell in missed]
    if lost and chain_sum(bad.cells) < chain_sum(before.cells):
        words = f"breaks your chain at the {tile(before.cells[lost[0]])}"
        return Reason(f"{bad.title} {words}.", tuple(lost))
    if not (missed := [cell for cell in missed if cell not in lost]):
        cells = good.origins(*chain_of(good.cells))
        return Reason(f"{bad.title} misses a chance to build a larger chain.", cells)
    value = max(before.cells[cell] for cell in missed)
    name = f"your {tile(value)}" if value >= SMALLEST_TILE else f"two {tile(value)}s"
    cells = tuple(cell for cell in missed if before.cells[cell] == value)
    return Reason(f"{bad.title} misses a chance to add {name} to the chain.", cells)


def _trap(good: Afterstate, bad: Afterstate) -> Reason:
    where = place_of(bad.traps[0], bad.board)
    sentence = f"After {bad.name}, a new {tile(2)} in {where} would force you to break the chain."
    return Reason(sentence, bad.traps[:1])


def _missed_pair(good: Afterstate, bad: Afterstate) -> Reason:
    joins, pair = largest_pair_of(good)
    words = f"{'join' if joins else 'line up'} your two {tile(pair.tile)}s"
    return Reason(f"{bad.title} misses a chance to {words}.", pair.cells)


def _buried_tile(good: Afterstate, bad: Afterstate) -> Reason:
    anyway = set(good.origins(*good.buried))
    cell = min(bad.buried, key=lambda cell: anyway.issuperset(bad.origins(cell)))
    which = f"the {tile(bad.cells[cell])} in {place_of(cell, bad.board)}"
    return Reason(f"After {bad.name}, {which} has only larger neighbours.", bad.origins(cell))


_WARNINGS = {
    Habit.SAFE: _risk,
    Habit.CHAIN: _broken_chain,
    Habit.ESCAPE: _trap,
    Habit.MERGE: _missed_pair,
    Habit.BURY: _buried_tile,
}
