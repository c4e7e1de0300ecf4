"""Whether the coach is right, by other programs and by exact solutions."""

import os
from concurrent.futures import ProcessPoolExecutor
from math import prod
from pathlib import Path
from statistics import fmean

from benchmarks.common import report
from benchmarks.players import Snake, corner, play_out, snake
from benchmarks.playouts import gains_of
from tile_tui.coach.answers import Choice
from tile_tui.coach.settings import Level
from tile_tui.coach.solvers.batch import DIRECTIONS, stack
from tile_tui.coach.solvers.coach import Coach
from tile_tui.coach.solvers.exact import openings, solve
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.formats import read_game
from tile_tui.progress import unwatched

# No constant of the coach's was chosen on these seeds.
SEEDS = range(1_000, 2_000)


def run():
    with ProcessPoolExecutor() as pool:
        for any_corner, found in zip(
            (True, False), pool.map(corrections, (True, False)), strict=True
        ):
            name = "a player of any corner" if any_corner else "a player of one fixed path"
            report(f"{name}: corrections that harm", found)
    exact_table()
    against_the_exact_solution()


def mistakes_in(choices):
    coach = Coach(CLASSIC, Level.PERSON)
    advised = coach.advise_all([board for board, _ in choices])
    return list(filter(None, map(coach.mistake, map(Choice._make, choices), advised)))


def corrections(any_corner):
    """The other player's games, and each correction tried out by that player itself."""
    players = {seed: snake(CLASSIC, seed, depth=0, any_corner=any_corner) for seed in SEEDS[:8]}
    games = [play_out(player, CLASSIC, seed)[1] for seed, player in players.items()]
    listed = mistakes_in([choice for choices in games for choice in choices])
    gains = gains_of(listed, Snake(any_corner), games=600, upright=False)
    return f"{sum(gain < -0.05 for gain in gains)} of {len(gains)}; mean {fmean(gains):+.0%}"


def from_the_opening(size, goal=None):
    roots = openings(size)
    solution, count = solve(roots, CLASSIC, unwatched, goal)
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

    def check(name, choices):
        real = []
        for found in mistakes_in(choices):
            (points, chances), (best, played) = exact(found.board), found.ways
            real.append(points[best] > points[played] and chances[best] >= chances[played])
        figures, met = f"{sum(real)} of {len(real)}", sum(real) >= 0.9 * len(real)
        report(f"3x3, {name}: listed mistakes that are real", figures, "nine in ten", met)

    check("programs", choices)
    if not (path := os.environ.get("GAME_3X3")):
        report("3x3: points given up", "not run: set GAME_3X3 to a long game", "", met=False)
        return
    coach, lost = Coach(CLASSIC, Level.BEST), 0
    choices = list(read_game(Path(path).read_bytes()).choices())
    check("a person", choices)
    for board, _ in choices:
        points, _ = exact(board)
        lost += max(points.values()) - points[coach.advise(board).best]
    report("3x3: points given up in a person's game", f"{lost:,.0f}", "at most 1,500", lost <= 1500)
