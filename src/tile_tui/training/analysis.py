"""The analysis board's position. It is set by hand or played on, and each step can be undone."""

from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from tile_tui.coach.habits import Afterstate
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.mirrors import Mirror
from tile_tui.engine.modes import Mode, mode_for
from tile_tui.engine.notation import MAX_GIVEN_TILE
from tile_tui.engine.state import Move, Spawn, State, play, replay
from tile_tui.game.game import fresh_seed
from tile_tui.game.record import Record, Timeline


class _Step(NamedTuple):
    state: State
    record: Record
    """The moves since the board was last set by hand."""
    game: int
    """Steps of one game share this."""
    sliding: Direction | None = None
    """A slide that has been made, whose new tile is still to be placed."""
    by_hand: bool = False
    """Whether the player placed the last new tile."""


class Analysis:
    def __init__(self, board: Board, mode: Mode) -> None:
        self._own_mode, self._games = mode, count()
        self._steps = [_Step(State(board), Record(mode, board), next(self._games))]
        self._turns = 0

    @property
    def state(self) -> State:
        step = self._steps[-1]
        if step.sliding:
            return State(Afterstate(step.state.board, step.sliding, self.mode).board)
        return step.state

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def record(self) -> Record:
        return self._steps[-1].record

    @property
    def mode(self) -> Mode:
        return self.record.mode

    @property
    def placing(self) -> bool:
        return self._steps[-1].sliding is not None

    @property
    def just_placed(self) -> Spawn | None:
        step = self._steps[-1]
        move = step.state.last_move
        return move.tile if move and step.by_hand and not step.sliding else None

    @property
    def free_cells(self) -> list[int]:
        return [cell for cell, held in enumerate(self.board.cells) if held == EMPTY]

    @property
    def followed(self) -> dict[int, Record]:
        """Each game whose tiles the player placed, as far as it went."""
        return {step.game: step.record for step in self._steps if step.by_hand}

    @property
    def step_count(self) -> int:
        return len(self._steps)

    def load(self, board: Board) -> None:
        """Start from a new position. If it has gates, the mode changes to one with gates."""
        needs_gates = min(board.cells) < EMPTY and not self._own_mode.has_gates
        mode = mode_for(board) if needs_gates else self._own_mode
        self._steps.append(_Step(State(board), Record(mode, board), next(self._games)))

    def set_cells(self, values: Mapping[int, int]) -> None:
        """One gate that is added after a placed tile becomes part of that move."""
        cells, move = self.board.cells, self.state.last_move
        if self.just_placed and move and not move.gate and self.mode.has_gates and len(values) == 1:
            ((cell, value),) = values.items()
            if value < EMPTY and cells[cell] == EMPTY:
                self.amend_move(move.tile, Spawn(cell, value))
                return
        changed = tuple(values.get(cell, held) for cell, held in enumerate(cells))
        self.load(Board(*self.board.size, changed))

    def scaled(self, cell: int, *, up: bool) -> int:
        """The next tile up or down from the one on a cell."""
        tile = max(self.board.cells[cell], EMPTY)
        if up:
            return min(max(2 * tile, 2), MAX_GIVEN_TILE)
        return tile // 2 if tile > 2 or self.mode.has_gates else EMPTY

    def slide(self, direction: Direction, *, by_chance: bool) -> bool:
        step = self._steps[-1]
        after = play(self.mode, fresh_seed(), step.state, direction)
        if after is None or after.last_move is None:
            return False
        if by_chance:
            self._steps.append(_Step(after, step.record.plus(after.last_move), step.game))
        else:
            self._steps.append(step._replace(sliding=direction))
        return True

    def place(self, tile: Spawn) -> None:
        step = self._steps[-1]
        if step.sliding and self.board.cells[tile.cell] == EMPTY:
            move = Move(step.sliding, tile)
            after = replay(self.mode, step.state, move)
            self._steps.append(_Step(after, step.record.plus(move), step.game, by_hand=True))

    def turn(self) -> None:
        """Go to the next mirror image, with the moves so far. Eight calls show them all."""
        step, mirror = self._steps[-1], Mirror(flips_columns=True)
        if self._turns % 2:
            is_square = self.board.rows == self.board.columns
            mirror = Mirror(transposes=True) if is_square else Mirror(flips_rows=True)
        self._turns += 1
        record = step.record.mirrored(mirror)
        state = Timeline(record).end
        sliding = step.sliding and mirror.direction(step.sliding)
        self._steps.append(step._replace(state=state, record=record, sliding=sliding))

    def undo(self) -> None:
        if len(self._steps) > 1:
            self._steps.pop()

    def undo_to(self, step_count: int) -> None:
        del self._steps[step_count:]

    def amend_move(self, tile: Spawn, gate: Spawn | None) -> None:
        """Change what appeared after the last move."""
        step = self._steps[-1]
        if move := step.state.last_move:
            record = step.record.until(step.record.turns - 1).plus(Move(move.direction, tile, gate))
            self._steps.append(step._replace(state=Timeline(record).end, record=record))
