"""What a player is told without asking: a tip, a new best, or that the guard has let go."""

import time

from tile_tui.coach.settings import GuardSetting
from tile_tui.coach.wording import tile
from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.game.game import Game, describe
from tile_tui.game.trouble import has_room
from tile_tui.game.wording import count
from tile_tui.session.history import Standing
from tile_tui.session.session import Session, Turn

_TIPS = {
    DOUBLER: "x2 is a gate: it doubles the first tile to enter.",
    HALVER: "/2 is a gate: it halves the first tile to enter.",
    1: "A {1} joins only another {1}. x2 makes it a {2}, and /2 removes it.",
}
NO_SECOND_CHANCE = "A second chance comes after a lost game on 4x4."
GATES_OFFER = "Steer one tile through the x2 gates. A corner does not help."
_EXPONENTS = "Here 1 and 1 make 2, and 2 and 2 make 3."
# A player who is further into a game needs no tips.
_NEW_GAME_TURNS = 60
_SMALLEST_MARKED_TILE = 256
# News stays for this long even if moves are made, or a quick player would never see it.
_LEAST_SECONDS, _SECONDS_OF_A_BEST, _SECONDS_OF_LETTING_GO = 2, 4, 6


def went_back_line(lost: Game, chance: Game) -> str:
    back = count(lost.state.turns - chance.state.turns, "move")
    where = "the last board with room" if has_room(chance.board) else "the start"
    return f"Back {back}, to {where}. The guard is on."


def let_go_line(session: Session) -> str:
    if session.step is GuardSetting.OFF:
        return "✓ The trouble is past. The guard lets go, and you play alone."
    return f"✓ The trouble is past. You are on {session.step.step}."


def new_best_line(session: Session) -> str:
    what = "tile" if session.game.mode.has_gates else "score"
    return f"New best {what}{' alone' if session.best_label == 'alone' else ''}!"


class News:
    def __init__(self, session: Session) -> None:
        self._session, self._state = session, session.game.state
        self._tips_shown: set[str] = set()
        self._until = 0.0
        self._was_guarded = session.game.is_guarded_by_chance
        self.text, self.tone = "", "foreground"
        self.new_tile: int | None = None
        """The tile that the news is about."""
        self.look(Standing())

    @property
    def is_a_tip(self) -> bool:
        return self.text in self._tips_shown

    def look(self, standing: Standing) -> None:
        """Call this after every change to the game."""
        game, turn = self._session.game, self._session.last_turn
        if game.state is not self._state:
            self._state, is_a_move = game.state, turn and turn.after is game.state
            if not is_a_move or time.perf_counter() > self._until:
                self.text, self.new_tile = "", None
            if is_a_move and self._was_guarded and not game.is_guarded_by_chance:
                self._tell(let_go_line(self._session), "success", _SECONDS_OF_LETTING_GO)
            if is_a_move and turn:
                self._tell_of_records(turn, standing)
        self._was_guarded = game.is_guarded_by_chance
        if not self.text and game.state.turns <= _NEW_GAME_TURNS:
            tips = [_EXPONENTS] if self._session.symbols == "exponent" else []
            tips += (tip for cell, tip in _TIPS.items() if cell in game.board.cells)
            if tip := next((tip for tip in tips if tip not in self._tips_shown), None):
                self._tips_shown.add(tip)
                self._tell(tip, "accent")

    def _tell_of_records(self, turn: Turn, standing: Standing) -> None:
        if of_tile := self._words_for_tile(turn.new_best_tile or 0, standing):
            self.new_tile = turn.new_best_tile
        if turn.passed_best:
            text = f"★ {new_best_line(self._session)} {of_tile}".rstrip()
            self._tell(text, "success", _SECONDS_OF_A_BEST)
        elif of_tile:
            self._tell(f"★ {of_tile}", "success")

    def _words_for_tile(self, made: int, standing: Standing) -> str:
        game, best = self._session.game, standing.best_tile
        is_known = game.kind.ranks and standing.family == game.family and best is not None
        if is_known and made > (best or 0) and made >= _SMALLEST_MARKED_TILE:
            return f"Your first {tile(made)} in {describe(game.mode, game.board.size)}."
        return f"You made {tile(made)}." if game.goal and made >= game.goal else ""

    def _tell(self, text: str, tone: str, seconds: float = _LEAST_SECONDS) -> None:
        self.text, self.tone, self._until = text, tone, time.perf_counter() + seconds
