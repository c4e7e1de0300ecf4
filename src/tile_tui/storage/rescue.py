"""Games that could not be saved to the database. They wait in files for the next launch."""

import json
import os
import sqlite3
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from tile_tui.game.formats import read_game, write_game
from tile_tui.game.game import Game, token
from tile_tui.game.record import MAX_MEGABYTES
from tile_tui.storage.checks import DAMAGE
from tile_tui.storage.database import DamagedGameError, Database
from tile_tui.storage.files import StorageError, cause_of, make_folder, read_limited, replace_file
from tile_tui.storage.games import (
    Stored,
    columns_of,
    dump_taken_back,
    game_from,
    load_game,
    places_of,
    save_game,
)
from tile_tui.storage.old_help import upgraded_snapshot
from tile_tui.storage.saver import Unsaved

_VERSION = 2
_HEADER = "rescued: "


def rescue(unsaved: Unsaved, before: Stored | None, folder: Path) -> str:
    """Write the game to a file, and return what to tell the player."""
    game = unsaved.game
    facts = {
        "version": _VERSION,
        "columns": columns_of(game),
        "taken_back": [dump_taken_back(move) for move in game.taken_back],
        "row": before and [before.id, before.revision],
        "rank": unsaved.rank,
        "played": time.time(),
    }
    first, rest = write_game(game.record, game.state.score).split("\n", 1)
    data = f"{first}\n{_HEADER}{json.dumps(facts)}\n{rest}".encode()
    with suppress(OSError):
        make_folder(folder)
        replace_file(kept := folder / f"tile-tui-{token()}.txt", data)
        return f"{game.title} is kept in {kept}. The next launch takes it back in."
    try:
        # Only its owner can read a file from `mkstemp`.
        descriptor, path = tempfile.mkstemp(".txt", _temporary_prefix(folder))
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
    except OSError as error:
        return f"{game.title} is not saved ({cause_of(error)}). Its position: {game.board}"
    return (
        f"{game.title} is kept in {path}. The next launch that can save takes it back in. "
        "Copy it elsewhere if this machine may empty that folder first."
    )


def recover(database: Database, folder: Path, warn: Callable[[str], None]) -> None:
    """Take in every rescued game. One that the database still refuses waits in its file."""
    for path in _waiting_files(folder):
        try:
            if game := database.write(partial(_take_in, path), timeout=1):
                path.unlink(missing_ok=True)
                warn(f"{game.title} could not be saved last time. It is back, at its last move.")
        except DAMAGE:
            with suppress(OSError):
                kept = path.rename(path.with_suffix(".damaged"))
                warn(f"A rescued game is damaged, and is set aside as {kept}.")
        except (StorageError, OSError):
            return


def _temporary_prefix(folder: Path) -> str:
    """The temporary folder is shared, so a file's name says which home it belongs to."""
    return f"tile-tui-{zlib.crc32(os.fsencode(folder)):08x}-"


def _waiting_files(folder: Path) -> list[Path]:
    """Oldest first."""
    written: dict[Path, int] = {}
    with suppress(OSError):
        written |= {path: path.stat().st_mtime_ns for path in folder.glob("tile-tui-*.txt")}
    with suppress(OSError):
        for path in Path(tempfile.gettempdir()).glob(f"{_temporary_prefix(folder)}*.txt"):
            if sys.platform == "win32" or path.lstat().st_uid == os.getuid():
                written[path] = path.stat().st_mtime_ns
    return sorted(written, key=written.__getitem__)


def _take_in(path: Path, db: sqlite3.Connection) -> Game | None:
    if not path.exists():
        return None  # Another window was quicker.
    data = read_limited(path, MAX_MEGABYTES)
    facts = json.loads(data.split(b"\n", 2)[1].removeprefix(_HEADER.encode()))
    if facts["version"] not in range(1, _VERSION + 1):
        return None
    record = read_game(data).record
    if facts["version"] == 1:
        stops = [turn for turn, _, _, *stopped in facts["taken_back"] if any(stopped)]
        saved = upgraded_snapshot(facts["columns"], stops, lambda: record.packed)
        facts["columns"]["snapshot"] = json.dumps(saved)
    game = game_from(facts["columns"], record.packed, record.times, facts["taken_back"])
    if db.execute("SELECT 1 FROM games WHERE revision = ?", (path.stem,)).fetchone():
        return game  # It was taken in before, and only its file was left.
    before = None
    if facts["row"]:
        with suppress(DamagedGameError):
            before = load_game(db, facts["row"][0])
        before = before and before._replace(revision=facts["row"][1])
    stored = save_game(db, game, before, rank=bool(facts["rank"]))
    played = float(facts["played"])
    db.execute(
        "UPDATE games SET revision = ?, played = ? WHERE id = ?", (path.stem, played, stored.id)
    )
    for name in places_of(game):
        db.execute(
            """INSERT OR REPLACE INTO places SELECT :name, :id WHERE NOT EXISTS (
                SELECT 1 FROM places JOIN games ON id = game WHERE name = :name AND played > :played
            )""",
            {"name": name, "id": stored.id, "played": played},
        )
    return game
