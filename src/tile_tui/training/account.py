"""A few sentences about a whole game."""

from collections import Counter

from tile_tui.coach.habits import WORTH_A_CORNER, Position, holds_corner
from tile_tui.coach.profiles import slips_apply
from tile_tui.coach.wording import how_often, tile
from tile_tui.game.game import Game, Kind
from tile_tui.game.passages import passages_of
from tile_tui.game.record import Timeline
from tile_tui.game.wording import count
from tile_tui.training.steps import how_it_was_won

# On smaller boards most cells are corners, and on larger ones there is room without them.
_CORNER_MATTERS_ON = range(9, 17)
# In the last moves of a lost game the corner goes anyway.
_LEAST_MOVES_OUT = 20
_SELDOM_IN_A_CORNER = 0.4


class Account:
    """It needs no ratings, so it can be shown before the rest of a review."""

    def __init__(self, game: Game, timeline: Timeline) -> None:
        self._game, self._timeline, self._turns = game, timeline, timeline.end.turns
        self.corner_lost: int | None = None
        """The move after which the largest tile was never in a corner again, if that matters."""
        found: tuple[str, ...] = self._victory(), self._ending(), self._last_gamble(), self._help()
        found += (self._gates() if game.mode.has_gates else self._corner(), self._start())
        self.sentences = [sentence for sentence in found if sentence]

    def _ending(self) -> str:
        board = self._timeline.end.board
        largest, name = board.best_tile, tile(board.best_tile)
        if not board.is_stuck and self._victory():
            has_gone_further = self._timeline.best_tile > self._game.mode.goal
            return f"The best tile is {tile(self._timeline.best_tile)}." if has_gone_further else ""
        if not board.is_stuck:
            best, moves = tile(self._timeline.best_tile), count(self._turns, "move")
            return f"After {moves}, the game is not over. Its best tile is {best}."
        ended = f"The game ended on move {self._turns:,}"
        if self._game.mode.has_gates:
            return f"{ended}, with a best tile of {tile(self._timeline.best_tile)}."
        if (copies := board.cells.count(largest)) > 1:
            return f"{ended}, with {'two' if copies == 2 else 'several'} {name}s on the board."
        if sum(map(sum, board.tiles)) >= 2 * largest:
            return f"{ended}, with one {name} and enough tiles for {tile(2 * largest)}."
        return f"{ended}, with a best tile of {name}."

    def _victory(self) -> str:
        game, goal = self._game, self._game.goal
        turn = next(
            (n for made, n in self._timeline.milestones.items() if goal and made >= goal), 0
        )
        if not (turn and game.won) or game.record.start.best_tile >= game.mode.goal:
            return ""
        if how := how_it_was_won(game):
            return f"You won on move {turn:,}, {how}."
        return f"The game was won on move {turn:,}."

    def _help(self) -> str:
        if not self._game.help.stops:
            return ""
        where = " in your tries at this game" if self._game.kind is Kind.DAILY else ""
        return f"The guard stopped {count(self._game.help.stops, 'move')}{where}."

    def _start(self) -> str:
        turn = self._game.continued_after
        if not (turn and slips_apply(self._game.mode, self._game.board.size)):
            return ""
        return f"Slips are counted from move {turn + 1:,}."

    def _last_gamble(self) -> str:
        if not (self._turns and self._timeline.end.board.is_stuck):
            return ""
        ((board, played),) = self._timeline.choices(self._turns - 1)
        moves = Position(board, self._timeline.record.mode).moves
        safest = min(moves.values(), key=lambda move: move.risk)
        if safest.risk:
            return ""
        return f"That move loses {how_often(moves[played].risk)}, and {safest.name} was safe."

    def _gates(self) -> str:
        """A corner does not help among gates. What they did to the largest tile matters."""
        changes = Counter(
            passage.after > passage.before
            for board, way in self._timeline.choices()
            for passage in passages_of(board, way)
            if passage.before == board.best_tile >= WORTH_A_CORNER
            and passage.after != passage.before
        )
        if not changes:
            return ""
        doubled, halved = (count(changes[grew], "time") for grew in (True, False))
        since = f"From {tile(WORTH_A_CORNER)} up"
        return f"{since}, gates doubled the largest tile {doubled}, and halved it {halved}."

    def _corner(self) -> str:
        end = self._timeline.end.board
        if len(end.cells) not in _CORNER_MATTERS_ON or end.best_tile < WORTH_A_CORNER:
            return ""
        if self._turns < _LEAST_MOVES_OUT:
            return ""
        held = [holds_corner(board) for board, _ in self._timeline.choices()] + [holds_corner(end)]
        if (share := sum(held) / len(held)) < _SELDOM_IN_A_CORNER and not self._left_for_good(held):
            return f"The largest tile was in a corner for only {share:.0%} of the moves."
        turn = len(held) - held[::-1].index(True)
        if self._turns - turn + 1 < _LEAST_MOVES_OUT:
            return ""
        self.corner_lost = turn
        before, after = (self._timeline.state_at(n).board for n in (turn - 1, turn))
        if after.best_tile > before.best_tile:
            event = f"Move {turn:,} made the {tile(after.best_tile)} outside the corners"
        else:
            event = f"On move {turn:,} the {tile(before.best_tile)} left its corner"
        return f"{event}, and the largest tile never got back to one."

    def _left_for_good(self, held: list[bool]) -> bool:
        """Whether the corner was held for most of a fair stretch, and then no more."""
        until = len(held) - held[::-1].index(True) if any(held) else 0
        return until >= 2 * _LEAST_MOVES_OUT and sum(held) / until > 1 - _SELDOM_IN_A_CORNER
