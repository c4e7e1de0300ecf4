"""One game to and from its rows in the database."""

import sqlite3
import time
from typing import NamedTuple

from tile_tui.game.game import Game, token
from tile_tui.game.progress import Progress, unwatched
from tile_tui.game.record import MOVE_BYTES, TIME_BYTES, Record
from tile_tui.game.timeline import BrokenRecordError, Timeline
from tile_tui.storage.files import StorageError
from tile_tui.storage.snapshots import DAMAGE, columns_of, dump_taken_back, game_from

# A move rewrites one page, and a long game loads in few rows.
PAGE_MOVES = 256

# Another window can note help on a running game, and a game that was listed stays listed.
_UPDATES = {"hints": "max(hints, :hints)", "hidden": "hidden AND :hidden"}


class DamagedGameError(StorageError):
    """One game's rows make no sense, in a database that is otherwise sound."""


class Stored(NamedTuple):
    """A game as this window last read or wrote it."""

    id: int
    revision: str
    game: Game


def load_game(db: sqlite3.Connection, game_id: int) -> Stored | None:
    names = (
        "revision",
        "family",
        "kind",
        "mode",
        "undos",
        "hints",
        "advised",
        "snapshot",
    )
    row = db.execute(f"SELECT {', '.join(names)} FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    pages = db.execute(
        "SELECT packed, times FROM moves WHERE game = ? ORDER BY page", (game_id,)
    ).fetchall()
    taken_back = db.execute(
        "SELECT turn, board, direction FROM taken_back WHERE game = ? ORDER BY number", (game_id,)
    )
    try:
        packed, times = (b"".join(page[part] for page in pages) for part in range(2))
        game = game_from(dict(zip(names, row, strict=True)), packed, times, taken_back)
    except DAMAGE:
        raise DamagedGameError(f"saved game {game_id} is damaged, and is left as it is") from None
    return Stored(game_id, row[0], game)


def timeline_of(game: Game, progress: Progress = unwatched) -> Timeline:
    try:
        return Timeline(game.record, progress)
    except BrokenRecordError as error:
        raise DamagedGameError(f"the saved game is damaged at {error}") from None


def save_game(db: sqlite3.Connection, game: Game, before: Stored | None, *, rank: bool) -> Stored:
    """Update the game's row, or add one if that row is gone or another window has changed it."""
    revision, now = token(), time.time()
    columns = columns_of(game) | {"revision": revision, "played": now}
    values = columns | {
        "ranked": rank,
        "started": None if game.untouched else now,
        "finished": now if game.board.is_stuck else None,
    }
    if before is not None:
        changes = ", ".join(f"{name} = {_UPDATES.get(name, f':{name}')}" for name in columns)
        updated = db.execute(
            f"""UPDATE games SET {changes}, ranked = ranked OR :ranked,
                started = CASE WHEN :begins THEN :started ELSE started END,
                finished = CASE WHEN :finished THEN coalesce(finished, :finished) END
            WHERE id = :id AND revision = :seen""",
            values | {"id": before.id, "seen": before.revision, "begins": before.game.untouched},
        )
        if updated.rowcount:
            _save_parts(db, before.id, game, before.game)
            return Stored(before.id, revision, game)
        # Help that the other window had with this game is help with its fork too.
        query = "SELECT max(hints, ?) FROM games WHERE id = ? AND family = ?"
        for (hints,) in db.execute(query, (game.hints, before.id, game.family)).fetchall():
            values["hints"] = hints
    placeholders = ", ".join(f":{name}" for name in values)
    added = db.execute(f"INSERT INTO games ({', '.join(values)}) VALUES ({placeholders})", values)
    assert added.lastrowid is not None
    _save_parts(db, added.lastrowid, game, None)
    return Stored(added.lastrowid, revision, game)


def delete_game(db: sqlite3.Connection, game_id: int) -> None:
    # Its forks share mistakes with it. Their next review brings those drills back.
    db.execute(
        """DELETE FROM reviews WHERE game IN
        (SELECT id FROM games WHERE family = (SELECT family FROM games WHERE id = ?))""",
        (game_id,),
    )
    # A day's result and streak are read through its place, so that goes to another of its tries.
    other_try = db.execute(
        """SELECT other.id FROM games AS other JOIN games AS deleted USING (family)
        WHERE deleted.id = ? AND deleted.kind = 'daily' AND other.id != deleted.id
        ORDER BY other.played DESC""",
        (game_id,),
    ).fetchone()
    if other_try:
        query = "UPDATE places SET game = ? WHERE game = ? AND name GLOB '* ????-??-??'"
        db.execute(query, (other_try[0], game_id))
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    for table in ("moves", "places", "splits", "taken_back", "drills", "habits"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))


def _save_parts(db: sqlite3.Connection, game_id: int, game: Game, old: Game | None) -> None:
    if old is None or old.record != game.record:
        _save_moves(db, game_id, game.record, old.record if old else game.record.until(0))
        for table in ("reviews", "habits"):
            db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
    known = len(old.taken_back) if old else 0
    for number, move in enumerate(game.taken_back[known:], known):
        row = (game_id, number, *dump_taken_back(move))
        db.execute("INSERT OR REPLACE INTO taken_back VALUES (?, ?, ?, ?, ?)", row)
    for split in game.splits[len(old.splits) if old else 0 :]:
        if split.fair:
            # More help in the row than in the game came from another window, before this split.
            db.execute(
                """INSERT OR IGNORE INTO splits
                SELECT id, ?, ? FROM games WHERE id = ? AND hints <= ?""",
                (split.tile, split.milliseconds, game_id, game.hints),
            )


def _save_moves(db: sqlite3.Connection, game_id: int, new: Record, old: Record) -> None:
    first = min(new.turns, old.turns) // PAGE_MOVES
    # Undo, then other moves, can change a page that was full.
    while first and new.until(first * PAGE_MOVES) != old.until(first * PAGE_MOVES):
        first -= 1
    db.execute("DELETE FROM moves WHERE game = ? AND page >= ?", (game_id, first))
    for start in range(first * PAGE_MOVES, new.turns, PAGE_MOVES):
        end = start + PAGE_MOVES
        packed = new.packed[start * MOVE_BYTES : end * MOVE_BYTES]
        times = new.times[start * TIME_BYTES : end * TIME_BYTES]
        row = (game_id, start // PAGE_MOVES, packed, times)
        db.execute("INSERT INTO moves VALUES (?, ?, ?, ?)", row)
