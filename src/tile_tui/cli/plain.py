"""Plain mode: the same games, line by line, for screen readers and pipes."""

import signal
import sys
from contextlib import suppress

from tile_tui.cli.io import ENDING_SIGNALS, complain
from tile_tui.coach.explaining import Comparison
from tile_tui.coach.habits import Afterstate
from tile_tui.engine import Board, Direction
from tile_tui.engine.board import tile_paths
from tile_tui.engine.state import State
from tile_tui.game.game import Game, Kind
from tile_tui.game.text import as_latin
from tile_tui.game.wording import labels, with_symbols
from tile_tui.session.help import hint_task
from tile_tui.session.session import Session, Turn
from tile_tui.storage.debug_log import log
from tile_tui.training.requests import hint_line
from tile_tui.training.statistics import lesson_for_stops, stop_counts

SLIDES = {
    key: direction
    for direction, keys in (
        (Direction.LEFT, "ha"),
        (Direction.DOWN, "js"),
        (Direction.UP, "kw"),
        (Direction.RIGHT, "ld"),
    )
    for key in keys
}
_OTHER_KEYS = "uyri?q"
_KEYS = (
    "Keys: h or a left, j or s down, k or w up, l or d right, u undo, y redo, "
    "r restart (then y or n), i hint, ? or H help, q quit."
)
_RULES = (
    "Equal tiles that meet join, and score their sum. The first tile through x2 is doubled, and "
    "through /2 halved. A 1 joins only another 1. Each move is saved."
)


def play_plain(session: Session, *, resumed: bool) -> int:
    session.timed = False
    session.notices.listen(complain)
    for number in ENDING_SIGNALS:
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        game = _PlainGame(session, resumed)
        game.print_position()
        for line in sys.stdin or ():
            if not game.take_line(line):
                break
    return 0


def board_lines(board: Board, symbols: str) -> list[str]:
    grid = [[labels(cell, symbols)[0] for cell in row] for row in board.grid]
    width = max(4, *(len(label) for row in grid for label in row))
    return [" ".join(label.rjust(width) for label in row) for row in grid]


def stop_line(stop: Comparison, symbols: str) -> str:
    after = Afterstate(stop.board, stop.worse, stop.mode).board
    preview = " | ".join(" ".join(line.split()) for line in board_lines(after, symbols))
    return (
        f"Stopped. {with_symbols(stop.why.warning, symbols)} "
        "i shows a better move, and the same key on a new line plays it.\n"
        f"Preview of {stop.worse.value}: {preview}"
    )


def _in_words(turn: Turn, symbols: str) -> str:
    """Such as `Left. 8 and 8 made 16. New 2 at row 4, column 1.`"""
    move, board = turn.after.last_move, turn.after.board

    def name(cell: int) -> str:
        return labels(cell, symbols)[0]

    assert move is not None, "a turn ends in a move"
    made = [
        board.cells[path.end]
        for path in tile_paths(turn.before.board, move.direction)
        if path.merges
    ]
    merges = [f"{name(tile // 2)} and {name(tile // 2)} made {name(tile)}." for tile in made]
    places = []
    for spawn in filter(None, (move.tile, move.gate)):
        row, column = divmod(spawn.cell, board.columns)
        places.append(f"New {name(spawn.value)} at row {row + 1}, column {column + 1}.")
    return " ".join([f"{move.direction.value.capitalize()}.", *(merges or ["No merge."]), *places])


def _stop_lines(game: Game) -> list[str]:
    counts = ", ".join(f"{name.lower()} {number}" for name, number in stop_counts(game).items())
    lesson = lesson_for_stops(game)
    lines = [f"The guard's stops: {counts}."] if counts else []
    return (
        [*lines, f"The lesson for the most frequent: tile-tui learn {lesson}"] if lesson else lines
    )


class _PlainGame:
    def __init__(self, session: Session, resumed: bool) -> None:
        self._session = session
        self._messages: list[str] = []
        self._hinted: tuple[State, str] | None = None
        self._latest: Turn | str = ""
        """The last change to the board. Of a line of many keys, only that one is told."""
        self._asking = False
        if session.game.by_hand:
            session.enter(Game.branch(session.game.record, session.game.state))
            self._messages.append("This is a copy of your followed game. Its tiles fall by chance.")
        elif resumed and not session.game.kind.ranks:
            what = "autoplay's copy" if session.game.kind is Kind.AUTOPLAY else "a practice game"
            mode = session.game.mode.id
            self._messages.append(f"This is {what}. For your own game, add --mode {mode}.")

    def take_line(self, line: str) -> bool:
        """Play a line's keys and print the outcome. False once the player has quit."""
        keys = [
            "?" if key == "H" else key.lower()
            for key in map(as_latin, line.lstrip("\ufeff"))
            if not key.isspace()
        ]
        if not self._all_known(keys):
            self._messages.append(_KEYS)
            keys = []
        quitting = "q" in keys
        for key in keys[: keys.index("q")] if quitting else keys:
            if key in SLIDES and self._is_stopped(SLIDES[key]):
                break
            self._take_key(key)
        if keys[:1] != ["q"]:
            self.print_position()
        return not quitting

    def print_position(self) -> None:
        state = self._session.game.state
        lines = [f"Score: {state.score}  Turns: {state.turns}"]
        lines += board_lines(state.board, self._session.symbols)
        if isinstance(self._latest, Turn):
            self._latest = _in_words(self._latest, self._session.symbols)
        lines += filter(None, dict.fromkeys([self._latest, *self._messages]))
        if self._hinted and self._hinted[0] is state:
            lines.append(self._hinted[1])
        if self._asking:
            lines.append("Restart? Answer y or n.")
        elif state.board.is_stuck:
            lines += _stop_lines(self._session.game)
            lines.append(f"Game over. {'u undoes, ' if self._session.game.past else ''}r restarts.")
        print("\n".join(lines), flush=True)
        self._messages, self._hinted, self._latest = [], None, ""

    def _all_known(self, keys: list[str]) -> bool:
        """`n` is a key only as the answer to `r`."""
        asking = self._asking
        for key in keys:
            if not (key in SLIDES or key in _OTHER_KEYS or (asking and key == "n")):
                return False
            asking = key == "r" and not asking
        return True

    def _is_stopped(self, direction: Direction) -> bool:
        """The keys after a stopped move were typed before its warning, so they are dropped."""
        session = self._session
        session.guard.watch(session.guard_question())
        if self._asking or session.guard.allows_typed(direction) or not session.guard.stop:
            return False
        session.count_stop(session.guard.stop)
        self._messages.append(stop_line(session.guard.stop, session.symbols))
        return True

    def _take_key(self, key: str) -> None:
        session = self._session
        log.debug("key %r in plain mode", key)
        if self._asking:
            self._asking = False
            if key == "y":
                session.restart()
                self._latest = ""
            self._messages.append("Restarted." if key == "y" else "Not restarted.")
        elif key in SLIDES:
            self._report(
                session.slide(SLIDES[key]), f"No move: nothing slides {SLIDES[key].value}."
            )
        elif key == "y":
            self._report(session.redo(), "Nothing to redo.")
        elif key == "u":
            if session.undo():
                self._latest = f"Took back move {session.game.state.turns + 1}."
            else:
                self._messages.append("Nothing to undo.")
        elif key == "r":
            self._asking = True
        elif key == "i":
            self._hint()
        else:
            self._messages += f"{session.game.title}. {_RULES}", _KEYS

    def _report(self, turn: Turn | None, otherwise: str) -> None:
        if turn is None:
            self._messages.append(otherwise)
            return
        self._latest = turn
        if turn.won:
            goal = with_symbols(f"{{{self._session.game.goal}}}", self._session.symbols)
            self._messages.append(f"You won: you made {goal}. Play can go on.")

    def _hint(self) -> None:
        line = hint_line(hint_task(self._session).run())
        self._hinted = self._session.game.state, with_symbols(line, self._session.symbols)
