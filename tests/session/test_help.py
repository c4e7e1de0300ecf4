"""What counts as help, and what a game has reached alone."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tests.helpers import (
    CORNERED,
    DOWN,
    LEFT,
    ONE_MOVE_FROM_WINNING,
    UP,
    connect,
    play,
    played,
    position,
    rows,
    seeded,
    settled,
    statistics,
    stop,
    warnings_of,
)
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.game import Kind
from tile_tui.session.coach_tasks import hint_task, review_task, tasks_before_drills
from tile_tui.storage.games import today
from tile_tui.training.steps import how_it_was_won

HELPS = {
    "review": lambda session: review_task(session, session.game),
    "hint": hint_task,
    "undo": lambda session: play(session, 1).undo(),
    "stop": lambda session: session.keep_stop(hint_task(session).run()._replace(ways=(UP, DOWN))),
}


def wins(session):
    return settled(session).store.records.wins(session.category)


def nearly_won_daily():
    game = position(ONE_MOVE_FROM_WINNING)
    return replace(game, kind=Kind.DAILY, day=today(), family="daily", seed_chosen=True)


@pytest.mark.parametrize("kind", HELPS)
def test_a_win_and_a_score_that_were_reached_alone_stay_so(new_window, kind):
    session = new_window(position(ONE_MOVE_FROM_WINNING, ranks=True))
    session.slide(LEFT)
    HELPS[kind](session)
    score = session.game.peak_score
    play(session, 30).restart()
    assert (session.best, settled(session).best_label, new_window().best) == (score, "alone", score)
    figures = statistics(session)
    assert (figures.alone.best_score, figures.alone.share_reaching(2048)) == (score, 1)
    assert (figures.best_score > score, figures.helped.games) == (True, [])
    assert wins(session) == [("off", 1, 1)]


@pytest.mark.parametrize("kind", HELPS)
@pytest.mark.parametrize(("moves", "alone"), [(0, 1), (1, 0)])
def test_a_game_counts_as_alone_unless_a_move_follows_its_first_help(
    new_window, kind, moves, alone
):
    session = play(new_window(seeded()), 60)
    HELPS[kind](session)
    play(session, moves).restart()
    figures = statistics(session)
    assert (len(figures.alone.games), len(figures.helped.games)) == (alone, 1 - alone)


def test_a_win_after_an_undo_is_helped_on_every_page(new_window):
    session = new_window(position(ONE_MOVE_FROM_WINNING, ranks=True))
    session.slide(DOWN)
    session.undo()
    session.slide(LEFT)
    assert (wins(session), statistics(session).alone.games) == ([("off", 1, 0)], [])


def test_a_win_that_the_guard_only_watched_is_a_win_alone(new_window):
    session = new_window(position(ONE_MOVE_FROM_WINNING, ranks=True), guard="minimal")
    session.slide(LEFT)
    assert how_it_was_won(session.game) == "alone, with no help"
    assert (wins(session), len(statistics(session).alone.games)) == ([("off", 1, 1)], 1)
    assert rows(session)[0].clean


def test_a_hint_at_a_stop_is_part_of_the_stop(new_window):
    game = position(CORNERED.replace("256 512", "1024 1024"), ranks=True)
    session = new_window(game, guard="habits")
    stop(session, UP)
    session.slide(hint_task(session).run().better)
    assert wins(session) == [("habits", 1, 1)]


def test_opening_the_drills_is_no_help_to_another_try_or_a_fork(new_window):
    session = new_window()
    session.open_current(CLASSIC, (4, 4), daily=True)
    play(session, 60).restart()
    other = settled(play(session, 20)) and new_window()
    settled(play(other, 3))
    settled(play(session, 5))
    assert list(tasks_before_drills(session)) == []
    session.open_current(CLASSIC, (3, 3))
    play(session, 9).restart()
    assert [task.run().moves for task in tasks_before_drills(settled(session))] == [9]
    assert {game.hints for game in session.store.records.past_games()} == {0}


def test_a_look_at_a_game_that_was_set_aside_is_help_when_it_resumes(new_window):
    session = new_window(position(ONE_MOVE_FROM_WINNING, ranks=True))
    session.slide(DOWN)
    old, old_id = session.game, settled(session).game_id
    session.restart()
    review_task(session, old)
    session.count_help(old)
    assert session.game.help.is_alone
    session.open_past(old_id)
    session.slide(LEFT)
    assert how_it_was_won(session.game) == "without the guard, with 1 hint"


def test_a_look_at_a_finished_game_is_no_help(new_window):
    session = play(new_window(seeded()), 999)
    finished = session.game
    review_task(session, finished)
    session.restart()
    review_task(session, finished)
    assert rows(settled(session))[0].hints == 0


def test_tries_at_a_daily_game_share_their_help_in_both_directions(new_window):
    session = new_window()
    session.open_current(CLASSIC, (4, 4), daily=True)
    first = settled(play(session, 5)).game_id
    session.restart()
    hint_task(play(session, 5))
    session.undo()
    session.restart()
    assert (session.game.help[:2], session.game.untouched) == ((1, 1), True)
    session.open_past(first)
    assert session.game.help[:2] == (1, 1)


@pytest.mark.parametrize(("hints", "won"), [(1, ("off", 1, 0)), (0, ("off", 1, 1))])
def test_a_daily_game_wins_once(new_window, hints, won):
    session = new_window(nearly_won_daily().with_hints(hints))
    session.slide(LEFT)
    settled(session).start(nearly_won_daily())
    session.slide(LEFT)
    assert (wins(session), sum(game.won for game in statistics(session).games)) == ([won], 1)
    is_first_alone = not session.history.standing(session.game).has_won_alone
    assert not (is_first_alone and session.game.win.is_alone)


def test_a_later_try_with_help_takes_no_daily_win_away(new_window):
    session = new_window(nearly_won_daily())
    session.slide(LEFT)
    hint_task(session)
    settled(session).start(nearly_won_daily())
    session.slide(LEFT)
    play(session, 20)
    assert (wins(session), statistics(session).alone.best_score) == ([("off", 1, 1)], 2048)


STORED_BY_3_0 = Path(__file__).parents[1] / "storage" / "releases" / "format-6-help"


def test_games_from_3_0_keep_their_wins_and_scores(home, new_window):
    shutil.copytree(STORED_BY_3_0, home, copy_function=shutil.copyfile, dirs_exist_ok=True)
    ids = json.loads((home / "expected.json").read_text())
    session = new_window()
    listed = {game.id: game for game in session.store.records.past_games()}
    found = {
        name: (listed[n].counts_as_alone, listed[n].alone_score, listed[n].win_guard)
        for name, n in ids.items()
    }
    assert found == {
        "won alone, then a hint": (True, 2048, "off"),
        "an undo, then won": (False, 2048, "off"),
        "won on step 4 with no stop": (True, 2048, "off"),
        "won on step 1 with a stop": (False, 0, "habits"),
        "lost with an undo": (True, listed[ids["lost with an undo"]].score, None),
        "lost with a hint": (False, 0, None),
    }
    assert all(session.store.game(n).game.help == listed[n].help for n in ids.values())
    assert sorted(wins(session)) == [("habits", 2, 2), ("off", 3, 2)]
    assert ["It is back" in warning for warning in warnings_of(session)] == [True]


def test_a_damaged_count_of_help_is_reported(new_window, database):
    settled(new_window(played(seeded(), 5))).close()
    with connect(database) as db:
        db.execute("UPDATE games SET snapshot = json_set(snapshot, '$.help.stops', 'many')")
    assert "damaged" in warnings_of(new_window())[0]


def moves_that_pass_the_best(session, moves):
    found = []
    for _ in range(moves):
        turn = play(session, 1).last_turn
        found += [turn] if turn.passed_best else []
    return found


def test_a_new_best_is_told_once_on_the_move_that_passes_it(new_window):
    first = new_window(seeded(1))
    assert moves_that_pass_the_best(first, 30) == []
    best = settled(first).best
    second = new_window(seeded(2))
    (turn,) = moves_that_pass_the_best(second, 60)
    assert turn.before.score <= best < turn.after.score
    second.close()
    assert moves_that_pass_the_best(new_window(), 20) == []
