import re

import pytest

from tests.helpers import CORNERED, KEY_OF, ONE_SAFE_MOVE, keys_of, played, seeded
from tile_tui.cli import main
from tile_tui.coach import keeping_habits
from tile_tui.coach.habits import Position
from tile_tui.coach.lessons import Lesson
from tile_tui.engine import Board
from tile_tui.engine.mirrors import canonical
from tile_tui.training.course import position_groups, right_moves


@pytest.fixture
def learn(capsys, monkeypatch):
    """Take a lesson, reading only what is printed, and return all of that."""

    def take(choose, *habit):
        printed = []

        class Learner:
            def isatty(self):
                return False

            def __iter__(self):
                return self

            def __next__(self):
                printed.append(capsys.readouterr().out)
                return choose(Board.parse("\n".join(printed[-1].splitlines()[-4:])))

        monkeypatch.setattr("sys.stdin", Learner())
        assert main(["learn", *habit, "--plain"]) == 0
        return "".join(printed) + capsys.readouterr().out

    return take


def test_the_whole_course_is_passed_by_keeping_the_habits_from_an_empty_home(learn):
    for lesson in Lesson:

        def choose(board, lesson=lesson):
            is_asked = any(
                canonical(board) == canonical(b) for g in position_groups(lesson) for b in g
            )
            right = is_asked and right_moves(lesson, board)
            return KEY_OF[(right or Position(board, lesson.mode, lesson.habits).keeping())[0]]

        out = learn(choose)
        assert out.startswith(f"Lesson {lesson.number} of 7: {lesson.rule}.")
        assert "8 of 8 right at the first try.\nLesson passed." in out
        assert not any(words in out for words in ("Points to come", "{"))
    assert out.endswith("Next: tile-tui --mode endgame --guard habits\n")


def test_a_wrong_move_shows_both_boards_and_the_lesson_continues_after_quitting(learn):
    answers = iter(range(9))

    def wrong(board):
        broken = set(board.legal_moves) - set(keeping_habits(board))
        return KEY_OF[broken.pop()] if next(answers) < 2 else "q"

    out = learn(wrong)
    assert (out.count("Not the best"), len(re.findall(r"After \w+:", out))) == (2, 4)
    out = learn(lambda board: "n")
    assert all(words in out for words in ("Lesson 1", "Position 3 of 10", "6 to pass"))
    assert learn(lambda board: "n", "merge").endswith("Next: tile-tui learn bury\n")


def test_the_guard_works_in_plain_mode(run, home):
    (home / "settings.toml").write_text("guard = true")
    out = run("--position", ONE_SAFE_MOVE, typed="dd\nd\n").out
    assert "Stopped. Stay alive. Right leaves one empty cell and no pair" in out
    assert (out.count("Turns: 0"), "Turns: 1" in out) == (2, True)
    assert "Stopped" not in run("--position", ONE_SAFE_MOVE, "--guard", "off", typed="d").out
    assert (home / "settings.toml").read_text() == "guard = true"


def test_a_guarded_game_in_plain_mode_ends_with_its_stops_and_their_lesson(run):
    out = run("--position", ONE_SAFE_MOVE, "--seed", 1, "--guard", "habits", typed="d\ni\nd\n").out
    assert "Hint: left. Rating" in out
    assert (
        "Stops: 1. Slips in 100 moves: 100.0.\nPractise: stay alive, with tile-tui learn safe.\n"
        in out
    )


def test_a_stop_in_plain_mode_shows_the_board_as_the_move_would_leave_it(run):
    out = run("--position", CORNERED, "--guard", "blunders", typed="w").out
    assert "\nPreview of up: 2 8 16 2 | 4 64 256 512 | 32 . . . | . . . .\n" in out
    assert "Turns: 0  Largest" in out


def test_a_habit_is_taught_at_its_first_stop_and_never_again(run):
    outs = [run("--position", CORNERED, "--guard", "light", typed="w").out for _ in range(2)]
    assert ["Your chain runs along a wall" in out for out in outs] == [True, False]


def test_a_habit_whose_lesson_is_passed_is_not_taught_again(run, new_window):
    new_window().store.learning.pass_lesson("chain")
    out = run("--position", CORNERED, "--guard", "light", typed="w").out
    assert ("Stopped. Build the chain." in out, "Your chain runs" in out) == (True, False)


def test_a_second_chance_in_plain_mode(run):
    lost = played(seeded(2), 999)
    assert "comes after a lost game" in run("--seed", 2, typed="z").out
    assert "z gives a second chance." in run("--plain", typed=keys_of(lost)).out
    assert "moves, to the last board with room. The guard is on." in run("--plain", typed="z").out
    out = run("--plain", typed="\n".join("wasd" * 300)).out
    assert all(words in out for words in ("This is a second chance.", "Stopped."))
