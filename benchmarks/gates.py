"""The coach in Doom and Endgame, on 4x4.

No logs of people exist for these modes, so the test players are guesses. Four follow the model of
Classic players, with more or less regard for gates, and two count only room and doublings. The
first has no regard for gates, and shares nothing with the player that the networks learned from.
"""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, islice
from statistics import median
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from benchmarks.common import BOARD_IS_DRAWN, report, report_share, scratch, start_game, stock
from benchmarks.guard import guarded_games, keys_against_off, report_chances, report_games
from benchmarks.players import allowed_moves, play_out
from tile_tui import bots
from tile_tui.coach import best_move, keeping_habits
from tile_tui.coach.habits import Afterstate, Position, holds_corner
from tile_tui.coach.lessons import Habit
from tile_tui.coach.settings import GuardSetting, Level
from tile_tui.coach.solvers.batch import DIRECTIONS, RandomStreams, Slides, add_chance, flat, stack
from tile_tui.coach.solvers.coach import Coach
from tile_tui.coach.solvers.people import fitted_model
from tile_tui.engine.modes import MODES
from tile_tui.progress import unwatched
from tile_tui.training.review import review_game

FIRST_SEED, GAMES, GAMES_OF_THE_HABITS, GAMES_A_PLAYER = 1_000_000, 100, 400, 25
REVIEWED_GAMES, PLAYOUTS, LONGEST_PLAYOUT = 10, 400, 400
LEAST_WINS = {GuardSetting.HABITS: 0.8, GuardSetting.BLUNDERS: 0.72}
LEAST_WINS_BY_HABITS = {"doom": 0.65, "endgame": 0.9}


class Player(NamedTuple):
    """Each field is the weight of one feature in a move's score."""

    as_in_classic: float = 0
    doublings: float = 0
    room: float = 0

    def merits(self, slides, noise):
        """Shape (4, count). It plays the move with the highest."""
        tiles, before = slides.boards.clip(0, 15), slides.before.clip(0, 15)
        seen = SimpleNamespace(boards=tiles, before=before, points=slides.points)
        scores = self.as_in_classic * fitted_model().scores(seen)
        scores += self.doublings * flat(slides.boards).max(axis=0).reshape(4, -1)
        lines = tiles, tiles.swapaxes(0, 1)
        pairs = sum(((t[1:] == t[:-1]) & (t[1:] > 0)).sum(axis=(0, 1)) for t in lines)
        scores += self.room * ((tiles == 0).sum(axis=(0, 1)) + pairs).reshape(4, -1)
        return np.where(slides.moved, scores + noise.gumbel(size=scores.shape), -np.inf)


PLAYERS = (
    *(Player(as_in_classic=1, doublings=regard) for regard in (0, 0.5, 1, 2)),
    Player(doublings=2, room=0.5),
    Player(doublings=4, room=1.5),
)
RANDOM_KEYS = (Player(),) * 2


def run():
    with ProcessPoolExecutor() as pool:
        for mode in (MODES["doom"], MODES["endgame"]):
            print(f"-- {mode.name}", flush=True)
            speed(mode)
            following_the_hint(pool, mode)
            keeping_the_habits(pool, mode)
            under_the_guard(pool, mode)
            corrections(pool, mode)
        other_sizes(pool)


def speed(mode):
    games = (list(islice(allowed_moves(seed, mode), 300)) for seed in range(99))
    steps = next(steps for steps in games if len(steps) == 300)
    keys_against_off(GuardSetting.HABITS, [key for key, game in steps if not game.won], steps[0][1])
    with scratch() as home:
        stock(home, 0, steps[-1][1])
        with start_game(home) as process:
            process.wait_for_bytes(BOARD_IS_DRAWN)
            process.read_until_quiet(0.5)
            seen, sent = len(process.output), process.send("v")
            seconds = process.wait_for_bytes(b"Outlook", seen) - sent
    report("a review of 300 moves", f"{seconds:.2f} s", "at most 1 s", seconds <= 1)


def hinted_game(mode, seed):
    """The turn of the win, and the doublings that were offered, passed up and left unexplained."""

    def player(board):
        return None if board.best_tile >= mode.goal else best_move(board, mode.id, "person")

    state, choices = play_out(player, mode, seed, 5_000)
    offers = [
        (board, way)
        for board, way in choices
        if board.best_tile >= 32
        and any(max(move.cells) > board.best_tile for move in Position(board, mode).moves.values())
    ]
    passed = [b for b, way in offers if max(Afterstate(b, way, mode).cells) <= b.best_tile]
    unexplained = sum(
        "exception" not in Coach(mode, Level.PERSON).hint(b).why.sentence for b in passed
    )
    turns = state.turns if state.board.best_tile >= mode.goal else None
    return turns, len(offers), len(passed), unexplained


def beyond_the_goal(mode, seed):
    result = bots.play(partial(best_move, mode=mode.id), seed, mode=mode.id, max_moves=1000)
    return result.best_tile.bit_length() - 1, result.board.is_stuck


def following_the_hint(pool, mode):
    games = list(pool.map(partial(hinted_game, mode), range(FIRST_SEED, FIRST_SEED + GAMES)))
    turns, offers, passed, unexplained = zip(*games, strict=True)
    won = list(filter(None, turns))
    report_share("following the hint: make 2048", len(won), GAMES, least=0.98)
    report("  the median moves that it takes", median(won), "at most 140", median(won) <= 140)
    report_share("  doublings that it passes up", sum(passed), sum(offers), most=0.05)
    report("  of those, with no word of why", sum(unexplained), "none", not any(unexplained))
    games = pool.map(partial(beyond_the_goal, mode), range(FIRST_SEED, FIRST_SEED + 20))
    exponents, lost = zip(*games, strict=True)
    report("  the median best tile in 1,000 moves", f"2^{median(exponents):.0f}")
    report_share("  games lost within 1,000 moves", sum(lost), len(lost))


def wins_by_habits(mode, prefers_corner, seed):
    chance = random.Random(seed)

    def player(board):
        if board.is_stuck or board.best_tile >= mode.goal:
            return None
        if not prefers_corner:
            return chance.choice(keeping_habits(board, mode=mode.id))
        position = Position(board, mode, (Habit.SAFE, Habit.GROW))
        moves = [position.moves[way] for way in position.keeping()]
        chance.shuffle(moves)
        return max(
            moves, key=lambda move: (holds_corner(move.board), move.merit(Habit.ROOM))
        ).direction

    return play_out(player, mode, seed)[0].board.best_tile >= mode.goal


def keeping_the_habits(pool, mode):
    seeds = range(GAMES_OF_THE_HABITS)
    wins = sum(pool.map(partial(wins_by_habits, mode, False), seeds, chunksize=20))
    least = LEAST_WINS_BY_HABITS[mode.id]
    report_share("keeping the lesson's habits: make 2048", wins, len(seeds), least=least)
    wins = sum(pool.map(partial(wins_by_habits, mode, True), seeds, chunksize=20))
    report_share("  preferring a corner to room", wins, len(seeds))


def preferences(mode, player, boards, noise):
    merits = player.merits(Slides(stack(boards), mode), noise)
    return [
        [DIRECTIONS[way] for way in np.argsort(-column) if column[way] > -np.inf]
        for column in merits.T
    ]


def games_of(pool, players, mode, setting, **options):
    """A list of games for each player."""
    options = {"games": GAMES_A_PLAYER, "mode": mode, "order": partial(preferences, mode)} | options
    return list(pool.map(partial(guarded_games, setting, **options), players, range(len(players))))


def under_the_guard(pool, mode):
    for setting in GuardSetting:
        own = games_of(pool, PLAYERS, mode, setting)
        report_games(f"test players, {setting}", list(chain(*own)), LEAST_WINS.get(setting))
        report_share("  the first player alone", sum(one.game.won for one in own[0]), len(own[0]))
        random_games = list(chain(*games_of(pool, RANDOM_KEYS, mode, setting)))
        report_share("  random keys", sum(one.game.won for one in random_games), len(random_games))
    games = list(chain(*games_of(pool, PLAYERS, mode, GuardSetting.OFF, games=10, chances=15)))
    report_chances("second chances", games, has_targets=False)


def mean_best_rank(player, board, way, mode):
    """Of the player's own games after a move. Both moves of a board get the same new tiles."""
    boards = stack([Afterstate(board, way, mode).board]).repeat(PLAYOUTS, axis=2)
    streams, noise = RandomStreams(np.arange(PLAYOUTS, dtype=np.uint32)), np.random.default_rng(1)
    best, playing = (
        np.maximum(flat(boards).max(axis=0), board.best_tile.bit_length()),
        np.arange(PLAYOUTS),
    )
    for _ in range(LONGEST_PLAYOUT):
        add_chance(boards, mode, streams)
        slides = Slides(boards, mode)
        alive = np.flatnonzero(slides.moved.any(axis=0))
        if not len(alive):
            break
        ways = player.merits(slides, noise).argmax(axis=0)[alive]
        boards = slides.boards.take(ways * len(playing) + alive, axis=2)
        playing, streams.states = playing[alive], streams.states[alive]
        best[playing] = np.maximum(best[playing], flat(boards).max(axis=0))
    return best.clip(max=mode.goal.bit_length()).mean()


def gains_of(mode, player, games):
    """For each moment of each game: what its correction adds to the best tile, in doublings."""
    reviews = (review_game(one.game, Level.PERSON, None, unwatched) for one in games)
    moments = (moment.comparison for review in reviews for moment in review.moments)
    ranks = ([mean_best_rank(player, m.board, way, mode) for way in m.ways] for m in moments)
    return [better - worse for better, worse in ranks]


def corrections(pool, mode):
    games = games_of(pool, PLAYERS, mode, GuardSetting.OFF, games=REVIEWED_GAMES)
    gains = list(chain(*pool.map(partial(gains_of, mode), PLAYERS, games)))
    name = "moments whose correction lowers the best tile"
    report_share(name, sum(gain < 0 for gain in gains), len(gains), most=0.06)
    report("  the median gain", f"{median(gains):.2f} doublings")


def turns_to_win(mode, size, seed):
    def player(board):
        return None if board.best_tile >= mode.goal else best_move(board, mode.id)

    state, _ = play_out(player, mode, seed, 3_000, size)
    return state.turns if state.board.best_tile >= mode.goal else None


def other_sizes(pool):
    for mode in (MODES["doom"], MODES["endgame"]):
        for size in ((3, 4), (5, 5)):
            won = list(filter(None, pool.map(partial(turns_to_win, mode, size), range(40))))
            name = f"{mode.name} {size[0]}x{size[1]}, by the rule of thumb"
            report(f"{name}: wins; moves", f"{len(won)} of 40; {median(won or [0]):.0f}")
