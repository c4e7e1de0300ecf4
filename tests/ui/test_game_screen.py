import re

import pytest

from tests.helpers import (
    DOWN,
    LEFT,
    ONE_MOVE_FROM_THE_END,
    ONE_MOVE_FROM_WINNING,
    RIGHT,
    UP,
    keys_of,
    played,
    position,
    seeded,
)
from tile_tui.engine.modes import MODES
from tile_tui.game.game import Kind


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
        assert (player.game.record, player.screen) == (expected.record, "GameScreen")


async def test_the_first_run_points_to_the_mode_picker(playing):
    async with playing() as player:
        assert "m picks one of five modes" in player.text
    async with playing() as player:
        assert "five modes" not in player.text


async def test_the_panels_and_the_buttons(playing):
    async with playing(position("64 64 . .|. . . .|. . . .|. . . .", ranks=True)) as player:
        await player.press("left")
        await player.sees("Undo (1)")
        assert all(words in player.text for words in ("+128", "← left", "1 of 9", "Goal 2048", "❯"))
        await player.click("Undo (1)")
        assert (player.game.state.turns, player.session.best) == (0, 128)
        await player.click("Restart")
        await player.click("Yes (y)")
        assert (player.game.seed_chosen, player.game.peak_score, player.session.best) == (
            False,
            0,
            128,
        )


async def test_winning_is_a_banner_shown_once(playing):
    async with playing(position(ONE_MOVE_FROM_WINNING, ranks=True)) as player:
        await player.press("left", "right")
        assert "You win" in player.text
        await player.press("u", "u", "left")
        assert "You win" not in player.text
        await player.press("right")
        assert player.game.state.turns == 2


async def test_game_over_offers_undo_a_new_game_and_a_result_to_copy(playing):
    async with playing(position(ONE_MOVE_FROM_THE_END, ranks=True)) as player:
        await player.press("c")
        assert player.app.clipboard == ONE_MOVE_FROM_THE_END
        await player.press("left", "c")
        assert all(words in player.text for words in ("Game over", "u undo", "new game", "review"))
        assert player.app.clipboard.startswith("tile-tui Classic 3x3: 16 points")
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
        await player.click("Undo (")
        assert directions(player.game) == []


async def test_a_drag_on_a_dialog_or_beside_the_board_is_no_swipe(playing):
    async with playing(position(". . . .|. 2 . .|. . . .|. . . .")) as player:
        await player.drag((2, 18), (40, 18))
        await player.press("r")
        await player.drag((40, 2), (60, 2))
        assert directions(player.game) == []


async def test_a_key_takes_away_the_copy_notice_and_esc_a_warning(playing):
    async with playing(seeded()) as player:
        await player.press("c")
        assert player.notices == [str(player.game.board)]
        await player.press("left")
        assert player.notices == []
        player.session.warn("Mind the gap.")
        await player.press("right")
        assert player.notices == ["Mind the gap."]
        await player.press("escape")
        assert player.notices == []


@pytest.mark.parametrize("window", [(60, 18), (70, 20), (80, 24)], ids=str)
async def test_the_panels_are_whole_with_the_longest_seed(playing, window):
    async with playing(seeded(2**63 - 1), size=window) as player:
        area = player.app.screen.query_one("PlayArea").region
        assert area.contains_region(player.app.screen.query_one("#restart").region)
        edge = player.app.game_screen.board.region.x
        beside = "".join(line[:edge].strip() for line in player.text.splitlines())
        assert "Seed9223372036854775807" in beside


@pytest.mark.parametrize(
    ("window", "size", "panels"),
    [
        ((80, 24), (4, 4), True),
        ((80, 24), (6, 6), True),
        ((80, 24), (8, 8), None),
        ((30, 10), (4, 4), False),
    ],
)
async def test_the_board_fits_and_the_panels_give_way(playing, window, size, panels):
    async with playing(seeded(size=size), size=window) as player:
        board = player.app.game_screen.board
        assert player.app.screen.region.contains_region(board.region)
        assert board.region.area > 0
        assert abs(board.region.x - (window[0] - board.region.right)) <= 1
        assert all(words in player.text for words in ("Score", "? help", "q quit"))
        assert panels in (None, "Restart" in player.text)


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
        assert player.app.game_screen.board.has_class("exponent")
        await player.press("m", "up", "right", "right", "[", "enter")
        assert (player.game.mode.id, player.game.board.size) == ("endgame", (3, 8))
        await player.press("m", "d")
        assert (player.game.kind, player.game.board.size) == (Kind.DAILY, (4, 4))
        assert f"Seed {player.game.seed}" in player.text


@pytest.mark.parametrize("key", ["question_mark", "shift+slash", "H", "shift+h", "f1"])
async def test_help_opens(playing, key):
    async with playing(seeded()) as player:
        await player.press(key)
        assert "forbidden" in player.text


async def test_help_and_the_footer_show_the_keys_in_force(playing, home):
    (home / "settings.toml").write_text('[keys]\nundo = ["z"]\nhint = ["m", "ctrl+c"]\n')
    async with playing(played(seeded(), 3)) as player:
        assert "z undo" in player.text
        assert len(player.notices) == 2
        await player.press("u", "Z", "f1")
        assert player.game.state.turns == 2
        assert re.search(r"\bz +undo", player.text)
        await player.press("ctrl+c")
        assert player.app._exit


async def test_a_tap_does_not_quit_when_a_long_press_is_set(playing):
    async with playing(seeded(), exit_press="long") as player:
        await player.press("q")
        assert "Hold q to quit" in player.text
        assert "Ctrl+C" in player.text
        assert not player.app._exit
