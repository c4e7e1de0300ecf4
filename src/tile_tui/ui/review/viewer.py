"""A page that steps through a recorded game. The replay and the review are both this."""

import time

from textual.geometry import clamp
from textual.timer import Timer
from textual.widget import Widget

from tile_tui.engine.state import State
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.widgets.chart import Seek
from tile_tui.ui.widgets.keybar import Prompt, Shortcut, Speed
from tile_tui.ui.widgets.keymap import fixed, named

VIEWER_KEYS = (
    named("left", "step(-1)", "a move back"),
    named("right", "step(1)", "a move on"),
    fixed("pageup", "step(-50)", "fifty moves", shown="PgUp PgDn"),
    fixed("pagedown", "step(50)"),
    fixed("home", "seek(0)", "start, end", shown="Home End"),
    fixed("end", "seek(1_000_000_000)"),
    fixed("[", "milestone(-1)", "large tiles", shown="[ ]"),
    fixed("]", "milestone(1)"),
    fixed("space", "play", "play or pause"),
    named("autoplay", "play", ""),
    *("faster", "slower"),
    fixed("enter", "practise", "play from here"),
    *("analyse", "copy", "help", "back", "quit"),
)
PRACTISE = Shortcut("Enter", "play from here", "practise")

_MILESTONES = 9
_LONGEST_WAIT_SECONDS, _MOST_CATCHING_UP_SECONDS = 60, 0.25


class Viewer(BoardPage):
    def __init__(self, game: Game, timeline: Timeline, title: str, panel: list[Widget]) -> None:
        self.game, self.timeline, self.heading = game, timeline, title or game.title
        self.state = timeline.state_at(0)
        self.last = timeline.end.turns
        self.splits = timeline.splits[-_MILESTONES:]
        self.speed = Speed()
        self.at_recorded_pace = False
        self._player: Timer | None = None
        self._due = 0.0
        symbols = self.session.symbols_for(game.mode)
        super().__init__(self.state, symbols, panel)

    @property
    def playing(self) -> bool:
        return self._player is not None

    def moved(self, before: State | None) -> None:
        """The state has changed: by one move from `before`, or else by a jump."""
        raise NotImplementedError

    def on_seek(self, event: Seek) -> None:
        self.action_seek(event.step)

    def on_screen_suspend(self) -> None:
        if self.playing:
            self.action_play()

    def action_seek(self, turn: int) -> None:
        self.pause()
        self._go(turn, animated=True)

    def action_step(self, by: int) -> None:
        self.action_seek(self.state.turns + by)

    def action_milestone(self, way: int) -> None:
        here, stops = self.state.turns, [0, *(split.turn for split in self.splits), self.last]
        self.action_seek(next((turn for turn in stops[::way] if (turn - here) * way > 0), here))

    def action_play(self) -> None:
        if self.playing:
            self.pause()
        elif self.last:
            self._go(0 if self.state.turns == self.last else self.state.turns, animated=False)
            self._wait_for_next()
        self.show()

    def action_faster(self) -> None:
        self._change_speed(1)

    def action_slower(self) -> None:
        self._change_speed(-1)

    def action_copy(self) -> None:
        self.app.copy(str(self.board.state.board))

    def action_analyse(self) -> None:
        self.session.count_help(self.game)
        self.app.open_analysis(self.board.state.board, self.game.mode)

    def action_practise(self) -> None:
        self.pause()
        if self.state.board.is_stuck:
            step_back = Shortcut("←", "step back", "step(-1)")
            self.announce(Prompt("No move is left here.", (step_back,), "warning"))
            return
        self.session.count_help(self.game)
        # A move that was undone may have been made on a board that the game no longer has.
        if self.state == self.timeline.state_at(self.state.turns):
            self.app.open_practice(Game.branch(self.game.record, self.state))
        else:
            self.app.open_practice(Game.from_position(self.game.mode, self.state.board))

    def pause(self) -> None:
        if self._player:
            self._player.stop()
            self._player = None

    def _change_speed(self, steps: int) -> None:
        self.at_recorded_pace = False
        self.speed.change(steps)
        if self.playing:
            self._wait_for_next()
        self.show()

    def _wait_for_next(self, late: float = 0) -> None:
        self.pause()
        took = self.timeline.durations[self.state.turns] if self.at_recorded_pace else None
        seconds = (
            self.speed.pause if took is None else clamp(took / 1000, 0.001, _LONGEST_WAIT_SECONDS)
        )
        # Not an interval: a quick one can fire again before it has been stopped.
        self._player = self.set_timer(max(seconds - late, 0.001), self._tick)
        self._due = time.perf_counter() + seconds - late

    def _tick(self) -> None:
        if not self.playing:
            return
        turn = self.state.turns + 1
        if turn >= self.last:
            self.pause()
        self._go(turn, animated=self.speed.animated or self.at_recorded_pace)
        if self.playing:
            self._wait_for_next(
                late=min(time.perf_counter() - self._due, _MOST_CATCHING_UP_SECONDS)
            )

    def _go(self, turn: int, *, animated: bool) -> None:
        before, self.state = self.state, self.timeline.state_at(clamp(turn, 0, self.last))
        follows = self.state.turns == before.turns + 1 and before == self.timeline.state_at(
            before.turns
        )
        self.moved(before if animated and follows else None)
