"""The stored results of reviews, drills, habit counts and lessons."""

import json
import sqlite3
import time
from contextlib import suppress
from typing import Any, NamedTuple

from tile_tui.coach.answers import Habit
from tile_tui.game.game import Game, Kind
from tile_tui.storage.games import DAMAGE, RUNNING, DamagedGameError, load_game

_IS_DUE = "(due <= :until OR due > :after)"


class Result(NamedTuple):
    method: int
    level: str
    moves: int
    accuracy: float | None
    reasons: dict[str, int]
    """How many mistakes had each reason."""


class Card(NamedTuple):
    """A position to drill."""

    mode: str
    position: str
    """The same for every mirror image."""
    cost: float
    lesson: str
    """The mistake, as JSON."""
    tries: int = 0


class Standing(NamedTuple):
    """Where a drill stands in its schedule."""

    streak: int
    due: float
    tries: int


class Due(NamedTuple):
    """A drill is due if its time is no later than `until`, or later than `after`."""

    until: float
    after: float


def keep_review(db: sqlite3.Connection, reviewed: Game, result: Result, cards: list[Card]) -> None:
    """Every fork that stands where the game did gets the result."""
    forks = db.execute("SELECT id FROM games WHERE family = ?", (reviewed.family,)).fetchall()
    for (game,) in forks:
        with suppress(DamagedGameError):
            if (
                stored := load_game(db, game)
            ) and stored.game.record.packed == reviewed.record.packed:
                _keep(db, game, result, cards)


def latest_games(db: sqlite3.Connection, method: int, limit: int) -> list[tuple[int, bool]]:
    """The player's own latest games but those still running, and whether each has a review."""
    kinds = ", ".join(f"'{kind}'" for kind in Kind if kind.is_own)
    rows = db.execute(
        f"""SELECT id, id IN (SELECT game FROM reviews WHERE method = ?) FROM games
        WHERE kind IN ({kinds}) AND (started OR NOT hidden) AND NOT {RUNNING}
        ORDER BY played DESC LIMIT ?""",
        (method, limit),
    )
    return [(game, bool(reviewed)) for game, reviewed in rows]


def _keep(db: sqlite3.Connection, game: int, result: Result, cards: list[Card]) -> None:
    db.execute(
        "INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?, ?)",
        (game, *result[:-1], json.dumps(result.reasons)),
    )
    db.execute("DELETE FROM drills WHERE game = ? AND NOT tries", (game,))
    db.executemany(
        """INSERT INTO drills (game, mode, position, cost, lesson) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (mode, position)
        DO UPDATE SET cost = excluded.cost, lesson = excluded.lesson""",
        ((game, *card[:-1]) for card in cards),
    )


def stored_results(db: sqlite3.Connection) -> dict[int, list[Result]]:
    """By game, oldest first. One that is damaged is simply done again."""
    found: dict[int, list[Result]] = {}
    query = """SELECT game, method, level, moves, accuracy, reasons FROM reviews
        ORDER BY method, rowid"""
    for game, method, level, moves, accuracy, reasons in db.execute(query):
        try:
            counts = {name: int(count) for name, count in json.loads(reasons).items()}
            if accuracy is None or 0 <= accuracy <= 100:
                result = Result(int(method), str(level), int(moves), accuracy, counts)
                found.setdefault(game, []).append(result)
        except DAMAGE:
            continue
    return found


def due_cards(db: sqlite3.Connection, due: Due, skip: int, most: int) -> list[Card]:
    """Those tried before come first, and then the costliest of the new."""
    query = f"""SELECT mode, position, cost, lesson, CAST(tries AS INTEGER) FROM drills
        WHERE cost > 0 AND {_IS_DUE} ORDER BY tries = 0, due, cost DESC LIMIT :most OFFSET :skip"""
    return list(map(Card._make, db.execute(query, due._asdict() | {"skip": skip, "most": most})))


def rewrite(db: sqlite3.Connection, card: Card) -> None:
    query = """UPDATE drills SET cost = :cost, lesson = :lesson
        WHERE mode = :mode AND position = :position"""
    db.execute(query, card._asdict())


def retire(db: sqlite3.Connection, mode: str, position: str) -> None:
    """With no cost it is never asked. It keeps its history, in case a review lists it again."""
    db.execute("UPDATE drills SET cost = 0 WHERE mode = ? AND position = ?", (mode, position))


def count_due(db: sqlite3.Connection, due: Due) -> int:
    query = f"SELECT count(*) FROM drills WHERE cost > 0 AND {_IS_DUE}"
    (count,) = db.execute(query, due._asdict()).fetchone()
    return int(count)


def next_due(db: sqlite3.Connection, due: Due) -> float | None:
    query = f"SELECT min(due) FROM drills WHERE cost > 0 AND NOT {_IS_DUE}"
    (soonest,) = db.execute(query, due._asdict()).fetchone()
    return None if soonest is None else float(soonest)


def standing_of(db: sqlite3.Connection, mode: str, position: str) -> Standing | None:
    query = """SELECT CAST(streak AS INTEGER), CAST(due AS REAL), CAST(tries AS INTEGER)
        FROM drills WHERE mode = ? AND position = ?"""
    row = db.execute(query, (mode, position)).fetchone()
    return Standing._make(row) if row else None


def reschedule(db: sqlite3.Connection, mode: str, position: str, standing: Standing) -> None:
    query = "UPDATE drills SET streak = ?, due = ?, tries = ? WHERE mode = ? AND position = ?"
    db.execute(query, (*standing, mode, position))


def passed_lessons(db: sqlite3.Connection) -> set[Habit]:
    names = {name for (name,) in db.execute("SELECT habit FROM lessons")}
    return {habit for habit in Habit if habit in names}


def next_lesson(passed: set[Habit]) -> Habit | None:
    return next((habit for habit in Habit if habit not in passed), None)


def pass_lesson(db: sqlite3.Connection, habit: Habit) -> None:
    db.execute("INSERT OR IGNORE INTO lessons VALUES (?, ?)", (habit.value, time.time()))


def stored_habit_counts(db: sqlite3.Connection) -> dict[int, str]:
    """By game, as JSON."""
    return dict(db.execute("SELECT game, counts FROM habits"))


def keep_habit_counts(db: sqlite3.Connection, game: int, revision: str, counts: Any) -> None:
    """Unless the game has been played on, or deleted, since it was read."""
    query = "INSERT OR REPLACE INTO habits SELECT id, ? FROM games WHERE id = ? AND revision = ?"
    db.execute(query, (json.dumps(counts), game, revision))
