"""The commands that read saved games: scores, stats and export."""

from argparse import Namespace
from itertools import chain

from tile_tui.cli.io import complain, open_session, print_json, print_table, progress_bar
from tile_tui.game.game import Game
from tile_tui.game.wording import amount, count, tile_name
from tile_tui.session.coach_tasks import counting_task
from tile_tui.session.session import Session
from tile_tui.storage import paths
from tile_tui.storage.files import StorageError
from tile_tui.storage.game_files import ExistingFileError, export_game, export_text
from tile_tui.storage.games import LAST
from tile_tui.storage.records import Category, Listing, high_scores
from tile_tui.storage.store import Store
from tile_tui.training.overview import NO_GAMES, Overview
from tile_tui.training.statistics import Statistics, statistics_of

_FIELDS = ("id", "mode", "size", "score", "turns", "best_tile", "undos", "hints", "date")
_COUNTED_AT_ONCE = 100


def scores(options: Namespace) -> int:
    tables = high_scores(open_store().records.past_games())
    if options.json:
        print_json([_score_as_json(game) for games in tables.values() for game in games])
        return 0
    if not tables:
        print("No high scores yet.")
    for number, (table, games) in enumerate(tables.items()):
        print(f"\n{table.name}" if number else table.name)
        leading = (
            ("Tile", "On move", "Score") if table.ranks_by_tile else ("Score", "Tile", "Turns")
        )
        titles = ("#", *leading, "Undos", "Hints", "Guard", "Date", "Game", "Seed")
        print_table([titles, *(_as_row(rank, game) for rank, game in enumerate(games, 1))])
    return 0


def export(options: Namespace) -> int:
    store = open_store()
    game = last_game(store) if options.game is None else store.game(options.game).game
    if options.output is None or str(options.output) == "-":
        print(export_text(game), end="")
        return 0
    try:
        with progress_bar("Exporting") as progress:
            export_game(game, options.output, overwrite=options.force, progress=progress)
    except ExistingFileError as error:
        raise StorageError(f"{error}; choose another name, or add --force") from None
    return 0


def last_game(store: Store) -> Game:
    if opened := store.game_in(LAST):
        return opened.game
    raise StorageError("there is no game yet")


def open_store() -> Store:
    return Store(paths.database_file(), complain)


def _score_as_json(game: Listing) -> dict[str, object]:
    fields = {name: getattr(game, name) for name in _FIELDS}
    return fields | {
        "seed": game.chosen_seed,
        "guard": game.guard,
        "stops": game.stops,
        "tile_turn": game.tile_turn,
    }


def _as_row(rank: int, game: Listing) -> tuple[object, ...]:
    seed = "" if game.chosen_seed is None else game.chosen_seed
    helps = game.undos, game.hints, game.guard
    score, tile = amount(game.score, commas=False), tile_name(game.best_tile)
    leading = (
        (tile, game.tile_turn, score) if game.category.ranks_by_tile else (score, tile, game.turns)
    )
    return rank, *leading, *helps, game.date, game.id, seed


def stats(options: Namespace) -> int:
    with open_session(options) as session:
        session.open_behind()
        tables = statistics_of(session.store.records.past_games())
        _count_games(session, tables)
        tables = {category: _with_figures(session, table) for category, table in tables.items()}
        overviews = {
            category: session.history.overview(table, category, session.step, "numeric")
            for category, table in tables.items()
        }
        suggestions = session.history.suggestions(
            session.history.steps(session.category), session.step
        )
    if options.json:
        print_json([_overview_as_json(category, found) for category, found in overviews.items()])
        return 0
    for category, overview in overviews.items():
        _print_overview(category, overview)
    print(" ".join(each.words for each in suggestions) if tables else NO_GAMES)
    return 0


def _print_overview(category: Category, overview: Overview) -> None:
    games = count(len(overview.figures.games), "game")
    best = amount(overview.figures.best_score)
    if category.ranks_by_tile:
        best = f"tile {tile_name(overview.figures.best_game.best_tile)}"
    print(f"{category.name}: {games}, best {best}", overview.trend, sep="\n")
    if overview.shows_slips and overview.chart:
        print("Slips in 100 moves, oldest first:", *(rate for _, rate in overview.chart))
    elif overview.ranks_by_tile:
        print(
            "Best tiles, oldest first:", *(tile_name(game.best_tile) for game, _ in overview.chart)
        )
    elif overview.chart:
        print("Scores, oldest first:", *(amount(game.score) for game, _ in overview.chart))
    if overview.note:
        print(overview.note)
    for title, rows in overview.sections:
        if rows:
            print(
                f"\n{title}",
                *(f"  {name:<20}{value:>8}".rstrip() for name, value in rows),
                sep="\n",
            )
    print()


def _with_figures(session: Session, table: Statistics) -> Statistics:
    return table._replace(counted=session.store.learning.figures([game.id for game in table.games]))


def _count_games(session: Session, tables: dict[Category, Statistics]) -> None:
    uncounted = (_with_figures(session, table).uncounted for table in tables.values())
    if waiting := sorted(chain.from_iterable(uncounted), reverse=True):
        task = counting_task(session, waiting[:_COUNTED_AT_ONCE])
        with progress_bar(task.title) as progress:
            task.run(progress)
    if (left := len(waiting) - _COUNTED_AT_ONCE) > 0:
        complain(f"the figures leave out {count(left, 'older game')}; run this again to count more")


def _overview_as_json(category: Category, overview: Overview) -> dict[str, object]:
    figures = overview.figures
    return {
        "mode": category.mode,
        "size": category.size,
        **_results_as_json(figures),
        "alone": _results_as_json(figures.alone) if figures.alone.games else None,
        "helped": _results_as_json(figures.helped) if figures.helped.games else None,
        "best_moves": [round(share, 4) for share in figures.best_moves],
        "slips": figures.slip_rates,
        "second_chances": [game.chances for game in figures.chance_wins],
        "steps": {won.step: won.games for won in overview.steps.wins},
    }


def _results_as_json(figures: Statistics) -> dict[str, object]:
    return {
        "games": len(figures.games),
        "best_score": figures.best_score,
        "mean_score": figures.mean_score,
        "reached": {str(tile): round(figures.share_reaching(tile), 4) for tile in figures.tiles},
        "wins": sum(game.won for game in figures.games),
        "habits": {habit: kept._asdict() for habit, kept in figures.habit_totals.items()},
    }
