"""The real program in a real pseudo-terminal."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.helpers import keys_of, wait_until
from tests.process.helpers import GAME, KEYS, play_keys, saved
from tile_tui.storage.game_files import load_game_file
from tile_tui.storage.settings import load_settings
from tile_tui.storage.store import Store
from tools.pty_process import TILE_TUI, environment


def test_what_the_terminal_shows_after_slides_is_what_a_fresh_start_shows(start):
    def board(process):
        rows = process.screen.buffer
        cells = [rows[y][x] for y in range(22) for x in range(50)]
        return [(cell.data, cell.bg, cell.fg if cell.data != " " else "") for cell in cells]

    process = start("--mode", "endgame", "--seed", "1")
    for key in "asdwasdw":
        process.send(key)
        process.read_for(0.07)
    process.send("H")
    process.wait_for_text("Rules")
    process.send("Hsd")
    process.read_until_quiet(0.5)
    fresh = start()
    process.wait_until(lambda: board(process) == board(fresh))


def test_invalid_bytes_a_wrong_exported_size_and_redirected_errors_do_no_harm(start, home):
    process = start("--seed", "1", COLUMNS="20", LINES="5", streams={"stderr": subprocess.DEVNULL})
    process.send(b"\xff\xc3")
    play_keys(process)
    process.resize((30, 10))
    process.wait_for_text(f"Score {GAME.state.score}")


@pytest.mark.parametrize(
    ("env", "absent"),
    [
        ({"NO_COLOR": "1"}, rb"[\[;](3[0-8]|4[0-8]|9[0-7]|10[0-7])(;[0-9;]*)?m"),
        ({"COLORTERM": None, "TERM": "xterm"}, rb"[34]8;[25];"),
        ({"COLORTERM": None}, rb"[34]8;2;"),
        ({"STY": "123.pts-0.host", "TERM": "screen"}, rb"[34]8;2;"),
        ({"LC_ALL": "C"}, rb"[\x80-\xff]|\\u"),
        ({"TERM": "screen.linux"}, rb"[\x80-\xff]"),
    ],
    ids=["no colour", "16", "256", "GNU screen", "ASCII", "console"],
)
def test_a_lesser_terminal_is_sent_nothing_that_it_lacks(start, env, absent):
    process = play_keys(start("--seed", "1", **env))
    process.send("o")
    process.wait_for_text("Symbols")
    assert not re.search(absent, process.output)


def test_a_dumb_terminal_gets_plain_mode(start, home):
    process = start("--seed", "1", ready="Turns: 0", TERM="dumb")
    process.send(KEYS + "\n")
    process.wait_for_text("Turns: 17")
    process.read_until_quiet(0.2)
    process.process.terminate()
    assert process.wait_for_exit() == 0
    assert b"\x1b" not in process.output
    assert saved(home).record.packed == GAME.record.packed


def test_two_windows_lose_no_line_and_no_setting(start, home):
    first = play_keys(start("--seed", "1"))
    wait_until(lambda: saved(home).state.turns == 17)
    second = start()
    first.send("uuo\x1b[B\x1b[C")
    wait_until(lambda: saved(home).state.turns == 15)
    second.send("uo\x1b[C")
    second.wait_for_text("fork")
    for process in (first, second):
        process.send("\x03")
        process.wait_for_exit()
    store = Store(home / "games.db", pytest.fail)
    games = store.records.past_games()
    assert [store.game(game.id).game.state.turns for game in games] == [16, 15]
    assert load_settings(home / "settings.toml")[0][:2] == ("numeric", "light")


def test_with_a_locked_database_play_goes_on_and_saving_catches_up(start, home):
    process = start("--seed", "1")
    wait_until(lambda: saved(home))
    with closing(sqlite3.connect(home / "games.db", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        play_keys(process).wait_for_text("Cannot save")
    process.wait_for_text("caught up")
    assert saved(home).record.packed == GAME.record.packed


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_with_a_disk_that_takes_no_writes_play_goes_on_and_saving_catches_up(start, home):
    import resource

    process = start("--seed", "1")
    wait_until(lambda: saved(home))
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(process.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    play_keys(process).wait_for_text("Cannot save")
    resource.prlimit(process.process.pid, resource.RLIMIT_FSIZE, limits)
    process.wait_for_text("caught up")
    assert saved(home).record.packed == GAME.record.packed


def test_a_corrupt_database_is_set_aside_with_a_message(start, home):
    (home / "games.db").write_bytes(b"garbage" * 100)
    start().wait_for_text("corrupt")
    assert [path.read_bytes() for path in home.glob("*.corrupt-*")] == [b"garbage" * 100]


def test_a_newer_database_is_left_untouched_and_the_game_goes_to_a_file(start, home):
    with closing(sqlite3.connect(home / "games.db")) as db:
        db.execute("PRAGMA user_version = 99")
    before = (home / "games.db").read_bytes()
    process = play_keys(start("--seed", "1"))
    process.wait_for_text("newer")
    process.send("q")
    process.wait_for_exit()
    assert (home / "games.db").read_bytes() == before
    (rescued,) = home.glob("rescued/*.txt")
    assert load_game_file(rescued).record.packed == GAME.record.packed


def test_files_as_windows_saves_them_work_and_their_names_stay_text(start, home):
    (home / "themes").mkdir()
    theme = "\ufeff$background: #010203;\r\n"
    (home / "themes" / "[b]\x1b[5m.tcss").write_text(theme, encoding="utf-8")
    settings = '\ufefftheme = "[b]\\u001b[5m"\r\nsymbols = "Roman"\r\nundo_levels = "5"\r\n'
    (home / "settings.toml").write_text(settings, encoding="utf-8")
    process = start()
    assert all(words in process.text for words in ("Goal XI", "up to 5"))
    assert process.screen.buffer[0][0].bg == "010203"
    process.send("o")
    process.wait_for_text(r"[b]\x1b[5m")
    assert b"\x1b[5m" not in process.output


@pytest.mark.parametrize("argument", ["--version", "scores", "--plain"])
def test_commands_without_a_screen_load_neither_textual_nor_the_coach(home, argument):
    env = environment(home, PYTHONPROFILEIMPORTTIME="1")
    command = [sys.executable, "-m", "tile_tui", argument]
    imported = subprocess.run(
        command, env=env, input="", capture_output=True, text=True, check=True
    ).stderr
    assert "tile_tui.cli" in imported
    assert not re.search(r"\b(textual|tile_tui\.coach\.solvers)\b", imported)


def test_the_app_starts_without_the_coach(start, tmp_path):
    with (tmp_path / "imports").open("w+") as imports:
        start(PYTHONPROFILEIMPORTTIME="1", streams={"stderr": imports})
        imports.seek(0)
        imported = imports.read()
    assert "tile_tui.ui.app" in imported
    assert not re.search(r"\b(numpy|tile_tui\.coach\.solvers)\b", imported)


def test_an_old_style_mouse_report_is_never_taken_for_keys(start):
    process = start("--seed", "1")
    process.send(b"\x1b[MC\x80%")
    assert "Modes" not in play_keys(process).text


def test_a_terminal_that_is_known_by_its_name_gets_every_colour(start):
    assert b"8;2;" in start(TERM="alacritty", COLORTERM=None).output


def test_a_small_change_on_the_screen_sends_only_what_changed(start):
    process = start("--position", "2 . . .|4 . . .|8 . . .|16 . . .")
    process.read_until_quiet(0.5)
    sent = len(process.output)
    process.send("a")
    process.wait_for_bytes("◀".encode(), sent)
    process.read_until_quiet(0.5)
    # Textual by itself would send the board's whole row, twice.
    assert len(process.output) - sent < 350


def test_with_standard_error_closed_errors_stay_out_of_the_output(home):
    def run(arguments):
        command = ["sh", "-c", f"{TILE_TUI} {arguments} 2>&-"]
        done = subprocess.run(command, env=environment(home), input=b"as", capture_output=True)
        return done.returncode, done.stdout

    assert run("review") == (1, b"")
    run("--seed 1")
    assert json.loads(run("review --json")[1])["moves"] > 0


def test_a_game_piped_into_replay_is_shown_and_takes_keys_from_the_terminal(start, home):
    play_keys(start("--seed", "1")).send("q")
    wait_until(lambda: saved(home).state.turns == 17)
    process = start(
        command=("sh", "-c", f"{TILE_TUI} export | {TILE_TUI} replay -"), ready="0 of 17"
    )
    process.send("\x1b[C")
    process.wait_for_text("1 of 17")


def test_a_split_arrow_key_and_a_paste_with_escape_codes_play_no_wrong_move(start, home):
    process = start("--position", ". . . .|. 2 . .|. . . .|. . . .")
    process.send("\x1b[200~\x1b[1;32mada\x1b[0m:~$ ls\x1b[201~\x1b")
    process.read_for(0.3)
    process.send("[Dsq")
    process.wait_for_exit()
    assert keys_of(saved(home)) == "s"


def test_ctrl_l_draws_the_whole_screen_again(start):
    process = start("--seed", "1")
    process.read_until_quiet(0.5)
    before, offset = process.text, len(process.output)
    process.send("\x0c")
    process.read_until_quiet(0.5)
    assert b"Score" in process.output[offset:]
    assert b"quit" in process.output[offset:]
    assert process.text == before


@pytest.mark.parametrize("alt_and_move", ["\x1bs", "\x1b\x1b[B"])
def test_alt_with_a_move_key_never_leaves_practice_and_moves_the_ranked_game(
    start, home, alt_and_move
):
    start("--seed", "1").send("q")
    wait_until(lambda: saved(home))
    process = start("--position", "2 .|. .")
    process.send(f"{alt_and_move}q")
    process.wait_for_exit()
    assert (saved(home).seed, saved(home).state.turns) == (1, 0)


def test_a_textual_driver_gets_the_full_screen_game_on_pipes(home):
    served = {
        "TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver",
        "COLUMNS": "120",
        "ROWS": "40",
    }
    with subprocess.Popen(
        [TILE_TUI], env=environment(home, **served), stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        # The driver's packets have a letter, a length and a text. This one is the q key.
        output, _ = process.communicate(b"D\0\0\0\1q", timeout=60)
    assert (process.returncode, output.startswith(b"__GANGLION__")) == (0, True)
