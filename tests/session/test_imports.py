from tests.helpers import (
    connect,
    played,
    rows,
    seeded,
    settled,
)
from tile_tui.game.game import Kind
from tile_tui.game.record import Timeline


def test_an_import_is_kept_once_never_ranks_and_resumes_as_practice(new_window):
    session = new_window(seeded())
    own, other = session.game, played(seeded(9), 50)
    for _ in range(2):
        session.keep_imported(Timeline(other.record))
    (listing,) = session.store.records.past_games()
    assert (rows(session), new_window().game) == ([], own)
    session.open_past(listing.id)
    assert (session.game.kind, session.game.state) == (Kind.PRACTICE, other.state)


def test_a_file_that_is_opened_twice_while_saving_fails_is_stored_once(new_window, database):
    session, record = settled(new_window()), played(seeded(), 5).record
    with connect(database) as other:
        other.execute("BEGIN IMMEDIATE")
        for _ in range(2):
            session.keep_imported(Timeline(record))
    assert [game.turns for game in settled(session).store.records.past_games()] == [5]
