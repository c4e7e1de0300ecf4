"""The base of the pages whose panel is a heading and a card of text."""

from collections.abc import Sequence

from textual.widget import Widget

from tile_tui.engine.state import State
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.board.stage import Results
from tile_tui.ui.widgets.card import Card, CardText, Heading, HeadingText


class CardPage(BoardPage):
    def __init__(self, state: State, symbols: str, more: Sequence[Widget] = ()) -> None:
        """Below the card come `more`, or else two small boards for where moves lead."""
        self.heading, self.card = Heading(), Card(id="card")
        self.results = Results(self.app.abilities)
        super().__init__(state, symbols, [self.heading, self.card, *(more or [self.results])])

    def fill_panel(self, heading: HeadingText, card: CardText, brief: str) -> None:
        """`brief` is shown instead in a window that is too small for the panel."""
        self.heading.text, self.card.text = heading, card
        self.stage.summary.text = self.named(brief.strip())
        self.results.clear()
