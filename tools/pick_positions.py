"""Pick the lessons' positions from model players' games: `python -m tools.pick_positions`.

A position is taken only if the playouts agree with its lesson: the moves that the coach counts
among the best are just those that the lesson accepts. Run this when `METHOD_VERSION` is raised.
It takes about half an hour; name some topics to pick only theirs.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import count

from tile_tui.coach.answers import METHOD_VERSION, Choice, Habit, Level
from tile_tui.coach.habits import Position, holds_corner
from tile_tui.coach.profiles import LEVELS
from tile_tui.coach.solvers.coach import Coach
from tile_tui.coach.solvers.playouts import Model
from tile_tui.coach.solvers.sampled import screen
from tile_tui.engine import Direction
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State, opening, play
from tile_tui.training.course import BANK_FILE, EXCEPTION, HOMECOMING, LEVEL, bank

SIZES = dict.fromkeys(Habit, 32) | {EXCEPTION: 10, HOMECOMING: 8}
MOST_FROM_A_GAME = 3
MOVES_APART = 30
TIGHT = 2
"""Free cells after two moves."""


def by_the_habits(board):
    return next(iter(Position(board, CLASSIC).keeping()), None)


def boards_of(seed, topic):
    # The jams that a learner meets are those that come of keeping the habits.
    player = by_the_habits if topic == EXCEPTION else Coach(CLASSIC, Level.REACHES_1024).move
    state = State(opening(CLASSIC, (4, 4), seed))
    while way := player(state.board):
        if 128 <= state.board.best_tile <= 1024:
            yield state.turns, state.board
        state = play(CLASSIC, seed, state, way)


def room_in_two(board):
    """For each move, the most free cells after it and one more, new tiles aside."""
    after = {way: board.slide(way).board for way in board.legal_moves}
    return {
        way: max(slid.slide(second).board.cells.count(0) for second in Direction)
        for way, slid in after.items()
    }


def question(topic, board):
    """The moves that the lesson would accept, and the tempting one; or None."""
    position = Position(board, CLASSIC)
    if topic == HOMECOMING:
        kept = position.keeping()
        comes_home = holds_corner(board.slide(kept[0]).board) and not holds_corner(board)
        steps = list(position.narrowings(2))
        is_chain = steps and steps[0].habit is Habit.CHAIN and steps[0].kept == kept
        return (kept, steps[0].dropped[0]) if comes_home and is_chain else None
    # A learner should see the home at a glance. Boards that jam seldom have a long chain.
    if topic != Habit.SAFE and len(position.chain()) < (1 if topic == EXCEPTION else 3):
        return None
    if topic != Habit.SAFE and board.cells[position.chain()[0]] != board.best_tile:
        return None
    steps = list(position.narrowings(2 if topic == EXCEPTION else topic.number))
    if not steps or steps[-1].habit is not (Habit.CHAIN if topic == EXCEPTION else topic):
        return None
    if topic == EXCEPTION:
        room = room_in_two(board)
        is_tight = max(room[way] for way in steps[-1].kept) < min(max(room.values()), TIGHT + 1)
        return (None, steps[-1].kept[0]) if len(steps) == 1 and is_tight else None
    # The later lessons ask for a move that keeps the chain, so there must be one.
    chain_sum = sum(board.cells[cell] for cell in position.chain())
    if topic.number > 2 and position.merit(Habit.CHAIN, steps[-1].kept[0]) < chain_sum:
        return None
    # A guess must be wrong at least half of the time.
    if 2 * len(steps[-1].kept) > len(board.legal_moves):
        return None
    return steps[-1].kept, steps[-1].dropped[0]


def agrees(board, accepted, tempting, advice):
    if accepted is None:
        position = Position(board, CLASSIC)
        room = room_in_two(board)
        roomiest = [way for way in room if room[way] == max(room.values())]
        kept, freed = advice.option(tempting).early_end, advice.options[0].early_end
        jams = kept is not None and kept >= 0.5 and freed <= 0.25
        all_worse = not any(advice.option(way).is_best for way in position.keeping(2))
        return jams and all_worse and all(advice.option(way).is_best for way in roomiest)
    return {option.direction for option in advice.options if option.is_best} == set(accepted)


def pick(topic):
    coach, model, found = Coach(CLASSIC, LEVEL), Model(LEVELS[LEVEL], CLASSIC), []
    for seed in count(1000 * list(SIZES).index(topic)):
        asked = [(turn, b, *q) for turn, b in boards_of(seed, topic) if (q := question(topic, b))]
        choices = [Choice(board, tempting) for _, board, _, tempting in asked]
        promising = [seen.is_suspect for seen in screen(model, choices, lambda: None)]
        turns = []
        for (turn, board, accepted, tempting), suspect in zip(asked, promising, strict=True):
            too_near = turns and turn - turns[-1] < MOVES_APART
            if too_near or not suspect or len(turns) == MOST_FROM_A_GAME:
                continue
            # A review's trial gives up early on a move that is sound, which saves most of the time.
            (advice,) = coach.mistakes([Choice(board, tempting)])
            if advice and agrees(board, accepted, tempting, advice):
                options, *facts = advice.as_json()
                rounded = [[round(x, 3) if isinstance(x, float) else x for x in o] for o in options]
                found.append([str(board), tempting.value, [rounded, *facts]])
                turns.append(turn)
        print(topic, len(found), flush=True)
        if len(found) >= SIZES[topic]:
            return found[: SIZES[topic]]
    raise AssertionError


def main():
    topics = [topic for topic in SIZES if topic in sys.argv[1:] or not sys.argv[1:]]
    with ProcessPoolExecutor() as pool:
        banks = bank() | dict(zip(topics, pool.map(pick, topics), strict=True))
    parts = [f'"method": {METHOD_VERSION}']
    for topic in SIZES:
        found = banks[topic]
        parts.append(f'"{topic}": [\n' + ",\n".join(map(json.dumps, found)) + "\n]")
    BANK_FILE.write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
