"""Models of people play under the guard. `PEOPLE` names a folder of logs, as for `people`.

The players are that part's two judges of each person, which the guard does not contain. After a
stop, a player takes its next favourite move.
"""

import os
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median, median_low

import numpy as np

from benchmarks.common import BOARD_IS_DRAWN, report, report_ratio, scratch, start_game
from benchmarks.feel import key_latency, status
from benchmarks.people import judges_of, last_tile, mode_of
from benchmarks.players import allowed_moves
from tile_tui.coach.answers import Habit
from tile_tui.coach.guard import Question, stops_in
from tile_tui.coach.solvers.batch import DIRECTIONS, stack
from tile_tui.coach.solvers.packed import PackedSlides, pack
from tile_tui.coach.solvers.playouts import ratings_of
from tile_tui.engine.mirrors import upright_mirror
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State, opening, play
from tile_tui.storage.games import LAST
from tile_tui.storage.store import Store
from tools.fit_people import read_logs

GAMES_A_JUDGE = 15
HABITS_OF = {"off": None, "blunders": (), "habits": tuple(Habit)}
# The setting, the share of stops obeyed, the least share of wins, and the most stops in 100 moves.
TRIALS = (
    ("off", 1, None, None),
    ("blunders", 1, 0.7, 4.5),
    ("habits", 1, 0.8, 12),
    ("blunders", 0.8, None, None),
    ("habits", 0.8, None, None),
)


def run():
    on_the_screen()
    if not (folder := os.environ.get("PEOPLE")):
        report("guarded games", "not run: set PEOPLE to a folder of logs", "", met=False)
        return
    people = list(read_logs(folder).values())
    with ProcessPoolExecutor() as pool:
        judges = [judge for pair in pool.map(judges_for, people) for judge in pair]
        for setting, obeyed, least_wins, most_stops in TRIALS:
            task = partial(guarded_games, HABITS_OF[setting], obeyed)
            results = np.array(list(pool.map(task, judges, range(len(judges)))))
            name = f"{setting}, {obeyed:.0%} of stops obeyed"
            wins, stops, moves = results.sum(axis=0)
            games, rate = GAMES_A_JUDGE * len(judges), 100 * stops / moves
            verdict = (
                (f"at least {least_wins:.0%}", wins >= least_wins * games) if least_wins else ()
            )
            report(f"{name}: make 2048", f"{wins / games:.1%} of {games}", *verdict)
            shares = (2 * part[:, 0].sum() / games for part in (results[::2], results[1::2]))
            report("  as fitted; sharpened", "; ".join(f"{share:.1%}" for share in shares))
            verdict = (f"at most {most_stops}", rate <= most_stops) if most_stops else ()
            report("  stops in 100 moves", f"{rate:.1f}", *verdict)
        for setting in ("blunders", "habits"):
            stops = sum(pool.map(partial(stops_in_log, HABITS_OF[setting]), people))
            moves = sum(len(game) for games in people for game in games)
            report(f"{setting}: stops in 100 of people's own moves", f"{100 * stops / moves:.1f}")


def judges_for(games):
    return list(judges_of(games, mode_of(games), median_low(map(last_tile, games))).values())


def verdicts(boards, mode, habits):
    if habits is None:
        return [{} for _ in boards]
    rated = zip(boards, ratings_of(boards, mode), strict=True)
    return [stops_in(Question(board, mode, habits), ratings) for board, ratings in rated]


def stops_in_log(habits, games):
    mode = mode_of(games)
    return sum(
        played in stops
        for game in games
        for (_, played), stops in zip(
            game, verdicts([b for b, _ in game], mode, habits), strict=True
        )
    )


def preferences(judge, boards, noise):
    """For each board, its legal moves from the judge's favourite down."""
    mirrors = [upright_mirror(board) for board in boards]
    upright = [mirror.board(board) for mirror, board in zip(mirrors, boards, strict=True)]
    slides = PackedSlides(pack(stack(upright)))
    scores = judge.noisy_scores(
        slides, noise.integers(256, size=slides.moved.shape, dtype=np.uint8)
    )
    return [
        [mirror.inverse.direction(DIRECTIONS[way]) for way in order if slides.moved[way, number]]
        for number, (mirror, order) in enumerate(zip(mirrors, (-scores).argsort(0).T, strict=True))
    ]


def guarded_games(habits, obeyed, judge, number):
    """The wins, the stops and the moves of one judge's games. A game ends at 2048."""
    chance, noise = random.Random(number), np.random.default_rng(number)
    seeds = range(1000 * number, 1000 * number + GAMES_A_JUDGE)
    playing = {seed: State(opening(CLASSIC, CLASSIC.size, seed)) for seed in seeds}
    wins = stops = moves = 0
    while playing:
        boards = [state.board for state in playing.values()]
        choices = preferences(judge, boards, noise), verdicts(boards, CLASSIC, habits)
        for seed, order, stopped in zip(list(playing), *choices, strict=True):
            way = next(w for w in order if w not in stopped or chance.random() >= obeyed)
            stops, moves = stops + (order[0] in stopped), moves + 1
            state = playing[seed] = play(CLASSIC, seed, playing[seed], way)
            if state.board.best_tile >= CLASSIC.goal or state.board.is_stuck:
                wins += playing.pop(seed).board.best_tile >= CLASSIC.goal
    return wins, stops, moves


def on_the_screen():
    games = (list(islice(allowed_moves(seed), 1000)) for seed in range(99))
    steps = next(steps for steps in games if len(steps) == 1000)
    keys, seed = [key for key, _ in steps], str(steps[0][1].seed)
    for setting in ("blunders", "habits"):
        with scratch() as root:
            with (
                start_game(root / "off", "--seed", seed) as off,
                start_game(root / "on", "--seed", seed, "--guard", setting) as on,
            ):
                on.wait_for_bytes(BOARD_IS_DRAWN)
                on.read_for(2)
                # Each key waits until the screen is quiet, so they come about five a second.
                rounds = [(key_latency(on, key), key_latency(off, key)) for key in keys[:120]]
            guarded, unguarded = map(median, zip(*rounds, strict=True))
            report_ratio(
                f"{setting}: key to first bytes, against off", guarded, unguarded, "ms", 1.25
            )
            burst(root / "burst", setting, keys, steps[-1][1])


def burst(home, setting, keys, expected):
    with start_game(home, "--seed", str(expected.seed), "--guard", setting) as process:
        process.wait_for_bytes(BOARD_IS_DRAWN)
        sent = process.send("".join(keys))
        process.read_until_quiet(3)
        seconds, pid = process.chunks[-1][0] - sent, process.process.pid
        (worker,) = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        megabytes = status(worker, "VmHWM") / 1024
    saved = Store(home / "games.db", print).game_in(LAST).game
    in_order = saved.record.packed == expected.record.packed
    figures = f"{seconds:.1f} s, {'all in order' if in_order else 'NOT all in order'}"
    report(f"{setting}: 1,000 keys at once", figures, "at most 10 s", in_order and seconds <= 10)
    report(f"{setting}: the worker's memory", f"{megabytes:.0f} MB", "120 MB", megabytes <= 120)
