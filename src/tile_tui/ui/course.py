"""Training: the lessons, the guard, a game to watch, and the drills that are due."""

from textual.content import Content
from textual.geometry import Size

from tile_tui.coach.answers import Lesson
from tile_tui.engine.modes import CLASSIC
from tile_tui.engine.state import State
from tile_tui.training.lesson_text import READINGS
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.lesson import marks_of
from tile_tui.ui.widgets.caption import Caption, Card, muted, spread, stacked
from tile_tui.ui.widgets.keybar import Prompt, Shortcut, clickable
from tile_tui.ui.widgets.keymap import bindings, fixed, named
from tile_tui.ui.widgets.lists import SELECTED

_LESSONS = list(Lesson)
_GUARD, _WATCH, _DRILLS = range(len(Lesson), len(Lesson) + 3)
_ABOUT = {
    _GUARD: "A bad move is stopped before you play it, and the guard says why.",
    _WATCH: "A program plays by the habits alone, and names the one behind each move.",
    _DRILLS: "The clear mistakes from your own games, asked until you no longer make them.",
}
_ABOUT_A_LESSON = "About five minutes: a rule, eight positions, and a guided game."


class TrainingScreen(BoardPage):
    NAME = "Training"
    BINDINGS = bindings(
        *(named("up", "move(-1)", "row above"), named("down", "move(1)", "row below")),
        fixed("enter space", "choose", "open it"),
        fixed("1", "open(0)", "that lesson", shown="1…6"),
        *(fixed(str(lesson.number), f"open({lesson.number - 1})") for lesson in _LESSONS[1:]),
        named("guard", f"open({_GUARD})", "play with the guard"),
        named("autoplay", f"open({_WATCH})", "watch the habits"),
        named("train", f"open({_DRILLS})", "your drills"),
        *("help", "back", "quit"),
    )
    HELP = """\
[b $accent]The course[/]
Five habits that you can check by eye, and a lesson on getting out of trouble. \
Take them in order: each one builds on those before it.

[b $accent]Drills[/]
These come from reviews of your own games."""

    def __init__(self) -> None:
        self._heading, self._card = Caption(id="heading"), Card("The course", id="card")
        state, symbols = State(READINGS[Lesson.CHAIN][0].board), self.session.symbols_for(CLASSIC)
        super().__init__(state, symbols, [self._heading, self._card])
        self._passed: set[Lesson] = set()
        self._due = self.row = 0
        self._is_stale = False
        self._load()

    def on_screen_suspend(self) -> None:
        self._is_stale = True

    def on_screen_resume(self) -> None:
        if self._is_stale:
            self._load()
            self.show()

    def show(self) -> None:
        lesson = _LESSONS[self.row] if self.row < _GUARD else Lesson.CHAIN
        reading = READINGS[lesson][lesson is Lesson.CHAIN]
        self.put(State(reading.board))
        self.board.marks = marks_of(reading)
        action = f"take lesson {self.row + 1}" if self.row < _GUARD else self._names()[self.row]
        self.announce(Prompt("", (Shortcut("Enter", action.lower(), "choose"),)))
        self.offer(
            Shortcut("↑↓", "choose", "move(1)", "move(-1)"),
            Shortcut("1…6", "lessons"),
            self.shortcut("guard"),
            self.shortcut("autoplay", "watch"),
            self.shortcut("train", "drills"),
        )

    def draw_panel(self) -> None:
        self._heading.show(
            stacked([Content.styled("Training", "bold $accent"), muted("Five habits to 2048")])
        )
        self._card.label("The course", f"{len(self._passed)} of {len(Lesson)} passed")
        self._card.show(self._draw_list)
        self.stage.summary.show(
            Content(f"‹ {self._names()[self.row]}  {self._notes()[self.row]} ›")
        )

    def action_move(self, by: int) -> None:
        self.row = (self.row + by) % (_DRILLS + 1)
        self.show()

    def action_choose(self) -> None:
        self.action_open(self.row)

    def action_open(self, row: int) -> None:
        if row == _GUARD:
            self.app.play_guarded()
        elif row == _WATCH:
            self.app.open_demonstration()
        elif row == _DRILLS:
            self.app.open_drills()
        else:
            self.app.open_lesson(_LESSONS[row])

    def _load(self) -> None:
        self._is_stale = False
        self._passed = self.session.trainer.passed_lessons()
        with self.reporting():
            self._due = self.session.trainer.count_due()
        lesson = self.session.trainer.next_lesson()
        self.row = _LESSONS.index(lesson) if lesson else _GUARD

    def _names(self) -> list[str]:
        return [
            *(lesson.rule for lesson in Lesson),
            "Guarded game",
            "Watch the habits",
            "Drills",
        ]

    def _notes(self) -> list[str]:
        ticks = ["✓" if lesson in self._passed else "" for lesson in Lesson]
        return [*ticks, "", "", f"{self._due:,} due" if self._due else ""]

    def _draw_list(self, size: Size) -> Content:
        keymap, lines = self.app.keymap, []
        keys = [
            *(str(lesson.number) for lesson in Lesson),
            *map(keymap.label, ("guard", "autoplay", "train")),
        ]
        for row, (key, name, note) in enumerate(
            zip(keys, self._names(), self._notes(), strict=True)
        ):
            left = Content.assemble((f" {key} ", "$accent"), name)
            line = spread(left, Content.styled(f"{note} ", "$success"), size.width)
            if row == self.row:
                line = Content.styled(line.plain, SELECTED)
            lines += [Content()] if row == _GUARD else []
            lines.append(clickable(line, f"screen.open({row})"))
        about = muted(_ABOUT.get(self.row, _ABOUT_A_LESSON))
        return stacked(["", stacked(lines, gap=size.height >= 28), "", about])
