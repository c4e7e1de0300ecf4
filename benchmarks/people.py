"""The coach against real people's games. `PEOPLE` names a folder of logs: see tools/fit_people.py.

Each person is left out of the coach's fit. A correction is then tried out by a judge: a model with
other features of the lines, fitted to that person alone. As fitted it plays worse than they do,
so it is also tried sharpened to their usual tile.
"""

import os
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from math import log2
from statistics import fmean, median_low
from typing import NamedTuple

import numpy as np

from benchmarks.common import report
from benchmarks.players import gains_of, idle
from tile_tui.coach.answers import Grade, Level
from tile_tui.coach.profiles import LEVELS
from tile_tui.coach.solvers.coach import Coach
from tile_tui.coach.solvers.packed import every_line
from tile_tui.coach.solvers.people import LineFeature, Softmax, line_features, player_for
from tile_tui.coach.solvers.playouts import TO_THE_END, Model, Start
from tile_tui.coach.solvers.sampled import Sampled
from tile_tui.engine.modes import CLASSIC
from tools.fit_people import at_home, describe, fit, read_logs

MOVES_REVIEWED = 2_000
"""Of each person, drawn at random."""
FAIR_SAMPLE = "anshiksahu"
"""The one log that has every game of its player's, and so can test a stated chance."""
BRIER_TO_BEAT = 0.1835
"""The first method's, on the same positions."""


class Findings(NamedTuple):
    level: Level
    moves: int
    predicted: float
    gains: dict
    """For each kind of judge."""
    listed_again: list
    blunders_again: list


class FittedCoach(Coach):
    def __init__(self, mode, level, weights, dice=0):
        super().__init__(mode, level)
        model = Model(LEVELS[level], mode, dice)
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
        harmful = (
            f"{sum(g < -0.05 for g in gains)} of {len(gains)}" for gains in own.gains.values()
        )
        report(f"{name}: corrections that harm, by each judge", "; ".join(harmful))
    report_corrections(found)
    if FAIR_SAMPLE in people:
        calibration(people[FAIR_SAMPLE], others[list(people).index(FAIR_SAMPLE)])


def report_corrections(found):
    for kind in found[0].gains:
        gains = [gain for own in found for gain in own.gains[kind]]
        harmful, mean = sum(gain < -0.05 for gain in gains), fmean(gains)
        figures = f"{harmful} of {len(gains)}, {harmful / len(gains):.1%}"
        met = harmful <= 0.05 * len(gains)
        report(f"judge {kind}: games shortened by over 5%", figures, "at most 5%", met)
        figures = f"{mean:.0%}; median {median_low(gains):.0%}"
        report(f"judge {kind}: mean gain", figures, "at least 20%", mean >= 0.2)
    rate = 100 * len(gains) / sum(own.moves for own in found)
    report("listed in 100 moves", f"{rate:.2f}", "at least 1.5", rate >= 1.5)
    for name, field, share in (
        ("mistakes", "listed_again", 0.8),
        ("blunders", "blunders_again", 1),
    ):
        again = [same for own in found for same in getattr(own, field)]
        figures = f"{sum(again)} of {len(again)}, {fmean(again):.0%}"
        report(f"{name} that other dice list again", figures, f"{share:.0%}", fmean(again) >= share)


def study(games, weights):
    mode, tile = mode_of(games), median_low(map(last_tile, games))
    level, (slides, played) = Level.reaching(tile), at_home(games)
    predicted = (Softmax(weights, line_features()).scores(slides).argmax(axis=0) == played).mean()
    choices = [choice for game in games for choice in game]
    choices = random.Random(1).sample(choices, min(MOVES_REVIEWED, len(choices)))
    verdicts = FittedCoach(mode, level, weights).mistakes(choices)
    listed = [(choice, advice) for choice, advice in zip(choices, verdicts, strict=True) if advice]
    second = FittedCoach(mode, level, weights, dice=1).mistakes([choice for choice, _ in listed])
    again = [advice is not None for advice in second]
    grades = [advice.option(choice.played).grade for choice, advice in listed]
    blunders = [same for same, grade in zip(again, grades, strict=True) if grade is Grade.BLUNDER]
    gains = {
        kind: gains_of(listed, mode, judge) for kind, judge in judges_of(games, mode, tile).items()
    }
    return Findings(level, len(choices), predicted, gains, again, blunders)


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
    sharpened = min(judges, key=partial(distance_from, tile, Start(*games[0][0]), mode))
    return {"as fitted": judges[0], "sharpened": sharpened}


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
        stated = np.array(list(pool.map(partial(stated_chance, coach), choices, chunksize=65)))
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
