"""2048verse replays, in both of the site's formats, read only.

After the header, each move is a record of one or three characters. A character is a digit of
seven bits, and the most significant comes first.
"""

import codecs
import re
import string
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from tile_tui.engine import Board, Direction, PositionError
from tile_tui.engine.cells import EMPTY, Size
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.notation import format_size, parse_size, quote
from tile_tui.engine.state import Move, Spawn, cell_name
from tile_tui.game.record import (
    BrokenRecordError,
    GameFileError,
    Record,
    Timeline,
    check_move_count,
    pack_move,
    pack_time,
)
from tile_tui.game.text import decode
from tile_tui.progress import Progress

_HEADER = re.compile(r"\s*+([0-9]{1,9}[xX][0-9]{1,9})-[^_]{0,200}_")
# A size or an underscore could also be records, so each reading is tried, the longest first.
_OLD_HEADERS = (
    re.compile(r"\s*+replay[_:]([0-9]x[0-9])"),
    re.compile(r"\s*+replay[_:]()"),
    re.compile(r"\s*+replay()"),
)
_OPENING_TILES = 2
_TIME_BASES = (0, 256, 1024, 4096, 16384, 65536, 266734, 1053166)
_TIME_STEPS = (1, 3, 12, 48, 192, 768, 3072, 12288)
_UNKNOWN_TIME = (1 << 11) - 1


class _Entry(NamedTuple):
    direction: Direction
    row: int
    column: int
    tile: int
    milliseconds: int | None = None


def _timed_entry(bits: int) -> _Entry:
    if (kind := bits >> 2 & 3) > 1:
        raise ValueError("the new tile is neither a 2 nor a 4")
    scale, steps = bits >> 10 & 7, bits >> 13
    took = None if bits >> 10 == _UNKNOWN_TIME else _TIME_BASES[scale] + _TIME_STEPS[scale] * steps
    direction = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)[bits & 3]
    return _Entry(direction, bits >> 7 & 7, bits >> 4 & 7, 2 << kind, took)


def _old_entry(bits: int) -> _Entry:
    direction = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)[bits >> 5 & 3]
    return _Entry(direction, bits & 3, bits >> 2 & 3, 2 << (bits >> 4 & 1))


class _Format(NamedTuple):
    alphabet: str
    length: int
    """Characters a record."""
    entry: Callable[[int], _Entry]
    ignored: str
    """Editors and chat programs wrap lines."""


_TIMED = _Format(
    string.digits + string.ascii_letters + "".join(map(chr, range(0xC0, 0x100))) + "¤¾",
    3,
    _timed_entry,
    string.whitespace + "\x1a\xa0",
)
_OLD = _Format(
    bytes([*range(32, 127), *range(128, 161)]).decode("cp850"), 1, _old_entry, "\t\r\n\x1a"
)


def recognises(text: str) -> bool:
    return any(header.match(text) for header in (_HEADER, _OLD_HEADERS[-1]))


def read(data: bytes, progress: Progress) -> Timeline:
    """Neither the encoding nor the older header's end is marked, so the rules decide."""
    refusals: list[tuple[int, int, str]] = []
    for size, body, form in _readings(data):
        try:
            return Timeline(_read_record(size, body, form, progress), progress)
        except (GameFileError, BrokenRecordError) as error:
            foreign = len(set(body).difference(form.alphabet))
            refusals.append((foreign, len(refusals), str(error)))
    raise GameFileError(min(refusals)[2])


def _texts(data: bytes) -> list[str]:
    """The site's files come in these encodings as well as in Unicode's, and none is marked."""
    text = decode(data).lstrip("\ufeff")
    if not re.search("[\udc80-\udcff]", text):
        return [text]
    data = data.removeprefix(codecs.BOM_UTF8)
    texts = (data.decode(name, "replace") for name in ("latin-1", "gb18030", "cp1252", "cp850"))
    return list(dict.fromkeys(text.lstrip("\ufeff") for text in texts))


def _readings(data: bytes) -> Iterator[tuple[str, str, _Format]]:
    for text in _texts(data):
        for header, form in ((_HEADER, _TIMED), *((header, _OLD) for header in _OLD_HEADERS)):
            if found := header.match(text):
                yield found[1] or "4x4", _tidied(text[found.end() :], form), form


def _tidied(body: str, form: _Format) -> str:
    for character in form.ignored:
        body = body.replace(character, "")
    # A Mac may split a letter from its accent. Normalising all of a text can take quadratic time.
    for letter in form.alphabet if not body.isascii() else "":
        if (split := unicodedata.normalize("NFD", letter)) != letter:
            body = body.replace(split, letter)
    check_move_count(len(body) // form.length - _OPENING_TILES)
    return body


def _read_record(size_text: str, body: str, form: _Format, progress: Progress) -> Record:
    try:
        size = parse_size(size_text)
    except PositionError as error:
        raise GameFileError(f"header: {error}") from None
    cells, packed, times = [EMPTY] * (size[0] * size[1]), bytearray(), bytearray()
    offsets = range(0, max(len(body), _OPENING_TILES * form.length), form.length)
    for turn, offset in enumerate(offsets, 1 - _OPENING_TILES):
        if turn % 1024 == 0:
            progress(0)
        try:
            entry = _parse_entry(body[offset : offset + form.length], form)
            tile = _tile_of(entry, size)
            if turn > 0:
                packed += pack_move(Move(entry.direction, tile))
                times += pack_time(entry.milliseconds)
            elif cells[tile.cell]:
                raise ValueError(f"{cell_name(tile.cell, size[1])} is occupied")
            else:
                cells[tile.cell] = tile.value
        except ValueError as error:
            place = f"move {turn}" if turn > 0 else f"opening tile {turn + _OPENING_TILES}"
            raise GameFileError(f"{place}: {error}") from None
    record = Record(CLASSIC, Board(*size, tuple(cells)), bytes(packed), times=bytes(times))
    return record if record.is_timed else record._replace(times=b"")


@cache
def _digits(alphabet: str) -> dict[str, int]:
    return {character: digit for digit, character in enumerate(alphabet)}


def _parse_entry(characters: str, form: _Format) -> _Entry:
    if len(characters) < form.length:
        raise ValueError("the record is cut short")
    bits, digits = 0, _digits(form.alphabet)
    for character in characters:
        if character not in digits:
            raise ValueError(f"{quote(character)} is not a 2048verse character")
        bits = bits << 7 | digits[character]
    return form.entry(bits)


def _tile_of(entry: _Entry, size: Size) -> Spawn:
    if entry.row >= size[0] or entry.column >= size[1]:
        name = cell_name(entry.row * 8 + entry.column, 8)
        raise ValueError(f"{name} is not on a {format_size(size)} board")
    return Spawn(entry.row * size[1] + entry.column, entry.tile)
