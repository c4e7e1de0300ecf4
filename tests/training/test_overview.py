import pytest

from tests.helpers import played, seeded, statistics
from tile_tui.coach.lessons import GameFigures, Tally
from tile_tui.coach.settings import GuardSetting
from tile_tui.storage.records import Wins
from tile_tui.storage.saver import Handle
from tile_tui.training.overview import Overview
from tile_tui.training.statistics import Statistics
from tile_tui.training.steps import Steps


@pytest.fixture
def overview(new_window):
    """Each game is its best moves in 100, and any other fields of its listing."""
    session = new_window()
    session.store.saver.save(Handle(), played(seeded(), 999))
    (listed,) = statistics(session).games

    def make(*games):
        rows = [listed._replace(id=n, **fields) for n, (_, fields) in enumerate(games)]
        counted = {n: GameFigures({}, Tally(best, 100)) for n, (best, _) in enumerate(games)}
        return Overview(Statistics(rows, counted), Steps(), GuardSetting.LIGHT, "numeric")

    return make


@pytest.mark.parametrize(
    ("shares", "trend"),
    [
        ([60], "game on step 1: 60%. A trend needs 9 more games."),
        ([10] * 4 + [90] * 5, "5 games on step 1: 90%. A trend needs 1 more game."),
        ([60] * 5 + [65] * 5, "5 games on step 1: 65%, about the same as before."),
        ([0] + [60] * 5 + [67] * 5, "5 games on step 1: 67%, up from 60%."),
        ([60] * 5 + [53] * 5, "5 games on step 1: 53%, down from 60%."),
    ],
)
def test_a_trend_needs_two_sets_of_five_games_and_more_than_noise(overview, shares, trend):
    found = overview(*((share, {"guard": "habits"}) for share in shares))
    assert found.trend == f"Best moves, last {trend}"


def test_a_change_of_step_is_not_taken_for_a_trend(overview):
    found = overview(*[(75, {"guard": "habits"})] * 5, *[(62, {"guard": "off"})] * 5)
    assert found.trend == "Best moves, last 5 games on step 5: 62%. A trend needs 5 more games."


def test_the_tiles_are_the_four_largest_of_the_last_twenty_games_alone(overview):
    alone = [(50, {"alone_tile": tile, "alone_score": tile}) for tile in [4096, *[128, 512] * 10]]
    helped = [(50, {"best_tile": 2048, "hints": 1, "played_on": 1})]
    title, rows = overview(*alone, *helped).tiles
    assert (title, rows[-1]) == ("Alone, 20 games", ("Mean score", "320"))
    shares = {512: "50%", 256: "50%", 128: "100%", 64: "100%"}
    assert rows[:-1] == [(f"Made {tile}", share) for tile, share in shares.items()]


def test_the_path_shows_the_wins_on_each_step_and_the_one_that_is_set(overview):
    found = overview()._replace(steps=Steps([Wins("habits", 3, 2), Wins("light", 1, 1)]))
    assert found.path.rows[:3] == [
        ("  1 habits", "★ 3, 1 helped"),
        ("  2 blunders", "·"),
        ("● 3 light", "★ 1"),
    ]
