"""A game's story in a few lines, and the one thing to take into the next game."""

from collections.abc import Callable
from typing import NamedTuple

from tile_tui.coach.answers import Habit
from tile_tui.coach.habits import Position, habits_apply, holds_corner, outcomes
from tile_tui.coach.reasons import how_often
from tile_tui.game.timeline import Timeline
from tile_tui.lessons.habit_counts import HabitCounts

# About the least that people who make 1024 or more keep, in the games that the coach was fitted to.
_USUALLY_KEPT = {
    Habit.SAFE: 0.85,
    Habit.CHAIN: 0.95,
    Habit.ESCAPE: 0.45,
    Habit.MERGE: 0.56,
    Habit.BURY: 0.64,
}
_FEWEST_MOVES_SHORT = 3
_KEPT = {
    Habit.SAFE: "took the safest move",
    Habit.CHAIN: "kept the chain",
    Habit.ESCAPE: "kept a way out",
    Habit.MERGE: "took the best merge",
    Habit.BURY: "buried the fewest tiles",
}
_SMALLEST_TILE_WITH_A_HOME, _FEWEST_MOVES_AWAY = 64, 12
_NEEDS_NO_RULE = 2048


class Homeless(NamedTuple):
    """The largest tile left its corner for good."""

    turn: int
    sentence: str


def lost_home(timeline: Timeline, name: Callable[[int], str]) -> Homeless | None:
    mode, end = timeline.record.mode, timeline.end
    if not habits_apply(end.board, mode):
        return None
    turn = end.turns
    while turn and not holds_corner(timeline.state_at(turn).board):
        turn -= 1
    if end.turns - turn < _FEWEST_MOVES_AWAY:
        return None
    board, played = next(timeline.choices(turn))
    if board.best_tile < _SMALLEST_TILE_WITH_A_HOME or not holds_corner(board):
        away = (
            f"Your {name(end.board.best_tile)} had no corner for the last {end.turns - turn} moves."
        )
        return Homeless(turn + 1, away)
    broken, made = Position(board, mode).broken_by(played), timeline.state_at(turn + 1).board
    tile = name(made.best_tile)
    if made.best_tile > board.best_tile:
        event = f"made your {tile} away from the corner, and it"
    elif broken and broken.habit is Habit.CHAIN:
        event = f"broke your chain, and the {tile}"
    else:
        event = f"took the {tile} from its corner, and it"
    return Homeless(turn + 1, f"Move {turn + 1:,} {event} never got home.")


def next_habit(counts: HabitCounts, best_tile: int) -> Habit | None:
    """The first that falls well short of better players, since each rests on those before it."""
    broken = {habit: count.of - count.kept for habit, count in counts.items()}
    if best_tile >= _NEEDS_NO_RULE or not any(broken.values()):
        return None
    for habit, count in counts.items():
        if _USUALLY_KEPT[habit] * count.of - count.kept >= _FEWEST_MOVES_SHORT:
            return habit
    return max(broken, key=broken.__getitem__)


def habit_line(habit: Habit, counts: HabitCounts) -> str:
    count = counts[habit]
    return f"You {_KEPT[habit]} on {count.share:.0%} of the moves that asked for it."


def ending_of(timeline: Timeline) -> str | None:
    """How the game ended, if it has."""
    turns = timeline.end.turns
    if not turns or not timeline.end.board.is_stuck:
        return None
    ((board, played),) = timeline.choices(turns - 1)
    moves = outcomes(board, timeline.record.mode)
    risk, safest = moves[played].risk, min(moves.values(), key=lambda move: move.risk)
    if safest.risk < risk:
        other = f"only {how_often(safest.risk)}" if safest.risk else "was safe"
        return f"The last move loses {how_often(risk)}; {safest.direction.value} {other}."
    if risk == 1:
        return "By the last move, nothing could save it."
    if risk < 0.5:
        return "A 1-in-10 tile ended it, and no move was safer."
    return f"The last move loses {how_often(risk)}, but none was safer."
