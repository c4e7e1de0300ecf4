from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise

import pytest

from tests.helpers import (
    DOWN,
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
from tile_tui.coach import keeping_habits
from tile_tui.coach.answers import Cause, Choice, Habit, Lesson, Level, Tally
from tile_tui.coach.habits import count_habits
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State
from tile_tui.game.game import Kind
from tile_tui.game.record import Timeline
from tile_tui.session.help import review_task
from tile_tui.session.task import Task
from tile_tui.storage.saver import Handle
from tile_tui.training.account import Account
from tile_tui.training.lesson_text import READINGS
from tile_tui.training.review import Mistake, review_game
from tile_tui.training.statistics import read_statistics

SMALL = played(seeded(3, size=(2, 3)), 99)


def reviewed(game, level=Level.PERSON):
    return Task(partial(review_game, game, level, None)).run()


def is_reviewed(session):
    query = "SELECT count(*) FROM reviews WHERE game = ?"
    return session.store.rows.first(query, (session.game_id,)) == 1


def test_cutting_a_game_short_changes_no_earlier_grade():
    game = played(seeded(2), 999)
    whole = reviewed(game).mistakes
    cut = whole[-1].turn - 1
    early = reviewed(replace(game, record=game.record.until(cut))).mistakes
    assert early == whole[:-1] != ()


def test_a_move_that_was_undone_and_made_again_is_one_mistake():
    game = position(ONE_SAFE_MOVE).slid(RIGHT, 9).undone()
    assert [m.undone for m in reviewed(game).mistakes] == [True]
    assert [m.undone for m in reviewed(game.redone(9)).mistakes] == [False]


def test_a_result_follows_its_game_through_more_moves_and_deletion(new_window):
    session = play(new_window(seeded(3, size=(2, 3))), 99)
    review_task(session, session.game).run()
    assert is_reviewed(session)
    session.undo()
    session.store.saver.flush()
    session.redo()
    assert not is_reviewed(session)
    review_task(settled(session), session.game).run()
    assert is_reviewed(session)
    session.delete(1)
    assert session.store.rows.first("SELECT count(*) FROM reviews", ()) == 0


def test_wins_are_counted(new_window):
    session = new_window(seeded())
    for tile in (512, 1024, 1024, 2048, 8192):
        session.start(replace(seeded(), best_tile=tile))
        play(session, 60).restart()
    (figures,) = read_statistics(session.store, session.store.records.past_games()).values()
    assert (figures.wins, figures.share_reaching(1024)) == (2, 0.8)


def test_each_level_has_results_of_its_own():
    game = position(ONE_SAFE_MOVE).slid(RIGHT, 9)
    for level in Level:
        assert reviewed(game, level).mistakes[0].comparison.advice.level is level


def test_the_last_twenty_games_are_compared_with_the_twenty_before(new_window):
    session = new_window()
    for number in range(45):
        session.store.saver.save(Handle(), replace(SMALL, family=str(number), peak_score=number))
    session.store.rows.write(lambda db: db.execute("UPDATE games SET finished = id WHERE finished"))
    (figures,) = read_statistics(session.store, session.store.records.past_games()).values()
    assert [game.score for game in figures.recent.games] == list(range(25, 45))
    assert [game.score for game in figures.earlier.games] == list(range(5, 25))
    assert figures.comparison()[0] == ("", "Alone 45", "20 before", "Last 20")
    assert figures.comparison()[-1] == ("Mean score", "22", "14", "34")


def test_the_comparison_lists_the_five_largest_tiles(new_window):
    session = new_window()
    for tile in (64, 512):
        session.store.saver.save(Handle(), replace(SMALL, family=str(tile), best_tile=tile))
    (figures,) = read_statistics(session.store, session.store.records.past_games()).values()
    shares = {512: "50%", 256: "50%", 128: "50%", 64: "100%", 32: "100%"}
    assert figures.comparison()[1:-1] == [(f"Made {tile}", s) for tile, s in shares.items()]


def test_a_mistake_is_shown_in_its_games_state_or_else_on_a_board_of_its_own():
    game = played(seeded(), 9)
    timeline, (mistake,) = Timeline(game.record), review_with((5, 100)).mistakes
    assert mistake.state_in(timeline) == State(mistake.comparison.board, turns=4)
    assert mistake._replace(turn=99).state_in(timeline).turns == 9
    own = timeline.state_at(4)
    on_own_board = mistake.comparison._replace(board=own.board)
    assert mistake._replace(comparison=on_own_board).state_in(timeline) == own


def review_with(*mistakes, **fields):
    """Each mistake is its turn and the points that it lost, and may name more of its fields."""
    result = reviewed(position(ONE_SAFE_MOVE).slid(RIGHT, 9))
    (real,) = result.mistakes
    advice = real.comparison.advice
    best, own = advice.options

    def made(turn, lost, more=None):
        changed = advice._replace(options=(best, own._replace(cost=lost / 9000)), prospects=9000)
        return Mistake(turn, real.comparison._replace(advice=changed), **more or {})

    return result._replace(mistakes=tuple(made(*mistake) for mistake in mistakes), **fields)


def turns(mistakes):
    return [mistake.turn for mistake in mistakes]


def test_mistakes_close_together_are_one_moment_and_one_drill_which_show_the_costliest():
    result = review_with((100, 900), (110, 5000), (120, 900), (131, 900))
    assert (turns(result.moments), len(result.drills)) == ([110, 131], 2)


def test_the_three_moments_that_lost_the_most_points_come_in_the_order_of_play():
    result = review_with((10, 3000), (30, 2900), (50, 2000), (55, 2000), (90, 8000))
    assert turns(result.moments) == [10, 50, 90]


def test_a_mistake_that_was_undone_comes_after_those_that_stood():
    result = review_with((10, 8000, {"undone": True}), (30, 10), (50, 10), (70, 10))
    assert turns(result.moments) == [30, 50, 70]


def test_a_game_lost_on_a_staircase_has_one_moment_and_leads_to_the_rescue_lesson():
    game = position(READINGS[Lesson.RESCUE][0].position).slid(RIGHT, 0)
    result = reviewed(game)
    (moment,) = result.moments
    assert (moment.best.direction, moment.comparison.why.cause) == (DOWN, Cause.ENDS)
    assert Account(Timeline(game.record)).tip(result).lesson is Lesson.RESCUE


def test_a_program_that_keeps_the_habits_gets_few_mistakes_and_each_says_what_to_do():
    game = seeded(2)
    while ways := keeping_habits(game.board):
        game = game.slid(ways[0], 0)
    rest = [Choice(*choice) for choice in Timeline(game.record).choices(game.state.turns - 150)]
    coach = Coach(CLASSIC, Level.PERSON)
    advised = coach.advise_all([choice.board for choice in rest])
    listed = list(filter(None, map(coach.mistake, rest, advised)))
    assert 0 < len(listed) <= 5
    for found in listed:
        assert found.why.cause
        assert found.better.value in found.why.sentence.lower()


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ("UPDATE habits SET counts = replace(counts, ': 5', ': 9')", "habit count of game 1"),
        ("UPDATE habits SET counts = replace(counts, ': 5', ': -5')", "habit count of game 1"),
        ("""UPDATE habits SET counts = '{"safe": {"kept": 1, "of": 1}}'""", "count of game 1"),
    ],
)
def test_a_row_that_makes_no_value_is_skipped_and_named(new_window, database, damage, named):
    session = settled(play(new_window(seeded()), 999))
    learning, stored = session.store.learning, session.store.game(1).handle.stored
    learning.keep_habit_counts(stored, dict.fromkeys(Habit, Tally(5, 6)))
    assert len(learning.habit_counts()) == 1
    with connect(database) as db:
        db.execute(damage)
    assert learning.habit_counts() == {}
    (warning,) = warnings_of(session)
    assert named in warning


def test_only_a_review_of_the_players_own_game_is_stored(new_window):
    session = settled(new_window(SMALL))
    review = reviewed(SMALL)
    session.trainer.keep_review(replace(SMALL, kind=Kind.AUTOPLAY), review)
    assert not is_reviewed(session)
    session.trainer.keep_review(SMALL, review)
    assert is_reviewed(session)


def test_statistics_take_games_by_date_in_whatever_order_they_are_listed(new_window):
    session = settled(play(new_window(seeded()), 999))
    (listed,) = session.store.records.past_games()
    games = [listed._replace(family=str(-when), id=-when, finished=when) for when in (5, 9, 2)]
    (figures,) = read_statistics(session.store, games).values()
    assert [game.when for game in figures.games] == [2, 5, 9]


def test_a_review_counts_the_habits_and_reports_progress_in_small_steps():
    game, shares = played(seeded(2), 999), [0]
    review = review_game(game, Level.PERSON, None, shares.append)
    assert review.habits == count_habits(Timeline(game.record).choices(), CLASSIC)
    furthest = list(accumulate(shares, max))
    assert furthest[-1] == pytest.approx(1)
    assert max(later - earlier for earlier, later in pairwise(furthest)) < 0.25


def test_a_review_in_blocks_is_the_same_as_a_whole_one(monkeypatch):
    game = played(SMALL.undone().undone(), 99)
    whole = reviewed(game)
    monkeypatch.setattr("tile_tui.training.review._MOVES_AT_ONCE", 4)
    assert reviewed(game) == whole
