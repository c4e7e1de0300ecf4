"""A sitting of drills: the board first, and the verdict only after a move."""

from functools import partial
from typing import Any

from textual.content import Content

from tile_tui.coach.explain.figures import player_name
from tile_tui.engine import Board, Direction
from tile_tui.engine.state import State
from tile_tui.game.symbols import symbols_for
from tile_tui.lessons.drills import Drill, Sitting, Try
from tile_tui.session.helpdesk import Job
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.kit.advice import show_advice
from tile_tui.ui.kit.bindings import bindings, fixed, named
from tile_tui.ui.kit.caption import Caption, Card, muted, spread, stacked
from tile_tui.ui.kit.host import Host
from tile_tui.ui.kit.keybar import Prompt, Shortcut, progress_bar

_MORE = "Finish or review a game to get drills."
_BLANK = State(Board(4, 4, (0,) * 16))


class DrillScreen(BoardPage):
    NAME = "Drills"
    BINDINGS = bindings(
        *(named(way, f"answer('{way}')") for way in ("left", "down", "up", "right")),
        fixed("enter space", "next", "next position"),
        *("analyse", "copy", "help", "back", "quit"),
    )
    HELP = """\
[b $accent]Drills[/]
Each position is one where you made a clear mistake. Find the best move; any move that is as good \
counts too.

[b $accent]They come back[/]
One that you miss comes back in this sitting. One that you get right comes back tomorrow, then \
after 3, 7, 21 and 60 days. Each time it is turned or mirrored, so that you learn the idea and \
not the key."""

    def __init__(self, host: Host, sitting: Sitting | None) -> None:
        """With no sitting, it reviews recent games and takes the drills that are due."""
        self._heading, self._card = Caption(id="heading"), Card(id="card")
        super().__init__(host, _BLANK, "numeric", [self._heading, self._card])
        self.sitting, self._is_from_a_review = sitting, sitting is not None
        self._answered: Try | None = None
        self._training = self.session.helpdesk.training
        self._jobs = self.session.helpdesk.before_drills()
        self._job: Job[Any] | None = None
        self._share = 0.0
        self._outlook = ""
        self._more_are_due = False

    def on_mount(self) -> None:
        if self.sitting is None:
            self._prepare()

    def on_unmount(self) -> None:
        self.host.reviews.cancel(self)

    def show(self) -> None:
        drill, made = self._drill, self._answered
        if drill:
            self.board.symbols = symbols_for(self.session.settings.symbols, drill.mode)
        self.put(State(drill.board) if drill else _BLANK)
        if made:
            best = made.direction if made.right else made.drill.advice.best
            self.board.marks = Marks(best, made.direction, made.why.cells)
        else:
            self.board.marks = Marks()
        self.announce(self._status())
        if made:
            self.offer(
                Shortcut("Enter", "next", "next"), self.shortcut("analyse"), self.shortcut("copy")
            )
        elif drill:
            self.offer(self.arrows("answer"), self.shortcut("analyse"), self.shortcut("copy"))
        else:
            self.offer(Shortcut("Enter" * self._more_are_due, "another sitting", "next"))

    def draw_panel(self) -> None:
        sitting, drill, made, card = self.sitting, self._drill, self._answered, self._card
        tries = sitting.tries if sitting else []
        dots = [
            Content.styled("●", "$success") if t.right else Content.styled("×", "$error")
            for t in tries
        ]
        dots += [muted("·")] * (sitting.total - len(tries) if sitting else 0)
        place = f"{len(tries) + (made is None)} of {sitting.total}" if sitting and drill else ""
        title, gap = Content.styled("Drills", "bold $accent"), Content(" " * (len(dots) <= 13))
        self._heading.show(
            lambda size: stacked([spread(title, Content(place), size.width), gap.join(dots)])
        )
        if made:
            advice = made.drill.advice
            name, tone = ("Correct", "success") if made.right else ("Not the best", "error")
            card.label(name, player_name(advice.method, advice.level), tone)
            before = [muted(f"In your game you played {made.drill.played.value}.")] * made.right
            show_advice(card, advice, [*before, made.why.sentence], made.direction)
            words = made.why.sentence
        elif drill:
            card.label("Your move", drill.mode.name, "accent")
            again = "You have seen this one before, turned or mirrored." if drill.tries else ""
            words = "Which way is best?"
            card.show(stacked(["", words, "", muted(again)]))
        else:
            card.label("Result" if tries else "")
            result = Content.styled(sitting.result, "bold") if sitting and tries else Content()
            words = (
                "Looking through your latest games for mistakes."
                if sitting is None
                else self._outlook
            )
            card.show(stacked(["", result, "", words] if tries else ["", words]))
        self.stage.summary.show(Content(words))

    def swiped(self, direction: Direction) -> None:
        self.action_answer(direction.value)

    def action_answer(self, way: str) -> None:
        if self.sitting and not self._answered and (made := self.sitting.answer(Direction(way))):
            self._answered = made
            self.show()
            self.session.helpdesk.remember(partial(self._training.record_try, made))

    def action_next(self) -> None:
        if self._answered:
            self._answered = None
            self._look_ahead()
        elif self._drill is None and self._more_are_due:
            self._more_are_due, self._jobs = False, self.session.helpdesk.before_drills()
            self._prepare()
        elif self._drill is None and self.sitting:
            self.action_back()

    def action_analyse(self) -> None:
        if drill := self._drill:
            self.host.open_analysis(drill.board, drill.mode)

    def action_copy(self) -> None:
        if drill := self._drill:
            self.host.copy(str(drill.board))

    @property
    def _drill(self) -> Drill | None:
        if self._answered:
            return self._answered.drill
        return self.sitting.current if self.sitting else None

    def _prepare(self) -> None:
        """Give the coach its next job, or begin once it has none."""
        self._job, self._share = None, 0.0
        with self.reporting():
            self._job = next(self._jobs, None)
        if job := self._job:
            self.host.reviews.ask(
                self, job.request, job.keep, self._progressed, on_end=self._prepare
            )
            self.show()
        else:
            self._begin()

    def _progressed(self, share: float) -> None:
        self._share = share
        self.announce(self._status())

    def _begin(self) -> None:
        self.sitting = Sitting([])
        with self.reporting():
            self.sitting = self._training.next_sitting()
        self._look_ahead()

    def _look_ahead(self) -> None:
        self._more_are_due = False
        if self._drill is None and not self._is_from_a_review:
            with self.reporting():
                self._outlook = self._training.what_is_next()
                self._more_are_due = self._training.due().total > 0
        self.show()

    def _status(self) -> Prompt:
        if made := self._answered:
            keys = (Shortcut("Enter", "next", "next"),)
            return Prompt(made.verdict, keys, "success" if made.right else "error")
        if self._job:
            text = f"{self._job.title} {progress_bar(self._share, 20)}"
            return Prompt(text, (self.shortcut("back", "cancel"),), "accent")
        if self._drill:
            return Prompt("Find the best move.")
        return Prompt(self.sitting.result if self.sitting and self.sitting.tries else _MORE)
