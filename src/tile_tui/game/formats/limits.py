"""What both game formats refuse."""

MAX_MEGABYTES = 32
MAX_MOVES = 2_000_000


class GameFileError(ValueError):
    """A file that holds no valid game. The message names the line or move, and the cause."""


def check_move_count(moves: int) -> None:
    if moves > MAX_MOVES:
        raise GameFileError(f"the game is past the limit of {MAX_MOVES:,} moves")
