"""The viewer: it shows a recorded game, move by move."""

import time

from textual.content import Content
from textual.geometry import clamp
from textual.reactive import reactive
from textual.timer import Timer
from textual.widget import Widget

from tile_tui.engine.state import State
from tile_tui.game.game import Game
from tile_tui.game.passages import passages_between
from tile_tui.game.record import Timeline
from tile_tui.game.wording import amount, duration, labels
from tile_tui.ui.board.painter import Marks
from tile_tui.ui.review.page import GO_TO_THE_END, PAGING_KEYS, RecordedPage, SeekBar
from tile_tui.ui.widgets.card import SELECTED, Card, CardText, HeadingText, Line, fact_lines
from tile_tui.ui.widgets.keybar import Prompt, Shortcut, Speed
from tile_tui.ui.widgets.keymap import bindings, fixed, rebindable

_SPLITS_LISTED, _SPLITS_MARKED = 9, 4
_LONGEST_WAIT_SECONDS, _MOST_CATCHING_UP_SECONDS = 60, 0.25


class Scrubber(SeekBar):
    """A bar whose width stands for the turns from 0 to `last`."""

    cursor = reactive(0)
    marks = reactive(frozenset[int]())

    def __init__(self, last: int) -> None:
        super().__init__()
        self.last = last

    def column_of(self, turn: int) -> int:
        return round(turn * (self.size.width - 1) / max(self.last, 1))

    def turn_at(self, screen_x: int) -> int:
        share = (screen_x - self.content_region.x) / max(self.size.width - 1, 1)
        return round(clamp(share, 0, 1) * self.last)

    def render(self) -> Content:
        here = self.column_of(self.cursor)
        marked = {self.column_of(mark) for mark in self.marks}
        played = "".join("◆" if x in marked else "━" for x in range(here))
        rest = "".join("◆" if x in marked else "─" for x in range(here + 1, self.size.width))
        return Content.assemble((played, "$accent"), ("●", "bold $foreground"), (rest, "$muted"))


class ViewerScreen(RecordedPage):
    NAME = "Replay"
    BINDINGS = bindings(
        rebindable("left", "seek_by(-1)", "a move back"),
        rebindable("right", "seek_by(1)", "a move on"),
        rebindable("up", "milestone(-1)", "row above"),
        rebindable("down", "milestone(1)", "row below"),
        *PAGING_KEYS,
        fixed("home", "seek(0)", "start, end", shown="Home End"),
        fixed("end", GO_TO_THE_END),
        fixed("[", "milestone(-1)", "large tiles", shown="[ ]"),
        fixed("]", "milestone(1)"),
        fixed("space", "play", "play or pause"),
        rebindable("autoplay", "play", ""),
        *("faster", "slower"),
        fixed("r", "pace", "the recorded pace"),
        "review",
        fixed("enter", "practise", "play from here"),
        *("analyse", "copy", "help", "back", "quit"),
    )
    HELP = """\
[b $accent]Replay[/]
Go through the game, or let it play. Click the bar or a row to jump there. Each row is a tile, \
with the move that first made it.

[b $accent]Play from here[/]
This starts a practice game with new tiles of its own. Esc brings you back."""

    def __init__(self, game: Game, timeline: Timeline, title: str) -> None:
        self.game, self.timeline, self._title = game, timeline, title
        self.state, self._last = timeline.state_at(0), timeline.end.turns
        self._splits = timeline.splits[-_SPLITS_LISTED:]
        self._scrubber, self._list = Scrubber(self._last), Card(id="rows")
        self._scrubber.marks = frozenset(split.turn for split in self._splits[-_SPLITS_MARKED:])
        super().__init__(self.state, self.session.symbols_for(game.mode))
        self._speed, self._at_recorded_pace = Speed(), False
        self._player: Timer | None = None
        self._due = 0.0

    def panel_widgets(self) -> list[Widget]:
        return [self.heading, self.card, self._scrubber, self._list]

    def on_screen_resume(self) -> None:
        self.show()

    def on_screen_suspend(self) -> None:
        self._pause()

    @property
    def seek_bar(self) -> SeekBar:
        return self._scrubber

    def show(self, before: State | None = None) -> None:
        turn = self.state.turns
        passages = passages_between(self.timeline.state_at(turn - 1), self.state) if turn else ()
        self.put(self.state, before, Marks(passages=passages))
        practise = Shortcut("Enter", "play from here", "practise")
        self.announce(Prompt("", (practise, self.shortcut("review"), self.shortcut("analyse"))))
        pace = "steady pace" if self._at_recorded_pace else "real pace"
        self.offer(
            Shortcut("Space", "pause" if self._player else "play", "play"),
            Shortcut("←→", "move", "seek_by(1)", "seek_by(-1)"),
            Shortcut("↑↓", "tiles", "milestone(1)", "milestone(-1)"),
            Shortcut("r" if self.timeline.record.has_a_total else "", pace, "pace"),
            self._speed.shortcut(self.app.keymap),
            self.shortcut("copy"),
        )

    def draw_panel(self) -> None:
        turn = self._scrubber.cursor = self.state.turns
        heading, self._list.text = HeadingText("Replay", note=self._title), self._split_list()
        time = self.timeline.time_at(turn)
        facts = {"Move": f"{turn:,} of {self._last:,}", "Score": f"{amount(self.state.score)}"}
        facts["Time"] = "not recorded" if time is None else duration(time)
        card = CardText("", [fact_lines(facts)])
        self.fill_panel(heading, card, f"{turn:,}/{self._last:,}  Score {amount(self.state.score)}")

    def action_seek(self, turn: int) -> None:
        self._pause()
        self._go(turn, animated=True)

    def action_milestone(self, way: int) -> None:
        here, stops = self.state.turns, [0, *(split.turn for split in self._splits), self._last]
        self.action_seek(next((turn for turn in stops[::way] if (turn - here) * way > 0), here))

    def action_review(self) -> None:
        self.app.open.review(self.game, self.timeline, self._title)

    def action_play(self) -> None:
        if self._player:
            self._pause()
        elif self._last:
            self._go(0 if self.state.turns == self._last else self.state.turns)
            self._wait_for_next()
        self.show()

    def action_pace(self) -> None:
        if not self.timeline.record.has_a_total:
            self.announce(Prompt("This game has no times.", tone="warning"))
            return
        self._at_recorded_pace = not self._at_recorded_pace
        self._pause()
        self.action_play()

    def action_faster(self) -> None:
        self._change_speed(1)

    def action_slower(self) -> None:
        self._change_speed(-1)

    def _change_speed(self, by: int) -> None:
        self._at_recorded_pace = False
        self._speed.change(by)
        if self._player:
            self._wait_for_next()
        self.show()

    def _pause(self) -> None:
        if self._player:
            self._player.stop()
            self._player = None

    def _wait_for_next(self, late: float = 0) -> None:
        self._pause()
        took = self.timeline.durations[self.state.turns] if self._at_recorded_pace else None
        seconds = self._speed.pause if took is None else min(took / 1000, _LONGEST_WAIT_SECONDS)
        # Not an interval: a quick one can fire again before it has been stopped.
        self._player = self.set_timer(max(seconds - late, 0.001), self._tick)
        self._due = time.perf_counter() + seconds - late

    def _tick(self) -> None:
        if not self._player:
            return
        turn = self.state.turns + 1
        if turn >= self._last:
            self._pause()
        self._go(turn, animated=self._speed.animated or self._at_recorded_pace)
        if self._player:
            self._wait_for_next(min(time.perf_counter() - self._due, _MOST_CATCHING_UP_SECONDS))

    def _go(self, turn: int, *, animated: bool = False) -> None:
        before, self.state = self.state, self.timeline.state_at(clamp(turn, 0, self._last))
        turn = self.state.turns
        is_next = animated and turn > 0 and before == self.timeline.state_at(turn - 1)
        self.show(before if is_next else None)

    def _split_list(self) -> CardText:
        rows, here = [], self.state.turns
        for tile, turn, milliseconds, _ in self._splits:
            when = (
                f"move {turn:,}"
                if milliseconds is None
                else f"{turn:,}{duration(milliseconds):>10}"
            )
            style = SELECTED if turn == here else "" if turn < here else "$muted"
            name = f"{labels(tile, self.board.symbols)[0]:>5}"
            rows.append(Line(name, style, when, style, action=f"seek({turn})"))
        title = "Splits" if self.timeline.record.has_a_total else "Tiles"
        passed = sum(split.turn <= here for split in self._splits)
        return CardText(title, rows or [Line("No new tile yet.", "$muted")], in_view=passed)
