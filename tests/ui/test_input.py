import pytest
from textual import events

from tile_tui.ui.terminal.input import InputParser


def read(*pieces):
    """The keys and pastes that the input gives. A number is a pause, in seconds."""
    now = 0.0
    parser, found = InputParser(now=lambda: now), []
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
        (["\x1b", 0.15, "[D"], ["escape", "left"]),
        (["\x1b", 0.15, "OA"], ["escape", "up"]),
        (["\x1b", 0.15, "[", 0.5, "D"], ["escape", "left"]),
        (["a\x1b[", 1, "Ds"], ["a", "left", "s"]),
        (["\x1b[1;", 1, "2D"], ["shift+left"]),
        (["\x1b", 0.15, 0.15, "d"], ["escape", "d"]),
        (["\x1b", 0.15, "\x1b", 0.15], ["escape", "escape"]),
        (["\x1b", 3, "["], ["escape", "left_square_bracket"]),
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
