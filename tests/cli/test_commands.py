import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers import ONE_SAFE_MOVE, connect, keys_of, play, played, seeded
from tile_tui import __version__
from tile_tui.game.formats.native import write_game
from tile_tui.storage.files import StorageError

GAME = played(seeded(3), 60)
TEXT = write_game(GAME.record, GAME.state.score)


@pytest.fixture
def game_file(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(TEXT)
    return path


def test_version(run):
    assert run("--version") == (0, f"tile-tui {__version__}\n", "")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--mode chess", 2, "classic, survivor"),
        ("--size 9x4", 2, "2x2 to 8x8"),
        ("--size big", 2, "ROWSxCOLS"),
        ("--seed x", 2, "whole number"),
        ("--seed 1 --daily", 2, "not allowed"),
        ("--daily --position 000010000", 2, "not allowed"),
        ("--seed 0 scores", 2, "not allowed with scores"),
        ("--theme neon", 2, "dark, light"),
        ("autoplay --games 0", 2, "from 1"),
        ("--position 3,2|2,2", 1, "powers of two"),
        ("--position 0,0|0,0", 1, "no tile"),
        ("--position 2,x2|0,0 --mode classic", 1, "no x2 gate"),
        ("--position 2,0|0,0 --size 4x4", 1, "is 2x2"),
        ("hint .,.|.,.", 1, "no tile"),
        ("hint 1200000000000000 --level 512", 2, "person, best"),
        ("replay - --check", 1, "standard input: the file is empty"),
        ("hint 12", 1, "not a position"),
        ("replay missing.txt --check", 1, "No such file"),
        ("export", 1, "no game yet"),
        ("export 7", 1, "no game 7"),
        ("review", 1, "no game yet"),
    ],
)
def test_an_error_is_one_line_and_stores_nothing(run, home, arguments, status, cause):
    result = run(*arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (status, "", 1)
    assert cause in result.err
    assert not list(home.iterdir())


def test_scores(run):
    assert run("scores", "--json").out == "[]\n"
    run("--seed", 3, typed=keys_of(GAME) + "uy")
    (row,) = json.loads(run("scores", "--json").out)
    assert row.pop("date")
    assert row == {
        "id": 1,
        "mode": "classic",
        "size": "4x4",
        "score": GAME.state.score,
        "turns": 60,
        "best_tile": GAME.best_tile,
        "undos": 1,
        "hints": 0,
        "seed": 3,
        "guard": "off",
        "stops": 0,
        "tile_turn": GAME.best_tile_turn,
    }
    title, _, line = run("scores").out.splitlines()
    assert (title, line.split()[1]) == ("Classic 4x4", str(GAME.state.score))


def test_export_takes_the_last_game_or_a_numbered_one(run):
    run("--seed", 3, typed=keys_of(GAME))
    assert run("export").out == TEXT
    run("--mode", "doom")
    assert "mode: doom" in run("export").out
    assert run("export", 1).out == TEXT


def test_export_never_overwrites_unasked(run, game_file):
    run("--seed", 4)
    result = run("export", "-o", game_file)
    assert (result.status, game_file.read_text()) == (1, TEXT)
    assert "already exists" in result.err
    assert run("export", "-o", game_file, "--force").status == 0
    assert "seed: 4" in game_file.read_text()


def test_replay_check(run, game_file, home):
    line = f"60 moves, score {GAME.state.score}, best tile {GAME.best_tile}\n"
    assert run("replay", game_file, "--check") == (0, line, "")
    assert not list(home.iterdir())


def test_a_file_past_the_size_limit_is_refused(run, game_file):
    with game_file.open("ab") as file:
        file.truncate(32 * 2**20 + 1)
    assert "limit of 32 MB" in run("replay", game_file).err


def test_hint(run):
    assert run("hint", "2 4|. 8", "--json").status == 0
    assert run("hint", "2 4|8 16|. .").out.startswith("Hint: down.")
    assert json.loads(run("hint", "2 4|4 2", "--json").out)["best"] is None


def test_review_takes_a_file_or_the_last_game(run, game_file):
    from_file = json.loads(run("review", game_file, "--json").out)
    run("--seed", 3, typed=keys_of(GAME))
    assert json.loads(run("review", "--json").out) == from_file
    assert from_file["moves"] == GAME.state.turns
    assert json.loads(run("review", "-", "--json", typed=TEXT).out) == from_file
    run("review")
    assert json.loads(run("scores", "--json").out)[0]["hints"] == 2


def test_a_review_gives_moments_with_causes(run):
    run("--seed", 14, typed=keys_of(played(seeded(14), 999)))
    found = json.loads(run("review", "--json").out)
    causes = {mistake["turn"]: mistake["cause"] for mistake in found["mistakes"]}
    slips = found["slips"]
    assert (len(found["moments"]), found["next_habit"] in slips["habits"]) == (3, True)
    assert (slips["count"], slips["moves"]) == (sum(slips["habits"].values()), found["moves"])
    assert set(found["moments"]) < set(causes)
    assert (all(causes.values()), {"joins", "corner"} <= set(causes.values())) == (True, True)
    headings = [f"Move {turn}:" for turn in found["moments"]]
    printed = run("review").out
    assert all(
        words in printed
        for words in (
            found["advice"],
            *headings,
            f"tile-tui learn {found['next_habit']}",
            "missed join",
        )
    )
    assert " ".join(printed.split()).startswith(found["summary"])
    assert found["summary"].startswith(f"The game ended on move {found['moves']}")


def test_autoplay_is_seeded_bounded_and_stores_nothing(run, home):
    arguments = (
        "autoplay",
        "--mode",
        "doom",
        "--games",
        2,
        "--max-moves",
        15,
        "--seed",
        8,
        "--json",
    )
    result = run(*arguments)
    games = json.loads(result.out)["games"]
    assert [(game["seed"], game["turns"]) for game in games] == [(8, 15), (9, 15)]
    assert run(*arguments) == result
    assert not list(home.iterdir())


def test_hint_as_json(run):
    hint = json.loads(run("hint", ONE_SAFE_MOVE, "--json").out)
    facts = [hint[name] for name in ("best", "figure", "method", "level", "goal", "risks")]
    assert facts == ["left", "rating", "network", "person", 2048, {"left": 0, "right": 0.9}]
    assert hint["chances"] == {}
    assert hint["values"]["left"] > 4 * hint["values"]["right"]
    assert hint["why"].endswith("ends the game 9 times in 10.")
    assert hint["cause"] == "ends"
    assert (hint["habit"], hint["line"][0], hint["position"]) == ("safe", "left", ONE_SAFE_MOVE)


def test_hint_takes_its_level_from_the_settings_unless_one_is_given(run, home):
    (home / "settings.toml").write_text('level = "best"')
    for option, level in (([], "best"), (["--level", "person"], "person")):
        assert json.loads(run("hint", ONE_SAFE_MOVE, "--json", *option).out)["level"] == level


def test_the_json_has_the_fields_that_the_manual_lists(run):
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    run("--seed", 3, "--size", "2x3", typed=keys_of(played(seeded(3, size=(2, 3)), 99)))
    review = json.loads(run("review", "--json").out)
    hint = json.loads(run("hint", "2 4|. 8", "--json").out)
    (stats,), (score,) = (json.loads(run(name, "--json").out) for name in ("stats", "scores"))
    for printed in (review, review["mistakes"][0], hint, stats, score):
        assert f"`{{{', '.join(printed)}}}`" in manual


def test_hint_answers_a_line_for_each_line(run):
    result = run("hint", "-", typed="2 .|. .\n\n3 .|. .\r\n2 4|4 2\n")
    first, second, third = map(json.loads, result.out.splitlines())
    assert (first["method"], "powers of two" in second["error"], third["best"]) == (
        "exact",
        True,
        None,
    )
    assert (result.status, "line 3" in result.err) == (1, True)


def test_replay_gives_times_as_json(run):
    timed = TEXT.replace("\n\n", f"\ntimes-ms: -{' 10' * 59}\n\n")
    facts = json.loads(run("replay", "-", "--check", "--json", typed=timed).out)
    assert (facts["moves"], facts["milliseconds"]) == (60, 590)
    last = facts["splits"][-1]
    assert (last["tile"], last["milliseconds"]) == (GAME.best_tile, 10 * (last["turn"] - 1))
    assert (
        json.loads(run("replay", "-", "--check", "--json", typed=TEXT).out)["milliseconds"] is None
    )


def test_an_undone_mistake_is_reviewed_and_drilled_until_its_game_is_deleted(run, new_window):
    assert "Nothing to drill" in run("train", "--plain").out
    run("--position", ONE_SAFE_MOVE, typed="dua")
    (mistake,) = json.loads(run("review", "--json").out)["mistakes"]
    facts = [mistake[name] for name in ("turn", "played", "best", "cause", "habit", "undone")]
    assert facts == [1, "right", "left", "ends", "safe", True]
    assert mistake["line"][0] == "left"
    assert "ends the game 9 times in 10" in run("train", "--plain", typed="w\nd\n").out
    new_window().delete(1)
    assert "Nothing to drill" in run("train", "--plain").out


def test_stats_count_games_that_are_over_or_were_really_given_up(run):
    assert run("stats", "--json").out == "[]\n"
    won = played(seeded(1), 9999)
    run("--seed", 1, typed=keys_of(won))
    run("--position", "2 2|. .", typed="asdw" * 50)
    run("--seed", 3, typed=keys_of(GAME))
    run("--seed", 4, typed="as")
    run("--seed", 3, typed=keys_of(GAME))
    (row,) = json.loads(run("stats", "--json").out)
    assert (row["games"], row["mean_score"]) == (2, round((won.state.score + GAME.state.score) / 2))
    assert (row["reached"]["8"], row["reached"][str(won.best_tile)]) == (1, 0.5)
    assert "Classic 4x4: 2 games" in run("stats").out
    assert 0 < row["habits"]["chain"]["kept"] < row["habits"]["chain"]["of"]


def test_analyse_without_a_screen_prints_the_answer_and_stores_nothing(run, home):
    assert "Hint: down. Points to come, for perfect play" in run("analyze", "2 4|8 16|. .").out
    assert [path.name for path in home.iterdir()] == ["cache"]


def test_a_damaged_record_is_an_error_and_no_traceback(run, home):
    run("--seed", 3, typed=keys_of(GAME))
    for packed in (b"\xff" * 180, bytes(180)):
        with closing(sqlite3.connect(home / "games.db")) as db, db:
            db.execute("UPDATE moves SET packed = ?", (packed,))
        for command in ("export", "review"):
            assert (run(command).status, "damaged" in run(command).err) == (1, True)


def test_a_review_in_the_shell_counts_as_help_with_the_running_game(run, new_window):
    run("--size", "2x3", "--seed", 3, typed="asdw")
    run("review")
    assert new_window().game.help.hints == 1


def test_running_out_of_memory_is_one_line(run, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr("tile_tui.cli.coach.load_coach", exhausted)
    result = run("hint", "2 .|. .")
    assert (result.status, result.err.count("\n"), "memory" in result.err) == (1, 1, True)


def test_an_undone_move_that_is_not_legal_is_told_of_and_skipped(run, home):
    run("--position", ONE_SAFE_MOVE, typed="dua")
    with closing(sqlite3.connect(home / "games.db")) as db, db:
        db.execute("UPDATE taken_back SET direction = 'up'")
    result = run("review", "--json")
    assert (result.status, json.loads(result.out)["mistakes"]) == (0, [])
    assert "undone move of game 1 is damaged" in result.err


def test_drills_go_on_when_the_disk_takes_no_writes(run, monkeypatch):
    def full(*_):
        raise StorageError("the disk is full")

    run("--position", ONE_SAFE_MOVE, typed="d")
    run("review")
    monkeypatch.setattr("tile_tui.storage.database.Database.write", full)
    result = run("train", "--plain", typed="a\nw\nd\ns\n")
    assert (result.status, "right at the first try" in result.out) == (0, True)
    assert result.err.count("the disk is full") == 1


def test_an_sqlite_that_is_too_old_is_named(run, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 24, 0))
    assert "needs SQLite 3.25 or later" in run("scores").err


def test_exponents_need_their_flag_and_the_hint_shows_the_board_that_it_read(run):
    assert run("hint", "[[0,1],[2,4]]", "--exponents").out.splitlines()[1:] == [
        "   .    2",
        "   4   16",
    ]
    assert json.loads(run("hint", "0 1|2 4", "--exponents", "--json").out)["position"] == ". 2|4 16"
    assert "   4   16" in run("--position", "0 1|2 4", "--exponents").out
    for position, status in (("0 1|2 4", 0), ("0 3|2 4", 1)):
        result = run("hint", position)
        assert (result.status, "--exponents" in result.err) == (status, True)
    assert run("hint", "0 1|2 4", "--mode", "doom").err == ""


def test_stats_names_a_damaged_game_whose_habits_cannot_be_counted(run, new_window, database):
    play(new_window(seeded()), 999).close()
    with connect(database) as db:
        db.execute("UPDATE games SET snapshot = '{'")
    status, out, err = run("stats")
    assert (status, "1 game" in out, "game 1 is damaged" in err) == (0, True, True)


@pytest.mark.parametrize("command", [["hint"], ["analyse"], ["--plain", "--position"]])
def test_the_order_of_a_hexadecimal_code_is_named_wherever_it_is_read(run, command):
    assert "first character as the top left" in run(*command, "0x1234432112344320").err


def test_a_board_typed_on_four_lines_is_not_answered_as_four_boards(run):
    status, out, _ = run("hint", "-", typed="2 4 8 16\n" * 4 + "2 4|8 16\n")
    *rows, whole = map(json.loads, out.splitlines())
    assert ["one row of a larger board" in row["error"] for row in rows] == [True] * 4
    assert (status, whole["position"]) == (1, "2 4|8 16")


def test_a_seed_says_where_the_running_game_has_gone(run):
    assert run("--seed", 1, typed="asd").err == ""
    assert "running Classic 4x4 game is now among the past games" in run("--seed", 2).err


def test_an_export_reviews_as_its_game_does(run):
    keys = "\n".join("wdsa" * 12 + "uu" + "dwas" * 12)
    run("--seed", 2, "--guard", "habits", typed=keys)
    own, text = json.loads(run("review", "--json").out), run("export").out
    assert ("\nstopped-move: " in text, "\nundone-move: " in text) == (True, True)
    assert own["slips"]["count"] > 5
    assert json.loads(run("review", "-", "--json", typed=text).out) == own


def test_the_export_of_a_second_chance_counts_the_same_slips(run):
    run("--seed", 2, typed=keys_of(played(seeded(2), 999)) + "\nz\n" + "\n".join("wdsa" * 8))
    own, text = json.loads(run("review", "--json").out), run("export").out
    taken_over = int(re.search(r"continued-after: (\d+)", text)[1])
    assert own["slips"]["moves"] == own["moves"] - taken_over > 0
    assert f"Slips are counted from move {taken_over + 1}." in own["summary"]
    assert json.loads(run("review", "-", "--json", typed=text).out) == own


def test_plain_mode_offers_the_daily_game_after_a_loss_in_another(run):
    offer = "Today's daily game: tile-tui --daily --mode classic --size 2x2."
    assert offer in run("--size", "2x2", typed="wasd" * 40).out
    assert offer not in run("--size", "2x2", "--daily", typed="wasd" * 40).out
