"""The panel beside the game: its name, its figures, and a card whose content changes."""

from collections.abc import Callable
from functools import partial

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from tile_tui.engine.notation import format_size
from tile_tui.game.game import Game, Kind
from tile_tui.game.symbols import labels
from tile_tui.game.wording import fitted
from tile_tui.ui.board.font import in_blocks
from tile_tui.ui.board.stage import Group
from tile_tui.ui.widgets.caption import Caption, Card, muted, spread, stacked
from tile_tui.ui.widgets.keybar import clickable
from tile_tui.ui.widgets.keymap import ARROWS


class Panel:
    def __init__(self, *, blocks: bool) -> None:
        self._blocks = blocks
        self._heading = Caption(id="heading")
        self._score, self._best = Card("Score", id="score"), Card("Best", id="best")
        self._turns, self._undo = Card("Turns", id="turns"), Card("Undo", id="undo")
        self.figures = Group(self._score, self._best, self._turns, self._undo, id="figures")
        self.hint, self.card = Card(id="hint"), Card(id="card")
        self.hint.display = False

    @property
    def widgets(self) -> list[Widget]:
        return [self._heading, self.figures, self.hint, self.card]

    def show(self, game: Game, best: int, gained: int, symbols: str, undo_levels: int) -> None:
        moves = tuple(ARROWS[direction] for direction, _ in game.undoable)
        _update(self._heading, _heading, _name(game), _goal(game, symbols), _origin(game))
        _update(self._score, _figure, game.state.score, self._blocks)
        _update(self._best, _figure, best, False)
        _update(self._turns, _figure, game.state.turns, False)
        _update(self._undo, _undo_stack, moves, undo_levels)
        self._score.label("Score", f"+{fitted(gained, 7)}" if gained else "")


def _update(caption: Caption, draw: Callable[..., Content], *values: object) -> None:
    caption.show_once(values, partial(draw, *values))


def summary_line(game: Game, best: int, gained: int, symbols: str, size: Size) -> Content:
    """The line that replaces the panel in a small window."""
    score = Content.assemble(
        ("Score ", "$muted"),
        (f"{game.state.score:,}", "bold"),
        (f" +{gained:,}" if gained else "", "$success"),
    )
    # In order of importance, each with its place in the line.
    parts = [
        (2, score),
        (3, Content.assemble(("Best ", "$muted"), f"{best:,}")),
        (0, Content.styled(_name(game), "bold $accent")),
        (1, Content.styled(_origin(game), "$warning")),
        (4, Content.assemble(("Turns ", "$muted"), f"{game.state.turns:,}")),
        (5, Content(_goal(game, symbols))),
    ]
    while True:
        ordered = sorted(parts, key=lambda part: part[0])
        line = Content("  ").join(content for _, content in ordered if content)
        if line.cell_length <= size.width or len(parts) == 1:
            return line
        parts.pop()


def _name(game: Game) -> str:
    size = "" if game.board.size == game.mode.size else format_size(game.board.size)
    return f"{game.mode.name} {size}".rstrip()


def _goal(game: Game, symbols: str) -> str:
    if game.goal is None:
        return "No goal"
    label = labels(game.goal, symbols)[0]
    name = label if symbols == "numeric" else f"{label} ({game.goal})"
    return f"★ Won {name}" if game.won else f"Goal {name}"


def _origin(game: Game) -> str:
    if game.kind is Kind.DAILY:
        return f"Daily {game.day}"
    # The player may have taken over from autoplay, and its copy is practice either way.
    if not game.kind.ranks:
        return "Practice"
    return f"Seed {game.seed}" if game.seed_chosen else ""


def _heading(name: str, goal: str, origin: str, size: Size) -> Content:
    first = spread(Content.styled(name, "bold $accent"), Content(goal), size.width)
    return stacked([first, Content.styled(origin, "$warning")])


def _figure(value: int, blocks: bool, size: Size) -> Content:
    lines = blocks and size.height >= 3 and in_blocks(str(value), size.width, size.height)
    return stacked(line.rjust(size.width) for line in lines or [fitted(value, size.width)])


def _undo_stack(moves: tuple[str, ...], levels: int, size: Size) -> Content:
    """The moves that can be taken back, the latest on the right, and a dot for each free level."""
    if not levels:
        return muted("off".rjust(size.width))
    gap = " " if size.width >= 2 * levels - 1 else ""
    line = gap.join(("·",) * (levels - len(moves)) + moves[::-1]).rjust(size.width)
    latest = Content.styled(line[-1], "bold $foreground" if moves else "$muted")
    return clickable(muted(line[:-1]) + latest, "screen.undo")
