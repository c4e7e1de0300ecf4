"""The coach itself. It picks the method for a board, and turns measurements into advice.

Every board is first turned so that its largest tiles are at the top left. All the mirror images of
a position therefore get the same measurement.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Protocol

from tile_tui.coach import judging
from tile_tui.coach.answers import Advice, Choice, Level, Method
from tile_tui.coach.causes import Comparison
from tile_tui.coach.guard import Question
from tile_tui.coach.profiles import Profile, is_at_stake, is_decision, profile_for
from tile_tui.coach.solvers.exact import Exact
from tile_tui.coach.solvers.people import usual_order
from tile_tui.coach.solvers.players import Chooser
from tile_tui.coach.solvers.playouts import Model, ratings_of
from tile_tui.coach.solvers.sampled import Sampled, Searched
from tile_tui.coach.solvers.short_games import ShortGames
from tile_tui.coach.wording import Reason
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Size
from tile_tui.engine.mirrors import equivalent_move, upright_mirror
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State
from tile_tui.progress import Progress, part_of, unwatched


class Evaluator(Protocol):
    @property
    def player(self) -> Chooser:
        """The player whose games the figures describe."""

    def prepare(self, boards: Sequence[Board], progress: Progress) -> None:
        """Do any long work that these boards need, where it can be watched and cancelled."""

    def move(self, board: Board) -> Direction | None:
        """The move of this evaluator's player. It takes a few milliseconds."""

    def quick_advice(self, board: Board) -> Advice | None:
        """A first answer, if the real one takes a while."""

    def advise(self, board: Board, progress: Progress) -> Iterator[Advice]:
        """One answer or more, of which the last is settled."""

    def measure(self, choices: Sequence[Choice], progress: Progress) -> list[Advice | None]:
        """The settled advice for each move that may be a mistake, and None for the others."""

    def confirm(
        self, corrections: Sequence[tuple[Choice, Direction]], progress: Progress
    ) -> list[bool]:
        """Whether a second check agrees that each direction is better than the move played."""


class Coach:
    def __init__(
        self, mode: Mode, level: Level, folder: Path | None = None, progress: Progress = unwatched
    ) -> None:
        """Solved boards are cached in `folder`. A hint reports a share done only to solve one."""
        self.mode, self._level, self._folder, self._progress = mode, level, folder, progress

    def profile(self, board: Board) -> Profile:
        return profile_for(board, self.mode, self._level)

    def evaluator(self, board: Board) -> Evaluator:
        return _evaluator(self.profile(board), board.size, self.mode, self._folder)

    def move(self, board: Board) -> Direction | None:
        mirror = upright_mirror(board)
        upright, evaluator = mirror.board(board), self.evaluator(board)
        evaluator.prepare([upright], self._progress)
        way = evaluator.move(upright)
        return way and mirror.inverse.direction(way)

    def advise(self, board: Board) -> Iterator[Advice]:
        if board.is_stuck:
            yield judging.unmeasured([], board, self.mode, self.profile(board))
            return
        mirror = upright_mirror(board)
        upright, evaluator = mirror.board(board), self.evaluator(board)
        if first := evaluator.quick_advice(upright):
            yield first.mirrored(mirror.inverse)._replace(settled=not is_at_stake(board))
        if is_at_stake(board):
            evaluator.prepare([upright], self._progress)
            for advice in evaluator.advise(upright, self._progress):
                advice = self._with_outlooks(upright, advice) if advice.settled else advice
                yield advice.mirrored(mirror.inverse)

    def rated_advice(self, question: Question, stopped: Direction | None) -> Advice:
        """Advice by the guard's own ratings, which compares its move with the one stopped."""
        board, mirror = question.board, upright_mirror(question.board)
        (ratings,) = ratings_of([board], self.mode)
        advice = judging.advice_by_guard(question, ratings, self.profile(board))
        advice = self._with_outlooks(mirror.board(board), advice.mirrored(mirror))
        advice = advice.mirrored(mirror.inverse)
        return advice._replace(rival=stopped or advice.rival)

    def mistakes(self, choices: Sequence[Choice]) -> list[Advice | None]:
        """For each sure mistake, the advice that a hint would give. For other moves, None."""
        # A game can change its evaluator on the way, so each evaluator gets its own part.
        parts: defaultdict[Evaluator, dict[Choice, Choice]] = defaultdict(dict)
        for board, played in choices:
            if is_decision(board):
                mirror = upright_mirror(board)
                upright = mirror.board(board)
                way = equivalent_move(upright, mirror.direction(played))
                parts[self.evaluator(board)][Choice(board, played)] = Choice(upright, way)
        found = {}
        for number, (evaluator, part) in enumerate(parts.items()):
            progress = part_of(self._progress, number / len(parts), (number + 1) / len(parts))
            listed = self._upright_mistakes(evaluator, list(part.values()), progress)
            for choice, upright_choice in part.items():
                if advice := listed.get(upright_choice):
                    found[choice] = advice.mirrored(upright_mirror(choice.board).inverse)
        return [found.get(choice) for choice in choices]

    def line(
        self, board: Board, way: Direction, why: Reason, *, is_better: bool = True
    ) -> list[State]:
        """One short game that begins with the move, and shows the reason's cause."""
        mirror, evaluator = upright_mirror(board), self.evaluator(board)
        upright = mirror.board(board)
        evaluator.prepare([upright], self._progress)
        games = ShortGames(upright, mirror.direction(way), self.mode, evaluator.player)
        return games.example(why, mirror.inverse, is_better=is_better)

    def _upright_mistakes(
        self, evaluator: Evaluator, choices: list[Choice], progress: Progress
    ) -> dict[Choice, Advice]:
        evaluator.prepare([choice.board for choice in choices], part_of(progress, 0, 0.85))
        explained, measured = {}, evaluator.measure(choices, part_of(progress, 0, 0.85))
        for done, (choice, advice) in enumerate(zip(choices, measured, strict=True)):
            progress(0.85 + 0.15 * done / len(choices))
            own = advice and advice.option(choice.played)
            if advice and advice.best and own and own.grade:
                advice = self._with_outlooks(choice.board, advice)
                best = advice.options[0].direction
                why = Comparison(choice.board, self.mode, advice, best, choice.played).reason()
                if why.cause or advice.method is Method.EXACT:
                    explained[choice] = advice
        corrections = [(choice, a.options[0].direction) for choice, a in explained.items()]
        return dict(
            compress(explained.items(), evaluator.confirm(corrections, lambda _: progress(0)))
        )

    def _with_outlooks(self, board: Board, advice: Advice) -> Advice:
        player, options = self.evaluator(board).player, []
        for option in advice.options:
            games = ShortGames(board, equivalent_move(board, option.direction), self.mode, player)
            options.append(option._replace(outlook=games.outlook()))
            self._progress(0)
        rival = next((way for way in usual_order(board, self.mode) if way is not advice.best), None)
        return advice._replace(options=tuple(options), rival=rival)


@cache
def _evaluator(profile: Profile, size: Size, mode: Mode, folder: Path | None) -> Evaluator:
    if profile.method is Method.EXACT:
        return Exact(size, mode, folder)
    model = Model(profile, mode)
    return Searched(model) if profile.method is Method.NETWORK else Sampled(model)
