"""Our own game format. docs/formats.md describes it."""

import io
import re
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain

from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.chance import SEED_LIMIT
from tile_tui.engine.modes import MODES
from tile_tui.engine.notation import format_cell, format_size, parse_cell, quote
from tile_tui.engine.pasted import parse_position
from tile_tui.engine.state import Move, Spawn, cell_name, check_start
from tile_tui.game.record import (
    LONGEST_MOVE,
    MAX_MOVES,
    BrokenRecordError,
    GameFileError,
    Record,
    TakenBack,
    Timeline,
    check_move_count,
    pack_move,
    pack_time,
)
from tile_tui.game.text import unify_spacing
from tile_tui.progress import Progress, unwatched

VERSION = 1

_CONTINUED = "continued-after"
_KNOWN_NAMES = ("mode", "start", "seed", "score", _CONTINUED)
_TIMES = "times-ms"
_TIMES_A_LINE = 16
_STOPPED, _UNDONE = "stopped-move", "undone-move"
_UNTIME = f"give one time a move, or delete the '{_TIMES}:' lines"
_LONGEST_LINE = 1000
_DIRECTIONS = {direction.name[0]: direction for direction in Direction}
_MOVE_LINE = re.compile(r"^[ \t]*[UDLRudlr]\b", re.MULTILINE)

Line = tuple[int, str]


def write_game(
    record: Record, score: int, taken_back: Sequence[TakenBack] = (), continued_after: int = 0
) -> str:
    lines = [f"tile-tui game {VERSION}", f"mode: {record.mode.id}"]
    if record.seed is not None:
        lines.append(f"seed: {record.seed}")
    lines += [f"start: {record.start}", f"score: {score}"]
    if continued_after:
        lines.append(f"{_CONTINUED}: {continued_after}")
    times = ["-" if time is None else str(time) for time in record.durations()]
    for start in range(0, len(times) if record.is_timed else 0, _TIMES_A_LINE):
        lines.append(f"{_TIMES}: {' '.join(times[start : start + _TIMES_A_LINE])}")
    lines += _format_taken_back(record, taken_back)
    lines.append("")
    lines += (_format_move(move, record.start.columns) for move in record.moves())
    return "\n".join(lines) + "\n"


def read(text: str, progress: Progress = unwatched) -> Timeline:
    text = unify_spacing(text)
    if text.count("\n") > MAX_MOVES:
        check_move_count(_MOVE_LINE.subn("", text)[1])
    lines = _meaningful_lines(text, lambda share: progress(share / 4))
    _check_first_line(next(lines, None))
    fields, listed, move_lines = _read_header(lines)
    record = _read_start(fields)

    packed, line_numbers = bytearray(), array("L")
    for number, line in move_lines:
        try:
            if len(line) > _LONGEST_LINE:
                line = _without_padding(line)
            packed += _parse_move(line, record.start.size)
        except ValueError as error:
            raise GameFileError(f"line {number}, move {len(line_numbers) + 1}: {error}") from None
        line_numbers.append(number)
    times = _read_times([line for name, line in listed if name == _TIMES], len(line_numbers))
    try:
        record = record._replace(packed=bytes(packed), times=times)
        timeline = Timeline(record, lambda share: progress((1 + 3 * share) / 4))
    except BrokenRecordError as error:
        raise GameFileError(f"line {line_numbers[error.turn - 1]}, {error}") from None

    if "score" in fields:
        with _field(fields, "score") as given:
            if _whole_number("score", given) != timeline.end.score:
                raise ValueError(f"the score is {given}, but the moves make {timeline.end.score}")
    if _CONTINUED in fields:
        with _field(fields, _CONTINUED) as given:
            timeline.continued_after = _whole_number("move", given)
            if timeline.continued_after > record.turns:
                raise ValueError(f"the game ends at move {record.turns}, before move {given}")
    timeline.taken_back = tuple(
        _read_taken_back(line, timeline, stopped=name == _STOPPED)
        for name, line in listed
        if name != _TIMES
    )
    return timeline


def _format_taken_back(record: Record, taken_back: Sequence[TakenBack]) -> Iterator[str]:
    """The position is written out only if the game's moves do not lead through it."""
    if not taken_back:
        return
    timeline = Timeline(record)
    for turn, board, direction, stopped in taken_back:
        is_on_the_way = turn <= record.turns + 1 and timeline.state_at(turn - 1).board == board
        line = f"{_STOPPED if stopped else _UNDONE}: {turn} {direction.name[0]}"
        yield line if is_on_the_way else f"{line} {board}"


def _read_taken_back(line: Line, timeline: Timeline, *, stopped: bool) -> TakenBack:
    number, text = line
    try:
        found = re.fullmatch(r"([1-9][0-9]{0,8})[\s,]+([UDLR])(\s.+)?", text.strip(), re.IGNORECASE)
        if not found:
            raise ValueError(
                f"{quote(text.strip())} is not a move's number and letter, as in '12 L'"
            )
        turn, direction, last = int(found[1]), _DIRECTIONS[found[2].upper()], timeline.end.turns
        if found[3]:
            board = Board(*parse_position(found[3], refuse_unclear=False))
        elif turn > last + 1:
            raise ValueError(f"the game ends at move {last}, so it has no move {turn}")
        else:
            board = timeline.state_at(turn - 1).board
        if board.size != timeline.end.board.size:
            raise ValueError(f"the position is not {format_size(timeline.end.board.size)}")
        if direction not in board.legal_moves:
            raise ValueError(f"sliding {direction.value} moves nothing at move {turn}")
    except ValueError as error:
        raise GameFileError(f"line {number}: {error}; correct or delete this line") from None
    return TakenBack(turn, board, direction, stopped)


def _format_move(move: Move, columns: int) -> str:
    spawns = filter(None, (move.tile, move.gate))
    appeared = (f"{cell_name(cell, columns)}={format_cell(value)}" for cell, value in spawns)
    return " ".join((move.direction.name[0], *appeared))


def _without_padding(line: str) -> str:
    return " ".join(line.split(maxsplit=8))[:_LONGEST_LINE]


def _meaningful_lines(text: str, progress: Progress) -> Iterator[Line]:
    total = text.count("\n") + 1
    for number, line in enumerate(io.StringIO(text), 1):
        if number % 1024 == 0:
            progress(number / total)
        if content := line.partition("#")[0].strip().rstrip("\x1a"):
            yield number, content


def _check_first_line(first: Line | None) -> None:
    if first is None:
        raise GameFileError("the file is empty")
    number, line = first
    match = re.fullmatch(r"tile-tui\s+game\s+([0-9]{1,9})", line, re.IGNORECASE)
    if not match or int(match[1]) == 0:
        raise GameFileError(
            f"line {number}: not a game file: it begins with {quote(line)}, "
            f"not with 'tile-tui game {VERSION}' or a 2048verse header"
        )
    if int(match[1]) > VERSION:
        raise GameFileError(
            f"line {number}: format {match[1]} is newer than format {VERSION}, "
            "which this release reads; upgrade tile-tui"
        )


def _read_header(
    lines: Iterator[Line],
) -> tuple[dict[str, Line], list[tuple[str, Line]], Iterator[Line]]:
    """The `name: value` lines that come once, those that can repeat, and the lines that follow."""
    fields: dict[str, Line] = {}
    listed: list[tuple[str, Line]] = []
    for number, line in lines:
        name, colon, value = line.partition(":")
        if not colon:
            return fields, listed, chain([(number, line)], lines)
        name = name.strip().lower()
        if name in fields and fields[name][1] != value.strip():
            raise GameFileError(f"line {number}: {name} is already given on line {fields[name][0]}")
        if name in _KNOWN_NAMES:
            fields[name] = number, value.strip()
        elif name in (_TIMES, _STOPPED, _UNDONE) and len(listed) <= MAX_MOVES:
            listed.append((name, (number, value)))
    return fields, listed, lines


def _read_times(lines: list[Line], moves: int) -> bytes:
    times: list[bytes] = []
    for number, line in lines:
        words = line.replace(",", " ").split(maxsplit=moves)
        if len(times) + len(words) > moves:
            raise GameFileError(
                f"line {number}: there are more times than moves ({moves}); {_UNTIME}"
            )
        for word in words:
            known = word.isascii() and word.isdigit() and len(word) <= 10
            if word != "-" and not (known and int(word) <= LONGEST_MOVE):
                raise GameFileError(
                    f"line {number}: {quote(word)} is not a time: "
                    f"write whole milliseconds up to {LONGEST_MOVE}, or '-' if it is not known"
                )
            times.append(pack_time(int(word) if known else None))
    if lines and len(times) < moves:
        raise GameFileError(
            f"line {lines[-1][0]}: the times end after {len(times)} of {moves} moves; {_UNTIME}"
        )
    return b"".join(times)


@contextmanager
def _field(fields: dict[str, Line], name: str) -> Iterator[str]:
    """Give a field's value, and put its line number on whatever is wrong with it."""
    if name not in fields:
        raise GameFileError(f"the '{name}:' line is missing from the header")
    number, value = fields[name]
    try:
        yield value
    except ValueError as error:
        raise GameFileError(f"line {number}: {error}") from None


def _read_start(fields: dict[str, Line]) -> Record:
    with _field(fields, "mode") as name:
        if (mode := MODES.get(name.lower())) is None:
            raise ValueError(f"{quote(name)} is not a mode: use {', '.join(MODES)}")
    with _field(fields, "start") as position:
        # Format 1 has always read a `/2` here as a gate, and a comma as a separator.
        start = Board(*parse_position(position, refuse_unclear=False))
        check_start(mode, start)
    if "seed" not in fields:
        return Record(mode, start)
    with _field(fields, "seed") as given:
        if (seed := _whole_number("seed", given)) >= SEED_LIMIT:
            raise ValueError("the seed is past the limit of 2^63 - 1")
    return Record(mode, start, seed=seed)


def _whole_number(name: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4000}", text):
        raise ValueError(f"the {name} {quote(text)} is not a whole number")
    return int(text)


@lru_cache(maxsize=1 << 12)
def _parse_move(line: str, size: tuple[int, int]) -> bytes:
    letter, *appeared = "=".join(part.strip() for part in line.split("=", 3)).split(maxsplit=4)
    if letter.upper() not in _DIRECTIONS:
        raise ValueError(f"{quote(line)} is not a move such as 'L d4=2'")
    spawns = [_parse_spawn(word, size) for word in appeared]
    tiles = [spawn for spawn in spawns if spawn.value > EMPTY]
    gates = [spawn for spawn in spawns if spawn.value < EMPTY]
    if not tiles:
        raise ValueError(f"{quote(line)} is cut short: it names no new tile")
    if len(tiles) > 1 or len(gates) > 1:
        raise ValueError("a move brings one tile and at most one gate")
    return pack_move(Move(_DIRECTIONS[letter.upper()], tiles[0], gates[0] if gates else None))


def _parse_spawn(word: str, size: tuple[int, int]) -> Spawn:
    match = re.fullmatch(r"([a-z])([0-9]{1,3})=(.+)", word.lower())
    if not match:
        raise ValueError(f"{quote(word)} is cut short, or is not a cell and value such as 'd4=2'")
    row, column = int(match[2]) - 1, ord(match[1]) - ord("a")
    if not (0 <= row < size[0] and column < size[1]):
        raise ValueError(f"{match[1]}{match[2]} is not on a {format_size(size)} board")
    value = parse_cell(match[3])
    if value >= EMPTY and value not in (2, 4):
        raise ValueError(f"a new tile is a 2 or a 4, not {value}")
    return Spawn(row * size[1] + column, value)
