import pytest

from tests.helpers import (
    CORNERED,
    DOWN,
    LEFT,
    ONE_MOVE_FROM_WINNING,
    ONE_SAFE_MOVE,
    RIGHT,
    UP,
    play,
    position,
    rows,
    seeded,
    settled,
    statistics,
    stop,
)
from tile_tui.coach.judging import Question, is_stopped
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.record import TakenBack
from tile_tui.session.coach_tasks import hint_task
from tile_tui.session.guard import Guard
from tile_tui.storage.rescue import rescue
from tile_tui.storage.saver import Unsaved


def stopped_at(time):
    """A guard that has just stopped right."""
    guard = Guard(pytest.fail)
    guard.watch(Question(Board.parse(ONE_SAFE_MOVE), MODES["doom"]))
    assert not guard.allows(RIGHT, time, now=lambda: time)
    return guard


@pytest.mark.parametrize(
    ("first", "gap", "presses"),
    [(0.033, 0.033, 300), (0.7, 0.1, 90), (0.2, 0.2, 8), (0.35, 0.35, 5)],
)
@pytest.mark.parametrize("way", [RIGHT, LEFT])
def test_neither_a_held_key_nor_a_burst_passes_a_stop_and_a_press_after_a_pause_does(
    first, gap, presses, way
):
    guard, times = stopped_at(10), [10 + first + gap * repeat for repeat in range(presses)]
    assert not any(guard.allows(way, time, lambda: 0) for time in times)
    assert (guard.allows(way, times[-1] + 0.41, lambda: 0), guard.stop) == (True, None)


@pytest.mark.parametrize("taps_a_second", [3, 5, 7])
def test_steady_tapping_counts_again_after_two_seconds(taps_a_second):
    guard, times = stopped_at(0), (tap / taps_a_second for tap in range(1, 99))
    assert next(time for time in times if guard.allows(RIGHT, time, lambda: 0)) == 2


@pytest.mark.parametrize(("time", "allowed"), [(0.75, True), (0.74, False)])
def test_the_second_press_counts_after_three_quarters_of_a_second(time, allowed):
    assert stopped_at(0).allows(RIGHT, time, lambda: 0) is allowed


def test_a_key_that_waited_for_the_verdict_counts_from_when_the_stop_was_shown():
    guard = Guard(pytest.fail)
    guard.watch(Question(Board.parse(ONE_SAFE_MOVE), MODES["doom"]))
    assert [guard.allows(RIGHT, time, now=lambda: 5) for time in (1, 3)] == [False, False]


def test_the_guard_is_off_by_default(new_window):
    assert new_window(position(ONE_SAFE_MOVE)).guard_question() is None


@pytest.fixture
def stopped(new_window):
    """A session whose first move, up, has been stopped."""
    session = new_window(position(CORNERED, ranks=True), guard="blunders")
    stop(session, UP)
    return settled(session)


def stops_of(game):
    return [move for move in game.taken_back if move.stopped]


THE_STOP = [TakenBack(1, Board.parse(CORNERED), UP, stopped=True)]


def test_a_stop_is_kept_once_in_a_position_and_is_no_hint(stopped, new_window):
    stopped.keep_stop(stopped.guard.stop)
    settled(stopped)
    game = new_window().game
    assert (stops_of(game), game.help.guard, game.help.hints, game.clean) == (
        THE_STOP,
        "blunders",
        0,
        False,
    )
    row = rows(settled(play(stopped, 9)))[0]
    assert (row.guard, row.stops, row.hints, row.clean) == ("blunders", 1, 0, False)


def test_a_stop_outlasts_playing_the_move_anyway_and_undoing_it(stopped, new_window):
    stopped.slide(UP)
    stopped.undo()
    stopped.slide(RIGHT)
    assert settled(stopped).game == new_window().game
    assert (stops_of(stopped.game), stopped.game.help.stops) == (THE_STOP, 1)


def test_both_lines_of_a_fork_keep_the_stop(stopped, new_window):
    other = settled(new_window())
    settled(play(stopped, 2))
    settled(play(other, 5))
    games = [other.store.game(row.id).game for row in other.store.records.past_games()]
    assert [stops_of(game) for game in games] == [THE_STOP] * 2


def test_a_rescue_file_keeps_the_stop_the_step_and_the_win(new_window, home):
    game = position(ONE_MOVE_FROM_WINNING, ranks=True).guarded("light")
    game = game.stopped(DOWN).slid(LEFT, 9)
    rescue(Unsaved(game, rank=True), None, home / "rescued")
    found = new_window().game
    assert (found.taken_back, found.help, found.win.step) == (game.taken_back, game.help, "light")


def test_a_stopped_move_that_would_have_lost_does_not_end_the_game(new_window):
    session = new_window(position(ONE_SAFE_MOVE, ranks=True), guard="minimal")
    stop(session, RIGHT)
    session.slide(LEFT)
    assert not rows(settled(session))[0].was_over


@pytest.mark.parametrize("step", ["__init__", "is_quick", "advise"])
def test_if_the_coach_fails_the_guard_says_so_once_and_stops_nothing(monkeypatch, step):
    monkeypatch.setattr(Coach, step, lambda *_: 1 / 0)
    warnings = []
    guard = Guard(warnings.append)
    for text, way in (("2 2|4 8", LEFT), (CORNERED, UP), (ONE_SAFE_MOVE, RIGHT)):
        guard.watch(Question(Board.parse(text), CLASSIC))
        assert (guard.is_quick, guard.allows_typed(way)) == (True, True)
    (warning,) = warnings
    assert "The guard stops nothing" in warning


def test_in_doom_the_guard_stops_halving_a_large_tile(new_window):
    session = new_window(position("512 /2 . .|4 . . .|. . . .|2 . . .", "doom"), guard="blunders")
    stop(session, RIGHT)
    assert (session.guard.stop.why.cause, session.guard.stop.why.cells[0]) == ("gate", 0)
    assert session.guard.allows_typed(DOWN)


@pytest.mark.parametrize("setting", ["habits", "blunders", "light", "minimal"])
def test_a_hint_never_recommends_a_move_that_the_guard_would_stop(new_window, setting):
    session, stops = new_window(seeded(3), guard=setting), 0
    while not play(session, 7).game.board.is_stuck:
        advice = hint_task(session).run().advice
        question, rated = session.guard.question, session.guard.rate()
        stopped = [
            w for w in question.board.legal_moves if rated and is_stopped(question, rated, w)
        ]
        assert not any(option.is_best and option.direction in stopped for option in advice.options)
        assert advice.options[0].is_best
        stops += len(stopped)
    assert stops > (5 if session.step.tolerance == 1 else 0)


def test_on_a_solved_board_the_guard_allows_a_best_move_that_takes_a_risk(new_window):
    session = new_window(position(". 4 2|8 4 32"), guard="habits")
    best = hint_task(session).run().advice.options[0]
    assert (best.risk > 0, session.guard.allows_typed(best.direction)) == (True, True)


def test_a_hint_after_a_stop_is_that_stops_comparison(new_window):
    session = new_window(position(CORNERED), guard="habits")
    stop(session, UP)
    hint = hint_task(session).run()
    assert (hint is session.guard.stop, hint.ways, session.game.help.hints) == (
        True,
        (RIGHT, UP),
        0,
    )


def test_games_with_help_are_kept_apart_from_the_players_own_strength(new_window):
    session = new_window(position("1024 1024 . .|. . . .|. . . .|. . . .", ranks=True))
    session.count_help(session.game)
    play(session, 999).start(seeded())
    play(session, 999).start(seeded(2))
    parts = statistics(session).alone, statistics(session).helped
    assert [(len(part.games), part.share_reaching(2048)) for part in parts] == [(1, 0), (1, 1)]


def test_a_move_that_slides_nothing_is_let_through_and_the_stop_stays():
    guard = stopped_at(10)
    assert (guard.allows(UP, 20, lambda: 20), guard.stop.worse) == (True, RIGHT)


def test_choosing_a_step_gives_a_guard_that_failed_another_try(new_window):
    session = new_window(guard="habits")
    session.guard.has_failed = True
    session.change_setting("guard", "blunders")
    assert not session.guard.has_failed


@pytest.mark.parametrize("step", ["habits", "blunders", "light", "minimal"])
def test_the_guard_is_asked_with_the_players_step(new_window, step):
    assert new_window(guard=step).guard_question().setting == step
