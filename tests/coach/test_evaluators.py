from functools import partial
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.players import greedy, play_out
from tests.helpers import LEFT, RIGHT, played, seeded
from tile_tui.coach import best_move
from tile_tui.coach.answers import Choice, goal_for
from tile_tui.coach.evaluators import evaluator_for, model_for
from tile_tui.coach.playouts import weights
from tile_tui.coach.playouts.batch import DIRECTIONS, Dice, Slides, stack
from tile_tui.coach.playouts.model import Trial, Until
from tile_tui.coach.playouts.network import Network, ranked_down
from tile_tui.coach.playouts.search import move_values
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import mirrors_of
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.engine.state import State, play
from tile_tui.levels import Level


def idle():
    pass


def advice_for(text, level=Level.REACHES_512, mode=CLASSIC):
    board = Board.parse(text)
    return list(evaluator_for(board, mode, level).advise(board, idle))


@pytest.mark.parametrize("mode", ["classic", "1024"])
def test_the_search_over_a_network_agrees_with_its_definition(mode):
    learned, four = weights.load(weights.FOLDER / "3x3.npz"), MODES[mode].four_percent / 100

    def worth(board):
        exponents = [
            [max(c.bit_length() - 1, 0) for c in m.board(board).cells] for m in mirrors_of(board)
        ]
        return learned.unit * sum(
            int(learned.counts[start + sum(image[cell] * 16**n for n, cell in enumerate(cells))])
            for image in exponents
            for start, cells in zip(learned.shape.starts, learned.shape.tuples, strict=False)
        )

    def moves(board, depth):
        def best(after, cell, tile):
            cells = (*after.cells[:cell], tile, *after.cells[cell + 1 :])
            return max(moves(Board(3, 3, cells), depth - 1).values(), default=0)

        def expect(after):
            free = [cell for cell, held in enumerate(after.cells) if not held]
            return fmean(
                (1 - four) * best(after, cell, 2) + four * best(after, cell, 4) for cell in free
            )

        slides = {way: slide for way in Direction if (slide := board.slide(way)).moved}
        return {
            way: s.points + max((expect if depth else worth)(s.board), 0)
            for way, s in slides.items()
        }

    board = Board.parse("64 32 8|2 4 8|. 2 4")
    found = move_values(stack([board]), MODES[mode], Network("3x3"), depth=2)[:, 0]
    assert {w: v for w, v in zip(DIRECTIONS, found, strict=True) if v >= 0} == pytest.approx(
        moves(board, 2)
    )


def test_all_the_weights_together_are_small():
    assert sum(path.stat().st_size for path in weights.FOLDER.iterdir()) < 10_000_000


@settings(max_examples=120)
@given(
    st.sampled_from([(4, 4), (2, 2), (3, 3), (4, 3), (3, 5), (8, 8)]),
    st.sampled_from(
        [[0, 2, 4, 8], [2, 4, 16384, 8, 16], [0, 1, 2, -1, -2], [0, 2, 32768, 1 << 40]]
    ),
    st.sampled_from(list(MODES)),
    st.randoms(use_true_random=False),
)
def test_the_best_move_is_legal_on_any_board(size, cells, mode, chance):
    board = Board(*size, tuple(chance.choice(cells) for _ in range(size[0] * size[1])))
    direction = best_move(board, mode)
    assert board.is_stuck if direction is None else board.slide(direction).moved


@pytest.mark.parametrize("level", [512, "1024", "best"])
def test_every_level_takes_the_move_that_survives(level):
    assert best_move(Board.parse("4 64 8 32|8 16 256 2|4 8 32 512|2 2 8 2"), level=level) is LEFT


@pytest.mark.parametrize("given", [{"mode": "chess"}, {"level": 3}])
def test_an_unknown_mode_or_level_is_named(given):
    with pytest.raises(ValueError, match=f"is not a {next(iter(given))}"):
        best_move(Board.parse("2 .|. ."), **given)


@pytest.mark.parametrize(
    ("mode", "size", "level", "method", "judged_at", "goal"),
    [
        ("classic", (4, 4), "1024", "playouts", "1024", 1024),
        ("1024", (4, 4), "best", "network", "best", 1024),
        ("classic", (4, 2), "512", "exact", "best", 256),
        ("classic", (3, 3), "512", "network", "best", 512),
        ("classic", (4, 3), "512", "network", "best", 2048),
        ("doom", (2, 2), "512", "playouts", "best", 16),
        ("survivor", (6, 6), "512", "playouts", "best", 2048),
    ],
)
def test_each_board_gets_its_method_level_and_goal(mode, size, level, method, judged_at, goal):
    game = seeded(mode=mode, size=size)
    evaluator = evaluator_for(game.board, game.mode, Level(level))
    assert (evaluator.method, evaluator.level) == (method, judged_at)
    assert goal_for(game.board, game.mode, evaluator.level) == goal


@pytest.mark.parametrize("mode", ["1024", "endgame"])
def test_playouts_agree_with_games_played_on_through_the_engine(mode):
    mode, board = (
        MODES[mode],
        Board.parse("8 4|. 4" if mode == "endgame" else "2 256 4 32|128 4 8 16|8 2 64 2|. 4 2 8"),
    )
    model = model_for(
        board.size,
        mode,
        Level.BEST if mode.has_gates else Level.REACHES_512,
        plain=not mode.has_gates,
    )
    (samples,) = model.sample([Trial(board, [LEFT], 4000)], Until.GOAL, 0, idle)

    def reaches_goal(seed):
        state, way = State(board), LEFT
        while (state := play(mode, seed, state, way)) and state.board.best_tile < model.goal(board):
            boards = stack([state.board])
            way = DIRECTIONS[
                model.player.choose(
                    Slides(boards, mode), Dice(np.array([seed * 999 + state.turns], np.uint32))
                )[0]
            ]
        return state is not None

    assert 0.05 < samples[LEFT].chance < 0.85
    assert fmean(map(reaches_goal, range(300))) == pytest.approx(
        samples[LEFT].chance, abs=3 * (samples[LEFT].chance_variance * 4000 / 300) ** 0.5
    )


def test_a_hint_sharpens_and_moves_that_cannot_be_told_apart_share_their_figures():
    first, *_, last = advice_for("256 64 16 4|2 . . .|. . . .|. . . .")
    assert last.margin < first.margin
    equals = [option for option in last.options if option.is_best]
    assert len({(option.chance, option.points) for option in equals}) == 1


def test_among_equal_moves_the_one_that_keeps_the_corner_comes_first():
    *_, advice = advice_for("8 . . .|. . . .|. 2 . .|. . . .")
    assert all(option.is_best for option in advice.options)
    assert advice.best in (LEFT, Direction.UP)


def test_where_nothing_is_at_stake_there_is_no_figure():
    (advice,) = advice_for(str(played(seeded(mode="survivor"), 50).board), mode=MODES["survivor"])
    assert not advice.at_stake
    assert {(option.chance, option.points) for option in advice.options} == {(None, None)}


def test_large_tiles_are_ranked_down_and_keep_their_order():
    board = Board.parse("65536 32768 4096 2048|8 16 512 1024|2 2 . .|. . . .")
    known = Board.parse("16384 8192 4096 2048|8 16 512 1024|2 2 . .|. . . .")
    assert (ranked_down(stack([board])) == stack([known])).all()
    assert best_move(board) is best_move(known)
    *_, advice = advice_for(str(board), Level.BEST)
    assert (advice.goal, advice.options[0].chance) == (131072, None)


def test_a_verdict_is_the_same_in_any_company():
    fatal = Choice(Board.parse("4 64 8 32|8 16 256 2|4 8 32 512|2 2 8 2"), RIGHT)
    others = [Choice(*choice) for choice in play_out(greedy, CLASSIC, 1)[1][-12:]]
    judge = evaluator_for(fatal.board, CLASSIC, Level.REACHES_512).judge
    together = judge([*others, fatal, fatal._replace(played=LEFT)], idle)
    assert together[:-1] == judge(others[:5], idle) + judge(others[5:], idle) + judge([fatal], idle)
    assert (together[-2].advice.best, together[-1].advice, together[-1].good) == (LEFT, None, True)


def test_the_network_alone_nearly_always_makes_2048():
    model = model_for((4, 4), CLASSIC, Level.BEST)
    (samples,) = model.sample(
        [Trial(Board.parse("0000010000100000"), [LEFT], 60)], Until.GOAL, 0, idle
    )
    assert samples[LEFT].chance > 0.8


@pytest.mark.parametrize("mode", ["doom", "endgame"])
def test_among_gates_it_outplays_a_greedy_player(mode):
    state, _ = play_out(partial(best_move, mode=mode), MODES[mode], 1, most_turns=500)
    assert state.score > 1.5 * fmean(play_out(greedy, MODES[mode], n)[0].score for n in range(20))
