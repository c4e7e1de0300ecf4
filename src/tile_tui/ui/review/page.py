"""What the viewer and the review share: a recorded game, and the ways on from its positions."""

from tile_tui.engine.state import State
from tile_tui.game.game import Game
from tile_tui.game.record import Timeline
from tile_tui.ui.board.card_page import CardPage


class RecordedPage(CardPage):
    game: Game
    timeline: Timeline
    state: State
    """The position in view."""

    def action_copy(self) -> None:
        self.app.copy(str(self.board.state.board))

    def action_analyse(self) -> None:
        self.session.count_help(self.game)
        self.app.open.analysis(self.state.board, self.game.mode)

    def action_practise(self) -> None:
        if self.state.board.is_stuck:
            self.app.mention("No move is left here.")
            return
        self.session.count_help(self.game)
        if self.state == self.timeline.state_at(self.state.turns):
            self.app.open.practice(Game.branch(self.game.record, self.state))
        else:
            self.app.open.practice(Game.from_position(self.game.mode, self.state.board))
