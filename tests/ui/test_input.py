import pytest
from textual import events

from tile_tui.ui.terminal.input import InputParser

QUIT = events.Key("told of a quit key", None)


def read(*pieces):
    """The keys and pastes that the input gives. A number is a pause, in seconds."""
    now = 0.0
    parser, found = (
        InputParser(lambda: found.append(QUIT), {"alt+z"}.__contains__, now=lambda: now),
        [],
    )
    for piece in pieces:
        if isinstance(piece, str):
            found += parser.feed(piece)
        else:
            now += piece
        found += parser.tick()
    return [event.key if isinstance(event, events.Key) else [event.text] for event in found]


@pytest.mark.parametrize(
    ("pieces", "keys"),
    [
        (["\x1b[D"], ["left"]),
        (["\x1b", 0.05, "[D"], ["left"]),
        (["\x1b", 0.15, "[Da"], ["escape", "a"]),
        (["\x1b", 0.15, "OA"], ["escape"]),
        (["\x1b", 0.15, "[", 0.5, "D"], ["escape"]),
        (["\x1b", 0.15, "[1;", 1, "2D"], ["escape"]),
        (["\x1b", 0.15, "[", 0.7], ["escape", "left_square_bracket"]),
        (["\x1b", 0.15, "O", 0.2, "j"], ["escape", "O", "j"]),
        (["\x1b", 0.15, "[200~a\x1b[201~"], ["escape", ["a"]]),
        (["\x1b", 0.05, "d"], ["escape", "d"]),
        (["a\x1bd\x1b\x1b[A"], ["a", "escape", "d", "escape", "up"]),
        (["\x1bza"], ["alt+z", "a"]),
        (["a\x1b[", 1, "Ds"], ["a", "left", "s"]),
        (["\x1b[1;", 1, "2D"], ["shift+left"]),
        (["\x1b", 0.15, 0.15, "d"], ["escape", "d"]),
        (["\x1b", 0.15, "\x1b", 0.15], ["escape", "escape"]),
        (["\x1b", 0.15, 3, "["], ["escape", "left_square_bracket"]),
    ],
)
def test_a_split_escape_code_is_still_one_key(pieces, keys):
    assert read(*pieces) == keys


def test_two_quick_presses_of_escape_are_both_read():
    assert read("\x1b", 0.05, "\x1b", 0.15) == ["escape", "escape"]


@pytest.mark.parametrize("cut", range(1, 37))
def test_a_paste_with_escape_codes_is_only_text_wherever_it_is_split(cut):
    sent = "\x1b[200~\x1b[1;32mada\x1b[0m:~$ ls\x1b[201~w"
    assert read(sent[:cut], 0.05, sent[cut:]) == [["ada:~$ ls"], "w"]


def test_a_paste_that_stalls_is_still_a_paste():
    assert read("\x1b[200~as", 10, "dw\x1b[201~") == [["asdw"]]


@pytest.mark.parametrize("key", ["\x03", "\x11", "\x1b[99;5u"])
def test_a_paste_with_no_end_does_not_swallow_ctrl_c(key):
    assert read("\x1b[200~as", 1, key, 0.15) == [QUIT.key, "ctrl+c"]


def test_ctrl_c_inside_a_paste_is_only_text():
    assert read("\x1b[200~a\x03", 0.05, "s\x1b[201~") == [["a\x03s"]]


def test_a_long_paste_is_not_searched_again_with_each_piece():
    parser = InputParser(print, print)
    list(parser.feed("\x1b[200~"))
    for _ in range(100):
        list(parser.feed("x" * 4096))
        assert len(parser._pending) < 100
    (paste,) = parser.feed("\x1b[201~")
    assert paste.text == "x" * 409_600
