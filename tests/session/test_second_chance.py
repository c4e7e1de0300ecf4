from dataclasses import replace

import pytest

from tests.helpers import (
    LEFT,
    NEARLY_LOST,
    ONE_MOVE_FROM_THE_END,
    ONE_MOVE_FROM_WINNING,
    play,
    played,
    position,
    rows,
    seeded,
    settled,
    statistics,
    warnings_of,
)
from tile_tui.coach import best_move
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.game import Game, Kind
from tile_tui.game.record import Timeline
from tile_tui.game.trouble import SecondChance
from tile_tui.session.coach_tasks import review_task
from tile_tui.session.history import Standing
from tile_tui.session.news import News
from tile_tui.training.steps import how_it_was_won


@pytest.fixture
def lost(new_window):
    return settled(play(new_window(seeded(2)), 999))


def empty_cells(board):
    return board.cells.count(0)


def test_it_goes_back_ten_moves_and_then_to_the_latest_board_with_six_empty_cells(lost):
    timeline, last = Timeline(lost.game.record), lost.game.state.turns
    assert lost.take_second_chance()
    turn = lost.game.state.turns
    assert (lost.game.state, turn <= last - 10) == (timeline.state_at(turn), True)
    rooms = [empty_cells(timeline.state_at(n).board) >= 6 for n in range(turn, last - 9)]
    assert rooms == [True] + [False] * (len(rooms) - 1)
    assert lost.game.chance == SecondChance(1, last)


def test_the_lost_game_stays_whole_and_lost_and_the_new_one_ranks_nowhere(lost):
    game, game_id = lost.game, lost.game_id
    lost.take_second_chance()
    assert lost.game.seed != game.seed
    settled(play(lost, 999))
    assert lost.store.game(game_id).game == game
    assert [row.id for row in rows(lost)] == [row.id for row in statistics(lost).games] == [game_id]
    assert statistics(lost).alone.games[0].won == 0


@pytest.mark.parametrize("setting", ["off", "light"])
def test_the_guard_stays_until_the_game_is_past_its_loss_and_has_room(lost, setting):
    last = lost.game.state.turns
    lost.change_setting("guard", setting)
    lost.change_setting("level", "best")
    lost.take_second_chance()
    news = News(lost)
    while not (lost.game.state.turns > last and empty_cells(lost.game.board) >= 6):
        assert lost.guard_question()[2:4] == ("person", "habits")
        assert "trouble is past" not in news.text
        lost.slide(best_move(lost.game.board, level="person"))
        news.look(Standing())
    assert (lost.step_in_force, lost.settings.guard) == (setting, setting)
    assert "The trouble is past" in news.text


def test_it_survives_quitting_and_is_the_modes_current_game(lost, new_window):
    lost.take_second_chance()
    game = settled(play(lost, 3)).game
    lost.close()
    session = new_window()
    assert (session.game, session.step_in_force) == (game, "habits")
    session.open_current(MODES["doom"], (4, 4))
    session.open_current(CLASSIC, (4, 4))
    assert (session.game, session.leave_practice()) == (game, False)
    session.restart()
    assert (session.game.kind, session.game.chance) == (Kind.REGULAR, None)


def test_the_chances_add_up_and_remember_the_furthest_loss(lost):
    losses = []
    for _ in range(4):
        losses.append(lost.game.state.turns)
        assert lost.take_second_chance()
        assert lost.game.chance == SecondChance(len(losses), max(losses))
        play(lost, 999)


def test_a_win_says_how_many_chances_it_took_and_counts_for_no_step(lost):
    game = position(ONE_MOVE_FROM_WINNING)
    lost.start(replace(game, kind=Kind.SECOND_CHANCE, chance=SecondChance(3, 9)))
    lost.slide(LEFT)
    assert how_it_was_won(lost.game) == "with 3 second chances"
    assert [game.chances for game in statistics(lost).chance_wins] == [3]
    assert (lost.store.records.wins(lost.category), lost.history.uses_coach(lost.step)) == (
        [],
        False,
    )


def test_its_review_counts_only_its_own_moves(lost):
    lost.take_second_chance()
    assert review_task(play(lost, 7), lost.game).run().figures.moves == 7


@pytest.mark.parametrize(
    "game",
    [
        played(seeded(), 20),
        played(position(ONE_MOVE_FROM_THE_END), 9),
        played(position(NEARLY_LOST.replace("512", "2048")), 9),
        played(replace(position(NEARLY_LOST), kind=Kind.AUTOPLAY), 9),
    ],
    ids=["running", "3x3", "won", "autoplay"],
)
def test_it_is_offered_only_for_a_lost_game_of_the_players_where_the_habits_apply(new_window, game):
    session = new_window(game)
    assert (session.offers_second_chance, session.take_second_chance()) == (False, False)
    assert session.game == game


@pytest.mark.parametrize(
    ("game", "kind"),
    [
        (Game.daily(CLASSIC, (4, 4), "2026-03-01"), "second chance"),
        (position(NEARLY_LOST), "practice"),
    ],
    ids=["daily", "practice"],
)
def test_one_for_a_daily_or_practice_game_replaces_no_running_game(new_window, game, kind):
    session = settled(play(new_window(seeded()), 5))
    own = session.game
    session.start(game)
    assert play(session, 999).take_second_chance()
    assert (settled(play(session, 1)).game.kind, session.step_in_force) == (kind, "habits")
    session.restart()
    session.open_current(CLASSIC, (4, 4))
    assert (session.game, warnings_of(session)) == (own, [])
