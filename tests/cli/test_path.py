"""The steps to winning alone, in plain mode and the commands."""

import json

import pytest

from tests.helpers import (
    CORNERED,
    NEARLY_LOST,
    ONE_MOVE_FROM_WINNING,
    ONE_SAFE_MOVE,
    finish,
    position,
)
from tile_tui.coach.lessons import Lesson

# Left wins, and every step stops up.
CROWDED_WIN = ". 4 8 16|64 32 2 4|2 4 8 16|1024 1024 4 2"


@pytest.fixture
def play_from(run, new_window):
    """Type at a game of the player's own, which has come to a position."""

    def play(text, typed):
        new_window(position(text, ranks=True)).close()
        result = run("--plain", typed=typed)
        assert (result.status, result.err) == (0, "")
        return result.out

    return play


def test_a_player_goes_from_an_empty_home_through_three_steps_to_a_win_alone(
    run, play_from, monkeypatch
):
    out = run("--plain", typed="g\n1\n").out
    assert all(words in out for words in ("g brings a coach", "You are on step 1, habits."))
    for number, step in enumerate(("habits", "blunders", "light"), 1):
        monkeypatch.setattr("tile_tui.training.steps.READY_RATE", 99)
        out = play_from(CROWDED_WIN, "w\na\n")
        assert f"You won: you made 2048 on step {number}, {step}." in out
        assert "Stops: 1. Slips in 100 moves: 100.0.\nThe next step needs 99 or fewer." in out
        assert ("type g" in out, "Try step" in run("stats").out) == (False, False)
        monkeypatch.setattr("tile_tui.training.steps.READY_RATE", 100)
        assert f"type g{number + 1}." in play_from(CROWDED_WIN, "w\na\n")
        assert f"Try step {number + 1}" in run("stats").out
        run("--plain", typed=f"g{number + 1}\n")
    assert "3 light: Stops slips that cost 10% or more. ★ 2" in run("--plain", typed="g\n5\n").out
    firsts = ["first win alone" in play_from(ONE_MOVE_FROM_WINNING, "a\n") for _ in range(2)]
    (stats,) = json.loads(run("stats", "--json").out)
    assert stats["steps"] == {"habits": 2, "blunders": 2, "light": 2, "off": 2}
    assert (firsts, len(stats["best_moves"])) == ([True, False], 8)
    assert (stats["slips"], stats["second_chances"]) == ([100] * 6 + [0] * 2, [])


@pytest.mark.parametrize(
    ("typed", "step"),
    [("g3", "light"), ("g\n4", "minimal"), ("ga", "off"), ("3", "off"), ("g6", "off")],
)
def test_the_next_key_answers_g(run, new_window, typed, step):
    assert "Turns: 0  Largest" in run("--seed", 1, typed=f"{typed}\n").out
    assert new_window().step == step


def test_the_end_offers_the_step_before_after_three_losses_until_it_is_taken(play_from, new_window):
    finish(new_window(), "light", wins=False).close()
    assert "Next game" not in play_from(NEARLY_LOST, "a\na\n")
    offered, taken = play_from(NEARLY_LOST, "a\ng2\n").split("You are on step 2")
    assert "Next game, try step 2, blunders: type g2.\n" in offered
    assert "Next game" not in taken


def test_the_end_the_review_stats_and_the_next_launch_name_one_lesson(run, play_from, home):
    assert "Practise" not in play_from(ONE_SAFE_MOVE, "d\n")  # The coach has not been used yet.
    end = play_from(ONE_SAFE_MOVE, "i\nd\n")
    run("--plain", typed="ry")
    launch, stats = run("--plain").out, run("stats").out
    run("export", 1, "-o", home / "game.txt")
    lesson = Lesson(json.loads(run("review", home / "game.txt", "--json").out)["next_habit"])
    assert f"Practise: {lesson.rule.lower()}" in end
    assert all(f"Last review: {lesson.rule.lower()}" in out for out in (launch, stats))


def test_a_stop_is_in_the_review_and_the_scores_and_is_no_hint(run, play_from):
    play_from(ONE_SAFE_MOVE, "g2\nd\na\n")
    (score,) = json.loads(run("scores", "--json").out)
    assert (score["guard"], score["stops"], score["hints"]) == ("blunders", 1, 0)
    review = json.loads(run("review", "--json").out)
    assert [(m["played"], m["stopped"], m["undone"]) for m in review["mistakes"]] == [
        ("right", True, False)
    ]
    assert "left was better than right (stopped)" in run("review").out


@pytest.mark.parametrize(
    ("mode", "text", "key", "share"),
    [
        ("classic", CORNERED, "d", 1),
        ("classic", CORNERED, "w", 0),
        ("doom", "2 2 .|. . 4", "a", None),
        ("classic", "2 2 .|. . 4", "a", None),
    ],
)
def test_best_moves_is_null_where_it_is_not_counted(run, mode, text, key, share):
    run("--mode", mode, "--position", text, typed=key)
    assert json.loads(run("review", "--json").out)["best_moves"] == share
