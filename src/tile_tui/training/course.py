"""One visit to a lesson. The screen and plain mode both use this."""

import json
import random
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tile_tui.coach.answers import Advice, Drill, Habit, Level
from tile_tui.coach.reasons import Explainer, Reason
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import mirrors_of
from tile_tui.engine.modes import CLASSIC, Mode
from tile_tui.engine.state import State, play
from tile_tui.game.game import fresh_seed
from tile_tui.game.guard import Guard
from tile_tui.game.symbols import namer
from tile_tui.training import readings
from tile_tui.training.drills import Sitting
from tile_tui.training.readings import Reading

BANK_FILE = Path(__file__).with_name("positions.json")
LEVEL = Level.REACHES_512
# The topics beside the five habits.
EXCEPTION, HOMECOMING = "exception", "homecoming"


def positions(topic: str) -> list[Drill]:
    return [
        Drill(CLASSIC, Board.parse(board), Direction(tempting), Advice.from_json(advice))
        for board, tempting, advice in bank()[topic]
    ]


@cache
def bank() -> Any:
    return json.loads(BANK_FILE.read_bytes())


QUESTIONS, PASS_MARK = 8, 6
GUIDED_MOVES = 25


class Quiz(Sitting):
    def __init__(self, title: str, question: str, drills: list[Drill], *, counts: bool) -> None:
        """`counts` is for the one quiz that decides whether the lesson is passed."""
        super().__init__(drills)
        self.title, self.question, self.counts = title, question, counts

    @property
    def passes(self) -> bool:
        return self.counts and self.right_at_first >= PASS_MARK


class GuidedGame:
    """A few moves, in which one that breaks a habit learned so far needs a second press."""

    title = "Guided game"

    def __init__(self, board: Board, habit: Habit, name: Callable[[int], str]) -> None:
        self.state, self.habit, self._name = State(board), habit, name
        self._seed = fresh_seed()
        self.guard = Guard()
        self.why: Reason | None = None
        """Of the move that was stopped."""
        self.stops = 0

    @property
    def is_over(self) -> bool:
        return self.state.turns == GUIDED_MOVES or self.state.board.is_stuck

    @property
    def result(self) -> str:
        kept = f"{self.state.turns - self.stops} of {self.state.turns} moves"
        ended = "The board filled up. " if self.state.board.is_stuck else ""
        return f"{ended}You found {kept} without being stopped."

    @property
    def keeping(self) -> tuple[Direction, ...]:
        return Explainer(self.state.board, CLASSIC).position.keeping(self.habit.number)

    def slide(self, way: Direction, pressed_at: float | None = None) -> bool:
        """Whether the move was made."""
        after = play(CLASSIC, self._seed, self.state, way)
        if self.is_over or after is None:
            return False
        explainer = Explainer(self.state.board, CLASSIC, self._name)
        broken = explainer.position.broken_by(way, self.habit.number)
        if broken and not self.guard.allows(way, pressed_at):
            self.why = explainer.by_habit(broken.habit, self.keeping[0], way)
            return False
        self.stops += self.why is not None
        self.state, self.why = after, None
        self.guard.reset()
        return True


Part = Reading | Quiz | GuidedGame

_QUESTIONS = {
    Habit.SAFE: "Which move is the least likely to end the game?",
    Habit.CHAIN: "Which safe move leaves the largest sum in the chain?",
    Habit.ESCAPE: "Which move keeps the chain, and cannot be boxed in by a new tile?",
    Habit.MERGE: "Which move keeps the chain, and makes the most points in two moves?",
    Habit.BURY: "Which move keeps the first four habits, and buries the fewest tiles?",
}


def parts_of(habit: Habit, name: Callable[[int], str]) -> list[Part]:
    start, *asked = random.sample(positions(habit), 1 + QUESTIONS)
    parts: list[Part] = [
        *readings.READINGS[habit],
        Quiz("Find the move", _QUESTIONS[habit], asked, counts=True),
        GuidedGame(random.choice(mirrors_of(start.board)).board(start.board), habit, name),
    ]
    if habit is Habit.BURY:
        jams = random.sample(positions(EXCEPTION), 3)
        returns = random.sample(positions(HOMECOMING), 2)
        parts += [
            readings.EXCEPTION,
            Quiz(
                "Let it go",
                "The chain is jamming the board. Which move lines up pairs, to free it?",
                jams,
                counts=False,
            ),
            readings.HOMECOMING,
            Quiz("Back home", "Which move takes the largest tile home?", returns, counts=False),
        ]
    return parts


def next_lesson(passed: set[Habit]) -> Habit | None:
    return next((habit for habit in Habit if habit not in passed), None)


def after(habit: Habit) -> Habit | None:
    return next((later for later in Habit if later.number == habit.number + 1), None)


class HabitMove(NamedTuple):
    direction: Direction
    why: Reason
    """By the last habit that had a preference."""


def habit_move(board: Board, mode: Mode, symbols: str) -> HabitMove | None:
    explainer = Explainer(board, mode, namer(symbols))
    steps, legal = list(explainer.position.narrowings()), board.legal_moves
    if steps:
        way = random.choice(steps[-1].kept)
        return HabitMove(way, explainer.by_habit(steps[-1].habit, way, steps[-1].dropped[0]))
    if not legal:
        return None
    sentence = (
        "No habit has a preference, so any move will do." if legal[1:] else "It is the only move."
    )
    return HabitMove(random.choice(legal), Reason(sentence))
