"""Doom and Endgame in plain mode and the commands: passages, ranking and very large tiles."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tests.helpers import LEFT, UP, connect, play, position, settled
from tile_tui.engine.modes import MODES
from tile_tui.game.game import Kind
from tile_tui.storage.games import today

HUGE = 1 << 200
STEERED = ". x2 . {}|. . . .|. . . .|. . . ."


def test_plain_mode_says_what_each_gate_did(run):
    out = run("--position", ". /2 . 256|. /2 /2 2|16 x2 . 8|. x2 /2 32", typed="a").out
    assert (
        "Left. /2 halved 256 to 128. x2 doubled 8 to 16. /2 and /2 destroyed a 2. "
        "/2 and x2 left 32 as it was. 16 and 16 made 32. New "
    ) in out


def test_the_lesson_is_offered_in_the_first_game_among_gates_only(run):
    assert "tile-tui learn gates" in run("--mode", "doom", typed="asdw").out
    assert "learn gates" not in run("--mode", "endgame").out


def keep(session, text, *ways, **fields):
    session.start(replace(position(text, "doom", ranks=True), **fields))
    for way in ways:
        session.slide(way)
    return settled(session).game_id


def test_games_rank_by_best_tile_and_then_by_the_fewest_moves_that_made_it(run, new_window):
    session = new_window()
    points = keep(session, "64 64 . .|64 64 . .|. . . .|. . . .", LEFT)
    slow = keep(session, "128 . 128 .|256 . . .|. . . .|. . . .", LEFT, UP)
    quick = keep(session, STEERED.format(256), LEFT)
    assert (session.best, session.store.records.rank(session.game)) == (512, (1, 3))
    rows = json.loads(run("scores", "--json").out)
    assert [(r["id"], r["best_tile"], r["tile_turn"]) for r in rows] == [
        (quick, 512, 1),
        (slow, 512, 2),
        (points, 128, 1),
    ]
    assert run("scores").out.splitlines()[1].split()[:5] == ["#", "Tile", "On", "move", "Score"]


def test_the_daily_result_is_the_best_tile(new_window):
    session = new_window()
    keep(session, STEERED.format(256), LEFT, kind=Kind.DAILY, day=today())
    assert session.store.records.dailies().today(MODES["doom"], (4, 4)) == 512


def test_every_command_is_exact_in_json_and_short_in_words_at_2_to_the_200(run, new_window):
    session = new_window()
    keep(session, f". x2 . {HUGE // 2}|{HUGE // 4} {HUGE // 4} . .|. . . .|. . 2 .", LEFT)
    score, board = session.game.state.score, str(session.game.board)
    assert (score, new_window().best) == (HUGE // 2, HUGE)
    session.start(position(STEERED.format(4), "doom", ranks=True))
    play(session, 999).close()
    text = run("export", 1).out
    assert [json.loads(run("scores", "--json").out)[0][n] for n in ("score", "best_tile")] == [
        score,
        HUGE,
    ]
    assert json.loads(run("stats", "--json").out)[0]["best_score"] == score
    assert json.loads(run("replay", "-", "--json", typed=text).out)["best_tile"] == HUGE
    assert (
        json.loads(run("hint", board.replace(str(HUGE), "2^200"), "--json").out)["position"]
        == board
    )
    for command in (
        ("scores",),
        ("stats",),
        ("replay", "-", "--check"),
        ("review", "-"),
        ("hint", board),
        ("analyse", board),
        ("--position", board),
    ):
        result = run(*command, typed=text if "-" in command else "")
        assert (result.status, result.err, "2^200" in result.out) == (0, "", True), command
        assert max(map(len, result.out.split())) < 20, command


def test_the_review_and_the_replay_name_the_same_best_tile_after_it_was_halved(run):
    text = "tile-tui game 1\nmode: endgame\nstart: . x2 . 256|. . . .|. . . .|. . . .\n"
    text += "L d4=2 b1=/2\nR a4=2\n"
    assert "best tile 512" in run("replay", "-", "--check", typed=text).out
    review = run("review", "-", typed=text).out
    assert ("512" in review.splitlines()[0], "corner" in review) == (True, False)
    assert "doubled the largest tile 1 time, and halved it 1 time." in review


@pytest.mark.parametrize("name", ["format-1", "format-6"])
def test_stored_games_take_their_places_with_their_whole_tile(run, home, name):
    releases = Path(__file__).parents[1] / "storage" / "releases"
    shutil.copytree(releases / name, home, copy_function=shutil.copyfile, dirs_exist_ok=True)
    with connect(home / "games.db") as db:
        (game,) = db.execute("SELECT id FROM games WHERE mode = 'endgame'").fetchone()
    row = next(row for row in json.loads(run("scores", "--json").out) if row["id"] == game)
    replay = json.loads(run("replay", "-", "--json", typed=run("export", game).out).out)
    assert (row["best_tile"], row["tile_turn"]) == tuple(replay["splits"][-1].values())[:2]


def test_a_tile_that_3_0_cut_off_in_its_list_is_whole_again(run, home):
    releases = Path(__file__).parents[1] / "storage" / "releases"
    shutil.copytree(releases / "format-6", home, copy_function=shutil.copyfile, dirs_exist_ok=True)
    with connect(home / "games.db") as db:
        saved = json.loads(db.execute("SELECT snapshot FROM games WHERE id = 3").fetchone()[0])
        saved |= {"best_tile": 1 << 73, "splits": [[1 << 73, 9, None, False]]}
        query = "UPDATE games SET best_tile = ?, snapshot = ? WHERE id = 3"
        db.execute(query, ((1 << 63) - 1, json.dumps(saved)))
    assert json.loads(run("scores", "--json").out)[-1]["best_tile"] == 1 << 73
