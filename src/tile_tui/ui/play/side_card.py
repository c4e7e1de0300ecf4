"""The card beside the game: the result, a new tile, the clock, or else what comes next."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from textual.timer import Timer

from tile_tui.game.wording import duration
from tile_tui.storage.games import today
from tile_tui.ui.kit.caption import Card
from tile_tui.ui.kit.screens import BaseScreen
from tile_tui.ui.play import cards

if TYPE_CHECKING:
    from tile_tui.session.standings import Agenda

_CLOCK_TICK_SECONDS = 0.1


class SideCard:
    """The standings are imported where they are used, since the first board need not wait."""

    def __init__(self, screen: BaseScreen, card: Card) -> None:
        self._screen, self._session, self._card = screen, screen.session, card
        self._celebrated: tuple[int, int] | None = None
        self._read_for = ""
        """The family of the game for which the two below were read."""
        self._bests: dict[int, int] = {}
        self._agenda: Agenda | None = None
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
            from tile_tui.session.standings import rank_of

            card.label("Game over", tone="error")
            rank = rank_of(game, session.store) if game.kind.ranks else None
            card.show(partial(cards.result, game, rank))
        elif celebrated:
            card.label("")
            blocks = self._screen.host.abilities.unicode
            card.show(partial(cards.celebration, *celebrated, blocks=blocks))
        elif session.settings.clock and (clock := session.clock) is not None:
            self._draw_clock(clock)
        else:
            card.label("Next")
            # While today's game is on the board, the score above says it all.
            shown = self._agenda, game.mode, game.board.size, game.day == today()
            card.show_once(shown, partial(cards.agenda, *shown))

    def _draw_clock(self, clock: int) -> None:
        session, game = self._session, self._session.game
        shown = game.splits, game.best_tile, game.goal, session.symbols, self._bests
        self._card.show_once(shown, partial(cards.splits, game, session.symbols, self._bests))
        running = session.stopwatch.running
        note = "" if game.clean and not game.interrupted and game.kind.ranks else "no record"
        self._card.label(f"Time {duration(clock)}", note, "foreground" if running else "muted")
        if running and self._ticker is None:
            self._ticker = self._screen.set_timer(_CLOCK_TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        self._ticker = None
        self._redraw()

    def _read(self) -> None:
        """In a thread, since reading waits for the saver."""
        from tile_tui.session.standings import personal_bests, read_agenda

        store = self._session.store
        self._bests, self._agenda = personal_bests(self._session.game, store), read_agenda(store)
        self._screen.call_later(self._redraw)

    def _redraw(self) -> None:
        if self._screen.is_active:
            self.draw(self._celebrated)
