"""What the lessons say. Each page is a few sentences about the board beside it."""

from collections.abc import Callable
from string import Formatter
from typing import NamedTuple

from tile_tui.coach.answers import Habit
from tile_tui.engine import Board, Direction


class Reading(NamedTuple):
    title: str
    position: str
    template: str
    """A tile's value in braces stands for its label."""
    cells: tuple[int, ...] = ()
    good: Direction | None = None
    bad: Direction | None = None
    shows_path: bool = False

    @property
    def board(self) -> Board:
        return Board.parse(self.position)

    def text(self, name: Callable[[int], str]) -> str:
        parts = Formatter().parse(self.template)
        return "".join(words + (name(int(tile)) if tile else "") for words, tile, _, _ in parts)


_UP, _DOWN, _LEFT, _RIGHT = Direction

READINGS = {
    Habit.SAFE: [
        Reading(
            Habit.SAFE.rule,
            "256 128 64 32|4 16 32 8|8 2 16 64|4 4 2 32",
            "If a move leaves one free cell and no pair, the next tile can end the game. "
            "So on a full board, look for the move that leaves a pair side by side, or two gaps. "
            "Here left puts {8} below {8}.",
            cells=(8, 12, 13),
            good=_LEFT,
            bad=_RIGHT,
        ),
    ],
    Habit.CHAIN: [
        Reading(
            "The path",
            "256 128 64 32|2 4 8 16|. 2 4 .|. . . 2",
            "Make the corner of your largest tile its home. "
            "From there, the path runs along a wall, and turns back along the next line.",
            cells=(0, 1, 2, 3, 7, 6, 5, 4),
            shows_path=True,
        ),
        Reading(
            Habit.CHAIN.rule,
            "256 128 64 32|2 4 8 16|. 2 4 .|. . . 2",
            "Your chain is the run of tiles from home that never grow, down to {8}s. "
            "Of the safe moves, play one that leaves the largest sum in it. "
            "Here down would break it.",
            cells=(0, 1, 2, 3, 7, 6),
            bad=_DOWN,
            shows_path=True,
        ),
    ],
    Habit.ESCAPE: [
        Reading(
            Habit.ESCAPE.rule,
            "256 128 64 32|2 4 8 16|8 16 4 .|. . . .",
            "Picture a new {2} in this gap: three full rows, and no pair. "
            "Only down would remain, and that breaks your chain. "
            "So avoid a move after which one tile can box you in.",
            cells=(11,),
        ),
    ],
    Habit.MERGE: [
        Reading(
            Habit.MERGE.rule,
            "256 128 64 32|4 2 8 16|16 . . .|. . . .",
            "When several moves keep the chain, look two moves ahead and take the most points. "
            "Right puts {16} below {16}, so that up can join them. "
            "Anything under 16 points is not worth a thought.",
            cells=(7, 8),
            good=_RIGHT,
        ),
    ],
    Habit.BURY: [
        Reading(
            Habit.BURY.rule,
            "256 128 64 32|8 16 2 16|. 4 . .|. . 8 .",
            "A tile with only larger ones around it is buried, and cannot join anything. "
            "Up would bury this {2}, by closing the gap below it. "
            "When the other habits leave you a choice, bury the fewest.",
            cells=(6,),
            bad=_UP,
        ),
    ],
}
EXCEPTION = Reading(
    "The exception",
    "128 64 16 8|256 128 32 4|512 64 16 2|1024 16 2 .",
    "On a crowded board, keeping the chain can leave too little to join, as down would here. "
    "Then let it go, and line up pairs: right puts {16} below {16}. "
    "A broken chain can be mended; a jam cannot.",
    cells=(10, 11, 13, 14),
    good=_RIGHT,
    bad=_DOWN,
)
HOMECOMING = Reading(
    "Back home",
    ". 256 128 32|2 8 16 4|. 2 4 .|. . . .",
    "Once your largest tile is out, slide it back as soon as its corner is free, as here. "
    "If a small tile takes the corner, feed that one until it joins, or make the other end home.",
    cells=(1, 2, 3),
    good=_LEFT,
)
