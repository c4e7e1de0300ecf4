"""Pick the lessons' positions from programs' games: `python -m tools.pick_positions [LESSON...]`.

A position is taken only if the moves that its lesson accepts are exactly those that the coach
accepts, and the tempting move is clearly worse. Run this whenever the rating for a person changes.
"""

import json
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import count

from tile_tui.coach.habits import Position, chain_of, chain_sum, holds_corner
from tile_tui.coach.judging import right_answers
from tile_tui.coach.lessons import FIVE_HABITS, Habit, Lesson
from tile_tui.coach.settings import Level
from tile_tui.coach.solvers.coach import Coach
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.mirrors import mirrors_of
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State, opening, play
from tile_tui.training.course import POSITIONS_FILE, right_moves

# Each lesson's groups, with their sizes. A guided game starts from a position of the last group.
GROUPS = {
    Lesson.CHAIN: {"keep": 12, "build": 12},
    Lesson.MERGE: {"merge": 24},
    Lesson.BURY: {"bury": 24},
    Lesson.SAFE: {"safe": 24},
    Lesson.ESCAPE: {"escape": 24},
    Lesson.RESCUE: {"staircase": 12, "corner": 12},
    Lesson.GATES: {"grow": 12, "room": 12},
}
MOST_FROM_A_GAME = 2
MOVES_APART = 30
LEAST_TEMPTING_COST = 0.05


def boards_of(seed):
    """The boards of a learner who keeps the chain, and overlooks each other habit half the time."""
    chance, state = random.Random(seed), State(opening(CLASSIC, (4, 4), seed))
    while not state.board.is_stuck and state.board.best_tile <= 1024:
        if state.board.best_tile >= 128:
            yield state.turns, state.board
        habits = [h for h in FIVE_HABITS if chance.random() < (0.99 if h is Habit.CHAIN else 0.5)]
        way = chance.choice(Position(state.board, CLASSIC, habits).keeping())
        state = play(CLASSIC, seed, state, way)


def gate_boards_of(seed):
    """The boards of a learner who grows one tile, and thinks of room half the time."""
    mode = Lesson.GATES.mode
    chance, state = random.Random(seed), State(opening(mode, (4, 4), seed))
    while not state.board.is_stuck and state.board.best_tile <= 512:
        if state.board.best_tile >= 32:
            yield state.turns, state.board
        habits = [Habit.GROW, Habit.ROOM] if chance.random() < 0.5 else [Habit.GROW]
        state = play(
            mode, seed, state, chance.choice(Position(state.board, mode, habits).keeping())
        )


def tempting_among_gates(group, board):
    """Only the group's habit may decide, on a board that is quick to count."""
    position = Position(board, Lesson.GATES.mode)
    steps, gates = list(position.preferences()), sum(cell < EMPTY for cell in board.cells)
    if [step.habit for step in steps] != [group] or len(steps[0].kept) > 1:
        return None
    if not 1 <= gates <= 3 or len(position.moves) < 3 or board.cells.count(board.best_tile) > 1:
        return None
    merits = sorted(move.merit(Habit.ROOM) for move in position.moves.values())
    return steps[0].dropped[0] if group == "grow" or merits[-1] - merits[-2] >= 2 else None


def tempting_move(lesson, group, board):
    """The wrong move that the position tempts a learner to play, or None if it does not fit."""
    if lesson is Lesson.GATES:
        return tempting_among_gates(group, board)
    right, position = right_moves(lesson, board), Position(board, CLASSIC, lesson.habits)
    # A guess must be wrong at least half of the time.
    if not right or 2 * len(right) > len(board.legal_moves):
        return None
    # The first lessons get boards that are easy to read.
    is_crowded = board.cells.count(EMPTY) < 3 and lesson.number < Lesson.SAFE.number
    if is_crowded or board.cells.count(board.best_tile) > 1:
        return None
    wrong = next(way for way in board.legal_moves if way not in right)
    move, chain = position.moves[right[0]], chain_of(board.cells)
    if group == "corner":
        is_out = not any(holds_corner(other.board) for other in position.moves.values())
        return wrong if is_out and is_blocked(board) and stays(move) else None
    if group == "staircase":
        is_avoided = chain_sum(move.cells) < chain_sum(position.moves[wrong].cells)
        fits = len(chain) >= 3 and len(right) == 1 and len(move.lined_up) >= 2
        return wrong if is_avoided and fits else None
    step = next((step for step in position.preferences() if step.habit == lesson.value), None)
    if step is None or not step.kept == right == Position(board, CLASSIC).keeping():
        return None
    if lesson is not Lesson.SAFE:
        growth = chain_sum(move.cells) - chain_sum(board.cells)
        fits = {"keep": growth == 0, "build": growth >= 16}.get(group, growth >= 0)
        if not fits or len(chain) < (2 if group == "build" else 3):
            return None
    is_clear = {"safe": not move.risk, "escape": not move.traps, "bury": not move.buried}
    return step.dropped[0] if is_clear.get(group, True) else None


def is_blocked(board):
    """Whether a small tile has the corner, and the largest tile is next to it."""
    images = (mirror.board(board).cells for mirror in mirrors_of(board))
    return any(0 < cells[0] <= 16 and cells[1] == board.best_tile for cells in images)


def stays(move):
    return move.cells.index(move.board.best_tile) == move.before.cells.index(move.before.best_tile)


def coach_agrees(lesson, board, tempting):
    advice = Coach(lesson.mode, Level.PERSON).advise(board)
    accepts_the_same = set(right_answers(board, lesson.mode, advice)) == set(
        right_moves(lesson, board)
    )
    return accepts_the_same and advice.option(tempting).cost >= LEAST_TEMPTING_COST


def pick(lesson, group):
    found = []
    for seed in count(100_000 * lesson.number):
        turns = []
        for turn, board in (gate_boards_of if lesson is Lesson.GATES else boards_of)(seed):
            if turns and turn - turns[-1] < MOVES_APART:
                continue
            tempting = tempting_move(lesson, group, board)
            if tempting and coach_agrees(lesson, board, tempting):
                found.append(str(board))
                turns.append(turn)
            if len(turns) == MOST_FROM_A_GAME:
                break
        if len(found) >= GROUPS[lesson][group]:
            print(f"{lesson}, {group}: {seed % 100_000 + 1} games", flush=True)
            return found[: GROUPS[lesson][group]]
    raise AssertionError


def main():
    lessons = [Lesson(name) for name in sys.argv[1:]] or list(Lesson)
    wanted = [(lesson, group) for lesson in lessons for group in GROUPS[lesson]]
    positions = json.loads(POSITIONS_FILE.read_bytes()) if sys.argv[1:] else {}
    with ProcessPoolExecutor() as pool:
        picked = pool.map(pick, *zip(*wanted, strict=True))
        for (lesson, group), found in zip(wanted, picked, strict=True):
            positions.setdefault(lesson, {})[group] = found
    POSITIONS_FILE.write_text(json.dumps(positions, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
