"""Game files: our own text format, and 2048verse's."""

import re

from tile_tui.game.formats import native, verse
from tile_tui.game.formats.native import write_game
from tile_tui.game.record import GameFileError, Timeline
from tile_tui.game.text import decode, unreadable
from tile_tui.progress import Progress, unwatched

__all__ = ["GameFileError", "is_game_text", "read_game", "write_game"]

_GAME_TEXT = re.compile(r"\s*(tile-tui game [0-9]|[0-9]x[0-9]-[^_]{0,200}_|replay[_:])")
_OTHER_FORMATS = {
    "REPLAY_v1RPL_B64_": "a 2048next replay",
    "SQLite format 3": "a database",
    "PK\x03\x04": "a zip archive",
}


def is_game_text(text: str) -> bool:
    """Whether typed or pasted text is a game, and not a position or a file's name."""
    return bool(_GAME_TEXT.match(text)) and not text.rstrip().lower().endswith((".txt", ".vrs"))


def read_game(data: bytes, progress: Progress = unwatched) -> Timeline:
    """Read any of the formats, told apart by content, and check every move."""
    try:
        text = decode(data).lstrip("\ufeff")
    except UnicodeError as error:
        raise GameFileError(unreadable(error)) from None
    for start, name in _OTHER_FORMATS.items():
        if text[:200].lstrip().startswith(start):
            raise GameFileError(
                f"this is {name}, which tile-tui does not read; "
                "it reads its own game files and 2048verse replays"
            )
    return verse.read(data, progress) if verse.recognises(text) else native.read(text, progress)
