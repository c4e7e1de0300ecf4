"""The analysis board: any position, with the coach's answer after every change."""

from textual import events
from textual.content import Content

from tile_tui.coach.explain.figures import player_name
from tile_tui.engine import Board, Direction, PositionError
from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State
from tile_tui.game.game import Game, describe
from tile_tui.game.wording import printable
from tile_tui.lessons.analysis import Analysis
from tile_tui.lessons.hints import Hint
from tile_tui.ui.board.marks import Marks
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.kit.advice import reason_lines, show_advice, waiting
from tile_tui.ui.kit.bindings import bindings, fixed, named
from tile_tui.ui.kit.caption import Caption, Card, muted, spread, stacked
from tile_tui.ui.kit.host import Host
from tile_tui.ui.kit.keybar import Prompt, Shortcut, progress_bar

_STEPS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


class AnalysisScreen(BoardPage):
    NAME = "Analysis board"
    BINDINGS = bindings(
        *(named(way, f"go('{way}')", f"slide or go {way}") for way in _STEPS),
        fixed("tab", "switch", "slide or edit"),
        fixed("1", "type('1')", "type a tile", shown="1…9"),
        *(fixed(digit, f"type('{digit}')") for digit in "023456789"),
        named("faster", "scale(True)", "double the tile"),
        named("slower", "scale(False)", "halve the tile"),
        fixed("space . backspace delete", f"set({EMPTY})", "empty the cell", shown="Space"),
        fixed("x", f"set({DOUBLER})", "a gate", shown="x /"),
        fixed("/", f"set({HALVER})"),
        fixed("n", "new_tiles", "who places new tiles"),
        fixed("enter", "enter", "play from here"),
        *("undo", "copy", "help", "back", "quit"),
    )
    HELP = """\
[b $accent]Set a position[/]
Paste one, or press Tab and type over the cells. The first digits are enough: [b]5[/] is 512. \
A click picks a cell, more clicks or the wheel change it, and a right click empties it.

[b $accent]Follow a game played elsewhere[/]
Press [b]n[/]. After each slide, put the new tile where it fell: go there and press [b]2[/] or \
[b]4[/], or click for a 2 and right-click for a 4.

Nothing here is stored."""

    def __init__(self, host: Host, board: Board, mode: Mode) -> None:
        self._heading, self._card = Caption(id="heading"), Card(id="card")
        super().__init__(host, State(board), "numeric", [self._heading, self._card])
        self.analysis = Analysis(board, mode)
        self._editing = False
        self._by_chance = True
        self._cursor = 0
        self._typed = ""
        self._hint: Hint | None = None
        self._solved = 0.0
        self._failed = False

    def on_screen_resume(self) -> None:
        self._changed()

    def on_unmount(self) -> None:
        self.host.hints.cancel(self)

    def pasted(self, text: str) -> None:
        try:
            self.analysis.load(Board.parse(text))
        except PositionError as error:
            self.host.mention(f"{printable(error)}.", title="Not a position")
        else:
            self._cursor, self._typed = 0, ""
            self._changed()

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        self._scroll(event, up=True)

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        self._scroll(event, up=False)

    def show(self, before: State | None = None) -> None:
        analysis, hint = self.analysis, self._hint
        self.put(analysis.state, before)
        best = hint.advice.best if hint and hint.advice.settled else None
        if self._has_cursor:
            self.board.marks = Marks(best, cursor=self._cursor)
        else:
            self.board.marks = Marks(best, cells=hint.why.cells if hint else ())
        self.announce(self._status())
        self.offer(
            self.arrows("go" if self._has_cursor else "slide"),
            Shortcut("Tab", "slide" if self._editing else "edit", "switch"),
            Shortcut("n", "place tiles" if self._by_chance else "let tiles fall", "new_tiles"),
            self.shortcut("undo"),
            self.shortcut("copy"),
            Shortcut("Enter", "play from here", "enter"),
        )

    def draw_panel(self) -> None:
        analysis, hint = self.analysis, self._hint
        title, name = (
            Content.styled("Analysis", "bold $accent"),
            describe(analysis.mode, analysis.board.size),
        )
        tiles = muted("New tiles fall by chance" if self._by_chance else "You place the new tiles")
        self._heading.show(lambda size: stacked([spread(title, Content(name), size.width), tiles]))
        if hint is None:
            self._card.label("Moves")
            self._card.show(muted(self._why_no_answer() or waiting(failed=self._failed)))
            self.stage.summary.show(Content())
            return
        self._card.label("Moves", player_name(hint.advice.method, hint.advice.level))
        show_advice(self._card, hint.advice, reason_lines(hint.why))
        self.stage.summary.show(Content(hint.why.sentence))

    def swiped(self, direction: Direction) -> None:
        if not self.analysis.placing:
            self._editing = False
            self.action_go(direction.value)

    def clicked(self, cell: int, button: int) -> None:
        again, self._cursor = self._editing and cell == self._cursor, cell
        if self.analysis.placing:
            self.action_type("4" if button == 3 else "2")
        elif button == 3:
            self.action_set(EMPTY)
        elif again:
            self.action_scale(True)
        else:
            self._editing, self._typed = True, ""
            self.show()

    def action_go(self, way: str) -> None:
        analysis, before = self.analysis, self.analysis.state
        self._typed = ""
        if self._has_cursor:
            (rows, columns), (down, across) = analysis.board.size, _STEPS[way]
            row, column = divmod(self._cursor, columns)
            self._cursor = (row + down) % rows * columns + (column + across) % columns
            self.show()
        elif analysis.slide(Direction(way), by_chance=self._by_chance):
            if analysis.placing:
                self._cursor = analysis.board.cells.index(EMPTY)
            self._changed(before if self._by_chance else None)

    def action_switch(self) -> None:
        self._editing, self._typed = not self._editing, ""
        self.show()

    def action_new_tiles(self) -> None:
        self._by_chance = not self._by_chance
        self.show()

    def action_type(self, digit: str) -> None:
        analysis = self.analysis
        if analysis.placing:
            if digit in "24" and analysis.board.cells[self._cursor] == EMPTY:
                self.action_set(int(digit))
        elif self._typed and (tile := analysis.tile_beginning(self._typed + digit)):
            analysis.set(self._cursor, tile, amend=True)
            self._typed += digit
            self._changed()
        elif digit == "0" or (tile := analysis.tile_beginning(digit)):
            self.action_set(EMPTY if digit == "0" else tile or EMPTY)
            self._typed = digit.strip("0")

    def action_scale(self, up: bool) -> None:
        self.action_set(self.analysis.scaled(self._cursor, up=up))

    def action_set(self, value: int) -> None:
        self._editing, self._typed = self._editing or not self.analysis.placing, ""
        self.analysis.set(self._cursor, value)
        self._changed()

    def action_undo(self) -> None:
        self.analysis.undo()
        self._cursor, self._typed = min(self._cursor, len(self.analysis.board.cells) - 1), ""
        self._changed()

    def action_copy(self) -> None:
        self.host.copy(str(self.analysis.board))

    def action_enter(self) -> None:
        if self.analysis.placing:
            self.action_type("2")
        elif not self._why_no_answer():
            self.host.open_practice(Game.from_position(self.analysis.mode, self.analysis.board))

    @property
    def _has_cursor(self) -> bool:
        return self._editing or self.analysis.placing

    def _scroll(self, event: events.MouseEvent, *, up: bool) -> None:
        if (cell := self.board.cell_at(event.screen_offset)) is not None:
            self._cursor = cell
            self.action_scale(up)

    def _why_no_answer(self) -> str:
        board = self.analysis.board
        if self.analysis.placing:
            return "Place the new tile."
        if board.best_tile == EMPTY:
            return "The board has no tile."
        return "No move is left." if board.is_stuck else ""

    def _changed(self, before: State | None = None) -> None:
        self._hint, self._solved, self._failed = None, 0.0, False
        self.host.hints.cancel(self)
        if not self._why_no_answer():
            request = self.session.helpdesk.hint_on(self.analysis.board, self.analysis.mode)
            self.host.hints.ask(self, request, self._hinted, self._solving, self._gave_up)
        self.show(before)

    def _hinted(self, hint: Hint) -> None:
        self._hint, self._solved = hint, 0.0
        self.show()

    def _gave_up(self) -> None:
        self._solved, self._failed = 0.0, True
        self.show()

    def _solving(self, share: float) -> None:
        self._solved = share
        self.announce(self._status())

    def _status(self) -> Prompt:
        if self.analysis.placing:
            keys = Shortcut("2", "a two", "type('2')"), Shortcut("4", "a four", "type('4')")
            return Prompt("Where did the new tile fall?", keys, "accent")
        if self._solved:
            return Prompt(f"Solving this board {progress_bar(self._solved, 20)}", tone="accent")
        if self._editing and self.stage.panel.display:
            scale = f"{self.host.keymap.label('slower')} {self.host.keymap.label('faster')}"
            keys = (
                Shortcut(scale, "halve, double", "scale(True)", "scale(False)"),
                Shortcut("Space", "empty", f"set({EMPTY})"),
            )
            return Prompt("Type a tile, or paste a position.", keys, "accent")
        if self._hint and not self.stage.panel.display:
            return Prompt(self._hint.headline, tone="success")
        return Prompt(self._why_no_answer(), tone="warning")
