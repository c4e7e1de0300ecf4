"""The cards for a win and for the end of a game."""

from collections.abc import Callable

from tile_tui.coach.settings import GuardSetting
from tile_tui.game.game import Game
from tile_tui.game.wording import duration, labels, tile_name
from tile_tui.session.coach_tasks import summary_task
from tile_tui.session.history import Standing
from tile_tui.session.task import Task, cancel
from tile_tui.training.review import Review
from tile_tui.training.steps import how_it_was_won, summary_of
from tile_tui.ui.board.font import in_blocks
from tile_tui.ui.widgets.card import CardText, Line, Paragraph, fact_lines
from tile_tui.ui.widgets.screens import BaseScreen

_FIRST_WIN_WIDTH, _FIRST_WIN_LINES = 36, 5


class Results:
    def __init__(self, screen: BaseScreen, changed: Callable[[], object]) -> None:
        self._screen, self._session, self._changed = screen, screen.session, changed
        self._task: Task[Review] | None = None
        self._asked_for: object = None

    @property
    def review(self) -> Review | None:
        return self._task.answer if self._task else None

    def follow(self, *, has_just_won: bool) -> None:
        """Review the game in the background once it is won or over."""
        game = self._session.game
        wanted = game.state if game.board.is_stuck else game.family if has_just_won else None
        if wanted is not self._asked_for:
            cancel(self._task)
            self._asked_for, self._task = wanted, summary_task(self._session) if wanted else None
            if task := self._task:
                self._screen.app.start(task, lambda: task.is_running or self._changed())

    def is_first_win_alone(self, standing: Standing) -> bool:
        win = self._session.game.win
        return win is not None and win.is_alone and not standing.has_won_alone

    def win_card(self, standing: Standing) -> CardText:
        game, keymap = self._session.game, self._screen.app.keymap
        goal = labels(game.goal or 0, self._session.symbols)[0]
        how = f" {how_it_was_won(game.win)}" if game.win and game.kind.is_own else ""
        top: list[Paragraph] = [Line(f"You made {goal}{how}.", "bold")]
        title, tone = "★ You win ★", "success"
        if self.is_first_win_alone(standing):
            title, tone = "★ ★ ★ Your first win alone ★ ★ ★", "warning"
            lettered = in_blocks(goal, _FIRST_WIN_WIDTH, _FIRST_WIN_LINES)
            rows = lettered if lettered and self._screen.app.abilities.unicode else [goal]
            top = [[Line(row.center(_FIRST_WIN_WIDTH), "bold $warning") for row in rows]]
            top.append(Line("No guard, no hint and no undo.".center(_FIRST_WIN_WIDTH), "bold"))
        keys = [Line(self.next_game, key="Enter ", action="play_again")]
        if not game.board.is_stuck:
            keys.append(Line("play on", key=f"{keymap.label('back'):<5} ", action="back"))
        return CardText(title, [*top, fact_lines(self._summary(game)), keys], tone)

    @property
    def next_game(self) -> str:
        """What Enter does after a win."""
        step = self._session.step_after_win
        return "new game" if step is self._session.step else f"new game on {step.step}"

    def ending_card(self, standing: Standing) -> CardText:
        session, game = self._session, self._session.game
        facts = {"Best tile": tile_name(game.best_tile, session.symbols)}
        if standing.rank:
            place, games = standing.rank
            name = "Rank overall" if session.best_label else "Rank"
            facts[name] = "★ best yet" if place == 1 and games > 1 else f"{place} of {games}"
        facts |= self._summary(game)
        del facts["Moves"]
        if game.time and session.settings.clock:
            facts |= {"Time": duration(game.time), "Moves a second": f"{game.pace:.1f}"}
        rows = [self._key("review", "Review this game")]
        if self.review and (tip := self.review.tip):
            rows += self._key("train", "Practise:"), Line(f"  {tip.lesson.rule}", action="train")
        if self._task and standing.family and (step := standing.steps.suggestion(session.step)):
            is_new = step is GuardSetting.HABITS and not standing.steps.has_begun
            rows.append(self._key("guard", "Try the guard" if is_new else f"Try {step.step}"))
        return CardText(
            "Game over", [fact_lines(facts), [*rows, self._key("scores", "Scores")]], "error"
        )

    def _summary(self, game: Game) -> dict[str, str]:
        facts = summary_of(game, self.review and self.review.figures)
        return facts | {"Best moves": "…"} if self._task and self._task.is_running else facts

    def _key(self, action: str, words: str) -> Line:
        return Line(words, key=f"{self._screen.app.keymap.label(action)} ", action=action)
