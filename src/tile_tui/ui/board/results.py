"""Where there is room: the boards after two moves, side by side."""

from collections.abc import Sequence

from textual.content import Content

from tile_tui.coach.explain.facts import Outcome
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import CLASSIC, Mode
from tile_tui.engine.state import State
from tile_tui.ui.board.stage import Group
from tile_tui.ui.board.view import BoardView
from tile_tui.ui.kit.host import Host


class Results(Group):
    def __init__(self, host: Host) -> None:
        blank = State(Board(2, 2, (0, 0, 0, 0)))
        self._boards = [BoardView(blank, "numeric", host.abilities) for _ in range(2)]
        self._frames = [Group(board, classes="card") for board in self._boards]
        super().__init__(*self._frames)
        self.show_for(blank.board, CLASSIC, [], "numeric")

    def show_for(self, board: Board, mode: Mode, ways: Sequence[Direction], symbols: str) -> None:
        for number, (frame, view) in enumerate(zip(self._frames, self._boards, strict=True)):
            frame.visible = number < len(ways)
            if frame.visible:
                frame.border_title = Content(f"After {ways[number].value}")
                view.state, view.symbols = State(Outcome(board, ways[number], mode).board), symbols
