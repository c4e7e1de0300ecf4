"""The commands that can open a screen."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tile_tui.cli.io import (
    STANDARD_INPUT,
    has_terminal,
    open_session,
    print_json,
    read_game_file,
    read_position,
)
from tile_tui.cli.plain import board_lines, play_plain
from tile_tui.coach.lessons import Lesson
from tile_tui.engine import PositionError
from tile_tui.engine.modes import CLASSIC, MODES
from tile_tui.engine.notation import format_size
from tile_tui.game.game import Game
from tile_tui.game.wording import checked_line, parting_line, printable, with_symbols
from tile_tui.session.coach_tasks import analysis_task
from tile_tui.training.requests import hint_line
from tile_tui.ui.launch import launch


def play(options: Namespace) -> int:
    with open_session(options) as session:
        if new_game := _new_game(options, session.notices.warn):
            session.start_instead(new_game)
        elif options.mode or options.size or options.daily:
            mode = MODES[options.mode or "classic"]
            session.open_current(mode, options.size or mode.size, daily=options.daily)
        else:
            session.open_last()
        status = (
            play_plain(session, resumed=not new_game) if _is_plain(options) else launch(session)
        )
    print(parting_line(session.game))
    return status


def replay(options: Namespace) -> int:
    timeline = read_game_file(options.file)
    if options.json:
        end = timeline.end
        print_json(
            {
                "moves": end.turns,
                "score": end.score,
                "best_tile": timeline.best_tile,
                "milliseconds": timeline.time_at(end.turns),
                "splits": [
                    {"tile": tile, "turn": turn, "milliseconds": milliseconds}
                    for tile, turn, milliseconds, _ in timeline.splits
                ],
            }
        )
        return 0
    if options.file == STANDARD_INPUT and not (options.check or options.plain):
        _take_keys_from_the_terminal()
    if options.check or _is_plain(options):
        print(checked_line(timeline))
        return 0
    title = (
        "standard input" if options.file == STANDARD_INPUT else printable(Path(options.file).name)
    )
    with open_session(options) as session:
        session.open_behind()
        own_game, imported = session.game, session.keep_imported(timeline)
        status = launch(session, lambda screens: screens.replay(imported, timeline, title))
    print(checked_line(timeline) if session.game is own_game else parting_line(session.game))
    return status


def analyse(options: Namespace) -> int:
    with open_session(options) as session:
        if options.board is None:
            mode = MODES.get(options.mode, CLASSIC)
            board = Game.new(mode, mode.size).board
        else:
            board, mode = read_position(options.board, options, session.notices.warn)
        session.open_behind()
        if not _is_plain(options):
            return launch(
                session, lambda screens: screens.analysis(board, mode, exponents=options.exponents)
            )
        print(*board_lines(board, session.symbols_for(mode)), sep="\n")
        line = hint_line(analysis_task(session, board, mode).run())
        print(with_symbols(line, session.symbols_for(mode)))
    return 0


def train(options: Namespace) -> int:
    with open_session(options) as session:
        session.open_behind()
        if _is_plain(options):
            from tile_tui.cli.learning import drills_plain

            return drills_plain(session)
        return launch(session, lambda screens: screens.drills())


def learn(options: Namespace) -> int:
    with open_session(options) as session:
        session.open_behind()
        lesson = Lesson(options.habit or session.trainer.next_lesson() or Lesson.CHAIN)
        if _is_plain(options):
            from tile_tui.cli.learning import learn_plain

            return learn_plain(session, lesson)
        return launch(session, lambda screens: screens.lesson(lesson))


def _is_plain(options: Namespace) -> bool:
    return bool(options.plain) or not has_terminal()


def _take_keys_from_the_terminal() -> None:
    """Standard input has been used up by a game file."""
    if sys.stdout.isatty() and sys.platform != "win32":
        with suppress(OSError):
            os.dup2(os.open(os.ttyname(sys.stdout.fileno()), os.O_RDWR), 0)


def _new_game(options: Namespace, tell: Callable[[str], object]) -> Game | None:
    """The game that --position or --seed asks for. It is checked before anything is stored."""
    if options.position is None:
        mode = MODES[options.mode or "classic"]
        size = options.size or mode.size
        return None if options.seed is None else Game.new(mode, size, options.seed)
    board, mode = read_position(options.position, options, tell)
    if options.size not in (None, board.size):
        raise PositionError(
            f"the position is {format_size(board.size)}, but --size is {format_size(options.size)}"
        )
    return Game.from_position(mode, board, options.seed)
