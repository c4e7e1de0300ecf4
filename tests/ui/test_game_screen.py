import re
from dataclasses import replace
from itertools import count

import pytest
from textual.events import MouseDown, MouseUp
from textual.geometry import Offset, Region

from tests.helpers import (
    DOWN,
    LEFT,
    ONE_MOVE_FROM_THE_END,
    ONE_MOVE_FROM_WINNING,
    RIGHT,
    UP,
    keys_of,
    play,
    played,
    position,
    seeded,
    settled,
)
from tile_tui.engine import Board
from tile_tui.engine.modes import MODES
from tile_tui.game.clock import Stopwatch
from tile_tui.game.game import Kind
from tile_tui.game.wording import duration


def directions(game):
    return [move.direction for move in game.record.moves()]


async def test_every_set_of_keys_slides_in_either_case(playing):
    keys = ["left", "up", "right", "down", *"hkljawdsAW", "shift+d", "S"]
    async with playing(position("|".join([". . . . . . . ."] * 7 + [". . . . . . . 2"]))) as player:
        await player.press(*keys, "left_shift", "caps_lock")
        assert directions(player.game) == [LEFT, UP, RIGHT, DOWN] * 4


async def test_a_burst_keeps_its_order_through_dialogs(playing):
    expected = played(seeded(), 6)
    first, second = keys_of(expected)[:3], keys_of(expected)[3:]
    async with playing(seeded(), animation=True) as player:
        await player.press(
            *first, *"rasdn", "o", "u", "escape", "H", *"uasd", "escape", *second, *"uy"
        )
        assert (player.game.record.packed, player.screen) == (expected.record.packed, "GameScreen")


async def test_the_first_run_says_how_to_play_and_lists_each_key_once(playing):
    async with playing() as player:
        assert "Equal tiles join" in player.text
        keys = "m modes", "? help", "r restart", "o settings", "u undo", "i hint", "q quit"
        assert [player.text.count(key) for key in keys] == [1] * len(keys)
        await player.press(player.game.board.legal_moves[0].value)
        assert not player.app.session.store.saver.flush()
    async with playing() as player:
        assert "Equal tiles join" not in player.text


async def test_every_tile_is_named_in_the_symbols_on_the_screen(playing):
    game = position("1024 1024 . .|. . . .|. . . .|. . . .")
    async with playing(game, symbols="roman") as player:
        assert "Goal XI" in player.text
        await player.press("left")
        await player.sees("You made XI")
    async with playing(position("2 4|4 256"), symbols="alphabetic") as player:
        assert "Best tile H " in player.words


async def test_the_panels_and_the_buttons(playing):
    async with playing(position("64 64 . .|. . . .|. . . .|. . . .", ranks=True)) as player:
        await player.press("left")
        await player.sees("› 1 ←  128 ")
        assert all(words in player.text for words in ("+128", "Goal 2048", "❯"))
        assert "Seed" not in player.text
        await player.click("0 start")
        assert (player.game.state.turns, player.session.best) == (0, 128)
        await player.click("r restart")
        await player.click("Yes (y)")
        assert (player.game.seed_chosen, player.game.peak_score, player.session.best) == (
            False,
            0,
            128,
        )


async def test_a_win_is_shown_once(playing):
    async with playing(position(ONE_MOVE_FROM_WINNING, ranks=True).hinted()) as player:
        await player.press("left")
        await player.sees("You win")
        await player.press("u", "left")
        assert "You win" not in player.text
        await player.press("right")
        assert player.game.state.turns == 2


async def test_game_over_offers_undo_a_new_game_and_a_result_to_copy(playing):
    async with playing(position(ONE_MOVE_FROM_THE_END, ranks=True)) as player:
        await player.press("c")
        assert player.app.clipboard == ONE_MOVE_FROM_THE_END
        await player.press("left", "c")
        assert all(words in player.text for words in ("Game over", "u undo", "new game", "review"))
        assert player.app.clipboard.startswith("tile-tui Classic 3x3\nBest tile")
        assert "16 points" in player.app.clipboard
        await player.press("u")
        assert "Game over" not in player.text
        await player.press("enter", "y")
        assert player.game.board.is_stuck
        await player.press("enter")
        assert player.game.state.turns == 0


@pytest.mark.parametrize(
    ("end", "moves"), [((52, 11), [RIGHT]), ((41, 2), [UP]), ((2, 12), [LEFT]), ((41, 10), [])]
)
async def test_a_drag_is_a_swipe(playing, end, moves):
    async with playing(position(". . . .|. 2 . .|. . . .|. . . .")) as player:
        await player.drag((40, 10), end)
        assert directions(player.game) == moves
        await player.click("0 start")
        assert directions(player.game) == []


async def test_a_swipe_can_start_beside_the_board_but_not_on_a_dialog(playing):
    async with playing(position(". . . .|. 2 . .|. . . .|. . . .")) as player:
        await player.drag((70, 18), (30, 18))
        footer = player.text.splitlines()[-1]
        await player.drag((footer.index("undo") - 9, 23), (footer.index("undo"), 23))
        await player.press("r")
        await player.drag((40, 2), (60, 2))
        assert directions(player.game) == [LEFT, RIGHT]


async def test_a_key_takes_away_the_copy_notice_and_esc_a_warning(playing):
    async with playing(seeded()) as player:
        await player.press("c")
        await player.until(lambda: player.notices)
        assert player.notices == [str(player.game.board)]
        await player.press("left")
        assert player.notices == []
        player.session.notices.warn("Mind the gap.")
        await player.press("right")
        assert player.notices == ["Mind the gap."]
        await player.press("escape")
        assert player.notices == []


@pytest.mark.parametrize(
    ("window", "size", "panel"),
    [
        ((80, 24), (4, 4), True),
        ((80, 24), (6, 6), True),
        ((80, 24), (8, 8), True),
        ((60, 20), (4, 4), True),
        ((60, 20), (8, 8), False),
        ((30, 10), (4, 4), False),
    ],
)
async def test_the_board_fits_and_the_panel_gives_way(playing, window, size, panel):
    async with playing(seeded(size=size), size=window) as player:
        assert player.app.screen.region.contains_region(player.board.region)
        cells = {
            player.board.cell_at(Offset(x, y)) for x in range(window[0]) for y in range(window[1])
        }
        assert cells == {None, *range(size[0] * size[1])}
        assert all(words in player.text for words in ("Score", "? help", "q quit"))
        assert ("Undo" in player.text) is panel


async def test_a_warning_leaves_the_board_in_view(playing):
    async with playing(seeded()) as player:
        player.session.notices.warn("Mind the gap. " * 12)
        await player.sees("Mind the gap.")
        assert not player.app.screen.query_one("Toast").region.overlaps(player.board.region)


async def test_the_board_survives_being_asked_for_rows_that_it_no_longer_has(playing):
    async with playing(seeded()) as player:
        assert len(player.board.render_lines(Region(0, 0, 20, 99))) == 99


@pytest.mark.parametrize(
    ("game", "line"),
    [(seeded(mode="1024"), "1 and 1 make 2"), (position("2 /2|. .", "doom"), "halves")],
)
async def test_a_first_sight_gets_one_line(playing, game, line):
    async with playing(game) as player:
        assert line in player.text
        await player.press("down", "right", "u", "r", "y")
        assert line not in player.text


async def test_a_tile_beyond_the_goal_is_celebrated_without_holding_up_a_key(playing):
    async with playing(position("2048 2048 . .|. . . .|. . . .|. . . .")) as player:
        await player.press("left", "down")
        assert ("You made 4096" in player.text, player.game.state.turns) == (True, 2)


async def test_game_over_shows_the_rank_and_with_the_clock_on_the_time(playing, new_window):
    play(new_window(seeded(5, size=(2, 2))), 99).close()
    game = played(seeded(size=(2, 2)), 99)
    async with playing(seeded(size=(2, 2)), clock=True) as player:
        player.session.stopwatch = Stopwatch(count(step=0.25).__next__)
        await player.press(*keys_of(game))
        await player.sees("Rank")
        assert re.search(r"Rank +2 of 2", player.text)
        assert re.search(rf"Time +{duration(player.game.elapsed)}", player.text)
        assert re.search(rf"Moves a second +{player.game.pace:.1f}", player.text)


async def test_the_clock_shows_splits_against_the_personal_best_and_stops_for_a_dialog(
    playing, new_window
):
    fair = replace(seeded(), seed_chosen=False)
    slow = new_window(fair)
    slow.stopwatch = Stopwatch(count(step=1).__next__)
    play(slow, 40).close()
    async with playing(replace(fair, family="again"), clock=True) as player:
        await player.press(*keys_of(played(fair, 40)))
        await player.until(lambda: re.search(r"16 +−[0-9:.]+ +0:0", player.text))
        assert (player.session.stopwatch.running, "no record" in player.text) == (True, False)
        await player.press("r", "n")
        assert not player.session.stopwatch.running
        await player.press("left", "right")
        assert "no record" in player.text


@pytest.mark.parametrize("keys", ["фцвы", "ΑςΔσ"])
async def test_letters_of_other_alphabets_work_by_position(playing, keys):
    async with playing(position(". . . .|. . . .|. . . .|. . . 2")) as player:
        await player.press(*keys)
        assert directions(player.game) == [LEFT, UP, RIGHT, DOWN]
        await player.press("ctrl+с")
        assert player.app._exit


async def test_any_other_script_is_told_once_about_the_arrows(playing):
    async with playing(seeded()) as player:
        await player.press(*"שדג")
        (notice,) = player.notices
        assert "arrows work" in notice


async def test_a_rebound_key_takes_a_default_one_but_never_a_screens_own(playing, home):
    (home / "settings.toml").write_text('[keys]\nundo = ["T", "x"]\nleft = ["n"]\nhint = ["enter"]')
    async with playing(played(seeded(), 5)) as player:
        await player.press("t", "left", "a", "r", "n", "b", "space", "x")
        assert (player.game.state.turns, player.notices) == (4, [])
        assert "Delete game" in player.text
        await player.press("escape", "escape", "enter")
        assert player.game.help.hints == 1


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("ee", "Set a position"),
        ("t", "Five habits"),
        ("v", "Moments"),
        ("b", "clean"),
        ("m", "same date"),
        ("o", "rebound"),
    ],
)
async def test_help_explains_the_screen_that_it_is_pressed_on(playing, keys, words):
    async with playing(played(seeded(), 2)) as player:
        await player.press(*keys)
        screen = player.screen
        await player.press("?")
        assert words in player.text
        await player.press("escape")
        assert player.screen == screen


async def test_a_window_too_small_gives_the_size_needed(playing):
    async with playing(seeded(size=(8, 8)), size=(40, 9)) as player:
        await player.press(*"asdw")
        assert ("needs 49x10" in player.text, player.game.state.turns) == (True, 0)
        await player.pilot.resize_terminal(49, 10)
        await player.sees("Score")


async def test_the_mode_picker(playing):
    async with playing(seeded()) as player:
        await player.press("m")
        assert all(mode.summary in player.text for mode in MODES.values())
        await player.press("escape")
        for digit, mode in enumerate(["classic", "survivor", "doom", "endgame", "1024"]):
            await player.press("m", str(digit))
            assert (player.game.mode.id, player.game.board.size) == (mode, MODES[mode].size)
        assert player.app.screen_stack[0].board.has_class("exponent")
        await player.press("m", "up", "right", *"[[[", "enter")
        assert (player.game.mode.id, player.game.board.size) == ("endgame", (3, 7))
        await player.press("m", "d")
        assert (player.game.kind, player.game.board.size) == (Kind.DAILY, (3, 7))
        assert f"Daily {player.game.day}" in player.text
        await player.press("m", "right", "right", "right", "enter")
        assert player.game.board.size == (2, 4)


@pytest.mark.parametrize("key", ["question_mark", "shift+slash", "H", "shift+h", "f1"])
async def test_help_opens(playing, key):
    async with playing(seeded()) as player:
        await player.press(key)
        assert ("Rules" in player.text, "gate" in player.text) == (True, False)


async def test_help_explains_gates_in_a_mode_that_has_them(playing):
    async with playing(seeded(mode="doom")) as player:
        await player.press("?")
        assert "forbidden" in player.text


async def test_help_and_the_footer_show_the_keys_in_force(playing, home):
    (home / "settings.toml").write_text('[keys]\nundo = ["z"]\nhint = ["m", "ctrl+c"]\n')
    async with playing(played(seeded(), 3)) as player:
        assert "z undo" in player.text
        assert len(player.notices) == 1
        await player.press("u", "Z", "f1")
        assert player.game.state.turns == 2
        assert re.search(r"\bz +undo", player.text)
        await player.press("ctrl+c")
        assert player.app._exit


async def test_a_tap_does_not_quit_when_a_long_press_is_set(playing):
    async with playing(seeded(), exit_press="long") as player:
        await player.press("q")
        outcome = player.app.screen.activity.outcome
        outcome.forget_standing()
        outcome.start_work()  # As on a slow disk, the records come late.
        await player.until(lambda: not player.app.tasks)
        await player.settle()
        assert "Hold q to quit" in player.text
        assert "Ctrl+C" in player.text
        assert not player.app._exit


async def test_a_key_never_overtakes_a_click(playing):
    async with playing(played(seeded(), 3)) as player:
        await player.press("r")
        y, line = next(row for row in enumerate(player.text.splitlines()) if "No (n)" in row[1])
        for kind in (MouseDown, MouseUp):
            player.app.post_message(
                kind(None, line.index("No (n)"), y, 0, 0, 1, False, False, False)
            )
        await player.press("y")
        assert (player.screen, player.game.state.turns) == ("GameScreen", 3)


@pytest.mark.parametrize(("size", "height"), [(4, 1), (8, 8)])
async def test_a_copied_position_can_be_pasted_back_from_the_screen(playing, size, height):
    text = "|".join(" ".join(str(1 << (7 + row + n)) for n in range(size)) for row in range(size))
    async with playing(position(text.replace("128", ".", 1))) as player:
        await player.press("c")
        await player.sees("Copied")
        lines = [line.strip() for line in player.text.splitlines()]
        first = lines.index("Copied") + 1
        assert Board.parse("\n".join(lines[first : first + height])) == player.game.board


async def test_one_press_of_escape_does_one_thing(playing):
    async with playing(seeded()) as player:
        await player.press("e", "c")
        await player.until(lambda: player.notices)
        await player.press("left_shift", "shift+right_shift")
        assert player.notices
        await player.press("escape")
        assert (player.notices, player.screen) == ([], "AnalysisScreen")
        await player.press("escape")
        assert player.screen == "GameScreen"


@pytest.mark.parametrize("key", "ievp")
async def test_help_with_a_clean_timed_run_takes_a_second_press(playing, key):
    async with playing(played(replace(seeded(), seed_chosen=False), 4), clock=True) as player:
        await player.press(key, "a", "d", key)
        assert "this run sets no record" in player.text
        assert (player.game.help.hints, player.screen) == (0, "GameScreen")
        await player.press(key)
        assert settled(player.session).store.game(1).game.help.hints == 1


@pytest.mark.parametrize("key", "ep")
async def test_a_stray_press_does_not_end_a_games_claim_to_be_alone(playing, key):
    async with playing(played(seeded(), 4)) as player:
        await player.press(key, "a", "d", key)
        assert ("So far you play alone" in player.text, player.game.help.is_alone) == (True, True)
        await player.press(key)
        assert settled(player.session).store.game(1).game.help.hints == 1


async def test_the_palette_needs_no_second_press(playing):
    async with playing(played(seeded(), 4)) as player:
        await player.press("ctrl+p", *"analysis", "enter")
        assert player.screen == "AnalysisScreen"


async def test_the_best_score_and_the_rank_say_which_games_they_compare_with(playing, new_window):
    play(new_window(seeded(size=(3, 3)).hinted()), 99).close()
    async with playing(position(ONE_MOVE_FROM_THE_END, ranks=True)) as player:
        await player.press("left")
        await player.sees("Rank")
        assert re.search(r"Best.* 16 .* alone .*Rank overall 2 of 2", player.words)


async def test_the_heading_shows_the_goal_again_once_the_winning_move_is_undone(playing):
    async with playing(position(ONE_MOVE_FROM_WINNING)) as player:
        await player.press("a")
        await player.sees("You win")
        assert "Won 2048" in player.text
        await player.press("u")
        assert ("Goal 2048" in player.text, player.game.won) == (True, True)


@pytest.mark.parametrize(("worked", "title"), [(True, "Copied"), (False, "Sent to the terminal")])
async def test_only_what_reached_a_clipboard_is_called_copied(playing, monkeypatch, worked, title):
    monkeypatch.setattr("tile_tui.ui.widgets.services.copy_locally", lambda text: worked)
    async with playing(position("2 .|. 4")) as player:
        await player.press("c")
        await player.sees(title)
