"""A few sentences about a whole game, and the advice that follows from them."""

from collections import Counter
from typing import NamedTuple

from tile_tui.coach.answers import Cause
from tile_tui.coach.habits import WORTH_A_CORNER, Position, habits_apply, holds_corner
from tile_tui.coach.lessons import Lesson
from tile_tui.coach.settings import Level
from tile_tui.coach.wording import how_often, tile
from tile_tui.engine import Direction
from tile_tui.game.game import Game, Kind
from tile_tui.game.help import NO_GUARD
from tile_tui.game.record import Timeline
from tile_tui.game.wording import count
from tile_tui.progress import Progress
from tile_tui.training.review import Review, Tip, review_game
from tile_tui.training.steps import how_it_was_won

# On smaller boards most cells are corners, and on larger ones there is room without them.
_CORNER_MATTERS_ON = range(9, 17)
# In the last moves of a lost game the corner goes anyway.
_LEAST_MOVES_OUT = 20
_SELDOM_IN_A_CORNER, _ALMOST_NEVER, _MANY_MISTAKES = 0.4, 0.05, 0.4
_LEAST_BREAKS = 3
_TO_DO = {
    Lesson.CHAIN: "build the chain from your corner",
    Lesson.MERGE: "line up your largest pair",
    Lesson.BURY: "do not bury small tiles among large ones",
    Lesson.SAFE: "stay alive by leaving a pair on a crowded board",
    Lesson.ESCAPE: "keep a way out, so that you are not forced from your corner",
    Lesson.RESCUE: "open up a jammed board, even if it costs part of the chain",
}


class _Fact(NamedTuple):
    sentence: str
    tip: Tip | None = None


class Account:
    """What needs no review is worked out at once. A review adds what its mistakes show."""

    def __init__(self, game: Game, timeline: Timeline) -> None:
        self._game, self._timeline, self._turns = game, timeline, timeline.end.turns
        self._has_habits = habits_apply(timeline.end.board, timeline.record.mode)
        self.corner_lost: int | None = None
        """The move after which the largest tile was never in a corner again, if that matters."""
        self._corner = self._corner_fact()

    def sentences(self, review: Review | None) -> list[str]:
        facts = (fact.sentence for fact in (self._corner, self._unused_direction(review)) if fact)
        found = [self._victory(), self._ending(), self._last_gamble(), self._help(), *facts]
        return [sentence for sentence in found if sentence]

    def tip(self, review: Review) -> Tip | None:
        """A cause that lasted comes before one that a single moment shows."""
        corner, direction = (
            fact and fact.tip for fact in (self._corner, self._unused_direction(review))
        )
        if corner and direction:
            words = f"{corner.words}, and {direction.words}"
            return corner._replace(words=words, reason=f"{corner.reason} {direction.reason}")
        return corner or direction or _tip_from_moments(review) or _tip_from_habits(review)

    def _ending(self) -> str:
        board = self._timeline.end.board
        largest, name = board.best_tile, tile(board.best_tile)
        if not board.is_stuck and self._victory():
            return ""
        if not board.is_stuck:
            return f"After {count(self._turns, 'move')}, the game is at {name} and is not over."
        ended = f"The game ended on move {self._turns:,}"
        if (copies := board.cells.count(largest)) > 1:
            return f"{ended}, with {'two' if copies == 2 else 'several'} {name}s on the board."
        if sum(map(sum, board.tiles)) >= 2 * largest:
            return f"{ended}, with one {name} and enough tiles for {tile(2 * largest)}."
        return f"{ended}, with a best tile of {name}."

    def _victory(self) -> str:
        game, goal = self._game, self._game.goal
        turn = next(
            (n for made, n in self._timeline.milestones.items() if goal and made >= goal), 0
        )
        if not (turn and game.won):
            return ""
        if game.win and game.kind.is_own:
            return f"You won on move {turn:,}, {how_it_was_won(game.win)}."
        return f"The game was won on move {turn:,}."

    def _help(self) -> str:
        if self._game.help.guard == NO_GUARD:
            return ""
        where = " in your tries at this game" if self._game.kind is Kind.DAILY else ""
        return f"The guard stopped {count(self._game.help.stops, 'move')}{where}."

    def _last_gamble(self) -> str:
        if not (self._turns and self._timeline.end.board.is_stuck):
            return ""
        ((board, played),) = self._timeline.choices(self._turns - 1)
        moves = Position(board, self._timeline.record.mode).moves
        safest = min(moves.values(), key=lambda move: move.risk)
        if safest.risk:
            return ""
        return f"That move loses {how_often(moves[played].risk)}, and {safest.name} was safe."

    def _corner_fact(self) -> _Fact | None:
        end = self._timeline.end.board
        if len(end.cells) not in _CORNER_MATTERS_ON or end.best_tile < WORTH_A_CORNER:
            return None
        if self._turns < _LEAST_MOVES_OUT:
            return None
        held = [holds_corner(board) for board, _ in self._timeline.choices()] + [holds_corner(end)]
        if (share := sum(held) / len(held)) < _SELDOM_IN_A_CORNER and not self._left_for_good(held):
            reason = f"It was in one for only {share:.0%} of this game."
            sentence = f"The largest tile was in a corner for only {share:.0%} of the moves."
            return _Fact(sentence, self._corner_tip(Lesson.CHAIN, reason))
        turn = len(held) - held[::-1].index(True)
        if self._turns - turn + 1 < _LEAST_MOVES_OUT:
            return None
        self.corner_lost = turn
        before, after = (self._timeline.state_at(n).board for n in (turn - 1, turn))
        if after.best_tile > before.best_tile:
            event = f"Move {turn:,} made the {tile(after.best_tile)} outside the corners"
        else:
            event = f"On move {turn:,} the {tile(before.best_tile)} left its corner"
        sentence = f"{event}, and the largest tile never got back to one."
        reason = f"It was out for the last {self._turns - turn + 1:,} moves."
        if any(holds_corner(before.slide(way).board) for way in before.legal_moves):
            return _Fact(sentence, self._corner_tip(Lesson.CHAIN, reason))
        reason = f"On move {turn:,}, every move gave up the corner. {reason}"
        return _Fact(sentence, self._corner_tip(Lesson.ESCAPE, reason))

    def _left_for_good(self, held: list[bool]) -> bool:
        """Whether the corner was held for most of a fair stretch, and then no more."""
        until = len(held) - held[::-1].index(True) if any(held) else 0
        return until >= 2 * _LEAST_MOVES_OUT and sum(held) / until > 1 - _SELDOM_IN_A_CORNER

    def _corner_tip(self, lesson: Lesson, reason: str) -> Tip | None:
        words = "keep your largest tile in a corner" if lesson is Lesson.CHAIN else _TO_DO[lesson]
        return Tip(lesson, words, reason) if self._has_habits else None

    def _unused_direction(self, review: Review | None) -> _Fact | None:
        if review is None or not review.mistakes or not self._turns:
            return None
        played = Counter(move.direction for move in self._timeline.record.moves())
        way = min(Direction, key=played.__getitem__)
        called_for = sum(mistake.best.direction is way for mistake in review.mistakes)
        is_needed = called_for >= max(2, _MANY_MISTAKES * len(review.mistakes))
        if played[way] >= _ALMOST_NEVER * self._turns or not is_needed:
            return None
        mistakes = f"{called_for} of the {len(review.mistakes)} mistakes"
        if called_for == len(review.mistakes):
            mistakes = "both mistakes" if called_for == 2 else f"all {called_for} mistakes"
        few = {0: "never played", 1: "played only once", 2: "played only twice"}
        used, name = (
            few.get(played[way], f"played only {played[way]:,} times"),
            way.value.capitalize(),
        )
        sentence = f"{name} was {used}, but was better in {mistakes}."
        tip = Tip(
            Lesson.RESCUE,
            f"do not rule out sliding {way.value}",
            f"{name} was better in {mistakes}.",
        )
        return _Fact(sentence, tip if self._has_habits else None)


def study(game: Game, level: Level, timeline: Timeline | None, progress: Progress) -> Review:
    """A review with its tip. Every screen takes what to practise from here."""
    timeline = timeline or Timeline(game.record, lambda share: progress(0))
    review = review_game(game, level, timeline, progress)
    return review._replace(tip=Account(game, timeline).tip(review))


def _tip_from_habits(review: Review) -> Tip | None:
    breaks = {habit: tally.of - tally.kept for habit, tally in review.figures.habits.items()}
    if max(breaks.values(), default=0) < _LEAST_BREAKS:
        return None
    lesson = Lesson(habit := max(breaks, key=breaks.__getitem__))
    return Tip(lesson, _TO_DO[lesson], f"It is the habit broken most, {breaks[habit]:,} times.")


def _tip_from_moments(review: Review) -> Tip | None:
    """The lesson of the costliest moment that has one."""
    for moment in review.costliest_moments:
        found = moment.comparison
        if lesson := found.lesson:
            better = f"{found.better.value} was better than {found.worse.value}"
            is_corner = lesson is Lesson.RESCUE and found.why.cause is Cause.CORNER
            words = "win your corner back" if is_corner else _TO_DO[lesson]
            return Tip(lesson, words, f"On move {moment.turn:,}, {better}.")
    return None
