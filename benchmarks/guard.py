"""Models of people play under the guard. `PEOPLE` names a folder of logs, as for `people`.

The players are that part's two judges of each person, whose features the coach does not use. After
a stop, a player takes its next favourite move. A player of random keys is measured beside them.
"""

import os
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from statistics import median

import numpy as np

from benchmarks import common
from benchmarks.common import (
    BOARD_IS_DRAWN,
    report,
    report_ratio,
    report_share,
    scratch,
    start_game,
    stock,
)
from benchmarks.feel import key_latency, status
from benchmarks.packed import PackedSlides, pack
from benchmarks.people import judges_of, mode_of
from benchmarks.players import allowed_moves
from tile_tui.coach.explaining import compare
from tile_tui.coach.judging import Question, is_stopped, slip_habit
from tile_tui.coach.settings import GuardSetting, Level
from tile_tui.coach.solvers.batch import DIRECTIONS, stack
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine.mirrors import upright_mirror
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.storage.games import LAST
from tile_tui.storage.store import Store
from tools.fit_people import read_logs

GAMES_A_JUDGE, MOST_CHANCES = 15, 15
KEYS_AT_ONCE = 900
"""The card of a win takes no moves, and the hint wins after some 950."""
GUARDS = [setting for setting in GuardSetting if setting is not GuardSetting.OFF]
LEAST_WINS = dict(zip(GUARDS, (0.75, 0.7, 0.5, 0.28), strict=True))
MOST_STOPS = {GuardSetting.HABITS: 10, GuardSetting.BLUNDERS: 5}


@dataclass
class Played:
    """A game, with any second chances that it took."""

    game: Game
    moves: int = 0
    guarded_moves: int = 0
    slips: int = 0
    stops: int = 0
    stops_without_a_habit: int = 0

    @property
    def chances(self):
        return self.game.chance.number if self.game.chance else 0


class RandomKeys:
    def merits(self, slides, mode, noise):
        return noise.astype(np.float32)


def run():
    on_the_screen()
    second_chance_on_the_screen()
    if folder := os.environ.get("PEOPLE"):
        with_people(list(read_logs(folder).values()))
    else:
        report("guarded games", "not run: set PEOPLE to a folder of logs", "", met=False)


def with_people(people):
    with ProcessPoolExecutor() as pool:
        judges = [judge for pair in pool.map(judges_of, people) for judge in pair.values()]
        random_keys = [RandomKeys()] * 4
        for setting in GuardSetting:
            games = trial(pool, judges, setting)
            report_games(setting, games, LEAST_WINS.get(setting), MOST_STOPS.get(setting))
            unexplained = sum(game.stops_without_a_habit for game in games)
            report("  stops with no habit as their reason", unexplained, "none", not unexplained)
            report_games(f"{setting}, random keys", trial(pool, random_keys, setting))
        for setting in MOST_STOPS:
            games = trial(pool, judges, setting, obeyed=0.8)
            report_games(f"{setting}, 80% of stops obeyed", games)
        for name, players in (("second chances", judges), ("  random keys", random_keys)):
            games = trial(pool, players, GuardSetting.OFF, chances=MOST_CHANCES)
            report_chances(name, games, has_targets=players is judges)
        moves = sum(len(game) for games in people for game in games)
        for setting, stops in zip(GUARDS, sum(pool.map(stops_in_log, people)), strict=True):
            report(f"{setting}: stops in 100 of people's moves", f"{100 * stops / moves:.1f}")


def trial(pool, judges, setting, **options):
    results = pool.map(partial(guarded_games, setting, **options), judges, range(len(judges)))
    return [game for own in results for game in own]


def report_games(name, games, least_wins=None, most_stops=None):
    wins, moves = sum(one.game.won for one in games), sum(one.moves for one in games)
    stops, slips = (100 * sum(getattr(one, n) for one in games) / moves for n in ("stops", "slips"))
    verdict = (f"at most {most_stops}", stops <= most_stops) if most_stops else ()
    report_share(f"{name}: make 2048", wins, len(games), least=least_wins)
    report("  stops in 100 moves", f"{stops:.1f}", *verdict)
    report("  slips in 100 moves", f"{slips:.1f}")


def report_chances(name, games, *, has_targets):
    wins, least = sum(one.game.won for one in games), 0.98 if has_targets else None
    report_share(f"{name}: make 2048 within {MOST_CHANCES}", wins, len(games), least=least)
    needed = median(one.chances if one.game.won else MOST_CHANCES + 1 for one in games)
    report("  the median needed", needed, *(("at most 4", needed <= 4) if has_targets else ()))
    guarded = sum(one.guarded_moves for one in games) / sum(one.moves for one in games)
    report("  moves with the guard on", f"{guarded:.0%}")


def would_stop(setting, board, mode, advice, way):
    return is_stopped(Question(board, mode, setting=setting), advice, way)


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


def guarded_games(
    setting, judge, number, *, games=GAMES_A_JUDGE, obeyed=1, chances=0, mode=CLASSIC, order=None
):
    """One judge's games. Each ends at the goal, or at a loss with no second chance left."""
    chance, noise = random.Random(number), np.random.default_rng(number)
    played = [Played(Game.new(mode, mode.size, 1000 * number + seed)) for seed in range(games)]
    while playing := [one for one in played if not (one.game.won or one.game.board.is_stuck)]:
        boards = [one.game.board for one in playing]
        orders = (order or preferences)(judge, boards, noise)
        advised = Coach(mode, Level.PERSON).advise_all(boards)
        for one, ways, advice in zip(playing, orders, advised, strict=True):
            play_a_move(one, setting, ways, advice, lambda: chance.random() < obeyed)
            if one.game.board.is_stuck and not one.game.won and one.chances < chances:
                again = one.game.second_chance(Timeline(one.game.record))
                one.game = replace(again, seed=chance.randrange(10**9))
    return played


def play_a_move(played, setting, ways, advice, obeys):
    """`ways` are the legal moves, from the player's favourite down."""
    game = played.game
    setting = GuardSetting.HABITS if game.is_guarded_by_chance else setting
    stops = partial(would_stop, setting, game.board, game.mode, advice)
    played.moves += 1
    played.guarded_moves += setting is not GuardSetting.OFF
    played.slips += slip_habit(game.board, game.mode, advice, ways[0]) is not None
    if stops(ways[0]):
        why = compare(game.board, game.mode, advice, advice.best, ways[0]).why
        played.stops += 1
        played.stops_without_a_habit += why.habit is None
    played.game = game.slid(next(way for way in ways if not (stops(way) and obeys())), 0)


def second_chance_on_the_screen():
    """The game follows the hint for 900 moves, and is then thrown away."""
    *_, (_, game) = islice(allowed_moves(1), 900)
    with scratch() as home:
        stock(home, 0, common.played(game, 10_000))
        with start_game(home) as process:
            process.wait_for_bytes(b"second chance")
            process.read_until_quiet(0.5)
            seen, sent = len(process.output), process.send("z")
            seconds = process.wait_for_bytes(b"with room", seen) - sent
    report("a second chance, until drawn", f"{seconds:.2f} s", "at most 0.3 s", seconds <= 0.3)


def on_the_screen():
    games = (list(islice(allowed_moves(seed), KEYS_AT_ONCE)) for seed in range(99))
    steps = next(steps for steps in games if len(steps) == KEYS_AT_ONCE)
    keys = [key for key, _ in steps]
    for setting in MOST_STOPS:
        keys_against_off(setting, keys[:120], steps[0][1])
        with scratch() as home:
            burst(home, setting, keys, steps[-1][1])


def keys_against_off(setting, keys, game):
    """None of the keys may be stopped, or win."""
    options = "--seed", str(game.seed), "--mode", game.mode.id
    with (
        scratch() as root,
        start_game(root / "off", *options) as off,
        start_game(root / "on", *options, "--guard", setting) as on,
    ):
        on.wait_for_bytes(BOARD_IS_DRAWN)
        on.read_for(2)
        # Each key waits until the screen is quiet, so they come about five a second.
        rounds = [(key_latency(on, key), key_latency(off, key)) for key in keys]
    guarded, unguarded = map(median, zip(*rounds, strict=True))
    report_ratio(f"{setting}: key to first bytes, against off", guarded, unguarded, "ms", 1.25)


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
    report(
        f"{setting}: {KEYS_AT_ONCE} keys at once", figures, "at most 9 s", in_order and seconds <= 9
    )
    report(f"{setting}: peak memory", f"{megabytes:.0f} MB", "at most 110 MB", megabytes <= 110)
