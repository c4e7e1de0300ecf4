"""The undo stack, the end of a game, and the other things that the game screen marks."""

import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from tests.helpers import (
    LEFT,
    ONE_MOVE_FROM_THE_END,
    next_sitting,
    play,
    played,
    position,
    seeded,
    settled,
)
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.game.game import Game
from tile_tui.session.coach_tasks import review_task
from tile_tui.ui.board.geometry import fit
from tile_tui.ui.board.painter import Sprites
from tile_tui.ui.board.palette import Palette
from tile_tui.ui.play.widgets import UndoStack

TWO_JOINS = "64 64 8 8|. . . .|. . . .|. . . ."


async def test_a_row_of_the_undo_stack_names_its_joins_in_the_players_symbols(playing):
    async with playing(position(TWO_JOINS), symbols="roman") as player:
        await player.press("left")
        assert "› 1 ← VII IV +144 0 start" in player.words


async def test_undone_moves_stay_until_the_next_move_and_a_click_goes_to_a_row(playing):
    game = played(seeded(), 12)
    async with playing(game) as player:
        stack = player.app.screen.query_one(UndoStack)
        await player.click("  7 ")
        assert (player.game.state.turns, player.game.help.undos) == (7, 5)
        assert [row.turn for row in stack.undo_rows] == list(range(12, 2, -1))
        await player.click(" 11 ")
        assert player.game.state == game.past[-1]
        await player.press("u", "u", "left", "right")
        assert stack.undo_rows[0].turn == player.game.state.turns


async def test_during_play_the_panel_offers_nothing_else_to_do(playing):
    async with playing(played(seeded(), 3)) as player:
        assert not re.search("Lesson|Drills|Daily|Review", player.text)


@pytest.mark.parametrize("window", [(60, 20), (56, 19), (80, 18), (44, 16), (30, 10)])
async def test_the_result_lies_over_a_dimmed_board_and_hides_no_tile(playing, window):
    game = position("8 8 32 4|64 128 256 32|512 8 16 64|8 32 64 128")
    async with playing(game, size=window) as player:
        assert player.board.styles.text_opacity == 1
        await player.press("left")
        lines = player.text.splitlines()
        region = player.board.region
        board = " ".join(line[region.x : region.right] for line in lines[region.y : region.bottom])
        labels = re.findall(r"\d+", board)
        assert labels == list(map(str, player.game.board.cells))
        assert ("Game over" in player.text, player.board.styles.text_opacity < 1) == (True, True)
        await player.press("u")
        assert ("Game over" in player.text, player.board.styles.text_opacity) == (False, 1)


async def test_the_next_steps_over_the_board_take_a_click(playing):
    async with playing(position(ONE_MOVE_FROM_THE_END, ranks=True)) as player:
        await player.press("left")
        await player.click("Enter new game")
        assert player.game.state.turns == 0


async def test_a_move_that_slides_nothing_marks_its_wall_for_a_moment(playing, monkeypatch):
    monkeypatch.setattr("tile_tui.ui.play.screen._BLOCKED_SECONDS", 2)
    async with playing(position("2 . .|4 . .|8 . .")) as player:
        await player.press("left")
        assert (player.board.marks.blocked, "◀" in player.text) == (LEFT, True)
        await player.until(lambda: "◀" not in player.text)


@pytest.mark.parametrize(("earlier", "is_marked"), [(256, True), (512, False)])
async def test_only_the_best_tile_of_all_the_players_games_is_marked(
    playing, new_window, earlier, is_marked
):
    play(new_window(replace(seeded(), best_tile=earlier)), 5).close()
    async with playing(position("256 256 . .|. . . .|. . . .|. . . .", ranks=True)) as player:
        await player.until(lambda: player.app.screen.activity.outcome.standing.best_tile == earlier)
        await player.press("left", "down")
        assert ("Your first 512 in Classic 4x4" in player.text) is is_marked
        assert (bool(player.board.marks.cells), player.game.state.turns) == (is_marked, 2)


def stroke_widths(lines):
    return {len(run) for line in lines for run in re.findall("#+", line)}


@pytest.mark.parametrize("lines", range(33, 70, 4))
async def test_on_large_tiles_an_upright_is_as_thick_as_a_bar(playing, lines):
    async with playing(seeded()) as player:
        palette = Palette(player.board, limited=False)
    shape = fit(999, lines + 4, (4, 4), half_rows=True)
    sprites = Sprites(palette, "numeric", *shape[2:4], blocks=True, inset=False)
    for tile in (2, 64, 256, 1024, 2048, 8192):
        ink = palette.paint(tile).ink
        rows = ["".join(".#"[pixel == ink] for pixel in row) for row in sprites.sprite(tile).pixels]
        columns = map("".join, zip(*rows, strict=True))
        # A pixel is half as wide as it is tall.
        assert min(stroke_widths(rows)) == 2 * min(stroke_widths(columns))


async def test_a_label_keeps_clear_of_its_frame(playing):
    async with playing(seeded(), theme="mono", symbols="roman") as player:
        palette = Palette(player.board, limited=False)
    for lines in (21, 29, 37):
        shape = fit(999, lines, (4, 4), half_rows=True)
        sprites = Sprites(palette, "roman", *shape[2:4], blocks=True, inset=False)
        frame = 2 if shape.tile_height >= 14 else 1
        for tile in (1 << n for n in range(1, 18)):
            inside = sprites.sprite(tile).pixels[1:-1]
            margins = {pixel for row in inside for pixel in (row[frame + 1], row[-frame - 2])}
            assert margins == {palette.paint(tile).fill}


async def test_a_new_best_is_announced_and_play_goes_on(playing, new_window):
    play(new_window(seeded(1)), 9).close()
    async with playing(position("64 64 . .|. . . .|. . . .|. . . .", ranks=True)) as player:
        await player.press("left", "down")
        assert ("★ New best score!" in player.text, player.game.state.turns) == (True, 2)


async def test_the_score_leads_the_panel_at_80x24(playing):
    async with playing(played(seeded(), 30)) as player:
        score = player.app.screen.query_one("#score")
        assert (score.size.height, "▄" in score.render().plain) == (3, True)


async def test_a_launch_on_a_finished_game_offers_the_daily_game_and_its_streak(
    playing, new_window
):
    yesterday = str(date.today() - timedelta(days=1))
    play(new_window(Game.daily(CLASSIC, (4, 4), yesterday)), 3).close()
    play(new_window(seeded(2)), 999).close()
    async with playing() as player:
        await player.sees("Streak: 1 day")
        assert not re.search("drill|Practise|step|Slips", player.text)
        await player.press("n")
        assert (player.game.day, player.game.untouched) == (str(date.today()), True)
        play(player.app.session, 9999)
        await player.sees("2 days")
        assert "Today's daily" not in player.text


async def test_the_key_for_the_daily_game_leaves_a_running_game_on_the_board(playing):
    async with playing(played(seeded(), 3)) as player:
        await player.press("n")
        assert (player.game.state.turns, "with the modes" in player.text) == (3, True)


async def test_due_drills_are_offered_to_a_player_who_has_answered_one(playing, new_window):
    session = settled(play(new_window(seeded(5)), 999))
    review_task(session, session.game).run()
    assert session.history.standing(session.game).drills_due == 0
    sitting = next_sitting(session)
    session.trainer.record_try(sitting.answer(sitting.current.right[0]))
    session.close()
    async with playing() as player:
        await player.sees("drills due")
        await player.press("t")
        assert player.screen == "DrillScreen"


async def test_the_help_of_1024_explains_its_numbers(playing):
    async with playing(seeded(mode="1024")) as player:
        await player.press("?")
        assert "1 and 1 make 2, and 2 and 2 make 3" in player.app.screen_stack[0].help_text()


async def test_nothing_is_cut_or_stray_at_50x16(playing):
    async with playing(size=(50, 16)) as player:
        assert player.text.splitlines()[-1].strip() == "Slide with the arrows. Equal tiles join."
        await player.press("m")
        assert all(mode.summary in player.text for mode in MODES.values())


async def test_a_small_window_shows_only_whole_sentences_of_a_hint(playing):
    async with playing(position("2 . . .|4 . . .|128 16 4 2|256 64 8 2"), size=(50, 16)) as player:
        await player.press("i")
        await player.sees("Rating")
        await player.until(lambda: "Score" not in player.text)
        shown, whole = player.text.splitlines()[0].strip(), player.app.screen.stage.summary.text
        assert (whole.startswith(f"{shown} "), shown[-1]) == (True, ".")


async def test_a_small_window_offers_the_daily_game_too(playing):
    async with playing(played(seeded(2), 999), size=(50, 16)) as player:
        await player.sees("n daily game")
        assert "Score 2,872" in player.text
