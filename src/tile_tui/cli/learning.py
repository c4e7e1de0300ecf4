"""The course and the drills in plain mode."""

import sys
from collections.abc import Callable
from contextlib import suppress

from tile_tui.cli.io import complain
from tile_tui.cli.plain import SLIDES, board_lines
from tile_tui.coach.answers import Habit
from tile_tui.coach.figures import figures_line
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import CLASSIC
from tile_tui.game.record import BrokenRecordError
from tile_tui.game.symbols import namer
from tile_tui.game.text import as_latin
from tile_tui.progress import unwatched
from tile_tui.session.help import tasks_before_drills
from tile_tui.session.session import Session
from tile_tui.training.course import GUIDED_MOVES, PASS_MARK, GuidedGame, Quiz, after, parts_of
from tile_tui.training.drills import Sitting, Try
from tile_tui.training.readings import Reading

_KEYS = "Keys: h or a left, j or s down, k or w up, l or d right, n skip this part, q quit."
_ANSWERS = SLIDES | {direction.value: direction for direction in Direction}


class _QuitError(Exception):
    pass


def train_plain(session: Session) -> int:
    session.notices.listen(complain)
    training = session.trainer
    for task in tasks_before_drills(session):
        print(f"{task.title}...", flush=True)
        try:
            task.run(unwatched)
        except BrokenRecordError as error:
            complain(f"that game is damaged at {error}")
    sitting = training.next_sitting()
    with suppress(KeyboardInterrupt, _QuitError):
        _sit(sitting, session, training.record_try)
    if sitting.tries:
        print(sitting.result)
    print(training.what_is_next())
    return 0


def learn_plain(session: Session, habit: Habit) -> int:
    session.notices.listen(complain)
    symbols = session.symbols_for(CLASSIC)
    print(f"Lesson {habit.number} of {len(Habit)}: {habit.rule}.", _KEYS, sep="\n")
    with suppress(KeyboardInterrupt, _QuitError):
        for part in parts_of(habit, namer(symbols)):
            print(f"\n{part.title}.")
            if isinstance(part, Reading):
                _read(part, symbols)
            elif isinstance(part, Quiz):
                _take_quiz(part, session, habit)
            else:
                _play_guided(part, symbols)
        later = after(habit)
        print(f"Next: tile-tui learn {later}" if later else "That is the last lesson.")
    return 0


def _read(reading: Reading, symbols: str) -> None:
    board, name = reading.board, namer(symbols)
    print(*board_lines(board, symbols), reading.text(name), sep="\n")
    if reading.shows_path:
        print("From home:", ", ".join(name(board.cells[cell]) for cell in reading.cells))
    elif len(reading.cells) == 1:
        row, column = divmod(reading.cells[0], board.columns)
        print(f"That is row {row + 1}, column {column + 1}.")
    elif reading.good and reading.bad:
        print(f"Here, play {reading.good.value} and not {reading.bad.value}.")


def _take_quiz(quiz: Quiz, session: Session, habit: Habit) -> None:
    def note(made: Try) -> None:
        if quiz.passes:
            session.trainer.pass_lesson(habit)

    print(quiz.question)
    _sit(quiz, session, note)
    if quiz.tries:
        print(quiz.result)
    if quiz.counts:
        print("Lesson passed." if quiz.passes else f"It takes {PASS_MARK} to pass.")


def _sit(sitting: Sitting, session: Session, note: Callable[[Try], object]) -> None:
    while drill := sitting.current:
        symbols = session.symbols_for(drill.mode)
        print(
            f"Position {len(sitting.tries) + 1} of {sitting.total}, {drill.mode.name}. Your move?"
        )
        way = _move_on(drill.board, symbols)
        if way is None or (made := sitting.answer(way)) is None:
            return
        print(made.verdict, made.why(symbols).in_full)
        if not made.right:
            print(
                f"After {way.value}:", *board_lines(drill.board.slide(way).board, symbols), sep="\n"
            )
        print(figures_line(drill.advice))
        note(made)


def _play_guided(game: GuidedGame, symbols: str) -> None:
    print(f"Play {GUIDED_MOVES} moves. One that breaks a habit that you have learned is stopped.")
    while not game.is_over:
        print(f"Move {game.state.turns + 1} of {GUIDED_MOVES}.")
        if (way := _move_on(game.state.board, symbols)) is None:
            return
        if not game.slide(way) and game.why:
            print(f"Stopped. {game.why.in_full} The same key again plays it.")
    print(game.result)


def _move_on(board: Board, symbols: str) -> Direction | None:
    """Print the board, and read lines until one is a legal move. None skips this part."""
    print(*board_lines(board, symbols), sep="\n", flush=True)
    for line in sys.stdin or ():
        key = "".join(map(as_latin, line.strip().lstrip("\ufeff").lower()))
        if key == "q":
            break
        if key == "n":
            return None
        if (way := _ANSWERS.get(key)) in board.legal_moves:
            return way
        print(f"No move: nothing slides {way.value}." if way else _KEYS, flush=True)
    raise _QuitError
