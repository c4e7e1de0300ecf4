"""The model player, the budgets and the thresholds for each kind of board and each level.

Work is counted in games and moves, never in seconds, so an answer is the same on every machine.
"""

from typing import NamedTuple

from tile_tui.coach.answers import Figure, Grade, Level, Method
from tile_tui.engine import Board, Direction
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import format_size

CLEAR = 2.5
"""Standard errors between two moves before one is called better."""


class Person(NamedTuple):
    """How a level plays: by people's fitted preferences, mixed with the corner network."""

    sharpness: float
    points_per_unit: float | None = None
    """The network's points that count as much as one unit of preference."""


class Thresholds(NamedTuple):
    """Each is a cost: a share of the best move's points to come."""

    as_good: float
    grades: tuple[tuple[Grade, float], ...]
    """The least cost of each, worst first."""
    of_final_score: bool = False
    """Whether the share is of the score so far as well."""

    @property
    def least_mistake(self) -> float:
        return self.grades[-1][1]


class Screening(NamedTuple):
    """A quick first test, which only chooses the moves that get a full measurement."""

    games: int = 0
    """Short games after each move. With none, a network rates the moves."""
    moves: int = 0
    span: float = 0
    """The fall in the value function that is like losing most of the game."""
    min_loss: float = 0
    """Measure a move in full if screening estimates at least this loss."""


class Profile(NamedTuple):
    method: Method
    thresholds: Thresholds
    screening: Screening = Screening()
    figure: Figure = Figure.POINTS
    level: Level = Level.BEST
    person: Person | None = None
    network: str = ""
    """With none, the rule of thumb values the boards."""
    search_room: int = 400
    """The most boards on one level of a search."""
    rounds: tuple[int, ...] = ()
    """The games that each round adds to a move that is still in question."""
    horizon: int = 0
    """The moves that those games last at most."""
    full_games: int = 0
    """Games played from the horizon to the end, to learn what lasting that long is worth."""
    chance_games: int = 0
    """Without those, the games played to the goal after each move."""
    farthest_goal: int = 0
    """In moves. A goal beyond it gets no chance."""


_BLUNDER, _MISTAKE, _INACCURACY, _SLIP = Grade
_SAMPLED = Thresholds(0.04, ((_BLUNDER, 0.50), (_MISTAKE, 0.25)))
_SEARCHED = _SAMPLED._replace(as_good=0.01)
_SOLVED = Thresholds(
    0.0005,
    ((_BLUNDER, 0.30), (_MISTAKE, 0.12), (_INACCURACY, 0.04), (_SLIP, 0.004)),
    of_final_score=True,
)

BY_RATING = Screening(min_loss=0.05)
_PEOPLE = Profile(
    Method.PLAYOUTS,
    _SAMPLED,
    BY_RATING,
    network="corner",
    rounds=(64, 192, 512, 1280),
    horizon=128,
    full_games=128,
)
# Each level uses as little of the network as it can. A network recovers from boards that people
# do not, so with more of it the advice gives up the corner too readily.
LEVELS = {
    level: _PEOPLE._replace(level=level, person=person)
    for level, person in (
        (Level.REACHES_256, Person(0.65)),
        (Level.REACHES_512, Person(1.25)),
        (Level.REACHES_1024, Person(2.5, 4000)),
        (Level.REACHES_2048, Person(3, 250)),
    )
}
EXACT = Profile(Method.EXACT, _SOLVED)
_NETWORK = Profile(
    Method.NETWORK, _SEARCHED, Screening(min_loss=0.1), chance_games=64, farthest_goal=1100
)
NETWORKS = {
    "3x3": _NETWORK._replace(network="3x3", search_room=2000, chance_games=256),
    "3x4": _NETWORK._replace(network="3x4", search_room=1500),
    "4x4": _NETWORK._replace(network="4x4", search_room=4000, screening=BY_RATING),
}
RULE_OF_THUMB = Profile(
    Method.PLAYOUTS,
    _SAMPLED,
    # Gates add so much luck that longer screening games find fewer mistakes.
    Screening(games=32, moves=8, span=800, min_loss=0.08),
    Figure.NEAR_POINTS,
    search_room=2500,
    rounds=(96, 192, 320),
    horizon=128,
    chance_games=96,
    farthest_goal=700,
)
LARGE_BOARD = RULE_OF_THUMB._replace(
    screening=Screening(games=16, moves=8, span=800, min_loss=0.10),
    search_room=100,
    rounds=(48, 96, 160),
    horizon=64,
    chance_games=32,
    farthest_goal=400,
)

MOST_SOLVED_CELLS = 8
_LARGEST_SOLVED_TILE = 1 << 64
_LARGEST_TILE_OF_A_LEVEL = 16384
_LARGE_LOSS = 0.05
_SMALL_BOARD_GOALS = {4: 16, 6: 64, 8: 256, 9: 512}


def profile_for(board: Board, mode: Mode, level: Level) -> Profile:
    cells = len(board.cells)
    if is_plain(board, mode):
        if cells <= MOST_SOLVED_CELLS and board.best_tile <= _LARGEST_SOLVED_TILE:
            return EXACT
        if board.size == (4, 4) and level in LEVELS and board.best_tile <= _LARGEST_TILE_OF_A_LEVEL:
            return LEVELS[level]
        if profile := NETWORKS.get(format_size((min(board.size), max(board.size)))):
            return profile
    profile = RULE_OF_THUMB if cells <= 16 else LARGE_BOARD
    has_gates = mode.has_gates or min(board.cells) < 0
    return profile._replace(figure=Figure.TILES) if has_gates else profile


def is_plain(board: Board, mode: Mode) -> bool:
    """Whether neither a gate nor a 1 is there, or can come."""
    return not mode.has_gates and min(board.cells) >= 0 and 1 not in board.cells


def is_at_stake(board: Board) -> bool:
    """On a large board with a quarter of its cells free, only a gate can make a move matter."""
    cells = len(board.cells)
    is_crowded = 4 * sum(cell <= 0 for cell in board.cells) < cells
    return cells <= 16 or is_crowded or bool(costly_by_gates(board))


def costly_by_gates(board: Board) -> list[Direction]:
    """The moves after which, because of a gate, the tiles add up to much less than they could."""
    if min(board.cells) >= 0:
        return []
    sums = {way: sum(map(sum, board.slide(way).board.tiles)) for way in board.legal_moves}
    return [way for way in sums if sums[way] < (1 - _LARGE_LOSS) * max(sums.values())]


def is_decision(board: Board) -> bool:
    """Whether the move made here could be a mistake."""
    return is_at_stake(board) and len(board.legal_moves) > 1


def goal_for(board: Board, mode: Mode, level: Level) -> int:
    """The next tile to aim for."""
    first = _SMALL_BOARD_GOALS.get(len(board.cells), mode.goal)
    return max(first if level is Level.BEST else int(level), 2 * board.best_tile)
