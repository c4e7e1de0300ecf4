from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.players import greedy, play_out
from tests.helpers import LEFT, ONE_SAFE_MOVE, RIGHT, UP, played, seeded
from tile_tui.coach import advise, best_move
from tile_tui.coach.answers import Choice, Drill, Figure, Grade, Level
from tile_tui.coach.profiles import LEVELS, goal_for, profile_for
from tile_tui.coach.solvers.batch import DIRECTIONS, RandomStreams, stack
from tile_tui.coach.solvers.coach import Coach
from tile_tui.coach.solvers.network import FOLDER, Network, load, ranked_down
from tile_tui.coach.solvers.players import Greedy, move_values
from tile_tui.coach.solvers.playouts import TO_THE_END, Model
from tile_tui.coach.wording import figures_line
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import mirrors_of
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.engine.state import State, play
from tile_tui.progress import unwatched

OPENING = Choice(Board.parse("0000010000100000"), LEFT)


def advice_for(text, level=Level.REACHES_512, mode=CLASSIC):
    return list(Coach(mode, level).advise(Board.parse(text)))


@pytest.mark.parametrize("mode", ["classic", "1024"])
def test_the_search_over_a_network_agrees_with_its_definition(mode):
    learned, four = load(FOLDER / "3x3.npz"), MODES[mode].four_percent / 100

    def worth(board):
        exponents = [
            [max(c.bit_length() - 1, 0) for c in m.board(board).cells] for m in mirrors_of(board)
        ]
        return learned.unit * sum(
            int(learned.at(start + sum(image[cell] * 16**n for n, cell in enumerate(cells))))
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
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 10_000_000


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


@pytest.mark.parametrize("level", [256, "1024", "best"])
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
    profile = profile_for(game.board, game.mode, Level(level))
    assert (profile.method, profile.level) == (method, judged_at)
    assert goal_for(game.board, game.mode, profile.level) == goal


@pytest.mark.parametrize(
    ("mode", "text"),
    [("1024", "2 256 4 32|128 4 8 16|8 2 64 2|. 4 2 8"), ("endgame", "8 4 2|. 2 4")],
)
def test_playouts_agree_with_games_played_on_through_the_engine(mode, text):
    mode, board = MODES[mode], Board.parse(text)
    model = Model(profile_for(board, mode, Level.REACHES_256), mode)
    (games,) = model.play_on([Choice(board, LEFT)], 4000, 16, 0, unwatched)

    states = [play(mode, seed, State(board), LEFT) for seed in range(500)]
    streams = RandomStreams(np.arange(500, dtype=np.uint32))
    for _ in range(16):
        ways = model.player.choose(stack([state.board for state in states]), mode, streams)
        moves = enumerate(zip(states, ways, strict=True))
        states = [play(mode, seed, old, DIRECTIONS[way]) or old for seed, (old, way) in moves]
    for own, theirs in (
        (games.points, [state.score for state in states]),
        (games.moves, [state.turns - 1 for state in states]),
    ):
        assert fmean(theirs) == pytest.approx(own.mean(), abs=3.5 * own.std() / 500**0.5)
    assert 0.05 < games.alive.mean() < 0.95


def test_sharing_what_lies_beyond_the_horizon_gives_the_figures_of_whole_games():
    board = Board.parse("256 128 32 16|4 64 16 8|2 8 4 2|. 2 . 4")
    *_, advice = advice_for(str(board), Level.REACHES_256)
    model, best = Model(LEVELS[Level.REACHES_256], CLASSIC), advice.options[0]
    (games,) = model.play_on([Choice(board, best.direction)], 1000, TO_THE_END, 7, unwatched)
    assert best.value == pytest.approx(games.points.mean(), rel=0.15)
    assert best.chance == pytest.approx((games.tops >= (512).bit_length()).mean(), abs=0.08)


def test_only_the_last_answer_is_settled_and_the_first_needs_no_game():
    first, *others, last = advice_for("256 64 16 4|2 . . .|. . . .|. . . .", Level.REACHES_256)
    assert (first.figure, last.figure) == (Figure.NONE, Figure.POINTS)
    assert [advice.settled for advice in (first, *others, last)] == [False] * (1 + len(others)) + [
        True
    ]


def test_the_move_that_makes_the_next_tile_and_wrecks_the_board_is_not_the_best():
    *_, advice = advice_for("4 . 8 2|16 64 4 4|128 32 16 8|256 128 32 16")
    assert [option.chance for option in advice.options] == [None] * 3
    assert (advice.option(RIGHT).is_best, advice.option(UP).is_best) == (True, False)
    assert [o.value for o in advice.options] == sorted(
        (o.value for o in advice.options), reverse=True
    )


@pytest.mark.parametrize(
    ("mode", "level", "text", "way"),
    [
        ("classic", "1024", "1024 2 64 32|8 16 32 16|4 128 512 2|2 8 32 2", UP),
        ("doom", "best", "/2 1024 512 256|16 32 64 128|8 4 2 4|2 8 4 2", LEFT),
        ("1024", "best", ONE_SAFE_MOVE, RIGHT),
        ("classic", "best", "64 32 8|2 16 16", Direction.RIGHT),
    ],
    ids=["risk", "gate", "network", "exact"],
)
def test_a_review_lists_a_mistake_with_the_hints_own_advice_in_any_mirror(mode, level, text, way):
    coach, board = Coach(MODES[mode], Level(level)), Board.parse(text)
    *_, advice = coach.advise(board)
    assert advice.option(way).grade
    mirror = mirrors_of(board)[-1]
    image = Choice(mirror.board(board), mirror.direction(way))
    assert coach.mistakes([image]) == [advice.mirrored(mirror)]


def test_on_a_symmetric_board_moves_that_are_the_same_get_the_same_verdict():
    *_, advice = advice_for("64 32 8 2|32 16 2 4|8 2 4 .|2 4 . 2", Level.REACHES_256)
    assert advice.option(LEFT)[1:] == advice.option(UP)[1:]


def test_where_the_end_is_far_the_figure_says_so_and_the_work_is_bounded(monkeypatch):
    moves, advance = [], Greedy.play

    def counted(self, boards, mode, streams, stride):
        moves.append(boards.shape[2] * stride)
        return advance(self, boards, mode, streams, stride)

    monkeypatch.setattr(Greedy, "play", counted)
    *_, advice = advice_for("2 4 8 x2|. 2 64 32|4 . 128 256|2 /2 2 16", mode=MODES["endgame"])
    assert figures_line(advice).startswith("Tile total in 128 moves, for the coach's quick play")
    assert not all(option.is_best for option in advice.options)
    assert sum(moves) < 400_000


@pytest.mark.parametrize("level", [Level.REACHES_256, Level.BEST])
def test_with_huge_tiles_there_are_points_and_no_row_of_hopeless_chances(level):
    *_, advice = advice_for("8192 512 4 2|2 . . .|. . . .|. . . .", level)
    assert ("Points to come" in figures_line(advice), "%" in figures_line(advice)) == (True, False)
    assert "reaches best" not in figures_line(advice)


def test_among_equal_moves_the_one_that_keeps_the_corner_comes_first():
    *_, advice = advice_for(". . 8 .|. . . .|. 2 . .|. . . .", Level.REACHES_256)
    assert all(option.is_best for option in advice.options)
    assert advice.best in (LEFT, RIGHT)


def test_where_nothing_is_at_stake_there_is_no_figure():
    (advice,) = advice_for(str(played(seeded(mode="survivor"), 50).board), mode=MODES["survivor"])
    assert (advice.figure, advice.settled) == (Figure.NONE, True)


def test_large_tiles_are_ranked_down_and_keep_their_order():
    board = Board.parse("65536 32768 4096 2048|8 16 512 1024|2 2 . .|. . . .")
    known = Board.parse("16384 8192 4096 2048|8 16 512 1024|2 2 . .|. . . .")
    assert (ranked_down(stack([board])) == stack([known])).all()
    assert best_move(board) is best_move(known)
    *_, advice = advice_for(str(board), Level.BEST)
    assert (advice.figure, advice.options[0].chance) == (Figure.RATING, None)


def test_a_verdict_is_the_same_in_any_company():
    fatal = Choice(Board.parse("4 64 8 32|8 16 256 2|4 8 32 512|2 2 8 2"), RIGHT)
    others = [Choice(*choice) for choice in play_out(greedy, CLASSIC, 1)[1][-6:]]
    judge = Coach(CLASSIC, Level.REACHES_256).mistakes
    together = judge([*others, fatal, fatal._replace(played=LEFT)])
    assert together[:-1] == judge(others[:3]) + judge(others[3:]) + judge([fatal])
    assert (together[-2].option(RIGHT).grade, together[-1]) == (Grade.BLUNDER, None)


def test_the_network_alone_nearly_always_makes_2048():
    *_, advice = advice_for(str(OPENING.board), Level.BEST)
    assert (advice.goal, advice.options[0].chance > 0.8) == (2048, True)


ALONE = "/2 1024 64 8|16 32 8 4|2 . . .|. . . ."
WITH_A_PAIR_TO_JOIN = "/2 1024 512 256|16 32 64 128|2 . . .|. . . ."
ON_A_LARGE_BOARD = "/2 1024 64 8 . .|16 32 8 4 . .|2 . . . . ." + "|. . . . . ." * 3


@pytest.mark.parametrize(
    ("mode", "text"),
    [
        ("doom", ALONE),
        ("endgame", ALONE),
        ("doom", WITH_A_PAIR_TO_JOIN),
        ("doom", ON_A_LARGE_BOARD),
        ("endgame", ON_A_LARGE_BOARD),
    ],
)
def test_halving_the_largest_tile_is_a_mistake_that_neither_hint_nor_autoplay_makes(mode, text):
    coach, board = Coach(MODES[mode], Level.BEST), Board.parse(text)
    *_, advice = coach.advise(board)
    assert LEFT not in (coach.move(board), advice.best)
    assert coach.mistakes([Choice(board, LEFT)]) == [advice]
    assert not Drill(MODES[mode], board, LEFT, advice).accepts(LEFT)


def test_a_board_with_a_gate_is_judged_as_one_in_any_mode():
    assert best_move(Board.parse(ALONE)) is not LEFT


def test_where_the_figures_are_alike_a_hint_says_what_the_habits_prefer():
    report = advise(Board.parse(". . . 2|. . 2 4|. 2 8 2|. 4 64 512"), level=1024)
    assert (report.habit, report.best is LEFT) == ("chain", False)
    assert report.why.endswith("After left, your largest tile is not.")


@pytest.mark.parametrize(
    ("ratings", "played", "better", "listed"),
    [
        ((100, 106), LEFT, RIGHT, True),
        ((100, 104), LEFT, RIGHT, False),
        ((150, 100), RIGHT, LEFT, False),
    ],
    ids=["sound", "rated alike", "against the habits"],
)
def test_a_correction_needs_the_network_and_must_not_oppose_the_habits(
    monkeypatch, ratings, played, better, listed
):
    rated = [dict(zip((LEFT, RIGHT), ratings, strict=True))]
    monkeypatch.setattr("tile_tui.coach.solvers.sampled.ratings_of", lambda *_: rated)
    board = Board.parse("256 128 64 32|4 2 8 16|. 16 . .|. . . .")
    evaluator = Coach(CLASSIC, Level.REACHES_512).evaluator(board)
    assert evaluator.confirm([(Choice(board, played), better)], unwatched) == [listed]
