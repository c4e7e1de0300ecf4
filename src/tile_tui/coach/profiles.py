"""How each kind of board is rated, and which losses matter on it."""

from functools import cache
from typing import NamedTuple

from tile_tui.coach.answers import Method
from tile_tui.coach.lessons import FIVE_HABITS, GATE_HABITS, Habit
from tile_tui.coach.settings import Level
from tile_tui.engine import Board
from tile_tui.engine.cells import EMPTY, HALVER, Size
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import format_size


class Profile(NamedTuple):
    """Each threshold is a cost: the share of the best move's rating that a move gives up."""

    method: Method
    least_stopped: float
    """By the guard's `blunders` setting, where slips do not apply."""
    least_listed: float
    """By a review."""
    as_good: float = 0.01
    level: Level = Level.BEST
    network: str = ""
    """With none, the rule of thumb values the boards."""
    search_room: int = 0
    """The most boards on one level of a search. Work is never counted in seconds."""
    among_gates: bool = False
    habits: tuple[Habit, ...] = ()
    """The habits that slips are judged by, in order of priority. With none, slips do not apply."""


PERSON = Profile(
    Method.NETWORK, 0.15, 0.15, level=Level.PERSON, network="person", habits=FIVE_HABITS
)
GATES = PERSON._replace(network="gates", among_gates=True, habits=GATE_HABITS)
"""Doom and Endgame on 4x4, at either level. Each mode has a network of its own."""
# A strong player escapes from most trouble, so the same mistake costs it less.
NETWORKS = {
    "3x3": Profile(Method.NETWORK, 0.15, 0.25, network="3x3", search_room=2000),
    "3x4": Profile(Method.NETWORK, 0.15, 0.25, network="3x4", search_room=1500),
    "4x4": Profile(Method.NETWORK, 0.07, 0.25, network="4x4", search_room=4000),
}
EXACT = Profile(Method.EXACT, 0.12, 0.004, as_good=0.0005)
RULE_OF_THUMB = Profile(Method.SEARCH, 0.02, 0.02, search_room=2500)
LARGE_BOARD = RULE_OF_THUMB._replace(search_room=100)

MOST_SOLVED_CELLS = 8
LARGEST_TILE_FOR_A_PERSON = 2048
LARGEST_KNOWN_TILE = 16384
"""The strong 4x4 network has met few boards with a larger one."""
_LARGEST_SOLVED_TILE = 1 << 64
_SMALL_BOARD_GOALS = {4: 16, 6: 64, 8: 256, 9: 512}


def profile_for(board: Board, mode: Mode, level: Level) -> Profile:
    cells = len(board.cells)
    if mode.has_gates and board.size == (4, 4):
        return GATES
    if is_plain(board, mode):
        if cells <= MOST_SOLVED_CELLS and board.best_tile <= _LARGEST_SOLVED_TILE:
            return EXACT
        is_for_a_person = level is Level.PERSON and board.best_tile <= LARGEST_TILE_FOR_A_PERSON
        if board.size == (4, 4) and is_for_a_person:
            return PERSON
        if profile := NETWORKS.get(format_size((min(board.size), max(board.size)))):
            return profile
    profile = RULE_OF_THUMB if cells <= 16 else LARGE_BOARD
    return profile._replace(among_gates=mode.has_gates or min(board.cells) < EMPTY)


def has_slips(board: Board, mode: Mode) -> bool:
    """Whether slips apply to the board, at the level `person`."""
    return bool(profile_for(board, mode, Level.PERSON).habits)


@cache
def slips_apply(mode: Mode, size: Size) -> bool:
    """Whether they do at the start of such a game."""
    return has_slips(Board(*size, (EMPTY,) * (size[0] * size[1])), mode)


def is_plain(board: Board, mode: Mode) -> bool:
    """Whether neither a gate nor a 1 is there, or can come."""
    return not mode.has_gates and min(board.cells) >= EMPTY and 1 not in board.cells


def is_decision(board: Board, mode: Mode) -> bool:
    """Whether the move made here could be a mistake."""
    if profile_for(board, mode, Level.BEST).method is Method.SEARCH:
        # Only a risk or a halved tile counts here, and most boards allow neither.
        is_full = sum(cell <= EMPTY for cell in board.cells) <= 1
        if not (is_full or HALVER in board.cells):
            return False
    return len(board.legal_moves) > 1


def goal_for(board: Board, mode: Mode) -> int:
    """The next tile to aim for."""
    return max(_SMALL_BOARD_GOALS.get(len(board.cells), mode.goal), 2 * board.best_tile)
