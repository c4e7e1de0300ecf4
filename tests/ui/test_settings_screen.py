from pathlib import Path

import tile_tui
from tests.helpers import play, played, seeded
from tile_tui.storage.settings import Settings, load_settings
from tile_tui.ui.board.font import QUADRANTS
from tile_tui.ui.terminal.abilities import Abilities, Depth, _in_ascii


async def test_keys_change_every_setting_at_once_and_for_good(playing, home):
    async with playing(seeded()) as player:
        dark = player.app.screen_stack[0].styles.background
        keys = "right down left down right down enter down enter down left" + " down enter" * 3
        await player.press("o", *keys.split())
        saved = Settings(
            "roman", "light", 8, "long", True, True, level="best", clock=True, guard="habits"
        )
        assert load_settings(home / "settings.toml") == (saved, [])
        assert all(words in player.text for words in ("VIII", "› Debug log"))
        await player.press("escape")
        assert player.app.screen_stack[0].board.has_class("roman")
        assert player.app.screen_stack[0].styles.background != dark
        assert player.app.screen.query_one("UndoStack").border_subtitle == "up to 8"
        assert "key 'escape'" in (home / "debug.log").read_text()


async def test_the_mouse_changes_settings(playing):
    async with playing(seeded()) as player:
        await player.press("o")
        for option in ("alphabetic", "terminal", "mono", "classic"):
            await player.click(option)
            assert option in player.session.settings
        await player.click("Esc back")
        assert player.screen == "GameScreen"


async def test_resetting_the_high_score_asks_and_names_the_table(playing):
    async with playing(seeded(size=(5, 5))) as player:
        play(player.session, 20)
        await player.press("o", "up", "enter")
        assert "Classic 5x5?" in player.text
        await player.press("n")
        assert player.session.best > 0
        await player.press("enter", "y")
        assert (player.session.best, player.screen) == (0, "SettingsScreen")


async def test_a_broken_theme_is_named_as_text_and_the_game_starts(playing, home):
    (home / "themes").mkdir()
    # The one-byte form of the escape sequence, which Windows allows in a name too.
    (home / "themes" / "[red]\x9b.tcss").write_text("\n.tile-2 { colour: red; }")
    async with playing(seeded(), theme="[red]\x9b") as player:
        await player.until(lambda: "line 2" in "".join(player.notices))
        await player.press("o")
        assert "[red]\\x9b" in player.text
        assert "\x9b" not in player.text + player.notices[0]


async def test_every_screen_is_ascii_where_it_must_be(playing):
    async with playing(
        seeded(mode="endgame", size=(3, 3)), abilities=Abilities(Depth.SIXTEEN, unicode=False)
    ) as player:
        await player.press(*"asdw")
        for keys in ("", "o", "m", "r", "H", "b", ["b", "tab", "tab"], "v", "e", "g", "i"):
            await player.press(*keys)
            if keys == "v":
                await player.until(lambda: player.app.screen.review)
            assert player.text.isascii()
            assert "?" not in player.text.replace("? help", "").replace("game?", "").replace(
                "better?", ""
            )
            await player.press("escape")


async def test_a_step_past_the_last_undo_level_keeps_the_stack(playing):
    async with playing(played(seeded(), 12)) as player:
        await player.press("o", *["down"] * 4, "right", "enter")
        assert len(player.game.past) == 9


def test_every_character_that_a_screen_can_show_has_an_ascii_form():
    source = Path(tile_tui.__file__).parent
    files = [file for part in ("ui", "training", "coach") for file in (source / part).rglob("*.py")]
    used = {character for file in files for character in file.read_text("utf-8")}
    assert {c for c in used - set(QUADRANTS) if c != "?" and _in_ascii(c) == "?"} == set()
