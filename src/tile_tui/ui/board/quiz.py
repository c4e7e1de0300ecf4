"""A page that asks for a move in one position after another. Drills and lessons share it."""

from textual.binding import Binding
from textual.content import Content

from tile_tui.coach.answers import Drill, Figure
from tile_tui.coach.habits import Afterstate
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Cells
from tile_tui.engine.state import State
from tile_tui.training.drills import Sitting, Try
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.board.stage import Results
from tile_tui.ui.widgets.advice import reason_lines, show_advice
from tile_tui.ui.widgets.caption import Caption, Card, muted, spaced, spread, stacked
from tile_tui.ui.widgets.keybar import Prompt, Shortcut
from tile_tui.ui.widgets.keymap import fixed, named

QUIZ_KEYS: tuple[Binding | str, ...] = (
    *(named(way, f"answer('{way}')") for way in ("left", "down", "up", "right")),
    fixed("enter space", "next", "go on"),
    *("analyse", "copy", "help", "back", "quit"),
)
NEXT = Shortcut("Enter", "next", "next")
BLANK = State(Board(4, 4, (0,) * 16))

_ROOM_FOR_SPACED_DOTS = 13


class QuizPage(BoardPage):
    """It shows the position, then the board after the answer, then that after the better move."""

    def __init__(self) -> None:
        self.heading, self.card = Caption(id="heading"), Card(id="card")
        self.results = Results(self.app.abilities)
        super().__init__(BLANK, "numeric", [self.heading, self.card, self.results])
        self.sitting: Sitting | None = None
        self.answered: Try | None = None
        self.shows_wrong_move = False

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

    def chain_on(self, board: Board) -> Cells:
        """The cells to draw the chain on. Only lessons draw it."""
        return ()

    def show_drill(self, drill: Drill, *more_keys: Shortcut) -> None:
        made, self.board.symbols = self.answered, self.session.symbols_for(drill.mode)
        if made is None or self.sitting is None:
            self.put(State(drill.board))
            self.board.marks = Marks(path=self.chain_on(drill.board))
            self.announce(Prompt("Your move."))
            self.offer(self.arrows("answer"), *more_keys, self.shortcut("analyse"))
            return
        way = made.direction if self.shows_wrong_move else made.good
        move = Afterstate(drill.board, way, drill.mode)
        cells = move.destinations(*self.sitting.explain(made).cells)
        marks = Marks(cells=cells, path=self.chain_on(move.board))
        self.put(State(move.board))
        if self.shows_wrong_move:
            self.board.marks = marks._replace(played=way)
            better = Shortcut("Enter", "see the better move", "next")
            self.announce(Prompt(f"This is the board after {way.value}.", (better,), "error"))
        else:
            self.board.marks = marks._replace(best=way)
            text = made.verdict if made.right else f"This is the board after {way.value}."
            self.announce(Prompt(text, (NEXT,), "success"))
        self.offer(*more_keys, self.shortcut("analyse"))

    def draw_heading(self, title: str, place: str = "") -> None:
        sitting, dots = self.sitting, []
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
        assert self.sitting is not None
        advice, why = made.drill.advice, self.sitting.explain(made)
        self.card.label(made.heading, tone="success" if made.right else "error")
        if advice.figure is Figure.NONE:
            self.card.show(stacked(reason_lines(why, self.board.symbols), gap=True))
        else:
            show_advice(self.card, advice, why, self.board.symbols, made.direction)
        self.stage.summary.show(Content(self.named(f"{made.heading}. {why.sentence}")))
        ways = [made.good, made.bad]
        self.results.show_for(made.drill.board, made.drill.mode, ways, self.board.symbols)

    def draw_words(self, title: str, words: str, *more: Content) -> None:
        self.card.label(title, tone="accent")
        self.card.show(spaced([Content(words), *filter(None, more)]))
        self.stage.summary.show(Content(words))
        self.results.clear()

    def swiped(self, direction: Direction) -> None:
        self.action_answer(direction.value)

    def action_answer(self, way: str) -> None:
        if self.sitting and not self.answered and (made := self.sitting.answer(Direction(way))):
            self.answered, self.shows_wrong_move = made, not made.right
            self.show()
            self.tried(made)

    def action_next(self) -> None:
        if self.shows_wrong_move:
            self.shows_wrong_move = False
        elif self.answered:
            self.answered = None
        else:
            self.move_on()
        self.show()

    def action_analyse(self) -> None:
        if drill := self.drill:
            self.app.open_analysis(drill.board, drill.mode)

    def action_copy(self) -> None:
        self.app.copy(str(self.board.state.board))
