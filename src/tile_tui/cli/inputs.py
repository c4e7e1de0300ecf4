"""Positions and game files, as the command line names them."""

import sys
from pathlib import Path

from tile_tui.cli.output import progress_bar
from tile_tui.engine import Board
from tile_tui.engine.modes import Mode, mode_for
from tile_tui.engine.state import check_start
from tile_tui.game.timeline import Timeline
from tile_tui.storage.files import read_stream

STANDARD_INPUT = "-"


def read_position(text: str, mode_id: str | None) -> tuple[Board, Mode]:
    board = Board.parse(text)
    mode = mode_for(board, mode_id)
    check_start(mode, board)
    return board, mode


def read_game_file(name: str) -> Timeline:
    from tile_tui.game.formats.limits import MAX_MEGABYTES
    from tile_tui.storage.game_files import load_game_data, load_game_file

    with progress_bar("Reading") as progress:
        if name != STANDARD_INPUT:
            return load_game_file(Path(name), progress)
        data = read_stream(sys.stdin.buffer, "standard input", MAX_MEGABYTES) if sys.stdin else b""
        return load_game_data(data, "standard input", progress)
