"""The cards for a win and for the end of a game."""

from tile_tui.coach.settings import GuardSetting
from tile_tui.game.game import Game
from tile_tui.game.wording import count, duration, tile_name
from tile_tui.session.session import Session
from tile_tui.training.steps import READY_RATE, SLIP_RATE, how_it_was_won, summary_of
from tile_tui.ui.board.font import in_blocks
from tile_tui.ui.play.outcome import Outcome
from tile_tui.ui.widgets.card import CardText, Line, Paragraph, fact_lines
from tile_tui.ui.widgets.keybar import Shortcut
from tile_tui.ui.widgets.screens import BaseScreen

_FIRST_WIN_WIDTH, _FIRST_WIN_LINES = 36, 5


def is_first_win_alone(game: Game, outcome: Outcome) -> bool:
    return game.win is not None and game.win.is_alone and not outcome.standing.has_won_alone


def keys_after_a_win(screen: BaseScreen, outcome: Outcome) -> tuple[Shortcut, ...]:
    session = screen.session
    go_on = "see the last board" if session.game.board.is_stuck else "play on"
    play_on = Shortcut("Enter", go_on, "enter")
    if screen.app.keymap.action("enter"):
        play_on = screen.shortcut("back", go_on)
    return (
        play_on,
        screen.shortcut("restart", _next_game(session, outcome)),
        screen.shortcut("review"),
    )


def win_card(screen: BaseScreen, outcome: Outcome, *, is_wide: bool) -> CardText:
    """The wide one lies over the board. The other is for the panel, with its keys below."""
    game = screen.session.game
    goal = tile_name(game.goal or 0, screen.session.symbols)
    made = f"You made {goal} {how_it_was_won(game)}".rstrip()
    top: list[Paragraph] = [Line(f"{made}.", "bold")]
    title, tone = "★ You win ★", "success"
    if is_first_win_alone(game, outcome) and not is_wide:
        title, tone = "★ First win alone ★", "warning"
    elif is_first_win_alone(game, outcome):
        title, tone = "★ ★ ★ Your first win alone ★ ★ ★", "warning"
        lettered = in_blocks(goal, _FIRST_WIN_WIDTH, _FIRST_WIN_LINES)
        rows = lettered if lettered and screen.app.abilities.unicode else [goal]
        top = [[Line(row.center(_FIRST_WIN_WIDTH), "bold $warning") for row in rows]]
        top.append(Line("No stop, no hint and no undo.".center(_FIRST_WIN_WIDTH), "bold"))
    keys = [
        Line(shortcut.label, key=f"{shortcut.key:<5} ", action=shortcut.action)
        for shortcut in keys_after_a_win(screen, outcome)
    ]
    facts = fact_lines(_summary(game, outcome))
    if outcome.next_step_needs:
        facts.append(Line(outcome.next_step_needs, "$warning"))
    return CardText(title, [*top, facts, keys if is_wide else []], tone)


def slips_line(outcome: Outcome) -> str:
    """Why a win did not earn the next step, for a window that has room for no card."""
    if not (outcome.review and outcome.next_step_needs):
        return ""
    return f"{SLIP_RATE}: {outcome.review.figures.slip_rate:.1f}. Next step: {READY_RATE}."


def ending_card(screen: BaseScreen, outcome: Outcome) -> CardText:
    session, game, standing = screen.session, screen.session.game, outcome.standing

    def key(action: str, words: str) -> Line:
        return Line(words, key=f"{screen.app.keymap.label(action)} ", action=action)

    facts = {"Best tile": tile_name(game.best_tile, session.symbols)}
    if game.mode.has_gates:
        facts["Made on move"] = f"{game.best_tile_turn:,}"
    if standing.rank:
        place, games = standing.rank
        name = "Rank overall" if session.best_label else "Rank"
        facts[name] = "★ best yet" if place == 1 and games > 1 else f"{place} of {games}"
    facts |= _summary(game, outcome)
    del facts["Moves"]
    if game.time and session.settings.clock:
        facts |= {"Time": duration(game.time), "Moves a second": f"{game.pace:.1f}"}
    rows = [key("second_chance", "Second chance")] if session.offers_second_chance else []
    rows.append(key("review", "Review this game"))
    if standing.offers_daily(game):
        rows.append(key("daily", "Today's daily game"))
        if standing.streak:
            rows.append(Line(f"  Streak: {standing.streak}", "$muted", action="daily"))
    elif game.day and standing.streak:
        facts["Daily streak"] = standing.streak
    if standing.drills_due:
        rows.append(key("train", f"{count(standing.drills_due, 'drill')} due"))
    elif outcome.review and (tip := outcome.review.tip):
        rows += key("train", "Practise:"), Line(f"  {tip.habit.rule}", action="train")
    if outcome.review and game.kind.ranks and (step := standing.steps.step_to_try(session.step)):
        is_new = step is GuardSetting.HABITS and not standing.steps.has_begun
        rows.append(key("guard", "Try the guard" if is_new else f"Try {step.step}"))
    return CardText(
        "Game over",
        [fact_lines(facts), rows],
        "error",
        extras=[key("copy", "Copy the result"), key("scores", "Scores")],
    )


def _next_game(session: Session, outcome: Outcome) -> str:
    if session.game.day:
        return f"your own {session.game.mode.name} game"
    step = outcome.next_step
    return "new game" if step is session.step else f"new game on {step.step}"


def _summary(game: Game, outcome: Outcome) -> dict[str, str]:
    facts = summary_of(game, outcome.review and outcome.review.figures)
    return facts | {SLIP_RATE: "…"} if outcome.is_reviewing else facts
