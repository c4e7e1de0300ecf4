from tests.helpers import (
    ONE_SAFE_MOVE,
    RIGHT,
    connect,
    played,
    position,
    rows,
    seeded,
    settled,
)
from tile_tui.engine.mirrors import Mirror
from tile_tui.engine.state import Move, Spawn
from tile_tui.game.game import Game, Kind
from tile_tui.game.record import Timeline
from tile_tui.progress import unwatched
from tile_tui.session.help import review_task


def test_an_import_is_kept_once_never_ranks_and_resumes_as_practice(new_window):
    session = new_window(seeded())
    own, other = session.game, played(seeded(9), 50)
    for _ in range(2):
        session.keep_imported(Timeline(other.record))
    (listing,) = session.store.records.past_games()
    assert (rows(session), new_window().game) == ([], own)
    session.open_past(listing.id)
    assert (session.game.kind, session.game.state) == (Kind.PRACTICE, other.state)


def followed_turns(session):
    return sorted(
        game.turns for game in session.store.records.past_games() if game.kind == "imported"
    )


def test_keeping_a_followed_game_again_never_drops_a_move(new_window):
    session, game = new_window(), played(seeded(), 16)
    for record in (game.record.until(12), game.record, game.record.until(11)):
        session.keep_followed(record)
    assert followed_turns(session) == [16]
    state = Timeline(game.record).state_at(11)
    session.keep_followed(played(Game.branch(game.record, state), 4).record)
    assert followed_turns(session) == [15, 16]


def test_a_followed_game_that_is_turned_and_followed_further_keeps_its_drills(new_window):
    session = new_window()
    lucky = Move(RIGHT, Spawn(cell=12, value=4))
    first = Game.imported(Timeline(position(ONE_SAFE_MOVE).record.plus(lucky)))
    review_task(session, session.keep_followed(first.record)).run(unwatched)
    session.keep_followed(played(first, 1).record.mirrored(Mirror(transposes=True)))
    assert (followed_turns(session), session.trainer.count_due()) == ([2], 1)


def test_a_game_that_is_kept_twice_while_saving_fails_is_stored_once(new_window, database):
    session, record = settled(new_window()), played(seeded(), 12).record
    with connect(database) as other:
        other.execute("BEGIN IMMEDIATE")
        for turns in (11, 12):
            session.keep_followed(record.until(turns))
            session.keep_imported(Timeline(record.until(5)))
    assert followed_turns(settled(session)) == [5, 12]


def test_a_followed_game_keeps_its_family_until_it_is_deleted(new_window):
    session, record = new_window(), played(seeded(), 12).record._replace(seed=None)
    kept = [session.keep_followed(record.until(turns)).family for turns in (10, 12, 11, 12)]
    other = session.keep_followed(played(seeded(2), 12).record)
    game_id = min(game.id for game in session.store.records.past_games())
    session.delete(game_id)
    assert kept == [kept[0]] * 4
    assert session.keep_followed(record).family != kept[0]
    assert session.keep_followed(other.record).family == other.family
