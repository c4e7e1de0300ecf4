import re
from itertools import count

from tests.helpers import (
    LEFT,
    ONE_MOVE_FROM_WINNING,
    ONE_SAFE_MOVE,
    UP,
    play,
    played,
    position,
    rows,
    seeded,
    settled,
    warnings_of,
)
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.engine.state import cell_name
from tile_tui.game.clock import Stopwatch
from tile_tui.game.game import Game, Kind
from tile_tui.session.session import Session


def test_a_game_resumes_with_its_undo_and_redo(new_window):
    session = play(new_window(seeded()), 12)
    session.undo()
    session.close()
    resumed = new_window()
    assert resumed.game == session.game
    assert not resumed.first_run
    assert resumed.redo().after.turns == 12


def test_each_mode_and_size_keeps_its_own_game(new_window):
    session = new_window()
    assert session.first_run
    games = {}
    for place in [(CLASSIC, (4, 4)), (CLASSIC, (5, 3)), (MODES["doom"], (4, 4))]:
        session.open_current(*place)
        games[place] = play(session, 3).game
    for place, game in games.items():
        session.open_current(*place)
        assert session.game == game


def test_practice_autoplay_and_daily_displace_no_current_game(new_window):
    session = play(new_window(seeded()), 20)
    own, best = session.game, session.best
    session.start(position(ONE_MOVE_FROM_WINNING))
    practice = play(session, 3).game
    session.start_autoplay()
    play(session, 3)
    assert session.leave_practice()
    assert session.game == practice.hinted()
    assert session.leave_practice()
    assert not session.leave_practice()
    assert (session.game, session.best, len(rows(session))) == (own, best, 1)

    session.open_current(CLASSIC, (4, 4), daily=True)
    daily = play(session, 3).game
    session.open_current(CLASSIC, (4, 4))
    assert session.game == own
    session.open_current(CLASSIC, (4, 4), daily=True)
    assert (session.game, daily.kind) == (daily, Kind.DAILY)


def test_the_win_is_announced_once(new_window):
    session = new_window(position(ONE_MOVE_FROM_WINNING))
    assert session.slide(LEFT).won
    session.undo()
    session.close()
    assert not new_window().slide(LEFT).won


def test_a_restarted_game_can_be_resumed(new_window):
    session = play(new_window(seeded()), 10)
    lost = session.game
    session.restart()
    (listing,) = session.store.records.past_games()
    session.open_past(listing.id)
    assert session.game == lost
    session.close()
    assert new_window().game == lost


def test_deleting_the_game_on_the_board_starts_another(new_window):
    session = settled(play(new_window(seeded()), 20))
    session.delete(1)
    assert (session.game.state.turns, session.best, session.store.records.past_games()) == (
        0,
        0,
        [],
    )


def test_lowering_the_undo_limit_holds_after_quitting(new_window):
    session = play(new_window(seeded()), 12)
    session.change_setting("undo_levels", 2)
    session.change_setting("undo_levels", 9)
    session.close()
    assert len(new_window().game.past) == 2


def test_flags_change_no_saved_setting(new_window):
    new_window(theme="mono", symbols="roman").change_setting("symbols", "exponent")
    settings = new_window().settings
    assert (settings.theme, settings.symbols) == ("dark", "exponent")


def test_a_game_past_64_bits_is_saved(new_window):
    session = new_window(Game.from_position(CLASSIC, Board(2, 2, (1 << 70, 1 << 70, 0, 0))))
    session.slide(LEFT)
    assert settled(session).game == new_window().game


def test_a_copy_without_a_move_is_no_past_game(new_window):
    session = play(new_window(seeded()), 5)
    session.start_autoplay()
    assert len(session.store.records.past_games()) == 1


def test_practice_is_listed_once_it_is_really_played(new_window):
    session = play(new_window(position(ONE_MOVE_FROM_WINNING)), 9)
    assert session.store.records.past_games() == []
    assert len(play(session, 1).store.records.past_games()) == 1
    session.start_autoplay()
    for move in played(session.game, 20).record.moves(10):
        session.slide_for_coach(move.direction)
    assert len(session.store.records.past_games()) == 1


def test_a_game_behind_another_screen_is_not_stored(home):
    session = Session()
    session.open_behind()
    session.close()
    assert not (home / "games.db").exists()


def test_a_look_at_a_finished_game_leaves_the_running_one_in_its_place(new_window):
    session = play(new_window(seeded(size=(2, 2))), 99)
    session.restart()
    running = play(session, 1).game
    session.open_past(1)
    session.open_current(CLASSIC, (2, 2))
    assert session.game == running


def test_practice_with_no_game_behind_it_stays_on_the_board(new_window):
    session = play(new_window(position(ONE_MOVE_FROM_WINNING)), 3)
    assert (session.leave_practice(), session.game.state.turns) == (False, 3)


def test_autoplay_plays_a_copy_and_leads_back_to_the_practice_game_after_a_launch(new_window):
    session = play(new_window(seeded()), 2)
    session.enter(position(ONE_SAFE_MOVE))
    session.start_autoplay()
    turn = session.slide_for_coach(LEFT)
    assert (session.game.kind, session.game.own_moves) == (Kind.AUTOPLAY, 0)
    assert (session.game.past, session.game.state) == ((turn.before,), turn.after)
    session.close()
    resumed = new_window()
    assert (resumed.leave_practice(), str(resumed.game.board)) == (True, ONE_SAFE_MOVE)


def test_a_redo_can_be_undone_and_is_timed(new_window):
    session = new_window(seeded())
    session.stopwatch = Stopwatch(count().__next__)
    play(session, 2).undo()
    elapsed = session.game.elapsed
    session.redo()
    assert (len(session.game.past), session.game.elapsed > elapsed) == (2, True)


def test_the_last_game_is_loaded_behind_another_screen(new_window):
    last = settled(play(new_window(seeded()), 9))
    session = Session()
    session.open_behind()
    session.close()
    assert (session.game, session.game_id, session.best) == (last.game, last.game_id, last.best)


def test_a_deleted_game_is_not_brought_back_by_leaving_practice(new_window):
    session = settled(play(new_window(seeded()), 2))
    first = session.game_id
    for text in (ONE_SAFE_MOVE, ONE_MOVE_FROM_WINNING):
        session.enter(position(text))
    settled(session).delete(first)
    assert (session.depth, session.leave_practice()) == (1, True)
    assert str(session.game.board) == ONE_SAFE_MOVE


def test_a_setting_that_cannot_be_saved_holds_with_a_warning(new_window, home):
    session = new_window()
    (home / "settings.toml").mkdir()
    session.change_setting("symbols", "roman")
    assert (session.symbols, "is not saved" in warnings_of(session)[-1]) == ("roman", True)


def test_the_debug_log_starts_when_its_setting_is_turned_on(new_window, home):
    session = new_window(position(ONE_MOVE_FROM_WINNING))
    session.change_setting("debug", True)
    tile = session.slide(LEFT).after.last_move.tile
    session.undo()
    logged = (home / "debug.log").read_text(encoding="utf-8")
    facts = f"new tile {tile.value} on {cell_name(tile.cell, 4)}, score 2048, board 2048 "
    assert re.search(rf"\d move 1 left in [\d.]+ ms: {facts}", logged)
    assert re.search(r"\d undo to turn 0\n", logged)


def test_automatic_symbols_follow_the_mode_that_is_asked_about(new_window):
    session = new_window(seeded())
    found = [session.symbols_for(MODES[mode]) for mode in ("classic", "1024")]
    assert found == ["numeric", "exponent"]


def test_a_turn_names_a_tile_only_when_it_is_the_games_largest_yet(new_window):
    session = new_window(position("8 8 . .|4 . . .|4 . . .|. . . ."))
    assert [session.slide(way).new_best_tile for way in (LEFT, UP)] == [16, None]
