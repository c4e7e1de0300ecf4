"""The rules that keep the coach from contradicting itself, on every kind of board."""

import random
from functools import cache

import pytest

from tests.helpers import LEFT, RIGHT, seeded
from tile_tui.coach import advise, best_move, keeping_habits
from tile_tui.coach.answers import Choice, Drill, Method
from tile_tui.coach.explaining import compare
from tile_tui.coach.habits import Afterstate
from tile_tui.coach.judging import Question, is_stopped, right_answers
from tile_tui.coach.lessons import Habit
from tile_tui.coach.settings import GuardSetting, Level
from tile_tui.coach.solvers.coach import Coach
from tile_tui.coach.wording import chances_line
from tile_tui.engine import Board
from tile_tui.engine.mirrors import mirrors_of
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.progress import unwatched
from tile_tui.session.guard import Guard
from tile_tui.training.requests import judge_drills

# The mode, the size, the level, and by how much the tiles from 32 up are multiplied.
KINDS = [
    ("classic", (4, 4), "person", 4),
    ("classic", (4, 4), "person", 64),
    ("classic", (4, 4), "best", 4),
    ("1024", (4, 4), "person", 8),
    ("classic", (3, 3), "person", 1),
    ("classic", (4, 3), "person", 2),
    ("classic", (2, 3), "person", 1),
    ("classic", (2, 5), "person", 1),
    ("doom", (4, 4), "person", 8),
    ("endgame", (4, 4), "person", 8),
    ("endgame", (4, 4), "best", 1 << 195),
    ("doom", (3, 4), "person", 8),
    ("endgame", (2, 2), "person", 1),
    ("survivor", (5, 5), "person", 1),
]
HABITS, BLUNDERS = GuardSetting.HABITS, GuardSetting.BLUNDERS
every_kind = pytest.mark.parametrize("kind", KINDS, ids=str)


@cache
def positions(kind):
    """A coach, and boards from random games with their advice. The last ones are crowded."""
    mode, size, level, scale = kind
    chance, boards = random.Random(1), []
    for seed in range(3):
        game, seen = seeded(seed, mode, size), []
        while not game.board.is_stuck and game.state.turns < 600:
            seen.append(Board(*size, tuple(c * scale if c >= 32 else c for c in game.board.cells)))
            game = game.slid(chance.choice(game.board.legal_moves), 0)
        boards += [*chance.sample(seen, min(len(seen), 3)), *seen[-5:]]
    coach = Coach(MODES[mode], Level(level))
    return coach, list(zip(boards, coach.advise_all(boards), strict=True))


def stop_of(board, mode, level, setting, way):
    guard = Guard(pytest.fail)
    guard.watch(Question(board, mode, level, setting))
    guard.allows_typed(way)
    return guard.stop


@every_kind
def test_a_position_has_one_recommended_move_everywhere_and_in_every_mirror_image(kind):
    coach, advised = positions(kind)
    mode, level = coach.mode, Level(kind[2])
    for board, advice in advised:
        assert coach.hint(board).advice == advice
        assert best_move(board, mode.id, level) is advice.best
        (drill,) = judge_drills([Drill(mode, board, advice.best)], level, unwatched)
        assert drill.right[0] is advice.best
        worst = advice.options[-1].direction
        stop = stop_of(board, mode, level, HABITS, worst)
        for found in filter(None, (stop, coach.mistake(Choice(board, worst), advice))):
            assert found == compare(board, mode, advice, advice.best, worst)
        images = [mirror.board(board) for mirror in mirrors_of(board)]
        if len(set(images)) == len(images):  # On a symmetric board, two moves are the same move.
            assert coach.advise_all(images) == [advice.mirrored(m) for m in mirrors_of(board)]


@every_kind
def test_no_setting_stops_it_and_no_other_move_looks_better_without_a_word(kind):
    coach, advised = positions(kind)
    for board, advice in advised:
        for count in range(len(Habit) + 1):
            question = Question(board, coach.mode, advice.level, HABITS, tuple(Habit)[:count])
            assert not is_stopped(question, advice, advice.best)
        best, why = advice.options[0], coach.hint(board).why
        assert best.value == max(option.value for option in advice.options)
        if best.risk > min(option.risk for option in advice.options):
            assert "could lose at once" in why.sentence or "wins" in why.sentence
        if max(option.chance or 0 for option in advice.options) > (best.chance or 0) + 0.01:
            assert "plays for points" in chances_line(advice)


@every_kind
def test_blunders_stops_every_mistake_that_a_review_lists(kind):
    coach, advised = positions(kind)
    listed = [
        (board, advice, way)
        for board, advice in advised
        for way in board.legal_moves
        if coach.mistake(Choice(board, way), advice)
    ]
    assert listed
    for board, advice, way in listed:
        stop = stop_of(board, coach.mode, Level(kind[2]), BLUNDERS, way)
        assert stop or (advice.method is Method.EXACT and not advice.is_blunder(way))


@pytest.mark.parametrize("kind", [k for k in KINDS if k[1][0] * k[1][1] > 9], ids=str)
def test_a_move_that_makes_the_goal_is_chosen_and_is_never_stopped_or_listed(kind):
    coach, advised = positions(kind)
    mode, chance, seen = coach.mode, random.Random(2), 0
    for board, _ in advised:
        cells = [min(cell, mode.goal // 4) for cell in board.cells]
        first = chance.randrange(len(cells) - 1)
        cells[first : first + 2] = [mode.goal // 2] * 2
        board = Board(*board.size, tuple(cells))
        winners = [
            w for w in board.legal_moves if max(Afterstate(board, w, mode).cells) >= mode.goal
        ]
        advice = coach.advise(board)
        assert not winners or advice.best in winners
        for way in winners:
            assert stop_of(board, mode, Level(kind[2]), HABITS, way) is None
            assert coach.mistake(Choice(board, way), advice) is None
            seen += 1
    assert seen > 10


@every_kind
def test_every_stop_says_why_in_one_sentence_with_at_most_one_figure(kind):
    coach, advised = positions(kind)
    for board, advice in advised:
        for way in board.legal_moves:
            if stop := stop_of(board, coach.mode, Level(kind[2]), HABITS, way):
                words = stop.why.warning.lower().replace("line up", "").replace(" wall", "wall")
                assert (words.count("."), words.count("%") + words.count(" in 10") <= 1) == (
                    1,
                    True,
                )
                names = words.replace(",", "").replace(".", "").split()
                assert way.value in names
                assert (advice.best.value in names) == (stop.why.cause is None)


def test_both_winning_moves_pass_and_the_hint_says_that_it_wins():
    board = Board.parse("1024 1024 . 4|. 2 . .|32 . 32 .|. . . .")
    assert [stop_of(board, CLASSIC, Level.PERSON, HABITS, w) for w in (LEFT, RIGHT)] == [None] * 2
    report = advise(board, level="person")
    assert (report.figure, "makes 2048 and wins" in report.why) == ("none", True)


def test_joining_two_2048s_is_not_stopped_either():
    board = Board.parse("2048 2048 8 4|. 2 . .|32 . 32 .|. . . .")
    assert best_move(board, level="person") in (LEFT, RIGHT)


def test_the_move_that_the_first_lesson_demands_is_not_stopped():
    board = Board.parse("8 4 4 .|16 16 . .|32 16 2 .|64 2 . .")
    assert keeping_habits(board) == (LEFT,)
    assert stop_of(board, CLASSIC, Level.PERSON, HABITS, LEFT) is None


def stopped_on(step, coach, board, advice):
    question = Question(board, coach.mode, advice.level, step)
    return {way for way in board.legal_moves if is_stopped(question, advice, way)}


@every_kind
def test_no_step_stops_the_recommended_move_or_one_that_a_stronger_step_allows(kind):
    coach, advised = positions(kind)
    for board, advice in advised:
        stopped = set(board.legal_moves) - {advice.best}
        for step in list(GuardSetting)[:-1]:
            stopped, by_stronger = stopped_on(step, coach, board, advice), stopped
            assert stopped <= by_stronger


@cache
def boards_with_slips(mode):
    """Every third board of a careless player's games, with the coach's advice."""
    chance, boards = random.Random(3), []
    for seed in range(8 if MODES[mode].has_gates else 3):
        game = seeded(seed, mode)
        while not (game.board.is_stuck or game.won):
            boards.append(game.board)
            is_careful = chance.random() < 0.8
            ways = keeping_habits(game.board, mode=mode) if is_careful else game.board.legal_moves
            game = game.slid(chance.choice(ways), 0)
    coach = Coach(MODES[mode], Level.PERSON)
    return coach, list(zip(boards[::3], coach.advise_all(boards[::3]), strict=True))


with_slips = pytest.mark.parametrize("mode", ["classic", "1024", "doom", "endgame"])


@with_slips
def test_nothing_faults_a_move_that_keeps_all_the_habits(mode):
    coach, advised = boards_with_slips(mode)
    rated_low = 0
    for board, advice in advised:
        for way in keeping_habits(board, mode=mode):
            assert way not in stopped_on(HABITS, coach, board, advice)
            assert coach.mistake(Choice(board, way), advice) is None
            assert way in right_answers(board, coach.mode, advice)
            rated_low += advice.option(way).cost >= 0.05
    assert rated_low > 3


@with_slips
def test_every_stop_and_mistake_has_a_habit_and_marks_something_on_the_board(mode):
    coach, advised = boards_with_slips(mode)
    habits, mistakes = set(), 0
    for board, advice in advised:
        for way in stopped_on(HABITS, coach, board, advice):
            why = compare(board, coach.mode, advice, advice.best, way).why
            assert why.habit
            assert why.cells or why.empty_cells
            habits.add(why.habit)
        for way in board.legal_moves:
            if mistake := coach.mistake(Choice(board, way), advice):
                assert mistake.why.habit
                assert way in stopped_on(BLUNDERS, coach, board, advice)
                mistakes += 1
    assert (len(habits) >= 2, mistakes > 5) == (True, True)


@with_slips
def test_a_hint_that_breaks_a_habit_says_so_and_names_the_habits_move(mode):
    coach, advised = boards_with_slips(mode)
    exceptions = 0
    for board, advice in advised[::3]:
        words, keeping = coach.hint(board).why.sentence, keeping_habits(board, mode=mode)
        assert ("exception" in words) == (advice.best not in keeping)
        if advice.best not in keeping:
            assert any(f"the habits choose {way.value}" in words.lower() for way in keeping)
            exceptions += 1
    assert exceptions
