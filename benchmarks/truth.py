"""Whether the coach is right, by other programs and by exact solutions."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from math import prod
from pathlib import Path
from statistics import fmean, median_low

from benchmarks.common import report
from benchmarks.players import Snake, at_random, corner, gains_of, idle, play_out, snake
from tile_tui.coach.answers import Choice, Level
from tile_tui.coach.habits import holds_corner
from tile_tui.coach.profiles import LEVELS
from tile_tui.coach.solvers.batch import DIRECTIONS, stack
from tile_tui.coach.solvers.coach import Coach
from tile_tui.coach.solvers.exact import openings, solve
from tile_tui.coach.solvers.players import Greedy
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.formats import read_game
from tile_tui.training.review import FEWEST_HARD_CHOICES, accuracy_of

LEVEL = Level.REACHES_512
# No constant of the coach's was chosen on these seeds.
SEEDS = range(1_000, 2_000)


def run():
    with ProcessPoolExecutor() as pool:
        for level in LEVELS:
            level_player(level, pool)
        for any_corner, found in zip(
            (True, False), pool.map(corrections, (True, False)), strict=True
        ):
            name = "a player of any corner" if any_corner else "a player of one fixed path"
            report(f"{name}: corrections that harm", found)
        for mode in MODES.values():
            accuracy(mode, pool)
    exact_table()
    against_the_exact_solution()


def mistakes_in(choices, mode=CLASSIC):
    choices = [Choice(*choice) for choice in choices]
    verdicts = Coach(mode, LEVEL).mistakes(choices)
    return [(choice, advice) for choice, advice in zip(choices, verdicts, strict=True) if advice]


def level_game(level, seed):
    state, choices = play_out(Coach(CLASSIC, level).move, CLASSIC, seed)
    return state, fmean(holds_corner(board) for board, _ in choices)


def level_player(level, pool):
    """As `autoplay --level` plays: in the real engine, finding its home anew on each move."""
    states, shares = zip(*pool.map(partial(level_game, level), SEEDS[:100]), strict=True)
    tile, held = median_low(state.board.best_tile for state in states), fmean(shares)
    figures = f"{tile}; {held:.0%}; {fmean(state.score for state in states):,.0f}"
    met = tile == int(level) and held >= 0.8
    report(f"level {level}: median tile; corner held; score", figures, f"{level}; 80%", met)


def corrections(any_corner):
    """The other player's games, and each correction tried out by that player itself."""
    players = {seed: snake(CLASSIC, seed, depth=0, any_corner=any_corner) for seed in SEEDS[:8]}
    games = [play_out(player, CLASSIC, seed)[1] for seed, player in players.items()]
    listed = mistakes_in([choice for choices in games for choice in choices])
    gains = gains_of(listed, CLASSIC, Greedy(Snake(any_corner)), games=600)
    return f"{sum(gain < -0.05 for gain in gains)} of {len(gains)}; mean {fmean(gains):+.0%}"


def rate(mode, name):
    choices, seeds = [], iter(SEEDS)
    while len(choices) < 900:
        seed = next(seeds)
        player = {
            "careless": at_random(seed),
            "corner": corner,
            "ordinary": snake(mode, seed, depth=1, slips=0.4),
            "careful": snake(mode, seed, depth=1),
        }[name]
        choices += play_out(player, mode, seed, 450)[1]
    verdicts = Coach(mode, LEVEL).verdicts([Choice(*choice) for choice in choices])
    costs = [
        verdict.mistake.option(played).cost
        for (_, played), verdict in zip(choices, verdicts, strict=True)
        if verdict.mistake
    ]
    hard = sum(verdict.is_hard for verdict in verdicts)
    return accuracy_of(costs, hard) if hard >= FEWEST_HARD_CHOICES else None


def accuracy(mode, pool):
    names = ("careless", "corner", "ordinary", "careful")
    careless, habit, ordinary, careful = pool.map(partial(rate, mode), names)
    for name, middle in (("ordinary", ordinary), ("corner habit", habit)):
        ratings = careless, middle, careful
        figures = "; ".join("none" if rating is None else f"{rating:.0f}" for rating in ratings)
        apart = None not in ratings and all(b - a >= 10 for a, b in pairwise(ratings))
        report(f"{mode.name} accuracy: careless; {name}; careful", figures, "10 apart", apart)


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
    solution, count, points, chance = from_the_opening((3, 3))
    # The published score is cut off, not rounded.
    figures = f"{count:,}; {int(100 * points) / 100:,.2f}; {chance:.2%}"
    known = figures == "48,713,519; 5,468.48; 73.68%"
    report("3x3: positions; score; chance of 512", figures, "as published", known)

    def exact(board):
        points, chances = solution.moves(stack([board]), sum(board.cells))[:, :, 0]
        return dict(zip(DIRECTIONS, points, strict=True)), dict(
            zip(DIRECTIONS, chances, strict=True)
        )

    players = [(snake(CLASSIC, seed, depth=seed % 2), seed) for seed in SEEDS[:16]] + [(corner, 1)]
    choices = [
        c for player, seed in players for c in play_out(player, CLASSIC, seed, size=(3, 3))[1]
    ]
    real = []
    for (board, played), advice in mistakes_in(choices):
        points, chances = exact(board)
        real.append(
            points[advice.best] > points[played] and chances[advice.best] >= chances[played]
        )
    figures = f"{sum(real)} of {len(real)}"
    report("3x3: listed mistakes that are real", figures, "nine in ten", fmean(real) >= 0.9)

    if not (path := os.environ.get("GAME_3X3")):
        report("3x3: points given up", "not run: set GAME_3X3 to a long game", "", met=False)
        return
    coach, lost = Coach(CLASSIC, Level.BEST), 0
    for board, _ in read_game(Path(path).read_bytes()).choices():
        points, _ = exact(board)
        lost += max(points.values()) - points[coach.move(board)]
    report("3x3: points given up in a person's game", f"{lost:,.0f}", "at most 1,500", lost <= 1500)
