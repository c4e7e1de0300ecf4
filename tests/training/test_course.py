import textwrap
from collections import Counter

import pytest

from tests.helpers import DOWN, LEFT, RIGHT, UP, play, played, seeded, statistics
from tile_tui.coach import keeping_habits
from tile_tui.coach.habits import Afterstate, chain_of, chain_sum, count_habits
from tile_tui.coach.judging import Question, is_stopped
from tile_tui.coach.lessons import FIVE_HABITS, Lesson
from tile_tui.coach.settings import Level
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import canonical
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State
from tile_tui.game.record import Timeline
from tile_tui.game.wording import with_symbols
from tile_tui.progress import unwatched
from tile_tui.session.coach_tasks import analysis_task, counting_task
from tile_tui.storage.learning import Bookmark
from tile_tui.training.course import (
    GuidedGame,
    LessonRun,
    LessonSitting,
    habit_move,
    position_groups,
    right_moves,
)
from tile_tui.training.drills import Try
from tile_tui.training.lesson_text import READINGS

CHAIN = "256 128 64 32|2 4 8 16|. 2 4 .|. . . 2"


def boards_of(lesson):
    return [board for group in position_groups(lesson) for board in group]


def answer(run, count, *, right):
    for _ in range(count):
        drill = run.quiz.current
        run.quiz.answer(drill.right[0] if right else drill.played)


def test_lessons_are_taught_in_one_order_and_enforced_in_another():
    assert list(Lesson) == ["chain", "merge", "bury", "safe", "escape", "rescue", "gates"]
    assert Lesson.SAFE.habits == ["safe", "chain", "merge", "bury"]
    assert (Lesson.RESCUE.habits, Lesson.RESCUE.following) == (list(FIVE_HABITS), None)
    assert (Lesson.GATES.habits, Lesson.GATES.following) == (["safe", "grow", "room"], None)


@pytest.mark.parametrize("lesson", Lesson)
def test_in_every_position_the_lesson_decides_and_the_coach_agrees(lesson):
    for board in boards_of(lesson):
        right = right_moves(lesson, board)
        assert 0 < len(right) <= len(board.legal_moves) / 2
        assert lesson is Lesson.RESCUE or right == keeping_habits(board, mode=lesson.mode.id)
        quiz = LessonSitting(lesson, [board], ())
        why = quiz.explain(quiz.answer(quiz.current.played)).why
        assert (why.habit.lesson if why.habit else Lesson.RESCUE) is lesson
        assert Coach(lesson.mode, Level.PERSON).advise(board).best in right


def stopped_as_blunders(board, ways, mode=CLASSIC):
    advice = Coach(mode, Level.PERSON).advise(board)
    return [way for way in ways if is_stopped(Question(board, mode), advice, way)]


@pytest.mark.parametrize("lesson", Lesson)
def test_a_quiz_accepts_no_blunder_and_each_page_agrees_with_the_hint(lesson):
    for board in boards_of(lesson):
        assert not stopped_as_blunders(board, right_moves(lesson, board), lesson.mode), str(board)
    for page in READINGS[lesson]:
        advice = Coach(lesson.mode, Level.PERSON).advise(page.board)
        assert page.good in (None, advice.best), page.title
        assert page.bad is None or not advice.option(page.bad).is_best, page.title


def test_half_of_the_first_quiz_asks_to_build_the_chain():
    quiz, built = LessonRun(Lesson.CHAIN, (), None).quiz, 0
    while drill := quiz.current:
        after = drill.board.slide(quiz.answer(drill.right[0]).direction).board
        built += chain_sum(after.cells) > chain_sum(drill.board.cells)
    assert built == 4


@pytest.mark.parametrize("lesson", Lesson)
def test_each_page_marks_the_moves_that_its_lesson_would_choose(lesson):
    for page in READINGS[lesson]:
        right = right_moves(lesson, page.board)
        assert page.good in (None, *right)
        assert page.bad is None or page.bad in set(page.board.legal_moves) - set(right)


def test_what_the_pages_say_of_their_boards_is_true():
    chain, buried, trap = READINGS["chain"][1], READINGS["bury"][0], READINGS["escape"][0]
    stairs, opened, _, full, back = READINGS["rescue"]
    assert chain_of(chain.board.cells) == chain.cells
    assert Afterstate(buried.board, UP, CLASSIC).buried == buried.cells
    assert Board.parse(trap.position.replace("4 .|", "4 2|")).legal_moves == (DOWN,)
    assert stairs.board.slide(DOWN).board.cells[:15] == opened.board.cells[:15]
    assert [pair.tile for pair in Afterstate(stairs.board, DOWN, CLASSIC).lined_up] == [32, 8]
    assert full.board.slide(DOWN).board.cells[9:] == back.board.cells[9:]


@pytest.mark.parametrize(("right", "passes"), [(5, False), (6, True)])
def test_six_answers_at_the_first_try_pass_a_lesson(new_window, right, passes):
    trainer = new_window().trainer
    run = trainer.open_lesson(Lesson.CHAIN)
    answer(run, 8 - right, right=False)
    answer(run, 8, right=True)
    trainer.keep_lesson(run)
    assert new_window().trainer.next_lesson() == ("merge" if passes else "chain")


def test_an_answer_that_was_looked_up_earns_no_credit_even_after_a_new_launch(new_window):
    session = new_window()
    run = session.trainer.open_lesson(Lesson.BURY)
    analysis_task(session, run.quiz.current.board, CLASSIC)
    answer(run, 2, right=True)
    session.trainer.keep_lesson(run)
    resumed = new_window().trainer.open_lesson(Lesson.BURY)
    assert [made.credited for made in resumed.quiz.tries] == [False, True]


def test_a_lesson_continues_where_it_was_left_and_starts_again_once_it_is_over(new_window):
    trainer = new_window().trainer
    run = trainer.open_lesson(Lesson.SAFE)
    while run.part is not run.quiz:
        run.next_part()
    answer(run, 3, right=False)
    trainer.keep_lesson(run)
    resumed = new_window().trainer.open_lesson(Lesson.SAFE)
    assert trainer.open_lesson(Lesson.SAFE) is run
    assert (resumed.part, resumed.quiz.current) == (resumed.quiz, run.quiz.current)
    assert trainer.open_lesson(Lesson.SAFE, again=True).quiz.tries == []
    while run.part:
        run.next_part()
    trainer.keep_lesson(run)
    assert new_window().trainer.open_lesson(Lesson.SAFE).part == READINGS["safe"][0]


@pytest.mark.parametrize("way", Direction)
def test_answers_keep_their_credit_when_a_release_changes_the_positions(way):
    earned = [True, False] * 4
    bookmark = Bookmark(Lesson.CHAIN, 1, 3, [(way, credited) for credited in earned])
    assert [made.credited for made in LessonRun(Lesson.CHAIN, (), bookmark).quiz.tries] == earned


def test_a_lost_guided_game_is_tried_again_from_its_start():
    run = LessonRun(Lesson.SAFE, (), None)
    while not isinstance(run.part, GuidedGame):
        run.next_part()
    run.part.state = State(Board.parse("2 4 2 4|4 2 4 2|2 4 2 4|4 2 4 2"), turns=3)
    lost = run.part
    run.retry_game()
    assert (lost.is_over, lost.result.startswith("No move is left")) == (True, True)
    assert run.part.state == State(lost.start)


def test_a_move_that_is_certain_to_lose_is_headed_as_such():
    quiz = LessonSitting(Lesson.RESCUE, [READINGS["rescue"][0].board], ())
    assert quiz.answer(quiz.current.played).heading == "That loses the game"


def test_no_one_key_answers_a_sitting():
    board = next(b for b in boards_of(Lesson.CHAIN) if len(keeping_habits(b)) == 1)
    quiz, answers = LessonSitting(Lesson.CHAIN, [board] * 8, ()), Counter()
    while drill := quiz.current:
        answers[quiz.answer(drill.right[0]).direction] += 1
    assert answers == dict.fromkeys(Direction, 2)


def test_statistics_count_the_habits_of_old_games_and_again_after_more_moves(new_window):
    session = play(new_window(seeded()), 999)
    counting_task(session, statistics(session).uncounted).run(unwatched)
    assert [game.habits for game in statistics(session).figures] == [
        count_habits(Timeline(played(seeded(), 999).record).choices(), CLASSIC)
    ]
    session.undo()
    session.store.saver.flush()
    session.redo()
    assert (statistics(session).figures, statistics(session).uncounted) == ([], [1])


@pytest.mark.parametrize(
    ("page", "sentence", "cells"),
    [
        (
            0,
            "Down lines up the {32}s and the {8}s. Right leaves one empty cell and no pair.",
            (3, 6, 7, 10),
        ),
        (
            3,
            "After down, one more slide can put your {512} in a corner. After left, no slide can.",
            (1,),
        ),
    ],
)
def test_the_rescue_lesson_explains_its_answers(page, sentence, cells):
    quiz, board = LessonSitting(Lesson.RESCUE, [], ()), READINGS["rescue"][page].board
    why = quiz.explain(Try(quiz._drill(board), DOWN, right=True, credited=True)).why
    assert (why.sentence, why.cells) == (sentence, cells)


def test_a_guided_game_takes_no_move_past_its_end():
    game = GuidedGame(Board.parse(CHAIN), Lesson.CHAIN)
    while game.question:
        game.slide(keeping_habits(game.state.board)[0])
    assert [game.slide(way) for way in Direction] == [False] * 4


def test_a_guided_game_keeps_its_lesson_and_starts_from_a_position_that_was_not_asked():
    run = LessonRun(Lesson.MERGE, (), None)
    asked = {canonical(drill.board) for drill in run.quiz._waiting}
    while not isinstance(run.part, GuidedGame):
        run.next_part()
    assert (canonical(run.part.start) in asked, run.part.question.learned) == (
        False,
        ("chain", "merge"),
    )
    run.retry_game()
    assert run.part.question.learned == ("chain", "merge")


@pytest.mark.parametrize(
    ("text", "ways", "sentence"),
    [
        (
            "256 128 64 32|4 2 8 16|. 16 . .|. . . .",
            {RIGHT},
            "Right lines up two {16}s. Left does not.",
        ),
        ("2 4 8 16|. . . .|. . . .|. . . .", {DOWN}, "It is the only move."),
        (". . .|. 2 .|. . .", set(Direction), "No habit has a preference, so any move will do."),
    ],
)
def test_a_move_by_the_habits_comes_with_its_reason(text, ways, sentence):
    way, why = habit_move(Board.parse(text), CLASSIC)
    assert (way in ways, why.sentence) == (True, sentence)


def test_lessons_go_on_and_stay_passed_while_the_database_cannot_be_used(new_window, database):
    database.mkdir()
    session = new_window()
    run = session.trainer.open_lesson(Lesson.CHAIN)
    answer(run, 6, right=True)
    session.trainer.keep_lesson(run)
    assert (session.trainer.passed_lessons(), session.trainer.next_lesson()) == ({"chain"}, "merge")


def test_after_the_last_lesson_there_is_no_next_one(new_window):
    session = new_window()
    for lesson in Lesson:
        session.store.learning.pass_lesson(lesson)
    assert session.trainer.next_lesson() is None


@pytest.mark.parametrize(("columns", "lines"), [(23, 16), (40, 6)])
def test_every_page_fits_at_80x24_and_above_the_board_in_a_narrow_window(columns, lines):
    texts = [with_symbols(page.text) for pages in READINGS.values() for page in pages]
    assert max(len(textwrap.wrap(text, columns)) for text in texts) <= lines


def test_the_right_moves_of_a_lesson_ignore_the_habits_that_come_later():
    board = Board.parse("256 128 64 32|4 2 8 16|. 16 . .|. . . .")
    assert set(right_moves(Lesson.CHAIN, board)) == {LEFT, RIGHT}
    assert right_moves(Lesson.MERGE, board) == (RIGHT,)


def test_a_guided_game_asks_the_guard_about_the_habits_learned_so_far():
    game = GuidedGame(Board.parse("256 128 64 32|4 2 8 16|. 16 . .|. . . ."), Lesson.MERGE)
    assert game.question == (game.start, CLASSIC, "person", "habits", ("chain", "merge"))
    game.stopped_turns.add(0)
    assert (game.slide(UP), game.slide(LEFT)) == (False, True)
    assert game.result == "You made 0 of 1 moves without being stopped."
