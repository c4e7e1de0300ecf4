"""Differences between two moves that can be seen on the board, in words.

Each function takes the better move and the worse one. It returns None if they do not differ in
its way. A sentence holds each tile as its value in braces, such as `{128}`, and the tile's label
is filled in when the sentence is shown.
"""

from collections.abc import Sequence

from tile_tui.coach.answers import Cause, Reason
from tile_tui.coach.habits import (
    SMALLEST_TILE,
    Afterstate,
    Pair,
    chain_of,
    chain_sum,
    holds_corner,
)
from tile_tui.coach.lessons import Habit
from tile_tui.coach.wording import how_often, tile
from tile_tui.engine import Board
from tile_tui.engine.cells import EMPTY

# With a smaller tile, the corner is often not why a move is worse.
_SMALLEST_CORNERED_TILE = 64
_MOST_PAIRS_NAMED = 3


def by_habit(habit: Habit, good: Afterstate, bad: Afterstate) -> Reason:
    """The habit must prefer the better move."""
    describe = {
        Habit.SAFE: risk,
        Habit.CHAIN: _smaller_chain,
        Habit.ESCAPE: _trap,
        Habit.MERGE: missed_pair,
        Habit.BURY: buried_tile,
        Habit.GROW: _smaller_tile,
        Habit.ROOM: _less_room,
    }[habit]
    why = describe(good, bad)
    assert why is not None
    return why._replace(habit=habit)


def missed_goal(good: Afterstate, bad: Afterstate) -> Reason | None:
    made, before = good.board.best_tile, good.before.best_tile
    if made < good.mode.goal or made <= max(before, bad.board.best_tile):
        return None
    return Reason(
        f"{bad.title} misses the chance to make {tile(made)}.",
        f"{good.title} makes {tile(made)}{' and wins' if before < good.mode.goal else ''}.",
        Cause.GOAL,
        good.origins(good.cells.index(made)),
        contrast=f"{bad.title} does not.",
    )


def risk(good: Afterstate, bad: Afterstate) -> Reason | None:
    if bad.risk <= good.risk:
        return None
    ends = f"so the new tile ends the game {how_often(bad.risk)}"
    return Reason(
        f"{bad.title} leaves one empty cell and no pair, {ends}.",
        f"{good.title} is {'less risky' if good.risk else 'safe'}.",
        Cause.ENDS,
        empty_cells=(bad.cells.index(EMPTY),),
    )


def halved_tile(good: Afterstate, bad: Afterstate) -> Reason | None:
    path = bad.halved
    if path is None or (good.halved and good.halved.value >= path.value):
        return None
    gate = "through the /2 gate"
    return Reason(
        f"{bad.title} takes your {tile(path.value)} {gate}, and leaves {tile(path.gates[-1][1])}.",
        f"{good.title} keeps your {tile(path.value)} whole.",
        Cause.GATE,
        (path.start,),
    )


def lost_corner(good: Afterstate, bad: Afterstate) -> Reason | None:
    matters = good.board.best_tile >= _SMALLEST_CORNERED_TILE and len(good.cells) > 8
    if matters and holds_corner(good.board) and not holds_corner(bad.board):
        return _corner(good, bad)
    return None


def buried_tile(good: Afterstate, bad: Afterstate) -> Reason | None:
    if len(bad.buried) <= len(good.buried):
        return None
    anyway = set(good.origins(*good.buried))
    cell = min(bad.buried, key=lambda cell: anyway.issuperset(bad.origins(cell)))
    return Reason(
        f"{bad.title} leaves one {tile(bad.cells[cell])} buried among larger tiles.",
        f"{good.title} buries {'fewer tiles' if good.buried else 'no tile'}.",
        Cause.BURIED,
        bad.origins(cell),
    )


def missed_pair(good: Afterstate, bad: Afterstate) -> Reason | None:
    if good.largest_pair <= bad.largest_pair:
        return None
    pair = max(good.joined + good.lined_up, key=lambda pair: pair.tile)
    act, acts = ("join", "joins") if pair in good.joined else ("line up", "lines up")
    return Reason(
        f"{bad.title} misses a chance to {act} two {tile(pair.tile)}s.",
        f"{good.title} {acts} two {tile(pair.tile)}s.",
        Cause.JOINS,
        pair.cells,
        joining=pair.tile,
        contrast=f"{bad.title} does not.",
    )


def what_it_does(good: Afterstate, bad: Afterstate, least: int = SMALLEST_TILE) -> Reason:
    """The better move's remedy alone, from pairs of `least` or more. It may be empty."""
    if doubled := good.doubled:
        remedy = f"{good.title} doubles your {tile(doubled.value)} in the x2 gate."
        return Reason(remedy=remedy, cells=(doubled.start,))
    joined = _beyond(good.joined, bad.joined, least)
    lined_up = _beyond(good.lined_up, bad.joined + bad.lined_up, least)[:_MOST_PAIRS_NAMED]
    actions = [f"joins {name_pairs(joined)}"] if joined else []
    actions += [f"lines up {name_pairs(lined_up)}"] if lined_up else []
    cells = tuple(cell for pair in joined + lined_up for cell in pair.cells)
    return Reason(remedy=f"{good.title} {' and '.join(actions)}." if actions else "", cells=cells)


def name_pairs(pairs: Sequence[Pair]) -> str:
    """Such as `two {16}s`, or `the {16}s, the {8}s and the {2}s`."""
    *larger, last = dict.fromkeys(f"the {tile(pair.tile)}s" for pair in pairs)
    if larger:
        return f"{', '.join(larger)} and {last}"
    return f"two {tile(pairs[0].tile)}s" if len(pairs) == 1 else last


def _corner(good: Afterstate, bad: Afterstate) -> Reason:
    before, made = bad.before.best_tile, good.board.best_tile
    harm = f"misses a chance to put your {tile(before)} in a corner"
    help_ = f"puts your {tile(made)} in a corner"
    if holds_corner(bad.before):
        harm = f"pulls your {tile(before)} out of its corner"
        help_ = f"keeps your {tile(made)} in a corner"
    if made > before:
        help_ = f"makes your first {tile(made)} in a corner"
    cells = bad.origins(bad.cells.index(bad.board.best_tile))
    if bad.board.best_tile > before:
        harm = f"makes your first {tile(bad.board.best_tile)} outside the corners"
    return Reason(f"{bad.title} {harm}.", f"{good.title} {help_}.", Cause.CORNER, cells)


def _smaller_chain(good: Afterstate, bad: Afterstate) -> Reason:
    if not holds_corner(bad.board):
        return _corner(good, bad)
    before, chain = bad.before.cells, chain_of(good.cells)
    kept = bad.origins(*chain_of(bad.cells))
    missed = [cell for cell in good.origins(*chain) if cell not in kept]
    lost = [cell for cell in chain_of(before) if cell in missed]
    if lost:
        harm, cells = f"breaks your chain at the {tile(before[lost[0]])}", tuple(lost)
    elif missed:
        value = max(before[cell] for cell in missed)
        name = f"your {tile(value)}" if value >= SMALLEST_TILE else f"two {tile(value)}s"
        harm = f"misses a chance to add {name} to the chain"
        cells = tuple(cell for cell in missed if before[cell] == value)
    else:
        harm, cells = "misses a chance to build a larger chain", good.origins(*chain)
    verb = "builds" if chain_sum(good.cells) > chain_sum(before) else "leaves"
    listed = "-".join(tile(good.cells[cell]) for cell in chain)
    remedy = f"{good.title} {verb} the chain {listed}."
    return Reason(f"{bad.title} {harm}.", remedy, Cause.CHAIN, cells)


def _trap(good: Afterstate, bad: Afterstate) -> Reason:
    where = _place_of(bad.traps[0], bad.board)
    return Reason(
        f"After {bad.name}, a new {tile(2)} in {where} would force you to break the chain.",
        f"{good.title} {'is less likely to trap you' if good.traps else 'keeps a way out'}.",
        Cause.CHAIN,
        empty_cells=bad.traps[:1],
    )


def _smaller_tile(good: Afterstate, bad: Afterstate) -> Reason:
    before, made = good.before.best_tile, max(good.cells)
    cells = good.origins(good.cells.index(made))
    if max(bad.cells) < before:
        shrunk = max(bad.tile_paths, key=lambda path: path.value)
        remedy = f"{good.title} leaves you a {tile(made)}."
        if made == before:
            remedy = f"{good.title} keeps your {tile(before)} whole."
        warning = f"{bad.title} takes your {tile(before)} through a /2 gate."
        return Reason(warning, remedy, Cause.GATE, (shrunk.start,))
    first = good.before.cells[cells[0]]
    if len(cells) > 1:
        warning = f"{bad.title} misses a join that makes {tile(made)}."
        remedy = f"{good.title} joins two tiles into {tile(made)}."
        return Reason(warning, remedy, Cause.JOINS, cells, joining=made // 2)
    return Reason(
        f"{bad.title} misses a chance to take your {tile(first)} through an x2 gate.",
        f"{good.title} takes your {tile(first)} through x2, and makes {tile(made)}.",
        Cause.GATE,
        cells,
        contrast=f"{bad.title} does not.",
    )


def _less_room(good: Afterstate, bad: Afterstate) -> Reason:
    """It marks the tiles that the better move pairs or destroys, or else the free cells."""

    def room_after(move: Afterstate) -> str:
        cells, pairs = move.free_cells, len(move.pairs_for_room)
        free = f"{cells} free cell{'s' * (cells != 1)}"
        return f"{free} and {pairs or 'no'} pair{'s' * (pairs > 1)}"

    lined_up = [Pair(good.cells[pair[0]], good.origins(*pair)) for pair in good.pairs_for_room]
    kept = [Pair(bad.cells[pair[0]], bad.origins(*pair)) for pair in bad.pairs_for_room]
    gained = [pair for pair in good.joined + lined_up if pair not in bad.joined + kept]
    cells = {cell for pair in gained for cell in pair.cells}
    cells.update(path.start for path in good.tile_paths if path.gates and not path.gates[-1][1])
    return Reason(
        f"{bad.title} leaves {room_after(bad)}; another move leaves {room_after(good)}.",
        f"{good.title} leaves {room_after(good)}.",
        Cause.ROOM,
        tuple(sorted(cells)),
        () if cells else tuple(n for n, cell in enumerate(bad.cells) if cell <= EMPTY),
        contrast=f"{bad.title} leaves {room_after(bad)}.",
    )


def _place_of(cell: int, board: Board) -> str:
    return f"row {cell // board.columns + 1}, column {cell % board.columns + 1}"


def _beyond(pairs: list[Pair], others: list[Pair], least: int) -> list[Pair]:
    """The pairs of `least` or more for which the others have no pair of the same tile."""
    known = {other.tile for other in others}
    return [pair for pair in pairs if pair.tile >= least and pair.tile not in known]
