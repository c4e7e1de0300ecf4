import pytest

from tests.helpers import (
    LEFT,
    ONE_SAFE_MOVE,
    RIGHT,
    play,
    position,
    rows,
    seeded,
    settled,
)
from tile_tui.session.coach_tasks import hint_task
from tile_tui.training.statistics import statistics_of


def test_one_game_is_one_row_with_its_peak(new_window):
    session = play(new_window(seeded(42)), 40)
    peak = session.game.state.score
    for _ in range(9):
        session.undo()
    hint_task(session)
    hint_task(session)
    assert session.game.state.score < peak
    session.restart()
    (row,), best = rows(session), session.store.best(session.category)
    assert (row.score, row.undos, row.hints, row.chosen_seed, best) == (
        peak,
        9,
        1,
        42,
        peak,
    )


def test_a_reset_empties_one_table_until_the_next_move(new_window):
    session = play(new_window(seeded(mode="doom")), 20)
    session.start(seeded())
    play(session, 20).reset_high_score()
    session.undo()
    assert (session.best, rows(session), len(session.store.records.past_games())) == (0, [], 2)
    assert rows(session, ("doom", "4x4"))
    play(session, 1)
    assert [row.score for row in rows(session)] == [session.best] == [session.game.peak_score]


def test_a_reset_leaves_other_sizes_alone(new_window):
    session = play(new_window(seeded(size=(5, 5))), 20)
    session.start(seeded())
    play(session, 20).reset_high_score()
    assert rows(session, ("classic", "5x5"))


def test_a_high_score_shows_the_turns_that_it_took(new_window):
    session = play(new_window(seeded(42)), 40)
    for _ in range(9):
        session.undo()
    assert rows(session)[0].turns == 40


def counted_scores(session):
    statistics = statistics_of(session.store.records.past_games())
    return [game.score for figures in statistics.values() for game in figures.games]


def test_a_game_that_was_over_counts_after_an_undo_and_further_moves(new_window):
    session = new_window(position(ONE_SAFE_MOVE, ranks=True))
    session.slide(RIGHT)
    assert (session.game.board.is_stuck, counted_scores(session)) == (True, [4])
    session.undo()
    assert counted_scores(session) == [4]
    session.slide(LEFT)
    assert (session.game.board.is_stuck, counted_scores(session)) == (False, [4])
    assert [game.running for game in session.store.records.past_games()] == [True]


@pytest.mark.parametrize(("undone", "scores"), [(RIGHT, [4]), (LEFT, [])])
def test_an_end_that_was_undone_before_it_was_saved_counts(new_window, undone, scores):
    session = settled(new_window(position(ONE_SAFE_MOVE, ranks=True)))
    session._set_and_save(session.game.slid(undone, 9).undone().slid(LEFT, 9))
    assert counted_scores(session) == scores
