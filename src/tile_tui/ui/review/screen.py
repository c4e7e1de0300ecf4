"""A review: an account of the game, up to three moments to try and to watch, and advice."""

from tile_tui.coach.wording import figure_name, figure_text
from tile_tui.engine import Direction
from tile_tui.game.wording import count
from tile_tui.session.help import Recording
from tile_tui.session.task import cancel
from tile_tui.training.account import Account, Tip
from tile_tui.training.drills import Try
from tile_tui.training.review import NO_MISTAKE, Mistake
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.review.page import RECORDING_KEYS, RecordingPage
from tile_tui.ui.review.viewer import ViewerScreen
from tile_tui.ui.widgets.advice import reason_lines
from tile_tui.ui.widgets.card import CardText, HeadingText, Line, Paragraph
from tile_tui.ui.widgets.keybar import Prompt, Shortcut
from tile_tui.ui.widgets.keymap import bindings, fixed, named


class MomentsScreen(RecordingPage):
    NAME = "Review"
    BINDINGS = bindings(
        *(named(way.value, f"answer('{way.value}')", f"try {way.value}") for way in Direction),
        fixed("enter space", "next", "go on"),
        fixed("1", "moment(0)", "that moment", shown="1 2 3"),
        *(fixed("2", "moment(1)"), fixed("3", "moment(2)")),
        fixed("0", "corner", "where the corner went"),
        fixed("tab", "all_mistakes", "every mistake"),
        fixed("r", "practise", "play from here"),
        named("review", meaning=""),
        *RECORDING_KEYS,
    )
    HELP = """\
[b $accent]Moments[/]
These are the mistakes that lost the most. Mistakes close together count as one moment, \
which shows the costliest of them.

[b $accent]Ratings[/]
A move's rating says how long a game lasts after it, with the best move as 100."""

    def __init__(self, recording: Recording) -> None:
        super().__init__(recording)
        self.state = self.timeline.end
        self._seen: set[Mistake] = set()
        self._answer: Try | None = None
        self._is_revealed = False
        self._account = Account(self.timeline)
        self._is_on_account = True
        """The first page. After it come the moments, as soon as they are known, and the advice."""

    @property
    def _moments(self) -> list[Mistake]:
        return self.review.moments if self.review else []

    @property
    def _tip(self) -> Tip | None:
        return self._account.tip(self.review) if self.review and self.is_reviewed else None

    def on_screen_resume(self) -> None:
        self.start_review()
        self.review_changed()

    def review_changed(self) -> None:
        unseen = [moment for moment in self._moments if moment not in self._seen]
        if self.mistake:
            self.draw_panel()
        elif unseen and not self._is_on_account:
            self._open(unseen[0])
        else:
            self.show()

    def show(self) -> None:
        moment, go_on = self.mistake, Shortcut("Enter", "go on", "next")
        marks = self.marks_for(moment, with_answer=self._is_revealed) if moment else Marks()
        self.put(self.state, marks=marks)
        keys = [Shortcut("Tab", "every mistake", "all_mistakes")]
        if moment is None:
            self.announce(self._page_prompt())
            keys += [self.shortcut("train", "drill them")] if self._moments else []
        elif self._is_revealed:
            self.announce(Prompt("", (go_on, self.shortcut("follow", "watch again"))))
            keys += [Shortcut("r", "play from here", "practise"), self.shortcut("analyse")]
        else:
            self.announce(Prompt("Find a better move.", (go_on._replace(label="show me"),)))
            keys.insert(0, self.arrows("try"))
        self.offer(*keys)

    def draw_panel(self) -> None:
        moment, moments = self.mistake, self._moments
        is_numbered = self.is_reviewed and moment in moments
        place = f"{moments.index(moment) + 1} of {len(moments)}" if moment and is_numbered else ""
        heading = HeadingText("Review", place, self.recording.title)
        if moment is None and self._is_on_account:
            sentences = [self.named(each) for each in self._account.sentences(self.review)]
            self.fill_panel(heading, CardText("The game", sentences), " ".join(sentences))
        elif moment is None:
            self.fill_panel(heading, CardText("What to do", self._advice()), self._brief_advice())
        elif self._is_revealed:
            verdict = f"{self._answer.heading}." if self._answer else ""
            self.fill_panel(
                heading, self._explanation(moment), f"{verdict} {moment.comparison.why.in_full}"
            )
            ways = [moment.best.direction, moment.comparison.worse]
            self.results.show_for(moment.comparison.board, self.game.mode, ways, self.board.symbols)
        else:
            words = self.who_played(moment), "Another move was clearly better. Which?"
            card = CardText(f"Move {moment.turn:,}", words, "accent")
            self.fill_panel(heading, card, f"{card.title}. {words[0]}")

    def swiped(self, direction: Direction) -> None:
        self.action_answer(direction.value)

    def action_answer(self, way: str) -> None:
        moment, direction = self.mistake, Direction(way)
        if moment and not self._is_revealed and direction in moment.comparison.board.legal_moves:
            drill = moment.drill
            right = direction in drill.right
            self._answer = Try(drill, direction, right, credited=right)
            self._reveal()

    def action_next(self) -> None:
        if self.mistake and not self._is_revealed:
            self._reveal()
        elif self.mistake:
            self.mistake, self.state = None, self.timeline.end
            self.review_changed()
        elif self._is_on_account:
            self._is_on_account = False
            self.review_changed()
        elif tip := self._tip:
            self.app.open.lesson(tip.lesson)
        elif self.is_reviewed:
            self.action_back()

    def action_corner(self) -> None:
        if self._account.corner_lost:
            self.app.open.screen(ViewerScreen(self.recording, turn=self._account.corner_lost))

    def action_follow(self) -> None:
        if self.mistake:
            self._reveal()

    def action_review(self) -> None:
        self.on_screen_resume()

    def action_back(self) -> None:
        if self.mistake is None:
            cancel(self.recording.review_task)
        super().action_back()

    def action_moment(self, index: int) -> None:
        if index < len(self._moments):
            self._open(self._moments[index])

    def action_all_mistakes(self) -> None:
        if self.is_second_view:
            self.app.open.back_from(self)
        else:
            self.app.open.screen(ViewerScreen(self.recording, self.mistake))

    def _open(self, moment: Mistake) -> None:
        self.mistake, self.state = moment, moment.state_in(self.timeline)
        self._answer, self._is_revealed, self._is_on_account = None, False, False
        self._seen.add(moment)
        self.show()

    def _reveal(self) -> None:
        self._is_revealed = True
        self.show()
        super().action_follow()

    def _explanation(self, moment: Mistake) -> CardText:
        answer, best, advice = self._answer, moment.best.direction, moment.comparison.advice
        verdict = f"{best.value.capitalize()} was better than {moment.comparison.worse.value}."
        if answer and answer.right and answer.direction is not best:
            verdict = f"{answer.direction.value.capitalize()} is nearly as good as {best.value}."
        named_moves = {best, moment.comparison.worse}
        if answer and not answer.right and answer.direction is not moment.comparison.worse:
            verdict = f"{verdict[:-1]} and {answer.direction.value}."
        if answer:
            named_moves.add(answer.direction)
        options = (option for option in advice.options if option.direction in named_moves)
        figures = (f"{o.direction.value} {figure_text(o, advice)}" for o in options)
        paragraphs: list[Paragraph] = [
            Line(verdict, "bold"),
            reason_lines(moment.comparison.why, self.board.symbols),
        ]
        if name := figure_name(advice):
            paragraphs.append(Line(f"{name}: {', '.join(figures)}.", "$muted"))
        if answer:
            return CardText(answer.heading, paragraphs, "success" if answer.right else "error")
        return CardText(f"Move {moment.turn:,}", paragraphs, "accent")

    def _advice(self) -> list[Paragraph]:
        if not (self.review and self.is_reviewed):
            return [Line("Looking for the moments that mattered…", "$muted")]
        rows = [
            Line(
                f"Move {one.turn:,}",
                "",
                one.cause_name,
                "$muted",
                f"{index + 1} ",
                f"moment({index})",
            )
            for index, one in enumerate(self._moments)
        ]
        total = Line(f"{count(len(self.review.mistakes), 'mistake')} in all", "$muted")
        found = [*rows, total] if rows else [Line(NO_MISTAKE, "$success")]
        tip = self._tip
        return (
            [Line(f"Next game: {tip.words}.", "bold $accent"), tip.reason, found]
            if tip
            else [found]
        )

    def _brief_advice(self) -> str:
        no_mistake = NO_MISTAKE if self.is_reviewed and not self._moments else ""
        return f"{no_mistake} {self._tip.sentence if self._tip else ''}"

    def _page_prompt(self) -> Prompt:
        turn = self._account.corner_lost
        corner = (Shortcut("0", f"see move {turn:,}", "corner"),) if turn else ()
        if not self.is_reviewed:
            prompt = self.progress_prompt()
            return prompt._replace(shortcuts=(*prompt.shortcuts, *corner))
        label = f"take lesson {self._tip.lesson.number}" if self._tip else "finish"
        if self._is_on_account:
            label = f"see {count(len(self._moments), 'moment')}" if self._moments else "go on"
        return Prompt("", (Shortcut("Enter", label, "next"), *corner))
