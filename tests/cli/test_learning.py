import pytest

from tests.helpers import KEY_OF, ONE_SAFE_MOVE
from tile_tui.cli import main
from tile_tui.coach import keeping_habits
from tile_tui.coach.answers import Habit
from tile_tui.engine import Board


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
    for habit in Habit:
        out = learn(lambda board, count=habit.number: KEY_OF[keeping_habits(board, count)[0]])
        assert out.startswith(f"Lesson {habit.number} of 5: {habit.rule}.")
        assert "8 of 8 right at the first try.\nLesson passed." in out
        assert "Stopped." not in out
    assert ("An exception." in out, out.endswith("That is the last lesson.\n")) == (True, True)


def test_a_wrong_move_shows_its_board_and_a_failed_lesson_comes_again(learn):
    def wrong(board):
        broken = set(board.legal_moves) - set(keeping_habits(board, 1))
        return KEY_OF[next(iter(broken or board.legal_moves))]

    out = learn(wrong)
    assert all(words in out for words in ("Not the best", "After ", "6 to pass", "Stopped. Stay"))
    assert learn(lambda board: "q").startswith("Lesson 1")
    assert learn(lambda board: "n", "merge").endswith("Next: tile-tui learn bury\n")


def test_the_guard_works_in_plain_mode(run, home):
    (home / "settings.toml").write_text("guard = true")
    out = run("--position", ONE_SAFE_MOVE, typed="dd\nd\n").out
    assert ("Stopped. Left is safe" in out, out.count("Turns: 0"), "Turns: 1" in out) == (
        True,
        2,
        True,
    )
