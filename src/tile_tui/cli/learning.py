"""The course and the drills in plain mode."""

import sys
from collections.abc import Callable
from contextlib import suppress

from tile_tui.cli.io import complain
from tile_tui.cli.plain import SLIDES, board_lines, stop_line
from tile_tui.coach.explaining import Comparison
from tile_tui.coach.habits import chain_of
from tile_tui.coach.lessons import Habit, Lesson
from tile_tui.coach.wording import figures_line
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.keyboards import as_latin
from tile_tui.game.record import BrokenRecordError
from tile_tui.game.wording import labels, with_symbols
from tile_tui.progress import unwatched
from tile_tui.session.coach_tasks import drills_task, tasks_before_drills
from tile_tui.session.session import Session
from tile_tui.training.course import (
    GUIDED_MOVES,
    GUIDED_RULE,
    PASS_MARK,
    GuidedGame,
    LessonRun,
    LessonSitting,
)
from tile_tui.training.drills import Sitting, Try
from tile_tui.training.lesson_text import Reading

_KEYS = "Keys: h or a left, j or s down, k or w up, l or d right, n skip this part, q quit."
_ANSWERS = SLIDES | {direction.value: direction for direction in Direction}


class _QuitError(Exception):
    pass


def drills_plain(session: Session) -> int:
    session.notices.listen(complain)
    training = session.trainer
    for task in tasks_before_drills(session):
        print(f"{task.title}...", flush=True)
        try:
            task.run(unwatched)
        except BrokenRecordError as error:
            complain(f"that game is damaged at {error}")
    sitting = training.sitting_of(drills_task(session).run())
    with suppress(KeyboardInterrupt, _QuitError):
        _sit(sitting, session, training.record_try)
    if sitting.tries:
        print(sitting.result)
    print(training.what_is_next())
    return 0


def learn_plain(session: Session, lesson: Lesson) -> int:
    session.notices.listen(complain)
    run = session.trainer.open_lesson(lesson)
    print(f"Lesson {lesson.number} of {len(Lesson)}: {lesson.rule}.", _KEYS, sep="\n")
    if run.bookmark.part:
        print("This continues where you left off.")
    with suppress(KeyboardInterrupt, _QuitError):
        while part := run.part:
            print(f"\n{part.title}.")
            if isinstance(part, Reading):
                _read(part, lesson, session.symbols_for(lesson.mode))
            elif isinstance(part, LessonSitting):
                _take_quiz(run, session)
            elif _play_guided(part, session, session.symbols_for(lesson.mode)):
                run.retry_game()
                continue
            run.next_part()
            session.trainer.keep_lesson(run)
        mode = "" if lesson.mode is CLASSIC else f"--mode {lesson.mode.id} "
        following = f"learn {lesson.following}" if lesson.following else f"{mode}--guard habits"
        print(f"Next: tile-tui {following}")
    return 0


def _read(reading: Reading, lesson: Lesson, symbols: str) -> None:
    board = reading.board
    print(*board_lines(board, symbols), with_symbols(reading.text, symbols), sep="\n")
    if Habit.CHAIN in lesson.habits and (chain := chain_of(board.cells)):
        print("The chain:", ", ".join(labels(board.cells[cell], symbols)[0] for cell in chain))
    if len(reading.cells) == 1:
        row, column = divmod(reading.cells[0], board.columns)
        print(f"Look at row {row + 1}, column {column + 1}.")


def _take_quiz(run: LessonRun, session: Session) -> None:
    print(run.quiz.question)
    if run.lesson not in (Lesson.CHAIN, Lesson.RESCUE):
        print(f"Check, in this order: {', '.join(h.rule.lower() for h in run.lesson.habits)}.")
    _sit(run.quiz, session, lambda made: session.trainer.keep_lesson(run))
    if run.quiz.tries:
        print(run.quiz.result)
    print("Lesson passed." if run.quiz.passes else f"It takes {PASS_MARK} to pass.")


def _sit(sitting: Sitting, session: Session, on_try: Callable[[Try], object]) -> None:
    while drill := sitting.current:
        symbols, number = session.symbols_for(drill.mode), len(sitting.tries) + 1
        print(f"Position {number} of {sitting.total}, {drill.mode.name}. Your move?")
        way = _move_on(drill.board, symbols)
        if way is None or (made := sitting.answer(way)) is None:
            return
        print(made.verdict, with_symbols(sitting.explain(made).why.in_full, symbols))
        for shown in () if made.right else (made.bad, made.good):
            after = drill.board.slide(shown).board
            print(f"After {shown.value}:", *board_lines(after, symbols), sep="\n")
        if figures := figures_line(drill.advice):
            print(with_symbols(figures, symbols))
        on_try(made)


def _play_guided(game: GuidedGame, session: Session, symbols: str) -> bool:
    """Return whether the game was lost, and so is to be tried again."""
    print(GUIDED_RULE)
    while not game.is_over:
        print(f"Move {game.state.turns + 1} of {GUIDED_MOVES}.")
        session.guard.watch(game.question)
        if (way := _move_on(game.state.board, symbols, session.guard.stop)) is None:
            return False
        if session.guard.allows_typed(way):
            game.slide(way)
        elif session.guard.stop:
            game.stopped_turns.add(game.state.turns)
            print(stop_line(session.guard.stop, symbols))
    print(game.result, *(["Try it again, or skip it with n."] if game.is_lost else []))
    return game.is_lost


def _move_on(board: Board, symbols: str, stop: Comparison | None = None) -> Direction | None:
    """Print the board, and read lines until one is a legal move. None skips this part."""
    print(*board_lines(board, symbols), sep="\n", flush=True)
    for line in sys.stdin or ():
        key = "".join(map(as_latin, line.strip().lstrip("\ufeff").lower()))
        if key == "q":
            break
        if key == "n":
            return None
        if key == "i" and stop:
            print(with_symbols(stop.why.in_full, symbols), flush=True)
            continue
        if (way := _ANSWERS.get(key)) in board.legal_moves:
            return way
        print(f"No move: nothing slides {way.value}." if way else _KEYS, flush=True)
    raise _QuitError
