"""A page that asks for the best move in one position after another: the drills, and a lesson."""

from textual.binding import Binding
from textual.content import Content

from tile_tui.coach.answers import Drill
from tile_tui.coach.figures import player_name
from tile_tui.coach.habits import Outcome
from tile_tui.engine import Board, Direction
from tile_tui.engine.state import State
from tile_tui.training.drills import Sitting, Try
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.board.stage import Results
from tile_tui.ui.widgets.advice import reason_lines, show_advice
from tile_tui.ui.widgets.caption import Caption, Card, muted, spread, stacked
from tile_tui.ui.widgets.keybar import Prompt, Shortcut
from tile_tui.ui.widgets.keymap import fixed, named

QUIZ_KEYS: tuple[Binding | str, ...] = (
    *(named(way, f"answer('{way}')") for way in ("left", "down", "up", "right")),
    fixed("enter space", "next", "go on"),
    named("follow", meaning="follow both moves on"),
    *("analyse", "copy", "help", "back", "quit"),
)
NEXT = Shortcut("Enter", "next", "next")
BLANK = State(Board(4, 4, (0,) * 16))

_ROOM_FOR_SPACED_DOTS = 13


class QuizPage(BoardPage):
    """The board comes first, and the verdict only after a move."""

    def __init__(self) -> None:
        self.heading, self.card = Caption(id="heading"), Card(id="card")
        self.results = Results(self.app.abilities)
        super().__init__(BLANK, "numeric", [self.heading, self.card, self.results])
        self.sitting: Sitting | None = None
        self.answered: Try | None = None
        self.shows_result = False
        """After a miss, the board first shows where that move leads."""

    @property
    def drill(self) -> Drill | None:
        if self.answered:
            return self.answered.drill
        return self.sitting.current if self.sitting else None

    def tried(self, made: Try) -> None:
        raise NotImplementedError

    def move_on(self) -> None:
        """Enter was pressed, with no verdict in view."""
        raise NotImplementedError

    def show_drill(self, drill: Drill, pointed: Marks, *more_keys: Shortcut) -> None:
        """`pointed` is what the board shows until the answer."""
        made, self.board.symbols = self.answered, self.session.symbols_for(drill.mode)
        if made is None:
            self.put(State(drill.board))
            self.board.marks = pointed
            self.announce(Prompt("Your move."))
            self.offer(self.arrows("answer"), *more_keys, self.shortcut("analyse"))
            return
        if self.shows_result:
            self.put(State(Outcome(drill.board, made.direction, drill.mode).board))
            self.board.marks = Marks(played=made.direction)
            text = f"Not the best. This is the board after {made.direction.value}."
            self.announce(
                Prompt(text, (Shortcut("Enter", "see the better move", "next"),), "error")
            )
        else:
            self.put(State(drill.board))
            best = made.direction if made.right else drill.advice.best
            self.board.marks = Marks(best, made.direction, made.why(self.board.symbols).cells)
            self.announce(Prompt(made.verdict, (NEXT,), "success" if made.right else "error"))
        self.offer(self.shortcut("follow", "follow both moves"), self.shortcut("analyse"))

    def draw_heading(self, title: str) -> None:
        sitting, place, dots = self.sitting, "", []
        if sitting:
            for made in sitting.tries:
                sign, tone = ("●", "$success") if made.right else ("×", "$error")
                dots.append(Content.styled(sign, tone))
            dots += [muted("·")] * (sitting.total - len(dots))
        if sitting and self.drill:
            number = len(sitting.tries) + (0 if self.answered else 1)
            place = f"{number} of {sitting.size}" if number <= sitting.size else "2nd try"
        name = Content.styled(title, "bold $accent")
        line = Content(" " if len(dots) <= _ROOM_FOR_SPACED_DOTS else "").join(dots)
        self.heading.show(lambda size: stacked([spread(name, Content(place), size.width), line]))

    def draw_verdict(self, made: Try) -> None:
        advice, why = made.drill.advice, made.why(self.board.symbols)
        name, tone = ("Correct", "success") if made.right else ("Not the best", "error")
        self.card.label(name, player_name(advice.method, advice.level), tone)
        show_advice(self.card, advice, reason_lines(why), made.direction)
        self.stage.summary.show(Content(why.sentence))
        self.results.show_for(made.drill.board, made.drill.mode, made.rivals, self.board.symbols)

    def draw_words(self, title: str, words: str, *more: Content | str) -> None:
        self.card.label(title, tone="accent")
        self.card.show(
            stacked(["", *(part for line in (words, *more) if line for part in (line, ""))])
        )
        self.stage.summary.show(Content(words))
        self.results.clear()

    def swiped(self, direction: Direction) -> None:
        self.action_answer(direction.value)

    def action_answer(self, way: str) -> None:
        if self.sitting and not self.answered and (made := self.sitting.answer(Direction(way))):
            self.answered, self.shows_result = made, not made.right
            self.show()
            self.tried(made)

    def action_next(self) -> None:
        if self.shows_result:
            self.shows_result = False
        elif self.answered:
            self.answered = None
        else:
            self.move_on()
        self.show()

    def action_follow(self) -> None:
        if made := self.answered:
            self.shows_result, drill = False, made.drill
            best = made.direction if made.right else made.rivals[1]
            self.follow(drill.board, drill.mode, made.rivals, best)

    def action_analyse(self) -> None:
        if drill := self.drill:
            self.app.open_analysis(drill.board, drill.mode)

    def action_copy(self) -> None:
        self.app.copy(str(self.board.state.board))
