"""Models of people play under the guard. `PEOPLE` names a folder of logs, as for `people`.

The players are that part's two judges of each person, whose features the coach does not use. After
a stop, a player takes its next favourite move.
"""

import os
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import islice
from statistics import median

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
from tile_tui.coach.judging import Question, is_stopped
from tile_tui.coach.lessons import Habit
from tile_tui.coach.settings import GuardSetting, Level
from tile_tui.coach.solvers.batch import DIRECTIONS, stack
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine.mirrors import upright_mirror
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State, opening, play
from tile_tui.storage.games import LAST
from tile_tui.storage.store import Store
from tools.fit_people import read_logs

GAMES_A_JUDGE = 15
GUARDS = [setting for setting in GuardSetting if setting is not GuardSetting.OFF]
# The least share of wins, and the most stops in 100 moves.
TARGETS = {GuardSetting.HABITS: (0.9, 10.5), GuardSetting.BLUNDERS: (0.75, 4.7)}


@dataclass
class Played:
    won: bool = False
    moves: int = 0
    stops: int = 0
    choices: int = 0
    best_moves: int = 0


def run():
    on_the_screen()
    if folder := os.environ.get("PEOPLE"):
        with_people(list(read_logs(folder).values()))
    else:
        report("guarded games", "not run: set PEOPLE to a folder of logs", "", met=False)


def with_people(people):
    with ProcessPoolExecutor() as pool:
        judges = [judge for pair in pool.map(judges_of, people) for judge in pair.values()]
        for setting in GuardSetting:
            trial(pool, judges, setting, obeyed=1)
        for setting in TARGETS:
            trial(pool, judges, setting, obeyed=0.8)
        moves = sum(len(game) for games in people for game in games)
        for setting, stops in zip(GUARDS, sum(pool.map(stops_in_log, people)), strict=True):
            report(f"{setting}: stops in 100 of people's moves", f"{100 * stops / moves:.1f}")


def trial(pool, judges, setting, obeyed):
    """Only a trial in which every stop is obeyed has targets."""
    results = pool.map(partial(guarded_games, setting, obeyed=obeyed), judges, range(len(judges)))
    games = [game for own in results for game in own]
    wins, stops = sum(game.won for game in games), sum(game.stops for game in games)
    rate = 100 * stops / sum(game.moves for game in games)
    least_wins, verdict = None, ()
    if obeyed == 1 and setting in TARGETS:
        least_wins, most_stops = TARGETS[setting]
        verdict = f"at most {most_stops}", rate <= most_stops
    name = setting if obeyed == 1 else f"{setting}, {obeyed:.0%} of stops obeyed"
    report_share(f"{name}: make 2048", wins, len(games), least=least_wins)
    report("  stops in 100 moves; in a game", f"{rate:.1f}; {stops / len(games):.0f}", *verdict)


def would_stop(setting, board, mode, advice, way):
    habits = tuple(Habit) if setting is GuardSetting.HABITS else ()
    question = Question(board, mode, Level.PERSON, habits, setting.tolerance)
    return setting is not GuardSetting.OFF and is_stopped(question, advice, way)


def stops_in_log(games):
    """A count for each setting."""
    mode, stops = mode_of(games), np.zeros(len(GUARDS), int)
    for game in games:
        advised = Coach(mode, Level.PERSON).advise_all([board for board, _ in game])
        for (board, played), advice in zip(game, advised, strict=True):
            stops += [would_stop(setting, board, mode, advice, played) for setting in GUARDS]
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


def guarded_games(setting, judge, number, *, obeyed=1, games=GAMES_A_JUDGE, until=CLASSIC.goal):
    """One judge's games. Each ends when it is lost, or at the tile `until`."""
    chance, noise = random.Random(number), np.random.default_rng(number)
    played = {seed: Played() for seed in range(1000 * number, 1000 * number + games)}
    playing = {seed: State(opening(CLASSIC, CLASSIC.size, seed)) for seed in played}
    while playing:
        boards = [state.board for state in playing.values()]
        orders = preferences(judge, boards, noise)
        advised = Coach(CLASSIC, Level.PERSON).advise_all(boards)
        for seed, board, order, advice in zip(list(playing), boards, orders, advised, strict=True):
            stops = partial(would_stop, setting, board, CLASSIC, advice)
            way = next(w for w in order if not stops(w) or chance.random() >= obeyed)
            game = played[seed]
            game.moves += 1
            game.stops += stops(order[0])
            if len(order) > 1:
                game.choices += 1
                game.best_moves += advice.option(order[0]).is_best
            state = playing[seed] = play(CLASSIC, seed, playing[seed], way)
            if state.board.best_tile >= until or state.board.is_stuck:
                game.won = playing.pop(seed).board.best_tile >= CLASSIC.goal
    return list(played.values())


def on_the_screen():
    games = (list(islice(allowed_moves(seed), 1000)) for seed in range(99))
    steps = next(steps for steps in games if len(steps) == 1000)
    keys, seed = [key for key, _ in steps], str(steps[0][1].seed)
    for setting in TARGETS:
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
