"""Doom and Endgame on the screen."""

import re

import pytest

from tests.helpers import LEFT, play, played, position, seeded
from tile_tui.engine.cells import DOUBLER
from tile_tui.ui.board.animation import frames

PASSAGES = ". /2 . 256|. /2 /2 2|16 x2 . 8|. x2 /2 32"
HUGE = ". x2 . 2^199|2^150 2^150 . .|. /2 . 2^72|. . 2 ."


@pytest.mark.parametrize("theme", ["dark", "mono"])
async def test_a_passage_stays_readable_until_the_next_move(playing, theme):
    async with playing(position(PASSAGES, "endgame"), theme=theme) as player:
        await player.press("left")
        await player.sees("256 /2, 8 x2, …")
        assert "/2 halved 256 to 128. x2 doubled 8 to 16. /2 and /2 destroyed a 2." in player.text
        lines = player.text.splitlines()
        assert ("/2" in lines[1][:14], "2 gone" in lines[6], "/2x2" in lines[16]) == (True,) * 3
        await player.press("u")
        assert ("gone" in player.text, player.board.marks.passages) == (False, ())
        await player.press("y")
        assert "2 gone" in player.text
    async with playing() as player:
        assert "2 gone" in player.text


async def test_doubling_the_largest_tile_is_celebrated(playing):
    async with playing(position(". x2 . 64|. . . .|2 . . .|. . . .", "doom")) as player:
        await player.press("left")
        await player.sees("★ x2 doubled 64 to 128.")
        await player.until(lambda: "move 1" in player.words)
        assert player.app.screen.figures.tile[:2] == ("Best tile", "128")


def test_a_tile_has_its_gates_rim_as_it_passes_and_the_largest_pulses_afterwards():
    def frames_of(text):
        game = position(text, "endgame")
        return list(frames(game.state, game.slid(LEFT, 0).state))

    plain, small, largest = (
        frames_of(text) for text in (". . . 64|. . . 2", ". . . 64|. x2 . 2", ". x2 . 64|. . . 2")
    )
    seen = [(p.cell, p.passed) for frame in largest[:11] for p in frame if p.cell >= 64]
    assert (seen[0], seen[-1], set(seen)) == ((64, 0), (128, DOUBLER), {seen[0], seen[-1]})
    assert len(plain) < len(small) < len(largest)


async def test_a_first_game_among_gates_offers_their_lesson(playing):
    async with playing(seeded(mode="doom")) as player:
        await player.sees("A corner does not help.")
        await player.press("t")
        assert "Lesson 7 of 7" in player.text
        await player.press("escape", player.game.board.legal_moves[0].value)
        assert "corner" not in player.text


async def test_the_end_and_the_records_lead_with_the_best_tile(playing, new_window):
    lost = play(new_window(seeded(2, "endgame")), 999)
    tile, turn = lost.game.best_tile, lost.game.best_tile_turn
    lost.close()
    async with playing() as player:
        await player.sees("Rank")
        assert f"Game over: best tile {tile}." in player.text
        assert re.search(rf"Made on move +{turn}.*z Second chance", player.words)
        await player.press("b")
        assert re.search(r"Best tile first.*Tile +On move +Score", player.text, re.DOTALL)
        await player.press("tab")
        assert f"Median best tile, last game: {tile}." in player.text


@pytest.mark.parametrize(
    "keys", ["", "i", "ee", "v", "b", ["b", "tab"], ["b", "r", "end"]], ids=str
)
async def test_every_screen_writes_very_large_tiles_as_powers(playing, keys):
    async with playing(position(HUGE, "endgame", ranks=True), clock=keys == "") as player:
        await player.press("left", *keys)
        await player.until(lambda: not player.app.tasks)
        await player.sees("2^200")
        assert (re.search(r"[0-9,]{16}", player.text), player.notices) == (None, [])


async def test_the_viewer_marks_a_passage(playing):
    async with playing(played(position(PASSAGES, "endgame", ranks=True), 1)) as player:
        await player.press("b", "space", "r", "end")
        assert "2 gone" in player.text
