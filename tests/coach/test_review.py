from statistics import fmean

from benchmarks.players import at_random, corner, play_out
from tests.helpers import LEFT, RIGHT
from tile_tui.coach import best_move
from tile_tui.coach.review import Verdict, judge, judge_all, summarise
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import CLASSIC


def verdict(outlook, value):
    return Verdict(LEFT, RIGHT, outlook, value, worst=0, points=0, learned=True)


def test_random_play_a_corner_habit_and_the_coach_come_out_in_that_order():
    def accuracy(make_player, games):
        played = (play_out(make_player(seed), CLASSIC, seed, 400)[1] for seed in range(games))
        return fmean(summarise(judge_all(choices, CLASSIC)).accuracy for choices in played)

    assert accuracy(at_random, 12) + 10 < accuracy(lambda _: corner, 12) < 70
    assert accuracy(lambda _: best_move, 1) > 95


def test_a_forced_move_is_never_a_mistake():
    forced = judge(Board.parse("2 4 8 16|32 64 128 256|2 4 8 16|. . . ."), Direction.DOWN, CLASSIC)
    review = summarise([forced])
    assert (review.accuracy, review.mistakes) == (100, [])


def test_mistakes_are_graded_and_listed_worst_first():
    review = summarise(
        [verdict(1000, 950), verdict(950, 500), verdict(500, 400), verdict(400, 399)]
    )
    graded = [(mistake.turn, mistake.grade) for mistake in review.mistakes]
    assert graded == [(2, "blunder"), (3, "mistake"), (1, "inaccuracy")]


def test_a_loss_that_is_won_back_is_no_mistake():
    assert summarise([verdict(1000, 500), verdict(500, 500), verdict(1000, 1000)]).mistakes == []


def test_a_game_that_is_already_lost_has_no_blunders_left():
    (mistake,) = summarise([verdict(1000, 1000), verdict(4, 1)]).mistakes
    assert mistake.grade == "slip"


def test_one_slip_does_not_sink_a_game_just_begun():
    review = summarise([verdict(1000, 1000), verdict(1000, 970)])
    assert review.accuracy > 95
    assert [mistake.grade for mistake in review.mistakes] == ["slip"]


def test_one_fatal_move_does_not_sink_a_good_game():
    assert summarise([verdict(1000, 1000)] * 199 + [verdict(1000, 0)]).accuracy > 95


def test_by_the_general_evaluation_a_fatal_move_counts_as_one_move():
    moves = [verdict(1000, 1000)] * 49 + [verdict(1000, 0)]
    review = summarise(move._replace(learned=False) for move in moves)
    assert review.accuracy == 96.0
    assert [(mistake.turn, mistake.grade) for mistake in review.mistakes] == [(50, "blunder")]


def test_games_without_a_choice():
    assert summarise([]).accuracy == summarise([verdict(0, 0)]).accuracy == 100
