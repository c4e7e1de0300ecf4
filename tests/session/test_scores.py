from tests.helpers import (
    play,
    rows,
    seeded,
)
from tile_tui.session.help import hint_task


def test_one_game_is_one_row_with_its_peak(new_window):
    session = play(new_window(seeded(42)), 40)
    peak = session.game.state.score
    for _ in range(9):
        session.undo()
    hint_task(session)
    hint_task(session)
    assert session.game.state.score < peak
    session.restart()
    (row,) = rows(session)
    assert (row.score, row.undos, row.hints, row.chosen_seed, session.best) == (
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
