"""The evaluator for every board that cannot be solved: it plays the game on, and counts."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from math import sqrt

import numpy as np

from tile_tui.coach.answers import NETWORK, Advice, Choice, Option, Verdict
from tile_tui.coach.explain.facts import outcomes
from tile_tui.coach.judging import Sample, gap, unbeaten
from tile_tui.coach.playouts.batch import DIRECTIONS, Dice, Slides, stack
from tile_tui.coach.playouts.model import Model, Pulse, Trial, Until
from tile_tui.coach.playouts.screening import screen
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import CLASSIC
from tile_tui.levels import Level

Samples = Mapping[Direction, Sample]

_SEARCH_DEPTH = 4
# Work is counted in moves and not in seconds, so that an answer is the same on every machine.
_HINT_ROUNDS = (30_000, 100_000, 200_000)
_SLOW_DISTANCE = 300
_MOVES_PAST_GOAL = 400
_CONFIRM_ROUNDS = (25_000, 90_000)
_LEAST_MISTAKE = 0.04
_NEAR_FUTURE = 128
# Streams of dice.
_HINT, _CONFIRM, _GRAPH = 10, 20, 30


class Sampled:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.method, self.level = model.method, model.level

    def prepare(self, boards: Sequence[Board], progress: object) -> None:
        """Nothing is worked out ahead."""

    def move(self, board: Board) -> Direction | None:
        model = self._model
        if self.level is Level.BEST:
            values = self._search(board)
            return max(values, key=values.__getitem__, default=None)
        boards = stack([board])
        slides = Slides(boards, model.mode)
        return (
            DIRECTIONS[model.player.choose(slides, Dice.of(boards))[0]]
            if slides.moved.any()
            else None
        )

    def advise(self, board: Board, pulse: Pulse) -> Iterator[Advice]:
        model, searched = self._model, self._search(board)
        ways = list(searched)
        if not ways or self._is_roomy(Trial(board, ways, 100), pulse):
            yield self._advice(board, searched, {})._replace(at_stake=not ways)
            return
        if model.distance(board) > _SLOW_DISTANCE:
            yield self._advice(board, searched, {})._replace(settled=False)
        # Larger boards and the networks play on for too long to follow to the end.
        ends = self.method != NETWORK and len(board.cells) <= 16 and model.can_reach(board)
        total = dict.fromkeys(ways, Sample())
        for number, moves in enumerate(_HINT_ROUNDS):
            to_end = ends and moves == _HINT_ROUNDS[-1]
            distance = model.distance(board)
            share = distance / (distance + _MOVES_PAST_GOAL) if to_end else 1
            if moves != _HINT_ROUNDS[-1] and distance * 16 > moves * model.player.pace:
                continue  # Too few games to be worth the wait.
            trial = Trial(board, ways, model.games_for(board, moves * share, 32, 2000))
            until = Until.END if to_end else Until.GOAL
            (more,) = model.sample([trial], until, _HINT + number, pulse)
            total = {way: total[way].plus(more[way]) for way in ways}
            yield self._advice(board, searched, total, more if to_end else None)

    def judge(self, choices: Sequence[Choice], pulse: Pulse) -> list[Verdict]:
        """Screening names a rival for each suspect move. Other dice then decide between them."""
        model = self._model
        verdicts, rivals = screen(model, choices, pulse)
        legal = {n: list(outcomes(choices[n].board, model.mode)) for n in rivals}
        totals = {n: dict.fromkeys(legal[n], Sample()) for n in rivals}
        for number, moves in enumerate(_CONFIRM_ROUNDS):
            last = moves == _CONFIRM_ROUNDS[-1]
            trials = [
                Trial(
                    board,
                    legal[n] if last else (played, rivals[n]),
                    model.games_for(board, moves, 40, 800),
                )
                for n in rivals
                for board, played in [choices[n]]
            ]
            sampled = model.sample(trials, Until.GOAL, _CONFIRM + number, pulse)
            for n, more in zip(list(rivals), sampled, strict=True):
                (board, played), total = choices[n], totals[n]
                total |= {way: total[way].plus(sample) for way, sample in more.items()}
                found = gap(total[rivals[n]], total[played], board)
                if not (
                    found.is_clear if last else found.clarity >= 1 and found.cost > _LEAST_MISTAKE
                ):
                    del rivals[n]

        for n in rivals:
            (board, played), total = choices[n], totals[n]
            advice = self._advice(board, self._search(board), total)
            equals = reduce(Sample.plus, (total[o.direction] for o in advice.options if o.is_best))
            found = gap(equals, total[played], board)
            if (
                found.is_clear
                and found.cost >= _LEAST_MISTAKE
                and played not in unbeaten(total, board)
            ):
                verdicts[n] = Verdict(mattered=True, good=False, cost=found.cost, advice=advice)
        return verdicts

    def chances(self, choices: Sequence[Choice], pulse: Pulse) -> list[float | None]:
        model = self._model
        trials = [
            Trial(board, [played], model.games_for(board, 12_000, 24, 100))
            for board, played in choices
            if model.can_reach(board)
        ]
        sampled = iter(model.sample(trials, Until.GOAL, _GRAPH, pulse))
        return [
            next(sampled)[way].chance if model.can_reach(board) else None for board, way in choices
        ]

    def _search(self, board: Board) -> dict[Direction, float]:
        values = self._model.look_ahead(stack([board]), _SEARCH_DEPTH, self._model.room)[:, 0]
        return {
            way: float(value)
            for way, value in zip(DIRECTIONS, values, strict=True)
            if np.isfinite(value)
        }

    def _is_roomy(self, trial: Trial, pulse: Pulse) -> bool:
        """Whether the board is a large one on which no move loses any game in the near future."""
        if len(trial.board.cells) <= 16:
            return False
        (samples,) = self._model.sample([trial], _NEAR_FUTURE, _HINT - 1, pulse)
        return all(sample.chance == 1 for sample in samples.values())

    def _advice(
        self,
        board: Board,
        searched: Mapping[Direction, float],
        samples: Samples,
        to_the_end: Samples | None = None,
    ) -> Advice:
        model, facts = self._model, outcomes(board, self._model.mode)
        equals = unbeaten(samples, board) if samples else list(searched)

        def merit(way: Direction) -> tuple[float, ...]:
            if way not in equals:
                return 0, samples[way].chance, samples[way].mean_points
            if self.method == NETWORK:
                return 1, searched[way]
            return 1, -facts[way].risk, facts[way].holds_corner, searched[way]

        order = sorted(searched, key=merit, reverse=True)
        pooled = {way: sample.chance for way, sample in _pooled(samples, equals).items()}
        chances = pooled if model.can_reach(board) else {}
        ended = _pooled(to_the_end or {}, equals)
        points = {way: _roughly(sample.mean_points) for way, sample in ended.items()}
        values = {way: 100 * pooled.get(way, 1) for way in order}
        if self.method == NETWORK and order:
            # It learned with Classic's odds, and sees larger tiles as smaller than they are.
            if model.mode.four_percent == CLASSIC.four_percent and board.best_tile <= 16384:
                points = {way: _roughly(value) for way, value in searched.items()}
            if searched[order[0]] == max(searched.values()):
                values = {way: max(value, 0) for way, value in searched.items()}
        options = tuple(
            Option(
                way, chances.get(way), points.get(way), facts[way].risk, values[way], way in equals
            )
            for way in order
        )
        margin = 1.96 * sqrt(max((samples[way].chance_variance for way in chances), default=0))
        return Advice(options, model.goal(board), self.method, self.level, margin)


def _pooled(samples: Samples, equals: Sequence[Direction]) -> Samples:
    """Moves that cannot be told apart share one figure, so noise never poses as a difference."""
    together = reduce(Sample.plus, (samples.get(way, Sample()) for way in equals), Sample())
    return {way: together if way in equals else sample for way, sample in samples.items()}


def _roughly(points: float) -> float:
    return float(f"{max(points, 0):.2g}")
