import pytest

from tests.helpers import play, played, seeded, settled, statistics
from tile_tui.coach.lessons import GameFigures, Habit, SlipTally
from tile_tui.coach.settings import GuardSetting
from tile_tui.session.coach_tasks import review_task
from tile_tui.storage.records import Wins
from tile_tui.storage.saver import Handle
from tile_tui.training.overview import Overview
from tile_tui.training.statistics import Statistics
from tile_tui.training.steps import Steps


@pytest.fixture
def overview(new_window):
    """Each game is its slips, its moves, and any other fields of its listing."""
    session = new_window()
    session.store.saver.save(Handle(), played(seeded(), 999))
    (listed,) = statistics(session).games

    def make(*games, uses_coach=True):
        rows = [listed._replace(id=n, finished=n + 1, **g[2]) for n, g in enumerate(games)]
        counted = {
            n: GameFigures(slips={Habit.MERGE: SlipTally(slips, 1)}, moves=moves)
            for n, (slips, moves, _) in enumerate(games)
        }
        figures = Statistics(rows, counted)
        return Overview(figures, Steps(), GuardSetting.LIGHT, "numeric", uses_coach)

    return make


@pytest.mark.parametrize(
    ("games", "trend"),
    [
        ([(60, 1000)], "game: 6.0."),
        ([(60, 1000)] * 3, "3 games: 6.0."),
        ([(120, 1000)] * 2 + [(60, 1000)] * 2, "2 games: 6.0, down from 12.0."),
        ([(900, 1000)] + [(60, 1000)] * 5 + [(76, 1000)] * 5, "5 games: 7.6, up from 6.0."),
        ([(60, 1000)] * 5 + [(74, 1000)] * 5, "5 games: 7.4, about the same as before."),
        ([(12, 100)] * 2 + [(7, 100)] * 2, "2 games: 7.0, about the same as before."),
        ([(30, 100), (45, 900)], "2 games: 7.5."),
    ],
    ids=["one", "few", "down", "up", "small change", "short games", "long games weigh more"],
)
def test_the_trend_of_slips(overview, games, trend):
    assert overview(*((*game, {}) for game in games)).trend == f"Slips in 100 moves, last {trend}"


def test_games_on_all_steps_share_one_trend(overview):
    found = overview(*[(120, 1000, {"guard": "habits"})] * 5, *[(60, 1000, {"guard": "off"})] * 5)
    assert found.trend.endswith("6.0, down from 12.0.")
    assert [rate for _, rate in found.chart] == [12] * 5 + [6] * 5


def test_someone_who_has_never_used_the_coach_sees_scores_and_tiles(overview):
    found = overview(*((9, 99, {"score": n}) for n in (100, 300, 900, 1100)), uses_coach=False)
    assert found.trend == "Mean score, last 2 games: 1,000. The 2 before: 200."
    assert [score for _, score in found.chart] == [100, 300, 900, 1100]
    assert [section.title for section in found.sections] == ["Best tiles, 4 games", "All games"]
    assert dict(found.sections[1].rows)["Best score"] == "1,100"
    assert (found.uncounted, found.note) == ([], "")


def test_the_second_chances_of_each_win_fall_towards_none(overview):
    won = {"won": 1, "alone_tile": 2048}
    found = overview((1, 99, won), (1, 99, {}), (1, 99, {}), (1, 99, won))
    listed = found.figures.games[0]
    wins = [listed._replace(chances=5, finished=1.5), listed._replace(chances=2, finished=2.5)]
    found = found._replace(figures=found.figures._replace(chance_wins=wins))
    assert found.note == "Second chances that each win took: 5, 2, none."


def test_the_tiles_are_the_four_largest_of_the_last_twenty_games_alone(overview):
    alone = [(1, 9, {"alone_tile": tile, "alone_score": tile}) for tile in [4096, *[128, 512] * 10]]
    helped = [(1, 9, {"best_tile": 2048, "hints": 1, "played_on": 1})]
    title, rows = overview(*alone, *helped).sections[1]
    assert (title, rows[-1]) == ("Alone, 20 games", ("Mean score", "320"))
    shares = {512: "50%", 256: "50%", 128: "100%", 64: "100%"}
    assert rows[:-1] == [(f"Made {tile}", share) for tile, share in shares.items()]


def test_the_page_shows_the_wins_on_each_step_and_the_slips_of_each_habit(overview):
    found = overview(*[(3, 99, {})] * 6)
    path, _, slips = found._replace(
        steps=Steps([Wins("habits", 3, 2), Wins("light", 1, 1)])
    ).sections
    assert path.rows[:3] == [
        ("  1 habits", "★ 3, 1 helped"),
        ("  2 blunders", "·"),
        ("● 3 light", "★ 1"),
    ]
    assert slips == ("Slips, last 5 games", [("Line up merges", "15")])


def test_the_section_for_games_alone_has_their_mean_score_or_says_what_will_come(overview):
    alone = overview((1, 9, {"alone_tile": 128, "alone_score": 1500})).sections[1]
    assert (alone.title, alone.rows[-1]) == ("Alone, 1 game", ("Mean score", "1,500"))
    helped = overview((1, 9, {"hints": 1, "played_on": 1})).sections[1]
    assert helped == ("Alone", [("Your games without help will show here.", "")])


def test_a_stored_game_is_charted_by_its_slips_only_once_the_coach_is_used(new_window):
    session = settled(play(new_window(seeded(2)), 999))

    def read():
        return session.history.overview(
            statistics(session), session.category, session.step, "roman"
        )

    assert (read().shows_slips, read().symbols, read().setting) == (False, "roman", "off")
    rate = review_task(session, session.game).run().figures.slip_rate
    assert [height for _, height in read().chart] == [rate]
