"""The n-tuple network: the score that a Classic 4x4 board can still expect.

tools/train_coach.py learns the weights. docs/coach.md describes their file.
"""

import struct
import sys
import zlib
from array import array
from functools import cache, lru_cache
from operator import itemgetter
from pathlib import Path

from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import EMPTY, Cells, slide_line

TUPLES = (
    (0, 1, 2, 3, 4),
    (4, 5, 6, 7, 8),
    (0, 1, 2, 4, 5),
    (4, 5, 6, 8, 9),
    (0, 1, 2, 3, 5),
    (0, 1, 2, 5, 6),
)
WEIGHT_UNIT = 16
WEIGHTS_PATH = Path(__file__).with_name("weights.bin")

_HEADER = b"tile-tui weights 1\n"
_TABLE_SIZE = 16 ** len(TUPLES[0])
_TILES = (EMPTY, *(1 << exponent for exponent in range(1, 16)))
# Training all but never reached 32768, so the weights know nothing of it.
_LEARNED_CELLS = frozenset(_TILES[:-1])
_SHIFTS = tuple((4 * cell, 4 * (cell % 4 * 4 + cell // 4)) for cell in range(16))

# A third ply costs some thirty times the second, so it is kept for close calls on a full board.
_CROWDED = 1
_CLOSE_CALL = 0.05

# 32 bits each: points, whether left moves, whether right moves, then each side's weight indexes.
_FEATURE_COUNT = 8 * len(TUPLES)
_FIELDS = struct.Struct(f"<{3 + 2 * _FEATURE_COUNT}I")
_SIDES = ((1, slice(3, 3 + _FEATURE_COUNT)), (2, slice(3 + _FEATURE_COUNT, None)))


def pack_weights(little_endian: bytes) -> bytes:
    """Low bytes and high bytes compress better apart."""
    return _HEADER + zlib.compress(little_endian[0::2] + little_endian[1::2], 9)


@cache
def load_weights() -> "array[int]":
    data = WEIGHTS_PATH.read_bytes()
    if not data.startswith(_HEADER):
        raise ValueError(f"{WEIGHTS_PATH} is not a weights file of this release")
    planes = zlib.decompress(data[len(_HEADER) :], bufsize=2 * len(TUPLES) * _TABLE_SIZE)
    half = len(planes) // 2
    native = bytearray(len(planes))
    low = sys.byteorder == "big"
    native[low::2], native[not low :: 2] = planes[:half], planes[half:]
    return array("h", native)


def covers(board: Board) -> bool:
    """Whether the network has learned anything about boards like this one."""
    return board.size == (4, 4) and all(cell in _LEARNED_CELLS for cell in board.cells)


def move_values(board: Board, four_chance: float, *, deep: bool) -> dict[Direction, float]:
    """The expected further score of each legal move."""
    search = _Search(four_chance)
    slides = {d: slide for d in Direction if (slide := board.slide(d)).moved}
    packed = {direction: _pack(slide.board.cells) for direction, slide in slides.items()}

    def values(depth: int) -> dict[Direction, float]:
        return {d: slides[d].points + search.expect(packed[d], depth) for d in slides}

    shallow = values(1)
    if deep and len(shallow) > 1 and board.cells.count(EMPTY) <= _CROWDED:
        second, best = sorted(shallow.values())[-2:]
        if best - second < _CLOSE_CALL * best:
            return values(2)
    return shallow


class _Search:
    """Expectimax on boards packed four bits a cell.

    The network values a board and its transposition alike, so a board that was turned to slide
    its columns is never turned back.
    """

    def __init__(self, four_chance: float) -> None:
        self._odds = ((1, 1 - four_chance), (2, four_chance))
        self._weights = load_weights()
        self._known: dict[tuple[int, int], float] = {}

    def expect(self, board: int, depth: int) -> float:
        """The mean, over each tile that can appear, of the best play for `depth` more moves."""
        if (known := self._known.get((board, depth))) is not None:
            return known
        turned = _transpose(board)
        total, free = 0.0, 0
        for shift, turned_shift in _SHIFTS:
            if not board >> shift & 15:
                free += 1
                for tile, chance in self._odds:
                    rows, columns = board | tile << shift, turned | tile << turned_shift
                    best = (
                        self._last_move(rows, columns)
                        if depth == 1
                        else self._move(rows, columns, depth)
                    )
                    total += chance * best
        self._known[board, depth] = mean = total / free
        return mean

    def _move(self, rows: int, columns: int, depth: int) -> float:
        best = 0.0
        for board in (rows, columns):
            slides = [_slide_row(board >> shift & 0xFFFF) for shift in (0, 16, 32, 48)]
            lefts, rights, points = zip(*slides, strict=True)
            for a, b, c, d in (lefts, rights):
                if (after := a | b << 16 | c << 32 | d << 48) != board:
                    best = max(best, sum(points) + self.expect(after, depth - 1))
        return best

    def _last_move(self, rows: int, columns: int) -> int:
        best, weights = 0, self._weights
        for board in (rows, columns):
            total = (
                _row_term(0, board & 0xFFFF)
                + _row_term(1, board >> 16 & 0xFFFF)
                + _row_term(2, board >> 32 & 0xFFFF)
                + _row_term(3, board >> 48)
            )
            fields = _FIELDS.unpack(total.to_bytes(_FIELDS.size, "little"))
            for moved, features in _SIDES:
                if fields[moved]:
                    learned = sum(itemgetter(*fields[features])(weights))
                    value = fields[0] + WEIGHT_UNIT * learned
                    # A board that can still move is never as bad as a lost one.
                    best = max(best, value, 1)
        return best


@cache
def _slide_row(row: int) -> tuple[int, int, int]:
    """A packed row after sliding left, the same after sliding right, and the points."""
    tiles = tuple(_TILES[row >> shift & 15] for shift in (0, 4, 8, 12))
    (left, points), (right, _) = slide_line(tiles), slide_line(tiles[::-1])
    return _pack(left), _pack(right[::-1]), points


@lru_cache(maxsize=1 << 16)
def _row_term(place: int, row: int) -> int:
    """One row's share of every field in `_FIELDS`, as a single long integer.

    Adding the four rows' terms then finds every weight's index for two slides at once, in C.
    """
    left, right, points = _slide_row(row)
    term = points | (left != row) << 32 | (right != row) << 64
    for slid, (_, features) in zip((left, right), _SIDES, strict=True):
        indexes = _table_starts() if place == 0 else 0
        for column in range(4):
            indexes += (slid >> 4 * column & 15) * _cell_term(4 * place + column)
        term |= indexes << 32 * features.start
    return term


@cache
def _cell_term(cell: int) -> int:
    """What each step of a cell's exponent adds to each feature's index."""
    return sum(
        16 ** cells.index(cell) << 32 * feature
        for feature, cells in enumerate(_features())
        if cell in cells
    )


@cache
def _table_starts() -> int:
    return sum(feature // 8 * _TABLE_SIZE << 32 * feature for feature in range(_FEATURE_COUNT))


@cache
def _features() -> list[list[int]]:
    """Each tuple in the board's eight symmetries."""
    return [
        [(cell % 4 * 4 + cell // 4 if turn else cell) ^ flip for cell in cells]
        for cells in TUPLES
        for turn in (False, True)
        for flip in (0b0000, 0b0011, 0b1100, 0b1111)
    ]


def _pack(cells: Cells) -> int:
    return sum(min(tile.bit_length() - 1, 15) << 4 * at for at, tile in enumerate(cells) if tile)


def _transpose(board: int) -> int:
    kept, moved = 0xF0F00F0FF0F00F0F, 0x0000F0F00000F0F0
    board = board & kept | (board & moved) << 12 | board >> 12 & moved
    kept, moved = 0xFF00FF0000FF00FF, 0x00000000FF00FF00
    return board & kept | (board & moved) << 24 | board >> 24 & moved
