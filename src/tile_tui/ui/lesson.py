"""A lesson: something to read, positions to solve, and a guided game."""

from textual.content import Content

from tile_tui.coach.answers import Habit
from tile_tui.coach.habits import Position
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State
from tile_tui.game.symbols import namer
from tile_tui.training.course import (
    GUIDED_MOVES,
    PASS_MARK,
    QUESTIONS,
    GuidedGame,
    Part,
    Quiz,
    after,
    parts_of,
)
from tile_tui.training.drills import Try
from tile_tui.training.readings import Reading
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.board.quiz import NEXT, QUIZ_KEYS, QuizPage
from tile_tui.ui.widgets.advice import habit_list, reason_lines
from tile_tui.ui.widgets.caption import muted, spread, stacked
from tile_tui.ui.widgets.keybar import Prompt, Shortcut
from tile_tui.ui.widgets.keymap import bindings, fixed

_SKIP = Shortcut("n", "skip this part", "skip")


def marks_of(reading: Reading) -> Marks:
    path = reading.cells if reading.shows_path else ()
    return Marks(
        reading.good, reading.bad, reading.cells, path, played_label="not", best_label="play"
    )


class LessonScreen(QuizPage):
    NAME = "Lesson"
    BINDINGS = bindings(fixed("n", "skip", "skip this part"), *QUIZ_KEYS)
    HELP = f"""\
[b $accent]The five habits[/]
Take them in order. Each one chooses among the moves that those before it left, and where it has \
no preference it leaves them all.

[b $accent]The chain[/]
Arrows on the board follow it from its home corner.

[b $accent]Passing[/]
Find {PASS_MARK} of the {QUESTIONS} moves at the first try. Any lesson can be taken, \
or skipped, at any time."""

    def __init__(self, habit: Habit) -> None:
        super().__init__()
        self.board.symbols = self.session.symbols_for(CLASSIC)
        self._name_of = namer(self.board.symbols)
        self._begin(habit)

    @property
    def part(self) -> Part | None:
        """None once the lesson is over."""
        return self._parts[0] if self._parts else None

    def show(self, before: State | None = None) -> None:
        part = self.part
        if drill := self.drill:
            self.show_drill(drill, self._chain_marks(drill.board), _SKIP)
            return
        if isinstance(part, GuidedGame):
            self._show_game(part, before)
            if not part.is_over:
                return
        elif isinstance(part, Reading):
            self.put(State(part.board))
            self.board.marks = marks_of(part)
        else:
            self.put(self.board.state)
            self.board.marks = Marks()
        go_on = NEXT if part else Shortcut("Enter", self._what_follows(), "next")
        self.announce(Prompt("", (go_on,)))
        self.offer()

    def draw_panel(self) -> None:
        part = self.part
        self.draw_heading(f"Lesson {self.habit.number} of {len(Habit)}")
        if self.answered:
            self.draw_verdict(self.answered)
        elif isinstance(part, Reading):
            self.draw_words(part.title, part.text(self._name_of))
        elif isinstance(part, Quiz) and part.current:
            habits = habit_list(self.habit, self.habit) if part.counts else ""
            self.draw_words(part.title, part.question, habits)
        elif isinstance(part, Quiz):
            self.draw_words("Result", part.result, self._standing() if part.counts else "")
        elif part:
            self._draw_game(part)
        else:
            is_last = after(self.habit) is None
            habits = "In your next game, go down this list on every move:"
            if is_last:
                habits = "Go down this list on every move. Let the chain go only to escape a jam."
            self.draw_words(
                "The whole course" if is_last else self.habit.rule,
                habits,
                habit_list(self.habit),
                self._standing(),
            )

    def tried(self, made: Try) -> None:
        if isinstance(self.part, Quiz) and self.part.passes:
            self.session.trainer.pass_lesson(self.habit)
            self._passed = True

    def move_on(self) -> None:
        part = self.part
        is_playing = isinstance(part, GuidedGame) and not part.is_over
        if not (self.drill or is_playing):
            self.action_skip()

    def action_skip(self) -> None:
        if self._parts:
            self._enter(self._parts[1:])
        elif later := after(self.habit):
            self._begin(later)
        else:
            self.action_back()
        self.show()

    def action_answer(self, way: str) -> None:
        if isinstance(game := self.part, GuidedGame):
            before = game.state
            self.show(before if game.slide(Direction(way), self.app.key_time) else None)
        else:
            super().action_answer(way)

    def _begin(self, habit: Habit) -> None:
        self.habit, self._passed = habit, habit in self.session.trainer.passed_lessons()
        self._enter(parts_of(habit, self._name_of))

    def _enter(self, parts: list[Part]) -> None:
        self._parts, self.answered, self.shows_result = parts, None, False
        self.sitting = self.part if isinstance(self.part, Quiz) else None

    def _chain_marks(self, board: Board) -> Marks:
        return Marks(path=() if self.habit is Habit.SAFE else Position(board, CLASSIC).chain())

    def _show_game(self, game: GuidedGame, before: State | None) -> None:
        self.put(game.state, before)
        if game.why and game.guard.stopped:
            self.board.marks = Marks(
                game.keeping[0], game.guard.stopped, game.why.cells, best_label="play"
            )
            text = f"Stopped. Press {game.guard.stopped.value} again to play it anyway."
            self.announce(Prompt(text, tone="warning"))
        else:
            self.board.marks = self._chain_marks(game.state.board)
            self.announce(Prompt("Your move."))
        self.offer(self.arrows("slide"), _SKIP)

    def _draw_game(self, game: GuidedGame) -> None:
        moves = Content(f"{game.state.turns} of {GUIDED_MOVES}")
        title = Content.styled(f"Lesson {self.habit.number} of {len(Habit)}", "bold $accent")
        self.heading.show(lambda size: spread(title, moves, size.width))
        if game.is_over:
            self.draw_words(game.title, game.result)
        elif game.why:
            self.card.label("Stopped", tone="warning")
            self.card.show(stacked(["", *reason_lines(game.why)]))
            self.stage.summary.show(Content(game.why.sentence))
        else:
            words = f"Play {GUIDED_MOVES} moves. A move that breaks one of these is stopped:"
            self.draw_words(game.title, words, habit_list(self.habit))

    def _standing(self) -> Content:
        if self._passed:
            return Content.styled("✓ Lesson passed.", "bold $success")
        return muted(
            f"To pass, find {PASS_MARK} of {QUESTIONS} at the first try. Each visit has new ones."
        )

    def _what_follows(self) -> str:
        later = after(self.habit)
        return f"next lesson: {later.rule.lower()}" if later else "finish"
