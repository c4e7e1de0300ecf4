import pytest

from tests.helpers import ONE_MOVE_FROM_THE_END, ONE_MOVE_FROM_WINNING, keys_of, played, seeded
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.engine.state import Move, Spawn
from tile_tui.game.game import Game


def test_the_position_is_printed_at_the_start_and_after_each_line(run):
    result = run("--position", "131072 x2|. 1", typed="\n")
    position = "Score: 0  Turns: 0\n131072     x2\n     .      1\n"
    assert result == (0, 2 * position + "Score: 0  Turns: 0  Largest tile: 131072\n", "")


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_plays_and_resumes(run, mode):
    game = played(seeded(5, mode), 25)
    run("--mode", mode, "--seed", 5, typed=keys_of(game).upper() + "\r\n")
    assert run().out.startswith(f"Score: {game.state.score}  Turns: 25\n")
    assert "Turns: 24 " in run("--mode", mode, typed="uuy\n").out


def test_symbols_apply(run):
    assert "  XI    N\n" in run("--symbols", "Roman", "--position", "2048 1|. .").out


@pytest.mark.parametrize("line", ["aasd!", "exit", "n", "aHx"])
def test_a_line_with_another_character_does_nothing_and_lists_the_keys(run, line):
    out = run("--seed", 1, typed=line).out
    assert "Keys: h or a left" in out
    assert "Turns: 0  Largest" in out


def test_capital_h_is_help_and_small_h_slides(run):
    assert "Turns: 0  Largest" in run("--position", ". 2|. .", typed="H").out
    assert "Turns: 1  Largest" in run("--position", ". 2|. .", typed="h").out


@pytest.mark.parametrize(
    ("typed", "turns"), [("ry", 0), ("r\ny", 0), ("rn", 5), ("ra", 5), ("r", 5)]
)
def test_the_next_key_answers_a_restart(run, typed, turns):
    out = run("--seed", 1, typed=f"{keys_of(played(seeded(), 5))}\n{typed}\n").out
    assert f"Turns: {turns}  Largest" in out


def test_q_quits_at_once(run):
    assert "Turns: 1  Largest" in run("--position", ". 2|. .", typed="aqsd\nsd\n").out


@pytest.mark.parametrize(
    ("position", "typed", "news"),
    [
        (ONE_MOVE_FROM_WINNING, "a", "You won"),
        (ONE_MOVE_FROM_THE_END, "a", "Game over"),
        ("2 .|. .", "a", "No move: nothing slides left."),
        ("2 .|. .", "u", "Nothing to undo"),
        ("2 4|. 8", "i", "Hint: "),
    ],
)
def test_news_comes_in_words(run, position, typed, news):
    assert news in run("--position", position, typed=typed).out


def test_a_hint_for_an_earlier_board_is_not_printed(run):
    assert "Hint" not in run("--position", "2 4|. 8", typed="ia").out


def test_warnings_go_to_standard_error_as_plain_text(run, home):
    (home / "settings.toml").write_text('theme = "\\u001b[31m"')
    result = run()
    assert "theme cannot be" in result.err
    assert "\x1b" not in result.err + result.out


def test_a_game_that_cannot_be_saved_is_left_in_a_file(run, home):
    (home / "games.db").mkdir()
    err = run("--seed", 1, typed=keys_of(played(seeded(), 5))).err
    (rescued,) = home.glob("rescued/*.txt")
    assert str(rescued) in err
    assert run("replay", rescued, "--check").out.startswith("5 moves")


def test_a_move_and_an_undo_are_told_on_a_line_after_the_position(run):
    lines = run("--position", "2 2 .|. . 4", "--seed", 1, typed="a\nu\n").out.splitlines()
    assert lines[6] == "Left. 2 and 2 made 4. New 2 at row 1, column 3."
    assert lines[10] == "Took back move 1."


def test_a_followed_game_gets_no_tile_by_chance(run, new_window):
    session = new_window(Game.tracked(CLASSIC, Board.parse(". 2|. .")))
    session.place(Move(Direction.LEFT, Spawn(1, 4)))
    session.close()
    assert "a copy of your tracked game" in run("--plain", typed="s").out
    assert new_window().store.game(1).game == session.game


def test_a_practice_game_that_is_resumed_says_so(run):
    told = "This is a practice game. For your own game, add --mode classic."
    assert told not in run("--position", "2 2 .|. . 4").out
    assert told in run().out
    assert told not in run("--mode", "classic").out
