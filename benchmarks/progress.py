"""Whether best moves measures skill. `PEOPLE` names a folder of logs, as for `people`.

The players are each person's judge at three sharpnesses. A player's true strength is the mean
length of many other games, played alone.
"""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import correlation, fmean

import numpy as np

from benchmarks.common import report
from benchmarks.guard import guarded_games
from benchmarks.people import judges_at, mode_of
from benchmarks.playouts import play_on
from tile_tui.coach.profiles import LARGEST_TILE_FOR_A_PERSON
from tile_tui.coach.settings import GuardSetting, Level
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import opening
from tools.fit_people import read_logs

SHARPNESSES = (1, 2, 3)
GAMES_A_MODEL, GAMES_FOR_STRENGTH = 15, 1000
LEAST_CORRELATION = 0.85


def run():
    if not (folder := os.environ.get("PEOPLE")):
        report("best moves", "not run: set PEOPLE to a folder of logs", "", met=False)
        return
    logs = read_logs(folder)
    with ProcessPoolExecutor() as pool:
        fitted = pool.map(partial(judges_at, SHARPNESSES), logs.values())
        models = [model for own in fitted for model in own]
        strengths = list(pool.map(strength_of, models))
        span = f"{min(strengths):.0f} to {max(strengths):.0f} moves"
        report(f"true strength of {len(models)} models", span)
        for setting in (GuardSetting.OFF, GuardSetting.HABITS):
            trial(pool, models, strengths, setting)
        for name, share in zip(logs, pool.map(best_moves_in, logs.values()), strict=True):
            length = fmean(map(len, logs[name]))
            report(f"{name}: best moves; mean game", f"{share:.1%}; {length:.0f} moves")


def strength_of(model):
    lengths, _ = play_on([opening(CLASSIC, CLASSIC.size, 0)], GAMES_FOR_STRENGTH, CLASSIC, model)
    return lengths.mean()


def trial(pool, models, strengths, setting):
    """A game goes on after a win, for as long as best moves are counted."""
    until = 2 * LARGEST_TILE_FOR_A_PERSON
    play = partial(guarded_games, setting, games=GAMES_A_MODEL, until=until)
    played = list(pool.map(play, models, range(len(models))))
    shares = np.array([[game.best_moves / game.choices for game in own] for own in played])
    lengths = np.array([[game.moves for game in own] for own in played])
    for games in (1, 5):
        best, length = (correlation_over(games, each, strengths) for each in (shares, lengths))
        target = (f"at least {LEAST_CORRELATION}", best >= LEAST_CORRELATION) if games == 5 else ()
        name = f"{setting.step}: correlation over {games}"
        report(name, f"{best:.3f}; game's length {length:.3f}", *target)
    deviation = np.sqrt(shares.var(axis=1, ddof=1).mean())
    report("  standard deviation of one game", f"{100 * deviation:.1f} points")
    report("  mean best moves", f"{shares.mean():.1%}")


def correlation_over(games, figures, strengths):
    """`figures` has a row for each model. Each run of so many games in it is one sample."""
    means = figures.reshape(len(strengths), -1, games).mean(axis=2)
    return correlation(means.ravel().tolist(), np.repeat(strengths, means.shape[1]).tolist())


def best_moves_in(games):
    """The mean of one person's games."""
    coach, shares = Coach(mode_of(games), Level.PERSON), []
    for game in games:
        counted = [move for move in game if move.board.best_tile <= LARGEST_TILE_FOR_A_PERSON]
        rated = zip(counted, coach.advise_all([board for board, _ in counted]), strict=True)
        shares.append(fmean(a.option(way).is_best for (_, way), a in rated if len(a.options) > 1))
    return fmean(shares)
