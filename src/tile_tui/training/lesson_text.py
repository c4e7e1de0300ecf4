"""What the lessons say. Each page is a few sentences about the board beside it."""

from typing import NamedTuple

from tile_tui.coach.lessons import Lesson
from tile_tui.engine import Board, Direction

_UP, _DOWN, _LEFT, _RIGHT = Direction

QUESTIONS = {
    Lesson.CHAIN: "Which move gives the chain the largest total?",
    Lesson.MERGE: "Of the moves that are best for the chain, which joins or lines up "
    "the largest pair?",
    Lesson.BURY: "Of the moves that are best for the chain and for merges, which buries "
    "the fewest tiles?",
    Lesson.SAFE: "Which move is the least likely to end the game?",
    Lesson.ESCAPE: "Of the moves that are best for the chain, which keeps a way out?",
    Lesson.RESCUE: "Which move opens up the board, or clears a corner for your largest tile?",
    Lesson.GATES: "Which move grows your largest tile, or else leaves the most room?",
}


class Reading(NamedTuple):
    title: str
    position: str
    text: str
    """A tile's value in braces stands for its label."""
    cells: tuple[int, ...] = ()
    """The cells to highlight."""
    good: Direction | None = None
    bad: Direction | None = None

    @property
    def board(self) -> Board:
        return Board.parse(self.position)


READINGS = {
    Lesson.CHAIN: [
        Reading(
            "Use a corner",
            "256 4 2 .|4 2 . .|2 . . .|. . . 2",
            "A large tile must wait a long time for its match, and in the middle it is in the way. "
            "Put your largest tile in any corner, and keep it there. "
            "Here, down would pull the {256} out.",
            cells=(0,),
            bad=_DOWN,
        ),
        Reading(
            "The chain",
            "256 128 64 32|2 4 8 16|. 2 4 .|. . . 2",
            "From that corner, line up tiles along either wall, from large to small. "
            "At the far end, continue back along the next line. This is your chain. "
            "It stops before a gap, a larger tile, a {2} or a {4}.",
            cells=(0, 1, 2, 3, 7, 6),
        ),
        Reading(
            "Build the chain",
            "256 128 . 64|4 16 8 .|2 . . .|2 . . .",
            "Play the move that gives your chain the largest total. "
            "You seldom need to add: look for the move that brings in the largest tile. "
            "Here, left adds the {64}. Up adds only the {8}, and shuts the {64} out.",
            cells=(3, 6),
            good=_LEFT,
            bad=_UP,
        ),
    ],
    Lesson.MERGE: [
        Reading(
            "Line up merges",
            "256 128 64 32|4 2 8 16|. 16 . .|. . . .",
            "Often several moves are equally good for the chain. "
            "Then find the largest pair that you can join now, or line up for the next move. "
            "Here, right puts one {16} below the other, so that up can join them.",
            cells=(7, 9),
            good=_RIGHT,
        ),
        Reading(
            "Ignore small pairs",
            "256 128 64 32|4 2 8 16|4 16 . .|. . . .",
            "Only pairs of {8}s or larger count. Smaller tiles join soon enough anyway. "
            "Here, up joins two {4}s, but right lines up two {16}s. Play right.",
            cells=(7, 9),
            good=_RIGHT,
            bad=_UP,
        ),
    ],
    Lesson.BURY: [
        Reading(
            "A buried tile",
            "256 128 64 32|8 16 2 16|. 4 8 .|. . . .",
            "This {2} is buried: every tile beside, above and below it is larger. "
            "To check at a glance, look at each small tile. "
            "Does it touch an empty cell, its equal or a smaller tile? If not, it is buried.",
            cells=(6,),
        ),
        Reading(
            "Bury nothing",
            "256 128 64 32|4 8 2 16|2 2 . 4|. . 8 .",
            "If the chain and the merges still leave you a choice, bury the fewest tiles. "
            "Here, up would put the {8} below this {2}, and bury it. Left keeps that cell empty.",
            cells=(6, 14),
            good=_LEFT,
            bad=_UP,
        ),
    ],
    Lesson.SAFE: [
        Reading(
            "Stay alive",
            "256 128 64 32|4 16 32 8|8 2 16 64|4 4 2 32",
            "If a move leaves one empty cell and no equal tiles that touch, "
            "the new tile can end the game. On a crowded board, check this before the chain. "
            "Here, left leaves one {8} below another. Right leaves no pair.",
            cells=(8, 12, 13),
            good=_LEFT,
            bad=_RIGHT,
        ),
        Reading(
            "If no pair is left",
            "2 8 4 2|4 64 8 4|16 256 32 2|1024 64 16 .",
            "Nine new tiles in ten are {2}s, and the others are {4}s. "
            "So if no move leaves a pair, leave the empty cell next to a {2}, "
            "and if you can, next to a {4} too. Here, down leaves it next to both.",
            cells=(2, 3),
            good=_DOWN,
            bad=_RIGHT,
        ),
    ],
    Lesson.ESCAPE: [
        Reading(
            "A trap",
            "256 128 64 32|2 4 8 16|8 16 4 .|. . . .",
            "Suppose that the new tile is a {2}, and lands in this cell. "
            "Three rows are then full, with no pair. "
            "The only move left is down, and it pulls the chain out of its corner.",
            cells=(11,),
        ),
        Reading(
            "Keep a way out",
            "256 128 64 32|2 4 8 16|8 . 16 4|. . . .",
            "Be careful when one new tile could complete a block of full rows or columns. "
            "Here, left leads to that trap. After right, the gap is below a {2}, "
            "so a new {2} there could join it. Check the chain first, then this, then merges.",
            cells=(4,),
            good=_RIGHT,
            bad=_LEFT,
        ),
    ],
    Lesson.RESCUE: [
        Reading(
            "The staircase",
            "512 256 64 32|256 64 32 8|64 32 8 4|16 4 2 .",
            "If you always avoid one direction, equal tiles end up on diagonals, like stairs. "
            "Here, right leaves one empty cell and no pair. "
            "Down, the move that you were avoiding, lines up the {32}s and the {8}s.",
            cells=(3, 6),
            good=_DOWN,
            bad=_RIGHT,
        ),
        Reading(
            "Only when you must",
            "512 256 64 .|256 64 32 32|64 32 8 8|16 4 2 4",
            "After down, the board opens up again. "
            "Give up part of your chain, or even the corner, "
            "only if keeping it leaves one empty cell and no pair. "
            "A board that is merely crowded is no reason.",
            cells=(6, 7, 10, 11),
        ),
        Reading(
            "A blocked corner",
            "2 512 256 64|4 16 32 8|. 2 4 .|. . . .",
            "A small tile has taken the corner. Leave the {512} where it is, and play on until "
            "its column is full, with no pair in it. Then up and down cannot move the {512}. "
            "On a side wall, fill its row instead.",
            cells=(1, 5, 9, 13),
        ),
        Reading(
            "Clear the corner",
            "2 512 256 64|. 16 32 8|. 2 4 16|. 4 8 2",
            "Now the column is full, so down slides the {2} away and the {512} stays. "
            "It works best when the other columns of your chain are full too, as they are here.",
            cells=(0, 1),
            good=_DOWN,
        ),
        Reading(
            "Slide back",
            ". 512 256 64|. 16 32 8|2 2 4 16|2 4 8 2",
            "Slide back at once, and the {512} has its corner again. "
            "If a new tile has landed there first, try the same steps again. "
            "The other corner of that wall will also do.",
            cells=(1,),
            good=_LEFT,
        ),
    ],
    Lesson.GATES: [
        Reading(
            "Another game",
            "2 . . .|. 64 x2 .|4 . . .|. 2 . .",
            "Doom and Endgame are won by steering one tile through x2 gates, in about 150 moves. "
            "Here, right doubles the {64}. It scores nothing, but your best tile is what ranks.",
            cells=(5, 6),
            good=_RIGHT,
        ),
        Reading(
            "Grow one tile",
            "2 . . .|/2 128 . .|. x2 . 4|. . . 2",
            "Before each move, look along your largest tile's row and column. "
            "Take it through an x2 if you can, and never through a /2. "
            "Here, down makes {256}, and left would leave {64}.",
            cells=(5,),
            good=_DOWN,
            bad=_LEFT,
        ),
        Reading(
            "Make room",
            ". . 2 .|8 128 4 .|. 8 16 .|2 . . 32",
            "If your largest tile cannot grow, leave the most room. "
            "Count the cells without a tile, and add the pairs that are lined up. "
            "Here, left puts one {8} below the other. Right leaves no pair.",
            cells=(4, 9),
            good=_LEFT,
            bad=_RIGHT,
        ),
        Reading(
            "Forget the corner",
            ". . 2 .|. 256 . .|. . . 4|2 . . .",
            "A tile that stays in a corner passes no gates, so let it roam. "
            "A program with these habits wins 74% of its games of Doom. "
            "If it also prefers a corner, it wins 43%.",
            cells=(5,),
        ),
    ],
}
