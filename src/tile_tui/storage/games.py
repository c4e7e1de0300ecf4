"""One game to and from its rows in the database."""

import json
import sqlite3
import time
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from tile_tui.coach.settings import GuardSetting
from tile_tui.engine import Direction
from tile_tui.engine.modes import MODES, Mode
from tile_tui.engine.notation import format_size
from tile_tui.engine.state import State, play
from tile_tui.game.clock import Split
from tile_tui.game.game import Game, Kind, token
from tile_tui.game.help import Help
from tile_tui.game.record import (
    MOVE_BYTES,
    TIME_BYTES,
    BrokenRecordError,
    Record,
    TakenBack,
    Timeline,
    pack_move,
    unpack_move,
)
from tile_tui.game.trouble import SecondChance
from tile_tui.progress import Progress, unwatched
from tile_tui.storage.checks import DAMAGE, as_column, checked, load_board
from tile_tui.storage.database import DamagedGameError

LAST = "last"
BEFORE_AUTOPLAY = "before autoplay"
BEFORE_PRACTICE = "before practice"

RUNNING = f"""(finished IS NULL AND id IN (
    SELECT game FROM places
    WHERE name NOT IN ('{LAST}', '{BEFORE_AUTOPLAY}', '{BEFORE_PRACTICE}')
    AND (name NOT GLOB '* ????-??-??' OR name GLOB '* ' || date('now', 'localtime'))
))"""
"""SQL for whether a row of `games` is a mode's current game, or today's, and not over."""

# The fields of a game that the snapshot holds unchanged, under their own names.
_PLAIN_FIELDS = (
    *("seed", "day", "seed_chosen", "peak_score", "peak_turns", "best_tile", "own_moves"),
    *("elapsed", "spare", "interrupted", "by_hand", "file_continued_after"),
)
_LATER_FIELDS: dict[str, Any] = {"by_hand": False, "chance": None, "file_continued_after": 0}
"""What the snapshots of older releases leave out."""
# A move rewrites one page, and a long game loads in few rows.
PAGE_MOVES = 256


def today() -> str:
    """The player's local date. Everyone gets the same daily game on the same date."""
    return date.fromtimestamp(time.time()).isoformat()


def current(mode: Mode, size: tuple[int, int], day: str = "") -> str:
    return f"{mode.id} {format_size(size)} {day}".rstrip()


def places_of(game: Game) -> tuple[str, ...]:
    match game.kind:
        case Kind.IMPORTED:
            return ()
        case Kind.AUTOPLAY:
            return (LAST,)
        case Kind.PRACTICE:
            return LAST, BEFORE_AUTOPLAY
        case Kind.SECOND_CHANCE if game.day:
            return LAST, BEFORE_AUTOPLAY, BEFORE_PRACTICE  # The day's place stays with its tries.
        case _:
            own = current(game.mode, game.board.size, game.day)
            return LAST, BEFORE_AUTOPLAY, BEFORE_PRACTICE, own


def columns_of(game: Game) -> dict[str, object]:
    snapshot = {name: getattr(game, name) for name in _PLAIN_FIELDS} | {
        "start": str(game.record.start),
        "record_seed": game.record.seed,
        "origin": _dump_state(game.origin),
        "state": _dump_state(game.state),
        "past": [_dump_state(state) for state in game.past],
        "future": [_dump_state(state) for state in game.future],
        "splits": game.splits,
        "help": game.help._asdict(),
        "win": game.win and game.win._asdict(),
        "chance": game.chance and game.chance._asdict(),
    }
    return {
        "family": game.family,
        "kind": game.kind.value,
        "mode": game.mode.id,
        "size": format_size(game.board.size),
        "hidden": game.is_too_short_to_list,
        "score": as_column(game.peak_score),
        "turns": game.peak_turns,
        "best_tile": as_column(game.best_tile),
        "tile_turn": game.best_tile_turn,
        "won": game.won,
        **game.help._asdict(),
        "alone_score": as_column(game.help.alone_score),
        "alone_tile": as_column(game.help.alone_tile),
        "win_guard": game.win and game.win.step,
        "win_helped": bool(game.win and game.win.has_hint_or_undo),
        "chances": game.chance.number if game.chance else 0,
        "elapsed": game.time,
        "chosen_seed": game.seed if game.seed_chosen else None,
        "snapshot": json.dumps(snapshot, separators=(",", ":")),
    }


def dump_taken_back(move: TakenBack) -> tuple[int, str, str, bool]:
    return move.turn, str(move.board), move.direction.value, move.stopped


def game_from(
    columns: Mapping[str, Any], packed: bytes, times: bytes, taken_back: Iterable[Sequence[Any]]
) -> Game:
    """Raises one of `DAMAGE` if the values make no game."""
    saved = _LATER_FIELDS | json.loads(columns["snapshot"])
    mode, start = MODES[columns["mode"]], load_board(saved["start"])
    game = Game(
        Kind(columns["kind"]),
        Record(mode, start, packed, saved["record_seed"], times),
        origin=_load_state(saved["origin"]),
        state=_load_state(saved["state"]),
        past=tuple(map(_load_state, saved["past"])),
        future=tuple(map(_load_state, saved["future"])),
        splits=tuple(map(Split._make, saved["splits"])),
        taken_back=tuple(
            TakenBack(turn, load_board(board), Direction(way), any(stopped))
            for turn, board, way, *stopped in taken_back
        ),
        help=Help(**saved["help"])._replace(hints=columns["hints"]),
        win=Help(**saved["win"]) if saved["win"] else None,
        chance=SecondChance(**saved["chance"]) if saved["chance"] else None,
        family=columns["family"],
        **{name: saved[name] for name in _PLAIN_FIELDS},
    )
    parts = game, game.record, game.help, game.win, game.chance, *game.splits, *game.taken_back
    for part in filter(None, parts):
        checked(part)
    if not _is_consistent(game):
        raise ValueError("the parts of the game disagree")
    return game


def _is_consistent(game: Game) -> bool:
    record, line = game.record, (*game.past, game.state, *reversed(game.future))
    boards = [state.board for state in (game.origin, *line)] + [
        move.board for move in game.taken_back
    ]
    last_moves = b"".join(pack_move(state.last_move) for state in line if state.last_move)
    return (
        len(record.packed) == game.state.turns * MOVE_BYTES
        and len(record.times) in (0, game.state.turns * TIME_BYTES)
        and all(each.guard in tuple(GuardSetting) for each in (game.help, game.win) if each)
        and game.origin.turns <= line[0].turns
        and all(board.size == record.start.size for board in boards)
        and all(state.turns == line[0].turns + step for step, state in enumerate(line))
        and all(state.last_move for state in line[1:])
        and _are_moves(record.packed + last_moves, len(record.start.cells))
    )


def _are_moves(packed: bytes, cells: int) -> bool:
    directions, tiles, gates = (set(packed[part::MOVE_BYTES]) for part in range(MOVE_BYTES))
    return (
        all(byte < len(Direction) for byte in directions)
        and all(byte >> 6 < 2 and byte & 63 < cells for byte in tiles)
        and all(byte >> 6 < 3 and byte & 63 < cells for byte in gates)
    )


def _dump_state(state: State) -> list[object]:
    move = pack_move(state.last_move).hex() if state.last_move else None
    return [str(state.board), state.score, state.turns, move]


def _load_state(saved: list[Any]) -> State:
    board, score, turns, move = saved
    last_move = unpack_move(bytes.fromhex(move)) if move else None
    return checked(State(load_board(board), score, turns, last_move))


class Stored(NamedTuple):
    """A game as this window last read or wrote it."""

    id: int
    revision: str
    game: Game
    hints: int
    """The row's count. It is above the game's if another window has asked for help with it."""


def load_game(db: sqlite3.Connection, game_id: int) -> Stored | None:
    names = ("revision", "family", "kind", "mode", "hints", "snapshot")
    row = db.execute(f"SELECT {', '.join(names)} FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    pages = db.execute(
        "SELECT packed, times FROM moves WHERE game = ? ORDER BY page", (game_id,)
    ).fetchall()
    taken_back = db.execute(
        "SELECT turn, board, direction, stopped FROM taken_back WHERE game = ? ORDER BY number",
        (game_id,),
    )
    try:
        packed, times = (b"".join(page[part] for page in pages) for part in range(2))
        game = game_from(dict(zip(names, row, strict=True)), packed, times, taken_back)
    except DAMAGE:
        raise DamagedGameError(f"saved game {game_id} is damaged, and is left as it is") from None
    return Stored(game_id, row[0], game, game.help.hints)


def can_open(db: sqlite3.Connection, game_id: int) -> bool:
    try:
        return load_game(db, game_id) is not None
    except DamagedGameError:
        return False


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
    hints = game.help.hints
    if before is not None:
        # The row owns the count of hints, which a save can raise and never lower.
        (hints,) = db.execute(
            "SELECT max(:hints, coalesce(max(hints), 0)) FROM games WHERE id = :id",
            {"id": before.id, "hints": game.help.hints},
        ).fetchone()
        values["hints"] = hints
        changes = ", ".join(f"{name} = :{name}" for name in columns if name != "hidden")
        updated = db.execute(
            f"""UPDATE games SET {changes}, ranked = ranked OR :ranked, hidden = hidden AND :hidden,
                started = CASE WHEN :begins THEN :started ELSE started END,
                finished = CASE WHEN :finished THEN coalesce(finished, :finished) END
            WHERE id = :id AND revision = :seen""",
            values | {"id": before.id, "seen": before.revision, "begins": before.game.untouched},
        )
        if updated.rowcount:
            return _save_parts(db, Stored(before.id, revision, game, hints), before.game)
    placeholders = ", ".join(f":{name}" for name in values)
    added = db.execute(f"INSERT INTO games ({', '.join(values)}) VALUES ({placeholders})", values)
    assert added.lastrowid is not None
    return _save_parts(db, Stored(added.lastrowid, revision, game, hints), None)


def delete_game(db: sqlite3.Connection, game_id: int) -> None:
    # Its forks share drills with it. Without a stored review, they are reviewed again for those.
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


def delete_unused_copies(db: sqlite3.Connection) -> None:
    """Delete the games that no list shows, that nothing resumes, and that can give no drill."""
    unused = """SELECT id FROM games WHERE hidden AND id NOT IN (SELECT game FROM places)
        AND (kind = 'autoplay' OR (started IS NULL AND undos = 0 AND kind = 'practice'))"""
    for (game_id,) in db.execute(unused).fetchall():
        delete_game(db, game_id)


def _save_parts(db: sqlite3.Connection, stored: Stored, old: Game | None) -> Stored:
    game_id, game = stored.id, stored.game
    if old is None or old.record != game.record:
        _save_moves(db, game_id, game.record, old.record if old else game.record.until(0))
    if old is None or (old.record, old.taken_back) != (game.record, game.taken_back):
        for table in ("reviews", "habits"):
            db.execute(f"DELETE FROM {table} WHERE game = ?", (game_id,))
    known = len(old.taken_back) if old else 0
    for number, move in enumerate(game.taken_back[known:], known):
        row = (game_id, number, *dump_taken_back(move))
        db.execute("INSERT OR REPLACE INTO taken_back VALUES (?, ?, ?, ?, ?, ?)", row)
    # One save can cover both the last move and its undo, so the undone moves are checked too.
    if game.board.is_stuck or any(_ended_game(game, move) for move in game.taken_back[known:]):
        db.execute("UPDATE games SET was_over = 1 WHERE id = ?", (game_id,))
    for split in game.splits[len(old.splits) if old else 0 :]:
        if split.fair and stored.hints == game.help.hints:
            best = (game_id, as_column(split.tile), split.milliseconds)
            db.execute("INSERT OR IGNORE INTO splits VALUES (?, ?, ?)", best)
    return stored


def _ended_game(game: Game, move: TakenBack) -> bool:
    """The seed and the turn decide the new tile, so playing the move again gives the same board."""
    after = play(game.mode, game.seed, State(move.board, turns=move.turn - 1), move.direction)
    return not move.stopped and after is not None and after.board.is_stuck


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
