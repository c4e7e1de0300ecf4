"""Models of people play under the guard. `PEOPLE` names a folder of logs, as for `people`.

The players are that part's two judges of each person, whose features the coach does not use. After
a stop, a player takes its next favourite move.
"""

import os
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from statistics import median
from typing import NamedTuple

import numpy as np

from benchmarks.common import (
    BOARD_IS_DRAWN,
    report,
    report_ratio,
    report_share,
    scratch,
    start_game,
)
from benchmarks.feel import key_latency, status
from benchmarks.packed import PackedSlides, pack
from benchmarks.people import judges_of, mode_of
from benchmarks.players import allowed_moves
from tile_tui.coach.answers import Habit, Level
from tile_tui.coach.judging import Question, is_stopped
from tile_tui.coach.solvers.batch import DIRECTIONS, stack
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine.mirrors import upright_mirror
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State, opening, play
from tile_tui.storage.games import LAST
from tile_tui.storage.store import Store
from tools.fit_people import read_logs

GAMES_A_JUDGE = 15


class Setting(NamedTuple):
    name: str
    habits: tuple[Habit, ...]
    least_wins: float
    most_stops: float
    """In 100 moves."""

    def stops(self, board, mode, advice, way):
        return is_stopped(Question(board, mode, Level.PERSON, self.habits), advice, way)


SETTINGS = (
    Setting("blunders", habits=(), least_wins=0.75, most_stops=4.7),
    Setting("habits", habits=tuple(Habit), least_wins=0.9, most_stops=10.5),
)


def run():
    on_the_screen()
    if folder := os.environ.get("PEOPLE"):
        with_people(list(read_logs(folder).values()))
    else:
        report("guarded games", "not run: set PEOPLE to a folder of logs", "", met=False)


def with_people(people):
    with ProcessPoolExecutor() as pool:
        judges = [judge for pair in pool.map(judges_of, people) for judge in pair.values()]
        trial(pool, judges, None, obeyed=0)
        for obeyed in (1, 0.8):
            for setting in SETTINGS:
                trial(pool, judges, setting, obeyed)
        moves = sum(len(game) for games in people for game in games)
        for setting, stops in zip(SETTINGS, sum(pool.map(stops_in_log, people)), strict=True):
            report(f"{setting.name}: stops in 100 of people's moves", f"{100 * stops / moves:.1f}")


def trial(pool, judges, setting, obeyed):
    """Only a trial in which every stop is obeyed has targets."""
    results = pool.map(partial(guarded_games, setting, obeyed), judges, range(len(judges)))
    wins, stops, moves = np.sum(list(results), axis=0)
    games, rate = GAMES_A_JUDGE * len(judges), 100 * stops / moves
    name = f"{setting.name}, {obeyed:.0%} of stops obeyed" if setting else "off"
    least_wins, verdict = None, ()
    if obeyed == 1:
        least_wins = setting.least_wins
        verdict = f"at most {setting.most_stops}", rate <= setting.most_stops
    report_share(f"{name}: make 2048", wins, games, least=least_wins)
    report("  stops in 100 moves", f"{rate:.1f}", *verdict)


def stops_in_log(games):
    """A count for each setting."""
    mode, stops = mode_of(games), np.zeros(len(SETTINGS), int)
    for game in games:
        advised = Coach(mode, Level.PERSON).advise_all([board for board, _ in game])
        for (board, played), advice in zip(game, advised, strict=True):
            stops += [setting.stops(board, mode, advice, played) for setting in SETTINGS]
    return stops


def preferences(judge, boards, noise):
    """For each board, its legal moves from the judge's favourite down."""
    mirrors = [upright_mirror(board) for board in boards]
    upright = [mirror.board(board) for mirror, board in zip(mirrors, boards, strict=True)]
    slides = PackedSlides(pack(stack(upright)))
    scores = judge.merits(slides, CLASSIC, noise.integers(256, size=slides.moved.shape))
    return [
        [mirror.inverse.direction(DIRECTIONS[way]) for way in order if slides.moved[way, number]]
        for number, (mirror, order) in enumerate(zip(mirrors, (-scores).argsort(0).T, strict=True))
    ]


def guarded_games(setting, obeyed, judge, number):
    """The wins, the stops and the moves of one judge's games. A game ends at 2048."""
    chance, noise = random.Random(number), np.random.default_rng(number)
    seeds = range(1000 * number, 1000 * number + GAMES_A_JUDGE)
    playing = {seed: State(opening(CLASSIC, CLASSIC.size, seed)) for seed in seeds}
    wins = stops = moves = 0
    while playing:
        boards = [state.board for state in playing.values()]
        orders = preferences(judge, boards, noise)
        advised = Coach(CLASSIC, Level.PERSON).advise_all(boards)
        for seed, board, order, advice in zip(list(playing), boards, orders, advised, strict=True):
            stopped = [w for w in order if setting and setting.stops(board, CLASSIC, advice, w)]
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
    for setting in (each.name for each in SETTINGS):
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
        seconds = process.chunks[-1][0] - sent
        megabytes = status(process.process.pid, "VmHWM") / 1024
    saved = Store(home / "games.db", print).game_in(LAST).game
    in_order = saved.record.packed == expected.record.packed
    figures = f"{seconds:.1f} s, {'all in order' if in_order else 'NOT all in order'}"
    report(f"{setting}: 1,000 keys at once", figures, "at most 10 s", in_order and seconds <= 10)
    report(f"{setting}: peak memory", f"{megabytes:.0f} MB", "at most 110 MB", megabytes <= 110)
