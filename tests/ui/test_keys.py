import pytest

from tile_tui.ui.widgets.keymap import Keymap, normal_key
from tile_tui.ui.widgets.screens import LongPress


@pytest.mark.parametrize(
    ("written", "reported"),
    [
        ("?", "question_mark"),
        ("+", "shift+equals_sign"),
        ("W", "shift+w"),
        ("Esc", "escape"),
        (" ", "space"),
        ("Ctrl+R", "ctrl+r"),
        (",", "comma"),
        ("-", "minus"),
        ("[", "left_square_bracket"),
        ("_", "underscore"),
        ("/", "slash"),
    ],
)
def test_a_written_key_matches_the_reported_one(written, reported):
    assert normal_key(written) == normal_key(reported)


def test_rebinding_replaces_the_defaults():
    keymap = Keymap({"Undo": "z", "redo": ["Z", "F2"], "hint": []})
    assert [keymap.action(key) for key in ("z", "Z", "f2", "u", "i")] == [
        "undo",
        "redo",
        "redo",
        None,
        None,
    ]
    assert keymap.problems == []


def test_keys_can_be_swapped_without_a_clash():
    assert Keymap({"undo": ["y"], "redo": ["u"]}).problems == []


def test_the_players_key_takes_a_default_one_without_a_warning():
    keymap = Keymap({"undo": ["a"]})
    assert (keymap.action("a"), keymap.labels("left")) == ("undo", ["←", "h"])
    assert keymap.problems == []


def test_a_clash_between_the_players_own_keys_is_reported():
    problems = Keymap({"undo": ["z"], "hint": ["z"]}).problems
    assert problems == ['keys.undo and keys.hint clash on "z"; undo has it']


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"jump": ["x"]}, "not an action"),
        ({"undo": ["banana"]}, "not a key"),
        ({"undo": [[]]}, "not a key"),
        ({"undo": [""]}, "not a key"),
        ({"undo": ["ctrl+c"]}, "fixed"),
    ],
)
def test_a_useless_line_is_reported_and_leaves_the_default(table, cause):
    keymap = Keymap(table)
    assert cause in keymap.problems[0]
    assert keymap.action("u") == "undo"


@pytest.mark.parametrize(
    ("times", "progress"),
    [
        ([0], 0),
        ([0, 0.5], 0.5),
        ([0, 0.7, 0.8, 0.9, 1.0], 1),
        ([0, 0.9], 0),
        ([0, 0.6, 1.2], 0),
    ],
)
def test_only_a_held_key_makes_progress(times, progress):
    press = LongPress()
    for time in times:
        press.press(time)
    assert press.progress == pytest.approx(progress)


def test_quit_can_be_left_to_a_fixed_key_alone():
    keymap = Keymap({"quit": ["ctrl+c"]})
    assert (keymap.action("q"), keymap.label("quit"), keymap.problems) == (None, "Ctrl+C", [])
