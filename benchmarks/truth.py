"""Whether the coach is right, by things that it does not contain."""

import random
from collections import defaultdict
from itertools import pairwise
from math import prod
from statistics import fmean, median_low

from benchmarks.common import report
from benchmarks.players import Snake, at_random, corner, play_on_together, play_out, snake
from tile_tui.coach.answers import Choice
from tile_tui.coach.evaluators import evaluator_for, model_for
from tile_tui.coach.exact.solver import openings, solve
from tile_tui.coach.explain.facts import holds_corner
from tile_tui.coach.explain.reasons import OTHER, explain_move
from tile_tui.coach.playouts.batch import DIRECTIONS, stack
from tile_tui.coach.playouts.model import Trial, Until
from tile_tui.coach.playouts.players import Player
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.engine.state import State, opening, play
from tile_tui.levels import Level

LEVEL = Level.REACHES_512
# No constant of the coach's was chosen on these seeds.
SEEDS = range(1_000, 2_000)


def idle(*_):
    pass


def run():
    levels()
    corrections(any_corner=True)
    corrections(any_corner=False)
    calibration()
    for mode in MODES.values():
        accuracy(mode)
    exact_table()
    against_the_exact_solution()


def judged(choices, mode):
    evaluator = evaluator_for(choices[0][0], mode, LEVEL)
    return evaluator.judge([Choice(*choice) for choice in choices], idle)


def mistakes_in(choices, mode=CLASSIC):
    verdicts = zip(choices, judged(choices, mode), strict=True)
    return [
        (board, played, verdict.advice) for (board, played), verdict in verdicts if verdict.advice
    ]


def levels():
    for level in list(Level)[:3]:
        player, last, held = model_for((4, 4), CLASSIC, level).player, {}, []
        starts = [State(opening(CLASSIC, (4, 4), seed)) for seed in SEEDS[:300]]
        for games in play_on_together(player, CLASSIC, starts):
            last |= games
            held += (holds_corner(state.board) for state in games.values())
        tile = median_low(state.board.best_tile for state in last.values())
        mean = fmean(state.score for state in last.values())
        figures = f"{tile}; {fmean(held):.0%}; {mean:,.0f}"
        met = tile == int(level) and fmean(held) >= 0.8
        report(f"level {level}: median tile; corner held; score", figures, f"{level}; 80%", met)


def corrections(*, any_corner):
    """The other player's games, and each correction tried out by that player itself."""
    players = {seed: snake(CLASSIC, seed, depth=0, any_corner=any_corner) for seed in SEEDS[:8]}
    games = [play_out(player, CLASSIC, seed) for seed, player in players.items()]
    name = "a player of any corner" if any_corner else "a player of one fixed path"
    report(f"{name}: mean score", f"{fmean(s.score for s, _ in games):,.0f}")
    found = mistakes_in([choice for _, choices in games for choice in choices])
    other = model_for((4, 4), CLASSIC, LEVEL)._replace(player=Player(Snake(any_corner)))
    trials = [Trial(board, (played, advice.best), 2000) for board, played, advice in found]
    gains = [
        better.chance - own.chance
        for own, better in (
            samples.values() for samples in other.sample(trials, Until.GOAL, 99, idle)
        )
    ]
    harmful = sum(gain < 0 for gain in gains)
    figures = f"{harmful} of {len(gains)}; mean {100 * fmean(gains):+.0f} points"
    report(f"{name}: corrections that harm", figures, "at most 5%", harmful <= 0.05 * len(gains))
    named = fmean(explain_move(b, CLASSIC, advice, way).name != OTHER for b, way, advice in found)
    report(f"{name}: mistakes with a reason", f"{named:.0%}", "at least 80%", named >= 0.8)


def calibration():
    """Each chance that a hint states, against a hundred games played on in the real engine."""
    boards = [
        board
        for seed in SEEDS[:25]
        for board, _ in play_out(snake(CLASSIC, seed, depth=0, slips=0.02), CLASSIC, seed)[1]
        if board.best_tile >= 128
    ]
    stated, starts, goals = [], [], []
    for board in random.Random(1).sample(boards, 100):
        *_, advice = evaluator_for(board, CLASSIC, LEVEL).advise(board, idle)
        for option in advice.options * 100:
            stated.append(option.chance)
            goals.append(advice.goal)
            starts.append(play(CLASSIC, -1 - len(starts), State(board), option.direction))
    last, tenths = {}, defaultdict(list)
    for games in play_on_together(
        model_for((4, 4), CLASSIC, LEVEL).player, CLASSIC, starts, goals.__getitem__
    ):
        last |= games
    for number, chance in enumerate(stated):
        tenths[min(int(10 * chance), 9)].append(
            (last[number].board.best_tile >= goals[number]) - chance
        )
    worst = max(abs(100 * fmean(errors)) for errors in tenths.values())
    figures = f"{worst:.1f} points, over {len(tenths)} tenths"
    report(
        "stated against played chances, worst tenth",
        figures,
        "at most 5",
        worst <= 5 and len(tenths) == 10,
    )


def accuracy(mode):
    def rate(make_player):
        choices, seeds = [], iter(SEEDS)
        while len(choices) < 900:
            choices += play_out(make_player(seed := next(seeds)), mode, seed, 450)[1]
        return 100 * fmean(verdict.good for verdict in judged(choices, mode) if verdict.mattered)

    careless, ordinary, careful = ratings = (
        rate(at_random),
        rate(lambda seed: snake(mode, seed, depth=1, slips=0.4)),
        rate(lambda seed: snake(mode, seed, depth=1)),
    )
    figures = f"{careless:.0f}; {ordinary:.0f}; {careful:.0f}"
    apart = all(better - worse >= 10 for worse, better in pairwise(ratings))
    report(f"{mode.name} accuracy: careless; ordinary; careful", figures, "10 apart", apart)


def from_the_opening(size, goal=None):
    roots = openings(size)
    solution, count = solve(roots, CLASSIC, idle, goal)
    odds = [prod({0: 1, 2: 0.9, 4: 0.1}[cell] for cell in root.cells) for root in roots]
    figures = [solution.moves(stack([root]), sum(root.cells)).max(axis=1)[:, 0] for root in roots]
    points, chance = sum(map(prod, zip(odds, figures, strict=True))) / sum(odds)
    return solution, count, points, chance


def exact_table():
    for goal, known in (
        (256, "4,980,767; 2,641.873; 86.98%"),
        (512, "4,980,767; 2,641.873; 2.46%"),
    ):
        figures = "{:,}; {:,.3f}; {:.2%}".format(*from_the_opening((2, 4), goal)[1:])
        report(f"2x4: positions; score; chance of {goal}", figures, "as known", figures == known)


def against_the_exact_solution():
    solution, *facts = from_the_opening((3, 3))
    figures = "{:,}; {:,.2f}; {:.2%}".format(*facts)
    known = figures == "48,713,519; 5,468.48; 73.68%"
    report("3x3: positions; score; chance of 512", figures, "as published", known)
    players = [(snake(CLASSIC, seed, depth=seed % 2), seed) for seed in SEEDS[:16]] + [(corner, 1)]
    choices = [
        c for player, seed in players for c in play_out(player, CLASSIC, seed, size=(3, 3))[1]
    ]
    real = []
    for board, played, advice in mistakes_in(choices):
        points, chances = solution.moves(stack([board]), sum(board.cells))[:, :, 0]
        own, better = DIRECTIONS.index(played), DIRECTIONS.index(advice.best)
        real.append(points[better] > points[own] and chances[better] >= chances[own])
    figures = f"{sum(real)} of {len(real)}"
    report("3x3: listed mistakes that are real", figures, "nine in ten", fmean(real) >= 0.9)
