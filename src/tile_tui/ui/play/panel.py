"""What the panel beside the game says: its heading, its figures and the splits."""

from collections.abc import Mapping
from typing import NamedTuple

from tile_tui.coach.settings import GuardSetting
from tile_tui.engine.notation import format_size
from tile_tui.game.game import Game, Kind
from tile_tui.game.wording import amount, duration, fitted, short_name, tile_name
from tile_tui.session.session import Session
from tile_tui.ui.play.widgets import Figure
from tile_tui.ui.widgets.card import CardText, HeadingText, Line

_FIRST_LISTED = 16
_TILE_WIDTH = 7


class Figures(NamedTuple):
    tile: Figure | None = None
    """Only among gates, where the best tile is what ranks."""
    score: Figure = Figure()
    best: Figure = Figure()
    turns: Figure = Figure()


def heading_of(game: Game, symbols: str, guard: GuardSetting) -> HeadingText:
    board, goal = game.board, "No goal"
    size = "" if board.size == game.mode.size else format_size(board.size)
    if game.goal:
        has_won = game.won and board.best_tile >= game.goal
        goal = f"{'★ Won' if has_won else 'Goal'} {tile_name(game.goal, symbols)}"
    aside = "" if guard == GuardSetting.OFF else f"Guard: {guard}"
    return HeadingText(f"{game.mode.name} {size}".rstrip(), goal, _origin(game), aside)


def _origin(game: Game) -> str:
    if game.chance:
        return f"Chance {game.chance.number}"
    if game.kind is Kind.DAILY:
        return f"Daily {game.day}"
    # The player may have taken over from autoplay, and its copy is practice either way.
    if not game.kind.ranks:
        return "Tracked game" if game.by_hand else "Practice"
    return f"Seed {game.seed}" if game.seed_chosen else ""


def figures_of(session: Session) -> Figures:
    game, turn = session.game, session.last_turn
    gained = turn.after.score - turn.before.score if turn and turn.after is game.state else 0
    score = Figure("Score", game.state.score, f"+{fitted(gained, 7)}" if gained else "")
    turns = Figure("Turns", game.state.turns)
    if not game.mode.has_gates:
        best_score = Figure("Best", session.best, session.best_label)
        return Figures(None, score._replace(leads=True), best_score, turns)
    made = f"move {game.best_tile_turn}" if game.best_tile_turn else ""
    label = short_name(game.best_tile, session.symbols, _TILE_WIDTH)
    tile = Figure("Best tile", label, made, leads=True)
    best = short_name(session.best, session.symbols, _TILE_WIDTH) if session.best else 0
    return Figures(tile, score, Figure("Record", best, session.best_label), turns)


def summary_line(session: Session, heading: HeadingText, width: int) -> str:
    """The line that replaces the panel in a small window. It has as many parts as fit."""
    game = session.game
    lead, best = f"Score {amount(game.state.score)}", f"Best {amount(session.best)}"
    if game.mode.has_gates:
        lead = f"Best tile {tile_name(game.best_tile, session.symbols)}"
        best = f"Record {tile_name(session.best, session.symbols)}" if session.best else ""
    turns = f"Turns {game.state.turns:,}"
    parts = list(filter(None, [heading.title, heading.note, lead, best, turns, heading.place]))
    for spare in (heading.place, turns, heading.note, heading.title, best):
        if len("  ".join(parts)) > width and spare in parts:
            parts.remove(spare)
    return "  ".join(parts)


def splits_card(
    game: Game, symbols: str, bests: Mapping[int, int], clock: int, *, running: bool
) -> CardText:
    """The tiles made and those to come, with their times against the personal best."""
    times = {split.tile: split.milliseconds for split in game.splits}
    highest = max(2 * game.best_tile, game.goal or 0, *bests, 4 * _FIRST_LISTED)
    tiles = [1 << n for n in range(highest.bit_length()) if 1 << n >= _FIRST_LISTED]
    rows = []
    for tile in tiles:
        name, time, best = (
            short_name(tile, symbols),
            times.get(tile),
            bests.get(tile),
        )
        if tile > game.best_tile or time is None:
            to_beat = duration(best) if best and tile > game.best_tile else "·"
            rows.append(Line(f"{name:>5}", "$muted", to_beat, "$muted"))
        elif best is None:
            rows.append(Line(f"{name:>5}", "bold", duration(time)))
        else:
            gap = duration(abs(time - best)).removeprefix("0:0").removeprefix("0:")
            sign, tone = ("−", "$success") if time < best else ("+", "$error")
            rows.append(Line(f"{name:>5}", "bold", f"{sign}{gap}{duration(time):>9}", tone))
    note = "" if game.clean and not game.interrupted and game.kind.ranks else "no record"
    reached = sum(tile <= game.best_tile for tile in tiles)
    tone = "foreground" if running else "muted"
    return CardText(f"Time {duration(clock)}", rows, tone, note, in_view=reached)
