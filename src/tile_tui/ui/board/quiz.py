"""Quiz for a move in one position after another, for drills, lessons and reviews."""

from collections.abc import Callable

from textual.binding import Binding

from tile_tui.coach.answers import Drill, Figure
from tile_tui.coach.habits import Afterstate
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Cells
from tile_tui.engine.state import State
from tile_tui.training.drills import Sitting, Try
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.widgets.advice import reason_lines, with_advice
from tile_tui.ui.widgets.card import CardText, HeadingText
from tile_tui.ui.widgets.keybar import Prompt, Shortcut
from tile_tui.ui.widgets.keymap import fixed, rebindable

QUIZ_KEYS: tuple[Binding | str, ...] = (
    *(rebindable(way, f"answer('{way}')") for way in ("left", "down", "up", "right")),
    fixed("enter space", "next", "go on"),
    *("analyse", "copy", "help", "back", "quit"),
)
NEXT = Shortcut("Enter", "next", "next")
BLANK = State(Board(4, 4, (0,) * 16))

_ROOM_FOR_SPACED_DOTS = 13


def _no_chain(board: Board) -> Cells:
    return ()


class Quiz:
    """Where a page stands in a sitting, and how that is drawn.

    It shows the position, then the board after the answer, then that after the better move.
    """

    def __init__(self, page: BoardPage, chain_on: Callable[[Board], Cells] = _no_chain) -> None:
        """`chain_on` gives the cells to draw the chain on."""
        self._page, self._chain_on = page, chain_on
        self.sitting: Sitting | None = None
        self.answered: Try | None = None
        """The answer whose verdict is in view."""
        self._shows_wrong_move = False

    @property
    def drill(self) -> Drill | None:
        if self.answered:
            return self.answered.drill
        return self.sitting.current if self.sitting else None

    def begin(self, sitting: Sitting | None) -> None:
        self.sitting, self.answered, self._shows_wrong_move = sitting, None, False

    def answer(self, way: Direction) -> Try | None:
        """None if no move is being asked for, or if that one slides nothing."""
        if self.sitting is None or self.answered or not (made := self.sitting.answer(way)):
            return None
        self.answered, self._shows_wrong_move = made, not made.right
        self._page.show()
        return made

    def read_on(self) -> bool:
        """Go to the better move, or past the verdict. Return whether a verdict was in view."""
        had_verdict = self.answered is not None
        if not self._shows_wrong_move:
            self.answered = None
        self._shows_wrong_move = False
        return had_verdict

    def play_out(self) -> None:
        if self.sitting and self.answered:
            self._shows_wrong_move = False
            self._page.play_out(self.sitting.explain(self.answered))

    def analyse(self) -> None:
        if drill := self.drill:
            self._page.app.open.analysis(drill.board, drill.mode)

    def show_drill(self, drill: Drill, *more_keys: Shortcut) -> None:
        page, made = self._page, self.answered
        page.board.symbols = page.session.symbols_for(drill.mode)
        if made is None or self.sitting is None:
            page.put(State(drill.board), marks=Marks(path=self._chain_on(drill.board)))
            page.announce(Prompt("Your move."))
            page.offer(page.arrows("answer"), *more_keys, page.shortcut("analyse"))
            return
        way = made.direction if self._shows_wrong_move else made.good
        move, why = Afterstate(drill.board, way, drill.mode), self.sitting.explain(made).why
        cells = move.destinations(*why.cells)
        cells += why.empty_cells if self._shows_wrong_move else ()
        marks = Marks(cells=cells, path=self._chain_on(move.board))
        if self._shows_wrong_move:
            page.put(State(move.board), marks=marks._replace(played=way))
            better = Shortcut("Enter", "see the better move", "next")
            page.announce(Prompt(f"This is the board after {way.value}.", (better,), "error"))
        else:
            page.put(State(move.board), marks=marks._replace(best=way))
            verdict = f"{made.verdict} " if made.right else ""
            text = f"{verdict}This is the board after {way.value}."
            page.announce(Prompt(text, (NEXT,), "success"))
        page.offer(*more_keys, page.shortcut("analyse"))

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
        page = self._page
        advice, why, symbols = made.drill.advice, self.sitting.explain(made).why, page.board.symbols
        card = CardText(
            made.heading, reason_lines(why, symbols), "success" if made.right else "error"
        )
        if advice.figure is not Figure.NONE:
            card = with_advice(card, advice, why, symbols, made.direction)
        page.fill_panel(heading, card, f"{made.heading}. {why.sentence}")
        page.results.show_for(made.drill.board, made.drill.mode, [made.good, made.bad], symbols)
