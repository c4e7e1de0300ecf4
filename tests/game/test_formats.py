import re
import string
import unicodedata
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import DOWN, LEFT, RIGHT, UP, played, seeded
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import MODES
from tile_tui.game.clock import Lap
from tile_tui.game.formats import read_game
from tile_tui.game.formats.native import write_game
from tile_tui.game.game import Game
from tile_tui.game.record import GameFileError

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


def as_verse(game, time_code=2047):
    def record(direction, cell, value):
        row, column = divmod(cell, game.board.columns)
        bits = time_code << 10 | row << 7 | column << 4 | (value == 4) << 2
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
        ("player: José", "times-ms: - soon", "line 4: 'soon' is not a time"),
        ("player: José", "times-ms: - -5", "line 4: '-5' is not a time"),
        ("player: José", "times-ms: 1 2 3", "line 4: there are more times than moves"),
        ("1234", str(2**63), "^line 3: the seed is past the limit of 2.63 - 1$"),
        ("score: 4", "score: four", "line 6: the score 'four' is not"),
        ("doom", "go", "use classic, survivor, doom"),
        ("player: José", "times-ms: 1 4294967295", "'4294967295' is not a time"),
        ("player: José", "times-ms: 1", "line 4: the times end after 1 of 2 moves"),
    ],
    ids=lambda value: re.sub("[^a-zA-Z0-9]+", " ", value[:24]),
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
    assert (timeline.record, timeline.end) == (game.record._replace(times=b""), game.state)


@pytest.mark.parametrize("header", ["4x4-1_", "4x4-_", "4x4-v2 beta_"])
def test_a_verse_opening(header):
    timeline = read_game(f"{header}00000g".encode())
    assert str(timeline.end.board) == "2 2 . .|. . . .|. . . .|. . . ."


@pytest.mark.parametrize(
    ("scale", "steps", "milliseconds"),
    [(0, 200, 200), (1, 10, 286), (3, 255, 16336), (7, 254, 4174318), (7, 255, None)],
)
def test_verse_times(scale, steps, milliseconds):
    timeline = read_game(as_verse(played(seeded(), 3), steps << 3 | scale).encode())
    assert timeline.durations == [milliseconds] * 3
    assert timeline.time_at(3) == (milliseconds and 3 * milliseconds)


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1", "cp850", "gb18030"])
@pytest.mark.parametrize(
    ("header", "size"), [("replay", (4, 4)), ("replay_", (4, 4)), ("replay:3x3", (3, 3))]
)
def test_the_older_verse_format(header, size, encoding):
    alphabet = bytes([*range(32, 127), *range(128, 161)]).decode("cp850")
    game = played(seeded(size=size), 30)
    opening = [(UP, tile) for tile in enumerate(game.record.start.cells) if tile[1]]
    text = header
    for direction, (cell, value), *_ in [*opening, *game.record.moves()]:
        row, column = divmod(cell, size[1])
        way = (UP, RIGHT, DOWN, LEFT).index(direction)
        text += alphabet[row | column << 2 | (value == 4) << 4 | way << 5]
    assert read_game(f"{text}\n".encode(encoding)).end == game.state


def test_times_are_exported_in_the_header_and_read_back():
    laps = iter([Lap(None, False), *(Lap(100 * turn, True) for turn in range(1, 40))])
    game = seeded()
    for move in played(game, 40).record.moves():
        game = game.slid(move.direction, 9, laps.__next__)
    text = write_game(game.record, game.state.score)
    assert "times-ms: - 100 200" in text.partition("\n\n")[0]
    timeline = read_game(text.encode())
    assert (timeline.record, timeline.time_at(40)) == (game.record, 78_000)
    assert [split[:2] for split in timeline.splits] == [split[:2] for split in game.splits]
    assert timeline.splits[-1].milliseconds == game.splits[-1].milliseconds


def test_limits_come_before_the_work():
    with pytest.raises(GameFileError, match="line 3: the position is past the limit"):
        read_game(b"tile-tui game 1\nmode: doom\nstart: " + b"2 .|" * 1_000_000)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_verse_replay(encoding):
    game = played(seeded(size=(3, 5)), 80)
    assert read_game(f"{as_verse(game)}\r\n".encode(encoding)).end == game.state


def test_a_verse_replay_whose_letters_were_split_from_their_accents():
    game = played(seeded(), 80)
    split = unicodedata.normalize("NFD", as_verse(game))
    assert len(split) > len(as_verse(game))
    assert read_game(split.encode()).end == game.state


def test_a_latin_1_replay_to_which_an_editor_added_a_byte_order_mark():
    game = played(seeded(), 80)
    assert read_game(b"\xef\xbb\xbf" + as_verse(game).encode("latin-1")).end == game.state


def test_a_refusal_comes_from_the_encoding_that_fits_the_replay():
    cut = as_verse(played(seeded(), 80))[:-1]
    with pytest.raises(GameFileError, match="move 80: the record is cut short"):
        read_game(cut.encode("gb18030"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("REPLAY_v1RPL_B64_AAAA", "a 2048next replay"),
        ("replay_3x3 $,", "move 1: d1 is not on a 3x3 board"),
        ("9x4-1_00000g", "outside the limits"),
        ("4x4-1_000", "opening tile 2: the record is cut short"),
        ("4x4-1_000000", "opening tile 2: a1 is occupied"),
        ("4x4-1_00000g00", "move 1: the record is cut short"),
        ("4x4-1_00000g0!0", "move 1: '!' is not a 2048verse character"),
        ("4x4-1_00000g010", "move 1: sliding up moves nothing"),
        ("2x2-1_00000g022", "move 1: a3 is not on a 2x2 board"),
        ("2x4-1_00000g022", "move 1: a3 is not on a 2x4 board"),
        ("4x2-1_00000g00y", "move 1: c1 is not on a 4x2 board"),
        ("4x4-1_00000g01a", "neither a 2 nor a 4"),
    ],
)
def test_a_verse_refusal_names_the_move_and_the_cause(text, cause):
    with pytest.raises(GameFileError, match=cause):
        read_game(text.encode())


@settings(max_examples=500)
@given(
    st.sampled_from(
        [
            TYPED.replace("player: José", "times-ms: - 250").encode(),
            b"replay_4x4 $A",
            TYPED.encode("utf-16"),
            as_verse(played(seeded(), 30)).encode(),
        ]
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


def test_a_game_from_a_board_past_the_limit_on_given_tiles_is_read_back():
    board = Board.parse(f"{1 << 40} {1 << 40}|. .").slide(LEFT).board
    game = played(Game.from_position(MODES["classic"], board), 1)
    assert read_game(write_game(game.record, game.state.score).encode()).end == game.state


def test_a_move_line_may_have_any_amount_of_padding():
    padded = TYPED.replace("L d4=4", f"L{' ' * 2000}d4 = 4")
    assert read_game(padded.encode()).end == read_game(TYPED.encode()).end


def test_times_may_have_commas_and_a_file_may_end_as_dos_ends_it():
    text = TYPED.replace("player: José", "times-ms: 1,4294967294\nnote: 12:30") + "\x1a"
    assert read_game(text.encode()).durations == [1, 4294967294]


def test_a_start_with_a_gate_needs_a_mode_with_gates():
    with pytest.raises(GameFileError, match="line 3: Classic has no x2 gate"):
        read_game(b"tile-tui game 1\nmode: classic\nstart: 2 x2|. .")


def test_damaged_text_and_other_formats_are_named():
    with pytest.raises(GameFileError, match=r"damaged \(truncated data\)"):
        read_game(b"\xff\xfea\x00b")
    told = "^this is a zip archive, .*; it reads its own game files and 2048verse replays$"
    with pytest.raises(GameFileError, match=told):
        read_game(b"\n PK\x03\x04")


def test_reading_a_long_file_reports_its_progress():
    game, shares = played(seeded(size=(8, 8)), 128), []
    text = write_game(game.record, game.state.score)
    read_game((text + "\n" * (2047 - text.count("\n"))).encode(), shares.append)
    # A quarter of the work is reading the lines, and the rest is checking the moves.
    assert shares == [0.125, 0.625, 1]


def test_reading_a_long_replay_can_be_cancelled():
    shares = []
    read_game(as_verse(played(seeded(size=(8, 8)), 1024)).encode(), shares.append)
    assert (shares[:3], shares[-1]) == ([0, 0, 1 / 16], 1)


def test_a_header_value_may_hold_a_colon():
    with pytest.raises(GameFileError, match="line 2: 'doom: hard' is not a mode"):
        read_game(TYPED.replace("mode: doom", "mode: doom: hard").encode())


def test_a_replay_with_two_byte_order_marks_and_no_times():
    game = played(seeded(), 9)
    record = read_game(f"\ufeff{as_verse(game)}".encode("utf-8-sig")).record
    assert (record.packed, record.times) == (game.record.packed, b"")


@pytest.mark.parametrize(
    ("start", "meant"),
    [("2 4 /2 8", "2 4|/2 8"), ("2,0 4,0|0,0 8,0", "2 . 4 .|. . 8 ."), ("2K 0;0 4", "2048 .|. 4")],
)
def test_a_start_line_keeps_the_meaning_that_it_has_always_had(start, meant):
    timeline = read_game(f"tile-tui game 1\nmode: doom\nstart: {start}\n".encode())
    assert str(timeline.end.board) == meant


STOPS = "tile-tui game 1\nmode: classic\nstart: 2 .|. .\n{}\n\nR a1=2\n"


def test_stopped_and_undone_moves_are_written_and_read_back():
    game = played(seeded(), 9).stopped(Direction.UP)
    game = played(played(game, 2).undone().undone().undone(), 1)
    game = replace(game, taken_back=game.legal_taken_back)
    text = write_game(game.record, game.state.score, game.taken_back)
    assert read_game(text.encode()).taken_back == game.taken_back
    assert {"|" in line for line in text.splitlines() if "-move:" in line} == {True, False}


@pytest.mark.parametrize("line", ["stopped-move: 1 D", "  Stopped-Move :1,  d # typed"])
def test_a_stop_can_be_typed(line):
    (stop,) = read_game(STOPS.format(line).encode()).taken_back
    assert (stop.turn, str(stop.board), stop.direction, stop.stopped) == (
        1,
        "2 .|. .",
        Direction.DOWN,
        True,
    )


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("D", "is not a move's number and letter"),
        ("0 D", "is not a move's number and letter"),
        ("3 D", "ends at move 1, so it has no move 3"),
        ("1 L", "sliding left moves nothing at move 1"),
        ("1 D 2 . .|. . .", "the position is not 2x2"),
        ("1 D 3 .|. .", "3 is not a tile"),
    ],
)
def test_a_stop_that_does_not_fit_the_game_is_refused_with_its_line(value, cause):
    with pytest.raises(GameFileError, match=f"line 4: .*{cause}"):
        read_game(STOPS.format(f"stopped-move: {value}").encode())


@pytest.mark.parametrize(("value", "cause"), [("2", "ends at move 1"), ("x", "not a whole number")])
def test_a_game_cannot_be_continued_after_a_move_that_it_lacks(value, cause):
    with pytest.raises(GameFileError, match=f"line 4: .*{cause}"):
        read_game(STOPS.format(f"continued-after: {value}").encode())
