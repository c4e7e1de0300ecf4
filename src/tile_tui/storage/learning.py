"""Which games have been reviewed, and the stored drills, figures and lessons."""

import json
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tile_tui.coach.answers import Drill
from tile_tui.coach.judging import slip_habit
from tile_tui.coach.lessons import GameFigures, Habit, Lesson, SlipTally, Tally
from tile_tui.engine import Direction
from tile_tui.engine.mirrors import canonical
from tile_tui.engine.modes import MODES
from tile_tui.game.game import Game, Kind
from tile_tui.game.help import NO_GUARD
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

    def keep_review(
        self,
        game: Game,
        figures: GameFigures,
        lesson: Lesson | None,
        drills: Sequence[Drill] | None,
    ) -> None:
        """For every fork that has the same moves. With no list of drills, those are made later."""

        def write(db: sqlite3.Connection) -> None:
            forks = db.execute("SELECT id FROM games WHERE family = ?", (game.family,))
            for (game_id,) in forks.fetchall():
                with suppress(DamagedGameError):
                    stored = load_game(db, game_id)
                    if stored and stored.game.record.packed == game.record.packed:
                        _write_figures(db, stored, figures)
                        db.execute("UPDATE habits SET lesson = ? WHERE game = ?", (lesson, game_id))
                        if drills is not None:
                            _write_drills(db, game_id, drills)

        self._rows.write(write)

    def latest_lesson(self) -> Lesson | None:
        """What the review of the latest game advised."""
        query = """SELECT lesson FROM habits JOIN games ON id = game WHERE lesson IS NOT NULL
            ORDER BY played DESC"""
        return next(iter(self._rows.select("lesson", Lesson, query, most=1)), None)

    def latest_games(self, limit: int) -> list[tuple[int, bool]]:
        """The player's latest games, and whether each has been reviewed.

        A running game is left out, and so are its forks and other tries, which share its positions.
        """
        kinds = tuple(kind.value for kind in Kind if kind.is_own)
        query = f"""SELECT id, id IN (SELECT game FROM reviews)
            FROM games WHERE kind IN {kinds} AND (started OR NOT hidden)
            AND family NOT IN (SELECT family FROM games WHERE {RUNNING})
            ORDER BY played DESC LIMIT ?"""
        return self._rows.read(lambda db: db.execute(query, (limit,)).fetchall())

    def due_drills(self, due: Due, most: int, favoured: Lesson | None = None) -> list[Drill]:
        """Those of the favoured lesson come first, then those tried before, then the costliest."""
        habits = ", ".join(f"'{habit}'" for habit in Habit if habit.lesson is favoured)
        query = f"""SELECT id, mode, mistake, streak, due, tries FROM drills WHERE {_IS_DUE}
            AND coalesce(habit IN ({habits}), 0) = :is_favoured
            ORDER BY tries = 0, due, cost DESC"""
        found: list[Drill] = []
        for is_favoured in (True, False) if favoured else (False,):
            if len(found) < most:
                given = due._asdict() | {"is_favoured": is_favoured}
                found += self._rows.select(
                    "drill", _drill_from, query, given, most=most - len(found)
                )
        return found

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

    def introduced_habits(self) -> set[Habit]:
        """Those that a stop has explained."""
        return set(self._rows.select("habit", Habit, "SELECT habit FROM introduced"))

    def note_introduction(self, habit: Habit) -> None:
        self._rows.execute("INSERT OR IGNORE INTO introduced VALUES (?)", (habit,))

    def has_used_coach(self) -> bool:
        """The guard of a second chance does not count, since the player did not choose it."""
        query = f"""SELECT EXISTS (SELECT 1 FROM reviews) OR EXISTS (SELECT 1 FROM bookmarks)
            OR EXISTS (SELECT 1 FROM lessons) OR EXISTS (
                SELECT 1 FROM games WHERE hints OR (guard != '{NO_GUARD}' AND NOT chances)
            )"""
        return bool(self._rows.first(query, ()))

    def has_drilled(self) -> bool:
        return bool(self._rows.first("SELECT EXISTS (SELECT 1 FROM drills WHERE tries)", ()))

    def bookmark_of(self, lesson: Lesson) -> Bookmark | None:
        query = "SELECT lesson, seed, part, answers FROM bookmarks WHERE lesson = ?"
        found = self._rows.select("bookmark of lesson", _bookmark_from, query, (lesson,))
        return found[0] if found else None

    def keep_bookmark(self, bookmark: Bookmark) -> None:
        answers = json.dumps([(way and way.value, right) for way, right in bookmark.answers])
        row = bookmark.lesson, bookmark.seed, bookmark.part, answers
        self._rows.execute("INSERT OR REPLACE INTO bookmarks VALUES (?, ?, ?, ?)", row)

    def figures(self, game_ids: Sequence[int]) -> dict[int, GameFigures]:
        """For those of the games that have been counted."""
        query = f"""SELECT game, counts, best_moves, choices, slips, moves FROM habits
            WHERE choices IS NOT NULL AND game IN ({", ".join(map(str, game_ids))})"""
        return dict(self._rows.select("count of game", _figures_from, query))

    def keep_figures(self, game: Stored, figures: GameFigures) -> None:
        self._rows.write(lambda db: _write_figures(db, game, figures))


def _write_figures(db: sqlite3.Connection, game: Stored, figures: GameFigures) -> None:
    """Nothing is stored if the game was played on, or deleted, after it was read."""
    counts = json.dumps({habit: count._asdict() for habit, count in figures.habits.items()})
    db.execute(
        """INSERT OR REPLACE INTO habits
        SELECT id, ?, ?, ?, (SELECT lesson FROM habits WHERE game = id), ?, ?
        FROM games WHERE id = ? AND revision = ?""",
        (
            counts,
            *figures.best_moves,
            json.dumps(figures.slips),
            figures.moves,
            game.id,
            game.revision,
        ),
    )


def _write_drills(db: sqlite3.Connection, game_id: int, drills: Sequence[Drill]) -> None:
    db.execute("INSERT OR IGNORE INTO reviews VALUES (?)", (game_id,))
    db.execute("DELETE FROM drills WHERE game = ? AND NOT tries", (game_id,))
    db.executemany(
        """INSERT INTO drills (game, mode, position, cost, mistake, habit)
        VALUES (:game, :mode, :position, :cost, :mistake, :habit)
        ON CONFLICT (mode, position)
        DO UPDATE SET cost = :cost, mistake = :mistake, habit = :habit""",
        (_columns_of(drill) | {"game": game_id} for drill in drills),
    )


def _columns_of(drill: Drill) -> dict[str, object]:
    return {
        "mode": drill.mode.id,
        "position": canonical(drill.board),
        "cost": drill.advice.option(drill.played).cost,
        "mistake": json.dumps([str(drill.board), drill.played.value]),
        "habit": slip_habit(drill.board, drill.mode, drill.advice, drill.played),
    }


def _drill_from(_: int, mode: str, mistake: str, *schedule: Any) -> Drill:
    position, way = json.loads(mistake)[:2]  # Older releases stored their advice after these.
    tries = checked(Schedule(*schedule)).tries
    drill = Drill(MODES[mode], load_board(position), Direction(way), tries=tries)
    if drill.played not in drill.board.legal_moves:
        raise ValueError("the move does not fit the board")
    return drill


def _figures_from(
    game_id: int, saved_habits: str, best: int, choices: int, saved_slips: str, moves: int
) -> tuple[int, GameFigures]:
    habits = {Habit(name): checked(Tally(**one)) for name, one in json.loads(saved_habits).items()}
    slips = {Habit(name): checked(SlipTally(*one)) for name, one in json.loads(saved_slips).items()}
    figures = checked(GameFigures(habits, checked(Tally(best, choices)), slips, moves))
    tallies = *habits.values(), figures.best_moves, Tally(figures.slip_count, moves)
    if any(tally.kept > tally.of for tally in tallies):
        raise ValueError("the counts are not possible")
    return game_id, figures


def _bookmark_from(lesson: str, seed: int, part: int, saved: str) -> Bookmark:
    answers = [(way and Direction(way), bool(credited)) for way, credited in json.loads(saved)]
    return Bookmark(Lesson(lesson), seed, part, answers)
