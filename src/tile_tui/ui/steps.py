"""Choosing the guard's step."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from tile_tui.coach.settings import GuardSetting
from tile_tui.coach.wording import guard_summary, step_purpose
from tile_tui.training.steps import READY_RATE, Steps
from tile_tui.ui.widgets.keybar import KeyBar, Prompt, Shortcut
from tile_tui.ui.widgets.keymap import bindings, fixed, rebindable
from tile_tui.ui.widgets.lists import Column, Table
from tile_tui.ui.widgets.screens import Dialog


class StepsScreen(Dialog):
    NAME = "The guard"
    BINDINGS = bindings(
        *(rebindable("up", "move(-1)", "step above"), rebindable("down", "move(1)", "step below")),
        fixed("1", "pick(0)", "that step", shown="1…5"),
        *(fixed(str(number + 1), f"pick({number})") for number in range(1, len(GuardSetting))),
        fixed("enter space", "choose", "choose it"),
        *("help", "back", rebindable("guard", "back", ""), rebindable("quit", "back", "")),
    )
    HELP = f"""\
[b $accent]Wins[/]
A win counts for the strongest step that you had used in that game, or as a win alone if you had \
no stop, hint or undo. It is called helped if you had a hint or an undo.

[b $accent]The next step[/]
A win offers it if you made {READY_RATE} slips or fewer in 100 moves. No step is locked, and the \
step never changes by itself."""

    def __init__(self) -> None:
        super().__init__()
        self._board = self.session.game.board, self.session.game.mode, self.session.level
        steps, now = Steps(), self.session.step
        with self.reporting():
            steps = self.session.history.steps(self.session.category)

        def cells(step: GuardSetting) -> tuple[object, ...]:
            purpose = step_purpose(step, *self._board)
            return "●" if step is now else "", step.number, step, purpose, steps.wins_on(step)

        columns = [Column("", width, "<") for width in (1, 1, 9, 38, 0)]
        self._table: Table[GuardSetting] = Table(columns, cells)
        self._table.fill(list(GuardSetting))
        self._table.cursor = (steps.step_to_try(now) or now).number - 1

    def compose(self) -> ComposeResult:
        keys = Shortcut("Enter", "choose", "choose"), self.shortcut("help"), self.shortcut("back")
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Five steps to winning alone"
            dialog.border_subtitle = f"● your step   ★ wins in {self.session.category.name}"
            about = Static(f"{guard_summary(*self._board)} Start on step 1.", id="about")
            yield from (about, self._table, KeyBar(Prompt("", keys), keep=1))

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
