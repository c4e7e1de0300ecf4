import re
from dataclasses import replace
from datetime import datetime
from itertools import count

from tests.helpers import (
    LEFT,
    ONE_MOVE_FROM_WINNING,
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
from tile_tui.engine import Board
from tile_tui.engine.chance import seed_from
from tile_tui.engine.mirrors import Mirror
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.engine.state import Move, Spawn, cell_name
from tile_tui.game.clock import Stopwatch
from tile_tui.game.game import Game, Kind
from tile_tui.game.record import Timeline
from tile_tui.progress import unwatched
from tile_tui.session.help import habit_task, hint_task, review_task
from tile_tui.session.session import Session
from tile_tui.storage.records import high_scores


def rows(session, table=("classic", "4x4")):
    return high_scores(session.store.records.past_games()).get(table, [])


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


def test_a_restarted_game_can_be_resumed(new_window):
    session = play(new_window(seeded()), 10)
    lost = session.game
    session.restart()
    (listing,) = session.store.records.past_games()
    session.open_past(listing.id)
    assert session.game == lost
    session.close()
    assert new_window().game == lost


def test_a_reset_empties_one_table_until_the_next_move(new_window):
    session = play(new_window(seeded(mode="doom")), 20)
    session.start(seeded())
    play(session, 20).reset_high_score()
    session.undo()
    assert (session.best, rows(session), len(session.store.records.past_games())) == (0, [], 2)
    assert rows(session, ("doom", "4x4"))
    play(session, 1)
    assert [row.score for row in rows(session)] == [session.best] == [session.game.peak_score]


def test_deleting_the_game_on_the_board_starts_another(new_window):
    session = settled(play(new_window(seeded()), 20))
    session.delete(1)
    assert (session.game.state.turns, session.best, session.store.records.past_games()) == (
        0,
        0,
        [],
    )


def test_an_import_is_kept_once_never_ranks_and_resumes_as_practice(new_window):
    session = new_window(seeded())
    own, other = session.game, played(seeded(9), 50)
    for _ in range(2):
        session.keep_imported(Timeline(other.record))
    (listing,) = session.store.records.past_games()
    assert (rows(session), new_window().game) == ([], own)
    session.open_past(listing.id)
    assert (session.game.kind, session.game.state) == (Kind.PRACTICE, other.state)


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


def test_tries_at_one_daily_game_rank_once(new_window):
    session = new_window()
    session.open_current(CLASSIC, (4, 4), daily=True)
    play(session, 30).restart()
    assert len(rows(play(session, 20))) == 1


def test_a_copy_without_a_move_is_no_past_game(new_window):
    session = play(new_window(seeded()), 5)
    session.start_autoplay()
    assert len(session.store.records.past_games()) == 1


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


def test_the_daily_game_and_its_streak_follow_the_local_date(new_window, in_california):
    session = new_window()
    for when in ("2031-02-01 09:00", "2031-02-02 23:00", "2031-02-03 18:00"):
        in_california(when)
        session.open_current(CLASSIC, (4, 4), daily=True)
        play(session, 3)
    assert (session.game.day, session.store.records.dailies().streak) == ("2031-02-03", 3)
    assert session.game.seed == seed_from("2031-02-03 classic")


def test_practice_is_listed_once_it_is_really_played(new_window):
    session = play(new_window(position(ONE_MOVE_FROM_WINNING)), 9)
    assert session.store.records.past_games() == []
    assert len(play(session, 1).store.records.past_games()) == 1
    session.start_autoplay()
    for move in played(session.game, 20).record.moves(10):
        session.slide_for_coach(move.direction)
    assert len(session.store.records.past_games()) == 1


def test_autoplay_counts_as_help(new_window):
    session = play(new_window(seeded()), 5)
    session.start_autoplay()
    session.leave_practice()
    assert session.game.hints == rows(session)[0].hints == 1


def test_help_counts_for_the_game_that_it_is_about_and_only_while_that_runs(new_window):
    session = play(new_window(seeded()), 9)
    given_up = session.game
    session.restart()
    running = play(session, 20).game
    session.count_help(Game.imported(Timeline(running.record)))
    session.open_current(MODES["doom"], (4, 4))
    for game in (given_up, running):
        session.count_help(game)
    hints = {row.family: row.hints for row in session.store.records.past_games()}
    assert (hints, session.game.hints) == ({given_up.family: 0, running.family: 1}, 0)


def test_times_survive_resuming_and_only_fair_splits_are_personal_bests(new_window):
    session = new_window(replace(seeded(), seed_chosen=False))
    session.stopwatch = Stopwatch(count(step=0.25).__next__)
    early = play(session, 30).game.splits
    session.close()
    resumed = new_window()
    assert resumed.game == session.game
    assert resumed.clock == sum(resumed.game.record.durations()[1:]) > 0
    assert len(play(resumed, 60).game.splits) > len(early)
    bests = resumed.store.records.best_times(resumed.category)
    assert [best[1:] for best in bests] == [(s.tile, s.milliseconds) for s in early if s.fair] != []


def test_a_game_behind_another_screen_is_not_stored(home):
    session = Session()
    session.open_behind()
    session.close()
    assert not (home / "games.db").exists()


def timed_run(session, seconds, family):
    session.start(replace(seeded(), seed_chosen=False, family=family))
    session.stopwatch = Stopwatch(count(step=seconds).__next__)
    return play(session, 30).game


def test_a_personal_best_is_the_quickest_of_the_other_games(new_window):
    session = new_window()
    times = {seconds: timed_run(session, seconds, str(seconds)).splits[-1] for seconds in (3, 2, 1)}
    bests = session.store.records.best_times(session.category, without=session.game.family)
    assert bests[-1][1:] == (times[2].tile, times[2].milliseconds)


def test_the_clock_does_not_carry_over_to_another_game_and_plain_mode_has_none(new_window):
    session = play(new_window(seeded()), 3)
    session.restart()
    assert play(session, 1).game.record.durations() == [None]
    session.timed = False
    assert not play(session, 5).game.record.is_timed


def test_a_file_with_times_brings_them_to_the_same_game_without(new_window):
    session = new_window()
    timed = timed_run(session, 1, "a").record
    for record in (timed._replace(times=b""), timed, timed._replace(times=b"")):
        session.keep_imported(Timeline(record))
    (listing,) = (game for game in session.store.records.past_games() if game.kind == "imported")
    assert session.store.game(listing.id).game.record == timed


def test_todays_daily_game_is_running_and_an_earlier_one_is_not(new_window):
    session = play(new_window(Game.daily(CLASSIC, (4, 4), "2020-01-01")), 3)
    session.open_current(CLASSIC, (4, 4), daily=True)
    assert [game.running for game in play(session, 3).store.records.past_games()] == [True, False]


def test_a_look_at_a_finished_game_leaves_the_running_one_in_its_place(new_window):
    session = play(new_window(seeded(size=(2, 2))), 99)
    session.restart()
    running = play(session, 1).game
    session.open_past(1)
    session.open_current(CLASSIC, (2, 2))
    assert session.game == running


def test_a_game_played_mostly_without_a_clock_shows_no_time(new_window):
    session = new_window(played(seeded(), 60))
    session.stopwatch = Stopwatch(count().__next__)
    game = play(session, 40).game
    assert (session.clock, game.splits[-1].milliseconds, rows(session)[0].elapsed) == (
        None,
        None,
        0,
    )
    assert Timeline(game.record).time_at(100) is None


def test_practice_with_no_game_behind_it_stays_on_the_board(new_window):
    session = play(new_window(position(ONE_MOVE_FROM_WINNING)), 3)
    assert (session.leave_practice(), session.game.state.turns) == (False, 3)


def test_the_daily_games_result_and_run_survive_a_restart_and_a_day_not_yet_played(
    new_window, monkeypatch
):
    session = new_window()
    for day in ("2031-02-24", "2031-02-27", "2031-02-28", "2031-03-01"):
        monkeypatch.setattr("time.time", datetime.fromisoformat(f"{day} 12:00").timestamp)
        session.open_current(CLASSIC, (4, 4), daily=True)
        before = session.store.records.dailies()
        score = play(session, 20).game.state.score
    session.restart()
    after = session.store.records.dailies()
    assert [(d.today(CLASSIC, (4, 4)), d.streak) for d in (before, after)] == [
        (None, 2),
        (score, 3),
    ]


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


def test_deleting_a_second_try_at_the_daily_game_keeps_the_first_and_its_streak(new_window):
    session = new_window()
    session.open_current(CLASSIC, (4, 4), daily=True)
    score = play(session, 30).game.state.score
    session.restart()
    session.delete(settled(play(session, 5)).game_id)
    dailies = session.store.records.dailies()
    assert (dailies.today(CLASSIC, (4, 4)), dailies.streak) == (score, 1)
    session.open_current(CLASSIC, (4, 4), daily=True)
    session.restart()
    assert len(rows(play(session, 20))) == 1


def test_a_daily_game_that_two_windows_start_ranks_once(new_window):
    for _ in range(2):
        session = settled(play(new_window(Game.daily(CLASSIC, (4, 4), "2031-02-03")), 20))
    assert len(rows(session)) == 1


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


def test_a_followed_game_keeps_its_family_until_it_is_deleted(new_window):
    session, record = new_window(), played(seeded(), 12).record._replace(seed=None)
    kept = [session.keep_followed(record.until(turns)).family for turns in (10, 12, 11, 12)]
    other = session.keep_followed(played(seeded(2), 12).record)
    game_id = min(game.id for game in session.store.records.past_games())
    session.delete(game_id)
    assert kept == [kept[0]] * 4
    assert session.keep_followed(record).family != kept[0]
    assert session.keep_followed(other.record).family == other.family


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


def test_a_hint_is_for_the_games_own_mode(new_window):
    task = hint_task(new_window(position("2 2|. 4", "1024")))
    assert task.request.args[:2] == (Board.parse("2 2|. 4"), MODES["1024"])


def test_a_file_is_reviewed_at_its_own_level_and_a_followed_game_at_the_players(new_window):
    session = settled(play(new_window(seeded()), 999))
    timeline = Timeline(position("1024 2 . .|. . . .|. . . .|. . . .").slid(RIGHT, 9).record)
    file = Game.imported(timeline)
    games = file, replace(file, own_moves=1), replace(file, kind=Kind.PRACTICE)
    tasks = [review_task(session, game, timeline) for game in games]
    assert [task.request.args[1] for task in tasks] == ["1024", "256", "256"]
    assert (tasks[0].request.args[2], tasks[2].title) == (
        timeline,
        "Reviewing Classic 4x4 practice, 1 move",
    )


def test_habits_are_counted_only_for_games_that_can_be_read(new_window):
    session = settled(play(new_window(seeded()), 5))
    task = habit_task(session, [99, session.game_id])
    assert (list(task.request.args[0]), task.title) == ([session.game_id], "Counting your habits")
