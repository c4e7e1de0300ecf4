"""2048verse replays, read only. docs/formats.md describes them."""

import re
import string
import unicodedata

from tile_tui.engine import Board, Direction, PositionError
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.notation import format_size, parse_size, quote
from tile_tui.engine.state import Move, Spawn, cell_name
from tile_tui.game.formats.limits import GameFileError, check_move_count
from tile_tui.game.record import Record, pack_move
from tile_tui.game.timeline import BrokenRecordError, Timeline

_HEADER = re.compile(r"\s*([0-9]+[xX][0-9]+)-([0-9]{1,9})_")
_ALPHABET = string.digits + string.ascii_letters + "".join(map(chr, range(0xC0, 0x100))) + "¤¾"
_DIGITS = {character: digit for digit, character in enumerate(_ALPHABET)}
_DIRECTIONS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
_OPENING_TILES = 2
_RECORD_LENGTH = 3


def recognises(text: str) -> bool:
    return _HEADER.match(text) is not None


def read(text: str) -> Timeline:
    _, size_text, version, body = _HEADER.split(text, maxsplit=1)
    if int(version) != 1:
        raise GameFileError(f"header: 2048verse format {version} is newer or unknown; 1 is read")
    try:
        size = parse_size(size_text)
    except PositionError as error:
        raise GameFileError(f"header: {error}") from None
    # Editors and chat programs wrap lines, and some split a letter from its accent.
    body = unicodedata.normalize("NFC", re.sub(r"[\s\x1a]+", "", body))
    check_move_count(len(body) // _RECORD_LENGTH - _OPENING_TILES)

    cells, packed = [EMPTY] * (size[0] * size[1]), bytearray()
    length = max(len(body), _OPENING_TILES * _RECORD_LENGTH)
    for index, offset in enumerate(range(0, length, _RECORD_LENGTH)):
        turn = index - _OPENING_TILES + 1
        try:
            move = _parse_record(body[offset : offset + _RECORD_LENGTH], size)
            if turn > 0:
                packed += pack_move(move)
            elif cells[move.tile.cell]:
                raise ValueError(f"{cell_name(move.tile.cell, size[1])} is occupied")
            else:
                cells[move.tile.cell] = move.tile.value
        except ValueError as error:
            place = f"move {turn}" if turn > 0 else f"opening tile {index + 1}"
            raise GameFileError(f"{place}: {error}") from None
    try:
        return Timeline(Record(CLASSIC, Board(*size, tuple(cells)), bytes(packed)))
    except BrokenRecordError as error:
        raise GameFileError(error) from None


def _parse_record(record: str, size: tuple[int, int]) -> Move:
    if len(record) < _RECORD_LENGTH:
        raise ValueError("the record is cut short")
    bits = 0
    for character in record:
        if character not in _DIGITS:
            raise ValueError(f"{quote(character)} is not a 2048verse character")
        bits = bits << 7 | _DIGITS[character]
    kind, column, row = bits >> 2 & 3, bits >> 4 & 7, bits >> 7 & 7
    if kind > 1:
        raise ValueError("the new tile is neither a 2 nor a 4")
    if row >= size[0] or column >= size[1]:
        raise ValueError(f"{cell_name(row * 8 + column, 8)} is not on a {format_size(size)} board")
    return Move(_DIRECTIONS[bits & 3], Spawn(row * size[1] + column, 2 << kind))
