"""The habits, held to their statement in docs/course.md by a slow and separate reading of it."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import compress

import pytest

from benchmarks.course_player import CoursePlayer
from benchmarks.packed import PackedSlides, pack
from benchmarks.players import at_random, corner, play_out, snake
from tests.helpers import DOWN, LEFT, ONE_SAFE_MOVE, RIGHT, UP
from tile_tui.coach import keeping_habits
from tile_tui.coach.habits import Afterstate, chain_of, count_habits, holds_corner
from tile_tui.coach.solvers.batch import stack
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import mirrors_of
from tile_tui.engine.modes import CLASSIC, MODES

PATH = (0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12)
BOARDS = [
    board
    for player in (corner, at_random(1), snake(CLASSIC, 2, depth=0))
    for board, _ in play_out(player, CLASSIC, 2)[1]
]


@cache
def slides(board):
    return {way: board.slide(way) for way in Direction if board.slide(way).moved}


def with_tile(board, tile):
    cells = board.cells
    return [Board(4, 4, (*cells[:n], tile, *cells[n + 1 :])) for n in range(16) if not cells[n]]


@cache
def chain_total(board):
    images = (mirror.board(board) for mirror in mirrors_of(board))
    paths = ([image.cells[cell] for cell in PATH[:8]] for image in images)
    runs = [tiles[:length] for tiles in paths for length in range(1, 9)]
    chains = (r for r in runs if r == sorted(r, reverse=True) and r[0] == board.best_tile)
    return max((sum(chain) for chain in chains if min(chain) >= 8), default=0)


def share(flags):
    return Fraction(sum(flags), len(flags))


def safe(slide):
    stuck = (share([board.is_stuck for board in with_tile(slide.board, t)]) for t in (2, 4))
    return -9 * next(stuck) - next(stuck)


def escape(slide):
    def is_trapped(board):
        return all(chain_total(s.board) < chain_total(slide.board) for s in slides(board).values())

    return -share([is_trapped(board) for board in with_tile(slide.board, 2)])


def merge(board, slide):
    def joined(before, after):
        return max(Counter(after.cells) - Counter(before.cells), default=0) // 2

    pairs = [joined(board, slide.board)]
    pairs += [joined(slide.board, second.board) for second in slides(slide.board).values()]
    return max(pairs) if max(pairs) >= 8 else 0


def bury(slide):
    grid = {divmod(n, 4): tile for n, tile in enumerate(slide.board.cells)}
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    return -sum(
        tile > 0 and all(grid.get((y + down, x + across), 1e9) > tile for down, across in steps)
        for (y, x), tile in grid.items()
    )


def test_each_habit_narrows_the_moves_as_it_is_stated():
    decided = [0] * 5
    for board in BOARDS:
        moves = slides(board)
        merits = safe, lambda s: chain_total(s.board), escape, partial(merge, board), bury
        for number, merit in enumerate(merits):
            top = max(map(merit, moves.values()))
            kept = {way: slide for way, slide in moves.items() if merit(slide) == top}
            decided[number] += len(kept) < len(moves)
            moves = kept
            assert keeping_habits(board, number + 1) == tuple(moves), (str(board), number)
    assert min(decided) >= 3


@pytest.mark.parametrize("mode", ["classic", "1024"])
def test_the_batched_course_player_keeps_the_same_habits(mode):
    kept = CoursePlayer().keeping(PackedSlides(pack(stack(BOARDS))), MODES[mode])
    for board, flags in zip(BOARDS, kept.T, strict=True):
        assert tuple(compress(Direction, flags)) == keeping_habits(board, mode=mode)


@pytest.mark.parametrize(
    ("text", "chain"),
    [
        ("32 64 16 8|16 2 . .|4 2 . .|4 . . .", []),
        ("64 32 4 .|256 128 16 2|512 64 32 4|1024 32 2 2", [1024, 512, 256, 64, 32]),
        ("8 8 8 8|8 8 8 8|8 8 8 8|8 8 8 8", [8] * 8),
        ("4 4 . .|. . . .|. . . .|. . . .", []),
    ],
)
def test_the_chain_starts_only_at_the_largest_tile_in_a_corner(text, chain):
    cells = Board.parse(text).cells
    assert [cells[cell] for cell in chain_of(cells)] == chain


def test_a_mirrored_board_gives_the_mirrored_answer():
    symmetric = ["8 . . 8|. . . .|. . . .|. . . .", "64 32 . .|32 8 . .|. . 2 .|. . . ."]
    for board in (*BOARDS[::9], *map(Board.parse, symmetric)):
        for mirror in mirrors_of(board):
            expected = set(map(mirror.direction, keeping_habits(board)))
            assert set(keeping_habits(mirror.board(board))) == expected


@pytest.mark.parametrize(
    ("text", "count", "kept"),
    [
        (ONE_SAFE_MOVE, 0, (LEFT, RIGHT)),
        (ONE_SAFE_MOVE, 1, (LEFT,)),
        ("2 4|4 2", 5, ()),
        ("64 32 .|. . .|. . .", 5, (DOWN, RIGHT)),
        ("2 16 32|8 128 256|4 4 16", 5, (LEFT,)),
        (". . . .|. 64 x2 .|. . . .", 5, (UP, DOWN, LEFT, RIGHT)),
    ],
)
def test_only_the_first_habit_applies_everywhere(text, count, kept):
    assert keeping_habits(Board.parse(text), count) == kept


def test_a_count_out_of_range_is_refused():
    with pytest.raises(ValueError, match="0 to 5"):
        keeping_habits(BOARDS[0], 6)


def test_the_habits_load_no_numpy():
    code = (
        "import sys; from tile_tui.coach import keeping_habits; from tile_tui.engine import Board;"
        "keeping_habits(Board.parse('1200000000000000')); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_tiles_are_followed_to_where_a_slide_takes_them():
    move = Afterstate(Board.parse(". 2 4|. . 8"), LEFT, CLASSIC)
    assert sorted(move.destinations(2, 5)) == [1, 3]


def test_a_move_counts_for_each_habit_until_the_first_that_it_breaks():
    def counted(text, way, mode="classic"):
        counts = count_habits([(Board.parse(text), way)], MODES[mode])
        return {habit.value: tuple(count) for habit, count in counts.items() if count.of}

    assert counted("256 128 64 32|2 4 8 16|. 2 4 .|. . . 2", DOWN) == {"chain": (0, 1)}
    assert counted("256 128 64 32|4 2 8 16|. 16 . .|. . . .", LEFT) == {
        "chain": (1, 1),
        "merge": (0, 1),
    }
    assert counted(ONE_SAFE_MOVE, LEFT) == {"safe": (1, 1)}
    assert counted(ONE_SAFE_MOVE, LEFT, "doom") == {"safe": (1, 1)}


def test_the_moves_after_a_broken_habit_are_still_counted():
    board = Board.parse("256 128 64 32|2 4 8 16|. 2 4 .|. . . 2")
    assert count_habits([(board, DOWN), (board, DOWN), (board, LEFT)], CLASSIC)["chain"] == (1, 3)


def test_each_of_the_four_corners_is_one():
    boards = [Board(3, 3, tuple(8 if cell == at else 2 for cell in range(9))) for at in range(9)]
    assert list(compress(range(9), map(holds_corner, boards))) == [0, 2, 6, 8]


def test_the_pairs_that_a_move_lines_up_come_largest_first():
    move = Afterstate(Board.parse(". . . .|. . . .|8 32 . .|4 8 32 ."), Direction.RIGHT, CLASSIC)
    assert [pair.tile for pair in move.lined_up] == [32, 8]
