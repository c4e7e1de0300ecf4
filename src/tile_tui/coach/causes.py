"""Why one move is better than another: what differs in the next few moves, in words."""

from itertools import pairwise
from math import floor

from tile_tui.coach.answers import NEXT_MOVES, Advice, Cause, Figure, Habit, Lesson, Outlook
from tile_tui.coach.habits import (
    SMALLEST_TILE,
    Afterstate,
    Pair,
    Position,
    chain_of,
    chain_sum,
    deciding_habit,
    habits_apply,
    holds_corner,
    rows_and_columns,
)
from tile_tui.coach.wording import Reason, by_habit, how_often, name_pairs, number_word, tile
from tile_tui.engine import Board, Direction
from tile_tui.engine.cells import EMPTY, Cells, TilePath
from tile_tui.engine.modes import Mode
from tile_tui.engine.state import State

ANY_MOVE = "Any move will do."
CAUSE_NAMES = {
    Cause.ENDS: "game ends",
    Cause.JOINS: "missed join",
    Cause.CORNER: "corner",
    Cause.ROOM: "less room",
    Cause.GATE: "gate",
}

# The lead that the better move needs for each cause: a share of the games, or else free cells.
_LEAST_LEADS = {Cause.ENDS: 0.2, Cause.JOINS: 0.3, Cause.CORNER: 0.3, Cause.ROOM: 1.0}
# So much more risk of losing to the very next tile is a cause, even if both games end soon.
_LEAST_EXTRA_RISK = 0.5
_HABITS_THAT_DESCRIBE = {
    Cause.ENDS: (Habit.SAFE,),
    Cause.JOINS: (Habit.MERGE,),
    Cause.CORNER: (Habit.CHAIN, Habit.ESCAPE),
}
# A gate is the first cause if its tile is at least this, and an eighth of the largest tile.
_SMALLEST_GATED_TILE = 16
_MOST_PAIRS_NAMED = 3
_LATER = f"{number_word(NEXT_MOVES).capitalize()} moves after"


def explain_hint(board: Board, mode: Mode, advice: Advice) -> Reason:
    if advice.best is None:
        return Reason("No move is left.")
    if len(advice.options) == 1:
        return Reason(f"{advice.best.value.capitalize()} is the only move.")
    if not advice.settled:
        return Reason("")
    if advice.figure is Figure.NONE:
        return Reason("There is room for any move.")
    position, best = Position(board, mode), advice.best
    if advice.all_alike or advice.rival is None:
        return _among_equals(position, best)
    comparison = Comparison(board, mode, advice, best, advice.rival)
    habit, prefers_best = comparison.deciding_habit()
    if advice.rival not in (option.direction for option in advice.options if option.is_best):
        why = comparison.reason()
        if why.cause or not (habit and prefers_best):
            return why
    elif not (habit and prefers_best):
        return _followed_by(comparison.effect(), f"{comparison.bad.title} is about as good.")
    return by_habit(habit, comparison.good, comparison.bad)


def _among_equals(position: Position, best: Direction) -> Reason:
    """The figures do not tell the moves apart, but the habits may."""
    step = next(position.preferences(), None)
    if step is None:
        return Reason(ANY_MOVE)
    good = best if best in step.kept else position.keeping()[0]
    why = by_habit(step.habit, position.moves[good], position.moves[step.dropped[0]])
    if good is best:
        return why
    return why._replace(sentence=f"{good.value.capitalize()} is as good. {why.sentence}")


def line_ending(start: Board, mode: Mode, line: list[State], why: Reason) -> str:
    """How one short game turned out, in the terms of the reason's cause. It may be empty."""
    last = line[-1].board
    if last.is_stuck:
        return "game over."
    if why.cause is Cause.JOINS:
        boards = [start, *(state.board for state in line)]
        ways = (state.last_move.direction for state in line if state.last_move)
        moves = (Afterstate(board, way, mode) for board, way in zip(boards, ways, strict=False))
        has_joined = any(pair.tile == why.joining for move in moves for pair in move.joined)
        return f"{'two' if has_joined else 'no'} {tile(why.joining)}s joined."
    if why.cause is Cause.CORNER:
        return f"the {tile(last.best_tile)} is {'in' if holds_corner(last) else 'not in'} a corner."
    if why.cause is Cause.ENDS:
        return "the game goes on."
    return f"{_empty_cells(last.cells)}." if why.cause is Cause.ROOM else ""


class Comparison:
    """A better and a worse move on one board. The advice must be settled."""

    def __init__(
        self, board: Board, mode: Mode, advice: Advice, good: Direction, bad: Direction
    ) -> None:
        self._position = Position(board, mode)
        self.good, self.bad = self._position.moves[good], self._position.moves[bad]
        self._large_tile = max(_SMALLEST_GATED_TILE, board.best_tile // 8)
        outlooks = {option.direction: option.outlook for option in advice.options if option.outlook}
        self._after_good: Outlook = outlooks[good]
        self._after_bad: Outlook = outlooks[bad]

    def reason(self) -> Reason:
        """The first cause that fits. If none does, the reason has no `cause`."""
        why = self._ends() or self._gate(self._large_tile) or self._joins() or self._corner()
        why = why or self._room() or self._gate(2)
        if why is None or why.cause is None:
            return self.effect()
        sentence = why.sentence
        corner_lost = self._after_bad.corner - self._after_good.corner
        if corner_lost >= _LEAST_LEADS[Cause.CORNER] and holds_corner(self.good.before):
            sentence += f" {self.good.title} may cost you the corner."
        habit, prefers_good = self.deciding_habit()
        describes = prefers_good and habit in _HABITS_THAT_DESCRIBE.get(why.cause, ())
        return why._replace(sentence=sentence, habit=habit if describes else None)

    def deciding_habit(self) -> tuple[Habit | None, bool]:
        return deciding_habit(self._position.habits, self.good, self.bad)

    def lesson(self) -> Lesson | None:
        """The lesson that is most likely to prevent this mistake."""
        (habit, prefers_good), board = self.deciding_habit(), self.good.before
        cause = self.reason().cause
        if not habits_apply(board, self.good.mode) or cause is None:
            return Lesson(habit) if habit and prefers_good else None
        if cause is Cause.CORNER and not (holds_corner(board) or holds_corner(self.good.board)):
            return Lesson.RESCUE
        if self.bad.is_jammed and chain_sum(self.good.cells) < chain_sum(self.bad.cells):
            return Lesson.RESCUE
        if habit and prefers_good:
            return Lesson(habit)
        if cause in (Cause.ENDS, Cause.ROOM):
            return Lesson.RESCUE
        return Lesson.MERGE if cause is Cause.JOINS else Lesson.CHAIN

    def effect(self, *, needs_room: bool = False) -> Reason:
        """What the better move does and the worse one does not. It may be empty.

        Small pairs and free cells count only where the board `needs_room`.
        """
        good, bad, least = self.good, self.bad, 0 if needs_room else SMALLEST_TILE
        if halving := self._halving():
            return halving
        joined = _beyond(good.joined, bad.joined, least)
        lined_up = _beyond(good.lined_up, bad.joined + bad.lined_up, least)[:_MOST_PAIRS_NAMED]
        actions = [f"joins {name_pairs(joined)}"] if joined else []
        actions += [f"lines up {name_pairs(lined_up)}"] if lined_up else []
        if actions:
            cells = tuple(cell for pair in joined + lined_up for cell in pair.cells)
            return Reason(f"{good.title} {' and '.join(actions)}.", cells)
        small = set(good.tiles_beside_last_cell) - set(bad.tiles_beside_last_cell)
        if needs_room and small and good.risk < bad.risk:
            beside = " and a ".join(map(tile, sorted(small)))
            return Reason(f"{good.title} leaves the empty cell next to a {beside}.")
        if needs_room and good.cells.count(EMPTY) > bad.cells.count(EMPTY):
            return Reason(f"{good.title} leaves {_empty_cells(good.cells)}.")
        return Reason("") if needs_room else self._cornering() or self._ordering() or Reason("")

    def _halving(self) -> Reason | None:
        """Even the better move may halve a large tile, and the player must be told."""
        halved, _ = _gated(self.good, self.good)
        if halved is None or halved.value < self._large_tile:
            return None
        words = f"gives up half of your {tile(halved.value)} to the /2 gate"
        return Reason(f"{self.good.title} {words}.", (halved.start, halved.gates[0][0]))

    def _ends(self) -> Reason | None:
        good, bad, own, other = self.good, self.bad, self._after_good.ends, self._after_bad.ends
        if bad.risk - good.risk >= _LEAST_EXTRA_RISK:
            result = f"{bad.title} ends the game {how_often(bad.risk)}"
            result += f", and {good.name} only {how_often(good.risk)}." if good.risk else "."
        elif other - own < _LEAST_LEADS[Cause.ENDS]:
            return None
        else:
            result = (
                f"After {bad.name}, {_games(other)} end within {NEXT_MOVES} moves. "
                f"After {good.name}, {_in_ten(own)} do."
            )
        return _because(Cause.ENDS, self.effect(needs_room=True), result)

    def _joins(self) -> Reason | None:
        own, other = dict(self._after_good.joins), dict(self._after_bad.joins)
        leads = [t for t in own if own[t] - other.get(t, 0) >= _LEAST_LEADS[Cause.JOINS]]
        if not leads or self._halving():  # Joining the halves again is no gain.
            return None
        joining = max(leads)
        result = (
            f"After {self.good.name}, two {tile(joining)}s join within {NEXT_MOVES} moves in "
            f"{_games(own[joining])}. After {self.bad.name}, in {_in_ten(other.get(joining, 0))}."
        )
        if at_once := [pair for pair in self.good.joined if pair.tile == joining]:
            effect = Reason(f"{self.good.title} joins {name_pairs(at_once)}.", at_once[0].cells)
            result = (
                f"After {self.bad.name}, that happens within {NEXT_MOVES} moves in "
                f"{_games(other.get(joining, 0))}."
            )
        else:
            effect = self._step_towards(joining) or Reason("")
        return _because(Cause.JOINS, effect, result)._replace(joining=joining)

    def _corner(self) -> Reason | None:
        own, other = self._after_good.corner, self._after_bad.corner
        if own - other < _LEAST_LEADS[Cause.CORNER]:
            return None
        result = (
            f"{_LATER} {self.good.name}, the largest tile is in a corner in {_games(own)}. "
            f"After {self.bad.name}, in {_in_ten(other)}."
        )
        return _because(Cause.CORNER, self._halving() or self._cornering() or self.effect(), result)

    def _room(self) -> Reason | None:
        rooms = self._after_good.room, self._after_bad.room
        if rooms[0] - rooms[1] < _LEAST_LEADS[Cause.ROOM]:
            return None
        own, other = (number_word(floor(room + 0.5)) for room in rooms)
        cells = "cell is" if own == "one" else "cells are"
        other = "hardly any" if other == "no" else f"about {other}"
        result = f"{_LATER} {self.good.name}, about {own} {cells} empty."
        result += f" After {self.bad.name}, {other}."
        return _because(Cause.ROOM, self.effect(needs_room=True), result)

    def _gate(self, least: int) -> Reason | None:
        """Only the worse move halves a tile this large, or only the better one doubles it."""
        good, bad = self.good, self.bad
        (halved, doubled), (also_halved, also_doubled) = _gated(bad, good), _gated(good, bad)
        if halved and halved.value >= least and halved.value > _value_of(also_halved):
            result = halved.gates[-1][1]
            harm = f"reduces it to {tile(result)}" if result else "removes it"
            sentence = f"{good.title} keeps your {tile(halved.value)} whole. {bad.title} {harm}."
            return Reason(sentence, (halved.start, halved.gates[0][0]), cause=Cause.GATE)
        if doubled and doubled.value >= least and doubled.value > _value_of(also_doubled):
            action = f"doubles your {tile(doubled.value)} in the x2 gate"
            sentence = f"{good.title} {action}. {bad.title} does not."
            return Reason(sentence, (doubled.start, doubled.gates[0][0]), cause=Cause.GATE)
        return None

    def _cornering(self) -> Reason | None:
        good, bad, largest = self.good, self.bad, self.good.board.best_tile
        if holds_corner(good.board) and not holds_corner(bad.board):
            action = "keeps your" if holds_corner(good.before) else "puts your"
            if largest > good.before.best_tile:
                action = "makes your first"
            words = f"{action} {tile(largest)} in a corner"
        elif not holds_corner(good.board) and good.frees_corner and not bad.frees_corner:
            words = f"clears a corner for your {tile(largest)}"
        else:
            return None
        return Reason(f"{good.title} {words}.", good.origins(good.cells.index(largest)))

    def _ordering(self) -> Reason | None:
        good, bad = self.good, self.bad
        if not habits_apply(good.before, good.mode):
            return None
        if chain_sum(good.cells) <= chain_sum(bad.cells):
            return None
        chain = chain_of(good.cells)
        listed = "-".join(tile(good.cells[cell]) for cell in chain)
        return Reason(f"{good.title} leaves {listed} in order.", good.origins(*chain))

    def _step_towards(self, joining: int) -> Reason | None:
        """The largest thing that only the better move does for a later join of two large tiles."""
        good, bad = self.good, self.bad
        steps = [(pair, f"joins {name_pairs([pair])}") for pair in _beyond(good.joined, bad.joined)]
        for pair in _beyond(good.lined_up, bad.joined + bad.lined_up):
            steps.append((pair, f"lines up {name_pairs([pair])}"))
        for pair in _beyond(_halves(good), _halves(bad)):
            steps.append((pair, f"leaves {tile(pair.tile)} next to {tile(2 * pair.tile)}"))
        least = max(joining // 8, SMALLEST_TILE)
        steps = [(pair, words) for pair, words in steps if least <= pair.tile <= joining]
        if not steps:
            return None
        pair, words = max(steps, key=lambda step: step[0].tile)
        return Reason(f"{good.title} {words}.", pair.cells)


def _because(cause: Cause, effect: Reason, result: str) -> Reason:
    return _followed_by(effect, result)._replace(cause=cause)


def _followed_by(why: Reason, sentence: str) -> Reason:
    return why._replace(sentence=f"{why.sentence} {sentence}".lstrip())


def _empty_cells(cells: Cells) -> str:
    free = cells.count(EMPTY)
    return f"{number_word(free)} empty {'cell' if free == 1 else 'cells'}"


def _in_ten(share: float) -> str:
    tenths = round(10 * share)
    return {0: "hardly any", 10: "nearly all"}.get(tenths, f"{tenths} in 10")


def _games(share: float) -> str:
    """Such as `7 games in 10`."""
    tenths = round(10 * share)
    if 0 < tenths < 10:
        return f"{tenths} {'game' if tenths == 1 else 'games'} in 10"
    return f"{_in_ten(share)} games"


def _beyond(pairs: list[Pair], others: list[Pair], least: int = 0) -> list[Pair]:
    """The pairs of `least` or more for which the others have no pair of the same tile."""
    known = {other.tile for other in others}
    return [pair for pair in pairs if pair.tile >= least and pair.tile not in known]


def _halves(move: Afterstate) -> list[Pair]:
    """Each tile that lies next to its double, as a pair with that double."""
    found: list[tuple[int, Cells]] = []
    for line in rows_and_columns(move.before.size):
        for cells in pairwise(line):
            smaller, larger = sorted(move.cells[cell] for cell in cells)
            if larger == 2 * smaller > 0:
                found.append((smaller, cells))
    return [Pair(smaller, move.origins(*cells)) for smaller, cells in found]


def _gated(halving: Afterstate, doubling: Afterstate) -> tuple[TilePath | None, TilePath | None]:
    """The largest tile that the first move halves, and the largest that the second one doubles."""
    halved = (path for path in halving.tile_paths if path.gates and path.gates[-1][1] < path.value)
    doubled = (
        path for path in doubling.tile_paths if path.gates and path.gates[-1][1] > path.value
    )
    return max(halved, key=_value_of, default=None), max(doubled, key=_value_of, default=None)


def _value_of(path: TilePath | None) -> int:
    return path.value if path else 0
