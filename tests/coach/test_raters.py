import time
from concurrent.futures import ThreadPoolExecutor
from math import exp
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import LEFT, ONE_SAFE_MOVE, RIGHT
from tile_tui.bots import new_tiles
from tile_tui.coach import advise, best_move
from tile_tui.coach.answers import Choice
from tile_tui.coach.habits import holds_corner
from tile_tui.coach.judging import Ratings
from tile_tui.coach.profiles import PERSON
from tile_tui.coach.settings import Level
from tile_tui.coach.solvers import coach, network, people, person
from tile_tui.coach.solvers.batch import DIRECTIONS, RandomStreams, Slides, stack
from tile_tui.coach.solvers.coach import Coach
from tile_tui.coach.solvers.network import FOLDER, Network, load, ranked_down
from tile_tui.coach.solvers.people import fitted_model
from tile_tui.coach.solvers.person import Person
from tile_tui.coach.solvers.players import move_values
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import mirrors_of, upright_mirror
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.progress import unwatched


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


@pytest.mark.parametrize("level", ["person", "best"])
def test_every_level_takes_the_move_that_survives(level):
    assert best_move(Board.parse("4 64 8 32|8 16 256 2|4 8 32 512|2 2 8 2"), level=level) is LEFT


@pytest.mark.parametrize("given", [{"mode": "chess"}, {"level": 512}, {"level": "auto"}])
def test_an_unknown_mode_or_level_is_named(given):
    with pytest.raises(ValueError, match=f"is not a {next(iter(given))}"):
        best_move(Board.parse("2 .|. ."), **given)


def odds_and_estimates(board):
    """The person-like player's odds of each move, and the network's estimate after it."""
    mirror = upright_mirror(board)
    upright, found = mirror.board(board), {}
    scores = fitted_model().scores(Slides(stack([upright]), CLASSIC))[:, 0]
    with np.load(FOLDER / "person.npz") as file:
        by_sum = file["by_sum"][sum(board.cells) // 4]
    for way in upright.legal_moves:
        weights = Network("person").worth(stack([upright.slide(way).board]))[0]
        estimate = exp(5 + by_sum + weights / 1024)
        odds = exp(1.6 * float(scores[DIRECTIONS.index(way)])) * estimate**2
        found[mirror.inverse.direction(way)] = odds, estimate
    total = sum(odds for odds, _ in found.values())
    return {way: (odds / total, estimate) for way, (odds, estimate) in found.items()}


@pytest.mark.parametrize("text", ["256 128 64 32|4 2 8 16|. 16 . .|. . . .", ONE_SAFE_MOVE])
@pytest.mark.parametrize("mode", ["classic", "1024"])
def test_the_rating_for_a_person_agrees_with_its_definition(text, mode):
    board, expected = Board.parse(text), {}
    for way in board.legal_moves:
        after = board.slide(way).board
        lasts = 1 + sum(
            chance * odds * estimate
            for child, chance in new_tiles(after, mode)
            for odds, estimate in odds_and_estimates(child).values()
        )
        expected[way] = lasts * (0.9 if holds_corner(board) and not holds_corner(after) else 1)
    (ratings,) = Person(MODES[mode]).rate([board], unwatched)
    assert ratings.values == pytest.approx(expected, rel=1e-4)


def test_the_short_games_player_moves_by_its_odds_in_any_mirror_image():
    start = Board.parse("64 16 4 .|8 2 . .|2 . . 2|. . . .")
    for board in (mirror.board(start) for mirror in mirrors_of(start)):
        streams = RandomStreams(np.arange(2000, dtype=np.uint32))
        ways = Person(CLASSIC).choose(stack([board]).repeat(2000, axis=2), CLASSIC, streams)
        for way, (odds, _) in odds_and_estimates(board).items():
            assert (ways == DIRECTIONS.index(way)).mean() == pytest.approx(odds, abs=0.04)


@pytest.mark.parametrize(
    ("text", "mode", "level", "expected"),
    [
        ("2048 8 . .|2 . . .|. . . .|. . . .", "classic", "person", "network person rating"),
        ("4096 8 . .|2 . . .|. . . .|. . . .", "classic", "person", "network best points"),
        ("64 8 . .|2 . . .|. . . .|. . . .", "1024", "best", "network best rating"),
        ("64 8 . .|2 . . .|. . . .|. . . .", "doom", "best", "network person rating"),
        ("64 8 . .|2 . . .|. . . .", "doom", "person", "search best none"),
        ("16 8 .|2 . .", "classic", "person", "exact best points"),
    ],
)
def test_a_report_names_its_method_and_has_chances_only_if_exact(text, mode, level, expected):
    report = advise(Board.parse(text), mode, level)
    assert f"{report.method} {report.level} {report.figure}" == expected
    assert bool(report.chances) == (report.method == "exact")


def test_large_tiles_are_ranked_down_and_keep_their_order():
    board = Board.parse("65536 32768 4096 2048|8 16 512 1024|2 2 . .|. . . .")
    known = Board.parse("16384 8192 4096 2048|8 16 512 1024|2 2 . .|. . . .")
    assert (ranked_down(stack([board])) == stack([known])).all()
    assert (best_move(board), advise(board).figure) == (best_move(known), "rating")


@pytest.mark.parametrize("mode", ["classic", "doom", "endgame"])
@pytest.mark.parametrize("more", ["", " . ."], ids=["4x4", "4x6"])
def test_halving_the_largest_tile_is_a_mistake_and_the_hint_warns_of_it(mode, more):
    rows = "/2 1024 64 8", "16 32 8 4", "2 . . .", ". . . ."
    coach, board = Coach(MODES[mode], Level.BEST), Board.parse("|".join(r + more for r in rows))
    hint = coach.hint(board)
    assert (hint.worse, hint.why.cause) == (LEFT, "gate")
    assert coach.mistake(Choice(board, LEFT), hint.advice) == hint


@pytest.mark.parametrize(
    ("values", "strong", "played", "listed"),
    [
        ((70, 100), (100, 111), LEFT, True),
        ((86, 100), (100, 111), LEFT, False),
        ((70, 100), (100, 109), LEFT, False),
        ((100, 50), (150, 100), RIGHT, False),
    ],
    ids=["sure", "small", "the strong network disagrees", "against the habits"],
)
def test_a_review_lists_a_large_loss_that_nothing_speaks_against(
    monkeypatch, values, strong, played, listed
):
    own, second = (Ratings(dict(zip((LEFT, RIGHT), v, strict=True))) for v in (values, strong))
    monkeypatch.setattr(Person, "rate", lambda *_: [own])
    monkeypatch.setattr("tile_tui.coach.solvers.coach.strong_ratings", lambda *_: second)
    coach, board = (
        Coach(CLASSIC, Level.PERSON),
        Board.parse("256 128 64 32|4 2 8 16|. 16 . .|. . . ."),
    )
    assert bool(coach.mistake(Choice(board, played), coach.advise(board))) is listed


@pytest.mark.parametrize(
    ("cached", "arguments", "owner", "step"),
    [
        (network._load, ["3x3"], network, "load"),
        (fitted_model, [], people, "line_features"),
        (person._weights_by_sum, [], np, "load"),
        (coach._rater, [PERSON, (4, 4), CLASSIC, None], coach, "Person"),
    ],
    ids=["network", "people", "person", "rater"],
)
def test_threads_that_ask_together_share_one_load(monkeypatch, cached, arguments, owner, step):
    real_step, loads = getattr(owner, step), []

    def slow_step(*given):
        loads.append(given)
        time.sleep(0.1)  # The other thread asks meanwhile.
        return real_step(*given)

    monkeypatch.setattr(owner, step, slow_step)
    cached.cache_clear()
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: cached(*arguments), range(2))
    assert len(loads) == 1
    assert first is second
