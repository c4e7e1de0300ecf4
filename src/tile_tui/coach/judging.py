"""From samples to advice. Every verdict of the coach's is made here, and needs no numpy."""

from collections.abc import Mapping, Sequence
from functools import reduce
from math import sqrt
from operator import add
from typing import NamedTuple

from tile_tui.coach.answers import Advice, Figure, Method, Option
from tile_tui.coach.guard import Question, Ratings, recommended, stops_in
from tile_tui.coach.habits import Afterstate, Position, holds_corner
from tile_tui.coach.profiles import CLEAR, Profile, costly_by_gates, goal_for
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode

# Smaller gaps between two exact figures are rounding.
_TIE = 1e-6
# Standard errors within which a cost could still be on either side of a threshold.
_BORDERLINE = 2.0
# A move is measured until its cost is known this well, whatever the verdict.
_FINE_ENOUGH = 0.035
# The most percentage points by which another move's stated chance may exceed the best move's.
_SMALL_LEAD = 3
_AS_WELL_RATED = 0.01


class Sample(NamedTuple):
    """Sums over the games played on from one move."""

    games: float = 0
    points: float = 0
    squares: float = 0

    @classmethod
    def known(cls, points: float) -> "Sample":
        """A figure without noise: a solution's, or a search's."""
        return cls(1, points, points * points)

    def plus(self, other: "Sample") -> "Sample":
        return Sample(*map(add, self, other))

    @property
    def mean(self) -> float:
        return self.points / self.games

    @property
    def variance(self) -> float:
        """Of the mean."""
        return max(self.squares / self.games - self.mean**2, 0) / self.games


Samples = Mapping[Direction, Sample]


class Gap(NamedTuple):
    """How far a move is behind another, as a share of that one's prospects."""

    cost: float
    error: float

    @property
    def is_clear(self) -> bool:
        return self.cost > max(CLEAR * self.error, _TIE)


def advice_from(
    samples: Samples, board: Board, mode: Mode, profile: Profile, figure: Figure
) -> Advice:
    """Moves that cannot be told apart share one figure, so noise is not shown as a difference."""
    position = Position(board, mode)
    facts = position.moves
    gaps = _gaps(samples, board, profile)
    close = [way for way in samples if not gaps[way].is_clear]
    # Risk is exact, so it settles what the games leave open.
    least_risk = min((facts[way].risk for way in close), default=0)
    safest = [way for way in close if facts[way].risk == least_risk]
    top = reduce(Sample.plus, (samples[way] for way in safest), Sample())
    equals = [way for way in close if way in safest or samples[way].mean >= top.mean]
    top = reduce(Sample.plus, (samples[way] for way in equals), Sample())

    options = []
    for way, sample in samples.items():
        shown = top if way in equals else sample
        cost = max(_gap(top, shown, board, profile).cost, 0)
        riskier = facts[way].risk > least_risk
        is_best = way in equals or (cost <= profile.thresholds.as_good and not riskier)
        grades = (grade for grade, least in profile.thresholds.grades if cost >= least)
        value = min(shown.mean, top.mean)
        options.append(Option(way, value, facts[way].risk, is_best, cost, next(grades, None)))

    halving = costly_by_gates(board)

    def merit(option: Option) -> tuple[float, ...]:
        way = option.direction
        # Among equals, the coach keeps its tiles whole, and plays as the course teaches.
        habits = [facts[way].merit(habit) for habit in position.habits]
        return (
            option.value,
            way in equals,
            way not in halving,
            *habits,
            holds_corner(facts[way].board),
            samples[way].mean,
        )

    return Advice(
        tuple(sorted(options, key=merit, reverse=True)),
        figure,
        goal_for(board, mode, profile.level),
        profile.method,
        profile.level,
        profile.horizon if figure in (Figure.NEAR_POINTS, Figure.TILES) else 0,
    )


def unmeasured(order: Sequence[Direction], board: Board, mode: Mode, profile: Profile) -> Advice:
    """The moves in some order, with nothing but their risks."""
    options = tuple(Option(way, 0, Afterstate(board, way, mode).risk) for way in order)
    goal = goal_for(board, mode, profile.level)
    return Advice(options, Figure.NONE, goal, profile.method, profile.level)


def advice_by_guard(question: Question, ratings: Ratings, profile: Profile) -> Advice:
    """The guard's move comes first, and no move that it stops is called as good."""
    board, mode, _ = question
    (first, _), stops = recommended(question, ratings), stops_in(question, ratings)
    top, options = max(ratings.values()), []
    for way in sorted(ratings, key=lambda way: (way is not first, -ratings[way])):
        is_best = way not in stops and ratings[way] >= (1 - _AS_WELL_RATED) * ratings[first]
        value = 100 * ratings[way] / top if top else 100
        options.append(Option(way, value, Afterstate(board, way, mode).risk, is_best))
    goal = goal_for(board, mode, profile.level)
    return Advice(tuple(options), Figure.RATING, goal, Method.NETWORK, profile.level)


def with_chances(
    advice: Advice, chances: Samples, board: Board, mode: Mode, profile: Profile
) -> Advice:
    """Add the chances of the goal, from samples in percent, unless they contradict the advice."""
    shown = dict(chances)
    if advice.method is not Method.EXACT:
        best = [option.direction for option in advice.options if option.is_best]
        shown |= dict.fromkeys(best, reduce(Sample.plus, (chances[way] for way in best)))
    own, highest = shown[advice.options[0].direction], shown[_leader(shown)]
    lead = highest.mean - own.mean
    if lead <= _SMALL_LEAD or advice.figure is Figure.CHANCE:
        options = (o._replace(chance=shown[o.direction].mean / 100) for o in advice.options)
        return advice._replace(options=tuple(options))
    # A tile short of the win can be made by wrecking the board, and a network's chances are those
    # of a weaker player than its search. Neither is a reason to change the move, and nor is noise.
    is_for_the_win = advice.goal == mode.goal_on(board.size) and advice.method is Method.PLAYOUTS
    if is_for_the_win and lead > CLEAR * sqrt(own.variance + highest.variance):
        ranked = advice_from(chances, board, mode, profile, Figure.CHANCE)
        return with_chances(ranked, chances, board, mode, profile)
    return advice


def in_question(samples: Samples, board: Board, profile: Profile) -> list[Direction]:
    """The moves that more games could give another verdict, with the leader to compare them to."""
    gaps, least = _gaps(samples, board, profile), profile.thresholds.least_mistake
    leader = _leader(samples)
    open_ways = [
        way
        for way, gap in gaps.items()
        if way is not leader
        if abs(gap.cost - least) < _BORDERLINE * gap.error or gap.error > _FINE_ENOUGH
    ]
    return [leader, *open_ways] if open_ways else []


def could_be_a_mistake(samples: Samples, board: Board, profile: Profile, way: Direction) -> bool:
    """Whether a review should spend more games on this move."""
    gap = _gaps(samples, board, profile)[way]
    return gap.cost + gap.error >= profile.thresholds.least_mistake


def score_so_far(board: Board) -> int:
    """What it takes to build these tiles from 2s. The coach is not told the real score."""
    return sum(tile * (tile.bit_length() - 2) for tile in board.cells if tile > 2)


def _leader(samples: Samples) -> Direction:
    return max(samples, key=lambda way: samples[way].mean)


def _gaps(samples: Samples, board: Board, profile: Profile) -> dict[Direction, Gap]:
    return {
        way: _gap(samples[_leader(samples)], sample, board, profile)
        for way, sample in samples.items()
    }


def _gap(better: Sample, worse: Sample, board: Board, profile: Profile) -> Gap:
    so_far = score_so_far(board) if profile.thresholds.of_final_score else 0
    prospects = max(so_far + better.mean, 1)
    error = sqrt(better.variance + worse.variance)
    return Gap((better.mean - worse.mean) / prospects, error / prospects)
