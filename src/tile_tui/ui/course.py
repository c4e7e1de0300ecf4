"""Training: the lessons, the guard, a game to watch, and the drills that are due."""

from textual.reactive import var

from tile_tui.coach.lessons import Lesson
from tile_tui.coach.profiles import slips_apply
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State
from tile_tui.game.game import Game, Kind
from tile_tui.training.lesson_text import READINGS
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.lesson import marks_of
from tile_tui.ui.widgets.card import SELECTED, CardText, HeadingText, Line
from tile_tui.ui.widgets.keybar import Prompt, Shortcut
from tile_tui.ui.widgets.keymap import bindings, fixed, rebindable

_LESSONS = list(Lesson)
_GUARD, _WATCH, _DRILLS = range(len(Lesson), len(Lesson) + 3)
_NAMES = [*(lesson.rule for lesson in Lesson), "Guarded game", "Watch the habits", "Drills"]
_ABOUT = {
    _GUARD: "A bad move is stopped before you play it, and the guard says why.",
    _WATCH: "A program plays by the habits alone, and names the one behind each move.",
    _DRILLS: "The clear mistakes from your own games, asked until you no longer make them.",
}
_ABOUT_A_LESSON = "About five minutes: a rule, eight positions, and a guided game."


class TrainingScreen(BoardPage):
    NAME = "Training"
    BINDINGS = bindings(
        *(rebindable("up", "move(-1)", "row above"), rebindable("down", "move(1)", "row below")),
        fixed("enter space", "choose", "open it"),
        fixed("1", "open(0)", "that lesson", shown="1…7"),
        *(fixed(str(lesson.number), f"open({lesson.number - 1})") for lesson in _LESSONS[1:]),
        rebindable("guard", f"open({_GUARD})", "play with the guard"),
        rebindable("autoplay", f"open({_WATCH})", "watch the habits"),
        rebindable("train", f"open({_DRILLS})", "your drills"),
        *("help", "back", "quit"),
    )
    HELP = """\
[b $accent]The course[/]
Five habits that you can check by eye, and a lesson on getting out of trouble. \
Take them in order: each one builds on those before it. \
The last lesson stands apart: it is for Doom and Endgame.

[b $accent]Drills[/]
These come from reviews of your own games."""

    row = var(0, init=False)

    def __init__(self) -> None:
        state, symbols = State(READINGS[Lesson.CHAIN][0].board), self.session.symbols_for(CLASSIC)
        super().__init__(state, symbols)
        self._due, self._is_stale = 0, False
        self.set_reactive(TrainingScreen.row, self._load())

    def on_screen_suspend(self) -> None:
        self._is_stale = True

    def on_screen_resume(self) -> None:
        if self._is_stale:
            self.row = self._load()
            self.mutate_reactive(TrainingScreen.row)

    def watch_row(self) -> None:
        self.show()

    def show(self) -> None:
        lesson = _LESSONS[self.row] if self.row < _GUARD else Lesson.CHAIN
        reading = READINGS[lesson][lesson is Lesson.CHAIN]
        self.put(State(reading.board), marks=marks_of(reading, lesson))
        action = f"take lesson {self.row + 1}" if self.row < _GUARD else _NAMES[self.row].lower()
        self.announce(Prompt("", (Shortcut("Enter", action, "choose"),)))
        self.offer(
            Shortcut("↑↓", "choose", "move(1)", "move(-1)"),
            Shortcut("1…7", "lessons"),
            self.shortcut("guard"),
            self.shortcut("autoplay", "watch"),
            self.shortcut("train", "drills"),
        )

    def draw_panel(self) -> None:
        passed = self.session.trainer.passed
        keys = [*"1234567", *map(self.app.keymap.label, ("guard", "autoplay", "train"))]
        notes = ["✓" if lesson in passed else "" for lesson in Lesson]
        notes += "", "", f"{self._due:,} due" if self._due else ""
        rows = [
            Line(
                name,
                SELECTED if row == self.row else "",
                f"{note} ",
                "$success",
                f" {key} ",
                f"open({row})",
            )
            for row, (key, name, note) in enumerate(zip(keys, _NAMES, notes, strict=True))
        ]
        about = Line(_ABOUT.get(self.row, _ABOUT_A_LESSON), "$muted")
        count = f"{len(passed)} of {len(Lesson)} passed"
        card = CardText("The course", [rows[:_GUARD], rows[_GUARD:], about], subtitle=count)
        brief = f"‹ {_NAMES[self.row]}  {notes[self.row]} ›"
        self.fill_panel(HeadingText("Training", note="Five habits to 2048"), card, brief)

    def action_move(self, by: int) -> None:
        self.row = (self.row + by) % (_DRILLS + 1)

    def action_choose(self) -> None:
        self.action_open(self.row)

    def action_open(self, row: int) -> None:
        if row == _GUARD:
            mode = self.session.game.mode
            self.app.open.guarded_game(mode if slips_apply(mode, mode.size) else CLASSIC)
        elif row == _WATCH:
            game = Game.new(CLASSIC, CLASSIC.size)
            self.app.open.practice(
                Game.branch(game.record, game.state, Kind.AUTOPLAY), demonstrates=True
            )
        elif row == _DRILLS:
            self.app.open.drills()
        else:
            self.app.open.lesson(_LESSONS[row])

    def _load(self) -> int:
        """Read the player's progress, and return the row of what they should do next."""
        is_back, self._is_stale, advised = self._is_stale, False, None
        with self.reporting():
            self._due = self.session.trainer.count_due()
            advised = self.session.trainer.lesson_to_practise()
        lesson = self.session.trainer.next_lesson()
        if self.session.game.mode.has_gates and Lesson.GATES not in self.session.trainer.passed:
            lesson = Lesson.GATES
        elif advised and not is_back:
            lesson = advised
        return _LESSONS.index(lesson) if lesson else _GUARD
