"""Which games have been reviewed, and the stored drills, habit counts and lessons."""

import json
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tile_tui.coach.answers import Drill, Habit, HabitCounts, Lesson, Level, Tally
from tile_tui.engine import Direction
from tile_tui.engine.mirrors import canonical
from tile_tui.engine.modes import MODES
from tile_tui.game.game import Game, Kind
from tile_tui.storage.checks import checked, load_board
from tile_tui.storage.database import DamagedGameError
from tile_tui.storage.games import RUNNING, Stored, load_game
from tile_tui.storage.rows import Rows

# A drill with no cost is no longer a mistake. It keeps its history, in case it is listed again.
_IS_DUE = "(cost > 0 AND (due <= :until OR due > :after))"


class Schedule(NamedTuple):
    """When a drill is asked next."""

    streak: int
    due: float
    tries: int


class Due(NamedTuple):
    """A drill is due if its time is no later than `until`, or later than `after`."""

    until: float
    after: float


class Bookmark(NamedTuple):
    """Where the player left a lesson."""

    lesson: Lesson
    seed: int
    part: int
    answers: list[tuple[Direction | None, bool]]
    """Each answer in the quiz so far, or None if it was skipped, and whether it earned credit."""


class Learning:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    def keep_review(self, game: Game, level: Level, drills: Sequence[Drill]) -> None:
        """Mark as reviewed every fork of the game that has the same moves, and add the drills."""

        def write(db: sqlite3.Connection) -> None:
            forks = db.execute("SELECT id FROM games WHERE family = ?", (game.family,))
            for (game_id,) in forks.fetchall():
                with suppress(DamagedGameError):
                    stored = load_game(db, game_id)
                    if stored and stored.game.record.packed == game.record.packed:
                        _write_review(db, stored, level, drills)

        self._rows.write(write)

    def latest_games(self, limit: int) -> list[tuple[int, bool]]:
        """The player's latest games that are not running, and whether each has been reviewed."""
        kinds = tuple(kind.value for kind in Kind if kind.is_own)
        query = f"""SELECT id, id IN (SELECT game FROM reviews)
            FROM games WHERE kind IN {kinds} AND (started OR NOT hidden) AND NOT {RUNNING}
            ORDER BY played DESC LIMIT ?"""
        return self._rows.read(lambda db: db.execute(query, (limit,)).fetchall())

    def due_drills(self, due: Due, most: int) -> list[Drill]:
        """Drills that were tried before come first, and then the costliest of the new ones."""
        query = f"""SELECT id, mode, mistake, streak, due, tries FROM drills
            WHERE {_IS_DUE} ORDER BY tries = 0, due, cost DESC"""
        return self._rows.select("drill", _drill_from, query, due._asdict(), most=most)

    def count_due(self, due: Due) -> int:
        return int(self._rows.first(f"SELECT count(*) FROM drills WHERE {_IS_DUE}", due._asdict()))

    def next_due(self, due: Due) -> float | None:
        query = f"SELECT min(due) FROM drills WHERE cost > 0 AND NOT {_IS_DUE}"
        soonest: float | None = self._rows.first(query, due._asdict())
        return soonest

    def retire(self, drill: Drill) -> None:
        query = "UPDATE drills SET cost = 0 WHERE mode = ? AND position = ?"
        self._rows.execute(query, (drill.mode.id, canonical(drill.board)))

    def schedule_of(self, drill: Drill) -> Schedule | None:
        query = "SELECT id, streak, due, tries FROM drills WHERE mode = ? AND position = ?"
        key = drill.mode.id, canonical(drill.board)
        found = self._rows.select("drill", lambda _, *row: Schedule(*row), query, key)
        return found[0] if found else None

    def reschedule(self, drill: Drill, schedule: Schedule) -> None:
        query = "UPDATE drills SET streak = ?, due = ?, tries = ? WHERE mode = ? AND position = ?"
        self._rows.execute(query, (*schedule, drill.mode.id, canonical(drill.board)))

    def passed_lessons(self) -> set[Lesson]:
        return set(self._rows.select("lesson", Lesson, "SELECT habit FROM lessons"))

    def pass_lesson(self, lesson: Lesson) -> None:
        self._rows.execute("INSERT OR IGNORE INTO lessons VALUES (?, ?)", (lesson, time.time()))

    def bookmark_of(self, lesson: Lesson) -> Bookmark | None:
        query = "SELECT lesson, seed, part, answers FROM bookmarks WHERE lesson = ?"
        found = self._rows.select("bookmark of lesson", _bookmark_from, query, (lesson,))
        return found[0] if found else None

    def keep_bookmark(self, bookmark: Bookmark) -> None:
        answers = json.dumps([(way and way.value, right) for way, right in bookmark.answers])
        row = bookmark.lesson, bookmark.seed, bookmark.part, answers
        self._rows.execute("INSERT OR REPLACE INTO bookmarks VALUES (?, ?, ?, ?)", row)

    def habit_counts(self) -> dict[int, HabitCounts]:
        query = "SELECT game, counts FROM habits"
        return dict(self._rows.select("habit count of game", _habit_counts_from, query))

    def keep_habit_counts(self, game: Stored, counts: HabitCounts) -> None:
        """Nothing is stored if the game was played on, or deleted, after it was read."""
        saved = json.dumps({habit: count._asdict() for habit, count in counts.items()})
        query = """INSERT OR REPLACE INTO habits
            SELECT id, ? FROM games WHERE id = ? AND revision = ?"""
        self._rows.execute(query, (saved, game.id, game.revision))


def _write_review(
    db: sqlite3.Connection, stored: Stored, level: Level, drills: Sequence[Drill]
) -> None:
    game_id = stored.id
    row = game_id, 0, level, stored.game.state.turns
    # The last two columns keep the figures that release 1.0 stored. Nothing reads them.
    db.execute("INSERT OR IGNORE INTO reviews VALUES (?, ?, ?, ?, NULL, '{}')", row)
    db.execute("DELETE FROM drills WHERE game = ? AND NOT tries", (game_id,))
    db.executemany(
        """INSERT INTO drills (game, mode, position, cost, mistake)
        VALUES (:game, :mode, :position, :cost, :mistake)
        ON CONFLICT (mode, position) DO UPDATE SET cost = :cost, mistake = :mistake""",
        (_columns_of(drill) | {"game": game_id} for drill in drills),
    )


def _columns_of(drill: Drill) -> dict[str, object]:
    return {
        "mode": drill.mode.id,
        "position": canonical(drill.board),
        "cost": drill.advice.option(drill.played).cost,
        "mistake": json.dumps([str(drill.board), drill.played.value]),
    }


def _drill_from(_: int, mode: str, mistake: str, *schedule: Any) -> Drill:
    position, way = json.loads(mistake)[:2]  # Older releases stored their advice after these.
    tries = checked(Schedule(*schedule)).tries
    drill = Drill(MODES[mode], load_board(position), Direction(way), tries=tries)
    if drill.played not in drill.board.legal_moves:
        raise ValueError("the move does not fit the board")
    return drill


def _habit_counts_from(game_id: int, saved: str) -> tuple[int, HabitCounts]:
    counts = {Habit(name): checked(Tally(**one)) for name, one in json.loads(saved).items()}
    if len(counts) not in (0, len(Habit)) or any(c.kept > c.of for c in counts.values()):
        raise ValueError("the counts are not possible")
    return game_id, counts


def _bookmark_from(lesson: str, seed: int, part: int, saved: str) -> Bookmark:
    answers = [(way and Direction(way), bool(credited)) for way, credited in json.loads(saved)]
    return Bookmark(Lesson(lesson), seed, part, answers)
