"""The panel beside the game: its figures, and a card with next steps, splits or the result."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size
from textual.timer import Timer
from textual.widget import Widget

from tile_tui.coach.answers import Lesson
from tile_tui.engine.notation import format_size
from tile_tui.game.clock import Split
from tile_tui.game.game import Game, Kind
from tile_tui.game.wording import duration, fitted, labels
from tile_tui.storage.files import StorageError
from tile_tui.storage.games import today
from tile_tui.storage.records import Dailies
from tile_tui.training.statistics import stop_counts
from tile_tui.ui.board.font import in_blocks
from tile_tui.ui.board.stage import Group
from tile_tui.ui.widgets.caption import Caption, Card, muted, spread, stacked
from tile_tui.ui.widgets.keybar import clickable
from tile_tui.ui.widgets.keymap import ARROWS, Keymap
from tile_tui.ui.widgets.screens import BaseScreen

_FIRST_LISTED = 16
_ROOM_FOR_EVERY_LESSON = 12
_CLOCK_TICK_SECONDS = 0.1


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

    def show(
        self, game: Game, best: int, gained: int, symbols: str, undo_levels: int, note: Content
    ) -> None:
        moves = tuple(ARROWS[direction] for direction, _ in game.undoable)
        _update(self._heading, _heading, _name(game), _goal(game, symbols), _origin(game), note)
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
    return f"★ Won {name}" if game.won and game.board.best_tile >= game.goal else f"Goal {name}"


def _origin(game: Game) -> str:
    if game.kind is Kind.DAILY:
        return f"Daily {game.day}"
    # The player may have taken over from autoplay, and its copy is practice either way.
    if not game.kind.ranks:
        return "Followed game" if game.by_hand else "Practice"
    return f"Seed {game.seed}" if game.seed_chosen else ""


def _heading(name: str, goal: str, origin: str, note: Content, size: Size) -> Content:
    first = spread(Content.styled(name, "bold $accent"), Content(goal), size.width)
    fits = len(origin) + note.cell_length < size.width
    return stacked(
        [first, spread(Content.styled(origin if fits else "", "$warning"), note, size.width)]
    )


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


class Progression(NamedTuple):
    """What the player has done so far, as read from the store."""

    passed: frozenset[Lesson]
    drills_due: int
    dailies: Dailies


class Step(NamedTuple):
    """A row of the Next card: something to do, its keys, and its state."""

    keys: str
    name: str
    note: str
    action: str


def next_steps(done: Progression, game: Game, keymap: Keymap, size: Size) -> Content:
    train, modes = keymap.label("train"), keymap.label("modes")
    lessons = list(Lesson)
    if size.height < _ROOM_FOR_EVERY_LESSON:
        lessons = [lesson for lesson in Lesson if lesson not in done.passed][:1]
    steps = [
        Step(
            f"{train} {lesson.number}",
            f"Lesson {lesson.number}",
            "✓" if lesson in done.passed else lesson.rule,
            f"lesson('{lesson.value}')",
        )
        for lesson in lessons
    ]
    due = f"{done.drills_due:,} due" if done.drills_due else "none due"
    steps.append(Step(f"{train} {train}", "Drills", due, "drills"))
    steps.append(Step(f"{modes} d", "Daily", _daily_note(done.dailies, game), "daily"))
    steps.append(Step(keymap.label("review"), "Review this game", "", "review"))
    steps.append(Step(keymap.label("scores"), "Scores", "", "scores"))
    lines = []
    for step in steps:
        name = Content.assemble((f"{step.keys:<3} ", "$accent"), (step.name, "$muted"))
        line = spread(name, muted(step.note), size.width)
        lines.append(clickable(line, f"screen.{step.action}"))
    return stacked(lines, gap=size.height >= 2 * len(lines))


def _daily_note(dailies: Dailies, game: Game) -> str:
    if game.day == today():
        return "this one"
    score = dailies.today(game.mode, game.board.size)
    if score is None:
        return "not played"
    return f"{score:,}, day {dailies.streak}" if dailies.streak > 1 else f"{score:,}"


def splits(game: Game, symbols: str, bests: Mapping[int, int], size: Size) -> Content:
    """The tiles made and those to come, with their times against the personal best."""
    made = {split.tile: split for split in game.splits}
    highest = max(2 * game.best_tile, game.goal or 0, *bests, 4 * _FIRST_LISTED)
    tiles = [1 << n for n in range(highest.bit_length()) if 1 << n >= _FIRST_LISTED]
    # Keep the next tile in view, with as many of those before it as there is room for.
    reached = sum(tile <= game.best_tile for tile in tiles)
    tiles = tiles[max(min(reached + 2, len(tiles)) - size.height, 0) :][: size.height]
    lines = []
    for tile in tiles:
        whole, short = labels(tile, symbols)[0], labels(tile, symbols)[-1]
        done = tile <= game.best_tile
        name = Content.styled(
            f"{whole if len(whole) <= 6 else short:>5}", "bold" if done else "$muted"
        )
        figure = _against_best(made.get(tile), bests.get(tile), done=done)
        lines.append(spread(name, figure, size.width))
    return stacked(lines, gap=size.height >= 2 * len(lines))


def _against_best(split: Split | None, best: int | None, *, done: bool) -> Content:
    if split is None or split.milliseconds is None:
        return muted(duration(best) if best and not done else "·")
    time = f"{duration(split.milliseconds):>9}"
    if best is None:
        return Content(time)
    lead = split.milliseconds - best
    gap = duration(abs(lead)).removeprefix("0:0").removeprefix("0:")
    return Content.assemble(
        (f"{'−' if lead < 0 else '+'}{gap}", "$success" if lead < 0 else "$error"), time
    )


def celebration(label: str, turn: int, size: Size, *, blocks: bool) -> Content:
    lettered = blocks and in_blocks(label, size.width - 2, min(size.height - 3, 5))
    lines = lettered or [label]
    shown = [
        Content.styled("★   ★   ★".center(size.width), "$warning"),
        *(Content.styled(line.center(size.width), "bold $success") for line in lines),
        Content(),
        muted(f"on move {turn:,}".center(size.width)),
    ]
    return stacked([""] * ((size.height - len(shown)) // 2) + shown)


def result(game: Game, symbols: str, rank: tuple[int, int] | None, size: Size) -> Content:
    facts = {"Score": f"{game.state.score:,}", "Best tile": labels(game.best_tile, symbols)[0]}
    if rank:
        place, games = rank
        facts["Rank"] = "★ your best yet" if place == 1 and games > 1 else f"{place} of {games}"
    if game.time:
        facts |= {"Time": duration(game.time), "Moves a second": f"{game.pace:.1f}"}
    if game.stops:
        facts = {"Score": facts["Score"], "Stopped by the guard": ""}
        facts |= {f"  {name}": f"{number:,}" for name, number in stop_counts(game).items()}
    lines = [
        spread(
            muted(name),
            Content.styled(value, "bold $success" if "★" in value else "bold"),
            size.width,
        )
        for name, value in facts.items()
    ]
    return stacked(lines, gap=size.height >= 2 * len(lines))


class SideCard:
    def __init__(self, screen: BaseScreen, card: Card) -> None:
        self._screen, self._session, self._card = screen, screen.session, card
        self._celebrated: tuple[int, int] | None = None
        self._read_for = ""
        """The family of the game for which the best times and the progression were read."""
        self._bests: dict[int, int] = {}
        self._done = Progression(frozenset(), 0, Dailies())
        self._ticker: Timer | None = None

    def forget(self) -> None:
        """Another screen may have changed what there is to show."""
        self._read_for = ""

    def draw(self, celebrated: tuple[int, int] | None) -> None:
        session, game, card = self._session, self._session.game, self._card
        self._celebrated = celebrated
        if self._read_for != game.family:
            self._read_for, self._bests = game.family, {}
            self._screen.call_after_refresh(self._screen.run_worker, self._read, thread=True)
        if game.board.is_stuck:
            card.label("Game over", tone="error")
            rank = None
            with suppress(StorageError):
                rank = session.store.records.rank(game) if game.kind.ranks else None
            card.show(partial(result, game, session.symbols, rank))
        elif celebrated:
            card.label("")
            blocks = self._screen.app.abilities.unicode
            tile, turn = celebrated
            card.show(partial(celebration, labels(tile, session.symbols)[0], turn, blocks=blocks))
        elif session.settings.clock and (clock := session.clock) is not None:
            self._draw_clock(clock)
        else:
            card.label("Next")
            draw = partial(next_steps, self._done, game, self._screen.app.keymap)
            card.show_once((self._done, game.family), draw)

    def _draw_clock(self, clock: int) -> None:
        session, game = self._session, self._session.game
        shown = game.splits, game.best_tile, game.goal, session.symbols, self._bests
        self._card.show_once(shown, partial(splits, game, session.symbols, self._bests))
        running = session.stopwatch.running
        note = "" if game.clean and not game.interrupted and game.kind.ranks else "no record"
        self._card.label(f"Time {duration(clock)}", note, "foreground" if running else "muted")
        if running and self._ticker is None:
            self._ticker = self._screen.set_timer(_CLOCK_TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        self._ticker = None
        self._redraw()

    def _read(self) -> None:
        """This runs in a thread, since reading waits for the saver."""
        session, records = self._session, self._session.store.records
        with suppress(StorageError):
            times = records.best_times(session.category, without=session.game.family)
            self._bests = {best.tile: best.milliseconds for best in times}
            passed = frozenset(session.trainer.passed_lessons())
            self._done = Progression(passed, session.trainer.count_due(), records.dailies())
        self._screen.call_later(self._redraw)

    def _redraw(self) -> None:
        if self._screen.is_active:
            self.draw(self._celebrated)
