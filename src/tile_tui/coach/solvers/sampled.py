"""Measuring the boards that cannot be solved, by playouts or by a network's search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tile_tui.coach import judging
from tile_tui.coach.answers import Advice, Choice, Figure, Method
from tile_tui.coach.habits import Position, deciding_habit
from tile_tui.coach.judging import Sample
from tile_tui.coach.profiles import BY_RATING, costly_by_gates
from tile_tui.coach.solvers.batch import DIRECTIONS, RandomStreams, Slides, stack, tile_values
from tile_tui.coach.solvers.network import LARGEST_KNOWN_TILE
from tile_tui.coach.solvers.players import Player
from tile_tui.coach.solvers.playouts import (
    TO_THE_END,
    Games,
    Model,
    play_games,
    ratings_of,
    seeds_for,
)
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import equivalent_move
from tile_tui.engine.modes import CLASSIC, Mode
from tile_tui.progress import Progress, part_of

# Each kind of game has its own random stream.
_SCREENING, _ROUNDS, _FULL_GAMES, _CHANCES, _CONFIRMING = 1, 10, 20, 30, 40
_SCREENED_AT_ONCE = 128
# Until it has played games to their end, a review guesses that they last so many horizons.
_GUESSED_HORIZONS = 4
# The last tiles before a goal take about this many moves more than their sum says.
_LAST_STRETCH = 60
# From here on only a search makes the next tile, and games without one would all read 0%.
_LARGEST_GOAL = 8192
# A correction is confirmed if games after it last this much longer.
_CONFIRMING_GAMES, _CONFIRMING_MOVES, _LEAST_GAIN = 200, 128, 0.1


class Remainder(NamedTuple):
    """What a game that lasts to the horizon is worth, whichever move it began with.

    By then the first move has had its effect, so all the moves share these figures. Only the games
    that end early tell the moves apart, which takes far less work and removes most of the noise.
    """

    points: float
    """Counted from the start, not from the horizon."""
    chance: float
    """Of the goal, for a game that has not made it yet."""


def joined(parts: Sequence[Games]) -> Games:
    return Games._make(np.concatenate(figures, axis=-1) for figures in zip(*parts, strict=True))


def _remainders(
    model: Model, lasted: dict[Board, Games], progress: Progress
) -> dict[Board, Remainder]:
    """For each board, play some of the games that lasted to the horizon on to their ends."""
    if not lasted:
        return {}
    count, picked = model.profile.full_games, []
    for games in lasted.values():
        alive = np.flatnonzero(games.alive)
        evenly = alive[np.arange(count) * len(alive) // count]
        picked.append(Games._make(figures[..., evenly] for figures in games))
    before, board_seeds = joined(picked), model.seeds(stack(list(lasted)), _FULL_GAMES)
    seeds = np.concatenate([seeds_for(seed, count) for seed in board_seeds])
    after = play_games(before.boards, seeds, model.mode, model.player, TO_THE_END, progress)
    goals = np.array([model.goal_rank(board) for board in lasted])[:, None]
    short = before.tops.reshape(-1, count) < goals
    made = short & (after.tops.reshape(-1, count) >= goals)
    points = (before.points + after.points).reshape(-1, count).mean(axis=1)
    # Half a success is added, since every one of these games may have made the goal already.
    chances = (made.sum(axis=1) + 0.5) / (short.sum(axis=1) + 1)
    return dict(zip(lasted, map(Remainder, points.tolist(), chances.tolist()), strict=True))


def _sample_of(figures: NDArray[np.float64]) -> Sample:
    return Sample(len(figures), float(figures.sum()), float((figures**2).sum()))


def screen(model: Model, choices: Sequence[Choice], progress: Progress) -> list[bool]:
    """Whether each move played seems bad enough to measure in full."""
    profile, found = model.profile, []
    for start in range(0, len(choices), _SCREENED_AT_ONCE):
        some = choices[start : start + _SCREENED_AT_ONCE]
        boards = [choice.board for choice in some]
        if profile.screening.games:
            prospects = _prospects(model, boards, lambda _: progress(0))
        else:
            prospects = ratings_of(boards, model.mode, "4x4" if profile.person else profile.network)
        for choice, of_each in zip(some, prospects, strict=True):
            least = (1 - profile.screening.min_loss) * max(of_each.values())
            found.append(of_each[choice.played] < least or _is_plainly_worse(model, choice))
        progress(len(found) / len(choices))
    return found


def _is_plainly_worse(model: Model, choice: Choice) -> bool:
    if model.profile.screening is BY_RATING:
        return False  # The rating has the last word on these boards too.
    moves = Position(choice.board, model.mode).moves
    is_riskier = moves[choice.played].risk > min(move.risk for move in moves.values())
    return is_riskier or choice.played in costly_by_gates(choice.board)


def _prospects(
    model: Model, boards: list[Board], progress: Progress
) -> list[dict[Direction, float]]:
    plan, legal = model.profile.screening, Slides(stack(boards), model.mode).moved
    starts = [Choice(boards[n], DIRECTIONS[way]) for way, n in np.argwhere(legal).tolist()]
    games = joined(model.play_on(starts, plan.games, plan.moves, _SCREENING, progress))
    lasted = games.alive.reshape(-1, plan.games).sum(axis=1)
    totals = (model.values.worth(games.boards) * games.alive).reshape(-1, plan.games).sum(axis=1)
    # How many games lasted, and the state that those are in.
    shares, states = np.zeros(legal.shape), np.full(legal.shape, -1e9)
    shares[legal] = lasted / plan.games
    states[legal] = np.where(lasted, totals / lasted.clip(1), -1e9)
    prospects = shares * np.exp((states - states.max(axis=0)) / plan.span)
    return [dict(zip(DIRECTIONS, row, strict=True)) for row in prospects.T.tolist()]


def _is_sound(choice: Choice, better: Direction, mode: Mode) -> bool:
    """Whether the network agrees with a correction, and the habits do not speak against it."""
    position, (ratings,) = Position(choice.board, mode), ratings_of([choice.board], mode)
    good, bad = position.moves[better], position.moves[choice.played]
    habit, prefers_good = deciding_habit(position.habits, good, bad)
    is_rated_higher = ratings[better] > (1 + BY_RATING.min_loss) * ratings[choice.played]
    return is_rated_higher and (prefers_good or habit is None)


@dataclass
class _Trial:
    """One position that is being measured, and its games so far."""

    board: Board
    played: Direction | None
    """A review's trial is dropped once this move looks sound. A hint's runs to the end."""
    equivalents: dict[Direction, Direction]
    """For each legal move, the equivalent move that is measured. See `equivalent_move`."""
    games: dict[Direction, list[Games]] = field(default_factory=dict)
    remainder: Remainder | None = None
    advice: Advice | None = None

    @property
    def ways(self) -> list[Direction]:
        return list(dict.fromkeys(self.equivalents.values()))


class Sampled:
    """Plays each move on in rounds, for as long as more games could change a verdict."""

    def __init__(self, model: Model) -> None:
        self._model, self._profile = model, model.profile

    @property
    def player(self) -> Player:
        return self._model.player

    def prepare(self, boards: Sequence[Board], progress: Progress) -> None:
        """Playouts need no preparation."""

    def move(self, board: Board) -> Direction | None:
        if board.is_stuck:
            return None
        if self._profile.person:
            boards = stack([board])
            chosen = self._model.player.choose(boards, self._model.mode, RandomStreams.of(boards))
            return DIRECTIONS[int(chosen[0])]
        values = self._model.search(board)
        return max(values, key=values.__getitem__)

    def quick_advice(self, board: Board) -> Advice | None:
        """The moves in the order of a short search, with no figures."""
        model = self._model
        if self._profile.method is Method.NETWORK:
            return None
        values, facts = model.search(board), Position(board, model.mode).moves
        order = sorted(values, key=lambda way: (facts[way].risk, -values[way]))
        return judging.unmeasured(order, board, model.mode, self._profile)

    def advise(self, board: Board, progress: Progress) -> Iterator[Advice]:
        trial = self._trial(board, None)
        for _ in self._measure([trial], lambda _: progress(0)):
            assert trial.advice is not None
            yield trial.advice

    def measure(self, choices: Sequence[Choice], progress: Progress) -> list[Advice | None]:
        share = 0.3 if self._profile.screening.games else 0.1
        suspects = compress(choices, screen(self._model, choices, part_of(progress, 0, share)))
        trials = {choice: self._trial(*choice) for choice in suspects}
        for _ in self._measure(list(trials.values()), part_of(progress, share, 1)):
            pass
        return [trials[choice].advice if choice in trials else None for choice in choices]

    def confirm(
        self, corrections: Sequence[tuple[Choice, Direction]], progress: Progress
    ) -> list[bool]:
        if self._profile.screening is BY_RATING:
            return [_is_sound(choice, better, self._model.mode) for choice, better in corrections]
        if self._profile.method is not Method.NETWORK:
            return [True] * len(corrections)  # Its figures already come from such games.
        starts = [Choice(board, way) for (board, own), best in corrections for way in (own, best)]
        played = self._model.play_on(
            starts, _CONFIRMING_GAMES, _CONFIRMING_MOVES, _CONFIRMING, progress
        )
        lengths = np.array([1 + games.moves.mean() for games in played])
        return list(lengths[1::2] >= (1 + _LEAST_GAIN) * lengths[::2])

    def figure(self, board: Board) -> Figure:
        return self._profile.figure

    def _trial(self, board: Board, played: Direction | None) -> _Trial:
        equivalents = {way: equivalent_move(board, way) for way in board.legal_moves}
        return _Trial(board, played and equivalents[played], equivalents)

    def _measure(self, trials: list[_Trial], progress: Progress) -> Iterator[None]:
        """Yields whenever the trials' advice has changed. Only the last is settled."""
        rounds = self._profile.rounds
        share = 1 if self._profile.full_games else 0.8
        each = share / len(rounds)
        for number, games in enumerate(rounds):
            this_round = part_of(progress, each * number, each * (number + 1))
            wanted = [(trial, way) for trial in trials for way in self._in_question(trial)]
            if not wanted:
                break
            if number:
                yield
            starts = [Choice(trial.board, way) for trial, way in wanted]
            horizon = self._profile.horizon
            played = self._model.play_on(
                starts, games, horizon, _ROUNDS + number, part_of(this_round, 0, 0.7)
            )
            for (trial, way), more in zip(wanted, played, strict=True):
                trial.games.setdefault(way, []).append(more)
            trials = [trial for trial in trials if self._is_still_wanted(trial)]
            self._add_remainders(trials, part_of(this_round, 0.7, 1))
            for trial in trials:
                self._advise(trial, self._samples(trial))
                if self._profile.full_games:
                    played_on = {way: joined(parts) for way, parts in trial.games.items()}
                    self._state_chances(trial, played_on)
        yield from self._finish(trials, part_of(progress, share, 1))

    def _in_question(self, trial: _Trial) -> list[Direction]:
        if not trial.games:
            return trial.ways
        return judging.in_question(self._samples(trial), trial.board, self._profile)

    def _is_still_wanted(self, trial: _Trial) -> bool:
        trial.advice = None
        return trial.played is None or judging.could_be_a_mistake(
            self._samples(trial), trial.board, self._profile, trial.played
        )

    def _samples(self, trial: _Trial) -> dict[Direction, Sample]:
        played = {way: joined(parts) for way, parts in trial.games.items()}
        furthest = max(games.points.max() for games in played.values())
        lasting = trial.remainder.points if trial.remainder else _GUESSED_HORIZONS * furthest

        def figures(games: Games) -> NDArray[np.float64]:
            if self._profile.figure is Figure.TILES:
                # Without a limit, a few lucky runs of x2 gates would decide the mean.
                most = 2.0 * self._model.goal(trial.board)
                totals = tile_values(games.boards).sum(axis=(0, 1)).clip(max=most)
                # A lost game counts for the share of the moves that it lasted.
                return np.asarray(totals * (1 + games.moves) / (1 + self._profile.horizon))
            return np.where(games.alive & bool(self._profile.full_games), lasting, games.points)

        return {way: _sample_of(figures(games)) for way, games in played.items()}

    def _add_remainders(self, trials: list[_Trial], progress: Progress) -> None:
        waiting = [t for t in trials if self._profile.full_games and t.remainder is None]
        played = {
            t.board: joined([p for parts in t.games.values() for p in parts]) for t in waiting
        }
        lasted = {board: games for board, games in played.items() if games.alive.any()}
        found = _remainders(self._model, lasted, progress)
        for trial in waiting:
            trial.remainder = found.get(trial.board)

    def _advise(self, trial: _Trial, samples: dict[Direction, Sample]) -> None:
        of_each = {way: samples[equivalent] for way, equivalent in trial.equivalents.items()}
        advice = judging.advice_from(
            of_each, trial.board, self._model.mode, self._profile, self.figure(trial.board)
        )
        trial.advice = advice._replace(settled=False)

    def _finish(self, trials: list[_Trial], progress: Progress) -> Iterator[None]:
        """Settle the advice. Without full games, the goal's chance takes games of its own."""
        near = [trial for trial in trials if self._wants_chances(trial)]
        if near:
            yield
            self._add_chances(near, progress)
        for trial in trials:
            trial.advice = trial.advice and trial.advice._replace(settled=True)
        yield

    def _wants_chances(self, trial: _Trial) -> bool:
        own = trial.advice and trial.played and trial.advice.option(trial.played)
        if own and own.grade is None:
            return False
        goal, four = self._model.goal(trial.board), self._model.mode.four_percent
        missing = max(goal - sum(cell for cell in trial.board.cells if cell > 0), 0)
        moves = missing * 50 // (100 + four) + _LAST_STRETCH
        return goal <= _LARGEST_GOAL and moves <= self._profile.farthest_goal

    def _add_chances(self, trials: list[_Trial], progress: Progress) -> None:
        model, profile = self._model, self._profile
        starts = [Choice(trial.board, way) for trial in trials for way in trial.ways]
        longest = profile.farthest_goal + _LAST_STRETCH
        played = model.play_on(
            starts, profile.chance_games, longest, _CHANCES, progress, to_goal=True
        )
        of_each = dict(zip(starts, played, strict=True))
        for trial in trials:
            goal = model.goal_rank(trial.board)
            games = {way: of_each[Choice(trial.board, way)] for way in trial.ways}
            # Halving gates can delay the goal for ever. Unfinished games would bias the chance.
            unfinished = max((each.alive & (each.tops < goal)).mean() for each in games.values())
            if unfinished <= 0.05:
                self._state_chances(trial, games)

    def _state_chances(self, trial: _Trial, played: dict[Direction, Games]) -> None:
        assert trial.advice is not None
        model, chances = self._model, {}
        later = trial.remainder.chance if trial.remainder else 0
        for way, equivalent in trial.equivalents.items():
            games = played[equivalent]
            made = np.where(games.tops >= model.goal_rank(trial.board), 1, later * games.alive)
            chances[way] = _sample_of(100.0 * made)
        advice = judging.with_chances(trial.advice, chances, trial.board, model.mode, self._profile)
        trial.advice = advice._replace(settled=False)


class Searched(Sampled):
    """A network's search gives the figures, and games only the goal's chance."""

    def figure(self, board: Board) -> Figure:
        # It learned with Classic's odds, and sees larger tiles as smaller than they are.
        same_odds = self._model.mode.four_percent == CLASSIC.four_percent
        is_known = board.best_tile <= LARGEST_KNOWN_TILE
        return Figure.POINTS if same_odds and is_known else Figure.RATING

    def _measure(self, trials: list[_Trial], progress: Progress) -> Iterator[None]:
        for done, trial in enumerate(trials, 1):
            values = {way: max(value, 0) for way, value in self._model.search(trial.board).items()}
            if self.figure(trial.board) is Figure.RATING:
                top = max(*values.values(), 1)
                values = {way: 100 * value / top for way, value in values.items()}
            self._advise(trial, {way: Sample.known(value) for way, value in values.items()})
            progress(0.3 * done / len(trials))
        yield from self._finish(trials, part_of(progress, 0.3, 1))
