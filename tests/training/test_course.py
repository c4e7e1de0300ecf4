from collections import Counter

import pytest

from tests.helpers import DOWN, LEFT, ONE_SAFE_MOVE, RIGHT, UP, play, played, position, seeded
from tile_tui.coach import advise, keeping_habits
from tile_tui.coach.answers import METHOD_VERSION, Habit, HabitCount
from tile_tui.coach.habits import Position, count_habits
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import canonical
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.record import Timeline
from tile_tui.progress import unwatched
from tile_tui.session.help import habit_task
from tile_tui.training import readings
from tile_tui.training.course import LEVEL, GuidedGame, Quiz, bank, parts_of, positions
from tile_tui.training.drills import Sitting
from tile_tui.training.review import lost_home, next_habit
from tile_tui.training.statistics import read_statistics

CHAIN = "256 128 64 32|2 4 8 16|. 2 4 .|. . . 2"


@pytest.mark.parametrize("habit", Habit)
def test_in_every_position_of_a_lesson_its_habit_decides_and_the_playouts_agree(habit):
    drills = positions(habit)
    for drill in drills:
        kept = keeping_habits(drill.board, habit.number)
        assert set(kept) == set(filter(drill.accepts, Direction))
        assert Position(drill.board, CLASSIC).broken_by(drill.played).habit is habit
        assert len(kept) <= len(drill.board.legal_moves) / 2
    *_, advice = Coach(CLASSIC, LEVEL).advise(drills[0].board)
    assert [(o.direction, o.is_best, round(o.value)) for o in advice.options] == [
        (o.direction, o.is_best, round(o.value)) for o in drills[0].advice.options
    ]
    assert (bank()["method"], len(drills) >= 24) == (METHOD_VERSION, True)


def test_each_visit_asks_other_positions_and_the_last_lesson_ends_with_the_exception():
    visits = [parts_of(Habit.BURY, str) for _ in range(3)]
    quizzes = [next(part for part in parts if isinstance(part, Quiz)) for parts in visits]
    assert len({frozenset(canonical(d.board) for d in quiz._waiting) for quiz in quizzes}) > 1
    jams = visits[0][-3]
    made = jams.answer(jams.current.played)
    assert (made.right, made.why("numeric").habit, jams.counts) == (False, "exception", False)


def test_the_coach_agrees_with_the_page_on_the_exception():
    page = readings.EXCEPTION
    advice = advise(page.board, level=512)
    assert (keeping_habits(page.board), advice.best) == ((page.bad,), page.good)
    assert advice.habit == "exception"
    assert [row[2] for row in page.board.slide(page.good).board.tiles[2:]] == [16, 16]


@pytest.mark.parametrize("habit", list(Habit)[2:])
def test_a_question_that_asks_to_keep_the_chain_has_a_move_that_does(habit):
    for drill in positions(habit):
        position = Position(drill.board, CLASSIC)
        before = sum(drill.board.cells[cell] for cell in position.chain())
        assert position.merit(Habit.CHAIN, drill.advice.best) >= before


def test_what_the_readings_say_of_their_boards_is_true():
    (safe,), (_, chain), (escape,), (merge,), (bury,) = readings.READINGS.values()
    assert Position(safe.board, CLASSIC).broken_by(safe.bad).kept == (safe.good,)
    assert Position(chain.board, CLASSIC).chain() == chain.cells
    assert Position(chain.board, CLASSIC).broken_by(DOWN).habit is Habit.CHAIN
    assert Board.parse(escape.position.replace("4 .|", "4 2|")).legal_moves == (DOWN,)
    assert merge.board.slide(RIGHT).board.slide(UP).points >= 32
    assert Position(bury.board, CLASSIC).broken_by(UP).habit is Habit.BURY
    assert keeping_habits(readings.HOMECOMING.board) == (LEFT,)
    assert "down to 3s" in chain.text(lambda tile: str(tile.bit_length() - 1))


def test_a_guided_game_stops_only_a_habit_that_was_learned_and_only_once():
    assert GuidedGame(Board.parse(CHAIN), Habit.SAFE, str).slide(DOWN)
    game = GuidedGame(Board.parse(CHAIN), Habit.CHAIN, str)
    assert (game.slide(DOWN), game.state.turns, game.why.habit) == (False, 0, "chain")
    assert (game.slide(DOWN), game.state.turns, game.why) == (True, 1, None)
    assert "0 of 1 moves" in game.result


def test_no_one_key_answers_a_sitting():
    drill = next(d for d in positions(Habit.CHAIN) if len(keeping_habits(d.board, 2)) == 1)
    sitting, answers = Sitting([drill] * 8), Counter()
    while drill := sitting.current:
        answers[sitting.answer(drill.advice.best).direction] += 1
    assert answers == dict.fromkeys(Direction, 2)


def test_a_move_counts_for_each_habit_until_the_first_that_it_breaks():
    def counted(text, way, mode="classic"):
        counts = count_habits([(Board.parse(text), way)], MODES[mode])
        return {habit.value: tuple(count) for habit, count in counts.items() if count.of}

    assert counted(CHAIN, DOWN) == {"chain": (0, 1)}
    assert counted("256 128 64 32|4 2 8 16|. 16 . .|. . . .", LEFT) == {
        "chain": (1, 1),
        "merge": (0, 1),
    }
    assert counted(ONE_SAFE_MOVE, LEFT) == {"safe": (1, 1)}
    assert counted(ONE_SAFE_MOVE, LEFT, "doom") == {}


def test_the_story_finds_the_move_after_which_the_largest_tile_never_got_home():
    game = position(". . . .|512 . 2 4|8 . . .|16 . . .")
    lost = position("512 64 32 16|. . . .|8 . . .|16 . . .").slid(DOWN, 0)
    for way in (RIGHT, LEFT) * 9:
        lost = lost.slid(way, 0) or lost
    assert lost_home(Timeline(lost.record), str) == (
        1,
        "Move 1 broke your chain, and the 512 never got home.",
    )
    assert lost_home(Timeline(game.record), str) is None


@pytest.mark.parametrize(
    ("chain", "merge", "tile", "habit"),
    [(84, 30, 512, "chain"), (96, 30, 512, "merge"), (96, 70, 512, "merge"), (84, 30, 2048, None)],
)
def test_the_rule_is_the_first_habit_that_falls_short_and_a_winner_gets_none(
    chain, merge, tile, habit
):
    counts = dict.fromkeys(Habit, HabitCount(9, 10))
    counts |= {Habit.CHAIN: HabitCount(chain, 100), Habit.MERGE: HabitCount(merge, 100)}
    assert next_habit(counts, tile) == habit


def test_statistics_count_the_habits_of_old_games_and_again_after_more_moves(new_window):
    session = play(new_window(seeded()), 999)

    def figures():
        (found,) = read_statistics(session.store, session.store.records.past_games()).values()
        return found

    habit_task(session, figures().uncounted).run(unwatched)
    assert figures().habits == [
        count_habits(Timeline(played(seeded(), 999).record).choices(), CLASSIC)
    ]
    session.undo()
    session.store.saver.flush()
    session.redo()
    assert (figures().habits, figures().uncounted) == ([], [1])


def test_the_guard_is_off_by_default_stops_a_risky_move_once_and_counts_as_a_hint(new_window):
    assert new_window(position(ONE_SAFE_MOVE)).reason_to_stop(RIGHT) is None
    session = new_window(position(ONE_SAFE_MOVE), guard=True)
    assert (session.reason_to_stop(LEFT), session.reason_to_stop(UP), session.game.hints) == (
        None,
        None,
        0,
    )
    assert "right ends the game 9 times in 10" in session.reason_to_stop(RIGHT)
    assert (session.reason_to_stop(RIGHT), session.game.hints) == (None, 1)


def test_another_move_and_an_undo_arm_the_guard_again(new_window):
    session = new_window(position(ONE_SAFE_MOVE), guard=True)
    assert session.reason_to_stop(RIGHT)
    session.slide(LEFT)
    session.undo()
    assert session.reason_to_stop(RIGHT)
