"""Plain mode: the same games, line by line, for screen readers and pipes."""

import signal
import sys
from contextlib import suppress

from tile_tui.cli.io import ENDING_SIGNALS, complain, drop_output_if_blocked
from tile_tui.coach.explaining import Comparison
from tile_tui.coach.habits import Afterstate
from tile_tui.coach.settings import GuardSetting
from tile_tui.coach.wording import guard_summary, step_purpose
from tile_tui.engine import Board, Direction
from tile_tui.engine.board import tile_paths
from tile_tui.engine.notation import format_size
from tile_tui.engine.state import State
from tile_tui.game.game import Game, Kind
from tile_tui.game.keyboards import as_latin
from tile_tui.game.passages import passages_between
from tile_tui.game.wording import amount, count, labels, with_symbols
from tile_tui.session.coach_tasks import hint_task, summary_task
from tile_tui.session.history import Standing
from tile_tui.session.news import (
    GATES_OFFER,
    NO_SECOND_CHANCE,
    let_go_line,
    new_best_line,
    went_back_line,
)
from tile_tui.session.session import Session, Turn
from tile_tui.storage.debug_log import log
from tile_tui.storage.files import StorageError
from tile_tui.training.requests import hint_line
from tile_tui.training.review import Review
from tile_tui.training.steps import how_it_was_won, summary_of, what_the_next_step_needs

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
_OTHER_KEYS = "uyrigz?q"
_ANSWERS = {"r": "n", "g": "12345"}
"""The keys that count only as the answer to a question."""
_KEYS = (
    "Keys: h or a left, j or s down, k or w up, l or d right, u undo, y redo, "
    "r restart (then y or n), i hint, g guard (then 1 to 5), z second chance after a loss, "
    "? or H help, q quit."
)
_WAYS_THERE = {"guard": "Type g.", "train": "See tile-tui train and tile-tui learn."}
_RULES = (
    "Equal tiles that meet join, and score their sum. The first tile through x2 is doubled, and "
    "through /2 halved. A 1 joins only another 1. Each move is saved."
)


def play_plain(session: Session, *, resumed: bool) -> int:
    session.timed = False
    session.notices.listen(complain)
    for number in ENDING_SIGNALS:
        signal.signal(number, signal.default_int_handler)
    try:
        game = _PlainGame(session, resumed)
        game.print_position()
        for line in sys.stdin or ():
            if not game.take_line(line):
                break
    except KeyboardInterrupt:
        drop_output_if_blocked()
    return 0


def board_lines(board: Board, symbols: str) -> list[str]:
    grid = [[labels(cell, symbols)[0] for cell in row] for row in board.grid]
    width = max(4, *(len(label) for row in grid for label in row))
    return [" ".join(label.rjust(width) for label in row) for row in grid]


def stop_line(stop: Comparison, symbols: str, introduction: str = "") -> str:
    after = Afterstate(stop.board, stop.worse, stop.mode).board
    preview = " | ".join(" ".join(line.split()) for line in board_lines(after, symbols))
    why = " ".join(filter(None, (stop.why.without_answer.in_full, introduction)))
    return (
        f"Stopped. {with_symbols(why, symbols)} "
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
    passages = passages_between(turn.before, turn.after)
    events = [with_symbols(passage.sentence, symbols) for passage in passages] + merges
    return " ".join([f"{move.direction.value.capitalize()}.", *(events or ["No merge."]), *places])


class _PlainGame:
    def __init__(self, session: Session, resumed: bool) -> None:
        self._session = session
        self._messages: list[str] = []
        self._hinted: tuple[State, str] | None = None
        self._latest: Turn | str = ""
        """The last change to the board. Of a line of many keys, only that one is told."""
        self._asking = ""
        """The key whose question the next one answers."""
        self._summed_up: tuple[State, Review | None] | None = None
        if session.game.by_hand:
            session.enter(Game.branch(session.game.record, session.game.state))
            self._messages.append("This is a copy of your tracked game. Its tiles fall by chance.")
        elif resumed and session.game.kind.is_practice:
            what = "autoplay's copy" if session.game.kind is Kind.AUTOPLAY else "a practice game"
            mode = session.game.mode.id
            self._messages.append(f"This is {what}. For your own game, add --mode {mode}.")
        elif resumed and not session.game.board.is_stuck:
            self._messages += self._greeting()
        if session.game.mode.has_gates and self._standing().offers_gates_lesson(session.game):
            self._messages.append(f"{GATES_OFFER} See tile-tui learn gates.")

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
        lines = [f"Score: {amount(state.score, commas=False)}  Turns: {state.turns}"]
        lines += board_lines(state.board, self._session.symbols)
        if isinstance(self._latest, Turn):
            self._latest = _in_words(self._latest, self._session.symbols)
        lines += filter(None, dict.fromkeys([self._latest, *self._messages]))
        if self._hinted and self._hinted[0] is state:
            lines.append(self._hinted[1])
        if self._asking:
            lines += self._step_lines() if self._asking == "g" else ["Restart? Answer y or n."]
        elif state.board.is_stuck:
            lines += self._summary() + self._offers()
            undo = "u undoes, " if self._session.game.past else ""
            chance = " z gives a second chance." if self._session.offers_second_chance else ""
            lines.append(f"Game over. {undo}r restarts.{chance}")
        print("\n".join(lines), flush=True)
        self._messages, self._hinted, self._latest = [], None, ""

    def _all_known(self, keys: list[str]) -> bool:
        asking = self._asking
        for key in keys:
            if not (key in SLIDES or key in _OTHER_KEYS or key in _ANSWERS.get(asking, "")):
                return False
            asking = key if key in _ANSWERS and not asking else ""
        return True

    def _is_stopped(self, direction: Direction) -> bool:
        """The keys after a stopped move were typed before its warning, so they are dropped."""
        session = self._session
        session.guard.watch(session.guard_question())
        if self._asking or session.guard.allows_typed(direction) or not session.guard.stop:
            return False
        session.keep_stop(session.guard.stop)
        self._messages.append(
            stop_line(session.guard.stop, session.symbols, session.guard.introduction)
        )
        return True

    def _take_key(self, key: str) -> None:
        session = self._session
        log.debug("key %r in plain mode", key)
        asked, self._asking = self._asking, ""
        if asked == "g":
            if key in _ANSWERS["g"]:
                session.change_setting("guard", list(GuardSetting)[int(key) - 1])
            self._messages.append(f"You are on {session.step.step}. {self._purpose(session.step)}")
        elif asked:
            if key == "y":
                session.restart()
                self._latest = ""
            self._messages.append("Restarted." if key == "y" else "Not restarted.")
        elif key in SLIDES:
            was_guarded, way = session.game.is_guarded_by_chance, SLIDES[key]
            self._report(session.slide(way), f"No move: nothing slides {way.value}.")
            if was_guarded and not session.game.is_guarded_by_chance:
                self._messages.append(let_go_line(session).removeprefix("✓ "))
        elif key == "y":
            self._report(session.redo(), "Nothing to redo.")
        elif key == "u":
            if session.undo():
                self._latest = f"Took back move {session.game.state.turns + 1}."
            else:
                self._messages.append("Nothing to undo.")
        elif key in _ANSWERS:
            self._asking = key
        elif key == "i":
            self._hint()
        elif key == "z":
            self._take_second_chance()
        else:
            self._messages += f"{session.game.title}. {_RULES}", _KEYS

    def _report(self, turn: Turn | None, otherwise: str) -> None:
        if turn is None:
            self._messages.append(otherwise)
            return
        self._latest = turn
        if turn.passed_best:
            self._messages.append(new_best_line(self._session))
        if turn.won and (win := self._session.game.win):
            goal = with_symbols(f"{{{self._session.game.goal}}}", self._session.symbols)
            is_first = not self._standing().has_won_alone and win.is_alone
            first = " It is your first win alone!" if is_first else ""
            self._messages.append(
                f"You won: you made {goal} {how_it_was_won(self._session.game)}.{first}"
            )
            self._messages += [*self._summary(), "Play can go on."]

    def _standing(self) -> Standing:
        with suppress(StorageError):
            return self._session.history.standing(self._session.game)
        return Standing()

    def _greeting(self) -> list[str]:
        session = self._session
        if session.first_run:
            return ["g brings a coach, and ? lists the keys."]
        if session.game.is_guarded_by_chance:
            return ["This is a second chance. The guard is on until the trouble is past."]
        with suppress(StorageError):
            found = session.history.suggestions(self._standing().steps, session.step)
            return [f"{first.words} {_WAYS_THERE[first.action]}" for first in found[:1]]
        return []

    def _step_lines(self) -> list[str]:
        steps = self._standing().steps
        session, game = self._session, self._session.game
        lines = [guard_summary(game.board, game.mode, session.level)]
        for step in GuardSetting:
            lines.append(
                f"{step.number} {step}: {self._purpose(step)} {steps.wins_on(step)}".strip()
            )
        return [*lines, f"You are on {session.step.step}. Answer 1 to 5."]

    def _purpose(self, step: GuardSetting) -> str:
        game = self._session.game
        return step_purpose(step, game.board, game.mode, self._session.level)

    def _take_second_chance(self) -> None:
        lost = self._session.game
        if self._session.take_second_chance():
            self._latest = went_back_line(lost, self._session.game)
        else:
            self._messages.append(NO_SECOND_CHANCE)

    def _summary(self) -> list[str]:
        """For a game that is won or over."""
        session, game = self._session, self._session.game
        if session.step is GuardSetting.OFF and not self._standing().has_used_coach:
            return []
        if self._summed_up is None or self._summed_up[0] is not game.state:
            task = summary_task(session)
            self._summed_up = game.state, task.run() if task else None
        if (review := self._summed_up[1]) is None:
            return []
        lines = [" ".join(f"{name}: {n}." for name, n in summary_of(game, review.figures).items())]
        lines += filter(None, [what_the_next_step_needs(game, review.figures)])
        if review.tip and game.board.is_stuck:
            lesson = review.tip.lesson
            lines.append(
                f"Practise: {review.tip.habit.rule.lower()}, with tile-tui learn {lesson}."
            )
        if step := self._standing().steps.step_to_try(session.step):
            lines.append(f"Next game, try {step.step}: type g{step.number}.")
        return lines

    def _offers(self) -> list[str]:
        """What is waiting after a finished game."""
        game, standing, lines = self._session.game, self._standing(), []
        if standing.drills_due:
            lines.append(f"{count(standing.drills_due, 'drill')} due: tile-tui train.")
        if standing.offers_daily(game):
            size = (
                ""
                if game.board.size == game.mode.size
                else f" --size {format_size(game.board.size)}"
            )
            streak = f" Streak: {standing.streak}." if standing.streak else ""
            lines.append(
                f"Today's daily game: tile-tui --daily --mode {game.mode.id}{size}.{streak}"
            )
        return lines

    def _hint(self) -> None:
        line = hint_line(hint_task(self._session).run())
        self._hinted = self._session.game.state, with_symbols(line, self._session.symbols)
