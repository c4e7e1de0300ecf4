"""One protocol for every way of judging a board, and the choice between them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

from tile_tui.coach.answers import NETWORK, PLAYOUTS, Advice, Choice, Verdict, has_levels, is_plain
from tile_tui.coach.exact import evaluator as exact
from tile_tui.coach.playouts.model import Model, Pulse
from tile_tui.coach.playouts.network import Network
from tile_tui.coach.playouts.players import AMONG_GATES, BEGINNER, ORDINARY, Player, RuleOfThumb
from tile_tui.coach.playouts.sampled import Sampled
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import Size
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import format_size
from tile_tui.levels import Level

_NETWORK_SIZES = ((3, 3), (3, 4), (4, 4))
_FALLIBLE = {Level.REACHES_512: BEGINNER, Level.REACHES_1024: ORDINARY}


class Evaluator(Protocol):
    @property
    def method(self) -> str: ...

    @property
    def level(self) -> Level: ...

    def prepare(self, boards: Sequence[Board], progress: Callable[[float], object]) -> None:
        """Do any long work that these boards need, where it can be watched and cancelled."""

    def move(self, board: Board) -> Direction | None:
        """What a player of this level plays, in a few milliseconds."""

    def advise(self, board: Board, pulse: Pulse) -> Iterator[Advice]:
        """One answer or more, each sharper than the one before."""

    def judge(self, choices: Sequence[Choice], pulse: Pulse) -> list[Verdict]: ...

    def chances(self, choices: Sequence[Choice], pulse: Pulse) -> list[float | None]:
        """A rough chance of the goal after each move, for a graph."""


def evaluator_for(board: Board, mode: Mode, level: Level, folder: Path | None = None) -> Evaluator:
    """`folder` is where solved boards are kept."""
    plain = is_plain(board, mode)
    if plain and len(board.cells) <= exact.MOST_CELLS and board.best_tile <= exact.LARGEST_TILE:
        return _exact(board.size, mode, folder)
    return _sampled(board.size, mode, level if has_levels(board, mode) else Level.BEST, plain=plain)


@cache
def _exact(size: Size, mode: Mode, folder: Path | None) -> Evaluator:
    return exact.Exact(size, mode, folder)


@cache
def _sampled(size: Size, mode: Mode, level: Level, *, plain: bool) -> Evaluator:
    return Sampled(model_for(size, mode, level, plain=plain))


def model_for(size: Size, mode: Mode, level: Level, *, plain: bool = True) -> Model:
    upright, cells = (min(size), max(size)), size[0] * size[1]
    if level is Level.REACHES_2048:
        return Model(
            Player(Network("corner"), noise=150, pace=0.8), mode, level, PLAYOUTS, room=400
        )
    if level is not Level.BEST:
        return Model(_FALLIBLE[level], mode, level, PLAYOUTS, room=400)
    if plain and upright in _NETWORK_SIZES:
        player = Player(Network(format_size(upright)), pace=0.4 if cells == 16 else 1)
        return Model(player, mode, level, NETWORK, room=4000 if cells == 16 else 1500)
    player = Player(AMONG_GATES if mode.has_gates else RuleOfThumb(), pace=min(14 / cells, 1))
    return Model(player, mode, level, PLAYOUTS, room=2500 if cells <= 16 else 100)
