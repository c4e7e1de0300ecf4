"""What the viewer and the moments share: a recorded game, its review, and their common keys."""

from collections.abc import Sequence

from textual.widget import Widget

from tile_tui.game.game import Game
from tile_tui.session.help import Recording, review_task
from tile_tui.session.task import cancel
from tile_tui.training.drills import Sitting
from tile_tui.training.review import Mistake, Review
from tile_tui.ui.board.card_page import CardPage
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.widgets.keybar import Prompt, progress_bar
from tile_tui.ui.widgets.keymap import named
from tile_tui.ui.widgets.screens import NARROW

RECORDING_KEYS = (
    "follow",
    named("train", meaning="drill these mistakes"),
    *("analyse", "copy", "help", "back", "quit"),
)


class RecordingPage(CardPage):
    def __init__(self, recording: Recording, more: Sequence[Widget] = ()) -> None:
        self.recording, self.game, self.timeline = recording, recording.game, recording.timeline
        self.state = self.timeline.state_at(0)
        self.mistake: Mistake | None = None
        """The mistake that was made on the board in view, if any."""
        self.is_second_view = recording.review_task is not None
        """Whether Tab opened this page from the other one, which then owns the review's task."""
        super().__init__(self.state, self.session.symbols_for(self.game.mode), more)

    @property
    def review(self) -> Review | None:
        return self.recording.review_task.answer if self.recording.review_task else None

    @property
    def is_reviewed(self) -> bool:
        return self.review is not None

    @property
    def is_reviewing(self) -> bool:
        return self.recording.review_task is not None and self.recording.review_task.running

    def review_changed(self) -> None:
        raise NotImplementedError

    def start_review(self) -> None:
        """Start the review, unless it is running or complete."""
        recording = self.recording
        recording.on_change = self.review_changed
        if not (self.is_reviewed or self.is_reviewing):
            recording.review_task = review_task(self.session, self.game, self.timeline)
            self.app.start(recording.review_task, lambda: recording.on_change())

    def on_unmount(self) -> None:
        if not self.is_second_view:
            cancel(self.recording.review_task)

    def progress_prompt(self) -> Prompt:
        task = self.recording.review_task
        if task is None or task.has_failed:
            return Prompt("The review failed.", (self.shortcut("review", "try again"),), "warning")
        bar = progress_bar(task.progress, 10 if self.window.width < NARROW else 20)
        return Prompt(f"Reviewing {bar}", (self.shortcut("back", "cancel"),), "accent")

    def who_played(self, mistake: Mistake) -> str:
        who = "You" if self._is_own(mistake) else "The player"
        undone = ", and undid it" if mistake.undone else ""
        return f"{who} slid {mistake.comparison.worse.value}{undone}."

    def marks_for(self, mistake: Mistake, *, with_answer: bool = True) -> Marks:
        label = "you" if self._is_own(mistake) else "played"
        marks = Marks(played=mistake.comparison.worse, played_label=label)
        if with_answer:
            marks = marks._replace(best=mistake.best.direction, cells=mistake.comparison.why.cells)
        return marks

    def action_follow(self) -> None:
        self.play_out(self.mistake and self.mistake.comparison)

    def action_train(self) -> None:
        if self.review and (drills := self.review.drills):
            self.app.open.drills(Sitting(drills, self.session.trainer.seen))

    def action_copy(self) -> None:
        self.app.copy(str(self.board.state.board))

    def action_analyse(self) -> None:
        self.session.count_help(self.game)
        self.app.open.analysis(self.state.board, self.game.mode)

    def action_practise(self) -> None:
        if self.state.board.is_stuck:
            self.app.mention("No move is left here.")
            return
        self.session.count_help(self.game)
        if self.state == self.timeline.state_at(self.state.turns):
            self.app.open.practice(Game.branch(self.game.record, self.state))
        else:
            self.app.open.practice(Game.from_position(self.game.mode, self.state.board))

    def _is_own(self, mistake: Mistake) -> bool:
        first = self.game.first_own_turn
        return first is not None and mistake.turn >= first
