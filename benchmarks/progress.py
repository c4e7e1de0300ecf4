"""Whether slips measure skill. `PEOPLE` names a folder of logs, as for `people`.

The players are each person's model at several degrees of care: on that share of its moves, it
keeps the five habits. A player's true strength is its share of wins in many other games, alone.
Care is defined by the habits, as slips are, so this trial favours slips.
"""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import correlation, fmean
from typing import NamedTuple

import numpy as np

from benchmarks.common import report
from benchmarks.course_player import CoursePlayer
from benchmarks.guard import guarded_games
from benchmarks.packed import unpack
from benchmarks.people import judges_at, mode_of
from benchmarks.playouts import Softmax, play_on
from tile_tui.coach.lessons import pooled
from tile_tui.coach.profiles import has_slips
from tile_tui.coach.settings import GuardSetting, Level
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import opening
from tile_tui.training.figures import count_slips
from tools.fit_people import read_logs

CARES = (0, 0.3, 0.5, 0.7, 0.85)
GAMES_A_PLAYER, GAMES_FOR_STRENGTH = 15, 1000
WEAKEST_CORRELATION = -0.65


class Careful(NamedTuple):
    model: Softmax
    care: float

    def merits(self, slides, mode, noise):
        own = np.where(slides.moved, self.model.merits(slides, mode, noise), -np.inf)
        by_habits = np.where(slides.moved, CoursePlayer().merits(slides, mode, noise), -np.inf)
        takes_care = noise.sum(axis=0) % 256 < 256 * self.care
        return np.where(takes_care & (by_habits == by_habits.max(axis=0)), 1e9, own)


def run():
    if not (folder := os.environ.get("PEOPLE")):
        report("slips", "not run: set PEOPLE to a folder of logs", "", met=False)
        return
    logs = read_logs(folder)
    with ProcessPoolExecutor() as pool:
        fitted = pool.map(partial(judges_at, (1,)), logs.values())
        players = [Careful(model, care) for (model,) in fitted for care in CARES]
        wins = list(pool.map(wins_alone, players))
        report(f"wins alone of {len(players)} players", f"{min(wins):.0%} to {max(wins):.0%}")
        for setting in (GuardSetting.OFF, GuardSetting.HABITS):
            trial(pool, players, wins, setting)
        for name, rate in zip(logs, pool.map(slip_rate_in, logs.values()), strict=True):
            length = fmean(map(len, logs[name]))
            report(f"{name}: slips in 100 moves; mean game", f"{rate}; {length:.0f} moves")


def wins_alone(player):
    _, last = play_on([opening(CLASSIC, CLASSIC.size, 0)], GAMES_FOR_STRENGTH, CLASSIC, player)
    return (unpack(last.ravel()).max(axis=(0, 1)) >= CLASSIC.goal.bit_length()).mean()


def trial(pool, players, wins, setting):
    play = partial(guarded_games, setting, games=GAMES_A_PLAYER)
    played = pool.map(play, players, range(len(players)))
    rates = np.array([[100 * game.slips / game.moves for game in own] for own in played])
    found = correlation(rates.ravel().tolist(), np.repeat(wins, GAMES_A_PLAYER).tolist())
    target = f"{WEAKEST_CORRELATION} or less", found <= WEAKEST_CORRELATION
    report(f"{setting.step}: one game's slips against wins alone", f"{found:.2f}", *target)
    report("  standard deviation of one game", f"{np.sqrt(rates.var(axis=1, ddof=1).mean()):.1f}")
    report("  mean slips in 100 moves", f"{rates.mean():.1f}")


def slip_rate_in(games):
    """Of all of one person's moves."""
    mode, counted = mode_of(games), []
    for game in games:
        moves = [move for move in game if has_slips(move.board, mode)]
        advised = Coach(mode, Level.PERSON).advise_all([board for board, _ in moves])
        counted.append(count_slips(list(zip(moves, advised, strict=True)), mode))
    return pooled(counted).slip_rate
