"""Choosing the guard's step."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from tile_tui.coach.settings import GuardSetting
from tile_tui.training.steps import Steps
from tile_tui.ui.widgets.keybar import KeyBar, Prompt, Shortcut
from tile_tui.ui.widgets.keymap import bindings, fixed, named
from tile_tui.ui.widgets.lists import Column, Table
from tile_tui.ui.widgets.screens import Dialog

_ABOUT = (
    "The guard stops a bad move before you play it, and says why. "
    "Start on step 1, and go one step lighter after each win."
)


class StepsScreen(Dialog):
    NAME = "The guard"
    BINDINGS = bindings(
        *(named("up", "move(-1)", "step above"), named("down", "move(1)", "step below")),
        fixed("1", "pick(0)", "that step", shown="1…5"),
        *(fixed(str(number + 1), f"pick({number})") for number in range(1, len(GuardSetting))),
        fixed("enter space", "choose", "choose it"),
        *("help", "back", named("guard", "back", ""), named("quit", "back", "")),
    )
    HELP = """\
[b $accent]Wins[/]
A win counts for the strongest step that you had used in that game. It is called helped if you \
had also taken a hint or an undo. The step never changes by itself.

[b $accent]Other boards[/]
In Doom, Endgame and on large boards, the guard stops only a needless risk of losing at once, and \
halving a large tile."""

    def __init__(self) -> None:
        super().__init__()
        steps, now = Steps(), self.session.step
        with self.reporting():
            steps = self.session.history.steps(self.session.category)

        def cells(step: GuardSetting) -> tuple[object, ...]:
            return "●" if step is now else "", step.number, step, step.purpose, steps.wins_on(step)

        columns = [Column("", width, "<") for width in (1, 1, 9, 34, 0)]
        self._table: Table[GuardSetting] = Table(columns, cells)
        self._table.fill(list(GuardSetting))
        self._table.cursor = (steps.suggestion(now) or now).number - 1

    def compose(self) -> ComposeResult:
        keys = Shortcut("Enter", "choose", "choose"), self.shortcut("help"), self.shortcut("back")
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Five steps to winning alone"
            dialog.border_subtitle = f"● your step   ★ wins in {self.session.category.name}"
            yield from (Static(_ABOUT, id="about"), self._table, KeyBar(Prompt("", keys), keep=1))

    def on_table_chosen(self) -> None:
        self.action_choose()

    def action_move(self, by: int) -> None:
        self._table.cursor += by

    def action_pick(self, index: int) -> None:
        self._table.cursor = index
        self.action_choose()

    def action_choose(self) -> None:
        if self.is_active and (step := self._table.selected):
            self.action_back()
            self.session.change_setting("guard", step)
