"""The review: a summary, then every mistake, and the chances at any move."""

from bisect import bisect_left
from functools import partial

from textual.content import Content

from tile_tui.coach.answers import Drill, Figure, Habit, Lesson
from tile_tui.coach.figures import player_name
from tile_tui.engine import Direction
from tile_tui.engine.state import State
from tile_tui.game.game import Game, Kind
from tile_tui.game.record import Timeline
from tile_tui.game.wording import rounded
from tile_tui.session.help import review_task
from tile_tui.session.worker import Task
from tile_tui.training.drills import SITTING, Sitting
from tile_tui.training.requests import Hint, find_hint
from tile_tui.training.review import ACCURACY_MEANS, Mistake, Review
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.review import cards
from tile_tui.ui.review.viewer import PRACTISE, VIEWER_KEYS, Viewer
from tile_tui.ui.widgets.advice import reason_lines, show_advice, waiting
from tile_tui.ui.widgets.caption import Caption, Card, muted
from tile_tui.ui.widgets.chart import Chart
from tile_tui.ui.widgets.keybar import Prompt, Shortcut, progress_bar
from tile_tui.ui.widgets.keymap import ARROWS, bindings, fixed, named
from tile_tui.ui.widgets.screens import NARROW

_GRAPH_COLUMNS = 200


class ReviewScreen(Viewer):
    NAME = "Review"
    CSS_PATH = "review.tcss"
    BINDINGS = bindings(
        named("down", "next(1)", "next mistake"),
        named("up", "next(-1)", "last mistake"),
        named("follow", meaning="follow both moves on"),
        fixed("1", "lesson(1)", "that lesson", shown="1…5"),
        *(fixed(str(number), f"lesson({number})") for number in range(2, len(Habit) + 1)),
        fixed("tab", "summary", "summary"),
        named("train", meaning="try these again"),
        *VIEWER_KEYS,
    )
    HELP = f"""\
[b $accent]Points to come[/]
The coach plays each move on many times, as a player of your level would, and takes the mean. \
[b]risk[/] is the chance that the very next tile ends the game.

[b $accent]Habits and exceptions[/]
A reason names the habit that prefers the better move. Where your move kept the habits and still \
did worse, it is an exception.

[b $accent]Grades, by the share of them lost[/]
[$error]▲[/] blunder  [$warning]◆[/] mistake  • inaccuracy  · slip

[b $accent]Accuracy[/]
This is {ACCURACY_MEANS}."""

    def __init__(self, game: Game, timeline: Timeline, title: str) -> None:
        self._heading, self._card = Caption(id="heading"), Card(id="card")
        self._chart = Chart("Outlook", last=max(timeline.end.turns, 1))
        self._list = Card("Mistakes", id="mistakes")
        panel = [self._heading, self._chart, self._card, self._list]
        super().__init__(game, timeline, title, panel)
        self.state = timeline.end
        self._job = review_task(self.session, game, timeline)
        self.review: Review | None = None
        self._who = "The coach" if game.kind is Kind.AUTOPLAY else "You"
        self._on_summary = True
        self._mistake: Mistake | None = None
        self._hint_task: Task[Hint] | None = None

    def on_screen_resume(self) -> None:
        """Another screen may have taken the coach away in the meantime."""
        if not (self.review and self.review.complete) and not self._job.running:
            self.app.reviews.start(self._job, self._job_changed)
        self._ask_chances()

    def on_unmount(self) -> None:
        self.app.reviews.cancel(self._job)
        self.app.hints.cancel(self._hint_task)

    def moved(self, before: State | None) -> None:
        standing = (m for m in self._mistakes if not m.undone and m.turn == self.state.turns + 1)
        self._look_at(next(standing, None), before)

    def show(self, before: State | None = None) -> None:
        mistake, marks = self._mistake, Marks()
        if mistake:
            marks = Marks(mistake.best.direction, mistake.played, mistake.why.cells)
        elif self._on_summary and self.review and self.review.homeless:
            marks = Marks(played=self._played)
        self.put(self.state, before)
        self.board.marks = marks
        self.announce(self._status())
        keys = [Shortcut("←→", "step", "step(1)", "step(-1)")]
        if self._mistakes:
            keys.insert(0, Shortcut("↑↓", "mistakes", "next(1)", "next(-1)"))
            keys += [self.shortcut("follow")] if mistake else []
            keys.append(self.shortcut("train", "try these again"))
        if not self._on_summary:
            keys.append(Shortcut("Tab", "summary", "summary"))
        self.offer(*keys, PRACTISE, self.shortcut("analyse"))

    def draw_panel(self) -> None:
        review, mistake = self.review, self._mistake
        level = muted(player_name(review.method, review.level) if review else "")
        self._heading.show(partial(cards.heading, self.heading, level))
        self._chart.cursor = min(self.state.turns, self.last)
        if review:
            self._list.show(partial(cards.mistake_list, review, mistake))
        if self._on_summary:
            self._card.label("Summary")
            self._card.show(partial(cards.summary, review, self.timeline) if review else Content())
            self.stage.summary.show(cards.summary_line(review) if review else Content())
        elif mistake:
            place = f"{self._mistakes.index(mistake) + 1} of {len(self._mistakes)}"
            self._card.label(
                f"Move {mistake.turn:,}: {mistake.grade}", place, cards.TONES[mistake.grade]
            )
            note = (
                muted("You took this move back.") if mistake.undone else self._thought(mistake.turn)
            )
            show_advice(
                self._card,
                mistake.advice,
                [*reason_lines(mistake.why, self.board.symbols), note],
                mistake.played,
            )
            self.stage.summary.show(Content(mistake.why.sentence))
        else:
            self._draw_ordinary_move()

    def action_next(self, way: int) -> None:
        mistakes = self._mistakes
        if self._on_summary:
            index = 0 if way > 0 else len(mistakes) - 1
        elif self._mistake:
            index = mistakes.index(self._mistake) + way
        else:
            following = bisect_left(mistakes, self.state.turns + 1, key=lambda m: m.turn)
            index = following if way > 0 else following - 1
        if 0 <= index < len(mistakes):
            self.action_mistake(index)
        else:
            self.action_summary()

    def action_mistake(self, index: int) -> None:
        self.pause()
        self.state = self._state_of(self._mistakes[index])
        self._look_at(self._mistakes[index])

    def action_summary(self) -> None:
        self.pause()
        review, self._on_summary, self._mistake = self.review, True, None
        if review and review.homeless:
            self.state = self.timeline.state_at(review.homeless.turn - 1)
        elif review and review.turning_point:
            self._mistake = review.turning_point
            self.state = self._state_of(self._mistake)
        else:
            self.state = self.timeline.end
        self.show()

    def action_follow(self) -> None:
        if mistake := self._mistake:
            best = mistake.best.direction
            self.follow(mistake.board, self.game.mode, [mistake.played, best], best)

    def action_lesson(self, number: int) -> None:
        self.app.open_lesson(list(Lesson)[number - 1])

    def action_train(self) -> None:
        if self.review and self.review.mistakes:
            drills = (
                Drill(self.game.mode, m.board, m.played, m.advice)
                for m in self.review.worth_drilling[:SITTING]
            )
            self.app.open_drills(Sitting(drills, self.session.trainer.seen))

    @property
    def _mistakes(self) -> tuple[Mistake, ...]:
        return self.review.mistakes if self.review else ()

    @property
    def _played(self) -> Direction | None:
        turn = self.state.turns
        return (
            next(self.timeline.record.moves(turn, turn + 1)).direction if turn < self.last else None
        )

    def _state_of(self, mistake: Mistake) -> State:
        """A move that was undone may have been made on a board that the game no longer has."""
        state = self.timeline.state_at(min(mistake.turn - 1, self.last))
        return state if state.board == mistake.board else State(mistake.board, turns=state.turns)

    def _look_at(self, mistake: Mistake | None, before: State | None = None) -> None:
        self._on_summary, self._mistake = False, mistake
        self.show(before)
        self._ask_chances()

    def _ask_chances(self) -> None:
        board = self.state.board
        if self.review and not (
            self._on_summary or self._mistake or self.playing or board.is_stuck
        ):
            self._hint_task = Task(partial(find_hint, board, self.game.mode, self.review.level))
            self.app.hints.start(self._hint_task, self.draw_panel)

    def _job_changed(self) -> None:
        if self._job.failure:
            self.action_back()
        elif self._job.answer and self._job.answer is not self.review:
            self._reviewed(self._job.answer)
        else:
            self.announce(self._status())

    def _reviewed(self, review: Review) -> None:
        self.review = review
        signs = {
            m.turn - 1: Content.styled(cards.SIGNS[m.grade], f"${cards.TONES[m.grade]}")
            for m in reversed(review.worst_first)
        }
        self._chart.mark(signs)
        if review.graph:
            # From a little below its lowest point, or the line would be all but flat.
            low, top = min(scores := [score for _, score in review.graph]), max(scores)
            floor = max(low - (top - low) / 4, 0)
            self._chart.plot(
                [score - floor for score in _evenly(review.graph, self.last)], top - floor
            )
            if review.figure is Figure.POINTS:
                self._chart.border_title = "Score in prospect"
                self._chart.border_subtitle = f"{rounded(floor)} to {rounded(top)}"
        if self._on_summary:
            self.action_summary()
        elif self._mistake in review.mistakes:
            self.show()
        else:
            self.moved(None)

    def _draw_ordinary_move(self) -> None:
        played, hint, turn = (
            self._played,
            self._hint_task and self._hint_task.answer,
            self.state.turns + 1,
        )
        title = f"Move {turn:,} of {self.last:,}" if played else "The last position"
        self._card.label(title)
        words: list[Content | str] = (
            [f"{self._who} played {played.value}.", self._thought(turn)] if played else []
        )
        if self.state.board.is_stuck:
            self._card.show(Content("No move is left."))
        elif hint and hint.board == self.state.board:
            show_advice(self._card, hint.advice, words, played)
        else:
            self._card.show(muted("" if self.playing else waiting(self._hint_task)))
        self.stage.summary.show(Content(f"{title}. {words[0] if words else ''}"))

    def _thought(self, turn: int) -> Content:
        took = self.timeline.durations[turn - 1]
        return muted("" if took is None else f"You thought for {took / 1000:.1f} s.")

    def _status(self) -> Prompt:
        mistake, narrow = self._mistake, self.window.width < NARROW
        if mistake and not self._on_summary:
            played, best = (
                f"{ARROWS[way]} {way.value}" for way in (mistake.played, mistake.best.direction)
            )
            text = f"{self._who} played {played}; {best} was better."
            return Prompt(text, tone=cards.TONES[mistake.grade])
        if not (self.review and self.review.complete):
            bar = progress_bar(self._job.progress, 10 if narrow else 20)
            return Prompt(
                f"Reviewing {self._job.progress:5.1%} {bar}",
                (self.shortcut("back", "cancel"),),
                "accent",
            )
        if self._on_summary and (habit := self.review.next_habit):
            lesson = Shortcut(
                str(Lesson(habit).number), "take its lesson", f"lesson({Lesson(habit).number})"
            )
            # The summary in the panel ends with the rule, so it is not said twice.
            text = "Practise that habit." if self.stage.panel.display else cards.next_game(habit)
            return Prompt(text, (lesson,), "accent")
        if self._on_summary and self.review.shown_accuracy is not None and not narrow:
            return Prompt(f"Accuracy is {ACCURACY_MEANS}.", tone="muted")
        return Prompt("", (PRACTISE, self.shortcut("analyse")))


def _evenly(graph: tuple[tuple[int, float], ...], last: int) -> list[float]:
    """The graph at even steps through the game."""
    turns = [turn for turn, _ in graph]
    steps = (1 + column * (last - 1) / (_GRAPH_COLUMNS - 1) for column in range(_GRAPH_COLUMNS))
    return [graph[min(bisect_left(turns, turn), len(graph) - 1)][1] for turn in steps]
