"""Whole homes as each released format wrote them, with what that release said was in them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.helpers import connect, next_sitting, play, settled, warnings_of
from tile_tui.coach.lessons import Lesson
from tile_tui.engine.mirrors import canonical
from tile_tui.game.formats.native import write_game
from tile_tui.game.help import Help
from tile_tui.game.record import Timeline
from tile_tui.session.coach_tasks import counting_task, drills_task
from tile_tui.storage import schema
from tile_tui.storage.game_files import export_text
from tile_tui.storage.records import high_scores
from tile_tui.training.statistics import statistics_of

RELEASES = Path(__file__).with_name("releases")


def install(name, home):
    shutil.copytree(RELEASES / name, home, copy_function=shutil.copyfile, dirs_exist_ok=True)
    return json.loads((home / "expected.json").read_text())


def classic_games(session):
    found = statistics_of(session.store.records.past_games())["classic", "4x4"]
    return found._replace(counted=session.store.learning.figures([g.id for g in found.games]))


@pytest.mark.parametrize("name", [f"format-{number + 1}" for number in range(schema.VERSION)])
def test_every_game_score_and_setting_opens_and_play_goes_on(name, home, new_window):
    expected, session = install(name, home), new_window()
    for game_id, text in expected["exports"].items():
        game = session.store.game(int(game_id)).game
        assert Timeline(game.record).end == game.state
        if name == "format-7":
            assert export_text(game) == text
        else:  # Older exports held only the moves.
            assert write_game(game.record, game.state.score) == text
    tables = high_scores(session.store.records.past_games()).values()
    fields = ("id", "mode", "size", "score", "best_tile", "undos", "hints")
    assert [[getattr(row, field) for field in fields] for table in tables for row in table] == [
        [row[field] for field in fields] for row in expected["scores"]
    ]
    assert session.settings[:3] == ("roman", "light", 5)
    assert (session.game.mode.id, session.undo()) == ("endgame", True)
    assert settled(play(session, 3)).game == new_window().game
    assert [warning for warning in warnings_of(session) if "It is back" not in warning] == []
    with closing(sqlite3.connect(home / "games.db")) as db:
        assert schema.is_intact(db, schema.VERSION)


def test_the_drills_of_format_2_are_still_there(home, new_window):
    install("format-2", home)
    session = new_window()
    query = "SELECT count(*), sum(tries) FROM drills"
    assert session.store.rows.read(lambda db: db.execute(query).fetchone()) == (11, 4)


@pytest.mark.parametrize("name", ["format-2", "format-3", "format-4", "format-5", "format-6"])
def test_stored_drills_are_still_asked_and_keep_their_schedule(name, home, new_window):
    install(name, home)
    query = "SELECT position, streak, due, tries FROM drills ORDER BY id"
    with connect(home / "games.db") as db:
        stored = db.execute(query).fetchall()
    session = new_window()
    due, sitting = drills_task(session).run(), next_sitting(session)
    assert sitting.size == sum(drill.played not in drill.right for drill in due) > 0
    assert {(canonical(d.board), d.tries) for d in due} <= {(row[0], row[3]) for row in stored}
    assert session.store.rows.read(lambda db: db.execute(query).fetchall()) == stored
    drill = sitting.current
    before = session.store.learning.schedule_of(drill)
    session.trainer.record_try(sitting.answer(drill.right[0]))
    assert session.store.learning.schedule_of(drill).streak == before.streak + 1
    assert not any("drill" in warning for warning in warnings_of(session))


def test_format_3_keeps_its_lessons_and_has_its_habits_counted_again(home, new_window):
    install("format-3", home)
    with closing(sqlite3.connect(home / "games.db")) as db:
        assert db.execute("SELECT count(*) FROM habits").fetchone()[0]
    session = new_window()
    assert session.trainer.passed_lessons() == {"safe", "chain"}
    assert (session.trainer.next_lesson(), session.store.learning.figures(range(99))) == (
        "merge",
        {},
    )


def test_format_4_continues_a_lesson_and_keeps_its_habits_and_drills(home, new_window):
    expected, session = install("format-4", home), new_window()
    tries = session.trainer.open_lesson(Lesson.MERGE).quiz.tries
    assert [made.credited for made in tries] == [True, False, True]
    assert (session.trainer.passed_lessons(), session.trainer.count_due()) == ({"chain"}, 2)
    figures = classic_games(session)
    counting_task(session, figures.uncounted).run()
    figures = classic_games(session)
    habits = {habit: count._asdict() for habit, count in figures.habit_totals.items()}
    assert habits == expected["stats"][0]["habits"]


def test_format_5_keeps_the_guards_setting_its_stops_and_the_drills(home, new_window):
    expected, session = install("format-5", home), new_window()
    assert (session.settings.guard, session.store.game(2).game.help.stops) == (
        "habits",
        sum(expected["stops"].values()),
    )
    assert session.trainer.count_due() == expected["drills"] > 0


def test_a_game_that_2_0_stopped_counts_for_step_1_and_keeps_its_hints(home, new_window):
    install("format-5", home)
    session = new_window()
    listed = {row.id: row for row in session.store.records.past_games()}
    assert [(listed[n].guard, listed[n].stops) for n in (1, 2)] == [("off", 0), ("habits", 17)]
    game = session.store.game(2).game
    assert (game.help.guard, game.help.stops, game.help.hints, listed[2].hints) == (
        "habits",
        17,
        17,
        17,
    )


@pytest.mark.parametrize(("hints", "helped"), [(17, 0), (18, 1)])
def test_the_stops_of_a_win_in_2_0_are_not_named_as_hints(home, new_window, hints, helped):
    install("format-5", home)
    with connect(home / "games.db") as db:
        won = "won = 1, best_tile = 2048, snapshot = json_set(snapshot, '$.best_tile', 2048)"
        db.execute(f"UPDATE games SET {won}, hints = ? WHERE id = 2", (hints,))
    store = new_window().store
    assert store.game(2).game.win == Help(hints=helped, stops=17, guard="habits")
    assert store.records.wins(("classic", "4x4")) == [("habits", 1, 1 - helped)]


def test_format_6_keeps_its_stops_its_win_its_figures_and_its_advice(home, new_window):
    expected, session = install("format-6", home), new_window()
    stops = [
        [m.turn, m.direction.value] for m in session.store.game(2).game.taken_back if m.stopped
    ]
    assert (stops, session.trainer.count_due()) == (expected["stops"], expected["drills"])
    assert session.store.records.wins(("classic", "4x4")) == [("habits", 1, 1)]
    shares = [round(share, 4) for share in classic_games(session).best_moves]
    assert shares == expected["stats"][0]["best_moves"] != []
    assert session.trainer.lesson_to_practise() == expected["lesson"]


def test_a_game_among_gates_that_format_6_reviewed_has_its_slips_counted(home, new_window):
    install("format-6", home)
    with connect(home / "games.db") as db:
        (game,) = db.execute("SELECT id FROM games WHERE mode = 'endgame'").fetchone()
        db.execute("INSERT OR REPLACE INTO habits VALUES (?, '{}', 0, 0, NULL)", (game,))
    assert new_window().store.learning.figures([game]) == {}
