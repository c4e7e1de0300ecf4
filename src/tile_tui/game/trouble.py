"""Where the trouble that ended a lost game began, and the second chance that goes back there."""

from typing import NamedTuple

from tile_tui.engine import Board
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.state import State
from tile_tui.game.record import Timeline

# With five empty cells, weaker models of people needed one more chance.
_EMPTY_CELLS_OF_ROOM = 6
_LEAST_MOVES_BACK = 10


def has_room(board: Board) -> bool:
    return sum(cell <= EMPTY for cell in board.cells) >= _EMPTY_CELLS_OF_ROOM


def before_the_trouble(timeline: Timeline) -> State:
    """The last board with room that is ten moves or more before the end, or else the first."""
    for turn in range(timeline.end.turns - _LEAST_MOVES_BACK, 0, -1):
        if has_room((state := timeline.state_at(turn)).board):
            return state
    return timeline.state_at(0)


class SecondChance(NamedTuple):
    number: int
    """How many chances the line of games has taken, with this one."""
    furthest_loss: int
    """The latest move on which one of those games was lost."""
    is_guarded: bool = True

    def after_move(self, state: State) -> "SecondChance":
        """The guard lets go once the game is past its furthest loss, and has room again."""
        is_past = state.turns > self.furthest_loss and has_room(state.board)
        return self._replace(is_guarded=False) if is_past else self
