"""Drills in plain mode."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tile_tui.cli.output import complain
from tile_tui.cli.plain import SLIDES, board_lines
from tile_tui.engine import Direction
from tile_tui.game.symbols import symbols_for
from tile_tui.game.timeline import BrokenRecordError
from tile_tui.game.wording import count
from tile_tui.lessons import training
from tile_tui.lessons.drills import Sitting
from tile_tui.lessons.hints import chances_line
from tile_tui.lessons.requests import AskReview
from tile_tui.session import Session
from tile_tui.storage.files import StorageError

_KEYS = "Keys: h or a left, j or s down, k or w up, l or d right, q quit."
_ANSWERS = SLIDES | {direction.value: direction for direction in Direction}


def train_plain(session: Session) -> int:
    session.listen(complain)
    store = session.store
    for game in training.games_to_review(store):
        from tile_tui.lessons.jobs import review

        print(f"Reviewing {game.title}, {count(game.state.turns, 'move')}...", flush=True)
        session.count_help(game)
        level = session.level_for(game)
        try:
            *_, result = review(AskReview.of(game, level), lambda share: None)
        except BrokenRecordError as error:
            complain(f"that game is damaged at {error}")
        else:
            with _going_on(session):
                training.keep_review(store, game, result)
    sitting = training.next_sitting(store)
    with suppress(KeyboardInterrupt):
        _sit(sitting, session)
    if sitting.tries:
        print(sitting.result)
    print(training.what_is_next(store))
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
        before = [f"In your game you played {drill.played.value}."] * made.right
        print(made.verdict, *before, made.why.sentence)
        if chances := chances_line(drill.advice):
            print(chances)
        with _going_on(session):
            training.record_try(session.store, made)


@contextmanager
def _going_on(session: Session) -> Iterator[None]:
    """A disk that takes no writes is told of once, and ends no sitting."""
    try:
        yield
    except StorageError as error:
        session.store.saver.report(error, "Cannot save: {}. This sitting will not be remembered.")
