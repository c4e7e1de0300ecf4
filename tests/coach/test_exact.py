import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from math import prod
from statistics import fmean

import pytest

from tile_tui.coach.judging import advice_from
from tile_tui.coach.profiles import EXACT
from tile_tui.coach.solvers import exact
from tile_tui.coach.solvers.batch import stack
from tile_tui.coach.solvers.exact import Exact, openings, solve
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import CLASSIC, MODES


def advice_for(board, mode=CLASSIC, folder=None):
    (ratings,) = Exact(board.size, mode, folder).rate([board], lambda share: None)
    return advice_from(ratings, board, mode, EXACT)


@cache
def by_recursion(board, four, goal=None):
    """Each move's points to come, or its chance of a goal, through the engine alone."""

    def best(after, cell, tile):
        cells = (*after.cells[:cell], tile, *after.cells[cell + 1 :])
        return max(by_recursion(Board(*after.size, cells), four, goal).values(), default=0)

    def worth(after):
        free = [cell for cell, held in enumerate(after.cells) if not held]
        mean = fmean(
            (1 - four) * best(after, cell, 2) + four * best(after, cell, 4) for cell in free
        )
        return 1 if goal and after.best_tile >= goal else mean

    slides = {way: slide for way in Direction if (slide := board.slide(way)).moved}
    return {
        way: worth(slide.board) + (0 if goal else slide.points) for way, slide in slides.items()
    }


@pytest.mark.parametrize(
    ("size", "goal", "positions", "score", "chance"),
    [
        ((2, 2), 16, 110, 66.964, 96.25),
        ((2, 2), 32, 110, 66.964, 8.29),
        ((2, 3), 64, 21_752, 480.258, 93.93),
        ((3, 2), 128, 21_752, 480.258, 5.70),
    ],
)
def test_whole_games(size, goal, positions, score, chance):
    roots = openings(size)
    solution, count = solve(roots, CLASSIC, lambda share: None, goal)
    odds = [prod({0: 1, 2: 0.9, 4: 0.1}[cell] for cell in root.cells) for root in roots]
    figures = [solution.moves(stack([root]), sum(root.cells)).max(axis=1)[:, 0] for root in roots]
    points, reached = sum(map(prod, zip(odds, figures, strict=True))) / sum(odds)
    assert (count, round(points, 3), round(100 * reached, 2)) == (positions, score, chance)


@pytest.mark.parametrize("mode", ["classic", "1024"])
@pytest.mark.parametrize(
    "text", ["2 .|. 4", "16 8|2 2", "4096 4096|2 .", "128 64 32|16 . 4", "2 .|. .", "16 2|16 ."]
)
def test_every_figure_is_what_plain_recursion_gives_with_the_modes_odds(mode, text):
    board, four = Board.parse(text), MODES[mode].four_percent / 100
    advice = advice_for(board, MODES[mode])
    assert {o.direction: o.value for o in advice.options} == pytest.approx(
        by_recursion(board, four), rel=1e-5
    )
    chances = by_recursion(board, four, advice.goal)
    assert {o.direction: o.chance for o in advice.options} == pytest.approx(chances, abs=1e-6)


def test_a_solution_is_kept_and_trouble_with_the_cache_costs_only_time(tmp_path, monkeypatch):
    board, solved = Board.parse("2 4 8|. 2 ."), []
    monkeypatch.setattr(exact, "solve", lambda *given: solved.append(1) or solve(*given))
    expected = advice_for(board, folder=tmp_path)
    assert (advice_for(board, folder=tmp_path), len(solved)) == (expected, 1)
    (file,) = tmp_path.glob("*.npz")
    data = file.read_bytes()
    for damaged in (b"", data[:-50], data[:-2000] + bytes(8) + data[-1992:]):
        file.write_bytes(damaged)
        assert advice_for(board, folder=tmp_path) == expected
    assert advice_for(board, folder=file / "not a folder") == expected
    assert len(solved) == 5


def test_a_board_that_no_game_reaches_is_solved_only_until_it_meets_the_known_ones():
    known, everything = solve(openings((2, 3)), CLASSIC, lambda share: None)
    _, count = solve([Board.parse("2 . .|. . .")], CLASSIC, lambda share: None, known=known)
    assert count < everything / 100


def test_threads_that_ask_together_share_one_solution(monkeypatch):
    rater, board, solved = Exact((2, 2), CLASSIC, None), Board.parse("2 .|. 4"), []

    def slow_solve(*given):
        solved.append(given)
        time.sleep(0.1)  # The other thread asks meanwhile.
        return solve(*given)

    monkeypatch.setattr(exact, "solve", slow_solve)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: rater.rate([board], lambda share: None), range(2))
    assert (len(solved), first) == (1, second)
