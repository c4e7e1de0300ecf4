"""One game to and from its rows in the database."""

import json
import sqlite3
import time
from typing import Any, NamedTuple

from tile_tui.engine import Board
from tile_tui.engine.modes import MODES
from tile_tui.engine.notation import format_size, parse_position
from tile_tui.engine.state import State
from tile_tui.game.game import Game, Kind, token
from tile_tui.game.record import MOVE_BYTES, Record, pack_move, unpack_move
from tile_tui.storage.files import StorageError

# A move rewrites one page, and a long game loads in few rows.
PAGE_BYTES = 256 * MOVE_BYTES
LARGEST_INTEGER = (1 << 63) - 1


class DamagedGameError(StorageError):
    """One game's rows make no sense, in a database that is otherwise sound."""


class Stored(NamedTuple):
    """A game as this window last read or wrote it."""

    id: int
    revision: str
    game: Game


def read_game(db: sqlite3.Connection, game_id: int) -> Stored | None:
    columns = "revision, family, kind, mode, undos, hints, snapshot"
    row = db.execute(f"SELECT {columns} FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    revision, family, kind, mode, undos, hints, snapshot = row
    pages = db.execute("SELECT packed FROM moves WHERE game = ? ORDER BY page", (game_id,))
    try:
        saved = json.loads(snapshot)
        packed = b"".join(page for (page,) in pages)
        game = Game(
            Kind(kind),
            Record(MODES[mode], _load_board(saved["start"]), packed, saved["record_seed"]),
            seed=int(saved["seed"]),
            origin=_load_state(saved["origin"]),
            state=_load_state(saved["state"]),
            past=tuple(map(_load_state, saved["past"])),
            future=tuple(map(_load_state, saved["future"])),
            day=saved["day"],
            seed_chosen=saved["seed_chosen"],
            peak_score=int(saved["peak_score"]),
            best_tile=int(saved["best_tile"]),
            undos=int(undos),
            hints=int(hints),
            family=family,
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        game = None
    if game is None or game.record.turns != game.state.turns:
        raise DamagedGameError(f"saved game {game_id} is damaged, and is left as it is")
    return Stored(game_id, revision, game)


def write_game(db: sqlite3.Connection, game: Game, before: Stored | None, *, rank: bool) -> Stored:
    """Update the game's row, or add one if that row is gone or another window has changed it."""
    revision = token()
    values = _columns(game) | {"revision": revision}
    if before is not None:
        changes = ", ".join(f"{name} = ?" for name in values)
        updated = db.execute(
            f"UPDATE games SET {changes}, ranked = ranked OR ? WHERE id = ? AND revision = ?",
            (*values.values(), rank, before.id, before.revision),
        )
        if updated.rowcount:
            _write_moves(db, before.id, game.record.packed, before.game.record.packed)
            return Stored(before.id, revision, game)
    added = db.execute(
        f"INSERT INTO games ({', '.join(values)}, ranked) VALUES ({'?, ' * len(values)}?)",
        (*values.values(), rank),
    )
    assert added.lastrowid is not None
    _write_moves(db, added.lastrowid, game.record.packed, b"")
    return Stored(added.lastrowid, revision, game)


def _columns(game: Game) -> dict[str, object]:
    snapshot = {
        "start": str(game.record.start),
        "record_seed": game.record.seed,
        "seed": game.seed,
        "origin": _dump_state(game.origin),
        "state": _dump_state(game.state),
        "past": [_dump_state(state) for state in game.past],
        "future": [_dump_state(state) for state in game.future],
        "day": game.day,
        "seed_chosen": game.seed_chosen,
        "peak_score": game.peak_score,
        "best_tile": game.best_tile,
    }
    return {
        "family": game.family,
        "kind": game.kind.value,
        "mode": game.mode.id,
        "size": format_size(game.board.size),
        "untouched": game.untouched,
        "score": min(game.peak_score, LARGEST_INTEGER),
        "turns": game.state.turns,
        "best_tile": min(game.best_tile, LARGEST_INTEGER),
        "won": game.won,
        "undos": game.undos,
        "hints": game.hints,
        "chosen_seed": game.seed if game.seed_chosen else None,
        "played": time.time(),
        "snapshot": json.dumps(snapshot, separators=(",", ":")),
    }


def _write_moves(db: sqlite3.Connection, game_id: int, new: bytes, old: bytes) -> None:
    first = min(len(new), len(old)) // PAGE_BYTES
    while not new.startswith(old[: first * PAGE_BYTES]):
        first -= 1
    db.execute("DELETE FROM moves WHERE game = ? AND page >= ?", (game_id, first))
    starts = range(first * PAGE_BYTES, len(new), PAGE_BYTES)
    pages = ((game_id, start // PAGE_BYTES, new[start : start + PAGE_BYTES]) for start in starts)
    db.executemany("INSERT INTO moves VALUES (?, ?, ?)", pages)


def _dump_state(state: State) -> list[object]:
    move = pack_move(state.last_move).hex() if state.last_move else None
    return [str(state.board), state.score, state.turns, move]


def _load_state(saved: list[Any]) -> State:
    board, score, turns, move = saved
    last_move = unpack_move(bytes.fromhex(move)) if move else None
    return State(_load_board(board), int(score), int(turns), last_move)


def _load_board(text: str) -> Board:
    # Play can carry a tile past the limit on given positions.
    return Board(*parse_position(text, largest=1 << 128))
