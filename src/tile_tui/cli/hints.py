"""The command that gives a hint."""

import sys
from argparse import Namespace

from tile_tui.cli.inputs import STANDARD_INPUT, read_position
from tile_tui.cli.output import complain, print_json, progress_bar
from tile_tui.cli.plain import board_lines
from tile_tui.cli.sessions import open_session
from tile_tui.coach.report import Report
from tile_tui.engine import PositionError
from tile_tui.session.session import Session
from tile_tui.training.requests import AskHint, Hint, final_answer


def hint(options: Namespace) -> int:
    with open_session(options) as session:
        session.notices.listen(complain)
        if options.board == STANDARD_INPUT:
            return _hint_each_line(options, session)
        found, report = _hint_for(options.board, options, session)
    if options.json:
        print_json(report.as_json())
    else:
        # Other programs' codes can look alike, so the player must see what was understood.
        print(found.sentence, *board_lines(found.board, "numeric"), sep="\n")
    return 0


def _hint_each_line(options: Namespace, session: Session) -> int:
    status = 0
    for number, line in enumerate(sys.stdin or (), 1):
        if not line.strip():
            continue
        try:
            _, report = _hint_for(line.rstrip("\r\n"), options, session)
            print_json(report.as_json(), indent=None)
        except PositionError as error:
            # An object even so, or the answers would fall out of step with the lines.
            print_json({"error": str(error)}, indent=None)
            complain(f"line {number}: {error}")
            status = 1
    return status


def _hint_for(position: str, options: Namespace, session: Session) -> tuple[Hint, Report]:
    board, mode = read_position(position, options)
    with progress_bar("Solving this board") as progress:
        found = final_answer(AskHint(board, mode, session.helpdesk.level_for(board)), progress)
    return found, Report.of(board, mode, found.advice, found.why)
