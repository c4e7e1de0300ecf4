"""Where there is room: the boards after two moves, one above the other."""

from collections.abc import Sequence

from textual.content import Content

from tile_tui.coach.habits import Outcome
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State
from tile_tui.ui.board.geometry import least_space
from tile_tui.ui.board.stage import Group
from tile_tui.ui.board.view import BoardView
from tile_tui.ui.kit.host import Host

_BORDERS = 2


class Results(Group):
    def __init__(self, host: Host) -> None:
        blank = State(Board(2, 2, (0, 0, 0, 0)))
        self._boards = [BoardView(blank, "numeric", host.abilities) for _ in range(2)]
        self._frames = [Group(board, classes="card") for board in self._boards]
        super().__init__(*self._frames)
        self.clear()

    def clear(self) -> None:
        self._count = 0
        self._reveal()

    def show_for(self, board: Board, mode: Mode, ways: Sequence[Direction], symbols: str) -> None:
        for frame, view, way in zip(self._frames, self._boards, ways, strict=False):
            frame.border_title = Content(f"After {way.value}")
            view.state, view.symbols = State(Outcome(board, way, mode).board), symbols
        self._count = len(ways)
        self._reveal()

    def on_resize(self) -> None:
        self._reveal()

    def _reveal(self) -> None:
        columns, lines = least_space(self._boards[0].state.board.size)
        fits = columns + _BORDERS <= self.size.width and lines + _BORDERS <= self.size.height // 2
        for number, frame in enumerate(self._frames):
            frame.visible = fits and number < self._count
