"""The command that prints the player's progress."""

from argparse import Namespace
from statistics import fmean

from tile_tui.cli.output import print_json, print_table
from tile_tui.cli.sessions import open_session
from tile_tui.coach.explain.reasons import HABITS
from tile_tui.game.wording import count
from tile_tui.lessons.statistics import NO_GAMES, Statistics, read_statistics
from tile_tui.storage.listings import Category


def stats(options: Namespace) -> int:
    with open_session(options) as session:
        tables = read_statistics(session.store, session.store.past_games())
        outlook = session.helpdesk.training.what_is_next()
    if options.json:
        print_json([_as_json(category, figures) for category, figures in tables.items()])
        return 0
    for category, figures in tables.items():
        games, best = count(len(figures.games), "game"), figures.best_score
        print(f"{category.name}: {games}, best {best:,}, mean {figures.mean_score:,}")
        print_table(figures.comparison())
        if rates := figures.mistake_rates:
            habits = (f"{HABITS.get(name, name)} {rate:.1f}" for name, rate in rates.items())
            print(f"Mistakes in 100 reviewed moves: {', '.join(habits)}")
        print()
    print(outlook if tables else NO_GAMES)
    return 0


def _as_json(category: Category, figures: Statistics) -> dict[str, object]:
    accuracies = [
        {
            "level": scale.level,
            "version": scale.method,
            "games": len(own),
            "mean": round(fmean(own), 1),
        }
        for scale, own in figures.accuracies.items()
    ]
    return {
        "mode": category.mode,
        "size": category.size,
        "games": len(figures.games),
        "best_score": figures.best_score,
        "mean_score": figures.mean_score,
        "reached": {str(tile): round(figures.share_reaching(tile), 4) for tile in figures.tiles},
        "wins": figures.wins,
        "accuracy": accuracies[-1]["mean"] if accuracies else None,
        "accuracies": accuracies,
        "mistakes": {name: round(rate, 2) for name, rate in figures.mistake_rates.items()},
    }
