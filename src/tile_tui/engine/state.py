"""A game's state. `play` gives the next one by chance, and `replay` from a recorded move."""

from typing import NamedTuple

from tile_tui.engine.board import Board, Direction, slider
from tile_tui.engine.cells import EMPTY, Cells, Size
from tile_tui.engine.chance import Dice
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import PositionError, format_cell


class IllegalMoveError(ValueError):
    """A recorded move that the rules do not allow."""


class Spawn(NamedTuple):
    """A tile or a gate that appeared after a slide."""

    cell: int
    value: int


class Move(NamedTuple):
    direction: Direction
    tile: Spawn
    gate: Spawn | None = None


class State(NamedTuple):
    board: Board
    score: int = 0
    turns: int = 0
    last_move: Move | None = None


def cell_name(cell: int, columns: int) -> str:
    row, column = divmod(cell, columns)
    return f"{'abcdefgh'[column]}{row + 1}"


def opening(mode: Mode, size: Size, seed: int) -> Board:
    cells = [EMPTY] * (size[0] * size[1])
    dice = Dice(seed, 0)
    for _ in range(2):
        _drop(cells, _draw_tile(mode, dice), dice)
    return Board(*size, tuple(cells))


def check_start(mode: Mode, board: Board) -> None:
    """Refuse a position that a game of this mode cannot start from."""
    if board.best_tile == EMPTY:
        raise PositionError("the position has no tile: add one, as in '2 .|. .'")
    if (gate := min(board.cells)) < EMPTY and not mode.has_gates:
        raise PositionError(f"{mode.name} has no {format_cell(gate)} gate")


def play(mode: Mode, seed: int, state: State, direction: Direction) -> State | None:
    """Slide, and draw what appears. None if the slide changes nothing."""
    if (slid := _slide(mode, state.board, direction)) is None:
        return None
    cells, points = slid
    dice = Dice(seed, state.turns + 1)
    tile = _drop(cells, _draw_tile(mode, dice), dice)
    kind = mode.gate_for(dice.roll(100))
    gate = _drop(cells, kind, dice) if kind and EMPTY in cells else None
    return _next(state, cells, points, Move(direction, tile, gate))


def replay(mode: Mode, state: State, move: Move) -> State:
    """Apply a recorded move, or raise `IllegalMoveError` with the cause."""
    if (slid := _slide(mode, state.board, move.direction)) is None:
        raise IllegalMoveError(f"sliding {move.direction.value} moves nothing")
    cells, points = slid
    if move.gate and not mode.has_gates:
        raise IllegalMoveError(f"{mode.name} has no {format_cell(move.gate.value)} gate")
    for spawn in filter(None, (move.tile, move.gate)):
        if cells[spawn.cell] != EMPTY:
            name = cell_name(spawn.cell, state.board.columns)
            raise IllegalMoveError(
                f"{format_cell(spawn.value)} appears on {name}, which is occupied"
            )
        cells[spawn.cell] = spawn.value
    return _next(state, cells, points, move)


def settle(mode: Mode, cells: Cells) -> Cells:
    """Remove the unused gates after a slide, unless the mode's gates last."""
    if mode.gates_last or min(cells) >= EMPTY:
        return cells
    return tuple(max(cell, EMPTY) for cell in cells)


def _slide(mode: Mode, board: Board, direction: Direction) -> tuple[list[int], int] | None:
    cells, points = slider(board.rows, board.columns, direction)(board.cells)
    return None if cells == board.cells else (list(settle(mode, cells)), points)


def _draw_tile(mode: Mode, dice: Dice) -> int:
    return 4 if dice.roll(100) < mode.four_percent else 2


def _drop(cells: list[int], value: int, dice: Dice) -> Spawn:
    free = [cell for cell, held in enumerate(cells) if held == EMPTY]
    cell = free[dice.roll(len(free))]
    cells[cell] = value
    return Spawn(cell, value)


def _next(state: State, cells: list[int], points: int, move: Move) -> State:
    board = Board(state.board.rows, state.board.columns, tuple(cells))
    return State(board, state.score + points, state.turns + 1, move)
