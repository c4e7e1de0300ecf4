"""The batched rules, held to the engine's."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tile_tui.coach.solvers.batch import DIRECTIONS, RandomStreams, Slides, add_chance, flat, stack
from tile_tui.engine import Board
from tile_tui.engine.modes import MODES
from tile_tui.engine.state import settle

CELLS = [0, 0, 0, 1, 1, 2, 2, 4, 8, 1 << 17, -1, -2, -2]


@settings(max_examples=200)
@given(
    st.tuples(st.integers(2, 8), st.integers(2, 8)),
    st.sampled_from(["classic", "doom", "endgame"]),
    st.randoms(use_true_random=False),
)
def test_a_slide_is_the_engines(size, mode, chance):
    mode, cells = MODES[mode], CELLS[: -3 if mode == "classic" else None]
    boards = [Board(*size, tuple(chance.choices(cells, k=size[0] * size[1]))) for _ in range(3)]
    slides = Slides(stack(boards), mode)
    expected = [board.slide(way) for way in DIRECTIONS for board in boards]
    settled = [Board(*size, settle(mode, slide.board.cells)) for slide in expected]
    assert (slides.boards == stack(settled)).all()
    assert slides.points.ravel().tolist() == [slide.points for slide in expected]
    assert slides.moved.ravel().tolist() == [slide.moved for slide in expected]


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_what_appears_has_the_modes_odds_on_every_free_cell(mode):
    count = 60_000
    boards = np.repeat(stack([Board.parse("8 . .|/2 8 .")]), count, axis=2)
    add_chance(boards, mode, RandomStreams(np.arange(count, dtype=np.uint32)))
    cells = flat(boards)
    assert (cells[[0, 3, 4]].T == [4, -2, 4]).all()
    assert ((cells[[1, 2, 5]] > 0).sum(axis=0) == 1).all()
    percents = {
        2: 100 - mode.four_percent,
        3: mode.four_percent,
        -1: mode.doubler_percent,
        -2: mode.halver_percent,
    }
    for cell in (1, 2, 5):
        seen = Counter(cells[cell].tolist())
        assert {kind: 300 * seen[kind] / count for kind in percents} == pytest.approx(
            percents, abs=2
        )
