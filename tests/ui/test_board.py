from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual.geometry import Size

from tests.helpers import DOWN, LEFT, played, position, seeded
from tile_tui.engine import Direction
from tile_tui.game.wording import SYMBOL_SETS, labels
from tile_tui.ui.board import animation, canvas, font
from tile_tui.ui.board.animation import at_rest
from tile_tui.ui.board.geometry import fit, least_space
from tile_tui.ui.board.painter import Marks, Painter
from tile_tui.ui.board.palette import CELL_CLASSES, Palette


def frames_of(text, direction):
    game = position(text, "endgame")
    after = game.slid(direction, 0).state
    return list(animation.frames(game.state, after)), after


@settings(max_examples=300)
@given(
    st.integers(0, 250),
    st.integers(0, 80),
    st.tuples(st.integers(2, 8), st.integers(2, 8)),
    st.booleans(),
)
def test_a_board_fits_whenever_the_stated_space_is_there(width, lines, size, half_rows):
    geometry = fit(width, lines, size, half_rows=half_rows)
    least = least_space(size)
    assert (geometry is not None) == (width >= least[0] and lines >= least[1])
    if geometry:
        assert geometry.width <= width
        assert (
            geometry.corner(size[0] - 1, 0)[1] + geometry.tile_height - geometry.inset
            <= 2 * geometry.lines
            <= 2 * lines
        )
        assert (
            geometry.tile_height < 5
            or -geometry.inset <= geometry.tile_width - geometry.tile_height <= 2
        )


@pytest.mark.parametrize("symbols", SYMBOL_SETS)
def test_every_tile_has_a_label_for_the_narrowest_cell_and_for_block_lettering(symbols):
    for exponent in range(70):
        choices = labels(1 << exponent, symbols)
        assert len(choices[-1]) <= 4
        assert exponent > 19 or any(font.letter(label, 16, 5) for label in choices)


def test_a_slide_moves_from_its_first_frame_then_pops_and_grows():
    frames, after = frames_of("2 . . 2|. . . .", LEFT)
    columns = [frame[1].column for frame in frames[: animation.SLIDE_FRAMES]]
    assert 3 > columns[0] > columns[1] > columns[-1] == 0
    scales = {piece.cell: piece.scale for piece in frames[animation.SLIDE_FRAMES] if piece.cell > 0}
    assert scales[4] > 1 > scales[2]
    assert frames[-1] == at_rest(after)


def test_a_tile_changes_as_it_crosses_a_gate():
    frames, _ = frames_of(". x2 . 8|. . . .", LEFT)
    cells = [[piece.cell for piece in frame] for frame in frames[: animation.SLIDE_FRAMES]]
    assert (cells[0], cells[-1]) == ([-1, 8], [16])


@pytest.mark.parametrize("blocks", [True, False])
async def test_every_frame_fills_its_rows_exactly(playing, blocks):
    async with playing(seeded()) as player:
        palette = Palette(player.app.screen_stack[0].board, limited=False)
    before, printer = played(seeded(mode="endgame"), 30), canvas.Printer(palette, ())
    for width, lines in [(25, 4), (29, 8), (31, 12), (31, 13), (33, 14), (45, 21), (95, 47)]:
        geometry = fit(width, lines, (4, 4), half_rows=blocks)
        painter = Painter(Size(width, lines), geometry, palette, "roman", blocks=blocks)
        for after in filter(None, (before.slid(direction, 0) for direction in Direction)):
            for frame in animation.frames(before.state, after.state):
                strips = [
                    printer.strip(row) for row in painter.rows(frame, Marks(DOWN, LEFT, (0, 15)))
                ]
                assert [len(strip.text) for strip in strips] == [width] * lines


@pytest.mark.parametrize("theme", ["dark", "contrast", "terminal"])
async def test_labels_are_strokes_even_in_another_tiles_colour(playing, theme):
    async with playing(seeded(), theme=theme) as player:
        palette = Palette(player.app.screen_stack[0].board, limited=False)
    assert {palette.paint(cell).ink for cell in CELL_CLASSES if cell} <= palette.strokes


@pytest.mark.parametrize("colours", list(permutations(range(3))))
def test_a_third_colour_in_a_cell_leaves_a_tiles_top_straight(colours):
    tray, edge, fill = colours
    mask, *_ = canvas._cell((tray, tray, edge, fill))
    assert mask in (0b0011, 0b1100)


@pytest.mark.parametrize(
    ("animation", "level", "moves"),
    [(True, "full", True), (False, "full", False), (True, "none", False)],
)
async def test_animation_can_be_turned_off_and_leaves_no_timer(
    playing, monkeypatch, animation, level, moves
):
    drawn, rows = [], Painter.rows
    monkeypatch.setattr(
        Painter, "rows", lambda self, frame, hint: drawn.append(frame) or rows(self, frame, hint)
    )
    async with playing(position(". . . 2|. . . ."), animation=animation) as player:
        player.app.animation_level = level
        await player.press("left")
        await player.until(lambda: player.app.screen_stack[0].board._timer is None)
        assert any(piece.column % 1 for frame in drawn for piece in frame) is moves
        assert drawn[-1] == at_rest(player.game.state)
