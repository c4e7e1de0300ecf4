"""The one explanation of why a move is worse than another. Stops, hints and reviews share it."""

from typing import NamedTuple

from tile_tui.coach import facts
from tile_tui.coach.answers import Advice, Cause, Method, Reason
from tile_tui.coach.habits import Afterstate, Position, habit_for, habits_apply, holds_corner
from tile_tui.coach.lessons import Habit
from tile_tui.coach.wording import tile
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State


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


def compare(
    board: Board, mode: Mode, advice: Advice, better: Direction, worse: Direction
) -> Comparison:
    """The reason is the habit that decides between the two moves, or else a plain fact."""
    position = Position(board, mode)
    good, bad = position.moves[better], position.moves[worse]
    habit, goal = habit_for(good, bad, position.habits), facts.missed_goal(good, bad)
    if habit:
        why = facts.by_habit(habit, good, bad)
        if goal:
            why = why._replace(remedy=goal.remedy, contrast="")
    else:
        # The rule of thumb does not value the corner enough for that to be its reason.
        corner = facts.lost_corner(good, bad) if advice.method is not Method.SEARCH else None
        fact = goal or facts.halved_tile(good, bad) or corner
        why = fact or facts.what_it_does(good, bad)._replace(warning=_cost(good, bad, advice))
    why = why._replace(drawback=_drawback(good, position, advice, habit))
    return Comparison(board, mode, advice, why, (better, worse))


def explain_alone(board: Board, mode: Mode, advice: Advice) -> Comparison:
    """For a hint where no move is worse than the best."""
    if advice.best is None:
        return Comparison(board, mode, advice, Reason(remedy="No move is left."), ())
    position = Position(board, mode)
    best = position.moves[advice.best]
    remedy = f"{best.title} is the only move."
    if len(advice.options) > 1:
        remedy = f"The other moves are as good as {best.name}."
    why = Reason(remedy=remedy, drawback=_drawback(best, position, advice))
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
    if why.cause is Cause.GATE:
        return f"your largest tile is {tile(last.best_tile)}."
    if why.cause is Cause.ROOM:
        return f"free cells: {sum(cell <= EMPTY for cell in last.cells)}."
    return "the game goes on." if why.cause is Cause.ENDS else ""


def _cost(good: Afterstate, bad: Afterstate, advice: Advice) -> str:
    """All that can be said where no reason shows."""
    better, worse = advice.option(good.direction), advice.option(bad.direction)
    if advice.method is Method.SEARCH or worse.cost <= better.cost:
        return ""
    if advice.method is Method.EXACT:
        points = better.value - worse.value
        amount = f"{points:,.0f} points" if points >= 2 else "a little"
        return f"On average, {bad.name} scores {amount} less than {good.name}."
    share = max(1 - (1 - worse.cost) / (1 - better.cost), 0.01)
    return f"The coach rates {bad.name} {share:.0%} lower than {good.name}."


def _drawback(
    good: Afterstate, position: Position, advice: Advice, reason: Habit | None = None
) -> str:
    """The player must be told where the better move looks worse than another."""
    if habits_apply(good.before, good.mode):
        return _exception(good, position, advice, reason)
    others = position.moves.values()
    if facts.missed_goal(good, min(others, key=lambda move: max(move.cells))):
        return ""
    if good.risk > min(move.risk for move in others):
        return f"{good.title} could lose at once, but the safer moves are worse later on."
    if good.halved and not all(move.halved for move in others):
        return f"{good.title} halves your {tile(good.halved.value)}, but the others look worse."
    return ""


def _exception(good: Afterstate, position: Position, advice: Advice, reason: Habit | None) -> str:
    """It is empty if the move keeps all the habits. `reason` has just been given for the move."""
    if (broken := position.broken_by(good.direction)) is None:
        return ""
    keeping = position.keeping()
    chosen = next(option.direction for option in advice.options if option.direction in keeping)
    other, remark = position.moves[chosen], ""
    if good.risk > other.risk:
        remark = " It could lose at once."
    elif broken.habit is Habit.GROW:
        remark = f" {_why_not_grow(good, other, advice)}"
    if broken.habit is reason:
        return (
            f"The habits choose {chosen.value}, which keeps this one better still, "
            f"so {good.name} is an exception.{remark}"
        )
    return (
        f"{good.title} is an exception to “{broken.habit.rule}”: "
        f"the habits choose {chosen.value}.{remark}"
    )


def _why_not_grow(good: Afterstate, growing: Afterstate, advice: Advice) -> str:
    room, less = good.merit(Habit.ROOM), growing.merit(Habit.ROOM)
    if room > less:
        return f"That leaves less room: {less} free cells and pairs, against {room}."
    return _cost(good, growing, advice) or "The coach rates the two alike."
