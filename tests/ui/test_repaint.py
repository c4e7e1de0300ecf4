import pyte
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate
from textual.strip import Strip

from tile_tui.ui.terminal.repaint import Shown, changes_only

WIDTH = 12
CONSOLE = Console(color_system="truecolor")
PAIRS = st.tuples(st.sampled_from(["  ", "ab", "a▄", "日"]), st.sampled_from(["red", "blue"]))


def update_of(pairs, shown):
    strip = Strip(Segment(text, Style(color=colour)) for text, colour in pairs).simplify()
    update = ChopsUpdate([{0: strip}], [(0, 0, WIDTH)], [[WIDTH]])
    return changes_only(update, shown, CONSOLE).render_segments(CONSOLE)


@given(st.lists(st.lists(PAIRS, min_size=WIDTH // 2, max_size=WIDTH // 2), min_size=1))
def test_the_changes_add_up_to_each_row(rows):
    screen, shown = pyte.Screen(WIDTH + 1, 1), Shown()
    for pairs in rows:
        pyte.Stream(screen).feed(update_of(pairs, shown))
        assert screen.display == ["".join(text for text, _ in pairs) + " "]
        colours = [screen.buffer[0][x].fg for x in range(0, WIDTH, 2)]
        assert colours == [colour for _, colour in pairs]


def test_only_the_changed_cell_is_sent():
    shown, row = Shown(), [("ab", "red")] * (WIDTH // 2)
    update_of(row, shown)
    assert update_of(row, shown) == ""
    assert update_of([("aX", "red"), *row[1:]], shown) == "\x1b[31m\x1b[1;2HX\x1b[0m"


def test_after_any_other_kind_of_update_everything_is_sent_again():
    shown, row = Shown(), [("ab", "red")] * (WIDTH // 2)
    whole = update_of(row, shown)
    changes_only("a full repaint", shown, CONSOLE)
    assert update_of(row, shown) == whole
