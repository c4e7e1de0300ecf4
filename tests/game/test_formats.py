import string
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import DOWN, LEFT, RIGHT, UP, played, seeded
from tile_tui.engine.modes import MODES
from tile_tui.game.formats import GameFileError, read_game, write_game

# A file of format 1. Every release must read it.
TYPED = """\
tile-tui game 1
mode: doom
seed: 1234
player: José
start: 2 . . .|. . . .|. . . .|. . 2 .
score: 4

D c2=2 a1=x2  # a gate
L d4=4
"""
VERSE_DIGITS = (string.digits + string.ascii_lowercase + string.ascii_uppercase) + bytes(
    [*range(0xC0, 0x100), 0xA4, 0xBE]
).decode("latin-1")


def as_verse(game):
    def record(direction, cell, value):
        row, column = divmod(cell, game.board.columns)
        bits = 2047 << 10 | row << 7 | column << 4 | (value == 4) << 2
        bits |= (UP, DOWN, LEFT, RIGHT).index(direction)
        return "".join(VERSE_DIGITS[bits >> shift & 127] for shift in (14, 7, 0))

    opening = [record(UP, *tile) for tile in enumerate(game.record.start.cells) if tile[1]]
    moves = [record(move.direction, *move.tile) for move in game.record.moves()]
    return f"{game.board.rows}x{game.board.columns}-1_" + "".join(opening + moves)


def test_a_typed_game():
    timeline = read_game(TYPED.encode())
    assert str(timeline.end.board) == ". . . .|2 . . .|. . . .|4 . . 4"
    assert (timeline.end.score, timeline.end.turns, timeline.record.seed) == (4, 2, 1234)


@pytest.mark.parametrize(
    "data",
    [
        TYPED.replace("\n", "\r\n").encode(),
        TYPED.replace("\n", "\r").encode(),
        TYPED.encode("utf-8-sig"),
        TYPED.encode("utf-16"),
        TYPED.encode("utf-16-be"),
        TYPED.encode("utf-32"),
        TYPED.encode("latin-1"),
        TYPED.upper().encode(),
        TYPED.lower().encode(),
        ("\n# mine\n" + TYPED.replace("\n", " \n\n\t ")).encode(),
        TYPED.replace("=", " = ").rstrip().encode(),
    ],
    ids=range(11),
)
def test_files_as_people_save_them(data):
    assert read_game(data).record == read_game(TYPED.encode()).record


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("L d4=4", "L d4=4\nL a1=2\nL a1=2", "line 11, move 4: sliding left moves nothing"),
        ("d4=4", "a4=4", "line 9, move 2: 4 appears on a4, which is occupied"),
        ("a1=x2", "c2=x2", "line 8, move 1: x2 appears on c2, which is occupied"),
        ("doom", "classic", "line 8, move 1: Classic has no x2 gate"),
        ("score: 4", "score: 8", "line 6: the score is 8, but the moves make 4"),
        ("L d4=4", "L", "line 9, move 2: 'L' is cut short"),
        ("d4=4", "d4=", "line 9, move 2: 'd4=' is cut short"),
        ("d4=4", "e4=4", "e4 is not on a 4x4 board"),
        ("d4=4", "d4=8", "a 2 or a 4, not 8"),
        ("d4=4", "d4=4 d3=2", "one tile and at most one gate"),
        ("game 1", "game 2", "line 1: format 2 is newer"),
        ("tile-tui", "chess", "line 1: not a game file"),
        ("mode: doom\n", "", "'mode:' line is missing"),
        ("doom", "chess", "line 2: 'chess' is not a mode"),
        ("seed: 1234", "mode: 1024", "line 3: mode is already given on line 2"),
        ("1234", "soon", "line 3: the seed 'soon'"),
        ("2 .\n", "2 ." + "|. . . ." * 5 + "\n", "line 5: a board of 9x4 is outside the limits"),
        (TYPED, "", "empty"),
    ],
    ids=lambda value: value[:24],
)
def test_a_refusal_names_the_line_and_the_cause(old, new, cause):
    assert TYPED.count(old) == 1 or old == "tile-tui"
    with pytest.raises(GameFileError, match=cause):
        read_game(TYPED.replace(old, new).encode())


@pytest.mark.parametrize(
    ("head", "move"), [(TYPED, "L a1=2\n"), ("4x4-1_00000g", "000")], ids=["own", "verse"]
)
def test_too_many_moves(head, move):
    with pytest.raises(GameFileError, match="limit of 2,000,000 moves"):
        read_game((head + move * 2_000_001).encode())


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=15)
@given(
    size=st.tuples(st.integers(2, 8), st.integers(2, 8)),
    seed=st.integers(0, 2**63 - 1),
    turns=st.integers(0, 120),
)
def test_export_then_import_is_the_same_game(mode, size, seed, turns):
    game = played(seeded(seed, mode, size), turns)
    timeline = read_game(write_game(game.record, game.state.score).encode())
    assert (timeline.record, timeline.end) == (game.record, game.state)


def test_a_verse_opening():
    assert str(read_game(b"4x4-1_00000g").end.board) == "2 2 . .|. . . .|. . . .|. . . ."


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
def test_a_verse_replay(encoding):
    game = played(seeded(size=(3, 5)), 80)
    assert read_game(f"{as_verse(game)}\r\n".encode(encoding)).end == game.state


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4x4-2_00000g", "format 2 is newer"),
        ("9x4-1_00000g", "outside the limits"),
        ("4x4-1_000", "opening tile 2: the record is cut short"),
        ("4x4-1_000000", "opening tile 2: a1 is occupied"),
        ("4x4-1_00000g00", "move 1: the record is cut short"),
        ("4x4-1_00000g0!0", "move 1: '!' is not a 2048verse character"),
        ("4x4-1_00000g010", "move 1: sliding up moves nothing"),
        ("2x2-1_00000g022", "move 1: a3 is not on a 2x2 board"),
        ("4x4-1_00000g01a", "neither a 2 nor a 4"),
    ],
)
def test_a_verse_refusal_names_the_move_and_the_cause(text, cause):
    with pytest.raises(GameFileError, match=cause):
        read_game(text.encode())


@settings(max_examples=500)
@given(
    st.sampled_from(
        [TYPED.encode(), TYPED.encode("utf-16"), as_verse(played(seeded(), 30)).encode()]
    ),
    st.lists(
        st.tuples(
            st.integers(0, 200),
            st.integers(0, 8),
            st.binary(max_size=4) | st.text("0129=:|#xXaLU /.\n²", max_size=4).map(str.encode),
        ),
        min_size=1,
        max_size=3,
    ),
)
def test_a_mangled_file_is_a_game_or_a_refusal(data, cuts):
    for at, length, inserted in cuts:
        data = data[:at] + inserted + data[at + length :]
    with suppress(GameFileError):
        timeline = read_game(data)
        assert (
            read_game(write_game(timeline.record, timeline.end.score).encode()).end == timeline.end
        )
