from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise

import pytest

from tests.helpers import (
    CORNERED,
    DOWN,
    LEFT,
    ONE_SAFE_MOVE,
    RIGHT,
    UP,
    connect,
    play,
    played,
    position,
    seeded,
    settled,
    statistics,
    warnings_of,
)
from tile_tui.coach import best_move, keeping_habits
from tile_tui.coach.answers import Cause, Choice
from tile_tui.coach.habits import count_habits
from tile_tui.coach.lessons import GameFigures, Habit, Lesson, SlipTally, Tally
from tile_tui.coach.settings import Level
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State
from tile_tui.game.game import Game, Kind
from tile_tui.game.record import Timeline
from tile_tui.session.coach_tasks import review_task
from tile_tui.session.task import Task
from tile_tui.training.lesson_text import READINGS
from tile_tui.training.review import Mistake, review_game
from tile_tui.training.statistics import statistics_of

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
    figures = statistics(session)
    assert (sum(game.won for game in figures.games), figures.share_reaching(1024)) == (2, 0.8)


def test_each_level_has_results_of_its_own():
    game = position(ONE_SAFE_MOVE).slid(RIGHT, 9)
    for level in Level:
        assert reviewed(game, level).mistakes[0].comparison.advice.level is level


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
        board = Board(4, 4, (2 ** (turn % 13 + 1), *real.comparison.board.cells[1:]))
        return Mistake(turn, real.comparison._replace(advice=changed, board=board), **more or {})

    return result._replace(mistakes=tuple(made(*mistake) for mistake in mistakes), **fields)


def turns(mistakes):
    return [mistake.turn for mistake in mistakes]


def test_mistakes_close_together_are_one_moment_and_one_drill_which_show_the_costliest():
    result = review_with((100, 900), (110, 5000), (120, 900), (131, 900))
    assert (turns(result.moments), len(result.drills)) == ([110, 131], 2)


def test_the_three_moments_that_lost_the_most_points_come_in_the_order_of_play():
    result = review_with((10, 3000), (30, 2900), (50, 2000), (55, 2000), (90, 8000))
    assert turns(result.moments) == [10, 50, 90]


@pytest.mark.parametrize(
    ("late", "moments"),
    [({}, [10, 30, 95]), ({"stopped": True}, [10, 30, 50]), ({"undone": True}, [10, 30, 50])],
)
def test_one_moment_of_a_lost_game_was_really_played_in_its_trouble(late, moments):
    result = review_with((10, 9000), (30, 8000), (50, 7000), (70, 20), (95, 10, late))
    assert turns(result._replace(trouble_from=90).moments) == moments
    assert turns(result.moments) == [10, 30, 50]


def test_the_advice_is_the_habit_whose_slips_cost_most():
    slips = {Habit.BURY: SlipTally(30, 0.9), Habit.CHAIN: SlipTally(4, 1.2)}
    tip = review_with()._replace(figures=GameFigures(slips=slips, moves=99)).tip
    assert (tip.lesson, tip.reason) == ("chain", "This habit cost you most, with 4 slips.")


def test_the_graph_of_a_sound_win_stays_high_and_a_dead_board_is_zero():
    game = position("1024 512 256 128|8 16 32 64|4 2 . .|. . . .")
    while not game.won:
        game = game.slid(best_move(game.board, level="person"), 0)
    won, lost = reviewed(game).graph, reviewed(played(seeded(2), 999))
    assert (min(won) > 0.5, lost.graph[-1], lost.graph[0] > 0.9) == (True, 0, True)
    assert 10 <= lost.moves + 1 - lost.trouble_from < lost.moves


def test_a_mistake_that_was_undone_comes_after_those_that_stood():
    result = review_with((10, 8000, {"undone": True}), (30, 10), (50, 10), (70, 10))
    assert turns(result.moments) == [30, 50, 70]


def test_a_game_lost_on_a_staircase_has_one_moment_and_leads_to_its_habit():
    game = position(READINGS[Lesson.RESCUE][0].position).slid(RIGHT, 0)
    result = reviewed(game)
    (moment,) = result.moments
    assert (moment.best.direction, moment.comparison.why.cause) == (DOWN, Cause.ENDS)
    assert result.tip.lesson is Lesson.SAFE


def test_a_program_that_keeps_the_habits_gets_no_mistake_even_in_its_last_moves():
    game = seeded(2)
    while ways := keeping_habits(game.board):
        game = game.slid(ways[0], 0)
    rest = [Choice(*choice) for choice in Timeline(game.record).choices(game.state.turns - 150)]
    coach = Coach(CLASSIC, Level.PERSON)
    advised = coach.advise_all([choice.board for choice in rest])
    assert not any(map(coach.mistake, rest, advised))
    assert any(
        advice.option(way).cost > 0.15 for (_, way), advice in zip(rest, advised, strict=True)
    )


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ("UPDATE habits SET best_moves = 3", "count of game 1"),
        ("UPDATE habits SET counts = replace(counts, ': 5', ': 9')", "count of game 1"),
        ("UPDATE habits SET counts = replace(counts, ': 5', ': -5')", "count of game 1"),
        ("""UPDATE habits SET slips = '{"safe": [1, 0.5]}'""", "count of game 1"),
    ],
)
def test_a_row_that_makes_no_value_is_skipped_and_named(new_window, database, damage, named):
    session = settled(play(new_window(seeded()), 999))
    learning, stored = session.store.learning, session.store.game(1).handle.stored
    learning.keep_figures(stored, GameFigures(dict.fromkeys(Habit, Tally(5, 6)), Tally(1, 2)))
    assert len(learning.figures([1])) == 1
    with connect(database) as db:
        db.execute(damage)
    assert learning.figures([1]) == {}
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
    (figures,) = statistics_of(games).values()
    assert [game.when for game in figures.games] == [2, 5, 9]


def test_a_review_counts_the_habits_and_reports_progress_in_small_steps():
    game, shares = played(seeded(2), 999), [0]
    review = review_game(game, Level.PERSON, None, shares.append)
    assert review.figures.habits == count_habits(Timeline(game.record).choices(), CLASSIC)
    furthest = list(accumulate(shares, max))
    assert furthest[-1] == pytest.approx(1)
    assert max(later - earlier for earlier, later in pairwise(furthest)) < 0.25


def test_a_stopped_blunder_is_a_mistake_that_was_caught_and_makes_a_moment_and_a_drill():
    result = reviewed(position(CORNERED).stopped(UP).slid(RIGHT, 9))
    (caught,) = result.mistakes
    assert (caught.turn, caught.note, caught.own.direction) == (1, "stopped", UP)
    assert (result.moments, result.drills) == ([caught], [caught.drill])


def test_a_stopped_move_that_was_played_anyway_is_one_mistake():
    result = reviewed(position(ONE_SAFE_MOVE).stopped(RIGHT).slid(RIGHT, 9))
    assert ([mistake.note for mistake in result.mistakes], result.small_stops) == ([""], ())


def test_stops_of_small_slips_are_kept_apart_and_make_no_drills(new_window):
    session = new_window(seeded(2), guard="habits")
    while session.game.help.stops < 30:
        session.guard.watch(session.guard_question())
        for way in session.game.board.legal_moves[::-1]:
            if session.guard.allows_typed(way):
                session.slide(way)
                break
            session.keep_stop(session.guard.stop)
    result = reviewed(session.game)
    assert len(result.mistakes) + len(result.small_stops) == session.game.help.stops
    assert all(stop.comparison.why.habit for stop in result.small_stops)
    assert {drill.board for drill in result.drills} <= {m.comparison.board for m in result.mistakes}
    assert result.figures.slip_count == len({move.turn for move in session.game.taken_back})


@pytest.mark.parametrize(
    ("game", "best_moves"),
    [
        (position(CORNERED).slid(RIGHT, 9), (1, 1)),
        (position(CORNERED).slid(UP, 9), (0, 1)),
        (position(CORNERED).stopped(UP).slid(RIGHT, 9), (0, 1)),
        (position(CORNERED).slid(UP, 9).undone().slid(RIGHT, 9), (0, 1)),
        (position(CORNERED).slid(RIGHT, 9).undone().stopped(UP).slid(UP, 9), (1, 1)),
        (position("2 4 8 16|. . . .|. . . .|. . . .").slid(DOWN, 9), (0, 0)),
        (position(CORNERED.replace("512", "4096")).slid(RIGHT, 9), (0, 0)),
        (position(CORNERED, "doom").slid(UP, 9), (1, 1)),
        (SMALL, (0, 0)),
    ],
    ids=["best", "worse", "stopped", "undone", "best first", "forced", "4096", "doom", "2x3"],
)
def test_best_moves_counts_the_first_try_in_each_choice_at_either_level(game, best_moves):
    assert [reviewed(game, level).figures.best_moves for level in Level] == [best_moves] * 2


@pytest.mark.parametrize(
    "game", [seeded(), played(seeded(2), 60), played(seeded(1, "doom"), 60), SMALL], ids=range(4)
)
def test_the_graph_has_a_share_for_every_move(game):
    graph = reviewed(game).graph
    assert (len(graph), all(0 <= share <= 1 for share in graph)) == (game.state.turns + 1, True)


def test_a_game_without_a_mistake_is_still_kept_as_reviewed(new_window):
    session = new_window(position(ONE_SAFE_MOVE, ranks=True))
    session.slide(LEFT)
    review = reviewed(session.game)
    settled(session).trainer.keep_review(session.game, review)
    assert (review.mistakes, review.method, is_reviewed(session)) == ((), "network", True)


def test_a_network_lists_no_mistake_without_a_cause():
    games = (played(Game.new(CLASSIC, (3, 3), seed), 999) for seed in range(12))
    mistakes = [mistake for game in games for mistake in reviewed(game).mistakes]
    assert (len(mistakes) > 3, all(one.comparison.why.cause for one in mistakes)) == (True, True)
