"""A review: the account of a game, its graph, up to three moments to try, and what to practise."""

from textual.app import ComposeResult
from textual.geometry import clamp

from tile_tui.coach.answers import Method
from tile_tui.engine import Direction
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.game.wording import amount, count
from tile_tui.session.coach_tasks import review_task
from tile_tui.session.task import Task, cancel
from tile_tui.training.account import Account
from tile_tui.training.drills import Sitting
from tile_tui.training.review import NO_MISTAKE, Mistake, Review
from tile_tui.training.steps import slip_tallies, summary_of
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.board.quiz import QUIZ_KEYS, Quiz
from tile_tui.ui.review.graph import MISTAKE, SMALL_STOP, STOP, Graph
from tile_tui.ui.review.page import GO_TO_THE_END, PAGING_KEYS, RecordedPage, SeekBar
from tile_tui.ui.widgets.advice import with_advice
from tile_tui.ui.widgets.card import CardText, HeadingText, Line, Paragraph, fact_lines
from tile_tui.ui.widgets.keybar import Prompt, Shortcut, progress_bar
from tile_tui.ui.widgets.keymap import bindings, fixed, rebindable

_LINES_ABOVE_THE_GRAPH = 19


class ReviewScreen(RecordedPage):
    NAME = "Review"
    BINDINGS = bindings(
        fixed("1", "moment(0)", "that moment", shown="1 2 3"),
        *(fixed("2", "moment(1)"), fixed("3", "moment(2)")),
        fixed("tab ]", "mark(1)", "next mark"),
        fixed("shift+tab [", "mark(-1)", "the mark before", shown="["),
        fixed("0", "corner", "where the corner went"),
        *PAGING_KEYS,
        fixed("home end", GO_TO_THE_END, "the summary"),
        fixed("r", "practise", "play from here"),
        rebindable("train", meaning="drill these mistakes"),
        *(rebindable("review", meaning=""), "follow", *QUIZ_KEYS),
    )
    HELP = """\
[b $accent]The graph[/]
It compares each position with a tidy one, so a dip is trouble. Where the coach has no \
rating, it shows the free cells. Click or drag on it to go to a move. Left, right and the \
wheel go through the game, and up and down go from mark to mark.

[b $accent]Moments[/]
These are the costliest mistakes, played or stopped. There the arrows try a move.

[b $accent]Slips[/]
A slip breaks a habit, and the coach also rates it lower. A mistake is a very costly slip."""

    def __init__(self, game: Game, timeline: Timeline, title: str) -> None:
        super().__init__(timeline.end, self.session.symbols_for(game.mode))
        self.game, self.timeline, self._title, self.state = game, timeline, title, timeline.end
        self.quiz = Quiz(self)
        self.mistake: Mistake | None = None
        """The mistake that was made on the board in view, if any."""
        self._account, self._graph = Account(game, timeline), Graph()
        self._seen: set[Mistake] = set()
        self._is_on_summary, self._has_read_account = True, False
        self._review_task: Task[Review] = review_task(self.session, game, timeline)

    @property
    def review(self) -> Review | None:
        return self._review_task.answer

    @property
    def lines_below(self) -> int:
        """The graph needs four lines, and the board and its panel come first."""
        lines = min(self.window.height - _LINES_ABOVE_THE_GRAPH, max(self.window.height // 5, 5))
        return lines if lines >= 4 else 0

    @property
    def _moments(self) -> list[Mistake]:
        return self.review.moments if self.review else []

    @property
    def _marked(self) -> list[Mistake]:
        found = (*self.review.mistakes, *self.review.small_stops) if self.review else ()
        return sorted(found, key=lambda mistake: mistake.turn)

    def compose(self) -> ComposeResult:
        stage, *bars = super().compose()
        yield from (stage, self._graph, *bars)

    def on_mount(self) -> None:
        self.app.start(self._review_task, self._review_changed)

    def on_unmount(self) -> None:
        cancel(self._review_task)

    @property
    def seek_bar(self) -> SeekBar:
        return self._graph

    def show(self) -> None:
        self._graph.display, self._graph.styles.height = self.lines_below > 0, self.lines_below
        self._graph.row.cursor = self.state.turns
        marks = Shortcut("Tab", "next mark", "mark(1)")
        if self.quiz.answered:
            self.quiz.show_drill(self.quiz.answered.drill, self.shortcut("follow"), marks)
            return
        self.put(self.state, marks=self._marks())
        self.announce(self._prompt())
        keys = [self.arrows("try") if self.quiz.sitting else Shortcut("←→", "move"), marks]
        if self.mistake:
            keys += self.shortcut("follow", "what follows"), Shortcut("r", "practise", "practise")
        elif self.review and self.review.drills:
            keys.append(self.shortcut("train", "drill them"))
        self.offer(*keys, Shortcut("" if self._is_on_summary else "Home", "summary", GO_TO_THE_END))

    def draw_panel(self) -> None:
        mistake, moments = self.mistake, self._moments
        place = (
            f"Moment {moments.index(mistake) + 1} of {len(moments)}" if mistake in moments else ""
        )
        heading = HeadingText("Review", place, self._title)
        if self.quiz.answered:
            self.quiz.draw_verdict(heading, self.quiz.answered)
        elif self._is_on_summary:
            self._draw_summary(heading)
        elif mistake is None:
            facts = {"After move": f"{self.state.turns:,}", "Score": f"{amount(self.state.score)}"}
            self.fill_panel(
                heading, CardText("", [fact_lines(facts)]), f"Move {self.state.turns:,}"
            )
        elif self.quiz.sitting:
            words = f"{self._what_happened(mistake)} Another move was clearly better. Which?"
            self.fill_panel_with_words(heading, f"Move {mistake.turn:,}", words)
        else:
            found, symbols = mistake.comparison, self.board.symbols
            card = CardText(f"Move {mistake.turn:,}", tone="accent")
            card = with_advice(card, found.advice, found.why, symbols, found.worse)
            self.fill_panel(heading, card, found.why.in_full)
            self.results.show_for(found.board, found.mode, found.ways, symbols)

    def swiped(self, direction: Direction) -> None:
        self.action_answer(direction.value)

    def _move_on(self) -> None:
        unseen = [moment for moment in self._moments if moment not in self._seen]
        if self.quiz.sitting and not self.quiz.sitting.tries:
            self.quiz.begin(None)
        elif unseen:
            self._open(unseen[0], asks=True)
        elif not self._is_on_summary:
            self.action_seek(self.timeline.end.turns)
        elif self.review and self.review.tip and not self._has_read_account:
            self._has_read_account = True
        elif self.review and self.review.tip:
            self.app.open.lesson(self.review.tip.lesson)
        elif self.review:
            self.action_back()

    def action_next(self) -> None:
        self.quiz.read_on()
        if not self.quiz.answered:  # After a verdict, the next moment follows at once.
            self._move_on()
        self.show()

    def action_answer(self, way: str) -> None:
        direction = Direction(way)
        if self.quiz.sitting and not self.quiz.sitting.tries:
            self.quiz.answer(direction)
        elif direction in (Direction.LEFT, Direction.RIGHT):
            self.action_seek_by(1 if direction is Direction.RIGHT else -1)
        else:
            self.action_mark(1 if direction is Direction.DOWN else -1)

    def action_mark(self, by: int) -> None:
        marked, here = self._marked, self.state.turns + 1
        if self.mistake:
            ahead = marked[marked.index(self.mistake) :: by][1:]
        else:
            ahead = [m for m in marked[::by] if self._is_on_summary or (m.turn - here) * by > 0]
        if ahead:
            self._open(ahead[0])

    def action_moment(self, index: int) -> None:
        if index < len(self._moments):
            self._open(self._moments[index], asks=True)

    def action_corner(self) -> None:
        if self._account.corner_lost:
            self.action_seek(self._account.corner_lost - 1)

    def action_follow(self) -> None:
        if self.quiz.answered:
            self.quiz.play_out()
        elif self.mistake:
            self._open(self.mistake)
            self.play_out(self.mistake.comparison)

    def action_train(self) -> None:
        if self.review and (drills := self.review.drills):
            self.app.open.drills(Sitting(drills, self.session.trainer.seen))

    def action_review(self) -> None:
        if self._review_task.has_failed:
            self._review_task = review_task(self.session, self.game, self.timeline)
            self.on_mount()

    def action_seek(self, turn: int) -> None:
        """Show the position after so many moves. The last one has the summary."""
        last = self.timeline.end.turns
        turn = clamp(turn, 0, last)
        here = [m for m in (*self._moments, *self._marked) if m.turn == turn + 1 and turn < last]
        if here:
            self._open(here[0], in_passing=True)
            return
        self.state, self._is_on_summary = self.timeline.state_at(turn), turn == last
        self.mistake = None
        self.quiz.begin(None)
        self.show()

    def _open(self, mistake: Mistake, *, asks: bool = False, in_passing: bool = False) -> None:
        self.mistake, self.state = mistake, mistake.state_in(self.timeline)
        self.quiz.begin(Sitting([mistake.drill], turns_boards=False) if asks else None)
        self._is_on_summary = False
        if not in_passing:
            self._seen.add(mistake)
            self._has_read_account = True
        self.show()

    def _review_changed(self) -> None:
        if review := self.review:
            marks = {stop.turn - 1: SMALL_STOP for stop in review.small_stops}
            marks |= {m.turn - 1: STOP if m.stopped else MISTAKE for m in review.mistakes}
            marks |= {m.turn - 1: str(number) for number, m in enumerate(review.moments, 1)}
            self._graph.plot(review.graph, marks, is_rated=review.method is not Method.SEARCH)
        if self._review_task.is_running:
            self.announce(self._prompt())
        else:
            self.show()

    def _marks(self) -> Marks:
        if mistake := self.mistake:
            found = mistake.comparison
            marks = Marks(played=found.worse)
            return (
                marks
                if self.quiz.sitting
                else marks._replace(best=found.better, cells=found.why.cells)
            )
        move = next(self.timeline.record.moves(self.state.turns), None)
        return Marks(played=move and move.direction)

    def _what_happened(self, mistake: Mistake) -> str:
        first, way = self.game.first_own_turn, mistake.comparison.worse.value
        if mistake.stopped:
            return f"You tried {way}, and the guard stopped it."
        who = "You" if first is not None and mistake.turn >= first else "The player"
        return f"{who} slid {way}{', and undid it' if mistake.undone else ''}."

    def _draw_summary(self, heading: HeadingText) -> None:
        """The account comes first. Once the moments have been seen, the advice leads."""
        review, account = self.review, self.in_symbols(" ".join(self._account.sentences))
        facts = fact_lines(summary_of(self.game, review and review.figures))
        advice: list[Paragraph] = (
            [Line(NO_MISTAKE, "$success")] if review and not self._moments else []
        )
        tallies = fact_lines(slip_tallies(review.figures)) if review else []
        slips = [[Line("Slips, costliest first", "bold"), *tallies]] if tallies else []
        if review and (tip := review.tip):
            advice += Line(f"Practise: {tip.habit.rule.lower()}", "bold $accent"), tip.sentence
            if self._seen.issuperset(self._moments) and self._has_read_account:
                card = CardText("What to do", [*advice[-2:], *slips], extras=[facts])
                self.fill_panel(heading, card, tip.sentence)
                return
        card = CardText("The game", [account, facts, *advice[:1]], extras=[*slips, *advice[1:]])
        self.fill_panel(heading, card, account)

    def _prompt(self) -> Prompt:
        task, go_on = self._review_task, Shortcut("Enter", "go on", "next")
        if task.has_failed:
            return Prompt("The review failed.", (self.shortcut("review", "try again"),), "warning")
        if self.review is None:
            bar = progress_bar(task.progress, 10)
            return Prompt(f"Reviewing {bar}", (self.shortcut("back", "cancel"),), "accent")
        if self.quiz.sitting:
            return Prompt("Find a better move.", (go_on._replace(label="show me"),))
        if not self._is_on_summary:
            return Prompt(self._what_happened(self.mistake) if self.mistake else "", (go_on,))
        label = f"take lesson {self.review.tip.lesson.number}" if self.review.tip else "finish"
        if self.review.tip and not self._has_read_account:
            label = "see what to practise"
        if unseen := len(set(self._moments) - self._seen):
            label = f"see {count(unseen, 'moment')}"
        turn = self._account.corner_lost
        corner = Shortcut("0" if turn else "", f"see move {turn or 0:,}", "corner")
        return Prompt("", (go_on._replace(label=label), corner))
