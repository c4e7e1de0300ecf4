import json
import time
from dataclasses import replace
from datetime import datetime

import pytest

from tests.helpers import (
    LEFT,
    ONE_SAFE_MOVE,
    RIGHT,
    next_sitting,
    play,
    played,
    position,
    seeded,
    settled,
    warnings_of,
)
from tile_tui.coach import best_move
from tile_tui.coach.answers import Drill
from tile_tui.coach.judging import slip_habit
from tile_tui.engine import Direction
from tile_tui.engine.board import Board
from tile_tui.engine.mirrors import mirrors_of
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.game import Game, Kind
from tile_tui.progress import unwatched
from tile_tui.session.coach_tasks import (
    analysis_task,
    drills_task,
    review_task,
    tasks_before_drills,
)
from tile_tui.storage import learning
from tile_tui.storage.learning import Schedule
from tile_tui.training.trainer import after_try, days_until

DAY = 24 * 60 * 60


def best_of(session):
    return next_sitting(session).current.advice.best


def train(session):
    for job in tasks_before_drills(session):
        job.run(unwatched)
    return next_sitting(session)


def test_mirror_images_of_one_mistake_are_one_drill(new_window):
    session = new_window(position(ONE_SAFE_MOVE))
    session.slide(RIGHT)
    session.start(position("32 8 64 4|2 256 16 8|512 32 8 4|2 8 2 2"))
    session.slide(LEFT)
    assert train(session).size == 1


def test_autoplay_running_games_and_moves_before_a_branch_give_no_drill(new_window):
    session = new_window(replace(position(ONE_SAFE_MOVE), kind=Kind.AUTOPLAY))
    session.slide(RIGHT)
    session.start(position(ONE_SAFE_MOVE, ranks=True))
    session.slide(RIGHT)
    session.undo()
    small = played(seeded(3, size=(2, 3)), 99).undone()
    session.start(Game.branch(small.record, small.state))
    session.slide(best_move(small.board))
    assert train(session).size == 0


def test_a_success_comes_back_later_each_time_and_a_miss_at_once(new_window, monkeypatch):
    session = new_window(position(ONE_SAFE_MOVE))
    session.slide(RIGHT)
    now, boards, due_on = time.time(), [], []
    for day in range(13):
        monkeypatch.setattr("time.time", lambda day=day: now + day * DAY)
        if drill := (sitting := train(session)).current:
            due_on.append(day)
            boards.append(drill.board)
            way = drill.played if day == 11 else drill.advice.best
            session.trainer.record_try(sitting.answer(way))
    assert due_on == [0, 1, 4, 11, 12]
    assert len(set(boards)) > 2


def test_a_drill_has_the_advice_of_a_hint_and_accepts_its_move(drilled):
    (drill,) = drills_task(drilled).run()
    assert drill.advice == analysis_task(drilled, drill.board, drill.mode).run().advice
    assert (drill.right, drill.played) == ((LEFT,), RIGHT)


def test_a_drill_is_judged_at_the_present_level_and_keeps_its_schedule(drilled):
    own = drilled.trainer
    own.record_try(next_sitting(drilled).answer(next_sitting(drilled).current.played))
    drilled.change_setting("level", "best")
    drill = train(drilled).current
    assert (drill.advice.level, drill.tries) == ("best", 1)


def test_a_drill_whose_move_is_now_accepted_is_retired_and_keeps_its_row(drilled):
    old = json.dumps([ONE_SAFE_MOVE, "left", ["advice", "in another form"]])
    change = "UPDATE drills SET mistake = ?, streak = 2, tries = 3, due = 5"
    drilled.store.rows.write(lambda db: db.execute(change, (old,)))
    assert drilled.trainer.count_due() == 1
    assert (train(drilled).size, drilled.trainer.count_due()) == (0, 0)
    kept = drilled.store.learning.schedule_of(Drill(CLASSIC, Board.parse(ONE_SAFE_MOVE), LEFT))
    assert (kept, warnings_of(drilled)) == (Schedule(2, 5, 3), [])


@pytest.fixture
def drilled(new_window):
    """A session with one drill due."""
    session = new_window(position(ONE_SAFE_MOVE))
    session.slide(RIGHT)
    train(session)
    return session


def test_a_drill_answered_early_stays_where_it_was_in_its_schedule(drilled):
    made = next_sitting(drilled).answer(best_of(drilled))
    for _ in range(3):
        drilled.trainer.record_try(made)
    assert "tomorrow" in drilled.trainer.what_is_next()


def test_a_drill_answered_under_a_wrong_date_is_due_once_the_date_is_right(drilled, monkeypatch):
    ten_years_on = time.time() + 3650 * DAY
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda: ten_years_on)
        drilled.trainer.record_try(next_sitting(drilled).answer(best_of(drilled)))
    assert drilled.trainer.what_is_next() == "1 drill due."
    sitting = next_sitting(drilled)
    drilled.trainer.record_try(sitting.answer(sitting.current.advice.best))
    assert "in 3 days" in drilled.trainer.what_is_next()


@pytest.mark.parametrize(
    "damage",
    [
        "mistake = 'junk'",
        "mode = 'chess'",
        "mistake = replace(mistake, 'right', 'up')",
        "tries = -1",
    ],
)
def test_a_damaged_drill_is_told_of_and_promises_nothing(drilled, damage):
    drilled.store.rows.write(lambda db: db.execute(f"UPDATE drills SET {damage}"))
    assert next_sitting(drilled).size == 0
    assert drilled.trainer.what_is_next().startswith("Nothing to drill")
    (warning,) = warnings_of(drilled)
    assert "damaged drill" in warning


def test_a_sitting_favours_the_habit_to_practise(new_window):
    session = new_window()
    for seed in range(3, 7):
        session.start(seeded(seed))
        review_task(settled(play(session, 999)), session.game).run()
    stored = session.store.rows.read(lambda db: db.execute("SELECT habit FROM drills").fetchall())
    lesson = session.trainer.lesson_to_practise()
    asked = drills_task(session).run()
    habits = [slip_habit(d.board, d.mode, d.advice, d.played) for d in asked]
    favoured = min(stored.count((lesson,)), 10)
    assert (len(stored) > len(asked) == 10, favoured > 0) == (True, True)
    assert (habits[:favoured], lesson in habits[favoured:]) == ([lesson] * favoured, False)


def test_counting_drills_reads_one_sitting_of_them(drilled, monkeypatch):
    copy = """INSERT INTO drills (game, mode, position, cost, mistake)
        SELECT game, mode, ?, cost, mistake FROM drills LIMIT 1"""
    drilled.store.rows.write(lambda db: db.executemany(copy, ((n,) for n in range(99))))
    read = []
    monkeypatch.setattr(learning, "load_board", lambda text: read.append(1) or Board.parse(text))
    assert (drilled.trainer.what_is_next(), len(read)) == ("10 drills due.", 10)


def test_an_answer_that_the_analysis_board_showed_is_not_credited(drilled):
    own, sitting = drilled.trainer, train(drilled)
    analysis_task(
        drilled, mirrors_of(sitting.current.board)[3].board(sitting.current.board), CLASSIC
    )
    own.record_try(made := sitting.answer(sitting.current.advice.best))
    assert (made.right, "seen the answer" in made.verdict, sitting.right_at_first) == (
        True,
        True,
        0,
    )
    assert own.what_is_next() == "1 drill due."


def test_a_drill_solved_at_night_is_due_on_the_next_local_day(drilled, in_california):
    own = drilled.trainer
    in_california("2031-02-03 23:00")
    own.record_try(next_sitting(drilled).answer(best_of(drilled)))
    in_california("2031-02-03 23:59")
    assert own.count_due() == 0
    in_california("2031-02-04 00:01")
    assert own.count_due() == 1


def test_a_miss_starts_the_schedule_again_and_the_longest_wait_is_60_days():
    now = datetime(2026, 3, 1, 12).timestamp()
    assert after_try(Schedule(4, now, 7), now, right=False) == (0, now, 8)
    longest = after_try(Schedule(5, now, 7), now, right=True)
    assert (longest.streak, days_until(longest.due, now), longest.tries) == (5, 60, 8)


def test_a_drill_is_explained_by_the_cause_of_its_mistake(drilled):
    sitting = next_sitting(drilled)
    made = sitting.answer(sitting.current.played)
    found = sitting.explain(made)
    assert (found.worse, found.why.cause) == (made.direction, "ends")


def test_a_missed_drill_is_asked_once_more_and_only_once(drilled):
    sitting, tries = next_sitting(drilled), []
    while drill := sitting.current:
        tries.append(drill.tries)
        illegal = next(way for way in Direction if way not in drill.board.legal_moves)
        assert sitting.answer(illegal) is None
        sitting.answer(drill.played)
    assert (tries, sitting.answer(LEFT)) == ([0, 1], None)


@pytest.mark.parametrize(("days", "is_due"), [(60, False), (61, False), (63, True)])
def test_only_a_date_past_the_longest_wait_counts_as_wrong(drilled, days, is_due):
    (drill,) = drilled.trainer.due_drills()
    drilled.store.learning.reschedule(drill, Schedule(5, time.time() + days * DAY, 5))
    assert drilled.trainer.count_due() == is_due


def test_the_next_drill_may_be_later_today(drilled, in_california):
    (drill,) = drilled.trainer.due_drills()
    in_california("2031-02-03 09:00")
    drilled.store.learning.reschedule(drill, Schedule(1, time.time() + 3600, 1))
    assert "The next one is later today," in drilled.trainer.what_is_next()
    drilled.store.learning.reschedule(drill, Schedule(1, time.time() + DAY, 1))
    assert "The next one is tomorrow," in drilled.trainer.what_is_next()


@pytest.mark.parametrize(("due", "reviews"), [(9, 1), (10, 0)])
def test_older_games_are_reviewed_only_until_a_sitting_is_full(drilled, monkeypatch, due, reviews):
    games = [(drilled.game_id, True), (drilled.game_id, False)]
    monkeypatch.setattr(drilled.store.learning, "latest_games", lambda limit: games)
    monkeypatch.setattr(drilled.trainer, "count_due", lambda: due)
    assert len(list(tasks_before_drills(drilled))) == reviews
