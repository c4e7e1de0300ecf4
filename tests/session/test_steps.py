"""The way from a first guarded win to winning alone."""

import pytest

from tests.helpers import (
    DOWN,
    LEFT,
    ONE_MOVE_FROM_WINNING,
    ONE_SAFE_MOVE,
    RIGHT,
    finish,
    play,
    played,
    position,
    seeded,
    settled,
    statistics,
    stop,
)
from tile_tui.coach.lessons import GameFigures, Habit, SlipTally
from tile_tui.coach.settings import GuardSetting
from tile_tui.session.coach_tasks import review_task, summary_task
from tile_tui.training.steps import how_it_was_won, summary_of, what_the_next_step_needs


@pytest.fixture
def nearly_won(new_window):
    return new_window(position(ONE_MOVE_FROM_WINNING, ranks=True))


def steps(session):
    return settled(session).history.steps(session.category)


def wins(session):
    return {step: won for step in GuardSetting if (won := steps(session).wins_on(step))}


@pytest.mark.parametrize(
    "used", [("blunders", "minimal"), ("off", "blunders"), ("blunders", "off")]
)
def test_a_win_counts_at_once_for_the_strongest_step_that_a_move_was_tried_on(nearly_won, used):
    nearly_won.change_setting("guard", "habits")
    nearly_won.count_help(nearly_won.game)
    for step, way in zip(used, (DOWN, LEFT), strict=True):
        nearly_won.change_setting("guard", step)
        nearly_won.slide(way)
    assert (wins(nearly_won), len(statistics(nearly_won).games)) == (
        {"blunders": "★ 1, 1 helped"},
        1,
    )


def test_a_hint_and_an_undo_are_named_beside_a_win(nearly_won):
    nearly_won.slide(DOWN)
    nearly_won.undo()
    nearly_won.count_help(nearly_won.game)
    nearly_won.slide(LEFT)
    assert how_it_was_won(nearly_won.game) == "without the guard, with 1 hint and 1 undo"
    assert wins(nearly_won) == {"off": "★ 1, 1 helped"}
    assert not nearly_won.history.standing(seeded()).has_won_alone


def test_help_after_a_win_does_not_change_it(nearly_won, new_window):
    nearly_won.slide(LEFT)
    nearly_won.change_setting("guard", "habits")
    nearly_won.count_help(play(nearly_won, 3).game)
    nearly_won.undo()
    assert (wins(nearly_won), nearly_won.game.help.guard) == ({"off": "★ 1"}, "habits")
    assert how_it_was_won(new_window().game) == "alone, with no help"


def test_a_win_in_practice_counts_for_no_step(new_window):
    session = new_window(position(ONE_MOVE_FROM_WINNING), guard="habits")
    session.slide(LEFT)
    assert wins(session) == {}


@pytest.mark.parametrize(
    ("results", "setting", "offered"),
    [
        ("", "off", "habits"),
        ("habits+", "habits", "blunders"),
        ("habits+", "light", None),
        ("minimal+", "minimal", "off"),
        ("off+", "off", None),
        ("light- light-", "light", None),
        ("light- light- light-", "light", "blunders"),
        ("light- minimal- light-", "light", None),
        ("light- light+ light- light-", "light", None),
        ("habits- habits- habits-", "habits", None),
        ("minimal+ off- off- off-", "off", "minimal"),
    ],
)
def test_a_win_offers_the_next_step_and_three_losses_the_one_before_but_neither_takes_it(
    new_window, results, setting, offered
):
    session = new_window()
    for result in results.split():
        finish(session, result[:-1], wins=result[-1] == "+").restart()
        assert session.step == new_window().step == result[:-1]
    assert steps(session).step_to_try(GuardSetting(setting)) == offered


@pytest.mark.parametrize(("slips", "offered"), [(8, "blunders"), (9, None)])
def test_a_win_offers_the_next_step_only_with_eight_slips_or_fewer(new_window, slips, offered):
    session = finish(new_window(), "habits", wins=True, slips=slips)
    found = steps(session)
    assert found.step_to_try(GuardSetting.HABITS) == offered
    needs = "" if offered else "The next step needs 8 or fewer. Work on “Bury nothing”."
    assert what_the_next_step_needs(session.game, found.last_figures) == needs


def test_where_slips_do_not_apply_every_win_offers_the_next_step(new_window):
    game = position("1024 1024 . .|. . . .|. . . .", ranks=True).stopped(DOWN)
    session = new_window(game, guard="habits")
    session.slide(LEFT)
    assert steps(session).step_to_try(GuardSetting.HABITS) == "blunders"


def test_best_beside_a_game_without_help_is_the_best_without_help(new_window):
    session = finish(finish(new_window(), "off", wins=False), "habits", wins=True)
    session.restart()
    assert session.best == 2048
    session.change_setting("guard", "off")
    assert settled(session).best == new_window().best == 16
    own = play(session, 30).game.peak_score
    assert session.best == own
    session.count_help(session.game)
    assert session.best == 2048
    session.restart()
    assert (session.best, session.best_label) == (own, "alone")


def test_the_review_behind_the_end_card_is_no_help_and_makes_drills_only_after_stops(new_window):
    for guard, drills in (("off", 0), ("blunders", 1)):
        session = new_window(position(ONE_SAFE_MOVE, ranks=True), guard=guard)
        if drills:
            stop(session, RIGHT)
        session.slide(RIGHT)
        summary_task(settled(session)).run()
        assert (session.game.help.hints, session.trainer.count_due()) == (0, drills)
        assert statistics(session).uncounted == []


def test_the_review_behind_a_win_is_no_help(nearly_won):
    nearly_won.slide(LEFT)
    assert summary_task(nearly_won).run().figures.best_moves == (1, 1)
    assert nearly_won.game.help.is_alone


@pytest.mark.parametrize(
    "game", [seeded(mode="doom", size=(3, 4)), seeded(size=(3, 3))], ids=["doom", "3x3"]
)
def test_other_boards_are_not_reviewed_unasked(new_window, game):
    assert summary_task(new_window(played(game, 999))) is None


def test_a_win_keeps_the_hints_that_came_before_it(nearly_won):
    nearly_won.count_help(nearly_won.game)
    nearly_won.slide(LEFT)
    assert (nearly_won.game.win.hints, nearly_won.game.win.is_alone) == (1, False)


def test_the_standing_of_a_lost_game_has_its_rank_and_the_steps_won(nearly_won):
    finish(nearly_won, "light", wins=True)
    nearly_won.change_setting("guard", "off")
    nearly_won.start(position(ONE_SAFE_MOVE, ranks=True))
    nearly_won.slide(RIGHT)
    standing = settled(nearly_won).history.standing(nearly_won.game)
    assert (standing.rank, standing.steps.wins_on(GuardSetting.LIGHT)) == ((2, 2), "★ 1")


def test_drills_come_before_the_next_step_and_the_advice(new_window):
    session = new_window(position(ONE_SAFE_MOVE, ranks=True))
    session.slide(RIGHT)
    review_task(session, session.game).run()
    finish(session, "light", wins=True)
    found = session.history.suggestions(steps(session), GuardSetting.LIGHT)
    assert [tuple(step) for step in found] == [
        ("1 drill due.", "train"),
        ("Try step 4, minimal.", "guard"),
        ("Last review: stay alive.", "train"),
    ]


def test_a_summary_counts_stops_only_under_the_guard():
    game = position(ONE_SAFE_MOVE).slid(LEFT, 0)
    assert summary_of(game, None) == {"Moves": "1"}
    guarded = game.guarded("light").stopped(DOWN)
    figures = GameFigures(slips={Habit.BURY: SlipTally(1, 0.1)}, moves=16)
    assert summary_of(guarded, figures) == {"Moves": "1", "Stops": "1", "Slips in 100 moves": "6.2"}
