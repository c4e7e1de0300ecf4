"""The commands that read saved games: scores, stats and export."""

from argparse import Namespace

from tile_tui.cli.io import complain, open_session, print_json, print_table, progress_bar
from tile_tui.game.formats.native import write_game
from tile_tui.game.game import Game
from tile_tui.game.wording import count
from tile_tui.session.help import habit_task
from tile_tui.session.session import Session
from tile_tui.storage import paths
from tile_tui.storage.files import StorageError
from tile_tui.storage.game_files import ExistingFileError, export_game
from tile_tui.storage.games import LAST, timeline_of
from tile_tui.storage.records import Category, Listing, high_scores
from tile_tui.storage.store import Store
from tile_tui.training.statistics import NO_GAMES, Statistics, read_statistics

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
        titles = ("#", "Score", "Tile", "Turns", "Undos", "Hints", "Date", "Game", "Seed")
        print_table([titles, *(_as_row(rank, game) for rank, game in enumerate(games, 1))])
    return 0


def export(options: Namespace) -> int:
    store = open_store()
    game = last_game(store) if options.game is None else store.game(options.game).game
    if options.output is None or str(options.output) == "-":
        print(write_game(game.record, timeline_of(game).end.score), end="")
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
    return {name: getattr(game, name) for name in _FIELDS} | {"seed": game.chosen_seed}


def _as_row(rank: int, game: Listing) -> tuple[object, ...]:
    seed = "" if game.chosen_seed is None else game.chosen_seed
    return (
        rank,
        game.score,
        game.best_tile,
        game.turns,
        game.undos,
        game.hints,
        game.date,
        game.id,
        seed,
    )


def stats(options: Namespace) -> int:
    with open_session(options) as session:
        past = session.store.records.past_games()
        _count_habits(session, read_statistics(session.store, past))
        tables = read_statistics(session.store, past)
        outlook = session.trainer.what_is_next()
    if options.json:
        print_json([_statistics_as_json(category, figures) for category, figures in tables.items()])
        return 0
    for category, figures in tables.items():
        print(f"{category.name}: {count(len(figures.games), 'game')}, best {figures.best_score:,}")
        print_table(figures.comparison())
        kept = figures.alone.recent.habit_totals
        if shares := [f"{habit.rule.lower()} {c.share:.0%}" for habit, c in kept.items() if c.of]:
            recent = count(len(figures.alone.recent.games), "game")
            print(f"Habits kept in your last {recent} alone: {', '.join(shares)}")
        print()
    print(outlook if tables else NO_GAMES)
    return 0


def _count_habits(session: Session, tables: dict[Category, Statistics]) -> None:
    waiting = sorted(
        (game for figures in tables.values() for game in figures.uncounted), reverse=True
    )
    if not waiting:
        return
    with progress_bar("Counting your habits") as progress:
        habit_task(session, waiting[:_COUNTED_AT_ONCE]).run(progress)
    if (left := len(waiting) - _COUNTED_AT_ONCE) > 0:
        complain(f"the habits leave out {count(left, 'older game')}; run this again to count more")


def _statistics_as_json(category: Category, figures: Statistics) -> dict[str, object]:
    return {
        "mode": category.mode,
        "size": category.size,
        **_results_as_json(figures),
        "alone": _results_as_json(figures.alone) if figures.alone.games else None,
        "helped": _results_as_json(figures.helped) if figures.helped.games else None,
    }


def _results_as_json(figures: Statistics) -> dict[str, object]:
    return {
        "games": len(figures.games),
        "best_score": figures.best_score,
        "mean_score": figures.mean_score,
        "reached": {str(tile): round(figures.share_reaching(tile), 4) for tile in figures.tiles},
        "wins": figures.wins,
        "habits": {habit: kept._asdict() for habit, kept in figures.habit_totals.items()},
    }
