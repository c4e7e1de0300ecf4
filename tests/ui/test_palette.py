import pytest

from tests.helpers import played, seeded
from tile_tui.engine.modes import MODES
from tile_tui.game.record import Timeline
from tile_tui.game.wording import SYMBOL_CHOICES
from tile_tui.storage.paths import BUILT_IN_THEMES


async def choose(player, words):
    await player.press("ctrl+p", *words, "enter")


async def test_it_lists_every_mode_theme_and_symbol_set(playing):
    async with playing(seeded()) as player:
        await player.press("ctrl+p")
        names = {command.name for command in player.app.screen._commands()}
    assert names >= {f"Mode: {mode.name}" for mode in MODES.values()}
    assert names >= {f"Theme: {theme}" for theme in BUILT_IN_THEMES}
    assert names >= {f"Symbols: {symbols}" for symbols in SYMBOL_CHOICES}


async def test_commands_answer_to_the_words_that_people_type_and_show_their_keys(playing):
    first_rows = {
        "exit": "Save and quit q",
        "undo": "Undo u",
        "new game": "Restart r",
        "export": "Past games: replay, export",
        "stats": "Progress",
        "analyze": "Analysis board e",
        "clock": "Clock: off",
        "5x5": "Board: 5x5",
    }
    async with playing(seeded()) as player:
        await player.press("ctrl+p")
        for words, row in first_rows.items():
            await player.press(*["backspace"] * 9, *words)
            assert row in " ".join(player.text.splitlines()[4].split())


async def test_one_burst_runs_one_command_and_the_moves_behind_it_are_played(playing):
    async with playing(seeded()) as player:
        await player.press("ctrl+p", "ctrl+p", *"theme", "down", "enter", "enter", "a", "s")
        assert (player.session.settings.theme, player.game.state.turns) == ("light", 2)
        await player.press("ctrl+p", *"hint", "enter")
        await player.sees("Hint")


async def test_save_and_quit_needs_no_long_press(playing):
    async with playing(seeded(), exit_press="long") as player:
        await choose(player, "quit")
        assert player.app._exit


@pytest.mark.parametrize(
    ("words", "shown"),
    [("statistics", "No games yet"), ("analysis", "Analysis"), ("lesson 3", "Lesson 3 of 7")],
)
async def test_it_opens_a_screen_and_no_letter_typed_in_it_moves_a_tile(playing, words, shown):
    async with playing(game := played(seeded(), 3)) as player:
        await choose(player, words)
        await player.sees(shown)
        assert player.game.state == game.state


async def test_it_changes_the_look_and_the_mode_from_any_page(playing):
    async with playing(seeded()) as player:
        await player.press("t")
        await choose(player, "roman")
        await choose(player, "mode doom")
        await player.until(lambda: player.screen == "GameScreen")
        await player.sees("Goal XI")
        assert player.game.mode.id == "doom"


async def test_escape_closes_it_and_the_next_key_goes_to_the_game(playing):
    async with playing(seeded()) as player:
        await player.press("ctrl+p", "a", "escape", "s")
        await player.until(lambda: player.game.state.turns)
        assert (player.screen, player.game.state.turns) == ("GameScreen", 1)


@pytest.mark.parametrize("key", "om?")
async def test_it_opens_over_a_dialog_and_its_letters_change_nothing_there(playing, key):
    async with playing(seeded()) as player:
        before = player.session.settings
        await player.press(key)
        await choose(player, "theme classic")
        assert player.session.settings == before._replace(theme="classic")


async def test_an_action_applies_to_the_screen_that_is_open(playing):
    timeline = Timeline(played(seeded(2), 30).record)
    async with playing(seeded(), replay=(timeline, "game.txt")) as player:
        await player.press("end")
        await choose(player, "analysis")
        await player.until(lambda: player.screen == "AnalysisScreen")
        assert player.board.state.board == timeline.end.board


async def test_an_action_that_a_dialog_has_no_key_for_goes_to_the_game(playing):
    async with playing(seeded()) as player:
        await player.press("b", "o")
        await choose(player, "help")
        assert "Help: The game" in player.text
