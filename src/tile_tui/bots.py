"""For your own bot: whole games, and what chance can bring. docs/python.md has an example."""

import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any

from tile_tui.engine import Board, Direction
from tile_tui.engine import state as rules
from tile_tui.engine.board import direction_named
from tile_tui.engine.cells import DOUBLER, EMPTY, HALVER, Cells, Size
from tile_tui.engine.chance import SEED_LIMIT
from tile_tui.engine.modes import mode_for, mode_named
from tile_tui.engine.notation import check_size, parse_size
from tile_tui.game.formats.native import write_game
from tile_tui.game.game import fresh_seed
from tile_tui.game.record import Record, pack_move

__all__ = ["Result", "new_tiles", "play"]


@dataclass(frozen=True)
class Result:
    score: int
    turns: int
    best_tile: int
    """The largest that the game ever held, even if a gate halved it later."""
    board: Board
    seed: int
    _record: Record = field(repr=False)

    def export(self) -> str:
        """The text of a game file."""
        return write_game(self._record, self.score)


def play(
    bot: Callable[[Board], Direction | str | None],
    seed: int | None = None,
    *,
    mode: str = "classic",
    size: str | tuple[int, int] | None = None,
    max_moves: int | None = 20_000,
) -> Result:
    """Play one game, the same as `tile-tui --seed` gives. An illegal move is a `ValueError`."""
    game_mode = mode_named(mode)
    if not callable(bot):
        raise TypeError(f"bot must be a function from a Board to a Direction, not {bot!r:.60}")
    if not isinstance(max_moves, Real | None):
        raise TypeError(f"max_moves must be a number or None, not {max_moves!r:.60}")
    seed = fresh_seed() if seed is None else _checked_seed(seed)
    start = rules.opening(game_mode, _checked_size(size or game_mode.size), seed)
    state, best_tile, moves = rules.State(start), start.best_tile, bytearray()
    while (max_moves is None or state.turns < max_moves) and not state.board.is_stuck:
        way = bot(state.board)
        if isinstance(way, str):
            with suppress(ValueError):
                way = direction_named(way)
        after = rules.play(game_mode, seed, state, way) if isinstance(way, Direction) else None
        if after is None or after.last_move is None:
            raise ValueError(_refusal(state, way))
        state, best_tile = after, max(best_tile, *after.board.cells)
        moves += pack_move(after.last_move)
    record = Record(game_mode, start, bytes(moves), seed)
    return Result(state.score, state.turns, best_tile, state.board, seed, record)


def new_tiles(board: Board, mode: str | None = None) -> list[tuple[Board, float]]:
    """Every board that can follow a slide's, with its probability. A mode's new gate is included.

    With no `mode` it is Classic, or Endgame for a board with gates.
    """
    game_mode = mode_for(board, mode)
    four = game_mode.four_percent / 100
    gates = {DOUBLER: game_mode.doubler_percent / 100, HALVER: game_mode.halver_percent / 100}
    found = []
    for cells, chance in _dropped(rules.settle(game_mode, board.cells), {2: 1 - four, 4: four}):
        with_gates = _dropped(cells, gates) if game_mode.has_gates else []
        found.append((cells, chance * (1 - sum(share for _, share in with_gates))))
        found += ((gated, chance * share) for gated, share in with_gates)
    return [(Board(*board.size, cells), chance) for cells, chance in found]


def _checked_seed(seed: object) -> int:
    if not isinstance(seed, Integral):
        raise TypeError(f"seed must be a whole number or None, not {seed!r:.60}")
    if not 0 <= int(seed) < SEED_LIMIT:
        raise ValueError(f"{seed} is not a seed: use 0 to 2^63 - 1")
    return int(seed)


def _checked_size(size: Any) -> Size:
    if isinstance(size, str):
        return parse_size(size)
    try:
        rows, columns = map(operator.index, size)
    except (TypeError, ValueError) as error:
        raise type(error)(f"size must be like (3, 4) or '3x4', not {size!r:.60}") from None
    check_size(rows, columns)
    return rows, columns


def _dropped(cells: Cells, chances: dict[int, float]) -> list[tuple[Cells, float]]:
    free = [cell for cell, held in enumerate(cells) if held == EMPTY]
    return [
        ((*cells[:cell], value, *cells[cell + 1 :]), chance / len(free))
        for cell in free
        for value, chance in chances.items()
    ]


def _refusal(state: rules.State, way: object) -> str:
    move = way.value if isinstance(way, Direction) else f"{way!r}, which is not a Direction"
    legal = ", ".join(direction.value for direction in state.board.legal_moves)
    where = f"turn {state.turns + 1}: on {state.board}"
    return f"{where} the bot played {move}; the legal moves are {legal}"
