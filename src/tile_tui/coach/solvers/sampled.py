"""Measuring the boards that cannot be solved, by playouts or by a network's search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tile_tui.coach import judging
from tile_tui.coach.answers import EARLY_MOVES, Advice, Choice, Figure, Method, Verdict
from tile_tui.coach.habits import Position
from tile_tui.coach.judging import Sample
from tile_tui.coach.solvers.batch import DIRECTIONS, Dice, Slides, stack
from tile_tui.coach.solvers.network import LARGEST_KNOWN_TILE
from tile_tui.coach.solvers.playouts import TO_THE_END, Games, Model, Start, play_games, seeds_for
from tile_tui.coach.solvers.search import Values
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import first_twin
from tile_tui.engine.modes import CLASSIC
from tile_tui.progress import Progress


class Beyond(NamedTuple):
    """What a game that lasts to the horizon is worth, whichever move it began with.

    By then the first move has had its effect, so all the moves share these figures. Only the games
    that end early tell them apart, which takes far fewer moves, and most of the luck out.
    """

    points: float
    """From the start, not from the horizon."""
    chance: float
    """Of the goal, for a game that has not made it yet."""


class Scouting(NamedTuple):
    games: Games
    """The games of all of a board's moves. Some of them lasted."""
    seed: int
    goal_rank: int


def joined(parts: Sequence[Games]) -> Games:
    return Games._make(np.concatenate(figures, axis=-1) for figures in zip(*parts, strict=True))


def scout(model: Model, scoutings: Sequence[Scouting], progress: Progress) -> list[Beyond]:
    """Play some of the games that lasted on to their ends."""
    if not scoutings:
        return []
    count, picked = model.profile.scouts, []
    for games, _, _ in scoutings:
        lasted = np.flatnonzero(games.alive)
        evenly = lasted[np.arange(count) * len(lasted) // count]
        picked.append(Games._make(figures[..., evenly] for figures in games))
    before = joined(picked)
    seeds = np.concatenate([seeds_for(scouting.seed, count) for scouting in scoutings])
    after = play_games(before.boards, seeds, model.mode, model.player, TO_THE_END, progress)
    goals = np.array([scouting.goal_rank for scouting in scoutings])[:, None]
    short = before.tops.reshape(-1, count) < goals
    made = short & (after.tops.reshape(-1, count) >= goals)
    points = (before.points + after.points).reshape(-1, count).mean(axis=1)
    # With half a success added, since there may be no scout that is still short of the goal.
    chances = (made.sum(axis=1) + 0.5) / (short.sum(axis=1) + 1)
    return list(map(Beyond, points.tolist(), chances.tolist()))


def sample_of(games: Games, goal_rank: int, beyond: Beyond | None) -> Sample:
    """Without `beyond`, the points stop at the horizon, and there is no chance of the goal."""
    points, goals = games.points, None
    if beyond:
        points = np.where(games.alive, beyond.points, points)
        goals = float(np.where(games.tops >= goal_rank, 1, games.alive * beyond.chance).sum())
    early = ~games.alive & (games.moves < EARLY_MOVES)
    return Sample(
        len(points), float(points.sum()), float((points**2).sum()), int(early.sum()), goals
    )


_AT_ONCE = 128
_STREAM = 1
# A gate that takes this share of all the tiles' sum may cost more than short games can show.
_LARGE_LOSS = 0.05


def screen(model: Model, choices: Sequence[Choice], progress: Progress) -> list[bool]:
    """Whether each move played seems bad enough to measure in full."""
    profile, found = model.profile, []
    for start in range(0, len(choices), _AT_ONCE):
        some = choices[start : start + _AT_ONCE]
        for choice, prospects in zip(
            some, _prospects(model, some, progress).T.tolist(), strict=True
        ):
            of_each = {way: prospects[DIRECTIONS.index(way)] for way in choice.board.legal_moves}
            least = (1 - profile.screening.min_loss) * max(of_each.values())
            found.append(of_each[choice.played] < least or _is_plainly_worse(model, choice))
        progress(0)
    return found


def _is_plainly_worse(model: Model, choice: Choice) -> bool:
    moves = Position(choice.board, model.mode).moves
    own = moves[choice.played]
    if own.risk > min(move.risk for move in moves.values()):
        return True
    sums = {way: sum(cell for cell in move.cells if cell > 0) for way, move in moves.items()}
    return sums[choice.played] < (1 - _LARGE_LOSS) * max(sums.values())


def _prospects(model: Model, choices: Sequence[Choice], progress: Progress) -> Values:
    """Shape (4, count), with 0 for no move."""
    boards, plan = stack([choice.board for choice in choices]), model.profile.screening
    if not plan.games:
        return model.look_ahead(boards, depth=1).clip(0)
    legal = Slides(boards, model.mode).moved
    starts = [Start(choices[n].board, DIRECTIONS[way]) for way, n in np.argwhere(legal).tolist()]
    games = joined(model.play_on(starts, plan.games, plan.moves, _STREAM, progress))
    worth = model.values.worth(games.boards) + (games.points if model.values.in_points else 0)
    lasted = games.alive.reshape(-1, plan.games).sum(axis=1)
    totals = (worth * games.alive).reshape(-1, plan.games).sum(axis=1)
    # How many games lasted, and the state that those are in.
    shares, states = np.zeros(legal.shape), np.full(legal.shape, -1e9)
    shares[legal] = lasted / plan.games
    states[legal] = np.where(lasted, totals / lasted.clip(1), -1e9)
    return np.asarray(shares * np.exp((states - states.max(axis=0)) / plan.span))


# Streams of dice.
_ROUNDS, _SCOUTS, _CHANCES, _GRAPH = 10, 20, 30, 40
# Until the scouts are back, a review guesses that a game goes on for so many horizons.
_GUESSED_HORIZONS = 4
# The last tiles before a goal take about this many moves more than their sum says.
_LAST_STRETCH = 60
# From here on only a search makes the next tile, and games without one would all read 0%.
_LARGEST_GOAL = 8192


@dataclass
class _Trial:
    """One position on its way to advice."""

    board: Board
    played: Direction | None
    """A review's trial is dropped once this move looks sound. A hint's runs to the end."""
    twins: dict[Direction, Direction]
    """For each legal move, the one that stands for it. They differ on a symmetric board."""
    games: dict[Direction, list[Games]] = field(default_factory=dict)
    beyond: Beyond | None = None
    advice: Advice | None = None

    @property
    def ways(self) -> list[Direction]:
        return list(dict.fromkeys(self.twins.values()))


class Sampled:
    """Plays each move on in rounds, for as long as more games could change a verdict."""

    def __init__(self, model: Model) -> None:
        self._model, self._profile = model, model.profile

    def prepare(self, boards: Sequence[Board], progress: Progress) -> None:
        """Nothing is worked out ahead."""

    def move(self, board: Board) -> Direction | None:
        if board.is_stuck:
            return None
        if self._profile.person:
            boards = stack([board])
            chosen = self._model.player.choose(boards, self._model.mode, Dice.of(boards))
            return DIRECTIONS[int(chosen[0])]
        values = self._model.search(board)
        return max(values, key=values.__getitem__)

    def glance(self, board: Board) -> Advice | None:
        """The moves in the order of a short search, with no figures."""
        model = self._model
        if self._profile.method is Method.NETWORK:
            return None
        values, facts = model.search(board), Position(board, model.mode).moves
        order = sorted(values, key=lambda way: (facts[way].risk, -values[way]))
        return judging.unmeasured(order, board, model.mode, self._profile)

    def advise(self, board: Board, progress: Progress) -> Iterator[Advice]:
        trial = self._trial(board, None)
        for _ in self._measure([trial], progress):
            assert trial.advice is not None
            yield trial.advice

    def verdicts(self, choices: Sequence[Choice], progress: Progress) -> list[Verdict]:
        seen = screen(self._model, choices, progress)
        trials = {n: self._trial(*choice) for n, choice in enumerate(choices) if seen[n]}
        for _ in self._measure(list(trials.values()), progress):
            pass
        return [
            Verdict(is_suspect, trials[n].advice if n in trials else None)
            for n, is_suspect in enumerate(seen)
        ]

    def outlook(self, choices: Sequence[Choice], progress: Progress) -> list[float]:
        profile, starts = self._profile, [Start(*choice) for choice in choices]
        horizon = TO_THE_END if profile.scouts else profile.horizon
        played = self._model.play_on(starts, profile.graph_games, horizon, _GRAPH, progress)
        return [float(games.points.mean()) for games in played]

    def figure(self, board: Board) -> Figure:
        return Figure.POINTS if self._profile.scouts else Figure.NEAR_POINTS

    def _trial(self, board: Board, played: Direction | None) -> _Trial:
        twins = {way: first_twin(board, way) for way in board.legal_moves}
        return _Trial(board, played and twins[played], twins)

    def _measure(self, trials: list[_Trial], progress: Progress) -> Iterator[None]:
        """Yields whenever the trials' advice has changed. Only the last is settled."""
        for number, games in enumerate(self._profile.rounds):
            wanted = [(trial, way) for trial in trials for way in self._in_question(trial)]
            if not wanted:
                break
            if number:
                yield
            starts = [Start(trial.board, way) for trial, way in wanted]
            horizon = self._profile.horizon
            played = self._model.play_on(starts, games, horizon, _ROUNDS + number, progress)
            for (trial, way), more in zip(wanted, played, strict=True):
                trial.games.setdefault(way, []).append(more)
            trials = [trial for trial in trials if self._is_still_wanted(trial)]
            self._send_scouts(trials, progress)
            for trial in trials:
                self._advise(trial, self._samples(trial))
        yield from self._finish(trials, progress)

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
        beyond = trial.beyond
        if self._profile.scouts and beyond is None:
            furthest = max(games.points.max() for games in played.values())
            beyond = Beyond(_GUESSED_HORIZONS * furthest, 0)
        goal = self._model.goal_rank(trial.board)
        return {way: sample_of(games, goal, beyond) for way, games in played.items()}

    def _send_scouts(self, trials: list[_Trial], progress: Progress) -> None:
        model, waiting, scoutings = self._model, [], []
        for trial in trials:
            if self._profile.scouts and trial.beyond is None:
                games = joined([part for parts in trial.games.values() for part in parts])
                if games.alive.any():
                    (seed,) = model.seeds(stack([trial.board]), _SCOUTS)
                    waiting.append(trial)
                    scoutings.append(Scouting(games, seed, model.goal_rank(trial.board)))
        for trial, beyond in zip(waiting, scout(model, scoutings, progress), strict=True):
            trial.beyond = beyond

    def _advise(self, trial: _Trial, samples: dict[Direction, Sample]) -> None:
        of_each = {way: samples[twin] for way, twin in trial.twins.items()}
        advice = judging.advice_from(
            of_each, trial.board, self._model.mode, self._profile, self.figure(trial.board)
        )
        trial.advice = advice._replace(settled=False)

    def _finish(self, trials: list[_Trial], progress: Progress) -> Iterator[None]:
        """Settle the advice. Without scouts, the goal's chance takes games of its own."""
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
        starts = [Start(trial.board, way) for trial in trials for way in trial.ways]
        longest = profile.farthest_goal + _LAST_STRETCH
        played = model.play_on(
            starts, profile.chance_games, longest, _CHANCES, progress, to_goal=True
        )
        of_each = dict(zip(starts, played, strict=True))
        for trial in trials:
            goal = model.goal_rank(trial.board)
            games = {way: of_each[Start(trial.board, twin)] for way, twin in trial.twins.items()}
            # Halving gates can put the goal off for ever, and half a count is no chance.
            unfinished = max((each.alive & (each.tops < goal)).mean() for each in games.values())
            if trial.advice and unfinished <= 0.05:
                chances = {way: float((each.tops >= goal).mean()) for way, each in games.items()}
                trial.advice = judging.with_chances(trial.advice, chances)


class Searched(Sampled):
    """A network's search gives the figures, and games only the goal's chance."""

    def outlook(self, choices: Sequence[Choice], progress: Progress) -> list[float]:
        values = self._model.look_ahead(stack([choice.board for choice in choices]), depth=1)
        return [
            max(float(values[DIRECTIONS.index(choice.played), number]), 0)
            for number, choice in enumerate(choices)
        ]

    def figure(self, board: Board) -> Figure:
        # It learned with Classic's odds, and sees larger tiles as smaller than they are.
        same_odds = self._model.mode.four_percent == CLASSIC.four_percent
        is_known = board.best_tile <= LARGEST_KNOWN_TILE
        return Figure.POINTS if same_odds and is_known else Figure.RATING

    def _measure(self, trials: list[_Trial], progress: Progress) -> Iterator[None]:
        for trial in trials:
            values = {way: max(value, 0) for way, value in self._model.search(trial.board).items()}
            if self.figure(trial.board) is Figure.RATING:
                top = max(*values.values(), 1)
                values = {way: 100 * value / top for way, value in values.items()}
            self._advise(trial, {way: Sample.known(value) for way, value in values.items()})
            progress(0)
        yield from self._finish(trials, progress)
