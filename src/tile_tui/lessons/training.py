"""The loop from games to reviews to drills, over what is stored."""

import sqlite3
import time
from collections.abc import Iterator
from typing import NamedTuple

from tile_tui.coach.answers import METHOD_VERSION
from tile_tui.engine.mirrors import canonical
from tile_tui.game.game import Game
from tile_tui.game.wording import count
from tile_tui.lessons import schedule
from tile_tui.lessons.drills import SITTING, Drill, Sitting, Try
from tile_tui.lessons.review import Review
from tile_tui.storage import notebook
from tile_tui.storage.rows import DamagedGameError
from tile_tui.storage.snapshots import DAMAGE
from tile_tui.storage.store import Store

_GAMES_REVIEWED_AT_MOST = 10
_HOW_TO_GET_DRILLS = (
    "Drills are the clear mistakes in your own games. "
    "Play a game to its end, or review the one you are playing, and come back."
)


def keep_review(store: Store, game: Game, review: Review) -> None:
    """Note a finished review of one of the player's own games, and make drills of its mistakes."""
    if not game.kind.is_own:
        return
    result = notebook.Result(
        METHOD_VERSION, review.level, review.moves, review.shown_accuracy, review.reasons
    )
    own = [mistake for mistake in review.worst_first if mistake.turn > game.origin.turns]
    cards = [Drill.of(mistake, game.mode).as_card(mistake.cost) for mistake in own[:SITTING]]
    store.write(lambda db: notebook.keep_review(db, game, result, cards))


def games_to_review(store: Store) -> Iterator[Game]:
    """The last one played, and those before it until there are drills enough.

    Never a running game, since a review would count as help with it.
    """
    games = store.read(
        lambda db: notebook.latest_games(db, METHOD_VERSION, _GAMES_REVIEWED_AT_MOST)
    )
    for game_id, reviewed in games:
        try:
            if not reviewed:
                yield store.game(game_id).game
        except DamagedGameError as error:
            store.report_damage(error)
        if due_drills(store).total >= SITTING:
            return


class DueDrills(NamedTuple):
    first: list[Drill]
    """Enough for a sitting."""
    total: int


def due_drills(store: Store) -> DueDrills:
    """Only one sitting's rows are read. A damaged one among them is skipped, and not counted."""
    due = schedule.due_at(time.time())
    drills: list[Drill] = []
    damaged: list[notebook.Card] = []

    def read(db: sqlite3.Connection) -> int:
        for card in notebook.due_cards(db, due):
            try:
                drills.append(Drill.from_card(card))
            except DAMAGE:
                damaged.append(card)
            if len(drills) == SITTING:
                break
        return notebook.count_due(db, due)

    total = store.read(read)
    if damaged:
        store.report_damage("skipping a damaged drill; reviewing its game again will mend it")
    return DueDrills(drills, total - len(damaged))


def next_sitting(store: Store) -> Sitting:
    return Sitting(due_drills(store).first)


def record_try(store: Store, made: Try) -> None:
    mode, position = made.drill.mode.id, canonical(made.drill.board)
    if standing := store.read(lambda db: notebook.standing_of(db, mode, position)):
        after = schedule.after_try(standing, time.time(), right=made.right)
        store.write(lambda db: notebook.reschedule(db, mode, position, after))


def what_is_next(store: Store) -> str:
    if total := due_drills(store).total:
        return f"{count(total, 'drill')} due."
    now = time.time()
    if (soonest := store.read(lambda db: notebook.next_due(db, schedule.due_at(now)))) is None:
        return f"Nothing to drill yet. {_HOW_TO_GET_DRILLS}"
    hours = max(round((soonest - now) / 3600), 1)
    wait = count(hours, "hour") if hours < 36 else count(round(hours / 24), "day")
    return f"No drill is due. The next one is in {wait}, and each game you play can bring more."
