"""Positions and game files, as the command line names them."""

import sys
from argparse import Namespace
from pathlib import Path

from tile_tui.cli.output import complain, progress_bar
from tile_tui.engine import Board, PositionError
from tile_tui.engine.modes import Mode, mode_for
from tile_tui.engine.notation import NotAPowerError
from tile_tui.engine.state import check_start
from tile_tui.game.timeline import Timeline
from tile_tui.storage.files import read_stream

STANDARD_INPUT = "-"
_EXPONENTS = "if the numbers are exponents, add --exponents"


def read_position(text: str, options: Namespace) -> tuple[Board, Mode]:
    try:
        board = Board.parse(text, exponents=options.exponents)
    except NotAPowerError as error:
        raise PositionError(f"{error}; {_EXPONENTS}") from None
    mode = mode_for(board, options.mode)
    check_start(mode, board)
    if 1 in board.cells and not mode.has_gates:
        complain(f"reading 1 as the forbidden tile, which {mode.name} never has; {_EXPONENTS}")
    return board, mode


def read_game_file(name: str) -> Timeline:
    from tile_tui.game.formats.limits import MAX_MEGABYTES
    from tile_tui.storage.game_files import load_game_data, load_game_file

    with progress_bar("Reading") as progress:
        if name != STANDARD_INPUT:
            return load_game_file(Path(name), progress)
        data = read_stream(sys.stdin.buffer, "standard input", MAX_MEGABYTES) if sys.stdin else b""
        return load_game_data(data, "standard input", progress)
