"""A game in progress. It is immutable: each change returns the next game."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tile_tui.engine import Board, Direction
from tile_tui.engine.board import tile_paths
from tile_tui.engine.cells import EMPTY
from tile_tui.engine.chance import seed_from
from tile_tui.engine.modes import Mode
from tile_tui.engine.notation import format_size
from tile_tui.engine.state import Move, State, opening, play, replay
from tile_tui.game.clock import UNTIMED, Lap, Split
from tile_tui.game.help import Help
from tile_tui.game.passages import Passage, passages_of
from tile_tui.game.record import Record, TakenBack, Timeline
from tile_tui.game.trouble import SecondChance, before_the_trouble

MAX_UNDO_LEVELS = 9
REALLY_PLAYED = 10
"""A practice game is listed among the past games once the player has made this many moves."""

Clock = Callable[[], Lap]
"""It gives the time that a move took, and is called only if the move is legal."""


class Kind(StrEnum):
    REGULAR = "regular"
    DAILY = "daily"
    PRACTICE = "practice"
    AUTOPLAY = "autoplay"
    IMPORTED = "imported"
    SECOND_CHANCE = "second chance"

    @property
    def ranks(self) -> bool:
        """Whether it counts in high scores, best times and statistics."""
        return self in (Kind.REGULAR, Kind.DAILY)

    @property
    def is_practice(self) -> bool:
        """Whether it only interrupts another game, which Esc leads back to."""
        return not self.ranks and self is not Kind.SECOND_CHANCE

    @property
    def is_own(self) -> bool:
        """Whether its moves, and so its mistakes, are the player's."""
        return self not in (Kind.AUTOPLAY, Kind.IMPORTED)


class UndoRow(NamedTuple):
    """A position, and the move that led to it."""

    turn: int
    direction: Direction | None
    made: tuple[int, ...] = ()
    """The tiles that its joins made, largest first."""
    points: int = 0
    passages: tuple[Passage, ...] = ()


@lru_cache(maxsize=2 * MAX_UNDO_LEVELS)
def _row_between(before: State, after: State) -> UndoRow:
    way = _move_to(after).direction
    made = [after.board.cells[path.end] for path in tile_paths(before.board, way) if path.merges]
    made.sort(reverse=True)
    points, passages = after.score - before.score, passages_of(before.board, way)
    return UndoRow(after.turns, way, tuple(made), points, passages)


def _no_clock() -> Lap:
    return UNTIMED


def fresh_seed() -> int:
    """Nine digits at most: short enough to read out to a friend."""
    return int.from_bytes(os.urandom(8)) % 1_000_000_000


def token() -> str:
    return os.urandom(8).hex()


def describe(mode: Mode, size: tuple[int, int]) -> str:
    return f"{mode.name} {format_size(size)}"


@dataclass(frozen=True, slots=True)
class Game:
    """A record, its present state, and all that undo must not erase."""

    kind: Kind
    record: Record
    seed: int
    origin: State
    """Where this game began; for a practice game that can be part-way through its record."""
    state: State
    past: tuple[State, ...] = ()
    """One state for each undo level, oldest first."""
    future: tuple[State, ...] = ()
    """The states that redo leads to, nearest last."""
    day: str = ""
    seed_chosen: bool = False
    by_hand: bool = False
    """Whether the player places the new tiles, to track a game that is played elsewhere."""
    chance: SecondChance | None = None
    """For a game that carries on from an earlier position of a lost one."""
    file_continued_after: int = 0
    """What the file of an imported game gave for `continued_after`."""
    # Undo erases none of the fields below.
    peak_score: int = 0
    best_tile: int = 0
    help: Help = field(default_factory=Help)
    win: Help | None = None
    """The help that the game had had when it made its goal."""
    peak_turns: int = 0
    """The turns that the peak score took."""
    own_moves: int = 0
    taken_back: tuple[TakenBack, ...] = ()
    elapsed: int = 0
    spare: int = 0
    """The milliseconds of undone moves. They are added to the next move's time."""
    interrupted: bool = False
    """Whether the clock was ever stopped between two moves, so that no time is a record."""
    splits: tuple[Split, ...] = ()
    family: str = field(default_factory=token)
    """Shared by the forks of one game, so that they rank once."""

    @classmethod
    def new(cls, mode: Mode, size: tuple[int, int], seed: int | None = None) -> Game:
        game_seed = fresh_seed() if seed is None else seed
        record = Record(mode, opening(mode, size, game_seed), seed=game_seed)
        game = cls._begin(Kind.REGULAR, record, game_seed, State(record.start))
        return replace(game, seed_chosen=seed is not None)

    @classmethod
    def daily(cls, mode: Mode, size: tuple[int, int], day: str) -> Game:
        # All tries share a family, even in two windows, so that the day ranks once.
        family = f"{day} {mode.id} {format_size(size)}"
        game = cls.new(mode, size, seed_from(f"{day} {mode.id}"))
        return replace(game, kind=Kind.DAILY, day=day, family=family)

    @classmethod
    def from_position(cls, mode: Mode, board: Board, seed: int | None = None) -> Game:
        game_seed = fresh_seed() if seed is None else seed
        return cls._begin(
            Kind.PRACTICE, Record(mode, board, seed=game_seed), game_seed, State(board)
        )

    @classmethod
    def tracked(cls, mode: Mode, board: Board) -> Game:
        return replace(cls.branch(Record(mode, board), State(board)), by_hand=True)

    @classmethod
    def branch(cls, record: Record, state: State, kind: Kind = Kind.PRACTICE) -> Game:
        """Continue from a state of a record. A new seed keeps the original's next tiles secret."""
        return cls._begin(kind, record.until(state.turns)._replace(seed=None), fresh_seed(), state)

    @classmethod
    def imported(cls, timeline: Timeline) -> Game:
        game = cls._begin(Kind.IMPORTED, timeline.record, 0, timeline.end)
        stops = sum(move.stopped for move in timeline.taken_back)
        return replace(
            game,
            best_tile=timeline.best_tile,
            splits=tuple(timeline.splits[-1:]),
            taken_back=timeline.taken_back,
            help=Help(stops=stops),
            file_continued_after=timeline.continued_after,
        )

    @classmethod
    def _begin(cls, kind: Kind, record: Record, seed: int, state: State) -> Game:
        return cls(
            kind,
            record,
            seed,
            state,
            state,
            peak_score=state.score,
            best_tile=state.board.best_tile,
            peak_turns=state.turns,
            elapsed=sum(filter(None, record.durations())),
        )

    @property
    def mode(self) -> Mode:
        return self.record.mode

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def goal(self) -> int | None:
        return self.mode.goal_on(self.board.size)

    @property
    def won(self) -> bool:
        return self.goal is not None and self.best_tile >= self.goal

    @property
    def best_tile_turn(self) -> int:
        """The move that first made the best tile."""
        made = (split.turn for split in self.splits[-1:] if split.tile == self.best_tile)
        return next(made, self.origin.turns)

    @property
    def merit(self) -> int:
        """What the game ranks by. Among gates only joins score, so there it is the best tile."""
        return self.best_tile if self.mode.has_gates else self.peak_score

    @property
    def merit_alone(self) -> int:
        return self.help.alone_tile if self.mode.has_gates else self.help.alone_score

    @property
    def untouched(self) -> bool:
        """Whether no move has been made, not even one that was then undone."""
        return self.kind is not Kind.IMPORTED and self.state == self.origin and not self.future

    @property
    def is_too_short_to_list(self) -> bool:
        if self.kind is Kind.IMPORTED or not self.kind.is_practice or self.by_hand:
            return self.untouched
        return self.own_moves < REALLY_PLAYED and not (self.own_moves and self.board.is_stuck)

    @property
    def time(self) -> int:
        """The milliseconds played, or 0 if too much of the game had no clock."""
        return self.elapsed if self.kind is not Kind.AUTOPLAY and self.record.has_a_total else 0

    @property
    def pace(self) -> float:
        """Moves a second, over the moves that have a time."""
        timed = sum(time is not None for time in self.record.durations())
        return 1000 * timed / self.elapsed if self.elapsed else 0.0

    @property
    def clean(self) -> bool:
        return self.help.is_clean(seed_chosen=self.seed_chosen)

    @property
    def is_guarded_by_chance(self) -> bool:
        return self.chance is not None and self.chance.is_guarded

    @property
    def continued_after(self) -> int:
        """The moves that a second chance or practice took over from another game."""
        return self.origin.turns if self.kind.is_own else self.file_continued_after

    @property
    def first_own_turn(self) -> int | None:
        """Where the player's own moves, and so their mistakes, begin. None if there are none."""
        if self.kind is Kind.IMPORTED:
            return 1 if self.own_moves else None  # Older releases stored tracked games so.
        return self.origin.turns + 1 if self.kind.is_own else None

    @property
    def legal_taken_back(self) -> tuple[TakenBack, ...]:
        """All of them, unless the saved game was damaged."""
        return tuple(move for move in self.taken_back if move.board.slide(move.direction).moved)

    @property
    def title(self) -> str:
        name = describe(self.mode, self.board.size)
        if self.kind is Kind.REGULAR:
            return name
        return f"{name} {self.kind} {self.day}".rstrip()

    @property
    def undo_rows(self) -> tuple[UndoRow, ...]:
        """The positions that undo and redo can reach, and this one, latest first."""
        line = (*self.past, self.state, *reversed(self.future))
        first = line[0].last_move
        rows = [UndoRow(line[0].turns, first and first.direction)]
        rows += (_row_between(*pair) for pair in pairwise(line))
        return tuple(reversed(rows))

    def slid(
        self, direction: Direction, undo_levels: int, clock: Clock = _no_clock, *, own: bool = True
    ) -> Game | None:
        state = play(self.mode, self.seed, self.state, direction)
        return state and self._advanced(state, (), undo_levels, clock(), own=own)

    def placed(self, move: Move, undo_levels: int) -> Game:
        state = replay(self.mode, self.state, move)
        return self._advanced(state, (), undo_levels, UNTIMED, own=True)

    def amended(self, move: Move) -> Game:
        """This game with another new tile or gate after its last move."""
        old, cells = _move_to(self.state), list(self.board.cells)
        for spawn in filter(None, (old.tile, old.gate)):
            cells[spawn.cell] = EMPTY
        for spawn in filter(None, (move.tile, move.gate)):
            cells[spawn.cell] = spawn.value
        state = self.state._replace(board=Board(*self.board.size, tuple(cells)), last_move=move)
        record = self.record.until(state.turns - 1).plus(move)
        best_tile = max(self.best_tile, move.tile.value)
        return replace(self, record=record, state=state, future=(), best_tile=best_tile)

    def undone(self) -> Game | None:
        if not self.past:
            return None
        move = TakenBack(self.state.turns, self.past[-1].board, _move_to(self.state).direction)
        return replace(
            self,
            taken_back=self._taken_back_with(move),
            spare=self.spare + self.record.last_duration,
            record=self.record.until(self.state.turns - 1),
            state=self.past[-1],
            past=self.past[:-1],
            future=(*self.future, self.state),
            help=self.help._replace(undos=self.help.undos + 1),
        )

    def redone(self, undo_levels: int, clock: Clock = _no_clock) -> Game | None:
        if not self.future:
            return None
        return self._advanced(self.future[-1], self.future[:-1], undo_levels, clock(), own=False)

    def limited(self, undo_levels: int) -> Game:
        """This game with no more undo levels than the setting allows."""
        if len(self.past) <= undo_levels:
            return self
        return replace(self, past=_last(self.past, undo_levels))

    def hinted(self) -> Game:
        return self.with_hints(self.help.hints + 1)

    def with_hints(self, hints: int) -> Game:
        """The count can only rise. Another window can raise the stored one."""
        if hints <= self.help.hints:
            return self
        return replace(self, help=self.help._replace(hints=hints))

    def guarded(self, setting: str) -> Game:
        return replace(self, help=self.help._replace(guard=setting))

    def stopped(self, direction: Direction) -> Game:
        move = TakenBack(self.state.turns + 1, self.board, direction, stopped=True)
        if move in self.taken_back:
            return self
        more_help = self.help._replace(stops=self.help.stops + 1)
        return replace(self, taken_back=(*self.taken_back, move), help=more_help)

    def restarted(self) -> Game:
        """A new game of the same kind, which replaces this one."""
        if self.kind is Kind.SECOND_CHANCE and self.day:
            return Game.daily(self.mode, self.board.size, self.day)
        if self.kind in (Kind.REGULAR, Kind.SECOND_CHANCE):
            return Game.new(self.mode, self.board.size)
        if self.kind is Kind.DAILY:
            # Tries at one day's seed rank as one game, or rehearsal could fill the table.
            game = Game.daily(self.mode, self.board.size, self.day)
            return replace(game, family=self.family, help=self.help.for_another_try())
        return replace(Game.branch(self.record, self.origin, self.kind), by_hand=self.by_hand)

    def second_chance(self, timeline: Timeline) -> Game:
        """A new game that goes back to before the trouble that ended this one."""
        earlier = self.chance or SecondChance(number=0, furthest_loss=0)
        chance = SecondChance(earlier.number + 1, max(earlier.furthest_loss, self.state.turns))
        kind = Kind.PRACTICE if self.kind.is_practice else Kind.SECOND_CHANCE
        game = Game.branch(self.record, before_the_trouble(timeline), kind)
        return replace(game, chance=chance, day=self.day)

    def _advanced(
        self, state: State, future: tuple[State, ...], undo_levels: int, lap: Lap, *, own: bool
    ) -> Game:
        took = (self.spare or None) if lap.milliseconds is None else self.spare + lap.milliseconds
        record = self.record.plus(_move_to(state), took)
        peak_score, tile = max(self.peak_score, state.score), max(state.board.cells)
        game = replace(
            self,
            record=record,
            state=state,
            past=_last((*self.past, self.state), undo_levels),
            future=future,
            peak_score=peak_score,
            help=self.help.after_move(peak_score, max(self.best_tile, tile)),
            peak_turns=state.turns if state.score >= self.peak_score else self.peak_turns,
            own_moves=self.own_moves + own,
            chance=self.chance and self.chance.after_move(state),
            elapsed=self.elapsed + (lap.milliseconds or 0) if record.times else 0,
            spare=0,
            interrupted=self.interrupted or not (lap.continuous or self.untouched),
        )
        return game._reached(tile) if tile > self.best_tile else game

    def _reached(self, tile: int) -> Game:
        fair = self.kind.ranks and self.clean and not self.interrupted and self.elapsed > 0
        split = Split(tile, self.state.turns, self.time or None, fair)
        game = replace(self, best_tile=tile, splits=(*self.splits, split))
        has_won = game.won and not self.won
        return replace(game, win=self.help) if has_won else game

    def _taken_back_with(self, move: TakenBack) -> tuple[TakenBack, ...]:
        return self.taken_back if move in self.taken_back else (*self.taken_back, move)


def _last(states: tuple[State, ...], number: int) -> tuple[State, ...]:
    return states[-number:] if number else ()


def _move_to(state: State) -> Move:
    assert state.last_move is not None, "only an opening has no move before it"
    return state.last_move
