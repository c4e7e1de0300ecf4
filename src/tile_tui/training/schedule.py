"""The player's stored drills: which are due, and when each is asked again."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from functools import partial
from typing import NamedTuple

from tile_tui.coach.answers import METHOD_VERSION, Advice, Level
from tile_tui.engine import Board
from tile_tui.engine.mirrors import canonical
from tile_tui.game.game import Game
from tile_tui.game.wording import count
from tile_tui.storage.games import DAMAGE
from tile_tui.storage.learning import (
    Due,
    Result,
    Standing,
    count_due,
    due_cards,
    keep_review,
    next_due,
    reschedule,
    retire,
    rewrite,
    standing_of,
)
from tile_tui.storage.store import Store
from tile_tui.training.drills import SITTING, Drill, Sitting, Try, Unjudged, read_card
from tile_tui.training.review import Review

_DAYS_UNTIL_DUE = (0, 1, 3, 7, 21, 60)


def days_until(due: float, now: float) -> int:
    return (date.fromtimestamp(due) - date.fromtimestamp(now)).days


def _midnight_after(days: int, now: float) -> float:
    """The start of a local day, so that a drill solved late at night is due the next morning."""
    day = date.fromtimestamp(now) + timedelta(days)
    return datetime(day.year, day.month, day.day).timestamp()


def due_at(now: float) -> Due:
    """A drill that is set further off than any interval was answered under a wrong date."""
    return Due(until=now, after=_midnight_after(_DAYS_UNTIL_DUE[-1] + 2, now))


def after_try(standing: Standing, now: float, *, right: bool) -> Standing:
    """A miss is due again at once. Each success in a row puts the position further off."""
    if not right:
        return Standing(streak=0, due=now, tries=standing.tries + 1)
    due = due_at(now)
    if due.until < standing.due <= due.after:
        return standing  # Cramming shows nothing about remembering.
    streak = min(max(standing.streak, 0) + 1, len(_DAYS_UNTIL_DUE) - 1)
    return Standing(streak, _midnight_after(_DAYS_UNTIL_DUE[streak], now), standing.tries + 1)


_HOW_TO_GET_DRILLS = (
    "Drills are the clear mistakes in your own games. "
    "Play a game to its end, or review the one you are playing, and come back."
)


class DueDrills(NamedTuple):
    """`ready` and `unjudged` together are the next sitting."""

    ready: list[Drill]
    unjudged: list[Unjudged]
    total: int


class Training:
    def __init__(self, store: Store, level_for: Callable[[Board], Level]) -> None:
        self._store, self._level_for = store, level_for
        self.seen: set[str] = set()
        """The positions whose answers the analysis board has shown, by `canonical`."""

    def keep_review(self, game: Game, review: Review) -> None:
        """Note a finished review of one of the player's own games, and make its drills."""
        if (first := game.first_own_turn) is None:
            return
        result = Result(
            METHOD_VERSION, review.level, review.moves, review.shown_accuracy, review.reasons
        )
        own = [mistake for mistake in review.worth_drilling if mistake.turn >= first]
        cards = [Drill.of(mistake, game.mode).as_card() for mistake in own[:SITTING]]
        self._store.write(lambda db: keep_review(db, game, result, cards))

    def keep_verdicts(self, drills: Sequence[Unjudged], verdicts: Sequence[Advice | None]) -> None:
        """Each keeps its place in the schedule, unless it is no longer a mistake."""

        def write(db: sqlite3.Connection) -> None:
            for (mode, choice), advice in zip(drills, verdicts, strict=True):
                if advice:
                    rewrite(db, Drill(mode, *choice, advice).as_card())
                else:
                    retire(db, mode.id, canonical(choice.board))

        self._store.write(write)

    def due(self) -> DueDrills:
        """Only one sitting's rows are read. A damaged one is skipped, and not counted."""
        due, found, damaged = due_at(time.time()), list[Drill | Unjudged](), 0
        while len(found) < SITTING:
            skipped, wanted = len(found) + damaged, SITTING - len(found) + damaged
            cards = self._store.read(partial(due_cards, due=due, skip=skipped, most=wanted))
            for card in cards:
                try:
                    found.append(read_card(card, self._level_for))
                except DAMAGE:
                    damaged += 1
            if len(cards) < wanted:
                break
        if damaged:
            self._store.report_damage("skipping a damaged drill; a review of its game mends it")
        return DueDrills(
            [drill for drill in found[:SITTING] if isinstance(drill, Drill)],
            [drill for drill in found[:SITTING] if isinstance(drill, Unjudged)],
            self._store.read(lambda db: count_due(db, due)) - damaged,
        )

    def next_sitting(self) -> Sitting:
        return Sitting(self.due().ready, self.seen)

    def record_try(self, made: Try) -> None:
        mode, position = made.drill.mode.id, canonical(made.drill.board)
        if made.right and not made.credited:
            return
        if standing := self._store.read(lambda db: standing_of(db, mode, position)):
            after = after_try(standing, time.time(), right=made.right)
            self._store.write(lambda db: reschedule(db, mode, position, after))

    def what_is_next(self) -> str:
        if total := self.due().total:
            return f"{count(total, 'drill')} due."
        now = time.time()
        soonest = self._store.read(lambda db: next_due(db, due_at(now)))
        if soonest is None:
            return f"Nothing to drill yet. {_HOW_TO_GET_DRILLS}"
        days = days_until(soonest, now)
        when = {0: "later today", 1: "tomorrow"}.get(days, f"in {days} days")
        return f"No drill is due. The next one is {when}, and each game you play can bring more."
