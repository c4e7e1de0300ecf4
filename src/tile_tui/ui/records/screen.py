"""The records screen: games, progress and best times."""

from contextlib import suppress
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from tile_tui.engine.modes import MODES
from tile_tui.game.game import Game, Kind
from tile_tui.game.wording import count
from tile_tui.session.coach_tasks import counting_task
from tile_tui.session.task import Task, cancel
from tile_tui.storage.files import StorageError
from tile_tui.storage.records import Category, Listing, high_scores, menu_order
from tile_tui.training.overview import CHARTED_GAMES
from tile_tui.training.statistics import Statistics, statistics_of
from tile_tui.ui.board.view import BoardView
from tile_tui.ui.records.files import ExportScreen, OpenScreen
from tile_tui.ui.records.progress import ProgressPane
from tile_tui.ui.records.tables import game_table, time_table
from tile_tui.ui.widgets.keybar import Prompt, Shortcut, progress_bar
from tile_tui.ui.widgets.keymap import bindings, fixed, rebindable
from tile_tui.ui.widgets.lists import OptionRow, Table
from tile_tui.ui.widgets.screens import Page
from tile_tui.ui.widgets.services import RECORD_TABS

_GAMES, _PROGRESS, _TIMES = range(len(RECORD_TABS))
_ROOM_FOR_A_BOARD = 118
_SMALLEST_RACED_TILE = 16
_COUNTED_AT_ONCE = 4


class RecordsScreen(Page):
    NAME = "Records"
    CSS_PATH = "records.tcss"
    BINDINGS = bindings(
        *(fixed("tab", "tab(1)", "next page"), fixed("shift+tab", "tab(-1)")),
        *(rebindable("up", "move(-1)", "row above"), rebindable("down", "move(1)", "row below")),
        *(rebindable("left", "side(-1)", "last mode"), rebindable("right", "side(1)", "next mode")),
        *(fixed("pageup", "page(-1)"), fixed("pagedown", "page(1)")),
        *(fixed("home", "page(-1_000_000)"), fixed("end", "page(1_000_000)")),
        fixed("space", "order", "by score or by date"),
        fixed("enter", "resume", "resume the game"),
        fixed("r", "replay", "replay it"),
        rebindable("review", meaning="review it"),
        fixed("e", "export", "export it"),
        fixed("x delete", "delete", "delete it"),
        fixed("o", "open", "open a game file"),
        fixed("c", "clean", "clean games only"),
        *("train", "guard", "help", "back", "quit", rebindable("scores", "back", "")),
    )
    HELP = """\
[b $accent]Games[/]
By score, each mode and board has its own list, and # is the rank. Doom and Endgame rank by \
best tile. By date, # is the game's id. \
A game is [b]clean[/] if it had no chosen seed, and no undo, \
stop, hint, review, autoplay or analysis while it could go on.

[b $accent]Slips[/]
A slip breaks a habit, and the coach also rates it lower. The first move that you tried counts, so \
the guard hardly changes the figure. One game varies by about two in 100 moves.

[b $accent]Best times[/]
The quickest that you have made each tile, in a game that was clean, and whose clock had never \
stopped, up to then."""

    def __init__(self, tab: int, *, by_date: bool) -> None:
        super().__init__()
        self._by_date, symbols = by_date, self.session.settings.symbols
        category = None if by_date else self.session.category
        self._tabs = OptionRow("", list(enumerate(RECORD_TABS)), tab, self._show, id="tabs")
        self._category = OptionRow("", [(category, "")], category, self._show)
        self._by_score = game_table(symbols, by_tile=False)
        self._by_tile, self._times = game_table(symbols, by_tile=True), time_table(symbols)
        self._list = Vertical(self._by_score, self._by_tile, self._times, id="list", classes="card")
        self._progress = ProgressPane()
        self._preview = BoardView(self.session.game.state, self.session.symbols, self.app.abilities)
        self._games: list[Listing] = []
        self._clean_only = False
        self._asked: set[int] = set()
        self._counting: Task[Any] | None = None
        self._wide = self.app.size.width >= _ROOM_FOR_A_BOARD
        self._load()

    def compose(self) -> ComposeResult:
        with Vertical(id="page"), Vertical(id="records"):
            yield from (self._tabs, self._category)
            yield Horizontal(self._list, self._preview, self._progress, id="body")
        yield from (self.banner, self.footer)

    def on_unmount(self) -> None:
        cancel(self._counting)

    def on_screen_suspend(self) -> None:
        self._stale = True

    def on_screen_resume(self) -> None:
        if self._stale:
            self._load()

    def on_resize(self, event: events.Resize) -> None:
        self._wide = event.size.width >= _ROOM_FOR_A_BOARD
        self.on_table_moved()

    def on_table_chosen(self) -> None:
        if self.is_active:
            self.action_replay()

    def on_table_moved(self) -> None:
        game = None
        if self._wide and (listing := self._selected):
            with suppress(StorageError):
                game = self.session.store.game(listing.id).game
        self._preview.display = game is not None
        if game:
            self._preview.state = game.state
            self._preview.symbols = self.session.symbols_for(game.mode)

    def action_tab(self, by: int) -> None:
        self._tabs.shift(by)

    def action_side(self, by: int) -> None:
        self._category.shift(by)

    def action_move(self, by: int) -> None:
        if table := self._table:
            table.cursor += by

    def action_page(self, pages: int) -> None:
        if table := self._table:
            table.cursor += pages * table.page

    def action_order(self) -> None:
        """By date, the list begins with the games of every mode."""
        if self._tabs.value == _GAMES:
            self._by_date, self._by_score.cursor, self._by_tile.cursor = not self._by_date, 0, 0
            self._category.offer([(None, "")], None)
            self._show()

    def action_clean(self) -> None:
        self._clean_only = not self._clean_only
        self._show()

    def action_resume(self) -> None:
        listing = self._selected
        if listing and listing.kind == Kind.IMPORTED and listing.finished:
            self.action_replay()
        elif listing:
            with self.reporting():
                self.session.open_past(listing.id)
                self.app.open.game()
                if not listing.finished:
                    self.app.mention(f"Resumed game {listing.id}. The others stay in the list.")

    def action_replay(self) -> None:
        if game := self._selected_game():
            self.app.open.replay(game)

    def action_review(self) -> None:
        if game := self._selected_game():
            self.app.open.review(game)

    def action_export(self) -> None:
        if (game := self._selected_game()) and self._selected:
            self.app.open.screen(ExportScreen(game, f"tile-tui-{self._selected.id}.txt"))

    def action_open(self) -> None:
        self.app.open.screen(OpenScreen())

    def action_train(self) -> None:
        self.app.open.training()

    def action_guard(self) -> None:
        self.app.open.steps()

    def action_delete(self) -> None:
        if game := self._selected:
            score = count(game.score, "point")
            detail = f"{game.category.name}, {score}. The game and its score are deleted."
            delete = partial(self._delete, game)
            self.app.open.confirm(f"Delete game {game.id}?", detail, delete)

    @property
    def _table(self) -> Table[tuple[Any, Listing]] | None:
        return {_GAMES: self._games_table, _TIMES: self._times}.get(self._tabs.value)

    @property
    def _games_table(self) -> Table[tuple[Any, Listing]]:
        category = self._category.value
        return self._by_tile if category and category.ranks_by_tile else self._by_score

    @property
    def _selected(self) -> Listing | None:
        row = self._table.selected if self._table else None
        return row[1] if row else None

    def _selected_game(self) -> Game | None:
        with self.reporting():
            return self.session.store.game(self._selected.id).game if self._selected else None
        return None

    def _load(self) -> None:
        self._stale, self._asked = False, set()
        with self.reporting():
            self._games = self.session.store.records.past_games()
        self._show()

    def _delete(self, game: Listing) -> None:
        with self.reporting():
            self.session.delete(game.id)
        self._load()

    def _show(self, _: object = None) -> None:
        tab = self._tabs.value
        self._offer_categories()
        self.set_class(tab == _PROGRESS, "progress")
        games = [game for game in self._games if game.clean or not self._clean_only]
        for table in (self._by_score, self._by_tile, self._times):
            table.display = table is self._table
        self._list.display, self._progress.display = tab != _PROGRESS, tab == _PROGRESS
        ranking = "Best tile first" if self._table is self._by_tile else "Highest score first"
        order = "Latest first" if self._by_date else ranking
        self._list.border_title = order if tab == _GAMES else None
        self._list.border_subtitle = "clean games only" if self._clean_only else None
        status, category = Prompt(), self._category.value
        with self.reporting():
            if tab == _GAMES:
                self._show_games([game for game in games if category in (None, game.category)])
            elif category and tab == _TIMES:
                self._show_times(category)
            elif category:
                status = self._show_progress(games, category)
        self.on_table_moved()
        self.announce(Prompt("", self._game_keys()) if self._selected else status)
        clean = "all games" if self._clean_only else "clean only"
        self.offer(
            Shortcut("Tab", RECORD_TABS[(tab + 1) % len(RECORD_TABS)].lower(), "tab(1)"),
            Shortcut("Space" if tab == _GAMES else "", "order", "order"),
            Shortcut("←→", "mode", "side(1)", "side(-1)"),
            Shortcut("o", "open a file", "open"),
            Shortcut("" if tab == _TIMES else "c", clean, "clean"),
        )

    def _offer_categories(self) -> None:
        played = {(game.mode, game.size) for game in self._games if game.can_rank}
        categories = sorted({*map(Category._make, played), self.session.category}, key=menu_order)
        names: list[tuple[Category | None, str]] = [(each, each.name) for each in categories]
        if self._tabs.value == _GAMES and self._by_date:
            self._category.offer([(None, "All"), *names], self._category.value)
        else:
            self._category.offer(names, self._category.value or self.session.category)

    def _show_games(self, games: list[Listing]) -> None:
        if self._by_date:
            self._games_table.fill([(game.id, game) for game in games])
        else:
            ranked = next(iter(high_scores(games, top=None).values()), [])
            self._games_table.fill(list(enumerate(ranked, 1)))

    def _show_times(self, category: Category) -> None:
        by_id = {game.id: game for game in self._games}
        bests = self.session.store.records.best_times(category)[::-1]
        raced = (best for best in bests if best.tile >= _SMALLEST_RACED_TILE and best.game in by_id)
        self._times.fill([(best, by_id[best.game]) for best in raced])

    def _show_progress(self, games: list[Listing], category: Category) -> Prompt:
        """Games that have no figures yet go to the coach, a few at a time."""
        session = self.session
        figures = statistics_of(games).get(category, Statistics([]))
        symbols = session.symbols_for(MODES[category.mode])
        overview = session.history.overview(figures, category, session.step, symbols)
        self._progress.show(overview)
        waiting = [game for game in overview.uncounted if game not in self._asked]
        if waiting and not (self._counting and self._counting.is_running):
            self._asked.update(waiting[:_COUNTED_AT_ONCE])
            self._counting = counting_task(session, waiting[:_COUNTED_AT_ONCE])
            self.app.start(self._counting, self._counted)
        if self._counting and self._counting.is_running:
            left = (
                len(overview.uncounted) / min(len(figures.games), CHARTED_GAMES) if waiting else 0
            )
            return Prompt(f"{self._counting.title} {progress_bar(1 - left, 20)}", tone="accent")
        found = session.history.suggestions(overview.steps, session.step)
        keys = tuple(self.shortcut(first.action) for first in found[:1])
        return Prompt(" ".join(each.words for each in found), keys, "accent")

    def _counted(self) -> None:
        is_done = self._counting and not self._counting.is_running
        if is_done and self.is_active and self._tabs.value == _PROGRESS:
            self._show()

    def _game_keys(self) -> tuple[Shortcut, ...]:
        return (
            Shortcut("Enter", "resume", "resume"),
            Shortcut("r", "replay", "replay"),
            self.shortcut("review"),
            Shortcut("e", "export", "export"),
            Shortcut("x", "delete", "delete"),
        )
