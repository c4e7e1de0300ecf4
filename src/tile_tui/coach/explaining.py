"""The one explanation of why a move is worse than another. Stops, hints and reviews share it."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from tile_tui.coach import facts
from tile_tui.coach.answers import Advice, Cause, Method, Outlook, Reason
from tile_tui.coach.habits import (
    WORTH_A_CORNER,
    Afterstate,
    chain_sum,
    deciding_habit,
    habits_apply,
    holds_corner,
)
from tile_tui.coach.lessons import Habit, Lesson
from tile_tui.coach.wording import tile
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State

# The rating nearly always agrees with these facts, so they come before the short games.
_EXACT_FACTS = (facts.missed_goal, facts.risk, facts.halved_tile)
_RELIABLE_FACTS_ON_4X4 = (facts.broken_chain, facts.off_the_wall)
_WEAKER_FACTS_ON_4X4 = (facts.gap_in_the_wall, facts.buried_tile, facts.missed_pair)
# The lead that the better move needs for each cause: a share of the games, or else free cells.
_LEAST_LEADS = {Cause.ENDS: 0.2, Cause.JOINS: 0.3, Cause.CORNER: 0.3, Cause.ROOM: 1.0}
_RARELY = 0.25
_HABITS_THAT_DESCRIBE = {
    Cause.ENDS: Habit.SAFE,
    Cause.JOINS: Habit.MERGE,
    Cause.CORNER: Habit.CHAIN,
    Cause.CHAIN: Habit.CHAIN,
    Cause.WALL: Habit.CHAIN,
    Cause.BURIED: Habit.BURY,
}


class Comparison(NamedTuple):
    board: Board
    mode: Mode
    advice: Advice
    why: Reason
    ways: tuple[Direction, ...]
    """The better move, and then the worse one. A hint has fewer if no move is worse."""

    @property
    def better(self) -> Direction:
        return self.ways[0]

    @property
    def worse(self) -> Direction:
        return self.ways[-1]

    @property
    def lesson(self) -> Lesson | None:
        """The lesson that is most likely to prevent the worse move."""
        good, bad = (Afterstate(self.board, way, self.mode) for way in self.ways)
        habit, cause = self.why.habit, self.why.cause
        if not habits_apply(self.board, self.mode):
            return Lesson(habit) if habit else None
        is_staircase = bad.is_jammed and chain_sum(good.cells) < chain_sum(bad.cells)
        is_blocked = cause is Cause.CORNER and not holds_corner(good.board)
        if is_staircase or is_blocked or (cause in (Cause.ENDS, Cause.ROOM) and not habit):
            return Lesson.RESCUE
        habit = habit or (_HABITS_THAT_DESCRIBE.get(cause) if cause else None)
        return Lesson(habit) if habit else None


def explain(
    good: Afterstate,
    bad: Afterstate,
    advice: Advice,
    outlook_after: Callable[[Direction], Outlook],
    learned: Collection[Habit],
) -> Reason:
    """The first reason that fits, from the most reliable down."""
    has_habits = habits_apply(good.before, good.mode)
    usable = [habit for habit in Habit if has_habits or habit is Habit.SAFE]
    is_blunder = advice.is_blunder(bad.direction)
    # A habit that a lesson has not come to yet can still describe a blunder.
    habit, prefers_good = deciding_habit(
        (habit for habit in usable if is_blunder or habit in learned), good, bad
    )
    habit = habit if prefers_good else None

    def first(*kinds: Callable[[Afterstate, Afterstate], Reason | None]) -> Reason | None:
        return next(filter(None, (kind(good, bad) for kind in kinds)), None)

    why = first(*_EXACT_FACTS)
    if not why and habit and not is_blunder:
        why = facts.by_habit(habit, good, bad)
    if not why and advice.method is not Method.SEARCH:
        why = first(facts.lost_corner, *(_RELIABLE_FACTS_ON_4X4 if has_habits else ()))
        why = why or _cause(good, bad, outlook_after(good.direction), outlook_after(bad.direction))
        why = why or first(*(_WEAKER_FACTS_ON_4X4 if has_habits else ()))
    why = why or facts.what_it_does(good, bad)._replace(warning=_cost(good, bad, advice))
    if why.cause and _HABITS_THAT_DESCRIBE.get(why.cause) is habit:
        why = why._replace(habit=habit)
    return why._replace(drawback=_drawback(good, advice))


def explain_alone(board: Board, mode: Mode, advice: Advice) -> Comparison:
    """For a hint where no move is worse than the best."""
    if advice.best is None:
        return Comparison(board, mode, advice, Reason(remedy="No move is left."), ())
    best = Afterstate(board, advice.best, mode)
    remedy = "Any move will do." if len(advice.options) > 1 else f"{best.title} is the only move."
    why = Reason(remedy=remedy, drawback=_drawback(best, advice))
    return Comparison(board, mode, advice, why, (advice.best,))


def line_ending(comparison: Comparison, line: list[State]) -> str:
    """How one short game turned out, in the terms of the comparison's cause. It may be empty."""
    last, why = line[-1].board, comparison.why
    if last.is_stuck:
        return "game over."
    if why.cause is Cause.JOINS:
        boards = [comparison.board, *(state.board for state in line)]
        ways = (state.last_move.direction for state in line if state.last_move)
        moves = (Afterstate(b, way, comparison.mode) for b, way in zip(boards, ways, strict=False))
        has_joined = any(pair.tile == why.joining for move in moves for pair in move.joined)
        return f"{'two' if has_joined else 'no'} {tile(why.joining)}s joined."
    if why.cause is Cause.CORNER:
        return f"the {tile(last.best_tile)} is {'in' if holds_corner(last) else 'not in'} a corner."
    if why.cause is Cause.ENDS:
        return "the game goes on."
    return f"empty cells: {last.cells.count(EMPTY)}." if why.cause is Cause.ROOM else ""


def _cause(good: Afterstate, bad: Afterstate, own: Outlook, other: Outlook) -> Reason | None:
    """What differs between the short games after the two moves."""
    after = f"After {bad.name},"
    if other.ends - own.ends >= _LEAST_LEADS[Cause.ENDS]:
        tenths = round(10 * other.ends)
        games = "nearly all games" if tenths == 10 else f"{tenths} games in 10"
        warning = f"{after} the board jams, and {games} end within a few moves."
        return _because(Cause.ENDS, warning, facts.what_it_does(good, bad, 0), good, "is safer")
    leads = {one: share - other.joins.get(one, 0) for one, share in own.joins.items()}
    if joining := max((one for one in leads if leads[one] >= _LEAST_LEADS[Cause.JOINS]), default=0):
        return _later_join(good, bad, joining, other.joins.get(joining, 0))
    if own.corner - other.corner >= _LEAST_LEADS[Cause.CORNER]:
        largest = good.before.best_tile
        fate = "is more likely to be forced out of its corner soon"
        if not holds_corner(bad.board):
            fate = "is less likely to reach a corner soon"
        step = Reason(cells=(good.before.cells.index(largest),))
        warning = f"{after} your {tile(largest)} {fate}."
        return _because(Cause.CORNER, warning, step, good, "is better for the corner")
    if own.room - other.room >= _LEAST_LEADS[Cause.ROOM]:
        warning = f"{after} the board stays more crowded for the next few moves."
        return _because(Cause.ROOM, warning, facts.what_it_does(good, bad, 0), good, "makes room")
    return None


def _later_join(good: Afterstate, bad: Afterstate, joining: int, share_after_bad: float) -> Reason:
    cells = tuple(cell for cell, held in enumerate(good.before.cells) if held == joining)
    likely = "unlikely" if share_after_bad < _RARELY else "less likely"
    step = facts.what_it_does(good, bad, joining // 8)
    if len(cells) > 1:
        warning = f"After {bad.name}, your {tile(joining)}s are {likely} to join soon."
        step, hope = step._replace(cells=cells), f"helps your {tile(joining)}s to join"
    else:
        warning = f"After {bad.name}, you are {likely} to make a new {tile(2 * joining)} soon."
        step = step._replace(cells=(*cells, *step.cells))
        hope = f"leads towards a new {tile(2 * joining)}"
    return _because(Cause.JOINS, warning, step, good, hope)._replace(joining=joining)


def _because(cause: Cause, warning: str, step: Reason, good: Afterstate, otherwise: str) -> Reason:
    remedy = step.remedy or f"{good.title} {otherwise}."
    return Reason(warning, remedy, cause, step.cells)


def _cost(good: Afterstate, bad: Afterstate, advice: Advice) -> str:
    """All that can be said where no reason shows."""
    better, worse = advice.option(good.direction), advice.option(bad.direction)
    if advice.method is Method.SEARCH:
        return ""
    if advice.method is Method.EXACT:
        points = better.value - worse.value
        amount = f"{points:,.0f} points" if points >= 2 else "a little"
        return f"On average, {bad.name} scores {amount} less than {good.name}."
    share = max(1 - (1 - worse.cost) / (1 - better.cost), 0.01)
    return f"The coach rates {bad.name} {share:.0%} lower than {good.name}."


def _drawback(good: Afterstate, advice: Advice) -> str:
    """The player must be told where the better move looks worse than another."""
    board = good.before
    others = [Afterstate(board, option.direction, good.mode) for option in advice.options]
    if facts.missed_goal(good, min(others, key=lambda move: max(move.cells))):
        return ""
    if good.risk > min(move.risk for move in others):
        return f"{good.title} could lose at once, but the safer moves are worse later on."
    if good.halved and not all(move.halved for move in others):
        return f"{good.title} halves your {tile(good.halved.value)}, but the others look worse."
    has_corner = habits_apply(board, good.mode) and board.best_tile >= WORTH_A_CORNER
    is_kept_by = [move for move in others if has_corner and holds_corner(move.board)]
    if is_kept_by and holds_corner(board) and not holds_corner(good.board):
        return f"{good.title} gives up the corner, which is the smaller loss here."
    return ""
