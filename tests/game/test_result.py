from dataclasses import replace

from tests.helpers import LEFT, played, position, seeded
from tile_tui.game.clock import Lap
from tile_tui.game.game import Kind
from tile_tui.game.result import result_text
from tile_tui.game.trouble import SecondChance


def test_a_result_has_the_day_the_tile_the_score_and_the_board():
    game = position("2048 1024 512 256|16 32 64 128|8 4 2 4|2 2 . .", ranks=True)
    game = game.slid(LEFT, 9, lambda: Lap(1500, True))
    lines = result_text(replace(game, kind=Kind.DAILY, day="2026-03-01")).splitlines()
    assert lines[:5] == [
        "tile-tui Classic 4x4 daily 2026-03-01",
        "Best tile 2048 ★ · 4 points · 0:01.5",
        "🟪🟥🟧🟨",
        "🟦🟩🟩🟨",
        "🟦⬜⬜⬜",
    ]
    assert sorted(lines[5]) == ["⬛", "⬛", "⬜", "⬜"]


def test_only_the_help_that_a_game_had_is_named():
    game = replace(position("2 4|8 .").hinted(), chance=SecondChance(2, 9))
    assert result_text(game).splitlines()[2] == "With 2 second chances, 1 hint"


def test_among_gates_it_says_when_the_tile_was_made():
    game = position("x2 64|1 /2", "endgame").slid(LEFT, 0)
    _, facts, *board = result_text(game).splitlines()
    assert (facts.startswith("Best tile 128"), " on move 1 " in facts) == (True, True)
    assert (board[0][0], board[1][0]) == ("🟨", "🟫")


def test_the_tile_is_named_as_on_the_screen():
    assert "Best tile 8 ·" in result_text(
        position("256 2 4 .|4 . . .|. . . .|. . . .", "1024"), "exponent"
    )


def test_undos_and_stops_are_help_and_a_chosen_seed_is_named():
    game = played(seeded(5), 2).undone().stopped(LEFT)
    title, _, had, *_ = result_text(game).splitlines()
    assert (title, had) == ("tile-tui Classic 4x4, seed 5", "With 1 undo, 1 stopped move")
    assert "seed" not in result_text(replace(game, seed_chosen=False))
