"""From games that stopped at a horizon to samples of the whole rest of the game."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tile_tui.coach.answers import EARLY_MOVES
from tile_tui.coach.judging import Sample
from tile_tui.coach.playouts.games import TO_THE_END, Games, Pulse, play_games, seeds_for
from tile_tui.coach.playouts.model import Model


class Beyond(NamedTuple):
    """What a game that lasts to the horizon is worth, whichever move it began with.

    By then the first move has had its effect, so all the moves share these figures. Only the games
    that end early tell them apart, which takes far fewer moves, and most of the luck out.
    """

    points: float
    """From the start, not from the horizon."""
    chance: float
    """Of the goal, for a game that has not made it yet."""


class Scouting(NamedTuple):
    games: Games
    """The games of all of a board's moves. Some of them lasted."""
    seed: int
    goal_rank: int


def joined(parts: Sequence[Games]) -> Games:
    return Games._make(np.concatenate(figures, axis=-1) for figures in zip(*parts, strict=True))


def scout(model: Model, scoutings: Sequence[Scouting], pulse: Pulse) -> list[Beyond]:
    """Play some of the games that lasted on to their ends."""
    if not scoutings:
        return []
    count, picked = model.profile.scouts, []
    for games, _, _ in scoutings:
        lasted = np.flatnonzero(games.alive)
        evenly = lasted[np.arange(count) * len(lasted) // count]
        picked.append(Games._make(figures[..., evenly] for figures in games))
    before = joined(picked)
    seeds = np.concatenate([seeds_for(scouting.seed, count) for scouting in scoutings])
    after = play_games(before.boards, seeds, model.mode, model.player, TO_THE_END, pulse)
    goals = np.array([scouting.goal_rank for scouting in scoutings])[:, None]
    short = before.tops.reshape(-1, count) < goals
    made = short & (after.tops.reshape(-1, count) >= goals)
    points = (before.points + after.points).reshape(-1, count).mean(axis=1)
    # With half a success added, since there may be no scout that is still short of the goal.
    chances = (made.sum(axis=1) + 0.5) / (short.sum(axis=1) + 1)
    return list(map(Beyond, points.tolist(), chances.tolist()))


def sample_of(games: Games, goal_rank: int, beyond: Beyond | None) -> Sample:
    """Without `beyond`, the points stop at the horizon, and there is no chance of the goal."""
    points, goals = games.points, None
    if beyond:
        points = np.where(games.alive, beyond.points, points)
        goals = float(np.where(games.tops >= goal_rank, 1, games.alive * beyond.chance).sum())
    early = ~games.alive & (games.moves < EARLY_MOVES)
    return Sample(
        len(points), float(points.sum()), float((points**2).sum()), int(early.sum()), goals
    )
