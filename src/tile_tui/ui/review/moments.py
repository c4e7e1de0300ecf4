"""A review: up to three moments to try and to watch, and then a summary."""

from textual.content import Content
from textual.geometry import Size

from tile_tui.coach.wording import figure_name, figure_text
from tile_tui.engine import Direction
from tile_tui.game.wording import count
from tile_tui.training.drills import Try
from tile_tui.training.review import MOST_MOMENTS, NO_MISTAKE, Mistake, ending_of
from tile_tui.ui.board.stage import Results
from tile_tui.ui.review.page import RECORDING_KEYS, Recording, RecordingPage
from tile_tui.ui.widgets.advice import reason_lines
from tile_tui.ui.widgets.caption import Caption, Card, muted, spaced, spread, stacked
from tile_tui.ui.widgets.keybar import Prompt, Shortcut, clickable
from tile_tui.ui.widgets.keymap import bindings, fixed, named

# A long game's review takes longer than this. It then opens on a moment that it has found so far.
PATIENCE_SECONDS = 2.5


class MomentsScreen(RecordingPage):
    NAME = "Review"
    BINDINGS = bindings(
        *(named(way.value, f"answer('{way.value}')", f"try {way.value}") for way in Direction),
        fixed("enter space", "next", "go on"),
        fixed("1", "moment(0)", "that moment", shown="1 2 3"),
        *(fixed("2", "moment(1)"), fixed("3", "moment(2)")),
        fixed("tab", "all_mistakes", "every mistake"),
        fixed("r", "practise", "play from here"),
        named("review", meaning=""),
        *RECORDING_KEYS,
    )
    HELP = """\
[b $accent]Moments[/]
These are the mistakes that lost the most points. Mistakes close together count as one moment, \
which starts at the first of them.

[b $accent]Causes[/]
The coach plays 200 short games after your move, and 200 after the better one. It tells you what \
differs, and the board shows one typical game of each.

[b $accent]Points to come[/]
This is the mean score over the rest of the game, for a player of your level."""

    def __init__(self, recording: Recording) -> None:
        self._heading, self._card = Caption(id="heading"), Card(id="card")
        self._results = Results(self.app.abilities)
        super().__init__(recording, [self._heading, self._card, self._results])
        self.state = self.timeline.end
        self._seen: set[Mistake] = set()
        self._answer: Try | None = None
        self._is_revealed = False
        self._has_waited = False
        self._awaits_moment = True

    @property
    def _moments(self) -> list[Mistake]:
        return self.review.moments if self.review else []

    def on_mount(self) -> None:
        self.set_timer(PATIENCE_SECONDS, self._stop_waiting)

    def on_screen_resume(self) -> None:
        self.watch_review()
        self.review_changed()

    def review_changed(self) -> None:
        if self.mistake:
            self.draw_panel()
            return
        unseen = [moment for moment in self._moments if moment not in self._seen]
        may_open = self.is_reviewed or (self._has_waited and not self._seen)
        if self._awaits_moment and may_open and unseen and len(self._seen) < MOST_MOMENTS:
            self._open(unseen[0])
        else:
            self._awaits_moment = not self.is_reviewed
            self.show()

    def show(self) -> None:
        self.put(self.state)
        moment, go_on = self.mistake, Shortcut("Enter", "go on", "next")
        keys = [Shortcut("Tab", "every mistake", "all_mistakes")]
        if moment is None:
            self.announce(self._summary_prompt())
            keys += [self.shortcut("train", "drill them")] if self._moments else []
        elif self._is_revealed:
            self.mark(moment)
            self.announce(Prompt("", (go_on, self.shortcut("follow", "watch again"))))
            keys += [Shortcut("r", "play from here", "practise"), self.shortcut("analyse")]
        else:
            self.mark(moment, with_answer=False)
            self.announce(Prompt("Find a better move.", (go_on._replace(label="show me"),)))
            keys.insert(0, self.arrows("try"))
        self.offer(*keys)

    def draw_panel(self) -> None:
        moment, moments = self.mistake, self._moments
        is_numbered = self.is_reviewed and moment in moments
        place = f"{moments.index(moment) + 1} of {len(moments)}" if moment and is_numbered else ""
        title, name = Content.styled("Review", "bold $accent"), muted(self.recording.title)
        self._heading.show(lambda size: stacked([spread(title, Content(place), size.width), name]))
        self._results.clear()
        if moment is None:
            self._card.label("Summary" if self.is_reviewed else "")
            self._card.show(self._draw_summary)
            no_mistake = NO_MISTAKE if self.is_reviewed and not moments else ""
            brief = f"{no_mistake} {ending_of(self.timeline)}"
        elif self._is_revealed:
            self._draw_explanation(moment)
            brief = moment.why.in_full
            if self._answer:
                brief = f"{self._answer.heading}. {brief}"
        else:
            self._card.label(f"Move {moment.turn:,}", tone="accent")
            words = self.who_played(moment), "Another move was clearly better. Which?"
            self._card.show(stacked(words, gap=True))
            brief = f"Move {moment.turn:,}. {words[0]}"
        self.stage.summary.show(Content(self.named(brief.strip())))

    def swiped(self, direction: Direction) -> None:
        self.action_answer(direction.value)

    def action_answer(self, way: str) -> None:
        moment, direction = self.mistake, Direction(way)
        if moment and not self._is_revealed and direction in moment.board.legal_moves:
            drill = moment.as_drill(self.game.mode)
            right = drill.accepts(direction)
            self._answer = Try(drill, direction, right, credited=right)
            self._reveal()

    def action_next(self) -> None:
        if self.mistake and not self._is_revealed:
            self._reveal()
        elif self.mistake:
            self.mistake, self.state = None, self.timeline.end
            self.review_changed()
        elif self.is_reviewed and self.review and (lesson := self.review.next_lesson):
            self.app.open_lesson(lesson)
        elif self.is_reviewed:
            self.action_back()

    def action_follow(self) -> None:
        if self.mistake:
            self._reveal()

    def action_review(self) -> None:
        self.on_screen_resume()

    def action_back(self) -> None:
        if self.mistake is None:
            self.app.reviews.cancel(self.recording.review_task)
        super().action_back()

    def action_moment(self, index: int) -> None:
        if index < len(self._moments):
            self._open(self._moments[index])

    def action_all_mistakes(self) -> None:
        from tile_tui.ui.review.viewer import ViewerScreen

        if self.is_second_view:
            self.app.close(self)
        else:
            self.app.open(ViewerScreen(self.recording, self.mistake))

    def _stop_waiting(self) -> None:
        self._has_waited = True
        if self.is_current:
            self.review_changed()

    def _open(self, moment: Mistake) -> None:
        self.mistake, self.state = moment, moment.state_in(self.timeline)
        self._answer, self._is_revealed = None, False
        self._seen.add(moment)
        self.show()

    def _reveal(self) -> None:
        self._is_revealed = True
        self.show()
        super().action_follow()

    def _draw_explanation(self, moment: Mistake) -> None:
        answer, best, advice = self._answer, moment.best.direction, moment.advice
        if answer:
            self._card.label(answer.heading, tone="success" if answer.right else "error")
        else:
            self._card.label(f"Move {moment.turn:,}", tone="accent")
        verdict = f"{best.value.capitalize()} was better than {moment.played.value}."
        if answer and answer.right and answer.direction is not best:
            verdict = f"{answer.direction.value.capitalize()} is as good as {best.value}."
        named_moves = {best, moment.played}
        if answer and not answer.right and answer.direction is not moment.played:
            verdict = f"{verdict[:-1]} and {answer.direction.value}."
        if answer:
            named_moves.add(answer.direction)
        options = (option for option in advice.options if option.direction in named_moves)
        figures = (f"{o.direction.value} {figure_text(o, advice)}" for o in options)
        paragraphs = [
            Content.styled(verdict, "bold"),
            stacked(reason_lines(moment.why, self.board.symbols)),
            muted(self.named(f"{figure_name(advice)}: {', '.join(figures)}.")),
        ]
        self._card.show(spaced(paragraphs))
        self._results.show_for(
            moment.board, self.game.mode, [best, moment.played], self.board.symbols
        )

    def _draw_summary(self, size: Size) -> Content:
        review, paragraphs = self.review, [Content(self.named(ending_of(self.timeline)))]
        if not (review and review.complete):
            paragraphs.append(muted("Looking for the moments that mattered…"))
        elif not review.moments:
            paragraphs.insert(0, Content.styled(NO_MISTAKE, "bold $success"))
        else:
            lines = []
            for index, moment in enumerate(review.moments):
                name = Content.assemble((f"{index + 1} ", "bold $accent"), f"Move {moment.turn:,}")
                line = spread(name, muted(moment.cause_name), size.width)
                lines.append(clickable(line, f"screen.moment({index})"))
            total = muted(f"{count(len(review.mistakes), 'mistake')} in all")
            paragraphs.append(stacked([*lines, total]))
        if review and review.complete and (lesson := review.next_lesson):
            paragraphs.append(Content.styled(f"Next game: {lesson.rule.lower()}.", "bold $accent"))
        return spaced(paragraphs)(size)

    def _summary_prompt(self) -> Prompt:
        if not (self.review and self.review.complete):
            return self.progress_prompt()
        lesson = self.review.next_lesson
        if lesson is None:
            return Prompt("", (Shortcut("Enter", "finish", "next"),))
        # The panel already gives the advice, if it is in view.
        text = "" if self.stage.panel.display else f"Next game: {lesson.rule.lower()}."
        return Prompt(text, (Shortcut("Enter", f"take lesson {lesson.number}", "next"),), "accent")
