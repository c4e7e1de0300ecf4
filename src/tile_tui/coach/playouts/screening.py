"""The first looks at a game's moves: was there a real choice, and is another move worth a trial?"""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from tile_tui.coach.answers import NETWORK, Choice, Verdict
from tile_tui.coach.judging import gap, leader
from tile_tui.coach.playouts.batch import DIRECTIONS, Slides, stack
from tile_tui.coach.playouts.model import Model, Pulse, Trial
from tile_tui.coach.playouts.players import ORDINARY, Player, RuleOfThumb
from tile_tui.coach.playouts.search import Values
from tile_tui.engine import Direction
from tile_tui.levels import Level

_SEARCHED_AT_ONCE = 128
# The rule of thumb's worth has no zero. Losing this much of it is like losing the game.
_RULE_OF_THUMB_SPAN = 800
# Streams of dice.
_GLANCE, _SECOND_LOOK = 1, 2


class _Limits(NamedTuple):
    as_good: float
    suspect: float
    """Both are shares of the best move's prospects."""
    games: int = 0
    moves: int = 0


_BY_SEARCH, _BY_PLAYOUTS = _Limits(0.01, 0.025), _Limits(0.03, 0.05, games=32, moves=16)
# Gates add so much luck that a longer look sees less.
_AMONG_GATES = _Limits(0.03, 0.04, games=64, moves=8)


def screen(
    model: Model, choices: Sequence[Choice], pulse: Pulse
) -> tuple[list[Verdict], dict[int, Direction]]:
    """Each move's verdict so far; and by their index the suspects, each with a rival move."""
    if model.method == NETWORK:
        limits, losses = _BY_SEARCH, _by_search(model, choices, pulse)
    else:
        limits = _AMONG_GATES if model.mode.has_gates else _BY_PLAYOUTS
        if len(choices[0].board.cells) > 16:
            limits = limits._replace(games=24, moves=8)  # These games are long, and seldom tight.
        # One player for every level keeps a player's accuracy comparable as they improve.
        level = Level.BEST if model.level is Level.BEST else Level.REACHES_1024
        judge = model._replace(
            player=Player(RuleOfThumb()) if model.mode.has_gates else ORDINARY, level=level
        )
        losses = _by_playouts(judge, choices, limits, pulse)
    own = _of_played(losses, choices)
    verdicts = [
        Verdict(mattered=worst > 2 * limits.as_good, good=loss <= limits.as_good)
        for loss, worst in zip(own, np.nanmax(losses, axis=0).tolist(), strict=True)
    ]
    suspects = {n: choices[n] for n, loss in enumerate(own) if loss > limits.suspect}
    if len(choices[0].board.cells) > 16:
        suspects = {n: choice for n, choice in suspects.items() if _is_crowded(choice)}
    if model.method != NETWORK or not suspects:
        return verdicts, {n: DIRECTIONS[np.nanargmin(losses[:, n])] for n in suspects}
    # The network's playouts are dear, and it finds fault with any style but its own.
    rivals = _look_again(model, list(suspects.values()), pulse)
    return verdicts, {n: rival for n, rival in zip(suspects, rivals, strict=True) if rival}


def _is_crowded(choice: Choice) -> bool:
    """On a large board, no one move loses a game while a quarter of the cells are free."""
    cells = choice.board.cells
    return 4 * sum(cell <= 0 for cell in cells) < len(cells)


def _look_again(model: Model, choices: list[Choice], pulse: Pulse) -> list[Direction | None]:
    sampled = model.sample(_trials(model, choices, 48), 48, _SECOND_LOOK, pulse)
    rivals: list[Direction | None] = []
    for (board, played), samples in zip(choices, sampled, strict=True):
        rival = leader(samples)
        rivals.append(rival if gap(samples[rival], samples[played], board).clarity >= 1.3 else None)
    return rivals


def _by_search(model: Model, choices: Sequence[Choice], pulse: Pulse) -> Values:
    boards, pieces = stack([board for board, _ in choices]), []
    for start in range(0, len(choices), _SEARCHED_AT_ONCE):
        pieces.append(model.look_ahead(boards[:, :, start : start + _SEARCHED_AT_ONCE], depth=1))
        pulse()
    values = np.concatenate(pieces, axis=1)
    return _short_of_best(np.where(np.isinf(values), np.nan, values.clip(0)))


def _by_playouts(model: Model, choices: Sequence[Choice], limits: _Limits, pulse: Pulse) -> Values:
    """Short games, judged by how many are alive at the end, and by the state that those are in."""
    trials = _trials(model, choices, limits.games)
    tally = model.tally(trials, limits.moves, _GLANCE, pulse)
    legal = np.array([[way in trial.directions for way in DIRECTIONS] for trial in trials])
    alive, worth = np.full((2, *legal.shape), np.nan)
    alive[legal] = limits.games - tally.deaths
    worth[legal] = np.where(tally.deaths < limits.games, tally.worth / alive[legal].clip(1), -1e9)
    state = np.exp((worth.T - np.nanmax(worth, axis=1)) / _RULE_OF_THUMB_SPAN)
    return _short_of_best(alive.T * state)


def _trials(model: Model, choices: Sequence[Choice], games: int) -> list[Trial]:
    moved = Slides(stack([board for board, _ in choices]), model.mode).moved
    return [
        Trial(board, list(compress(DIRECTIONS, legal)), games)
        for (board, _), legal in zip(choices, moved.T.tolist(), strict=True)
    ]


def _of_played(losses: Values, choices: Sequence[Choice]) -> list[float]:
    return [float(losses[DIRECTIONS.index(way), n]) for n, (_, way) in enumerate(choices)]


def _short_of_best(values: Values) -> Values:
    """Shape (4, count), with NaN for no move."""
    best = np.nanmax(values, axis=0)
    return np.asarray((best - values) / np.maximum(best, 1e-9))
