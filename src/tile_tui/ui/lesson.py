"""A lesson: something to read, positions to solve, and a guided game."""

from tile_tui.coach.explaining import Comparison
from tile_tui.coach.habits import chain_of
from tile_tui.coach.judging import Question
from tile_tui.coach.lessons import Habit, Lesson
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Cells
from tile_tui.engine.state import State
from tile_tui.training.course import (
    GUIDED_MOVES,
    GUIDED_RULE,
    PASS_MARK,
    QUIZ_SIZE,
    GuidedGame,
    LessonSitting,
)
from tile_tui.training.lesson_text import READINGS, Reading
from tile_tui.ui.board.guarding import Guarding
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.board.quiz import BLANK, NEXT, QUIZ_KEYS, Quiz
from tile_tui.ui.widgets.advice import reason_lines
from tile_tui.ui.widgets.card import CardText, Line
from tile_tui.ui.widgets.keybar import Prompt, Shortcut
from tile_tui.ui.widgets.keymap import bindings, fixed, rebindable

_SKIP = Shortcut("n", "skip", "skip")
_PREVIOUS = Shortcut("b", "page before", "previous")


def marks_of(reading: Reading, lesson: Lesson) -> Marks:
    chain = chain_of(reading.board.cells) if Habit.CHAIN in lesson.habits else ()
    return Marks(reading.good, reading.bad, reading.cells, chain)


class LessonScreen(BoardPage):
    NAME = "Lesson"
    BINDINGS = bindings(
        fixed("n", "skip", "skip this one"),
        fixed("b backspace", "previous", "the page before"),
        fixed("r", "again", "start again"),
        rebindable("hint", meaning="answer a stop"),
        "follow",
        *QUIZ_KEYS,
    )
    HELP = f"""\
[b $accent]The habits[/]
On each move, go down the list of habits. Each one chooses among the moves that the ones above it \
left. In Classic, arrows on the board follow your chain from its corner.

[b $accent]Passing[/]
Find {PASS_MARK} of the {QUIZ_SIZE} moves at the first try. An answer that you look up on the \
analysis board does not count.

[b $accent]Leaving[/]
You can leave at any time. The lesson continues when you come back."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(BLANK, self.session.symbols_for(lesson.mode))
        self.quiz = Quiz(self, self._chain_on)
        self._guarding = Guarding(self, self._question, self._play, self._stopped)
        self._answered_stop: Comparison | None = None
        self.run = self.session.trainer.open_lesson(lesson)
        self._enter_part()

    def _chain_on(self, board: Board) -> Cells:
        return chain_of(board.cells) if Habit.CHAIN in self.run.lesson.habits else ()

    def show(self, before: State | None = None) -> None:
        part = self.run.part
        if drill := self.quiz.drill:
            self.quiz.show_drill(drill, _SKIP, _PREVIOUS)
        elif isinstance(part, GuidedGame):
            self._show_game(part, before)
        else:
            if isinstance(part, Reading):
                self.put(State(part.board), marks=marks_of(part, self.run.lesson))
            else:
                self.put(self._last_state())
            following = self.run.lesson.following
            last = f"next lesson: {following.rule.lower()}" if following else "play with the guard"
            self.announce(Prompt("", (NEXT if part else Shortcut("Enter", last, "next"),)))
            self.offer(_PREVIOUS, Shortcut("r", "start again", "again"))

    def draw_panel(self) -> None:
        lesson, part = self.run.lesson, self.run.part
        moves = f"{part.state.turns} of {GUIDED_MOVES}" if isinstance(part, GuidedGame) else ""
        heading = self.quiz.heading_for(f"Lesson {lesson.number} of {len(Lesson)}", moves)
        is_answered = self._guarding.stop is self._answered_stop
        self._guarding.draw_preview(has_room=not is_answered or self.stage.is_roomy)
        self.set_class(self._guarding.stop is not None, "stopped")
        if self.quiz.answered:
            self.quiz.draw_verdict(heading, self.quiz.answered)
        elif isinstance(part, Reading):
            self.fill_panel_with_words(heading, part.title, part.text)
            ways = [way for way in (part.good, part.bad) if way]
            self.results.show_for(part.board, lesson.mode, ways, self.board.symbols)
        elif isinstance(part, LessonSitting) and part.current:
            habits = [] if lesson is Lesson.RESCUE else _habit_list(lesson)
            self.fill_panel_with_words(heading, part.title, part.question, habits)
        elif isinstance(part, LessonSitting):
            self.fill_panel_with_words(heading, "Result", part.result, self._standing())
        elif part and (stop := self._guarding.stop):
            why = stop.why if is_answered else stop.why.without_answer
            card = CardText("Stopped", [reason_lines(why, self.board.symbols)], "warning")
            self.fill_panel(heading, card, why.sentence)
        elif part and part.is_over:
            self.fill_panel_with_words(heading, part.title, part.result)
        elif part:
            self.fill_panel_with_words(heading, part.title, GUIDED_RULE, _habit_list(lesson))
        else:
            words = "Play your next game this way, on every move."
            self.fill_panel_with_words(
                heading, lesson.rule, words, _habit_list(lesson), self._standing()
            )

    def swiped(self, direction: Direction) -> None:
        self.action_answer(direction.value)

    def action_next(self) -> None:
        part = self.run.part
        is_playing = isinstance(part, GuidedGame) and not part.is_over
        if self.quiz.read_on() or self.quiz.drill or is_playing:
            self.show()
        else:
            self.action_skip()

    def action_skip(self) -> None:
        if self.quiz.drill:
            if not self.quiz.answered:
                self.run.quiz.skip()
        elif self.run.part:
            self.run.next_part()
        elif following := self.run.lesson.following:
            self.run = self.session.trainer.open_lesson(following)
        else:
            self.app.open.guarded_game(self.run.lesson.mode)
            return
        self._turn_page()

    def action_hint(self) -> None:
        self._answered_stop = self._guarding.stop
        self._guarding.dismiss_preview()
        self.show()

    def action_follow(self) -> None:
        self.play_out(self._guarding.stop)

    def action_back(self) -> None:
        if self.playback or not self._guarding.dismiss_preview():
            super().action_back()

    def action_previous(self) -> None:
        self.run.previous_part()
        self._turn_page()

    def action_again(self) -> None:
        if isinstance(self.run.part, GuidedGame):
            self.run.retry_game()
            self._turn_page()
        elif self.run.quiz.tries:
            detail = "Your answers so far are cleared. A lesson that you passed stays passed."
            self.app.open.confirm("Start this lesson again?", detail, self._start_again)
        else:
            self._start_again()

    def action_answer(self, way: str) -> None:
        if self.quiz.answer(Direction(way)):
            self.session.trainer.keep_lesson(self.run)
        elif isinstance(self.run.part, GuidedGame) and not self.stop_playback():
            self._guarding.try_move(Direction(way))

    def action_analyse(self) -> None:
        self.quiz.analyse()

    def _start_again(self) -> None:
        self.run = self.session.trainer.open_lesson(self.run.lesson, again=True)
        self._turn_page()

    def _turn_page(self) -> None:
        self.session.trainer.keep_lesson(self.run)
        self._enter_part()
        self.show()

    def _enter_part(self) -> None:
        self.quiz.begin(self.run.quiz if self.run.part is self.run.quiz else None)

    def _last_state(self) -> State:
        """The board stays as it was, unless the lesson has only just been opened."""
        is_blank = self.board.state == BLANK
        return State(READINGS[self.run.lesson][-1].board) if is_blank else self.board.state

    def _question(self) -> Question | None:
        return self.run.part.question if isinstance(self.run.part, GuidedGame) else None

    def _play(self, way: Direction) -> None:
        if isinstance(game := self.run.part, GuidedGame):
            before = game.state
            self.show(before if game.slide(way) else None)

    def _stopped(self, stop: Comparison) -> None:
        if isinstance(game := self.run.part, GuidedGame):
            game.stopped_turns.add(game.state.turns)
            self.show()

    def _show_game(self, game: GuidedGame, before: State | None) -> None:
        self.call_after_refresh(self._guarding.prepare)
        (state, marks), stop = self._guarding.shown(game.state), self._guarding.stop
        if stop and stop is self._answered_stop:
            marks = marks._replace(best=stop.better)
        if not stop:
            marks = marks._replace(passages=game.passages)
        self.put(state, before, marks._replace(path=self._chain_on(state.board)))
        self.offer(self.arrows("slide"), _SKIP, _PREVIOUS)
        if game.is_over:
            again = Shortcut("r", "try again", "again")
            self.announce(Prompt("", (again, NEXT) if game.is_lost else (NEXT, again)))
        else:
            self.announce(self._guarding.prompt(stop) if stop else Prompt("Your move."))

    def _standing(self) -> Line:
        if self.run.lesson in self.session.trainer.passed:
            return Line("✓ Lesson passed.", "bold $success")
        return Line(f"To pass, find {PASS_MARK} of {QUIZ_SIZE} at the first try.", "$muted")


def _habit_list(lesson: Lesson) -> list[Line]:
    """The habits learned by this lesson, in order of priority."""
    lines = [
        Line(f"› {h.rule}", "bold $accent" if h.lesson is lesson else "") for h in lesson.habits
    ]
    return [Line("Check, in this order:", "$muted"), *lines] if len(lines) > 1 else lines
