"""From ratings to advice. Every verdict of the coach's is made here, and needs no numpy."""

from collections.abc import Collection, Mapping, Sequence
from math import inf
from sys import float_info
from typing import NamedTuple

from tile_tui.coach.answers import Advice, Figure, Method, Option
from tile_tui.coach.habits import Afterstate, Position, habit_for, habits_apply
from tile_tui.coach.lessons import FIVE_HABITS, Habit
from tile_tui.coach.profiles import LARGEST_KNOWN_TILE, Profile, goal_for
from tile_tui.coach.settings import GuardSetting, Level
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import CLASSIC, Mode

LEAST_SLIP = GuardSetting.HABITS.least_slip
# Ratings of quiet moves differ by a few percent from one training run to the next.
_MOST_ACCEPTED_COST = 0.05


class Ratings(NamedTuple):
    """A figure for each legal move."""

    values: Mapping[Direction, float]
    chances: Mapping[Direction, float] = {}
    """Of making the goal. Only an exact solution has them."""

    @classmethod
    def of(cls, values: Sequence[float]) -> "Ratings":
        """From a figure for each of the four directions, with minus infinity for no move."""
        return cls({way: one for way, one in zip(Direction, values, strict=True) if one > -inf})


class Question(NamedTuple):
    """A position for the guard to watch."""

    board: Board
    mode: Mode
    level: Level = Level.PERSON
    setting: GuardSetting = GuardSetting.HABITS
    learned: Collection[Habit] = tuple(Habit)
    """A lesson's guided game lets the slips of the other habits through."""


def advice_from(ratings: Ratings, board: Board, mode: Mode, profile: Profile) -> Advice:
    values, method = ratings.values, profile.method
    moves = {way: Afterstate(board, way, mode) for way in values}
    winners = [way for way in moves if _makes_goal(moves[way], profile)]

    def rank(way: Direction) -> tuple[bool, float, float]:
        # A rule of thumb is too rough to be trusted with a risk.
        return way in winners, -moves[way].risk if method is Method.SEARCH else 0, values[way]

    order = sorted(moves, key=rank, reverse=True)
    figure = Figure.NONE if winners or not order else _figure_for(board, mode, profile)
    best_value = max(values[order[0]], 0) if order else 0
    prospects = max(best_value, 1e-9)
    if method is Method.SEARCH:
        prospects = min(sum(map(sum, board.tiles)), float_info.max)
    if method is Method.EXACT:
        prospects += _score_so_far(board)

    options = []
    for way in order:
        value = max(values[way], 0)
        if method is Method.SEARCH:
            cost, is_best = _cost_by_facts(moves[order[0]], moves[way]), way is order[0]
        else:
            cost = max(best_value - value, 0) / prospects
            is_best = cost < profile.as_good
        if winners:
            cost, is_best = (0, True) if way in winners else (cost, False)
        shown = {Figure.POINTS: value, Figure.RATING: 100 * (1 - cost), Figure.NONE: 0}[figure]
        options.append(Option(way, shown, moves[way].risk, is_best, cost, ratings.chances.get(way)))
    goal = goal_for(board, mode)
    thresholds = profile.least_stopped, profile.habits
    return Advice(tuple(options), figure, goal, method, profile.level, prospects, *thresholds)


def slip_habit(board: Board, mode: Mode, advice: Advice, way: Direction) -> Habit | None:
    """If the move is a slip, the habit that it breaks.

    A slip is a move that the rating and the habits both fault: the best move is rated higher, and
    the first habit that tells the two apart prefers the best move too.
    """
    if advice.option(way).cost < LEAST_SLIP:
        return None
    return _habit_against(board, mode, advice, way, advice.habits)


def is_stopped(question: Question, advice: Advice, way: Direction) -> bool:
    board, mode, _, setting, learned = question
    option = advice.option(way)
    if advice.habits:
        return option.cost >= setting.least_slip and slip_habit(board, mode, advice, way) in learned
    if option.cost >= setting.tolerance * advice.blunder_cost:
        return True
    if option.is_best or setting is not GuardSetting.HABITS or not habits_apply(board, mode):
        return False
    return _habit_against(board, mode, advice, way, FIVE_HABITS) in learned


def right_answers(board: Board, mode: Mode, advice: Advice) -> tuple[Direction, ...]:
    """The moves that a drill accepts, best first. No setting of the guard stops one."""
    most, keeping = _MOST_ACCEPTED_COST, Position(board, mode, advice.habits).keeping()
    if advice.habits:
        most = advice.blunder_cost
    elif advice.method is Method.EXACT:
        most = 0
    strictest = Question(board, mode, advice.level)
    return tuple(
        option.direction
        for option in advice.options
        if option.is_best or option.cost < most or (advice.habits and option.direction in keeping)
        if not is_stopped(strictest, advice, option.direction)
    )


def _habit_against(
    board: Board, mode: Mode, advice: Advice, way: Direction, habits: Sequence[Habit]
) -> Habit | None:
    best = Afterstate(board, advice.options[0].direction, mode)
    return habit_for(best, Afterstate(board, way, mode), habits)


def _makes_goal(move: Afterstate, profile: Profile) -> bool:
    """Networks rate a delay of the last join higher, because more moves then remain."""
    goal, before, made = move.mode.goal, move.before.best_tile, max(move.cells)
    if before < goal:
        return made >= goal
    # The same holds for the tiles beyond the goal, where the rating is for a fallible player.
    return bool(profile.habits) and made > before and not move.risk


def _figure_for(board: Board, mode: Mode, profile: Profile) -> Figure:
    if profile.method is not Method.NETWORK:
        return Figure.POINTS if profile.method is Method.EXACT else Figure.NONE
    # A strong network learned with Classic's odds, and sees the largest tiles as smaller ones.
    knows_game = mode.four_percent == CLASSIC.four_percent and board.best_tile <= LARGEST_KNOWN_TILE
    return Figure.POINTS if knows_game and not profile.habits else Figure.RATING


def _cost_by_facts(best: Afterstate, move: Afterstate) -> float:
    """The extra risk of losing at once, or the share of the tiles that is lost by halving one."""
    halved = move.halved and move.halved.value
    halved_anyway = best.halved and best.halved.value
    lost = (halved or 0) // 2 if (halved or 0) > (halved_anyway or 0) else 0
    return max(move.risk - best.risk, lost / sum(map(sum, move.before.tiles)))


def _score_so_far(board: Board) -> int:
    """What it takes to build these tiles from 2s. The coach is not told the real score."""
    return sum(tile * (tile.bit_length() - 2) for tile in board.cells if tile > 2)
