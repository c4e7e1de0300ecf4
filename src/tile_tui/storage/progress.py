"""What the course remembers: the lessons passed, and how each game kept the habits."""

import json
import sqlite3
import time
from typing import Any

from tile_tui.habits import Habit


def passed_lessons(db: sqlite3.Connection) -> set[Habit]:
    names = {name for (name,) in db.execute("SELECT habit FROM lessons")}
    return {habit for habit in Habit if habit in names}


def next_lesson(passed: set[Habit]) -> Habit | None:
    return next((habit for habit in Habit if habit not in passed), None)


def pass_lesson(db: sqlite3.Connection, habit: Habit) -> None:
    db.execute("INSERT OR IGNORE INTO lessons VALUES (?, ?)", (habit.value, time.time()))


def habit_counts(db: sqlite3.Connection) -> dict[int, str]:
    """By game, as JSON."""
    return dict(db.execute("SELECT game, counts FROM habits"))


def keep_habit_counts(db: sqlite3.Connection, game: int, revision: str, counts: Any) -> None:
    """Unless the game has been played on, or deleted, since it was read."""
    query = "INSERT OR REPLACE INTO habits SELECT id, ? FROM games WHERE id = ? AND revision = ?"
    db.execute(query, (json.dumps(counts), game, revision))
