import json
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tile_tui.storage.files import StorageError
from tile_tui.storage.settings import Settings, load_settings, save_setting

# A file of format 1. Every release must read it.
CLEAN = """\
# café
version = 1
symbols = "roman"
theme = "light"
undo_levels = 5
exit_press = "long"
animation = false
debug = true

[keys]
undo = ["z"]
"""
LOCK = ".settings.toml.lock"
EXPECTED = Settings("roman", "light", 5, "long", False, True, {"undo": ["z"]})
CHANGES = {
    "symbols": "roman",
    "theme": "mono",
    "undo_levels": 3,
    "exit_press": "long",
    "debug": True,
}


@pytest.fixture
def path(home):
    return home / "settings.toml"


def test_no_file_means_the_defaults(path):
    assert load_settings(path) == (Settings(), [])


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("latin-1"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace(" =", "\xa0=").encode(),
        CLEAN.replace('"roman"', '" Roman"').replace("5", '"5"').replace("false", '"Off"').encode(),
        CLEAN.replace("undo_levels = 5", "Undo-Levels = 5.0").encode(),
        CLEAN.replace("false", "False").replace('"light"', "light # mine").encode(),
        CLEAN.replace('"roman"', "\u201croman\u201d").replace('["z"]', "[z]").encode(),
        CLEAN.replace('["z"]', '[\n  "z",  # near\n]').encode(),
        CLEAN.replace("[keys]\nundo", "keys.undo").encode(),
        (CLEAN.replace("undo_levels = 5\n", "") + "undo_levels = 5").encode(),
    ],
    ids=range(13),
)
def test_files_as_people_save_them_can_be_read_and_changed(path, data):
    path.write_bytes(data)
    assert load_settings(path) == (EXPECTED, [])
    save_setting(path, "undo_levels", 2)
    assert load_settings(path) == (EXPECTED._replace(undo_levels=2), [])


@pytest.mark.parametrize(
    ("encoding", "mark"),
    [
        *(("cp1251", ""), ("utf-8", ""), ("utf-8", "\ufeff"), ("utf-16-le", "")),
        *((f"utf-{bits}-{order}", "\ufeff") for bits in (16, 32) for order in ("le", "be")),
    ],
)
def test_lines_that_are_not_changed_keep_their_bytes(path, encoding, mark):
    text = f'{mark}version = 1\r\n# мои\xa0настройки\ntheme = "dark" # ночь\r\n[keys]\rundo = ["z"]'
    path.write_bytes(text.encode(encoding))
    save_setting(path, "theme", "mono")
    assert path.read_bytes() == text.replace("dark", "mono").encode(encoding)
    assert load_settings(path) == (Settings(theme="mono", keys={"undo": ["z"]}), [])


def test_a_stray_byte_costs_no_comment_and_in_a_value_it_is_named(path):
    data = "# café ".encode() + b'\xff\nversion = 1\ndebug = false\n[keys]\nundo = ["\xe9"]\n'
    path.write_bytes(data)
    save_setting(path, "debug", True)
    assert path.read_bytes() == data.replace(b"false", b"true")
    _, (problem,) = load_settings(path)
    assert "line 5: this line is not UTF-8" in problem


@pytest.mark.parametrize(
    "text",
    [
        "[keys]\nundo = [\n" + '  "z", # ] "\n' * 60 + "]\n",
        'theme = "light"\n[[profiles]]\ntheme = "mono"\nclock = true\n',
        '[[keys]]\ntheme = "mono"\n[keys.more]\nundo = "z"\n',
        '[""]\ntheme = "mono"\n',
        'note = """\ntheme = "mono"\n[keys]\n\\""" """\nclock = true\n',
        "note = '''\n" + "theme = 'mono'\n" * 300 + "'''\nclock = true\n",
        '"theme" = \'light\' # "#" [\nkeys = { undo = ["#", "]"], redo = "\xa0" }\n',
    ],
    ids=range(7),
)
def test_valid_toml_means_what_tomllib_says_before_and_after_a_change(path, text):
    path.write_text(text, encoding="utf-8")
    meant = tomllib.loads(text)
    ours = {name: meant[name] for name in ("theme", "clock") if name in meant}
    keys = meant["keys"] if isinstance(meant.get("keys"), dict) else {}
    assert load_settings(path)[0] == Settings(**ours, keys=keys)
    save_setting(path, "theme", "classic")
    changed = tomllib.loads(path.read_text(encoding="utf-8"))
    assert changed == meant | {"version": 1, "theme": "classic"}


def test_a_setting_is_saved_while_another_program_has_the_file_open(path):
    path.write_text('theme = "classic"\n')
    with path.open():
        save_setting(path, "theme", "mono")
    assert load_settings(path) == (Settings(theme="mono"), [])


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('symbols = "greek"', ["symbols", '"greek"', '"alphabetic"', 'Using "auto"']),
        ("undo_levels = 10", ["undo_levels", "10", "0, 1, 2", "Using 9"]),
        ("undo_levels = true", ["undo_levels", "true"]),
        ("animation = [1]", ["animation", "true, false"]),
        ('theme = "../x"', ["theme", '"dark"']),
        ("colour = 1", ["colour", "not a setting", "theme"]),
        ("keys = 3", ["[keys] table"]),
        ("version = 2", ["version 2"]),
        ("please, a light theme", ["line 1", "skipped"]),
        ("theme = [", ["line 1", "theme cannot be"]),
        pytest.param("undo_levels = 0x" + "f" * 5000, ["line 1"], id="huge"),
    ],
)
def test_a_wrong_setting_is_named_and_the_rest_still_counts(path, line, told):
    path.write_text(f'{line}\nexit_press = "long"\n')
    loaded, (problem,) = load_settings(path)
    assert loaded == Settings(exit_press="long")
    assert all(words in problem for words in [str(path), *told])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = 1\n" * 1001, "1,000 lines"),
        ("a." * 100_000 + "a = 1", "50,000 characters"),
        ("a." * 301 + "a = 1", "300 dots"),
        ("#" * 2**20 + "\n", "1 MB"),
        ("a\0b\0c", "as UTF-8"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_read_is_never_overwritten(path, text, cause):
    path.write_text(text)
    loaded, (problem,) = load_settings(path)
    assert loaded == Settings()
    assert cause in problem
    with pytest.raises(StorageError, match=cause):
        save_setting(path, "theme", "light")
    assert path.read_text() == text


def test_of_two_lines_for_a_setting_the_later_counts_and_takes_the_change(path):
    text = (
        'version = 1\ntheme = "mono"\ntheme = light # day\n[keys]\nundo = "z"\n[keys]\nredo = x\n'
    )
    path.write_text(text)
    assert load_settings(path) == (Settings(theme="light", keys={"undo": "z", "redo": "x"}), [])
    save_setting(path, "theme", "classic")
    assert path.read_text() == text.replace("light", '"classic"')


def test_a_wrong_line_does_not_spoil_a_list_of_several_lines(path):
    path.write_text('nonsense\n[keys]\nundo = [\n  "z",\n  "x",\n]\n')
    loaded, (problem,) = load_settings(path)
    assert (loaded.keys, "line 1" in problem) == ({"undo": ["z", "x"]}, True)


@pytest.mark.parametrize("value", ["[", "[[1],", "'x", "{"])
def test_an_unclosed_value_is_not_parsed_again_for_each_later_line(path, monkeypatch, value):
    parsed, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: parsed.append(text) or loads(text))
    path.write_text("".join(f"a{n} = {value}\n" for n in range(990)) + "clock = true\n")
    assert load_settings(path)[0] == Settings(clock=True)
    assert len(parsed) < 4 * 990


def test_a_comment_line_can_have_any_number_of_dots(path):
    path.write_text(f"# {'.' * 400}\nclock = true\n")
    assert load_settings(path) == (Settings(clock=True), [])


def test_a_file_that_cannot_be_changed_safely_is_left_alone(path):
    path.write_text(text := 'keys.undo = "z"\nkeys = 3\n')
    with pytest.raises(StorageError, match="not valid TOML"):
        save_setting(path, "theme", "light")
    assert path.read_text() == text


@pytest.mark.parametrize("keys", ['["x"]', '"x"'])
def test_the_guards_key_and_its_setting_are_told_apart(path, keys):
    path.write_text(text := f"# My keys\n[keys]\nguard = {keys}\n")
    save_setting(path, "guard", "habits")
    assert path.read_text() == f'version = 1\nguard = "habits"\n{text}'
    assert load_settings(path) == (Settings(guard="habits", keys={"guard": json.loads(keys)}), [])
    path.write_text("[keys]\nguard = true\n")
    assert load_settings(path) == (Settings(guard="blunders"), [])


@pytest.mark.parametrize("comment", ["# my eyes", " ; my eyes"])
def test_a_comment_after_a_value_without_quotes_survives(path, comment):
    path.write_text(f"theme = light{comment}\n")
    assert load_settings(path) == (Settings(theme="light"), [])
    save_setting(path, "theme", "mono")
    assert path.read_text().endswith("# my eyes\n")


def test_a_new_key_goes_above_the_keys_table_with_the_version(path):
    path.write_text('[keys]\nundo = ["z"]\n')
    save_setting(path, "theme", "mono")
    assert load_settings(path) == (Settings(theme="mono", keys={"undo": ["z"]}), [])
    assert "version = 1" in path.read_text()


def test_writers_at_once_lose_no_setting(path):
    with ThreadPoolExecutor(len(CHANGES)) as pool:
        list(pool.map(lambda change: save_setting(path, *change), CHANGES.items()))
    assert load_settings(path) == (Settings(**CHANGES), [])
    assert {file.name for file in path.parent.iterdir()} - {LOCK} == {"settings.toml"}


def test_a_linked_file_stays_linked(path, tmp_path, symlink):
    real = tmp_path / "dotfiles.toml"
    real.write_text("")
    symlink(path, real)
    save_setting(path, "theme", "mono")
    assert path.is_symlink()
    assert "mono" in real.read_text()


def test_a_change_keeps_comments_and_bad_lines_and_clears_what_a_kill_left(path):
    path.write_text('version = 1\nnonsense\ntheme = "dark"  # by night\n')
    for leftover in (LOCK, ".settings.toml.4321.tmp"):
        path.with_name(leftover).touch()
    save_setting(path, "theme", "mono")
    assert path.read_text() == 'version = 1\nnonsense\ntheme = "mono"  # by night\n'
    assert {file.name for file in path.parent.iterdir()} - {LOCK} == {"settings.toml"}


@settings(max_examples=200, suppress_health_check=list(HealthCheck))
@given(
    at=st.integers(0, len(CLEAN)),
    cut=st.integers(0, 6),
    text=st.text("[]{}=\"'#\n\\.0xe-a ", max_size=5),
)
def test_a_mangled_file_still_takes_a_change(path, at, cut, text):
    path.write_text(CLEAN[:at] + text + CLEAN[at + cut :], encoding="utf-8")
    before, _ = load_settings(path)
    save_setting(path, "level", "best")
    assert load_settings(path)[0] == before._replace(level="best")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("true", "blunders"),
        ("Yes", "blunders"),
        ("false", "off"),
        ("off", "off"),
        ("Habits", "habits"),
    ],
)
def test_the_guard_was_once_a_switch(home, written, meant):
    (home / "settings.toml").write_text(f"guard = {written}")
    assert load_settings(home / "settings.toml") == (Settings(guard=meant), [])


@pytest.mark.parametrize(
    "level", ['"auto"', '"256"', '"512"', '"1024"', '"2048"', 256, 512, 1024, 2048]
)
def test_a_level_of_an_earlier_release_is_read_as_person(path, level):
    path.write_text(f"level = {level}")
    assert load_settings(path) == (Settings(level="person"), [])
