import copy
import pickle
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from tests.helpers import DOWN, LEFT, RIGHT, seeded
from tile_tui.bots import new_tiles, play
from tile_tui.coach import advise, best_move, keeping_habits
from tile_tui.engine import Board, Direction
from tile_tui.engine import state as rules
from tile_tui.engine.modes import MODES
from tile_tui.game.formats import read_game


def first_legal(board):
    return board.legal_moves[0]


@pytest.mark.parametrize("mode", MODES)
def test_a_seed_gives_the_game_that_a_player_gets(mode):
    result, game = play(first_legal, seed=3, mode=mode, max_moves=80), seeded(3, mode)
    while game.state.turns < 80 and not game.board.is_stuck:
        game = game.slid(first_legal(game.board), 0)
    facts = result.board, result.score, result.turns, result.best_tile
    assert facts == (game.board, game.state.score, game.state.turns, game.best_tile)
    assert read_game(result.export().encode()).end == game.state


def test_a_game_ends_when_it_is_stuck_and_a_size_can_be_text():
    result = play(first_legal, 1, size="2x3")
    assert (result.board.is_stuck, result) == (True, play(first_legal, 1, size=(2, 3)))


@pytest.mark.parametrize(
    ("way", "named"), [(LEFT, "played left"), ("north", "'north', which is not")]
)
def test_an_illegal_move_is_named_with_its_turn_and_board(way, named):
    with pytest.raises(ValueError, match=rf"turn \d+: on [\d .|]+ the bot .*{named}"):
        play(lambda board: way, seed=1)


@pytest.mark.parametrize("mode", ["classic", "1024", "doom", "endgame"])
def test_new_tiles_are_what_the_engine_brings_and_as_often(mode):
    board = Board.parse("2 . .|8 4 x2" if MODES[mode].has_gates else "2 . .|8 4 16")
    way = DOWN if DOWN in board.legal_moves else RIGHT
    chances = dict(new_tiles(board.slide(way).board, mode))
    seen = Counter(
        rules.play(MODES[mode], seed, rules.State(board), way).board for seed in range(6000)
    )
    assert {after: times / 6000 for after, times in seen.items()} == pytest.approx(
        chances, abs=0.02
    )


def test_a_board_gives_its_tiles_without_its_gates():
    assert Board.parse("2 x2|. 4").tiles == ((2, 0), (0, 4))


def test_advice_has_the_fields_of_the_json_and_cannot_be_changed():
    report = advise(Board.parse("2 4|8 16|. ."))
    assert (report.best, report.line[0], report.risks, report.method) == (
        DOWN,
        DOWN,
        {DOWN: 0},
        "exact",
    )
    assert report.as_json()["position"] == "2 4|8 16|. ."
    with pytest.raises(AttributeError):
        report.best = LEFT


def test_playing_loads_neither_textual_nor_numpy_and_touches_no_file(home):
    code = (
        "import sys; from tile_tui.bots import play; play(lambda b: b.legal_moves[0]).export();"
        "sys.exit(bool({'numpy', 'textual', 'sqlite3'} & set(sys.modules)))"
    )
    assert (subprocess.run([sys.executable, "-c", code]).returncode, list(home.iterdir())) == (
        0,
        [],
    )


BOARD = Board.parse("2 .|. 4")


@pytest.mark.parametrize("way", Direction)
def test_a_directions_name_slides_that_way(way):
    assert BOARD.slide(way.value) == BOARD.slide(way.name) == BOARD.slide(way)


def test_numpy_integers_direction_names_and_the_number_1024_are_understood():
    expected = play(first_legal, 7, mode="1024", size=(2, 3))
    size = np.int8(2), np.int64(3)
    result = play(lambda board: first_legal(board).value, np.int64(7), mode=1024, size=size)
    assert (result, type(result.seed)) == (expected, int)
    assert advise(BOARD, mode=1024) == advise(BOARD, mode="1024") != advise(BOARD)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: BOARD.slide(3), "3 is not a direction"),
        (lambda: BOARD.slide(None), "None is not a direction"),
        (lambda: BOARD.slide("north"), "'north' is not a direction"),
        (lambda: Board.parse([[2, 0], [0, 4]]), "text must be"),
        (lambda: best_move("2 .|. 4"), "board must be"),
        (lambda: advise("2 .|. 4"), "board must be"),
        (lambda: keeping_habits(None), "board must be"),
        (lambda: new_tiles([[2, 0], [0, 4]]), "board must be"),
        (lambda: keeping_habits(BOARD, count=2.0), "not a count"),
        (lambda: advise(BOARD, mode=["doom"]), "not a mode"),
        (lambda: advise(BOARD, level=None), "not a level"),
        (lambda: play("left"), "bot must be"),
        (lambda: play(first_legal, seed="1"), "seed must be"),
        (lambda: play(first_legal, seed=1.5), "seed must be"),
        (lambda: play(first_legal, size=4), "size must be"),
        (lambda: play(first_legal, size=(4, 4, 4)), "size must be"),
        (lambda: play(first_legal, max_moves="9"), "max_moves must be"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, named):
    with pytest.raises((TypeError, ValueError), match=named):
        call()


def test_every_result_can_be_pickled_and_copied():
    for result in (advise(BOARD), play(first_legal, 1, size="2x2"), BOARD.slide(LEFT)):
        assert pickle.loads(pickle.dumps(result)) == copy.deepcopy(result) == result


def test_the_best_tile_is_remembered_after_a_gate_has_halved_it():
    boards = []

    def bot(board):
        boards.append(board)
        return first_legal(board)

    result = play(bot, seed=16, mode="endgame")
    assert result.best_tile == max(board.best_tile for board in boards) > result.board.best_tile


def test_the_chances_of_new_tiles_and_gates_are_exact():
    chances = {str(board): p for board, p in new_tiles(Board.parse("2 4|. ."), "endgame")}
    found = [chances[f"2 4|{row}"] for row in ("4 x2", "2 /2", "2 .")]
    assert found == pytest.approx([0.05 * 0.2, 0.45 * 0.6, 0.45 * 0.2])


def test_seeds_run_from_0_to_just_under_2_to_the_63_and_are_exported():
    for seed in (0, 2**63 - 1):
        assert f"seed: {seed}\n" in play(first_legal, seed, max_moves=1).export()
    for seed in (-1, 2**63):
        with pytest.raises(ValueError, match=f"^{seed} is not a seed"):
            play(first_legal, seed)


def test_a_refusal_counts_turns_from_1_and_lists_the_legal_moves():
    legal = ", ".join(way.value for way in seeded().board.legal_moves)
    with pytest.raises(ValueError, match=f"^turn 1: .*; the legal moves are {legal}$"):
        play(lambda board: None, seed=1)
