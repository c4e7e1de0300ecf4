"""A quick look at a game's moves, which chooses those worth measuring, and judges none."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tile_tui.coach.answers import Choice
from tile_tui.coach.explain.facts import outcomes
from tile_tui.coach.playouts.batch import DIRECTIONS, Slides, stack
from tile_tui.coach.playouts.games import Pulse
from tile_tui.coach.playouts.model import Model, Start
from tile_tui.coach.playouts.search import Values
from tile_tui.coach.playouts.tallies import joined

_AT_ONCE = 128
_STREAM = 1
# A gate that takes this share of all the tiles' sum may cost more than short games can show.
_LARGE_LOSS = 0.05


class Impression(NamedTuple):
    is_hard: bool
    """Whether any move seems costly."""
    is_suspect: bool
    """Whether the move played is worth measuring."""


def screen(model: Model, choices: Sequence[Choice], pulse: Pulse) -> list[Impression]:
    profile, found = model.profile, []
    for start in range(0, len(choices), _AT_ONCE):
        some = choices[start : start + _AT_ONCE]
        for choice, prospects in zip(some, _prospects(model, some, pulse).T.tolist(), strict=True):
            of_each = {way: prospects[DIRECTIONS.index(way)] for way in choice.board.legal_moves}
            best, worst = max(of_each.values()), min(of_each.values())
            is_hard = worst < (1 - profile.thresholds.hard_choice) * best
            is_behind = of_each[choice.played] < (1 - profile.screening.suspect) * best
            found.append(Impression(is_hard, is_behind or _is_plainly_worse(model, choice)))
        pulse()
    return found


def _is_plainly_worse(model: Model, choice: Choice) -> bool:
    moves = outcomes(choice.board, model.mode)
    own = moves[choice.played]
    if own.risk > min(move.risk for move in moves.values()):
        return True
    return own.tile_sum < (1 - _LARGE_LOSS) * max(move.tile_sum for move in moves.values())


def _prospects(model: Model, choices: Sequence[Choice], pulse: Pulse) -> Values:
    """Shape (4, count), with 0 for no move."""
    boards, plan = stack([choice.board for choice in choices]), model.profile.screening
    if not plan.games:
        return model.look_ahead(boards, depth=1).clip(0)
    legal = Slides(boards, model.mode).moved
    starts = [Start(choices[n].board, DIRECTIONS[way]) for way, n in np.argwhere(legal).tolist()]
    games = joined(model.play_on(starts, plan.games, plan.moves, _STREAM, pulse))
    worth = model.values.worth(games.boards) + (games.points if model.values.in_points else 0)
    lasted = games.alive.reshape(-1, plan.games).sum(axis=1)
    totals = (worth * games.alive).reshape(-1, plan.games).sum(axis=1)
    # How many games lasted, and the state that those are in.
    shares, states = np.zeros(legal.shape), np.full(legal.shape, -1e9)
    shares[legal] = lasted / plan.games
    states[legal] = np.where(lasted, totals / lasted.clip(1), -1e9)
    return np.asarray(shares * np.exp((states - states.max(axis=0)) / plan.span))
