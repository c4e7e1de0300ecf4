"""The tables of games.db, as the steps that build them. Never change a released step."""

import json
import sqlite3
from contextlib import closing, suppress
from functools import partial

from tile_tui.engine.modes import MODES
from tile_tui.game.help import Help
from tile_tui.game.record import Record, Timeline
from tile_tui.storage.checks import DAMAGE, as_column, load_board
from tile_tui.storage.old_help import upgraded_snapshot

APPLICATION_ID = int.from_bytes(b"TILE")
OLDEST_SQLITE = (3, 25)
"""The first with RENAME COLUMN."""


def _create(db: sqlite3.Connection) -> None:
    for statement in (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            revision TEXT NOT NULL,
            family TEXT NOT NULL,
            kind TEXT NOT NULL,
            mode TEXT NOT NULL,
            size TEXT NOT NULL,
            untouched INTEGER NOT NULL,
            ranked INTEGER NOT NULL,
            score INTEGER NOT NULL,
            turns INTEGER NOT NULL,
            best_tile INTEGER NOT NULL,
            won INTEGER NOT NULL,
            undos INTEGER NOT NULL,
            hints INTEGER NOT NULL,
            chosen_seed INTEGER,
            played REAL NOT NULL,
            snapshot TEXT NOT NULL
        )""",
        "CREATE INDEX best_scores ON games (mode, size, ranked, score)",
        """CREATE TABLE moves (
            game INTEGER NOT NULL,
            page INTEGER NOT NULL,
            packed BLOB NOT NULL,
            PRIMARY KEY (game, page)
        )""",
        "CREATE TABLE places (name TEXT PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID",
    ):
        db.execute(statement)


def _add_clock_and_lessons(db: sqlite3.Connection) -> None:
    for statement in (
        f"PRAGMA application_id = {APPLICATION_ID}",
        "ALTER TABLE games RENAME COLUMN untouched TO hidden",
        "ALTER TABLE games ADD COLUMN advised INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN elapsed INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN started REAL",
        "ALTER TABLE games ADD COLUMN finished REAL",
        "ALTER TABLE moves ADD COLUMN times BLOB NOT NULL DEFAULT x''",
        """CREATE TABLE splits (
            game INTEGER NOT NULL,
            tile INTEGER NOT NULL,
            milliseconds INTEGER NOT NULL,
            PRIMARY KEY (game, tile)
        ) WITHOUT ROWID""",
        """CREATE TABLE taken_back (
            game INTEGER NOT NULL,
            number INTEGER NOT NULL,
            turn INTEGER NOT NULL,
            board TEXT NOT NULL,
            direction TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE reviews (
            game INTEGER PRIMARY KEY,
            method INTEGER NOT NULL,
            level TEXT NOT NULL,
            moves INTEGER NOT NULL,
            accuracy REAL,
            reasons TEXT NOT NULL
        )""",
        """CREATE TABLE drills (
            id INTEGER PRIMARY KEY,
            game INTEGER NOT NULL,
            mode TEXT NOT NULL,
            position TEXT NOT NULL,
            cost REAL NOT NULL,
            lesson TEXT NOT NULL,
            due REAL NOT NULL DEFAULT 0,
            streak INTEGER NOT NULL DEFAULT 0,
            tries INTEGER NOT NULL DEFAULT 0,
            UNIQUE (mode, position)
        )""",
    ):
        db.execute(statement)
    for game, snapshot in db.execute("SELECT id, snapshot FROM games").fetchall():
        # A damaged game stays as it is, and is reported when someone opens it.
        with suppress(ValueError, LookupError, TypeError, OverflowError, RecursionError):
            saved = json.loads(snapshot)
            position, _, turns, _ = saved["state"]
            peaks = [state[2] for state in saved["future"] if state[1] == saved["peak_score"]]
            peak_turns = int(max(peaks, default=turns))
            saved |= {
                "peak_turns": peak_turns,
                "own_moves": turns - saved["origin"][2],
                "elapsed": 0,
                "spare": 0,
                "interrupted": saved["state"] != saved["origin"] or bool(saved["future"]),
                "splits": [],
            }
            over = load_board(position).is_stuck
            db.execute(
                "UPDATE games SET snapshot = ?, turns = ?, finished = CASE WHEN ? THEN played END "
                "WHERE id = ?",
                (json.dumps(saved), peak_turns, over, game),
            )


def _add_course(db: sqlite3.Connection) -> None:
    for statement in (
        "CREATE INDEX latest_games ON games (played)",
        "CREATE INDEX families ON games (family)",
        "CREATE INDEX drills_in_order ON drills (tries = 0, due, cost DESC)",
        # A game keeps a result for each method and level, since each is a scale of its own.
        "ALTER TABLE reviews RENAME TO last_reviews",
        """CREATE TABLE reviews (
            game INTEGER NOT NULL,
            method INTEGER NOT NULL,
            level TEXT NOT NULL,
            moves INTEGER NOT NULL,
            accuracy REAL,
            reasons TEXT NOT NULL,
            UNIQUE (game, method, level)
        )""",
        "INSERT INTO reviews SELECT * FROM last_reviews",
        "DROP TABLE last_reviews",
        "CREATE TABLE habits (game INTEGER PRIMARY KEY, counts TEXT NOT NULL)",
        "CREATE TABLE lessons (habit TEXT PRIMARY KEY, passed REAL NOT NULL) WITHOUT ROWID",
    ):
        db.execute(statement)


def _change_habits(db: sqlite3.Connection) -> None:
    # The habits have new definitions. Games without counts are counted again when they are needed.
    db.execute("DELETE FROM habits")
    db.execute(
        """CREATE TABLE bookmarks (
            lesson TEXT PRIMARY KEY,
            seed INTEGER NOT NULL,
            part INTEGER NOT NULL,
            answers TEXT NOT NULL
        ) WITHOUT ROWID"""
    )


def _rename_mistakes(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE drills RENAME COLUMN lesson TO mistake")


def _add_steps(db: sqlite3.Connection) -> None:
    for statement in (
        # `advised` was dead, and older SQLite cannot drop a column. An undo never clears this one.
        "ALTER TABLE games RENAME COLUMN advised TO was_over",
        "ALTER TABLE games ADD COLUMN guard TEXT NOT NULL DEFAULT 'off'",
        "ALTER TABLE games ADD COLUMN stops INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN win_guard TEXT",
        "ALTER TABLE games ADD COLUMN win_helped INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE taken_back ADD COLUMN stopped INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE habits ADD COLUMN best_moves INTEGER",
        "ALTER TABLE habits ADD COLUMN choices INTEGER",
        "ALTER TABLE habits ADD COLUMN lesson TEXT",
        "ALTER TABLE reviews RENAME TO old_reviews",
        "CREATE TABLE reviews (game INTEGER PRIMARY KEY)",
        "INSERT OR IGNORE INTO reviews SELECT game FROM old_reviews WHERE typeof(game) = 'integer'",
        "DROP TABLE old_reviews",
    ):
        db.execute(statement)
    for game, snapshot in db.execute("SELECT id, snapshot FROM games WHERE hints > 0").fetchall():
        # The guard's setting was not recorded, so a game with stops counts for the strongest.
        with suppress(*DAMAGE):
            if stops := sum(json.loads(snapshot)["stops"].values()):
                query = "UPDATE games SET guard = 'habits', stops = ? WHERE id = ?"
                db.execute(query, (stops, game))
    db.execute(
        """UPDATE games SET was_over = finished IS NOT NULL,
        win_guard = CASE WHEN won THEN guard END,
        win_helped = won AND (undos > 0 OR hints > stops)"""
    )


def _add_results_alone(db: sqlite3.Connection) -> None:
    for column in ("alone_score", "alone_tile", "played_on"):
        db.execute(f"ALTER TABLE games ADD COLUMN {column} INTEGER NOT NULL DEFAULT 0")
    # A game whose snapshot is damaged is still listed, with these.
    db.execute(
        "UPDATE games SET alone_score = score, alone_tile = best_tile WHERE hints + stops = 0"
    )
    db.execute("UPDATE games SET played_on = 1 WHERE hints + stops > 0")

    names = ("id", "mode", "undos", "hints", "snapshot")
    for row in db.execute(f"SELECT {', '.join(names)} FROM games").fetchall():
        columns, game = dict(zip(names, row, strict=True)), row[0]
        stops = db.execute("SELECT turn FROM taken_back WHERE game = ? AND stopped", (game,))
        with suppress(*DAMAGE):
            saved = upgraded_snapshot(
                columns, [n for (n,) in stops], partial(_read_moves, db, game)
            )
            found, win = Help(**saved["help"]), saved["win"] and Help(**saved["win"])
            alone = as_column(found.alone_score), as_column(found.alone_tile), found.played_on
            db.execute(
                """UPDATE games SET snapshot = ?, alone_score = ?, alone_tile = ?, played_on = ?,
                win_guard = coalesce(?, win_guard) WHERE id = ?""",
                (json.dumps(saved), *alone, win and win.step, game),
            )


def _add_slips_and_chances(db: sqlite3.Connection) -> None:
    # A game whose slips have not been counted is counted again when it is needed.
    for statement in (
        "ALTER TABLE games ADD COLUMN chances INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE habits ADD COLUMN slips TEXT NOT NULL DEFAULT '{}'",
        "ALTER TABLE habits ADD COLUMN moves INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE drills ADD COLUMN habit TEXT",
        "CREATE TABLE introduced (habit TEXT PRIMARY KEY) WITHOUT ROWID",
        "CREATE TABLE coached_dailies (family TEXT PRIMARY KEY) WITHOUT ROWID",
        # Among gates nothing was counted, and a row would keep a game from being counted now.
        """DELETE FROM habits WHERE game IN
            (SELECT id FROM games WHERE mode IN ('doom', 'endgame') AND size = '4x4')""",
    ):
        db.execute(statement)


def _rank_by_tile(db: sqlite3.Connection) -> None:
    """Also store scores and tiles whole. They were cut off at SQLite's largest integer."""
    db.execute("ALTER TABLE games ADD COLUMN tile_turn INTEGER NOT NULL DEFAULT 0")
    db.execute("UPDATE games SET tile_turn = turns")
    for game, mode, snapshot in db.execute("SELECT id, mode, snapshot FROM games").fetchall():
        with suppress(*DAMAGE):
            saved = json.loads(snapshot)
            tile, turn = saved["best_tile"], saved["origin"][2]
            if saved["splits"] and saved["splits"][-1][0] == tile:
                turn = saved["splits"][-1][1]
            elif MODES[mode].has_gates and load_board(saved["origin"][0]).best_tile < tile:
                # Format 1 kept no splits. If the tile's move was undone, it is the next one.
                record = Record(MODES[mode], load_board(saved["start"]), _read_moves(db, game))
                turn = Timeline(record).milestones.get(tile, record.turns + 1)
                saved["splits"].append([tile, turn, None, False])
            db.execute(
                """UPDATE games SET snapshot = ?, score = ?, best_tile = ?, tile_turn = ?
                WHERE id = ?""",
                (json.dumps(saved), as_column(saved["peak_score"]), as_column(tile), turn, game),
            )


def _read_moves(db: sqlite3.Connection, game: int) -> bytes:
    pages = db.execute("SELECT packed FROM moves WHERE game = ? ORDER BY page", (game,))
    return b"".join(packed for (packed,) in pages)


def _make_format_7(db: sqlite3.Connection) -> None:
    _add_results_alone(db)
    _add_slips_and_chances(db)
    _rank_by_tile(db)


# Step N takes the schema from version N to N + 1.
MIGRATIONS = (
    _create,
    _add_clock_and_lessons,
    _add_course,
    _change_habits,
    _rename_mistakes,
    _add_steps,
    _make_format_7,
)
VERSION = len(MIGRATIONS)
LAST_POSSIBLE_VERSION = 255
"""No release may go past it, because a higher number is taken for damage."""


def migrate(db: sqlite3.Connection, version: int) -> None:
    for step in MIGRATIONS[version:]:
        step(db)
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def is_intact(db: sqlite3.Connection, version: int) -> bool:
    """Whether that version's tables are there, and SQLite finds no fault."""
    if not has_tables(db, version):
        return False
    return bool(db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))


def has_tables(db: sqlite3.Connection, version: int) -> bool:
    """Whether that version's tables are there with their columns."""
    with closing(sqlite3.connect(":memory:")) as model:
        for step in MIGRATIONS[:version]:
            step(model)
        queries = [f"PRAGMA table_info({name})" for name in tables_of(model)]
        try:
            return all(list(db.execute(query)) == list(model.execute(query)) for query in queries)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise
            return False  # SQLite refuses a schema whose format number is damaged.


def tables_of(db: sqlite3.Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
