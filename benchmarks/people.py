"""The coach against real people's games. `PEOPLE` names a folder of logs: see tools/fit_people.py.

Each person is left out of the coach's fit. Three judges then try out every correction. Two are
models with other features, fitted to that person alone: as fitted, and sharpened to their usual
tile. The third is the course player, in fresh games played to the end.
"""

import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from math import log2, sqrt
from statistics import fmean, median_low
from typing import NamedTuple

import numpy as np

from benchmarks.common import report
from benchmarks.course_player import CoursePlayer
from benchmarks.players import gains_of, idle
from tile_tui.coach.answers import Choice, Level
from tile_tui.coach.habits import Afterstate, count_habits
from tile_tui.coach.profiles import LEVELS
from tile_tui.coach.solvers.coach import Coach
from tile_tui.coach.solvers.packed import every_line
from tile_tui.coach.solvers.people import LineFeature, Softmax, line_features, player_for
from tile_tui.coach.solvers.playouts import TO_THE_END, Model
from tile_tui.coach.solvers.sampled import Sampled
from tile_tui.engine.modes import CLASSIC
from tools.fit_people import at_home, describe, fit, read_logs

COURSE_PLAYER = "the course player"
FAIR_SAMPLE = "anshiksahu"
"""The one log that has every game of its player's, and so can test a stated chance."""
BRIER_TO_BEAT = 0.1835
"""What a model fitted to nobody scores on the same positions."""


class Findings(NamedTuple):
    level: Level
    moves: int
    predicted: float
    gains: dict
    """For each judge."""
    lost_games: int
    with_a_moment: int
    seconds: list
    """Each game's review."""


class FittedCoach(Coach):
    def __init__(self, mode, level, weights):
        super().__init__(mode, level)
        model = Model(LEVELS[level], mode)
        model.player = player_for(LEVELS[level].person, weights)
        self._fitted = Sampled(model)

    def evaluator(self, board):
        return self._fitted


def run():
    if not (folder := os.environ.get("PEOPLE")):
        report("people's games", "not run: set PEOPLE to a folder of logs", "", met=False)
        return
    people = read_logs(folder)
    described = {name: describe(*at_home(games), line_features()) for name, games in people.items()}
    others = [
        fit([moves for other, moves in described.items() if other != name], line_features())
        for name in people
    ]
    with ProcessPoolExecutor() as pool:
        found = list(pool.map(study, people.values(), others))
    for name, own in zip(people, found, strict=True):
        strong = int(own.level) >= 1024
        target, met = ("at least 65%", own.predicted >= 0.65) if strong else ("", True)
        report(f"{name}, level {own.level}: moves predicted", f"{own.predicted:.1%}", target, met)
        report_corrections(name, [own], has_targets=False)
    report_corrections("everyone", found, has_targets=True)
    if FAIR_SAMPLE in people:
        calibration(people[FAIR_SAMPLE], others[list(people).index(FAIR_SAMPLE)])


def report_corrections(name, found, *, has_targets):
    def line(title, figures, target, met):
        report(f"{name}: {title}", figures, *((target, met) if has_targets and target else ()))

    for judge in found[0].gains:
        gains = [gain for own in found for gain in own.gains[judge]]
        harmful, mean = sum(gain < -0.05 for gain in gains), fmean(gains or [0])
        low, high = wilson_interval(harmful, max(len(gains), 1))
        figures = f"{harmful} of {len(gains)}, {harmful / max(len(gains), 1):.1%}"
        target = "" if judge == COURSE_PLAYER else "at most 6%"
        met = harmful <= 0.06 * len(gains)
        line(f"harm, by {judge}", f"{figures} ({low:.1%} to {high:.1%})", target, met)
        target = "" if judge == COURSE_PLAYER else "mean 35%"
        figures = f"median {median_low(gains or [0]):.0%}; mean {mean:.0%}"
        line(f"gain, by {judge}", figures, target, mean >= 0.35)
    line("listed in 100 moves", f"{100 * len(gains) / sum(o.moves for o in found):.2f}", "", True)
    lost, shown = sum(own.lost_games for own in found), sum(own.with_a_moment for own in found)
    line("lost games with a moment", f"{shown} of {lost}", "9 in 10", shown >= 0.9 * lost)
    seconds = [each for own in found for each in own.seconds]
    mean = 1000 * sum(seconds) / sum(own.moves for own in found)
    line("a review of 1,000 moves", f"{mean:.1f} s", "at most 4 s", mean <= 4)
    line("the slowest review", f"{max(seconds):.1f} s", "at most 15 s", max(seconds) <= 15)


def wilson_interval(hits, total):
    """The 95% interval of a share."""
    middle, spread = hits + 1.92, 1.96 * sqrt(hits * (total - hits) / total + 0.96)
    return max(middle - spread, 0) / (total + 3.84), (middle + spread) / (total + 3.84)


def study(games, weights):
    mode, tile = mode_of(games), median_low(map(last_tile, games))
    level, (slides, played) = Level.reaching(tile), at_home(games)
    predicted = (Softmax(weights, line_features()).scores(slides).argmax(axis=0) == played).mean()
    coach, listed, lost, seconds = FittedCoach(mode, level, weights), [], [], []
    for game in games:
        started = time.perf_counter()
        count_habits(game, mode)
        found = [pair for pair in zip(game, coach.mistakes(game), strict=True) if pair[1]]
        seconds.append(time.perf_counter() - started)
        listed += found
        # A log does not have the last new tile. A game counts as lost if that tile could end it.
        if Afterstate(*game[-1], mode).risk:
            lost.append(bool(found))
    judges = judges_of(games, mode, tile)
    gains = {name: gains_of(listed, mode, judge) for name, judge in judges.items()}
    gains[COURSE_PLAYER] = gains_of(listed, mode, CoursePlayer(), games=400)
    return Findings(level, sum(map(len, games)), predicted, gains, len(lost), sum(lost), seconds)


def last_tile(game):
    board, played = game[-1]
    return board.slide(played).board.best_tile


def mode_of(games):
    """Classic, with the share of 4s that the log has."""
    added = [sum(b.board.cells) - sum(a.board.cells) for game in games for a, b in pairwise(game)]
    return CLASSIC._replace(four_percent=round(100 * added.count(4) / len(added)))


def judge_features():
    tiles, every = every_line().astype(np.int16), (0, 1, 2, 3)
    near, far = tiles[:-1], tiles[1:]
    both = (near > 0) & (far > 0)
    features = {
        "free cells": LineFeature((tiles == 0).sum(axis=0), rows=every),
        "a full top row": LineFeature((tiles > 0).all(axis=0), rows=(0,)),
    }
    for name, figures in {
        "pairs": (both & (near == far)).sum(axis=0),
        "steps": (both * abs(near - far)).sum(axis=0),
        "climbs": (far > near).sum(axis=0),
    }.items():
        features[f"{name} in rows"] = LineFeature(figures, rows=every)
        features[f"{name} in columns"] = LineFeature(figures, columns=every)
    weight = (tiles * tiles).sum(axis=0)
    for line in every:
        features[f"weight of row {line}"] = LineFeature(weight, rows=(line,))
        features[f"weight of column {line}"] = LineFeature(weight, columns=(line,))
    return features


def judges_of(games, mode, tile):
    features = judge_features()
    weights = fit([describe(*at_home(games), features)], features)
    judges = [
        Softmax({name: sharpness * weight for name, weight in weights.items()}, features)
        for sharpness in (1, 1.5, 2, 3, 5)
    ]
    sharpened = min(judges, key=partial(distance_from, tile, Choice(*games[0][0]), mode))
    return {"their model": judges[0], "their sharpened model": sharpened}


def distance_from(tile, start, mode, judge):
    model = Model(LEVELS[Level.REACHES_512], mode)
    model.player = judge
    (games,) = model.play_on([start], 200, TO_THE_END, 0, idle)
    return abs(games.tops.mean() - 1 - log2(tile))


def calibration(games, weights):
    """The chance that a hint states for the move played, against what the person then made."""
    coach = FittedCoach(mode_of(games), Level.REACHES_1024, weights)
    choices = [choice for game in games for choice in game[10::25]]
    made = np.array(
        [last_tile(game) >= max(1024, 2 * b.best_tile) for game in games for b, _ in game[10::25]]
    )
    with ProcessPoolExecutor() as pool:
        stated = np.array(
            list(pool.map(partial(stated_chance, coach), choices, chunksize=65)), float
        )
    # A hint leaves out chances that contradict its move.
    is_stated = ~np.isnan(stated)
    report("positions with no stated chance", f"{(~is_stated).sum()} of {len(stated)}")
    stated, made = stated[is_stated], made[is_stated]
    brier = ((stated - made) ** 2).mean()
    target, met = f"at most {BRIER_TO_BEAT}", brier <= BRIER_TO_BEAT
    report(f"{FAIR_SAMPLE}: Brier score, {len(made)} positions", f"{brier:.4f}", target, met)
    for quarter in range(4):
        own = np.minimum(4 * stated // 1, 3) == quarter
        figures = f"{stated[own].mean():.0%} stated, {made[own].mean():.0%} made, of {own.sum()}"
        report(f"  chances from {25 * quarter}%", figures)


def stated_chance(coach, choice):
    *_, advice = coach.advise(choice.board)
    return advice.option(choice.played).chance
