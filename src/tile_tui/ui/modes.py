"""The mode picker, with the board and the daily game."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import Vertical

from tile_tui.engine.cells import Size
from tile_tui.engine.modes import MODES, Mode
from tile_tui.engine.notation import MAX_SIDE, MIN_SIDE, format_size
from tile_tui.game.wording import count, tile_name
from tile_tui.storage.files import StorageError
from tile_tui.storage.records import Dailies
from tile_tui.ui.widgets.keybar import KeyBar, Prompt, Shortcut
from tile_tui.ui.widgets.keymap import bindings, fixed, rebindable
from tile_tui.ui.widgets.lists import Column, OptionRow, Table
from tile_tui.ui.widgets.screens import Dialog

_MODES = list(MODES.values())
_SIDES = [(side, str(side)) for side in range(MIN_SIDE, MAX_SIDE + 1)]
_NAMED_BOARDS = ((4, 4), (3, 3), (2, 4), (3, 4), (5, 5))
_BOARDS: list[tuple[Size | None, str]] = [(size, format_size(size)) for size in _NAMED_BOARDS]
_BOARDS.append((None, "other"))


class ModesScreen(Dialog):
    NAME = "Modes"
    BINDINGS = bindings(
        *(
            rebindable("up", "choose(-1)", "mode above"),
            rebindable("down", "choose(1)", "mode below"),
        ),
        *(
            rebindable("left", "board(-1)", "last board"),
            rebindable("right", "board(1)", "next board"),
        ),
        *(fixed(",", "side(0, -1)", "rows", shown=", ."), fixed(".", "side(0, 1)")),
        *(fixed("[", "side(1, -1)", "columns", shown="[ ]"), fixed("]", "side(1, 1)")),
        fixed("0", "pick(0)", "play that mode", shown="0…4"),
        *(fixed(str(digit), f"pick({digit})") for digit in range(1, len(_MODES))),
        fixed("enter", "play", "play"),
        fixed("d", "play(True)", "daily game"),
        *("help", "back", rebindable("modes", "back", ""), rebindable("quit", "back", "")),
    )
    HELP = """\
[b $accent]Modes and boards[/]
Any mode can be played on any board from 2x2 to 8x8. Each pair keeps a game of its own, which \
resumes where you left it, and has its own records.

[b $accent]The daily game[/]
Everyone gets the same tiles on the same date. [b]d[/] plays it in the mode under the cursor."""

    def __init__(self) -> None:
        super().__init__()
        game = self.session.game
        self._dailies = Dailies()
        with suppress(StorageError):
            self._dailies = self.session.store.records.dailies()
        self._table: Table[Mode | None] = Table(
            [Column("", 1), Column("", 9, "<"), Column("", 0, "<")], self._cells
        )
        self._table.fill([*_MODES, None])
        self._table.cursor = _MODES.index(game.mode)
        self._board = OptionRow("Board    ", _BOARDS, None, self._board_picked)
        self._sides = [
            OptionRow(name, _SIDES, 4, self._side_picked) for name in ("Rows     ", "Columns  ")
        ]
        self._chosen = False
        """Until the player picks a board, each mode shows the one that it would usually have."""
        self._show_size(game.board.size)

    def compose(self) -> ComposeResult:
        keys = (
            Shortcut("Enter", "play", "play"),
            Shortcut("←→", "board", "board(1)", "board(-1)"),
            self.shortcut("help"),
            self.shortcut("back"),
        )
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Modes"
            dialog.border_subtitle = "each mode and board keeps its own game"
            yield self._table
            yield Vertical(self._board, *self._sides, id="sizes")
            yield KeyBar(Prompt("", keys), keep=1)

    def on_table_moved(self) -> None:
        self.action_choose(0)

    def on_table_chosen(self) -> None:
        self.action_play()

    def action_choose(self, by: int) -> None:
        self._table.cursor += by
        mode, game = self._mode, self.session.game
        if not self._chosen:
            self._show_size(game.board.size if mode is game.mode else mode.size)

    def action_board(self, by: int) -> None:
        self._board.shift(by)

    def action_side(self, side: int, by: int) -> None:
        self._sides[side].shift(by)

    def action_pick(self, digit: int) -> None:
        self.action_choose(digit - self._table.cursor)
        self.action_play()

    def action_play(self, daily: bool = False) -> None:
        if self.is_active:
            daily = daily or self._table.selected is None
            self.session.open_current(self._mode, self._chosen_size, daily=daily)
            self.app.open.game()

    def _cells(self, mode: Mode | None) -> tuple[object, ...]:
        if mode:
            return _MODES.index(mode), mode.name, mode.summary
        today, run = self._dailies.today(self._mode, self._chosen_size), self._dailies.streak
        result = "not played"
        if today is not None:
            result = f"tile {tile_name(today)}" if self._mode.has_gates else count(today, "point")
        streak = f"; streak {run}" if run else ""
        return "d", "Daily", f"{self._mode.name}: {result}{streak}."

    @property
    def _mode(self) -> Mode:
        """The daily game's own row stands for the mode that is on the board."""
        return self._table.selected or self.session.game.mode

    @property
    def _chosen_size(self) -> Size:
        return self._sides[0].value, self._sides[1].value

    def _board_picked(self, size: Size | None) -> None:
        self._chosen = True
        self._show_size(size or self._chosen_size, other=size is None)

    def _side_picked(self, side: int) -> None:
        self._chosen = True
        self._show_size(self._chosen_size, other=True)

    def _show_size(self, size: Size, *, other: bool = False) -> None:
        self._table.refresh()
        other = other or size not in _NAMED_BOARDS
        self._board.offer(_BOARDS, None if other else size)
        for choice, side, keys in zip(self._sides, size, (", .", "[ ]"), strict=True):
            choice.offer(_SIDES, side)
            choice.visible, choice.note = other, keys
