import time
from dataclasses import replace

import pytest

from tests.helpers import LEFT, ONE_SAFE_MOVE, RIGHT, played, position, seeded, warnings_of
from tile_tui.coach import best_move
from tile_tui.engine import Direction
from tile_tui.engine.mirrors import canonical, mirrors_of
from tile_tui.game.game import Game, Kind
from tile_tui.lessons import training
from tile_tui.lessons.drills import Drill
from tile_tui.lessons.jobs import review
from tile_tui.lessons.requests import AskReview
from tile_tui.levels import Level

DAY = 24 * 60 * 60


def train(session):
    for game in training.games_to_review(session.store):
        *_, result = review(AskReview.of(game, Level.REACHES_512), lambda share: None)
        training.keep_review(session.store, game, result)
    return training.next_sitting(session.store)


@pytest.mark.parametrize("size", [(4, 4), (2, 3)])
def test_a_mirror_maps_boards_and_moves_alike(size):
    board = played(seeded(size=size), 9).board
    images = [mirror.board(board) for mirror in mirrors_of(board)]
    assert (len(set(images)), {canonical(image) for image in images}) == (
        len(images),
        {canonical(board)},
    )
    for mirror, image in zip(mirrors_of(board), images, strict=True):
        for way in Direction:
            assert image.slide(mirror.direction(way)).board == mirror.board(board.slide(way).board)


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
            training.record_try(session.store, sitting.answer(way))
    assert due_on == [0, 1, 4, 11, 12]
    assert len(set(boards)) == len(boards)


@pytest.mark.parametrize(("share_lost", "accepted"), [(0.09, True), (0.11, False)])
def test_a_move_that_gives_up_a_tenth_of_what_the_mistake_did_counts(drilled, share_lost, accepted):
    drill = train(drilled).current
    best, mistake = drill.advice.options
    value = best.value - share_lost * (best.value - mistake.value)
    options = best, mistake._replace(direction=Direction.UP, value=value), mistake
    drill = drill._replace(advice=drill.advice._replace(options=options))
    assert [drill.accepts(way) for way in (LEFT, Direction.UP, RIGHT)] == [True, accepted, False]


@pytest.fixture
def drilled(new_window):
    """A session with one drill due."""
    session = new_window(position(ONE_SAFE_MOVE))
    session.slide(RIGHT)
    train(session)
    return session


def test_a_drill_answered_early_stays_where_it_was_in_its_schedule(drilled):
    made = training.next_sitting(drilled.store).answer(LEFT)
    for _ in range(3):
        training.record_try(drilled.store, made)
    assert "in 19 hours" in training.what_is_next(drilled.store)


def test_a_drill_answered_under_a_wrong_date_is_due_once_the_date_is_right(drilled, monkeypatch):
    ten_years_on = time.time() + 3650 * DAY
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda: ten_years_on)
        training.record_try(drilled.store, training.next_sitting(drilled.store).answer(LEFT))
    assert training.what_is_next(drilled.store) == "1 drill due."
    sitting = training.next_sitting(drilled.store)
    training.record_try(drilled.store, sitting.answer(sitting.current.advice.best))
    assert "in 3 days" in training.what_is_next(drilled.store)


@pytest.mark.parametrize(
    "damage",
    [
        "lesson = 'junk'",
        "mode = 'chess'",
        "lesson = replace(lesson, '0.9,', 'NaN,')",
        "lesson = replace(lesson, '0.9,', '1e999,')",
    ],
)
def test_a_damaged_drill_is_told_of_and_promises_nothing(drilled, damage):
    drilled.store.write(lambda db: db.execute(f"UPDATE drills SET {damage}"))
    assert training.next_sitting(drilled.store).size == 0
    assert training.what_is_next(drilled.store).startswith("Nothing to drill")
    (warning,) = warnings_of(drilled)
    assert "damaged drill" in warning


def test_counting_drills_reads_one_sitting_of_them(drilled, monkeypatch):
    copy = """INSERT INTO drills (game, mode, position, cost, lesson)
        SELECT game, mode, ?, cost, lesson FROM drills LIMIT 1"""
    drilled.store.write(lambda db: db.executemany(copy, ((n,) for n in range(99))))
    read, from_card = [], Drill.from_card
    monkeypatch.setattr(Drill, "from_card", lambda card: read.append(card) or from_card(card))
    assert (training.what_is_next(drilled.store), len(read)) == ("100 drills due.", 10)
