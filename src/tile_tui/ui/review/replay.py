"""The replay viewer."""

from textual.content import Content
from textual.geometry import Size

from tile_tui.engine.state import State
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.game.wording import duration
from tile_tui.ui.review.viewer import PRACTISE, VIEWER_KEYS, Viewer
from tile_tui.ui.widgets.caption import Caption, Card, muted, spread, stacked
from tile_tui.ui.widgets.chart import Scrubber
from tile_tui.ui.widgets.keybar import Prompt, Shortcut, clickable
from tile_tui.ui.widgets.keymap import bindings, fixed, named
from tile_tui.ui.widgets.lists import SELECTED


class ReplayScreen(Viewer):
    NAME = "Replay"
    NEEDS_PANEL = False
    CSS_PATH = "review.tcss"
    BINDINGS = bindings(
        named("up", "milestone(-1)", "last large tile"),
        named("down", "milestone(1)", "next large tile"),
        fixed("r", "pace", "the recorded pace"),
        "review",
        *VIEWER_KEYS,
    )
    HELP = """\
[b $accent]Replay[/]
Step through the game, or let it play. Click the bar or a tile's row to jump there.

[b $accent]Splits[/]
Each row is a tile, with the move that first made it and the time on the clock. \
A game with times can be played at the pace that it had.

[b $accent]Play from here[/]
This starts a practice game with new tiles of its own. Esc brings you back."""

    def __init__(self, game: Game, timeline: Timeline, title: str) -> None:
        self._heading, self._figures = Caption(id="heading"), Card(id="standing")
        self._list = Card("Splits" if timeline.record.has_a_total else "Tiles", id="card")
        marks = frozenset(split.turn for split in timeline.splits[-4:])
        self._scrubber = Scrubber(timeline.end.turns, marks)
        panel = [self._heading, self._figures, self._scrubber, self._list]
        super().__init__(game, timeline, title, panel)
        self._timed = timeline.record.has_a_total

    def show(self) -> None:
        self.moved(None)

    def moved(self, before: State | None) -> None:
        self.put(self.state, before)
        self.announce(Prompt("", (PRACTISE, self.shortcut("review"), self.shortcut("analyse"))))
        pace = "steady pace" if self.at_recorded_pace else "real pace"
        self.offer(
            Shortcut("Space", "pause" if self.playing else "play", "play"),
            Shortcut("←→", "step", "step(1)", "step(-1)"),
            Shortcut("↑↓", "tiles", "milestone(1)", "milestone(-1)"),
            Shortcut("r" if self._timed else "", pace, "pace"),
            self.speed.shortcut(self.app.keymap),
            Shortcut("Home End", "ends", f"seek({self.last})", "seek(0)"),
            self.shortcut("copy"),
        )

    def draw_panel(self) -> None:
        turn, time = self.state.turns, self.timeline.time_at(self.state.turns)
        facts = {"After move": f"{turn:,} of {self.last:,}", "Score": f"{self.state.score:,}"}
        facts["Time"] = "not recorded" if time is None else duration(time)
        self._heading.show(stacked([Content.styled("Replay", "bold $accent"), self.heading]))
        self._figures.show(
            lambda size: stacked(
                spread(muted(name), Content.styled(value, "bold"), size.width)
                for name, value in facts.items()
            )
        )
        self._scrubber.cursor = turn
        self._list.show(self._draw_splits)
        clock = "" if time is None else f"  {duration(time)}"
        self.stage.summary.show(
            Content(f"{turn:,}/{self.last:,}  Score {self.state.score:,}{clock}")
        )

    def action_pace(self) -> None:
        if not self._timed:
            self.announce(Prompt("This game has no times.", tone="warning"))
            return
        self.at_recorded_pace = not self.at_recorded_pace
        self.pause()
        self.action_play()

    def action_review(self) -> None:
        self.app.open_review(self.game, self.timeline, self.heading)

    def _draw_splits(self, size: Size) -> Content:
        lines = []
        for tile, turn, time, _ in self.splits[-size.height :]:
            clock = "" if time is None else f"{duration(time):>10}"
            move = f"move {turn:,}" if size.width > 26 or not clock else f"{turn:,}"
            text = spread(Content(f"{tile:>5}"), Content(move + clock), size.width).plain
            style = "$foreground" if turn < self.state.turns else "$muted"
            line = Content.styled(text, SELECTED if turn == self.state.turns else style)
            lines.append(clickable(line, f"screen.seek({turn})"))
        return stacked(lines or [muted("No new tile yet.")], gap=size.height >= 2 * len(lines))
