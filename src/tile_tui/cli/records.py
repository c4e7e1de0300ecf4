"""The commands that read saved games."""

from argparse import Namespace

from tile_tui.cli.output import complain, print_json, print_table, progress_bar
from tile_tui.game.formats.native import write_game
from tile_tui.game.game import Game
from tile_tui.storage import paths
from tile_tui.storage.files import StorageError
from tile_tui.storage.game_files import ExistingFileError, export_game
from tile_tui.storage.games import LAST, timeline_of
from tile_tui.storage.records import Listing, high_scores
from tile_tui.storage.store import Store

_FIELDS = ("id", "mode", "size", "score", "turns", "best_tile", "undos", "hints", "date")


def scores(options: Namespace) -> int:
    tables = high_scores(open_store().past_games())
    if options.json:
        print_json([_as_json(game) for games in tables.values() for game in games])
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


def _as_json(game: Listing) -> dict[str, object]:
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
