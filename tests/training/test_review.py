import os
from dataclasses import replace
from functools import partial

import pytest

from tests.helpers import (
    LEFT,
    ONE_SAFE_MOVE,
    RIGHT,
    connect,
    play,
    played,
    position,
    seeded,
    settled,
    warnings_of,
)
from tile_tui.coach.answers import METHOD_VERSION, Habit, HabitCount, Level
from tile_tui.coach.solvers.exact import Exact
from tile_tui.game.record import Timeline, pack_time
from tile_tui.session.help import review_task
from tile_tui.session.worker import Task
from tile_tui.storage import paths
from tile_tui.storage.learning import ReviewResult
from tile_tui.storage.saver import Handle
from tile_tui.training import reviewer as review_cache
from tile_tui.training.review import ending_of, haste_of
from tile_tui.training.reviewer import review_game
from tile_tui.training.statistics import read_statistics

SMALL = played(seeded(3, size=(2, 3)), 99)


def reviewed(game, level=Level.REACHES_256):
    return Task(partial(review_game, game, level, None)).run()


@pytest.fixture
def judged(monkeypatch):
    """The moves that the coach has been asked about."""
    asked, judge = [], Exact.verdicts
    monkeypatch.setattr(
        Exact, "verdicts", lambda self, some, pulse: asked.extend(some) or judge(self, some, pulse)
    )
    return asked


def test_cutting_a_game_short_changes_no_earlier_grade():
    game = played(seeded(2), 999)
    whole = reviewed(game).mistakes
    cut = whole[-1].turn - 1
    early = reviewed(replace(game, record=game.record.until(cut), family="f00d")).mistakes
    assert early == whole[:-1] != ()


def test_a_second_look_judges_only_what_is_new(judged):
    first = reviewed(played(seeded(3, size=(2, 3)), 9))
    game = replace(played(seeded(3, size=(2, 3)), 9), family="f00d")
    judged.clear()
    assert (reviewed(game), reviewed(game), len(judged)) == (first, first, first.choices)
    assert reviewed(played(game, 2)).choices == len(judged) > first.choices


def test_a_damaged_result_is_worked_out_again(judged):
    expected = reviewed(SMALL)
    (file,) = paths.review_folder(SMALL.family).iterdir()
    file.write_bytes(file.read_bytes().replace(b",0],", b",1],"))
    assert (reviewed(SMALL), len(judged)) == (expected, 2 * expected.choices)


def test_a_move_that_was_undone_and_made_again_is_one_mistake():
    game = position(ONE_SAFE_MOVE).slid(RIGHT, 9).undone()
    assert [m.undone for m in reviewed(game).mistakes] == [True]
    assert [m.undone for m in reviewed(game.redone(9)).mistakes] == [False]


def test_a_result_follows_its_game_through_more_moves_and_deletion(new_window):
    session = play(new_window(seeded(3, size=(2, 3))), 99)

    def reviews():
        (figures,) = read_statistics(session.store, session.store.records.past_games()).values()
        return figures.reviews

    result = review_task(session, session.game).run()
    assert [kept.reasons for kept in reviews()] == [result.reasons] != [{}]
    session.undo()
    session.store.saver.flush()
    session.redo()
    assert reviews() == []
    folder = paths.review_folder(session.game.family)
    assert folder.exists()
    session.delete(1)
    assert not folder.exists()


def test_accuracy_follows_from_the_mistakes_and_is_shown_only_from_twenty_hard_choices():
    few = reviewed(position(ONE_SAFE_MOVE).slid(RIGHT, 9))._replace(hard_choices=19)
    (mistake,) = few.mistakes
    assert few.shown_accuracy is None
    enough = few._replace(hard_choices=20)
    assert enough.shown_accuracy == round(100 * (1 - mistake.cost / 20) ** 10, 1)
    assert few._replace(mistakes=()).accuracy == 100
    assert few._replace(mistakes=(mistake,) * 99).accuracy == 0


def test_the_graph_is_the_score_that_the_game_was_heading_for():
    (_, first), *_, (_, last) = reviewed(SMALL).graph
    assert first == pytest.approx(480, abs=5)
    assert SMALL.state.score <= last < first


def test_results_on_other_scales_are_kept_and_never_pooled(new_window):
    session = play(new_window(seeded(3, size=(2, 3))), 99)
    scales = [(METHOD_VERSION, "512", 58), (METHOD_VERSION, "best", 70), (1, "512", 80)]
    for method, level, accuracy in scales:
        result = ReviewResult(method, level, 99, accuracy, {})
        session.store.learning.keep_review(session.game, result, [])
    (figures,) = read_statistics(session.store, session.store.records.past_games()).values()
    assert figures.comparison()[-3:] == [
        ("Accuracy, best", "70%"),
        ("Accuracy, 512", "58%"),
        ("Accuracy, old 512", "80%"),
    ]


@pytest.mark.parametrize(
    ("text", "way", "ending"),
    [
        (ONE_SAFE_MOVE, RIGHT, "The last move loses 9 times in 10; left was safe."),
        ("8 8 32|64 128 256|512 8 32", LEFT, "By the last move, nothing could save it."),
        (ONE_SAFE_MOVE, LEFT, None),
    ],
)
def test_how_a_game_ended(text, way, ending):
    assert ending_of(Timeline(position(text).slid(way, 0).record)) == ending


@pytest.mark.parametrize(("milliseconds", "remarked"), [(200, True), (900, False)])
def test_hurried_mistakes_are_remarked_on(milliseconds, remarked):
    result = reviewed(SMALL)
    wrong = {mistake.turn for mistake in result.mistakes}
    times = (milliseconds if turn in wrong else 1000 for turn in range(1, SMALL.state.turns + 1))
    timeline = Timeline(SMALL.record._replace(times=b"".join(map(pack_time, times))))
    assert bool(haste_of(result, timeline)) is remarked


def test_the_level_follows_recent_games_and_wins_are_counted(new_window):
    session = new_window(seeded())
    assert session.level_for(session.game.board) == "512"
    for tile in (512, 1024, 1024, 2048, 8192):
        session.start(replace(seeded(), best_tile=tile))
        play(session, 60).restart()
    assert session.level_for(session.game.board) == "1024"
    session.change_setting("level", "best")
    assert session.level_for(session.game.board) == "best"
    (figures,) = read_statistics(session.store, session.store.records.past_games()).values()
    assert (figures.wins, figures.share_reaching(1024)) == (2, 0.8)


def test_each_level_has_results_of_its_own():
    game = position(ONE_SAFE_MOVE).slid(RIGHT, 9)
    for level in (Level.REACHES_256, Level.REACHES_512):
        assert reviewed(game, level).mistakes[0].advice.level is level


def test_the_cache_drops_its_oldest_games_and_reads_no_huge_file(home, monkeypatch):
    monkeypatch.setattr(review_cache, "TOTAL_MEGABYTES", 1)
    files = [paths.review_folder(family) / "results" for family in "abc"]
    for age, file in enumerate(files):
        review_cache.save(file, {"padding": " " * 400_000})
        os.utime(file.parent, (age, age))
    assert [bool(review_cache.load(file)) for file in files] == [False, True, True]
    monkeypatch.setattr(review_cache, "FILE_MEGABYTES", 0)
    assert review_cache.load(files[-1]) == {}


def test_the_last_twenty_games_are_compared_with_the_twenty_before(new_window):
    session = new_window()
    for number in range(45):
        session.store.saver.save(Handle(), replace(SMALL, family=str(number), peak_score=number))
    session.store.rows.write(lambda db: db.execute("UPDATE games SET finished = id WHERE finished"))
    (figures,) = read_statistics(session.store, session.store.records.past_games()).values()
    assert [game.score for game in figures.recent.games] == list(range(25, 45))
    assert [game.score for game in figures.earlier.games] == list(range(5, 25))


def test_one_position_is_drilled_from_a_run_of_mistakes_and_the_turning_point_cost_most_points():
    result = reviewed(position(ONE_SAFE_MOVE).slid(RIGHT, 9))
    (last,) = result.mistakes
    best, own = last.advice.options
    options = best._replace(value=9000), own._replace(value=6000, cost=0.33)
    early = last._replace(advice=last.advice._replace(options=options))
    mistakes = [early._replace(turn=turn) for turn in (10, 26, 90)] + [last._replace(turn=99)]
    result = result._replace(mistakes=tuple(mistakes))
    assert ([m.turn for m in result.worth_drilling], result.turning_point.turn) == ([99, 10], 10)


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ("UPDATE reviews SET level = '[/]'", "review of game 1"),
        ("UPDATE reviews SET moves = 'many'", "review of game 1"),
        ("UPDATE reviews SET accuracy = 101", "review of game 1"),
        ("""UPDATE reviews SET reasons = '{"risk": -1}'""", "review of game 1"),
        ("UPDATE habits SET counts = replace(counts, ': 5', ': 9')", "habit count of game 1"),
        ("UPDATE habits SET counts = replace(counts, ': 5', ': -5')", "habit count of game 1"),
        ("""UPDATE habits SET counts = '{"safe": {"kept": 1, "of": 1}}'""", "count of game 1"),
    ],
)
def test_a_row_that_makes_no_value_is_skipped_and_named(new_window, database, damage, named):
    session = settled(play(new_window(seeded()), 999))
    learning, stored = session.store.learning, session.store.game(1).handle.stored
    learning.keep_review(session.game, ReviewResult(1, Level.BEST, 99, 100.0, {"risk": 0}), [])
    learning.keep_habit_counts(stored, dict.fromkeys(Habit, HabitCount(5, 6)))
    assert (len(learning.reviews()), len(learning.habit_counts())) == (1, 1)
    with connect(database) as db:
        db.execute(damage)
    assert len(learning.reviews()) + len(learning.habit_counts()) == 1
    (warning,) = warnings_of(session)
    assert named in warning
