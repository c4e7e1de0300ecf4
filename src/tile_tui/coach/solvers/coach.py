"""The coach itself. Every hint, stop, review and drill reads the advice that it gives.

Each board is first turned so that its largest tiles are at the top left. All the mirror images of
a position therefore get the same advice.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from tile_tui.coach.answers import Advice, Choice, Method
from tile_tui.coach.explaining import Comparison, compare, explain_alone
from tile_tui.coach.habits import Position, habit_for, habits_apply
from tile_tui.coach.judging import advice_from, slip_habit
from tile_tui.coach.profiles import GATES, PERSON, Profile, profile_for
from tile_tui.coach.report import Report
from tile_tui.coach.settings import Level
from tile_tui.coach.solvers.exact import Exact
from tile_tui.coach.solvers.gates import Gates
from tile_tui.coach.solvers.once import once
from tile_tui.coach.solvers.person import Person
from tile_tui.coach.solvers.players import Search, strong_ratings
from tile_tui.coach.solvers.short_games import ShortGames
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Size
from tile_tui.engine.mirrors import upright_mirror
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State
from tile_tui.progress import Progress, part_of, unwatched

Rater = Exact | Gates | Person | Search

# A review lists a move only if the strong network rates the better one this much higher too.
_SECOND_OPINION = 1.1


class Coach:
    """Rates, compares and explains moves, for one mode and level."""

    def __init__(
        self, mode: Mode, level: Level, folder: Path | None = None, progress: Progress = unwatched
    ) -> None:
        """Solved boards are cached in `folder`."""
        self.mode, self._level, self._folder, self._progress = mode, level, folder, progress

    def advise(self, board: Board) -> Advice:
        return self.advise_all([board])[0]

    def advise_all(self, boards: Sequence[Board]) -> list[Advice]:
        mirrors = [upright_mirror(board) for board in boards]
        upright = [mirror.board(board) for mirror, board in zip(mirrors, boards, strict=True)]
        # A game can change its profile on the way, as when it makes a 4096.
        parts: defaultdict[Profile, list[Board]] = defaultdict(list)
        for board in upright:
            parts[self._profile(board)].append(board)
        found: dict[Board, Advice] = {}
        for number, (profile, part) in enumerate(parts.items()):
            progress = part_of(self._progress, number / len(parts), (number + 1) / len(parts))
            for board, ratings in zip(part, self._rater(part[0]).rate(part, progress), strict=True):
                found[board] = advice_from(ratings, board, self.mode, profile)
                self._progress(0)
        pairs = zip(upright, mirrors, strict=True)
        return [found[board].mirrored(mirror.inverse) for board, mirror in pairs]

    def is_quick(self, board: Board) -> bool:
        """Whether advice comes at once. Solving a board of eight cells takes seconds."""
        rater = self._rater(board)
        return not isinstance(rater, Exact) or len(board.cells) < 8 or rater.has_solved(board)

    def hint(self, board: Board) -> Comparison:
        """The best move, against the worse move that there is most to learn from."""
        advice = self.advise(board)
        worse = [option.direction for option in advice.options if not option.is_best]
        if not (advice.best and worse):
            return explain_alone(board, self.mode, advice)
        if isinstance(rater := self._rater(board), Person):
            mirror = upright_mirror(board)
            usual = map(mirror.inverse.direction, rater.usual_order(mirror.board(board)))
            worse = [way for way in usual if way in worse]
        elif advice.method is Method.SEARCH:
            worse.sort(key=lambda way: -advice.option(way).cost)  # Only such a move has a reason.
        worse.sort(key=lambda way: slip_habit(board, self.mode, advice, way) is None)
        return compare(board, self.mode, advice, advice.best, worse[0])

    def mistake(self, choice: Choice, advice: Advice) -> Comparison | None:
        """Explain the move if it is a sure mistake, which a review lists."""
        (board, played), best = choice, advice.options[0].direction
        if advice.option(played).cost < self._profile(board).least_listed:
            return None
        if not self._is_confirmed(board, advice, played):
            return None
        found = compare(board, self.mode, advice, best, played)
        # A network can be wrong, so its word alone is not enough.
        return found if found.why.cause or advice.method is Method.EXACT else None

    def line(self, comparison: Comparison, way: Direction) -> list[State]:
        """One short game that begins with the move, and shows the comparison's cause."""
        board, is_better = comparison.board, way is comparison.better
        self.advise(board)  # A small board may still have to be solved.
        mirror = upright_mirror(board).inverse
        return self._short_games(board, way).example(comparison.why, mirror, is_better=is_better)

    def report(self, hint: Comparison) -> Report:
        return Report.of(hint, self.line(hint, hint.better) if hint.ways else [])

    def _is_confirmed(self, board: Board, advice: Advice, played: Direction) -> bool:
        """On 4x4, neither the habits nor the strong network may speak against a correction."""
        best = advice.options[0].direction
        if not advice.habits:
            position = Position(board, self.mode)
            is_by_habit = habit_for(position.moves[played], position.moves[best], position.habits)
            return not (is_by_habit and habits_apply(board, self.mode))
        if slip_habit(board, self.mode, advice, played) is None:
            return False
        if self.mode.has_gates:
            return True  # No second network knows gates.
        values = strong_ratings(board, self.mode).values
        return values[best] > _SECOND_OPINION * values[played]

    def _short_games(self, board: Board, way: Direction) -> ShortGames:
        mirror = upright_mirror(board)
        return ShortGames(mirror.board(board), mirror.direction(way), self.mode, self._rater(board))

    def _profile(self, board: Board) -> Profile:
        return profile_for(board, self.mode, self._level)

    def _rater(self, board: Board) -> Rater:
        return _rater(self._profile(board), board.size, self.mode, self._folder)


@once
def _rater(profile: Profile, size: Size, mode: Mode, folder: Path | None) -> Rater:
    if profile.method is Method.EXACT:
        return Exact(size, mode, folder)
    if profile == GATES:
        return Gates(mode)
    return Person(mode) if profile == PERSON else Search(profile, mode)
