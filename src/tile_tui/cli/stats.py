"""The command that prints the player's progress."""

from argparse import Namespace
from statistics import fmean

from tile_tui.cli.output import complain, print_json, print_table, progress_bar
from tile_tui.cli.sessions import open_session
from tile_tui.game.wording import count
from tile_tui.session.session import Session
from tile_tui.storage.records import Category
from tile_tui.training import habit_counts
from tile_tui.training.statistics import NO_GAMES, Statistics, read_statistics

_COUNTED_AT_ONCE = 100


def stats(options: Namespace) -> int:
    with open_session(options) as session:
        past = session.store.past_games()
        _count_habits(session, read_statistics(session.store, past))
        tables = read_statistics(session.store, past)
        outlook = session.helpdesk.training.what_is_next()
    if options.json:
        print_json([_as_json(category, figures) for category, figures in tables.items()])
        return 0
    for category, figures in tables.items():
        games, best = count(len(figures.games), "game"), figures.best_score
        print(f"{category.name}: {games}, best {best:,}, mean {figures.mean_score:,}")
        print_table(figures.comparison())
        kept = habit_counts.total(figures.recent.habits)
        if shares := [f"{habit.rule.lower()} {c.share:.0%}" for habit, c in kept.items() if c.of]:
            recent = count(len(figures.recent.games), "game")
            print(f"Habits kept in your last {recent}: {', '.join(shares)}")
        print()
    print(outlook if tables else NO_GAMES)
    return 0


def _count_habits(session: Session, tables: dict[Category, Statistics]) -> None:
    waiting = sorted(
        (game for figures in tables.values() for game in figures.uncounted), reverse=True
    )
    with progress_bar("Counting your habits") as progress:
        session.helpdesk.habit_counting(waiting[:_COUNTED_AT_ONCE]).run(progress)
    if (left := len(waiting) - _COUNTED_AT_ONCE) > 0:
        complain(f"the habits leave out {count(left, 'older game')}; run this again to count more")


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
        "habits": habit_counts.as_json(habit_counts.total(figures.habits)),
        "mistakes": {name: round(rate, 2) for name, rate in figures.mistake_rates.items()},
    }
