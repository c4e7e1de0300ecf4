"""Drills in plain mode."""

import sys
from contextlib import suppress
from functools import partial

from tile_tui.cli.output import complain
from tile_tui.cli.plain import SLIDES, board_lines
from tile_tui.coach.explain.figures import figures_line
from tile_tui.engine import Direction
from tile_tui.game.progress import unwatched
from tile_tui.game.symbols import symbols_for
from tile_tui.game.timeline import BrokenRecordError
from tile_tui.lessons.drills import Sitting
from tile_tui.session import Session

_KEYS = "Keys: h or a left, j or s down, k or w up, l or d right, q quit."
_ANSWERS = SLIDES | {direction.value: direction for direction in Direction}


def train_plain(session: Session) -> int:
    session.notices.listen(complain)
    training = session.helpdesk.training
    for job in session.helpdesk.before_drills():
        print(f"{job.title}...", flush=True)
        try:
            job.run(unwatched)
        except BrokenRecordError as error:
            complain(f"that game is damaged at {error}")
    sitting = training.next_sitting()
    with suppress(KeyboardInterrupt):
        _sit(sitting, session)
    if sitting.tries:
        print(sitting.result)
    print(training.what_is_next())
    return 0


def _sit(sitting: Sitting, session: Session) -> None:
    lines = (line.strip().lstrip("\ufeff").lower() for line in sys.stdin or ())
    while drill := sitting.current:
        print(
            f"Position {len(sitting.tries) + 1} of {sitting.total}, {drill.mode.name}. Your move?"
        )
        symbols = symbols_for(session.settings.symbols, drill.mode)
        print("\n".join(board_lines(drill.board, symbols)), flush=True)
        while True:
            if (key := next(lines, "q")) == "q":
                return
            if key in _ANSWERS and (made := sitting.answer(_ANSWERS[key])):
                break
            no_move = key in _ANSWERS and f"No move: nothing slides {_ANSWERS[key].value}."
            print(no_move or _KEYS, flush=True)
        before = [f"In your game you played {drill.played.value}."] if made.right else []
        print(made.verdict, *before, made.why.sentence)
        print(figures_line(drill.advice))
        session.helpdesk.remember(partial(session.helpdesk.training.record_try, made))
