"""What the course is worth to a program that follows it, and otherwise moves at random."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from benchmarks.common import report
from tile_tui.coach.habits import Position, holds_corner
from tile_tui.coach.lessons import Habit, Lesson
from tile_tui.engine import Board
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State, opening, play

BLOCKED_CORNER = Board.parse("2 512 256 64|4 16 32 8|. 2 4 .|. . . .")
RESCUE_MOVES = 10


def by_the_course(board, lesson, chance, *, lapses=False):
    """With lapses, it overlooks the chain on one move in 100, and each other habit on one in 10."""
    overlooked = {habit: 0.01 if habit is Habit.CHAIN else 0.1 for habit in lesson.habits}
    habits = [habit for habit, share in overlooked.items() if chance.random() >= share * lapses]
    position = Position(board, CLASSIC, habits)
    if lesson is Lesson.RESCUE:
        position.moves = rescuing(board, Position(board, CLASSIC, habits[:2]), position.moves)
    return chance.choice(position.keeping())


def rescuing(board, first_habits, moves):
    """The moves that the sixth lesson leaves."""
    kept = {way: moves[way] for way in first_habits.keeping()}
    if all(move.is_jammed for move in kept.values()):
        return {way: move for way, move in moves.items() if not move.is_jammed} or kept
    cell = board.cells.index(board.best_tile)
    if holds_corner(board) or board.best_tile < 128 or cell in (5, 6, 9, 10):
        return kept
    row, column = divmod(cell, 4)
    line = slice(column, 16, 4) if row in (0, 3) else slice(4 * row, 4 * row + 4)

    def merit(move):
        stays = move.cells[cell] >= board.best_tile
        return move.frees_corner, stays, stays * sum(map(bool, move.cells[line]))

    best = max(map(merit, kept.values()))
    return {way: move for way, move in kept.items() if merit(move) == best}


def best_tile(lesson, lapses, seed):
    chance, state = random.Random(seed), State(opening(CLASSIC, CLASSIC.size, seed))
    while not state.board.is_stuck and state.board.best_tile < CLASSIC.goal:
        state = play(
            CLASSIC, seed, state, by_the_course(state.board, lesson, chance, lapses=lapses)
        )
    return state.board.best_tile


def regains_corner(lesson, seed):
    chance, state = random.Random(seed), State(BLOCKED_CORNER)
    while not (holds_corner(state.board) or state.board.is_stuck or state.turns == RESCUE_MOVES):
        state = play(CLASSIC, seed, state, by_the_course(state.board, lesson, chance))
    return holds_corner(state.board)


def run():
    trials = [(lesson, False) for lesson in Lesson if lesson is not Lesson.GATES]
    trials += [(Lesson.ESCAPE, True)]
    with ProcessPoolExecutor() as pool:
        for lesson, lapses in trials:
            seeds = range(1000 if lesson.number >= Lesson.ESCAPE.number else 300)
            tiles = list(pool.map(partial(best_tile, lesson, lapses), seeds, chunksize=10))
            shares = [fmean(tile >= goal for tile in tiles) for goal in (1024, 2048)]
            figures = f"{shares[0]:.1%}; {shares[1]:.1%} of {len(tiles):,}"
            has_target = lesson is Lesson.ESCAPE and not lapses
            target = ("2048 in 64%", shares[1] >= 0.64) if has_target else ()
            name = f"up to lesson {lesson.number}{', with lapses' if lapses else ''}: 1024; 2048"
            report(name, figures, *target)
    for lesson in (Lesson.ESCAPE, Lesson.RESCUE):
        share = fmean(regains_corner(lesson, seed) for seed in range(1000))
        report(f"up to lesson {lesson.number}: a blocked corner regained", f"{share:.1%} of 1,000")
