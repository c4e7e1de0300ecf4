"""The packed boards, held to the batched rules; and the model of people, held to its fit."""

import numpy as np
import pytest

from benchmarks.packed import PackedSlides, pack, unpack, with_new_tile
from benchmarks.playouts import GUMBEL, Softmax, play_on
from tests.helpers import played, seeded
from tile_tui.coach.answers import Choice
from tile_tui.coach.solvers.batch import DIRECTIONS, RandomStreams, Slides, stack
from tile_tui.coach.solvers.people import MOVE_FEATURES, Model, line_features
from tile_tui.engine import Board
from tile_tui.engine.mirrors import upright_mirror
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.record import Timeline
from tools.fit_people import at_home, describe, fit, read_logs

BOARDS = np.random.default_rng(1).choice(np.int8([0, 0, 2, 2, 3, 4, 9, 15]), (4, 4, 2000))
NOTHING = dict.fromkeys((*MOVE_FEATURES, *line_features()), 0)


def test_a_packed_slide_is_the_batched_one():
    packed, batched = PackedSlides(pack(BOARDS)), Slides(BOARDS, CLASSIC)
    assert (unpack(packed.boards.ravel()) == batched.boards).all()
    assert (packed.points == batched.points).all()
    assert (packed.moved == batched.moved).all()


def test_a_new_tile_falls_evenly_on_the_free_cells():
    board, count = stack([Board.parse(". 4 8 .|4 8 4 8|8 4 8 4|4 8 4 .")]), 30_000
    rolls = RandomStreams(np.arange(count, dtype=np.uint32)).roll()
    after = unpack(with_new_tile(pack(board).repeat(count), rolls, np.uint64(1)))
    assert (after == 2).mean(axis=2) == pytest.approx((board[:, :, 0] == 0) / 3, abs=0.01)


def test_a_judge_scores_packed_boards_as_the_model_does():
    judge = Softmax(dict.fromkeys(NOTHING, 0.1), line_features())
    merits = judge.merits(PackedSlides(pack(BOARDS)), CLASSIC, np.zeros((4, 2000), np.uint8))
    assert merits - GUMBEL[0] == pytest.approx(
        judge.model.scores(Slides(BOARDS, CLASSIC)), abs=0.01
    )


def test_a_judge_plays_every_game_to_its_end():
    starts = [Board.parse(text) for text in ("1000000000000000", "0565343456563434")]
    lengths, last = play_on(starts, 1500, CLASSIC, Softmax(NOTHING, {}))
    assert not PackedSlides(last.ravel()).moved.any()
    # A game of random moves is known to last about 118.
    assert lengths.mean(axis=1) == pytest.approx([118, 0], abs=4)


def test_the_fit_finds_the_weights_of_a_player_that_follows_the_model():
    weights = NOTHING | {"up": 1.0, "largest tile at home": 1.5, "pairs in a row": 0.3}
    records = (played(seeded(seed), 200).record for seed in range(60))
    boards = [board for record in records for board, _ in Timeline(record).choices()]
    boards = [upright_mirror(board).board(board) for board in boards]
    slides = Slides(stack(boards), CLASSIC)
    scores = Model.of(weights, line_features()).scores(slides)
    scores += np.random.default_rng(1).gumbel(size=scores.shape)
    ways = np.where(slides.moved, scores, -np.inf).argmax(axis=0)
    game = [Choice(board, DIRECTIONS[way]) for board, way in zip(boards, ways, strict=True)]
    found = fit([describe(*at_home([game]), line_features())], line_features())
    assert found == pytest.approx(weights, abs=0.2)


def test_logs_are_read_by_game_and_a_bad_line_is_named(tmp_path):
    with pytest.raises(ValueError, match="holds no"):
        read_logs(tmp_path)
    log = tmp_path / "someone.txt"
    log.write_text("0010100000000000 U\n1010000000100000 R\n\n0002000000010001 U\n")
    assert [len(game) for game in read_logs(tmp_path)["someone"]] == [2, 1]
    log.write_text("0010100000000000 U\n1000000000000000 U\n")
    with pytest.raises(ValueError, match="line 2"):
        read_logs(tmp_path)
