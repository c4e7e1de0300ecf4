"""The analysis board: any position, with the coach's answer after every change."""

from textual import events

from tile_tui.coach.explaining import Comparison
from tile_tui.engine import Board, Direction, PositionError
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import format_size
from tile_tui.engine.state import State
from tile_tui.game.formats import is_game_text
from tile_tui.game.game import Game, describe
from tile_tui.game.positions import parse_given, remarks_on
from tile_tui.game.wording import printable
from tile_tui.session.coach_tasks import analysis_task
from tile_tui.session.task import Task, cancel
from tile_tui.training.analysis import Analysis
from tile_tui.ui.analysis.editing import Editor
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.board.painter import hint_marks
from tile_tui.ui.widgets.advice import headline, solving_prompt, with_advice
from tile_tui.ui.widgets.card import CardText, HeadingText, Line
from tile_tui.ui.widgets.keybar import Prompt, Shortcut
from tile_tui.ui.widgets.keymap import bindings, fixed, rebindable

_FOR_EXPONENTS = "press ^"
_NO_ANSWER = "The coach did not answer. It tries again on the next position."


class AnalysisScreen(BoardPage):
    NAME = "Analysis board"
    BINDINGS = bindings(
        *(
            rebindable(way.value, f"go('{way.value}')", f"slide or go {way.value}")
            for way in Direction
        ),
        fixed("tab", "switch", "slide or edit"),
        fixed("1", "type('1')", "type a tile", shown="1…9"),
        *(fixed(key, f"type('{key}')") for key in "023456789._,|;/x[]"),
        fixed("space", "type(' ')"),
        fixed("backspace", "backspace"),
        fixed("delete", "erase", "empty the cell"),
        rebindable("faster", "scale(True)", "double the tile"),
        rebindable("slower", "scale(False)", "halve the tile"),
        rebindable("modes", "turn", "mirror or turn"),
        fixed("^", "exponents", "read as exponents"),
        fixed("n", "track_game", "track a game"),
        "follow",
        fixed("enter", "enter", "play from here"),
        *("undo", "copy", "help", "back", "quit"),
    )
    HELP = """\
[b $accent]Set a position[/]
Paste one, or type it row by row, with [b].[/] for an empty cell: [b]2 4 . 16|. . x2 8[/]. \
A click picks a cell, more clicks or the wheel change it, and \
a right click empties it.

[b $accent]Track a game played elsewhere[/]
Set its position, and press [b]n[/]. That starts a practice game in which you place \
each new tile."""

    def __init__(self, board: Board, mode: Mode, *, exponents: bool) -> None:
        super().__init__(State(board), self.session.symbols_for(mode))
        self.analysis = Analysis(board, mode)
        self._editor = Editor(self.analysis, exponents=exponents)
        self._last_paste = "", self.analysis.state
        """The text, and the state that it left."""
        self._hint_task: Task[Comparison] | None = None

    @property
    def _hint(self) -> Comparison | None:
        return self._hint_task.answer if self._hint_task else None

    def on_screen_resume(self) -> None:
        self._changed()

    def on_unmount(self) -> None:
        cancel(self._hint_task)

    def pasted(self, text: str) -> None:
        if is_game_text(text):
            self.app.open.pasted_game(text)
            return
        try:
            board = parse_given(text, exponents=self._editor.exponents, remedy=_FOR_EXPONENTS)
        except PositionError as error:
            self.app.mention(f"{printable(error)}.", title="Not a position")
        else:
            self.analysis.load(board)
            self._editor.go_to(0)
            self._changed()
            for remark in remarks_on(text, board, self.analysis.mode, _FOR_EXPONENTS):
                self.app.mention(f"{remark}.", title="Check the board")
        self._last_paste = text, self.analysis.state

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        self._scroll(event, up=True)

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        self._scroll(event, up=False)

    def show(self, before: State | None = None) -> None:
        editor, hint = self._editor, self._hint
        self.board.symbols = self.session.symbols_for(self.analysis.mode)
        marks = hint_marks(hint)
        if editor.editing:
            marks = marks._replace(cells=(), cursor=editor.cursor)
        self.put(self.analysis.state, before, marks)
        self.announce(self._status())
        self.offer(
            self.arrows("go" if editor.editing else "slide"),
            Shortcut("Tab", "slide" if editor.editing else "edit", "switch"),
            Shortcut("n", "track a game", "track_game"),
            self.shortcut("modes", "turn"),
            self.shortcut("undo"),
            self.shortcut("copy"),
            Shortcut("Enter", "play from here", "enter"),
        )

    def draw_panel(self) -> None:
        analysis, hint = self.analysis, self._hint
        note = "Reading numbers as exponents" if self._editor.exponents else ""
        heading = HeadingText("Analysis", describe(analysis.mode, analysis.board.size), note)
        if hint is None:
            has_failed = self._hint_task and self._hint_task.has_failed
            words = self._why_no_answer() or (_NO_ANSWER if has_failed else "Thinking…")
            self.fill_panel(heading, CardText("Moves", [Line(words, "$muted")]), "")
            return
        card = with_advice(CardText("Moves"), hint.advice, hint.why, self.board.symbols)
        self.fill_panel(heading, card, hint.why.sentence)
        self.results.show_for(analysis.board, analysis.mode, hint.ways, self.board.symbols)

    def swiped(self, direction: Direction) -> None:
        self._editor.editing = False
        self.action_go(direction.value)

    def clicked(self, cell: int, button: int) -> None:
        editor = self._editor
        again = editor.editing and cell == editor.cursor
        editor.go_to(cell)
        if button == 3:
            editor.erase()
        elif again:
            editor.scale(up=True)
        else:
            editor.editing = True
        self._changed()

    def action_go(self, way: str) -> None:
        before = self.analysis.state
        if self._editor.editing:
            self._editor.move_cursor(Direction(way))
            self.show()
        elif self.analysis.slide(Direction(way)):
            self._changed(before)

    def action_switch(self) -> None:
        self._editor.editing = not self._editor.editing
        self._editor.go_to(self._editor.cursor)
        self.show()

    def action_exponents(self) -> None:
        self._editor.exponents = not self._editor.exponents
        text, state = self._last_paste
        if text and state is self.analysis.state:
            self.pasted(text)
        self.show()

    def action_track_game(self) -> None:
        if not self._why_no_answer():
            self.app.open.practice(Game.tracked(self.analysis.mode, self.analysis.board))

    def action_type(self, key: str) -> None:
        self._editor.type(key)
        self._changed()

    def action_backspace(self) -> None:
        self._editor.backspace()
        self._changed()

    def action_erase(self) -> None:
        self._editor.erase()
        self._changed()

    def action_scale(self, up: bool) -> None:
        self._editor.scale(up=up)
        self._changed()

    def action_turn(self) -> None:
        self.analysis.turn()
        self._editor.go_to(self._editor.cursor)
        self._changed()

    def action_undo(self) -> None:
        self.analysis.undo()
        self._editor.go_to(self._editor.cursor)
        self._changed()

    def action_follow(self) -> None:
        self.play_out(self._hint)

    def action_copy(self) -> None:
        self.app.copy(str(self.analysis.board))

    def action_enter(self) -> None:
        if self._typed_size:
            self.analysis.undo()
            self.pasted(self._editor.text)
        elif not self._why_no_answer():
            self.app.open.practice(Game.from_position(self.analysis.mode, self.analysis.board))

    @property
    def _typed_size(self) -> str:
        """The size of the typed position, if it is complete and is not this board's size."""
        board = self._editor.typed_board
        return format_size(board.size) if board and board.size != self.analysis.board.size else ""

    def _scroll(self, event: events.MouseEvent, *, up: bool) -> None:
        if (cell := self.board.cell_at(event.screen_offset)) is not None:
            self._editor.go_to(cell)
            self.action_scale(up)

    def _why_no_answer(self) -> str:
        board = self.analysis.board
        if board.best_tile == EMPTY:
            return "The board has no tile."
        return "No move is left." if board.is_stuck else ""

    def _changed(self, before: State | None = None) -> None:
        cancel(self._hint_task)
        self._hint_task = None
        if not self._why_no_answer():
            self._hint_task = analysis_task(self.session, self.analysis.board, self.analysis.mode)
            self.app.start(self._hint_task, self.show)
        self.show(before)

    def _status(self) -> Prompt:
        if self._editor.problem:
            return Prompt(self._editor.problem, tone="warning")
        if text := self._editor.text:
            size = self._typed_size
            resize = Shortcut("Enter" if size else "", f"make it {size}", "enter")
            return Prompt(f"› {text[-40:]}", (resize, Shortcut("Tab", "done", "switch")))
        if solving := solving_prompt(self._hint_task):
            return solving
        if self._editor.editing and self.stage.panel.display:
            done = Shortcut("Tab", "done", "switch")
            return Prompt("Type or paste a position, such as 2 4 . 16|8 . . .", (done,), "accent")
        if self._hint and not self.stage.panel.display:
            return Prompt(headline(self._hint), tone="success")
        return Prompt(self._why_no_answer(), tone="warning")
