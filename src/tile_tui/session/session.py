"""One player at one window: the game on the board, and how another game replaces it.

The full-screen app and plain mode both drive this.
"""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from tile_tui.coach.explaining import Comparison
from tile_tui.coach.judging import Question
from tile_tui.coach.profiles import has_slips
from tile_tui.coach.settings import GuardSetting, Level
from tile_tui.engine import Direction
from tile_tui.engine.modes import CLASSIC, Mode
from tile_tui.engine.state import Move, State, cell_name
from tile_tui.game.clock import UNTIMED, Lap, Stopwatch
from tile_tui.game.game import Game, Kind
from tile_tui.game.passages import Passage, passages_between
from tile_tui.game.record import Timeline
from tile_tui.game.wording import symbols_for
from tile_tui.session.guard import Guard
from tile_tui.session.history import History
from tile_tui.session.preferences import Notices, Preferences
from tile_tui.storage import paths
from tile_tui.storage.database import DamagedGameError
from tile_tui.storage.debug_log import log, set_debug
from tile_tui.storage.files import StorageError
from tile_tui.storage.games import (
    BEFORE_AUTOPLAY,
    BEFORE_PRACTICE,
    LAST,
    current,
    timeline_of,
    today,
)
from tile_tui.storage.records import Category
from tile_tui.storage.saver import CANNOT_OPEN, Handle
from tile_tui.storage.settings import Settings, Value
from tile_tui.storage.store import Opened, Store, as_imported
from tile_tui.training.trainer import Trainer


class Turn(NamedTuple):
    """What a move or a redo did."""

    before: State
    after: State
    won: bool
    """True on the one move that first brings the goal tile."""
    new_best_tile: int | None = None
    """The game's largest tile yet, on the move that first brings it."""
    passed_best: bool = False
    """True on the one move that takes the game past the player's best."""


class Session:
    """It holds a new Classic game until `start` or one of the `open` methods is called."""

    def __init__(self, overrides: Mapping[str, Value] | None = None) -> None:
        self.notices = Notices()
        self.game = Game.new(CLASSIC, CLASSIC.size)
        self._best = self._best_alone = 0
        self._has_best_to_pass = False
        self._handle = Handle()
        self._set_aside: list[Opened] = []
        """The games that practice and autoplay have interrupted, latest last."""
        self._last_helped: tuple[str, State] | None = None
        """The family and the position of the last look at the coach."""
        self._waiting: Opened | None = None
        """The running game, while a finished one of its mode and size is on the board."""
        self.games_opened = 0
        self.stopwatch = Stopwatch()
        self.guard = Guard(self.notices.warn)
        self.timed = True
        self.first_run = False
        self.store = Store(paths.database_file(), self.notices.warn)
        self.trainer = Trainer(self.store)
        self.history = History(self.store, self.trainer)
        self.last_turn: Turn | None = None
        """The move or redo that was the last change to the position, if one was."""
        self.listeners: list[Callable[[], object]] = []
        """They are called when the game on the board, its best score or a setting changes."""
        self.preferences = Preferences(overrides or {}, self.notices.warn)

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def symbols(self) -> str:
        return self.symbols_for(self.game.mode)

    @property
    def level(self) -> Level:
        return Level(self.settings.level)

    @property
    def step(self) -> GuardSetting:
        """The player's own setting."""
        return GuardSetting(self.settings.guard)

    @property
    def step_in_force(self) -> GuardSetting:
        """A second chance is guarded as on step 1, until its trouble is past."""
        return GuardSetting.HABITS if self.game.is_guarded_by_chance else self.step

    @property
    def offers_second_chance(self) -> bool:
        game = self.game
        is_lost = game.board.is_stuck and not game.won and game.state.turns > 0
        is_players = game.kind.is_own and not game.by_hand
        return is_lost and is_players and has_slips(game.board, game.mode)

    @property
    def best(self) -> int:
        """The best score, or among gates the best tile."""
        return self._best_alone if self._plays_alone else self._best

    @property
    def best_label(self) -> str:
        """Which games the best score is taken from. It is empty if that makes no difference."""
        if self._best_alone == self._best:
            return ""
        return "alone" if self._plays_alone else "overall"

    @property
    def _plays_alone(self) -> bool:
        """A game without help is measured against what other games reached without it."""
        return self.game.help.is_alone and self.step is GuardSetting.OFF and not self.game.chance

    @property
    def category(self) -> Category:
        return Category.of(self.game.mode, self.game.board.size)

    @property
    def game_id(self) -> int | None:
        return self._handle.stored.id if self._handle.stored else None

    @property
    def depth(self) -> int:
        """How many games practice and autoplay have interrupted."""
        return len(self._set_aside)

    @property
    def has_game_waiting(self) -> bool:
        return self._waiting is not None

    @property
    def passages(self) -> tuple[Passage, ...]:
        """What the gates did in the move that led to the position on the board."""
        game, turn = self.game, self.last_turn
        if turn and turn.after is game.state:
            return passages_between(turn.before, game.state)
        return passages_between(game.past[-1], game.state) if game.past else ()

    @property
    def clock(self) -> int | None:
        """Milliseconds on the game's clock just now. None for a game without times."""
        if self.game.state.turns > 1 and not self.game.time:
            return None
        return self.game.elapsed + (self.stopwatch.reading or 0)

    def symbols_for(self, mode: Mode) -> str:
        return symbols_for(self.settings.symbols, mode)

    def count_help(self, game: Game) -> None:
        """Note a look at the coach, for each fork or try of the game that could still go on.

        More looks at the same position are not counted.
        """
        is_on_board = game.family == self.game.family
        position = game.family, self.game.state if is_on_board else game.state
        if position == self._last_helped:
            return
        self._last_helped = position
        self._note_coached_daily(game)
        if is_on_board and not self.game.board.is_stuck:
            self._set_and_save(self.game.hinted())
        if game.kind.is_own and not (is_on_board and game.state is self.game.state):
            try:
                self.store.count_hint(game.family, except_in=self.game_id)
            except StorageError as error:
                self.store.saver.report(error)

    def open_behind(self) -> None:
        """Load the last game while another screen is shown. Store nothing until it is played."""
        if opened := self._find(LAST):
            self._handle, self.game = opened.handle, self._with_stored_help(*opened)
        self._read_best()

    def open_last(self) -> None:
        if opened := self._find(LAST):
            self._switch_to(*opened)
        elif self.store.is_empty:
            # The database is made with the first move, so that it does not delay the first board.
            self.first_run = True
            self._switch_to(Handle(), Game.new(CLASSIC, CLASSIC.size), keep=False)
        else:
            self.first_run = not self.store.saver.trouble
            self.open_current(CLASSIC, CLASSIC.size)

    def open_current(self, mode: Mode, size: tuple[int, int], *, daily: bool = False) -> None:
        """Resume a mode's current game, or today's daily one, or start it."""
        self._set_aside.clear()
        day = today() if daily else ""
        if opened := self._find(current(mode, size, day)):
            self._switch_to(*opened)
        else:
            self.start(Game.daily(mode, size, day) if daily else Game.new(mode, size))

    def open_guarded(self, mode: Mode) -> None:
        """Go to a running game of that mode, with the guard on."""
        if self.step is GuardSetting.OFF:
            self.change_setting("guard", GuardSetting.HABITS)
        self._open_running(mode, mode.size)

    def open_next_game(self) -> None:
        """Go on from a game that is won or over. This replaces no other running game."""
        if self._waiting:
            self._switch_to(*self._waiting)
        elif self.game.day and self.game.won:
            self._open_running(self.game.mode, self.game.board.size)
        else:
            self.restart()

    def open_past(self, game_id: int) -> None:
        handle, game = self.store.game(game_id)
        self._set_aside.clear()
        if game.kind is Kind.IMPORTED:
            self.enter(Game.branch(game.record, game.state))
        elif game.board.is_stuck:
            # A finished game becomes the current one only if the player undoes and plays on.
            self._switch_to(handle, game, keep=False)
            self._waiting = self._running_in_place_of(game)
            self.changed()
        else:
            self._switch_to(handle, game)

    def start(self, game: Game) -> None:
        self._switch_to(Handle(), game)

    def start_instead(self, game: Game) -> None:
        """Start a game, and say where the running game that it replaces has gone."""
        self._tell_of_replacing(self._running_in_place_of(game))
        self.start(game)

    def keep_imported(self, timeline: Timeline) -> Game:
        game = as_imported(Game.imported(timeline))
        try:
            self.store.add_imported(game)
        except StorageError as error:
            self.store.saver.report(error)
        return game

    def restart(self) -> None:
        self._tell_of_replacing(self._waiting)
        self.start(self.game.restarted())

    def take_second_chance(self) -> bool:
        """Return whether there was one to take. The lost game stays as it is."""
        if not self.offers_second_chance:
            return False
        try:
            game = self.game.second_chance(timeline_of(self.game))
        except DamagedGameError as error:
            self.store.rows.report_damage(error)
            return False
        if not game.day:
            self._tell_of_replacing(self._waiting)
        self._note_coached_daily(self.game)
        self.start(game)
        return True

    def enter(self, game: Game) -> None:
        """Put a practice game on the board, over the one that `leave_practice` brings back."""
        self._set_aside.append(self._waiting or Opened(self._handle, self.game))
        self.start(game)

    def start_autoplay(self) -> None:
        if self.game.kind is not Kind.AUTOPLAY:
            self.count_help(self.game)
            self.enter(Game.branch(self.game.record, self.game.state, Kind.AUTOPLAY))

    def leave_practice(self) -> bool:
        """Go back to the game that practice or autoplay interrupted, if there is one."""
        if not self.game.kind.is_practice:
            return False
        if self._set_aside:
            self._switch_to(*self._set_aside.pop())
            return True
        autoplay = self.game.kind is Kind.AUTOPLAY
        if opened := self._find(BEFORE_AUTOPLAY if autoplay else BEFORE_PRACTICE):
            self._switch_to(*opened)
        return opened is not None

    def guard_question(self) -> Question | None:
        """The position for the guard to watch, if it is on."""
        if self.step_in_force is GuardSetting.OFF:
            return None
        level = Level.PERSON if self.game.is_guarded_by_chance else self.level
        return Question(self.game.board, self.game.mode, level, self.step_in_force)

    def keep_stop(self, stop: Comparison) -> None:
        habit = stop.why.habit
        self.guard.introduction = self.trainer.introduce(habit) if habit else ""
        self._set_and_save(self._guarded().stopped(stop.worse))

    def slide(self, direction: Direction) -> Turn | None:
        started = time.perf_counter()
        turn = self._advance(self._guarded().slid(direction, self.settings.undo_levels, self._lap))
        if turn and (move := turn.after.last_move):
            log.debug(
                "move %d %s in %.2f ms: new tile %d on %s, score %d, board %s",
                turn.after.turns,
                direction.value,
                (time.perf_counter() - started) * 1000,
                move.tile.value,
                cell_name(move.tile.cell, turn.after.board.columns),
                turn.after.score,
                turn.after.board,
            )
        return turn

    def slide_for_coach(self, direction: Direction) -> Turn | None:
        self.stopwatch.reset()
        return self._advance(self.game.slid(direction, self.settings.undo_levels, own=False))

    def place(self, move: Move) -> None:
        self._advance(self._guarded().placed(move, self.settings.undo_levels))

    def amend(self, move: Move) -> None:
        self._set_and_save(self.game.amended(move))

    def undo(self) -> bool:
        if game := self.game.undone():
            log.debug("undo to turn %d", game.state.turns)
            self.last_turn = None
            self._set_and_save(game)
        return game is not None

    def redo(self) -> Turn | None:
        return self._advance(self.game.redone(self.settings.undo_levels, self._lap))

    def go_to(self, turn: int) -> None:
        """Undo or redo as far towards that turn as is possible."""
        while self.game.state.turns > turn and self.undo():
            pass
        while self.game.state.turns < turn and self.redo():
            pass

    def changed(self) -> None:
        for listener in self.listeners:
            listener()

    def change_setting(self, key: str, value: Value) -> None:
        """Fewer undo levels shorten the game on the board at once."""
        self.preferences.change(key, value)
        if key == "guard":
            self.guard.has_failed = False
        if (limited := self.game.limited(self.settings.undo_levels)) is not self.game:
            self._set_and_save(limited)
        self.changed()

    def reset_high_score(self) -> None:
        self.store.records.reset_high_scores(self.category)
        self._best = self._best_alone = 0
        self._has_best_to_pass = False
        self.changed()

    def delete(self, game_id: int) -> None:
        self.store.delete(game_id)
        if self._waiting and self._waiting.handle.is_for(game_id):
            self._waiting = None
        self._set_aside = [held for held in self._set_aside if not held.handle.is_for(game_id)]
        if self.game_id == game_id:
            if not self.leave_practice():
                self.open_current(self.game.mode, self.game.board.size)
        else:
            self._read_best()

    def close(self) -> None:
        self.store.close()
        set_debug(False)

    def _note_coached_daily(self, game: Game) -> None:
        if game.kind is Kind.DAILY and game.board.is_stuck:
            try:
                self.store.note_coached_daily(game.family)
            except StorageError as error:
                self.store.saver.report(error)

    def _open_running(self, mode: Mode, size: tuple[int, int]) -> None:
        self.open_current(mode, size)
        if self.game.board.is_stuck:
            self.restart()

    def _running_in_place_of(self, game: Game) -> Opened | None:
        found = (
            self._find(current(game.mode, game.board.size, game.day)) if game.kind.ranks else None
        )
        return found if found and not (found.game.untouched or found.game.board.is_stuck) else None

    def _tell_of_replacing(self, old: Opened | None) -> None:
        if old:
            self.notices.warn(f"Your running {old.game.title} game is now among the past games.")

    def _guarded(self) -> Game:
        """The game, with the guard's step noted if that is its strongest yet."""
        step = self.step_in_force
        is_stronger = step.number < GuardSetting(self.game.help.guard).number
        return self.game.guarded(step.value) if is_stronger else self.game

    def _lap(self) -> Lap:
        return self.stopwatch.lap() if self.timed else UNTIMED

    def _advance(self, game: Game | None) -> Turn | None:
        if game is None:
            return None
        new_best_tile = game.best_tile if game.best_tile > self.game.best_tile else None
        has_won = game.won and not self.game.won
        passed_best = self._has_best_to_pass and game.merit > self.best
        self._has_best_to_pass &= not passed_best
        turn = Turn(self.game.state, game.state, has_won, new_best_tile, passed_best)
        if game.board.is_stuck:
            self.stopwatch.reset()
        if game.kind.ranks:
            self._best = max(self._best, game.merit)
            self._best_alone = max(self._best_alone, game.merit_alone)
        self.last_turn, self.first_run = turn, False
        self._set_and_save(game, rank=game.kind.ranks)
        return turn

    def _set_and_save(self, game: Game, *, rank: bool = False) -> None:
        self._tell_of_replacing(self._waiting)
        self._waiting = None
        self.game = game.with_hints(self._handle.stored.hints if self._handle.stored else 0)
        self.store.saver.save(self._handle, self.game, rank=rank)
        self.changed()

    def _switch_to(self, handle: Handle, game: Game, *, keep: bool = True) -> None:
        log.debug("open %s at turn %d, seed %d", game.title, game.state.turns, game.seed)
        stored = self._handle.stored
        if not (stored and handle.stored and stored.id == handle.stored.id):
            self.stopwatch.reset()
        self.guard.watch(None)
        game = self._with_stored_help(handle, game)
        self._handle, self.game, self.last_turn, self._waiting = handle, game, None, None
        self.games_opened += 1
        self._read_best()
        # If the saved game cannot be read, a new one replaces it only after its first move.
        if keep and not (game.untouched and self.store.saver.trouble):
            self._set_and_save(game.limited(self.settings.undo_levels))
        self.changed()

    def _with_stored_help(self, handle: Handle, game: Game) -> Game:
        with suppress(StorageError):
            return self.store.with_stored_help(handle, game)
        return game

    def _find(self, place: str) -> Opened | None:
        try:
            return self.store.game_in(place)
        except DamagedGameError as error:
            self.store.rows.report_damage(error)
        except StorageError as error:
            self.store.saver.report(error, CANNOT_OPEN)
        return None

    def _read_best(self) -> None:
        try:
            self._best = self.store.best(self.category)
            self._best_alone = self.store.best(self.category, alone=True)
        except StorageError as error:
            self._best = self._best_alone = 0
            self.store.saver.report(error)
        # A first game has no best to pass, and a resumed game can hold it already.
        self._has_best_to_pass = self.game.kind.ranks and self.game.merit < self.best
