"""The coach against real people's games. `PEOPLE` names a folder of logs: see tools/fit_people.py.

Three judges try out every correction, in games played to the end. Two are models with other
features than the coach's, fitted to that person alone: as fitted, and sharpened to their usual
tile. The third is the course player.
"""

import os
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from math import log2
from statistics import fmean, median_low
from typing import NamedTuple

import numpy as np

from benchmarks.common import report, report_share
from benchmarks.course_player import CoursePlayer
from benchmarks.packed import unpack
from benchmarks.playouts import Softmax, gains_of, play_on
from tile_tui.coach.answers import Method
from tile_tui.coach.habits import Afterstate, count_habits
from tile_tui.coach.lessons import GameFigures
from tile_tui.coach.settings import Level
from tile_tui.coach.solvers.coach import Coach
from tile_tui.coach.solvers.people import LineFeature, Model, every_line, line_features
from tile_tui.engine.modes import CLASSIC
from tile_tui.training.review import Mistake, Review
from tools.fit_people import at_home, describe, fit, read_logs

COURSE_PLAYER = "the course player"
HARMFUL_GAIN = -0.05


class Reviewed(NamedTuple):
    review: Review
    is_lost: bool
    seconds: float


def run():
    if not (folder := os.environ.get("PEOPLE")):
        report("people's games", "not run: set PEOPLE to a folder of logs", "", met=False)
        return
    logs = read_logs(folder)
    predictions(logs)
    people = list(logs.values())
    with ProcessPoolExecutor() as pool:
        reviewed = list(pool.map(reviews_of, people))
        report_reviews([game for own in reviewed for game in own])
        report_corrections(list(pool.map(judged_corrections, people, reviewed)))


def predictions(logs):
    """For these figures only, the model is fitted again without the person whom it predicts."""
    features = line_features()
    described = {name: describe(*at_home(games), features) for name, games in logs.items()}
    for name, games in logs.items():
        weights = fit([moves for other, moves in described.items() if other != name], features)
        slides, played = at_home(games)
        scores = np.where(slides.moved, Model.of(weights, features).scores(slides), -np.inf)
        hits, tile = (scores.argmax(axis=0) == played).sum(), usual_tile(games)
        least = 0.65 if tile >= 1024 else None
        report_share(f"{name}, usual tile {tile}: moves predicted", hits, len(played), least=least)


def reviews_of(games):
    """As `review_game` does. That needs a whole record, and a rebuilt log has gaps."""
    mode, found = mode_of(games), []
    coach = Coach(mode, Level.PERSON)
    for game in games:
        started, habits = time.perf_counter(), count_habits(game, mode)
        verdicts = map(coach.mistake, game, coach.advise_all([board for board, _ in game]))
        mistakes = tuple(Mistake(turn, each) for turn, each in enumerate(verdicts, 1) if each)
        review = Review(Method.NETWORK, Level.PERSON, len(game), mistakes, GameFigures(habits))
        # A log does not have the last new tile. A game counts as lost if that tile could end it.
        is_lost = Afterstate(*game[-1], mode).risk > 0
        found.append(Reviewed(review, is_lost, time.perf_counter() - started))
    return found


def report_reviews(games):
    lost = [game.review for game in games if game.is_lost]
    report_share(
        "lost games with a moment", sum(bool(r.moments) for r in lost), len(lost), least=0.9
    )
    early = sum(any(moment.turn < review.moves for moment in review.moments) for review in lost)
    report_share("  before their last move", early, len(lost), least=0.8)
    moves, seconds = sum(game.review.moves for game in games), [game.seconds for game in games]
    listed = sum(len(game.review.mistakes) for game in games)
    report("mistakes listed", f"{listed} in {moves:,} moves")
    mean = 1000 * sum(seconds) / moves
    report("a review of 1,000 of these moves", f"{mean:.1f} s", "at most 4 s", mean <= 4)
    report("the slowest review", f"{max(seconds):.1f} s", "at most 15 s", max(seconds) <= 15)


def judged_corrections(games, reviewed):
    """Each judge's gain from each of one person's corrections."""
    listed = [mistake.comparison for game in reviewed for mistake in game.review.mistakes]
    gains = {name: gains_of(listed, judge) for name, judge in judges_of(games).items()}
    return gains | {COURSE_PLAYER: gains_of(listed, CoursePlayer(), games=400)}


def report_corrections(people):
    for judge in people[0]:
        gains = [gain for own in people for gain in own[judge]]
        harmful, mean = sum(gain < HARMFUL_GAIN for gain in gains), fmean(gains)
        most_harm, verdict = 0.08, ("mean 35%", mean >= 0.35)
        if judge == COURSE_PLAYER:
            most_harm, verdict = None, ()
        report_share(f"corrections that harm, by {judge}", harmful, len(gains), most=most_harm)
        report(f"gain, by {judge}", f"median {median_low(gains):.0%}; mean {mean:.0%}", *verdict)


def usual_tile(games):
    return median_low(board.slide(played).board.best_tile for *_, (board, played) in games)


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


def judges_at(sharpnesses, games):
    features = judge_features()
    weights = fit([describe(*at_home(games), features)], features)
    return [
        Softmax({name: sharpness * weight for name, weight in weights.items()}, features)
        for sharpness in sharpnesses
    ]


def judges_of(games):
    judges = judges_at((1, 1.5, 2, 3, 5), games)
    sharpened = min(judges, key=lambda judge: distance_from_usual_tile(judge, games))
    return {"their model": judges[0], "their sharpened model": sharpened}


def distance_from_usual_tile(judge, games):
    board, played = games[0][0]
    _, last = play_on([board.slide(played).board], 200, mode_of(games), judge)
    exponents = unpack(last.ravel()).max(axis=(0, 1)) - 1
    return abs(exponents.mean() - log2(usual_tile(games)))
