"""A page that asks for a move in one position after another. Drills and lessons share it."""

from textual.binding import Binding

from tile_tui.coach.answers import Drill, Figure
from tile_tui.coach.habits import Afterstate
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Cells
from tile_tui.engine.state import State
from tile_tui.training.drills import Sitting, Try
from tile_tui.ui.board.card_page import CardPage
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.widgets.advice import reason_lines, with_advice
from tile_tui.ui.widgets.card import CardText, HeadingText, Paragraph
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


class QuizPage(CardPage):
    """It shows the position, then the board after the answer, then that after the better move."""

    def __init__(self) -> None:
        super().__init__(BLANK, "numeric")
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
            self.put(State(drill.board), marks=Marks(path=self.chain_on(drill.board)))
            self.announce(Prompt("Your move."))
            self.offer(self.arrows("answer"), *more_keys, self.shortcut("analyse"))
            return
        way = made.direction if self.shows_wrong_move else made.good
        move, why = Afterstate(drill.board, way, drill.mode), self.sitting.explain(made).why
        cells = move.destinations(*why.cells)
        cells += why.empty_cells if self.shows_wrong_move else ()
        marks = Marks(cells=cells, path=self.chain_on(move.board))
        if self.shows_wrong_move:
            self.put(State(move.board), marks=marks._replace(played=way))
            better = Shortcut("Enter", "see the better move", "next")
            self.announce(Prompt(f"This is the board after {way.value}.", (better,), "error"))
        else:
            self.put(State(move.board), marks=marks._replace(best=way))
            verdict = f"{made.verdict} " if made.right else ""
            text = f"{verdict}This is the board after {way.value}."
            self.announce(Prompt(text, (NEXT,), "success"))
        self.offer(*more_keys, self.shortcut("analyse"))

    def heading_for(self, title: str, place: str = "") -> HeadingText:
        sitting, dots = self.sitting, ""
        if sitting:
            dots = "".join("●" if made.right else "×" for made in sitting.tries).ljust(
                sitting.total, "·"
            )
        if sitting and self.drill:
            number = len(sitting.tries) + (0 if self.answered else 1)
            place = f"{number} of {sitting.size}" if number <= sitting.size else "2nd try"
        return HeadingText(
            title, place, " ".join(dots) if len(dots) <= _ROOM_FOR_SPACED_DOTS else dots
        )

    def draw_verdict(self, heading: HeadingText, made: Try) -> None:
        assert self.sitting is not None
        advice, why, symbols = made.drill.advice, self.sitting.explain(made).why, self.board.symbols
        card = CardText(
            made.heading, reason_lines(why, symbols), "success" if made.right else "error"
        )
        if advice.figure is not Figure.NONE:
            card = with_advice(card, advice, why, symbols, made.direction)
        self.fill_panel(heading, card, f"{made.heading}. {why.sentence}")
        self.results.show_for(made.drill.board, made.drill.mode, [made.good, made.bad], symbols)

    def draw_words(self, heading: HeadingText, title: str, words: str, *more: Paragraph) -> None:
        self.fill_panel(heading, CardText(title, [self.named(words), *more], "accent"), words)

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
            self.app.open.analysis(drill.board, drill.mode)

    def action_copy(self) -> None:
        self.app.copy(str(self.board.state.board))
