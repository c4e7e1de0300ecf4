"""The lines of words and keys below the game's board."""

from tile_tui.coach.habits import WORTH_A_CORNER, has_chain, holds_corner
from tile_tui.coach.settings import GuardSetting
from tile_tui.coach.wording import tile
from tile_tui.engine import Direction
from tile_tui.engine.cells import DOUBLER, HALVER
from tile_tui.game.game import Kind
from tile_tui.game.wording import count
from tile_tui.session.placing import Placing
from tile_tui.ui.board.page import BoardPage
from tile_tui.ui.play.cards import is_first_win_alone, keys_after_a_win
from tile_tui.ui.play.coaching import Coaching
from tile_tui.ui.play.outcome import Outcome
from tile_tui.ui.widgets.advice import headline
from tile_tui.ui.widgets.keybar import Prompt, Shortcut
from tile_tui.ui.widgets.screens import NARROW

# In order of importance. The footer shows as many as fit, and always the last two.
_FOOTER = ("undo", "hint", "guard", "restart", "modes", "settings", "palette", "train", "scores")
_ROOM_FOR_THE_ARROWS = 110


def footer(page: BoardPage) -> Prompt:
    arrows = [page.arrows("slide")] if page.window.width >= _ROOM_FOR_THE_ARROWS else []
    return Prompt("", (*arrows, *map(page.shortcut, (*_FOOTER, "help", "quit"))))


def welcome(page: BoardPage) -> Prompt:
    return Prompt(
        "Slide with the arrows. Equal tiles join.", (page.shortcut("guard", "brings a coach"),)
    )


def won(page: BoardPage, outcome: Outcome) -> Prompt:
    """The card over the board says it all, if there is room for one."""
    if page.stage.overlay.visible:
        return Prompt()
    is_first = is_first_win_alone(page.session.game, outcome)
    return Prompt(
        "★ First win alone!" if is_first else "★ You win!",
        keys_after_a_win(page, outcome),
        "success",
    )


def game_over(page: BoardPage, depth: int) -> Prompt:
    game = page.session.game
    chance = [page.shortcut("second_chance")] if page.session.offers_second_chance else []
    keys = (
        *chance,
        *_keys_to_go_on(page),
        *_way_back(page, depth),
        page.shortcut("copy", "copy result"),
    )
    if page.window.width < NARROW:
        return Prompt("Game over.", keys, "error")  # The line above the board has the result.
    result = count(game.state.score, "point")
    if game.mode.has_gates:
        result = page.in_symbols(f"best tile {tile(game.best_tile)}")
    return Prompt(f"Game over: {result}.", keys, "error")


def passage(page: BoardPage) -> Prompt | None:
    """What the gates did in the last move. A doubling of the largest tile leads."""
    passages, width = page.session.passages, page.window.width
    if not passages:
        return None
    first, sentences = passages[0], [page.in_symbols(each.sentence) for each in passages]
    others = max(
        held for cell, held in enumerate(page.session.game.board.cells) if cell != first.cell
    )
    tone = "muted"
    if first.after > max(first.before, others):
        tone, sentences[0] = "success", f"★ {sentences[0]}"
    elif first.after < first.before >= max(others, WORTH_A_CORNER):
        tone = "warning"
    while len(" ".join(sentences)) > width and len(sentences) > 1:
        sentences.pop()
    return Prompt(" ".join(sentences), tone=tone)


def second_chance(page: BoardPage) -> Prompt | None:
    game = page.session.game
    if not (game.chance and game.chance.is_guarded):
        return None
    if game.state.turns > game.chance.furthest_loss:
        return Prompt("Second chance: the guard stays until you have room again.", tone="muted")
    last = f"{game.chance.furthest_loss:,}"
    return Prompt(f"Second chance: the guard stays until you are past move {last}.", tone="muted")


def corner_alert(page: BoardPage) -> Prompt | None:
    game = page.session.game
    board, is_taught = game.board, page.session.step_in_force is GuardSetting.HABITS
    if not (is_taught and has_chain(board, game.mode)) or holds_corner(board):
        return None
    words = page.in_symbols(f"Your {tile(board.best_tile)} is not in a corner.")
    return Prompt(words, tone="muted") if board.best_tile >= WORTH_A_CORNER else None


def practice(page: BoardPage, depth: int) -> Prompt:
    back = _way_back(page, depth)
    if page.session.game.kind is Kind.AUTOPLAY:
        return Prompt("Practice copy.", (*back, page.shortcut("autoplay")))
    return Prompt("Practice.", back) if back else Prompt()


def coaching(page: BoardPage, coach: Coaching, depth: int) -> Prompt:
    if waiting := coach.waiting:
        return waiting
    if hint := coach.hint:
        follow = (page.shortcut("follow"),)
        return Prompt("" if page.stage.panel.display else headline(hint), follow, "success")
    keys = coach.speed.shortcut(page.app.keymap), page.shortcut("autoplay", "pause")
    text, other = (
        ("By the habits.", "best play") if coach.by_habits else ("Best play.", "by the habits")
    )
    if not coach.can_play_by_habits:
        return Prompt("Autoplay.", (*keys, *_way_back(page, depth)))
    return Prompt(text, (Shortcut("Tab", other, "switch_style"), *keys, *_way_back(page, depth)))


def tracking(page: BoardPage, placing: Placing, depth: int) -> Prompt:
    game, move, back = page.session.game, placing.last_move, _way_back(page, depth)
    if waiting := placing.waiting:
        what = "new tile" if isinstance(waiting, Direction) else "gate"
        return Prompt(f"Where did the {what} fall? Press its number.", tone="accent")
    if move is None:
        return Prompt("Slide as in the game that you track.", back)
    other = "4" if move.tile.value == 2 else "2"
    keys = [Shortcut(other, f"it was a {other}", f"digit('{other}')")]
    if game.mode.has_gates:
        keys.append(Shortcut("x", "add x2", f"gate({DOUBLER})"))
        keys.append(Shortcut("/", "add /2", f"gate({HALVER})"))
    return Prompt("", (*keys, *back))


def _keys_to_go_on(page: BoardPage) -> tuple[Shortcut, ...]:
    session = page.session
    again = "try again" if session.game.kind.is_practice or session.game.day else "new game"
    if session.game.day and session.game.won:
        again = "your own game"
    if session.has_game_waiting:
        again = "back to your game"
    if page.app.keymap.action("enter"):
        return page.shortcut("restart", again), page.shortcut("review")
    return Shortcut("Enter", again, "enter"), page.shortcut("review")


def _way_back(page: BoardPage, depth: int) -> tuple[Shortcut, ...]:
    words = "your game" if page.window.width < NARROW else "back to your game"
    if not page.session.game.kind.is_practice:
        return ()
    return (page.shortcut("back", "back" if depth else words),)
