"""The graph of a review: how each position compares with a sound board."""

from collections.abc import Mapping

from tile_tui.coach.answers import Advice, Method
from tile_tui.coach.profiles import LARGEST_TILE_FOR_A_PERSON, MOST_SOLVED_CELLS, profile_for
from tile_tui.coach.settings import Level
from tile_tui.engine import Board
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.mirrors import Mirror, path_of
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import opening
from tile_tui.progress import Progress
from tile_tui.training.requests import load_coach

# Sums that differ by less share one sound board, so that few more boards need a rating.
_SUM_STEP = 32
_OUTLOOK_AT_START = 0.8


def outlooks(
    boards: list[Board], rated: Mapping[Board, Advice], mode: Mode, level: Level, progress: Progress
) -> tuple[float, ...]:
    """A figure from 0 to 1 for each board. Where there is no rating, it is the free cells.

    A rating counts what is still to come, so it falls through a well-played game too. It is
    therefore divided by the rating of a sound board with the same sum of tiles.
    """
    if profile_for(boards[0], mode, level).method is Method.SEARCH:
        return tuple(board.cells.count(EMPTY) / len(board.cells) for board in boards)
    if mode.has_gates:
        return _chances(boards, rated, mode, progress)
    sound = {board: _sound_board(board) for board in boards if not board.is_stuck}
    missing = [board for board in {*sound, *sound.values()} if board not in rated]
    advised = load_coach(mode, level, progress).advise_all(missing)
    advice = {**rated, **dict(zip(missing, advised, strict=True))}

    def outlook(board: Board) -> float:
        if board.is_stuck:
            return 0
        return min(advice[board].prospects / max(advice[sound[board]].prospects, 1e-9), 1)

    return tuple(map(outlook, boards))


def _chances(
    boards: list[Board], rated: Mapping[Board, Advice], mode: Mode, progress: Progress
) -> tuple[float, ...]:
    """Among gates the rating is a chance of the goal. It is stretched to put an opening high."""
    start = opening(mode, boards[0].size, seed=0)
    missing = [board for board in {start, *boards} if board not in rated]
    advised = load_coach(mode, Level.PERSON, progress).advise_all(missing)
    advice = {**rated, **dict(zip(missing, advised, strict=True))}
    at_start = advice[start].prospects

    def outlook(board: Board) -> float:
        chance = 0 if board.is_stuck else advice[board].prospects
        if chance <= at_start:
            return _OUTLOOK_AT_START * chance / at_start
        return _OUTLOOK_AT_START + (1 - _OUTLOOK_AT_START) * (chance - at_start) / (1 - at_start)

    return tuple(map(outlook, boards))


def _sound_board(board: Board) -> Board:
    """About the same sum in as few tiles as possible, in order along a winding path."""
    total, cells = sum(map(sum, board.tiles)), [EMPTY] * len(board.cells)
    if len(cells) > MOST_SOLVED_CELLS:
        total = total // _SUM_STEP * _SUM_STEP + 2
    # A larger tile than the board's own could be rated by another network, on another scale.
    largest = max(board.best_tile, LARGEST_TILE_FOR_A_PERSON)
    for cell in path_of(Mirror(), board.size)[:-1]:
        if total > 1:
            cells[cell] = min(1 << total.bit_length() - 1, largest)
            total -= cells[cell]
    return Board(*board.size, tuple(cells))
