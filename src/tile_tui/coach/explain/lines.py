"""A line: one way in which a game is likely to go on after a move."""

from tile_tui.coach.explain.habits import Position
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State, play

LINE_MOVES = 4
_LINES_TRIED = 9


def likely_line(board: Board, mode: Mode, first: Direction) -> list[State]:
    """The state after each move, by the habits. Of several lines it is the middling one."""
    lines = [_line(board, mode, first, dice) for dice in range(_LINES_TRIED)]
    lines.sort(key=lambda line: (len(line), _room(line[-1].board), line[-1].score))
    return lines[len(lines) // 2]


def directions_of(line: list[State]) -> tuple[Direction, ...]:
    return tuple(state.last_move.direction for state in line if state.last_move)


def _line(board: Board, mode: Mode, first: Direction, dice: int) -> list[State]:
    line: list[State] = []
    state = play(mode, dice, State(board), first)
    while state:
        line.append(state)
        if len(line) == LINE_MOVES or state.board.is_stuck:
            break
        state = play(mode, dice, state, _next_move(state.board, mode))
    return line


def _next_move(board: Board, mode: Mode) -> Direction:
    position = Position(board, mode)

    def merit(way: Direction) -> tuple[int, int]:
        cells = position.afterstates[way]
        return sum(cell for cell in cells if cell > EMPTY), position.points_in_two(way)

    return max(position.keeping(), key=merit)


def _room(board: Board) -> int:
    return sum(cell <= EMPTY for cell in board.cells)
