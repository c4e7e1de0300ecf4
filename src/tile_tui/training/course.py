"""A lesson in progress: pages to read, positions to solve, and a guided game.

The lesson screen and plain mode both drive `LessonRun`.
"""

import json
from collections.abc import Container
from functools import cache
from pathlib import Path
from random import Random, choice

from tile_tui.coach.answers import Advice, Drill, Reason
from tile_tui.coach.explaining import Comparison
from tile_tui.coach.facts import by_habit, name_pairs
from tile_tui.coach.habits import Afterstate, Directions, Position, holds_corner
from tile_tui.coach.judging import Question
from tile_tui.coach.lessons import Habit, Lesson
from tile_tui.coach.wording import tile
from tile_tui.engine import Board, Direction
from tile_tui.engine.mirrors import mirrors_of
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State, play
from tile_tui.game.game import fresh_seed
from tile_tui.game.passages import Passage, passages_between
from tile_tui.storage.learning import Bookmark
from tile_tui.training.drills import Sitting, Try
from tile_tui.training.lesson_text import QUESTIONS, READINGS, Reading

POSITIONS_FILE = Path(__file__).with_name("positions.json")
QUIZ_SIZE, PASS_MARK = 8, 6
GUIDED_MOVES = 25
GUIDED_RULE = f"Play {GUIDED_MOVES} moves. The guard stops a bad move that breaks a habit you know."


@cache
def position_groups(lesson: Lesson) -> list[list[Board]]:
    """A quiz takes an equal share from each group. tools/pick_positions.py picks them."""
    groups = json.loads(POSITIONS_FILE.read_bytes())[lesson]
    return [[Board.parse(text) for text in group] for group in groups.values()]


def right_moves(lesson: Lesson, board: Board) -> Directions:
    position = Position(board, lesson.mode, lesson.habits)
    if lesson is not Lesson.RESCUE:
        return position.keeping()
    if holds_corner(board):
        return tuple(way for way, move in position.moves.items() if not move.is_jammed)
    return tuple(way for way, move in position.moves.items() if move.frees_corner)


class LessonSitting(Sitting):
    title = "Find the move"

    def __init__(self, lesson: Lesson, boards: list[Board], seen: Container[str]) -> None:
        self.lesson, self.question = lesson, QUESTIONS[lesson]
        super().__init__(map(self._drill, boards), seen)

    @property
    def passes(self) -> bool:
        return self.right_at_first >= PASS_MARK

    def restore(self, way: Direction | None, *, credited: bool) -> None:
        """Repeat a stored answer. It keeps its credit even if a release has changed the board."""
        if way is None or (drill := self.current) is None:
            self.skip()
        elif credited:
            self.answer(way if way in drill.right else drill.right[0])
        else:
            self.answer(way if way in drill.board.legal_moves else drill.played, looked_up=True)

    def explain(self, made: Try) -> Comparison:
        board, mode = made.drill.board, self.lesson.mode
        good, bad = Afterstate(board, made.good, mode), Afterstate(board, made.bad, mode)
        if self.lesson is Lesson.RESCUE:
            why = _rescue_reason(good, bad)
        else:
            broken = Position(board, mode, self.lesson.habits).broken_by(made.bad)
            assert broken is not None, "a wrong move breaks a habit"
            why = by_habit(broken.habit, good, bad)
        return Comparison(board, mode, Advice(), why, (made.good, made.bad))

    def _drill(self, board: Board) -> Drill:
        right = right_moves(self.lesson, board)
        # The wrong move to explain is one that only this lesson's habit rules out.
        steps = Position(board, self.lesson.mode, self.lesson.habits).preferences()
        wrong = [way for step in steps if step.habit.lesson is self.lesson for way in step.dropped]
        wrong += [way for way in board.legal_moves if way not in (*right, *wrong)]
        return Drill(self.lesson.mode, board, wrong[0], right)


def _rescue_reason(good: Afterstate, bad: Afterstate) -> Reason:
    if holds_corner(good.before):
        opens, jams = f"lines up {name_pairs(good.lined_up)}", "leaves one empty cell and no pair"
        cells = tuple(cell for pair in good.lined_up for cell in pair.cells)
        return Reason(f"{bad.title} {jams}.", f"{good.title} {opens}.", cells=cells)
    largest = good.before.best_tile
    return Reason(
        f"After {bad.name}, no slide can.",
        f"After {good.name}, one more slide can put your {tile(largest)} in a corner.",
        cells=(good.before.cells.index(largest),),
    )


class GuidedGame:
    """A short game under the guard, which enforces the habits that have been learned."""

    title = "Guided game"

    def __init__(self, start: Board, lesson: Lesson) -> None:
        self.start, self.state, self._lesson = start, State(start), lesson
        self._seed = fresh_seed()
        self.stopped_turns: set[int] = set()
        self.passages: tuple[Passage, ...] = ()

    @property
    def is_lost(self) -> bool:
        return self.state.board.is_stuck

    @property
    def is_over(self) -> bool:
        return self.state.turns == GUIDED_MOVES or self.is_lost

    @property
    def result(self) -> str:
        kept = f"{self.state.turns - len(self.stopped_turns)} of {self.state.turns} moves"
        return (
            f"{'No move is left. ' if self.is_lost else ''}You made {kept} without being stopped."
        )

    @property
    def question(self) -> Question | None:
        board, habits = self.state.board, self._lesson.habits
        if self._lesson is Lesson.RESCUE and not holds_corner(board):
            habits = [Habit.SAFE, Habit.CHAIN]  # Winning the corner back comes before the others.
        return None if self.is_over else Question(board, self._lesson.mode, learned=tuple(habits))

    def slide(self, way: Direction) -> bool:
        after = None if self.is_over else play(self._lesson.mode, self._seed, self.state, way)
        if after:
            self.state, self.passages = after, passages_between(self.state, after)
        return after is not None


Part = Reading | LessonSitting | GuidedGame


class LessonRun:
    def __init__(self, lesson: Lesson, seen: Container[str], bookmark: Bookmark | None) -> None:
        """`seen` holds the positions whose answers were looked up. A bookmark resumes a run."""
        self.lesson, self._seed = lesson, bookmark.seed if bookmark else fresh_seed()
        chance, groups = Random(self._seed), position_groups(lesson)
        asked = [b for group in groups for b in chance.sample(group, QUIZ_SIZE // len(groups))]
        start = chance.choice([board for board in groups[-1] if board not in asked])
        self.quiz = LessonSitting(lesson, asked, seen)
        game = GuidedGame(chance.choice(mirrors_of(start)).board(start), lesson)
        self._parts: list[Part] = [*READINGS[lesson], self.quiz, game]
        self._index = 0
        if bookmark:
            self._index = bookmark.part
            for way, credited in bookmark.answers:
                self.quiz.restore(way, credited=credited)

    @property
    def part(self) -> Part | None:
        """None once the lesson is over."""
        return self._parts[self._index] if self._index < len(self._parts) else None

    @property
    def bookmark(self) -> Bookmark:
        answers = [(None if t.skipped else t.direction, t.credited) for t in self.quiz.tries]
        return Bookmark(self.lesson, self._seed, self._index, answers)

    def next_part(self) -> None:
        self._index += 1

    def previous_part(self) -> None:
        self._index = max(self._index - 1, 0)

    def retry_game(self) -> None:
        if isinstance(game := self.part, GuidedGame):
            self._parts[self._index] = GuidedGame(game.start, self.lesson)


def habit_move(board: Board, mode: Mode) -> tuple[Direction, Reason]:
    """A move that keeps the habits, with the reason of the last habit that had a preference."""
    position = Position(board, mode)
    steps, way = list(position.preferences()), choice(position.keeping())
    if steps:
        other = position.moves[steps[-1].dropped[0]]
        return way, by_habit(steps[-1].habit, position.moves[way], other)
    if len(position.moves) == 1:
        return way, Reason(remedy="It is the only move.")
    return way, Reason(remedy="No habit has a preference, so any move will do.")
